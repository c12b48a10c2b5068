"""What is well formed, and yet can never do anything."""

from collections.abc import Iterator
from typing import get_args

from crawler.authoring.checking.checked_adventure import Entry, Spot, Subject
from crawler.authoring.findings import Finding
from crawler.content import effects as fx
from crawler.content.adventure import Choice, Trigger
from crawler.content.things import Behaviour
from crawler.loading import assets
from crawler.loading.sifting import did_you_mean
from crawler.world import grid


def check(subject: Subject) -> Iterator[Finding]:
    for entry in subject.entries():
        yield from _in_entry(entry)
    usual = {tag for monster in assets.things().monsters.values() for tag in monster.tags}
    for name, item in subject.adventure.items.items():
        if item.heft > 1 and item.bulk != "oversized":
            yield Spot(("items", name, "heft")).finding("warning", "never-happens.no_heft")
    for name, monster in subject.adventure.monsters.items():
        if monster.topics and "mindless" in monster.behaviour:
            yield Spot(("monsters", name, "topics")).finding("warning", "never-happens.no_talk")
        spot = Spot(("monsters", name, "tags"))
        for tag in monster.tags:
            if tag in get_args(Behaviour):
                yield spot.finding("warning", "odd-tag.behaviour", tag=tag)
            elif tag not in usual and usual & {tag.lower(), f"{tag}s", tag.removesuffix("s")}:
                yield spot.finding("warning", "odd-tag.near", tag=tag, hint=did_you_mean(tag, usual))


def _in_entry(entry: Entry) -> Iterator[Finding]:
    site, place = entry.site, entry.place
    choices = place.feature.choices if place.feature else []
    scripts: list[tuple[Spot, Choice | Trigger]] = [
        *((entry.spot.within("triggers", n), trigger) for n, trigger in enumerate(place.triggers)),
        *((entry.spot.within("feature", "choices", n), choice) for n, choice in enumerate(choices)),
    ]
    for spot, script in scripts:
        if script.flag and script.flag == script.unless:
            yield spot.finding("warning", "never-happens.contrary", flag=script.flag)
        if isinstance(script, Trigger) and script.on == "cleared" and not site.lairs_at(entry.cells):
            yield spot.finding("warning", "never-happens.no_lair")
        for effect in fx.walk(script.effects):
            if isinstance(effect, fx.OpenWay) and not any(
                site.place(at).chest or grid.cell(site.cells, at) in grid.DOORS + grid.SECRET_DOOR + grid.GATE
                for at in site.marks.get(effect.place, ())
            ):
                yield spot.finding("warning", "never-happens.no_door", place=effect.place)
