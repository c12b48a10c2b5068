"""Checking that every id an adventure or pack mentions is defined somewhere."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from crawler.content import effects as fx
from crawler.content.adventure import Adventure, Level, Place
from crawler.content.things import Pack
from crawler.engine.ruleset import RuleSet
from crawler.loading.documents import Key, did_you_mean


class Mention(NamedTuple):
    key: Key
    sort: str
    id: str


def _lots(key: Key, sort: str, entries: Iterable[str | fx.Lot]) -> Iterator[Mention]:
    return (Mention((*key, n), sort, lot.kind) for n, lot in enumerate(fx.lots(entries)))


def _effects(key: Key, effects: Iterable[fx.Effect]) -> Iterator[Mention]:
    for effect in fx.walk(effects):
        match effect:
            case fx.Afflict() | fx.Cure():
                yield Mention(key, "condition", effect.condition)
            case fx.If(carrying=item) if item:
                yield Mention(key, "item", item)
            case fx.Conjure():
                yield Mention(key, "item", effect.item)
            case fx.Wonder():
                yield from _lots(key, "monster", effect.kinds)
            case fx.Spawn():
                yield from _lots(key, "monster", effect.monsters)
            case fx.Give():
                yield from _lots(key, "item", effect.items)
            case fx.OpenWay() | fx.Reveal():
                yield Mention(key, "legend entry", effect.place)


def _in_pack(pack: Pack) -> Iterator[Mention]:
    for name, item in pack.items.items():
        key: Key = ("items", name)
        yield from (
            Mention((*key, sort), sort, value)
            for sort in ("weapon", "armour")
            if (value := getattr(item, sort))
        )
        yield from _effects((*key, "use"), item.use)
        if item.magic:
            yield from (Mention((*key, "magic"), "spell", spell) for spell in item.magic.spells)
            yield Mention((*key, "magic"), "language", item.magic.language)
        if item.light and item.light.fuel:
            yield Mention((*key, "light"), "item", item.light.fuel)
    for name, monster in pack.monsters.items():
        if monster.speaks:
            yield Mention(("monsters", name, "speaks"), "language", monster.speaks)
        yield from _lots(("monsters", name, "carries"), "item", monster.carries)
        yield from (Mention(("monsters", name, "spells"), "spell", spell) for spell in monster.spells)
        for n, attack in enumerate(monster.attacks):
            yield from _effects(("monsters", name, "attacks", n), attack.effects)
        for rules, stats in monster.stats.items():
            yield Mention(("monsters", name, "stats", rules), "rule set", rules)
            yield from (
                Mention(("monsters", name, "stats", rules, stat), f"{rules} stat", stat) for stat in stats
            )
    for name, spell in pack.spells.items():
        for way in spell.ways:
            yield from _effects(("spells", name), [*way.effects, *way.once])
    for name, trap in pack.traps.items():
        yield from _effects(("traps", name, "effects"), trap.effects)
    for name, condition in pack.conditions.items():
        yield from _effects(
            ("conditions", name, "course"), condition.course.effects if condition.course else ()
        )
        if condition.then:
            yield Mention(("conditions", name, "then"), "condition", condition.then)


def _in_place(key: Key, place: Place) -> Iterator[Mention]:
    yield from _lots((*key, "items"), "item", place.items)
    yield from _lots((*key, "monsters"), "monster", place.monsters)
    if place.hidden:
        yield from _lots((*key, "hidden", "items"), "item", place.hidden.items)
    if place.trap:
        yield Mention((*key, "trap"), "trap", place.trap)
    for name, closure in (("door", place.door), ("chest", place.chest)):
        if closure and closure.key:
            yield Mention((*key, name, "key"), "item", closure.key)
    if place.feature and (writing := place.feature.writing):
        yield Mention((*key, "feature", "writing"), "language", writing.language)
        yield from _effects((*key, "feature", "writing"), writing.effects)
    for n, choice in enumerate(place.feature.choices if place.feature else ()):
        yield from _effects((*key, "feature", "choices", n), choice.effects)
        if choice.needs or choice.spends:
            yield Mention((*key, "feature", "choices", n), "item", choice.needs)


def _in_level(key: Key, level: Level) -> Iterator[Mention]:
    if level.wandering:
        yield from _lots((*key, "wandering", "table"), "monster", level.wandering.table)
    for name, place in level.legend.items():
        yield from _in_place((*key, "legend", name), place)


def _in_the_world(adventure: Adventure) -> Iterator[Mention]:
    if town := adventure.town:
        yield from (Mention(("town", "prices", kind), "item", kind) for kind in town.prices)
        yield from _lots(("town", "lacks"), "item", town.lacks)
    for country, table in adventure.region.encounters.items() if adventure.region else ():
        yield from _lots(("region", "encounters", country), "monster", table)


def dangling(pack: Pack, rule_sets: list[RuleSet]) -> Iterator[tuple[Key, str]]:
    """Each mention of something undefined, under any of the rule sets, with what to say about it."""
    levels = pack.levels if isinstance(pack, Adventure) else []
    for rules in rule_sets:
        things, words = rules.things, rules.vocabulary()
        known: dict[str, Collection[str]] = {
            "item": things.items,
            "monster": things.monsters,
            "trap": things.traps,
            "spell": things.spells,
            "language": things.languages,
            "condition": things.conditions,
            "weapon": words["weapon"],
            "armour": words["armour"],
            "rule set": [other.id for other in rule_sets],
            f"{rules.id} stat": words["stats"],
        }
        yield from _unknown(_in_pack(pack), known)
        if isinstance(pack, Adventure):
            yield from _unknown(_in_the_world(pack), known)
        for n, level in enumerate(levels):
            yield from _unknown(_in_level(("levels", n), level), known | {"legend entry": level.legend})


def _unknown(mentions: Iterable[Mention], known: dict[str, Collection[str]]) -> Iterator[tuple[Key, str]]:
    for key, sort, name in mentions:
        if sort in known and name not in known[sort]:
            yield key, f"there is no {sort} {name!r}{did_you_mean(name, known[sort])}"
