"""Scripts, items and tags that load without a fault, and yet can never do anything."""

from collections.abc import Iterator
from typing import get_args

from crawler.authoring.checking.checked_adventure import CheckedAdventure, LegendEntry, SourceLocation
from crawler.authoring.findings import Finding
from crawler.content import effects as fx
from crawler.content.adventure import Choice, Trigger
from crawler.content.monsters import Behaviour, MonsterAttack, MonsterKind
from crawler.content.requirements import Requirement, as_requirement
from crawler.loading import assets
from crawler.loading.stat_lines.vocabulary import vocabulary
from crawler.loading.validation import did_you_mean
from crawler.world import grid, terrain
from crawler.world.level import Site


def check(checked: CheckedAdventure) -> Iterator[Finding]:
    for entry in checked.entries():
        yield from _in_entry(entry)
    for name, item in checked.adventure.items.items():
        if item.heft > 1 and item.bulk != "oversized":
            yield SourceLocation(("items", name, "heft")).finding("warning", "never-happens.no_heft")
    yield from _in_monsters(checked)
    tags = {tag for name, monster in checked.things.monsters.items() for tag in (name, *monster.tags)}
    for name, faction in checked.adventure.factions.items():
        if name not in tags and not faction.members:
            location = SourceLocation(("factions", name))
            yield location.finding(
                "warning", "never-happens.no_members", tag=name, hint=did_you_mean(name, tags)
            )


def _in_monsters(checked: CheckedAdventure) -> Iterator[Finding]:
    usual_tags = {tag for monster in assets.things().monsters.values() for tag in monster.tags}
    for name, monster in checked.adventure.monsters.items():
        if monster.topics and "mindless" in monster.behaviour:
            yield SourceLocation(("monsters", name, "topics")).finding("warning", "never-happens.no_talk")
        yield from _attack_never_picked(name, monster)
        yield from _descending_armour_class(name, monster)
        location = SourceLocation(("monsters", name, "tags"))
        for tag in monster.tags:
            near_misses = {tag.lower(), f"{tag}s", tag.removesuffix("s")}
            if tag in get_args(Behaviour):
                yield location.finding("warning", "odd-tag.behaviour", tag=tag)
            elif tag not in usual_tags and usual_tags & near_misses:
                yield location.finding("warning", "odd-tag.near", tag=tag, hint=did_you_mean(tag, usual_tags))


def _descending_armour_class(name: str, monster: MonsterKind) -> Iterator[Finding]:
    scales = vocabulary().armour
    ac = monster.stats.get(vocabulary().rules, {}).get("ac", scales.unarmoured)
    if ac <= scales.descends_from:
        ascending = scales.unarmoured + scales.descends_from - ac
        location = SourceLocation(("monsters", name, "stats", vocabulary().rules, "ac"))
        yield location.finding("warning", "looks-descending", name=name, ac=ac, ascending=ascending)


def _attack_never_picked(name: str, monster: MonsterKind) -> Iterator[Finding]:
    """A monster picks the first attack that suits, so a later one that reaches no farther is never made."""
    longest: dict[bool, MonsterAttack] = {}
    for attack in monster.attacks:
        if attack.follows:
            continue
        earlier = longest.get(attack.missile)
        if earlier and attack.feet <= earlier.feet and not attack.at_random:
            location = SourceLocation(("monsters", name, "attacks"))
            yield location.finding(
                "warning", "looks-like-a-routine", name=name, first=earlier.name, later=attack.name
            )
            return
        if not earlier or attack.feet > earlier.feet:
            longest[attack.missile] = attack


def _scripts(entry: LegendEntry) -> Iterator[tuple[SourceLocation, Choice | Trigger]]:
    for number, trigger in enumerate(entry.place.triggers):
        yield entry.location.within("triggers", number), trigger
    if entry.place.feature:
        for number, choice in enumerate(entry.place.feature.choices):
            yield entry.location.within("feature", "choices", number), choice


def _in_entry(entry: LegendEntry) -> Iterator[Finding]:
    site = entry.site
    for location, script in _scripts(entry):
        if contrary := _flags_needed(script, is_set=True) & _flags_needed(script, is_set=False):
            yield location.finding("warning", "never-happens.contrary", flag=min(contrary))
        if isinstance(script, Trigger) and script.on == "cleared" and not site.lairs_at(entry.cells):
            yield location.finding("warning", "never-happens.no_lair")
        for effect in fx.walk(script.effects):
            if isinstance(effect, fx.ChangeCounter) and effect.in_order and script.once:
                yield location.finding("warning", "sequence-tried-once", counter=effect.counter)
            if isinstance(effect, fx.OpenWay) and not _has_something_to_open(site, effect.place):
                yield location.finding("warning", "never-happens.no_door", place=effect.place)


def _flags_needed(test: Requirement, *, is_set: bool) -> set[str]:
    """The flags that must be set, or else unset, however its alternatives go."""
    flags = {test.flag if is_set else test.unless}
    if isinstance(test.negated, str) and not is_set:
        flags.add(test.negated)
    for part in test.all_of:
        flags |= _flags_needed(as_requirement(part), is_set=is_set)
    return flags - {""}


def _has_something_to_open(site: Site, entry: str) -> bool:
    doors = terrain.DOORS + terrain.SECRET_DOOR
    return any(site.place(at).chest or grid.cell(site.cells, at) in doors for at in site.marks.get(entry, ()))
