"""Carrying what one adventure defines into another, without their ids clashing.

Away from its own adventure, a thing's id ends in that adventure's name, as in `iron-key@the-mint-03fa2c`,
and its definition travels in the company's `Luggage`. So no lock elsewhere asks for it. `pack` gives a
company such ids as it leaves, and `unpack` takes them off whatever has come home.
"""

import re
import zlib
from collections.abc import Callable, Iterator
from copy import deepcopy
from typing import Any

from crawler.content import effects as fx
from crawler.content.adventure import Adventure
from crawler.content.items import ItemKind
from crawler.content.monsters import MonsterKind
from crawler.content.pack import Pack
from crawler.content.requirements import Requirement
from crawler.core.records import to_plain
from crawler.engine.items import quest_items
from crawler.engine.model.company import Company, Luggage
from crawler.engine.model.ruleset import RuleSet
from crawler.loading import assets, mentions, nested_records
from crawler.loading.mentions import Mention
from crawler.text.plurals import with_plurals

Rename = Callable[[str, str], str]
"""Is given a table of a pack and an id in it, and returns the id to use."""

COMMON = "common"
"""The name that a shipped thing takes in an adventure that uses its id for something else."""
LONGEST_TITLE = 24

_TABLES = ("items", "monsters", "spells", "conditions", "languages", "tables")
_TABLES_BY_SORT = {
    "item": ("items",),
    "monster": ("monsters",),
    "spell": ("spells",),
    "condition": ("conditions",),
    "language": ("languages",),
    "monster or tag": ("monsters",),
    "item lot": ("tables", "items"),
    "monster lot": ("tables", "monsters"),
    "item, monster or table": ("tables", "items", "monsters"),
}
_OF_ONE_PLACE = ("legend entry", "level", "faction")
_STORY_EFFECTS = (fx.SetFlag, fx.ClearFlag, fx.ChangeCounter, fx.Ending)


def name_of(adventure: Adventure) -> str:
    """Its title, and a checksum of its maps, since generated dungeons may share a title."""
    title = "-".join(re.findall(r"[a-z0-9]+", adventure.title.lower()))[:LONGEST_TITLE].strip("-")
    whole = "\n".join([adventure.title, *(level.grid for level in adventure.levels)])
    return f"{title or 'adventure'}-{zlib.crc32(whole.encode()) % 2**24:06x}"


def rule_set(rules_id: str, adventure: Pack, luggage: Luggage) -> RuleSet:
    """The rules for an adventure, with what the company has brought to it."""
    return assets.rule_set(rules_id, luggage.things.plus(adventure))


def pack(company: Company, rules: RuleSet, adventure: Adventure, name: str) -> None:
    """Makes the company independent of the adventure that it is leaving, whose `name` is given."""
    own = _own_things(adventure, rules.id)
    things = company.luggage.things.plus(own)
    house_rules = _house_rules_held(company, rules)

    def away(table: str, old: str) -> str:
        if old in getattr(own, table):
            return f"{old}@{name}"
        return old.removesuffix(f"@{COMMON}")

    # House rules name things by their plain ids, so those are kept as well.
    plain = _closure(things, set(strings_in(house_rules))) if house_rules else Pack()
    renamed = _renamed(deepcopy(things), away)
    for kind in renamed.items.values():
        kind.shop = ""
    for species in renamed.monsters.values():
        species.topics = []
        species.tags = [tag for tag in species.tags if tag not in adventure.factions]
    _rename_company(company, rules, away)
    held = _closure(renamed, _ids_held(company)).plus(deepcopy(plain))
    held.rules = {rules.id: house_rules} if house_rules else {}
    _cut_loose(held, name)
    needed = [away("items", kind) for kind in _asked_for(adventure) if kind in own.items]
    company.luggage = Luggage(held, sorted({*company.luggage.needed, *needed} & held.items.keys()))


def unpack(company: Company, rules_id: str, adventure: Adventure, name: str) -> None:
    """Gives a packed company the ids that hold in the adventure that it is entering."""
    own = _own_things(adventure, rules_id)
    common = assets.rule_set(rules_id).things
    things = company.luggage.things
    locked = {*company.luggage.needed, *_asked_for(adventure)}
    displaced = Pack()

    def here(table: str, old: str) -> str:
        plain, _, home = old.rpartition("@")
        theirs = getattr(own, table)
        if old in theirs and old in getattr(common, table):
            getattr(displaced, table)[old] = deepcopy(getattr(common, table)[old])
            return f"{old}@{COMMON}"
        if plain not in theirs:
            return old
        is_shared = locked.isdisjoint((old, plain)) and _is_alike(
            getattr(things, table).get(old), theirs[plain]
        )
        return plain if home == name or is_shared else old

    _rename_company(company, rule_set(rules_id, Pack(), company.luggage), here)
    brought = _renamed(deepcopy(things), here)
    for table in _TABLES:
        for old, thing in getattr(displaced, table).items():
            getattr(brought, table)[f"{old}@{COMMON}"] = thing
        for come_home in getattr(own, table):
            getattr(brought, table).pop(come_home, None)
    company.luggage = Luggage(brought, [kind for kind in company.luggage.needed if kind in brought.items])


def used_by(record: object, luggage: Luggage) -> Luggage:
    """The part of some luggage that a record has ids of."""
    things = _closure(luggage.things, set(strings_in(to_plain(record))))
    things.rules = luggage.things.rules
    if things.rules:
        things = _closure(luggage.things, set(strings_in(things.rules))).plus(things)
    return Luggage(things, [kind for kind in luggage.needed if kind in things.items])


def joined(first: Luggage, second: Luggage) -> Luggage:
    return Luggage(first.things.plus(second.things), sorted({*first.needed, *second.needed}))


def strings_in(value: Any) -> Iterator[str]:
    """Every string in some plain data, the keys of its tables among them."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from strings_in([*value, *value.values()])
    elif isinstance(value, list):
        for inner in value:
            yield from strings_in(inner)


# What is an adventure's own


def _own_things(adventure: Adventure, rules_id: str) -> Pack:
    """What it defines, less its house rules for shipped things, which do not travel."""
    common = assets.rule_set(rules_id).things
    defined = with_plurals(adventure)
    own = Pack()
    for table in _TABLES:
        shipped = getattr(common, table)
        for name, thing in getattr(defined, table).items():
            if name not in shipped or _is_another_thing(shipped[name], thing):
                getattr(own, table)[name] = thing
    return own


def _is_another_thing(shipped: object, own: object) -> bool:
    if isinstance(shipped, ItemKind) and isinstance(own, ItemKind):
        is_everyday = bool(shipped.shop) or shipped.bulk == "coin"
        has_other_magic = (bool(shipped.relic), bool(shipped.magic)) != (bool(own.relic), bool(own.magic))
        return has_other_magic or (shipped.name != own.name and not is_everyday)
    if isinstance(shipped, MonsterKind) and isinstance(own, MonsterKind):
        return shipped.name != own.name
    return False


def _asked_for(adventure: Adventure) -> set[str]:
    """The items that its locks and choices name, unless its market has them."""
    kinds = set(quest_items.kinds_asked_for(adventure))
    return {kind for kind in kinds if kind in adventure.items and not adventure.items[kind].shop}


def _is_alike(brought: object, own: object) -> bool:
    """Whether two adventures define one thing alike, as they do if both have it from a pack."""
    if brought is None or (isinstance(own, MonsterKind) and (own.proper or own.topics)):
        return False
    return bool(_without_homes(to_plain(brought)) == _without_homes(to_plain(own)))


def _without_homes(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_homes(inner) for key, inner in value.items() if key not in ("shop", "tags")}
    if isinstance(value, list):
        return [_without_homes(inner) for inner in value]
    return value.partition("@")[0] if isinstance(value, str) else value


def _house_rules_held(company: Company, rules: RuleSet) -> dict[str, Any]:
    """The classes, weapons and such that house rules have added, if the company has any of them."""
    shipped = to_plain(assets.tables(rules.id))
    in_force = to_plain(rules.tables)
    added = {
        table: {name: entry for name, entry in entries.items() if name not in shipped.get(table, {})}
        for table, entries in in_force.items()
        if isinstance(entries, dict) and table != "things"
    }
    added = {
        table: {name: entry for name, entry in entries.items() if isinstance(entry, dict | list)}
        for table, entries in added.items()
    }
    arms = [(rules.kind_of(item).weapon, rules.kind_of(item).armour) for item in company.items]
    held = set(strings_in(to_plain([arms, [who.sheet for who in company.party]])))
    is_held = any(name in held for entries in added.values() for name in entries)
    return {table: entries for table, entries in added.items() if entries} if is_held else {}


# Ids


def _ids_held(company: Company) -> set[str]:
    luggage = company.luggage
    company.luggage = Luggage()
    held = set(strings_in(to_plain(company)))
    company.luggage = luggage
    return held


def _closure(things: Pack, ids: set[str]) -> Pack:
    """The things with these ids, and all that those mention in turn."""
    found = Pack()
    seen: set[str] = set()
    while ids:
        seen |= ids
        more = Pack(**{table: _with_ids(getattr(things, table), ids) for table in _TABLES})
        found = found.plus(more)
        ids = {mention.id for mention in mentions.in_pack(more)} - seen
    return found


def _with_ids(table: dict[str, Any], ids: set[str]) -> dict[str, Any]:
    return {name: thing for name, thing in table.items() if name in ids}


def _renamed(things: Pack, rename: Rename) -> Pack:
    """Changes the definitions as well. What turns out to be a shipped thing is left out."""
    for mention in mentions.in_pack(things):
        _rename_mention(mention, rename)
    for condition in things.conditions.values():
        condition.immune = [rename("conditions", name) for name in condition.immune]
    renamed = Pack()
    for table in _TABLES:
        for name, thing in getattr(things, table).items():
            if not name.endswith(f"@{COMMON}"):
                getattr(renamed, table)[rename(table, name)] = thing
    renamed.rules = things.rules
    return renamed


def _rename_mention(mention: Mention, rename: Rename) -> None:
    for table in _TABLES_BY_SORT.get(mention.sort, ()):
        if (new := rename(table, mention.id)) != mention.id:
            mention.replace(new)
            return


def _rename_company(company: Company, rules: RuleSet, rename: Rename) -> None:
    def rename_all(table: str, names: list[str]) -> None:
        names[:] = [rename(table, name) for name in names]

    for item in company.items:
        item.kind = rename("items", item.kind)
        if item.charm:
            rename_all("spells", item.charm.spells)
            item.charm.about = rename("monsters", item.charm.about)
    for who in company.party:
        for spells in rules.spell_lists(who):
            rename_all("spells", spells)
        who.supplies = {rename("items", kind): count for kind, count in who.supplies.items()}
        who.tongues = {rename("languages", name): known for name, known in who.tongues.items()}
        for condition in who.conditions:
            condition.kind = rename("conditions", condition.kind)
            condition.spell = rename("spells", condition.spell)
            condition.about = rename("monsters", condition.about)
    rename_all("spells", company.invented)
    company.slain = {rename("monsters", kind): count for kind, count in company.slain.items()}
    company.lore = {rename("monsters", kind): known for kind, known in company.lore.items()}


def _cut_loose(things: Pack, name: str) -> None:
    """Away from its own adventure a thing opens no place, moves no story on, and finds its flags unset."""
    for mention in mentions.in_pack(things):
        if mention.sort.startswith(_OF_ONE_PLACE):
            mention.replace(None)
    for _, effects in list(nested_records.find_all(list, things)):
        effects[:] = [fx.If() if isinstance(each, _STORY_EFFECTS) else each for each in effects]

    def foreign(part: Any) -> Any:
        return f"{part}@{name}" if isinstance(part, str) and part and "@" not in part else part

    for _, test in nested_records.find_all(Requirement, things):
        test.flag = foreign(test.flag)
        test.unless = foreign(test.unless)
        test.counter = foreign(test.counter)
        test.negated = foreign(test.negated)
        test.all_of = [foreign(part) for part in test.all_of]
        test.any_of = [foreign(part) for part in test.any_of]
