"""Finding every id that an adventure or pack mentions, and what each one means."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple

from msgspec.structs import astuple

from crawler.content import effects as fx
from crawler.content import limits
from crawler.content.adventure import Adventure, Choice, Level, Place
from crawler.content.things import ItemKind, MonsterKind, Pack
from crawler.engine.model.ruleset import RuleSet
from crawler.loading.positions import Key
from crawler.loading.validation import did_you_mean, folded
from crawler.rules.registry import RULE_SETS
from crawler.world import terrain


class Mention(NamedTuple):
    key: Key
    sort: str
    id: str
    put: Callable[[str | None], object]
    """Puts another id in its place, or with None takes the mention out."""


def _field(key: Key, sort: str, holder: object, name: str, blank: str = "") -> Iterator[Mention]:
    if value := getattr(holder, name):
        yield Mention(
            (*key, name), sort, value, lambda new: setattr(holder, name, blank if new is None else new)
        )


def _list(key: Key, sort: str, entries: list[Any]) -> Iterator[Mention]:
    """From the end, so that taking one out moves none that is still to come."""

    def put(index: int, new: str | None) -> None:
        if new is None:
            del entries[index]
        else:
            entries[index] = new if isinstance(entries[index], str) else fx.Lot(new, entries[index].count)

    for index, lot in reversed(list(enumerate(fx.lots(entries)))):
        yield Mention((*key, index), sort, lot.kind, partial(put, index))


def _keys(key: Key, sort: str, table: dict[str, Any]) -> Iterator[Mention]:
    def put(old: str, new: str | None) -> None:
        value = table.pop(old)
        table.update({new: value} if new else {})

    return (Mention((*key, name), sort, name, partial(put, name)) for name in list(table))


def _in_effect(key: Key, effect: fx.Effect) -> Iterator[Mention]:
    """Each type of effect lists its own `references`. The two cases here need more than a list can say."""
    if isinstance(effect, fx.Ask):
        for n, answer in enumerate(effect.answers):
            yield from _in_choice((*key, "answers", n), answer)
    if isinstance(effect, fx.Transport) and effect.level:
        yield _required(key, "level", effect, "level")
        # By now the level has been spelled right, or taken out.
        if effect.level:
            yield _required(key, f"legend entry of level {effect.level}", effect, "place")
        return
    for name, sort, optional in effect.references:
        value = getattr(effect, name)
        if isinstance(value, list):
            yield from _list((*key, name), sort, value)
        elif optional:
            yield from _field(key, sort, effect, name)
        else:
            yield _required(key, sort, effect, name)


def _required(key: Key, sort: str, effect: fx.Effect, name: str) -> Mention:
    return Mention((*key, name), sort, getattr(effect, name), partial(setattr, effect, name))


def _effects(key: Key, effects: list[fx.Effect]) -> Iterator[Mention]:
    """An effect that loses an id which it cannot do without becomes one that does nothing."""
    for n, effect in enumerate(effects):
        yield from _in_effect((*key, n), effect)
        for under, inner in fx.branches(effect):
            yield from _effects((*key, n, *under), inner)
        if None in astuple(effect):
            effects[n] = fx.If()


def _in_choice(key: Key, choice: Choice | fx.Answer) -> Iterator[Mention]:
    if choice.spends and not choice.needs:
        yield Mention((*key, "spends"), "item", "", lambda _: setattr(choice, "spends", 0))
    yield from _field(key, "item", choice, "needs")


def _in_item(key: Key, item: ItemKind) -> Iterator[Mention]:
    yield from _field(key, "weapon", item, "weapon")
    yield from _field(key, "armour", item, "armour")
    yield from _effects((*key, "use"), item.use)
    if item.magic:
        yield from _list((*key, "magic", "spells"), "spell", item.magic.spells)
        yield from _field((*key, "magic"), "language", item.magic, "language", "local")
    if relic := item.relic:
        yield from _field((*key, "relic"), "condition", relic, "condition")
        yield from _field((*key, "relic"), "spell", relic, "spell")
        yield from _effects((*key, "relic", "hits"), relic.hits)
        yield from _effects((*key, "relic", "cost"), relic.cost)
        yield from _effects((*key, "relic", "toll", "effects"), relic.toll.effects if relic.toll else [])
    if item.light:
        yield from _field((*key, "light"), "item", item.light, "fuel")


def _in_monster(key: Key, monster: MonsterKind) -> Iterator[Mention]:
    yield from _field(key, "language", monster, "speaks", "local")
    yield from _list((*key, "carries"), "item lot", monster.carries)
    yield from _list((*key, "spells"), "spell", monster.spells)
    for n, attack in enumerate(monster.attacks):
        yield from _effects((*key, "attacks", n, "effects"), attack.effects)
    for n, topic in enumerate(monster.topics):
        yield from _in_choice((*key, "topics", n), topic)
        yield from _effects((*key, "topics", n, "effects"), topic.effects)
    yield from _list((*key, "retinue"), "monster lot", monster.retinue)
    for n, reaction in enumerate(monster.reactions):
        yield from _effects((*key, "reactions", n, "effects"), reaction.effects)
        yield from _effects((*key, "reactions", n, "once"), reaction.once)
    yield from _keys((*key, "stats"), "rule set", monster.stats)
    for rules, stats in monster.stats.items():
        yield from _keys((*key, "stats", rules), f"{rules} stat", stats)


def _in_pack(pack: Pack) -> Iterator[Mention]:
    for name, item in pack.items.items():
        yield from _in_item(("items", name), item)
    for name, monster in pack.monsters.items():
        yield from _in_monster(("monsters", name), monster)
    for name, spell in pack.spells.items():
        for n, way in enumerate(spell.ways):
            key: Key = ("spells", name, "also", n - 1) if n else ("spells", name)
            yield from _effects((*key, "effects"), way.effects)
            yield from _effects((*key, "once"), way.once)
    for name, trap in pack.traps.items():
        yield from _effects(("traps", name, "effects"), trap.effects)
    for name, condition in pack.conditions.items():
        yield from _effects(
            ("conditions", name, "course", "effects"), condition.course.effects if condition.course else []
        )
        yield from _field(("conditions", name), "condition", condition, "then")
    for name, lines in pack.tables.items():
        yield from _list(("tables", name), "item, monster or table", lines)


def _in_place(key: Key, place: Place) -> Iterator[Mention]:
    yield from _list((*key, "items"), "item lot", place.items)
    yield from _list((*key, "monsters"), "monster lot", place.monsters)
    yield from _list((*key, "hidden", "items"), "item lot", place.hidden.items if place.hidden else [])
    yield from _field(key, "trap", place, "trap")
    yield from _field(key, "terrain", place, "terrain")
    for name, closure in (("door", place.door), ("chest", place.chest)):
        yield from _field((*key, name), "item", closure, "key") if closure else ()
    yield from _field((*key, "stairs"), "level", place.stairs, "to") if place.stairs else ()
    if place.feature and (writing := place.feature.writing):
        yield from _field((*key, "feature", "writing"), "language", writing, "language", "local")
        yield from _effects((*key, "feature", "writing", "effects"), writing.effects)
    for n, choice in enumerate(place.feature.choices if place.feature else ()):
        yield from _in_choice((*key, "feature", "choices", n), choice)
        yield from _effects((*key, "feature", "choices", n, "effects"), choice.effects)
    for n, trigger in enumerate(place.triggers):
        yield from _effects((*key, "triggers", n, "effects"), trigger.effects)


def _in_level(key: Key, level: Level) -> Iterator[Mention]:
    yield from _list(
        (*key, "wandering", "table"), "monster lot", level.wandering.table if level.wandering else []
    )
    for name, place in level.legend.items():
        yield from _in_place((*key, "legend", name), place)


def _in_the_world(adventure: Adventure) -> Iterator[Mention]:
    if town := adventure.town:
        yield from _keys(("town", "prices"), "item", town.prices)
        yield from _list(("town", "lacks"), "item", town.lacks)
    if region := adventure.region:
        for country, table in region.encounters.items():
            yield from _list(("region", "encounters", country), "monster lot", table)
        for name, site in region.sites.items():
            yield from _field(("region", "sites", name), "level", site, "level", site.level)


class Glossary:
    """The ids of one sort."""

    def __init__(self, name: str, ids: Iterable[str]) -> None:
        self.name, self.ids = name, dict.fromkeys(ids)

    @cached_property
    def _by_folded(self) -> dict[str, str | None]:
        spellings: dict[str, str | None] = {}
        for each in self.ids:
            spellings[folded(each)] = None if folded(each) in spellings else each
        return spellings

    def meant_by(self, word: str) -> str | None:
        """`Goblin` means `goblin`, unless that leaves a doubt."""
        return word if word in self.ids else self._by_folded.get(folded(word))


def _glossaries(rules: RuleSet, adventure: Adventure | None) -> dict[str, Glossary]:
    things, words = rules.things, rules.vocabulary()

    def tables_of(kinds: Collection[str]) -> list[str]:
        return [name for name in things.tables if all(lot.kind in kinds for lot in things.possible([name]))]

    tags = (tag for name, monster in things.monsters.items() for tag in (name, *monster.tags))
    known: dict[str, Iterable[str]] = {
        "item": things.items,
        "monster": things.monsters,
        "item, monster or table": [*things.items, *things.monsters, *things.tables],
        "monster or tag": tags,
        "trap": things.traps,
        "spell": things.spells,
        "language": things.languages,
        "condition": things.conditions,
        "terrain": terrain.GLYPHS_BY_NAME,
        "weapon": words["weapon"],
        "armour": words["armour"],
        "rule set": RULE_SETS,
        f"{rules.id} stat": words["stats"],
    }
    if adventure:
        levels = {level.id or str(n): level for n, level in enumerate(adventure.levels, 1)}
        known |= {"level": levels} | {
            f"legend entry of level {name}": level.legend for name, level in levels.items()
        }
    return {sort: Glossary(sort, ids) for sort, ids in known.items()} | {
        "item lot": Glossary("item", [*things.items, *tables_of(things.items)]),
        "monster lot": Glossary("monster", [*things.monsters, *tables_of(things.monsters)]),
    }


def resolve(
    pack: Pack, rules: RuleSet, adventure: Adventure | None, excused: Collection[str] = ()
) -> list[tuple[Key, str]]:
    """Spell each id as its definition does, and take out those that have none, saying what they were.

    The `excused` ids were defined, but so faultily that they had to be left out.
    """
    faults: list[tuple[Key, str]] = []

    def settle(mentions: Iterable[Mention], known: dict[str, Glossary]) -> None:
        for key, sort, name, put in mentions:
            if not (glossary := known.get(sort)) or (meant := glossary.meant_by(name)) == name:
                continue
            put(meant)
            if meant is None and name not in excused and len(faults) <= limits.FAULTS:
                faults.append((key, _unknown(key, glossary, name, rules.things)))

    settle(_in_pack(pack), _glossaries(rules, adventure))
    if isinstance(pack, Adventure):
        # Only now are the tables spelled right, and so known to be of items or of monsters.
        known = _glossaries(rules, adventure)
        settle(_in_the_world(pack), known)
        for n, level in enumerate(pack.levels):
            settle(
                _in_level(("levels", n), level),
                known | {"legend entry": Glossary("legend entry", level.legend)},
            )
    return faults


def _unknown(key: Key, glossary: Glossary, name: str, things: Pack) -> str:
    if not name:
        return (
            "`spends` needs `needs`, the item that is used up"
            if key[-1] == "spends"
            else f"this names no {glossary.name}"
        )
    if name in things.tables and glossary.name in ("item", "monster"):
        odd = "".join(
            [f": it holds {lot.kind!r}" for lot in things.possible([name]) if lot.kind not in glossary.ids][
                :1
            ]
        )
        return f"the table {name!r} cannot stand here, among {glossary.name}s{odd}"
    hint = did_you_mean(name, glossary.ids)
    if glossary.name == "item" and not hint:
        named = [each for each, item in things.items.items() if name.lower() in item.name.split()]
        hint = did_you_mean(min(named, key=len), named) if named else ""
    scope = " on this level" * (glossary.name == "legend entry")
    return f"there is no {glossary.name} {name[:60]!r}{scope}{hint}"
