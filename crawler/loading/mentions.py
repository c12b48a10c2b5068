"""Finding every place where an adventure or pack mentions an id. `references.py` checks them."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

from crawler.content import effects as fx
from crawler.content.adventure import Adventure, Choice, Level, Place, WanderingLine
from crawler.content.items import ItemKind
from crawler.content.monsters import MonsterKind
from crawler.content.pack import Pack
from crawler.content.requirements import Requirement
from crawler.loading import nested_records
from crawler.loading.faults import Key


class Mention(NamedTuple):
    key: Key
    sort: str
    """What it must be the id of, such as `item`. A `lot` may also name a random table."""
    id: str
    replace: Callable[[str | None], object]
    """Puts another id in its place, or with None takes the mention out."""


def _field(key: Key, sort: str, holder: object, name: str, default: str = "") -> Iterator[Mention]:
    """The mention in an optional field, if it is filled in. Taking it out leaves the default."""

    def replace(new: str | None) -> None:
        setattr(holder, name, default if new is None else new)

    if value := getattr(holder, name):
        yield Mention((*key, name), sort, value, replace)


def _list(key: Key, sort: str, entries: list[Any]) -> Iterator[Mention]:
    """The mentions in a list, from the end, so that taking one out moves none that is still to come."""

    def replace(index: int, new: str | None) -> None:
        if new is None:
            del entries[index]
        elif isinstance(entries[index], str):
            entries[index] = new
        else:
            entries[index].kind = new

    for index, lot in reversed(list(enumerate(fx.lots(entries)))):
        if isinstance(lot, WanderingLine) and lot.sign:
            yield from _effects((*key, index, "effects"), lot.effects)
            continue
        if sort == "item lot" and (lot.leader or lot.retinue):
            field = "leader" if lot.leader else "retinue"
            yield Mention((*key, index, field), "item", "", partial(replace, index))
            continue
        yield from _list((*key, index, "retinue"), sort, lot.retinue)
        yield Mention((*key, index), sort, lot.kind, partial(replace, index))


def _keys(key: Key, sort: str, table: dict[str, Any]) -> Iterator[Mention]:
    """The mentions that are the keys of a table."""

    def replace(old: str, new: str | None) -> None:
        value = table.pop(old)
        if new:
            table[new] = value

    for name in list(table):
        yield Mention((*key, name), sort, name, partial(replace, name))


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
    for name, sort in effect.references:
        value = getattr(effect, name)
        if isinstance(value, list):
            yield from _list((*key, name), sort, value)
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
        if _has_lost_an_id(effect):
            effects[n] = fx.If()


def _has_lost_an_id(effect: fx.Effect) -> bool:
    if isinstance(effect, fx.Transport) and effect.level is None:
        return True
    return any(getattr(effect, reference.field) is None for reference in effect.references)


def _carried(key: Key, holder: object) -> Iterator[Mention]:
    """The items that are asked for by `carrying`, in any requirement inside a record."""
    for where, test in nested_records.find_all(Requirement, holder, key):
        yield from _field(where, "item", test, "carrying")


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
        yield from _field((*key, "magic"), "language", item.magic, "language", default="local")
    if relic := item.relic:
        yield from _field((*key, "relic"), "condition", relic, "condition")
        yield from _field((*key, "relic"), "spell", relic, "spell")
        yield from _effects((*key, "relic", "hits"), relic.hits)
        yield from _effects((*key, "relic", "cost"), relic.cost)
        if relic.toll:
            yield from _effects((*key, "relic", "toll", "effects"), relic.toll.effects)
    if item.light:
        yield from _field((*key, "light"), "item", item.light, "fuel")


def _in_monster(key: Key, monster: MonsterKind) -> Iterator[Mention]:
    yield from _field(key, "language", monster, "speaks", default="local")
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


def in_pack(pack: Pack) -> Iterator[Mention]:
    for table in ("items", "monsters", "spells", "traps", "conditions"):
        yield from _carried((table,), getattr(pack, table))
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
        if condition.course:
            yield from _effects(("conditions", name, "course", "effects"), condition.course.effects)
        yield from _field(("conditions", name), "condition", condition, "then")
    for name, faction in pack.factions.items():
        yield from _list(("factions", name, "members"), "monster", faction.members)
    for name, story in pack.stories.items():
        for n, ending in enumerate(story.endings):
            yield from _effects(("stories", name, "endings", n, "effects"), ending.effects)
    for name, lines in pack.tables.items():
        yield from _list(("tables", name), "item, monster or table", lines)


def _in_place(key: Key, place: Place) -> Iterator[Mention]:
    yield from _list((*key, "items"), "item lot", place.items)
    yield from _list((*key, "monsters"), "monster lot", place.monsters)
    if place.hidden:
        yield from _list((*key, "hidden", "items"), "item lot", place.hidden.items)
    yield from _field(key, "trap", place, "trap")
    yield from _field(key, "terrain", place, "terrain")
    if place.door:
        yield from _field((*key, "door"), "item", place.door, "key")
    if place.chest:
        yield from _field((*key, "chest"), "item", place.chest, "key")
    if place.shop:
        yield from _list((*key, "shop", "sells"), "item", place.shop.sells)
        yield from _keys((*key, "shop", "prices"), "item", place.shop.prices)
    if place.room and (wanderers := place.room.wanderers):
        under = () if isinstance(place.room.wandering, list) else ("table",)
        yield from _list((*key, "room", "wandering", *under), "monster lot", wanderers.table)
    if place.stairs:
        yield from _field((*key, "stairs"), "level", place.stairs, "to")
    if feature := place.feature:
        if writing := feature.writing:
            yield from _field((*key, "feature", "writing"), "language", writing, "language", default="local")
            yield from _effects((*key, "feature", "writing", "effects"), writing.effects)
        for n, choice in enumerate(feature.choices):
            yield from _in_choice((*key, "feature", "choices", n), choice)
            yield from _effects((*key, "feature", "choices", n, "effects"), choice.effects)
    for n, trigger in enumerate(place.triggers):
        yield from _effects((*key, "triggers", n, "effects"), trigger.effects)


def in_level(key: Key, level: Level) -> Iterator[Mention]:
    yield from _carried(key, level)
    if level.wandering:
        yield from _list((*key, "wandering", "table"), "monster lot", level.wandering.table)
    for name, place in level.legend.items():
        yield from _in_place((*key, "legend", name), place)


def outside_the_levels(adventure: Adventure) -> Iterator[Mention]:
    for part in ("clues", "tasks", "region"):
        yield from _carried((part,), getattr(adventure, part))
    for name, task in adventure.tasks.items():
        yield from _field(("tasks", name), "monster", task, "giver")
        yield from _field(("tasks", name), "item", task, "needs")
    if town := adventure.town:
        yield from _keys(("town", "prices"), "item", town.prices)
        yield from _list(("town", "lacks"), "item", town.lacks)
    if region := adventure.region:
        for country, table in region.encounters.items():
            yield from _list(("region", "encounters", country), "monster lot", table)
        for name, site in region.sites.items():
            yield from _field(("region", "sites", name), "level", site, "level", default=site.level)
