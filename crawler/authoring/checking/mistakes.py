"""What is well formed, and yet can never do anything."""

from collections.abc import Iterator
from typing import get_args

from crawler.authoring.checking.checked_adventure import CheckedAdventure, LegendEntry, SourceLocation
from crawler.authoring.findings import Finding
from crawler.content import effects as fx
from crawler.content.adventure import Choice, Trigger
from crawler.content.things import Behaviour
from crawler.loading import assets
from crawler.loading.validation import did_you_mean
from crawler.world import grid


def check(checked: CheckedAdventure) -> Iterator[Finding]:
    for entry in checked.entries():
        yield from _in_entry(entry)
    usual = {tag for monster in assets.things().monsters.values() for tag in monster.tags}
    for name, item in checked.adventure.items.items():
        if item.heft > 1 and item.bulk != "oversized":
            yield SourceLocation(("items", name, "heft")).finding("warning", "never-happens.no_heft")
    for name, monster in checked.adventure.monsters.items():
        if monster.topics and "mindless" in monster.behaviour:
            yield SourceLocation(("monsters", name, "topics")).finding("warning", "never-happens.no_talk")
        location = SourceLocation(("monsters", name, "tags"))
        for tag in monster.tags:
            if tag in get_args(Behaviour):
                yield location.finding("warning", "odd-tag.behaviour", tag=tag)
            elif tag not in usual and usual & {tag.lower(), f"{tag}s", tag.removesuffix("s")}:
                yield location.finding("warning", "odd-tag.near", tag=tag, hint=did_you_mean(tag, usual))


def _in_entry(entry: LegendEntry) -> Iterator[Finding]:
    site = entry.site
    place = entry.place
    choices = place.feature.choices if place.feature else []
    scripts: list[tuple[SourceLocation, Choice | Trigger]] = [
        *((entry.location.within("triggers", n), trigger) for n, trigger in enumerate(place.triggers)),
        *((entry.location.within("feature", "choices", n), choice) for n, choice in enumerate(choices)),
    ]
    for location, script in scripts:
        if script.flag and script.flag == script.unless:
            yield location.finding("warning", "never-happens.contrary", flag=script.flag)
        if isinstance(script, Trigger) and script.on == "cleared" and not site.lairs_at(entry.cells):
            yield location.finding("warning", "never-happens.no_lair")
        for effect in fx.walk(script.effects):
            if isinstance(effect, fx.OpenWay) and not any(
                site.place(at).chest or grid.cell(site.cells, at) in grid.DOORS + grid.SECRET_DOOR + grid.GATE
                for at in site.marks.get(effect.place, ())
            ):
                yield location.finding("warning", "never-happens.no_door", place=effect.place)
