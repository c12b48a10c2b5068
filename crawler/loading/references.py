"""Checking that every id which an adventure or pack mentions is defined. `mentions.py` finds them."""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property

from crawler.content import limits
from crawler.content.adventure import Adventure
from crawler.content.pack import Pack
from crawler.core.phrase import say
from crawler.engine.model.ruleset import RuleSet
from crawler.loading import mentions
from crawler.loading.faults import LONGEST_QUOTE, Key
from crawler.loading.hints import normalised
from crawler.loading.mentions import Mention
from crawler.loading.validation import did_you_mean
from crawler.rules.registry import RULE_SETS
from crawler.text.catalogue import t
from crawler.world import terrain


class KnownIds:
    """The ids of one sort, such as every item's."""

    def __init__(self, sort: str, ids: Iterable[str], of: str = "") -> None:
        """`of` is the level or rule set that they belong to, for the sorts that need one."""
        self.sort = sort
        self.noun = say(f"bad_id.sort.{sort}", of=of)
        self.ids = dict.fromkeys(ids)

    @cached_property
    def _by_normalised(self) -> dict[str, str | None]:
        """None where two ids are alike."""
        ids: dict[str, str | None] = {}
        for each in self.ids:
            spelling = normalised(each)
            ids[spelling] = None if spelling in ids else each
        return ids

    def meant_by(self, word: str) -> str | None:
        """`Goblin` means `goblin`, unless that leaves a doubt."""
        return word if word in self.ids else self._by_normalised.get(normalised(word))


def resolve(
    pack: Pack, rules: RuleSet, adventure: Adventure | None, left_out: Collection[str] = ()
) -> list[tuple[Key, str]]:
    """Respells each id as its definition has it, and takes out those with none. Returns the faults.

    The ids that were `left_out` for faults in their own definitions are not blamed again.
    """
    complaints: list[tuple[Key, str]] = []
    for mention, known in _mentions_and_their_ids(pack, rules, adventure):
        # A mention with no known ids is for another rule set, or needs an adventure to check it against.
        if not known:
            continue
        meant = known.meant_by(mention.id)
        if meant == mention.id:
            continue
        mention.replace(meant)
        if meant is None and mention.id not in left_out and len(complaints) <= limits.FAULTS:
            complaints.append((mention.key, _unknown_id(mention, known, rules.things)))
    return complaints


def _mentions_and_their_ids(
    pack: Pack, rules: RuleSet, adventure: Adventure | None
) -> Iterator[tuple[Mention, KnownIds | None]]:
    known = _known_ids(rules, adventure)
    for mention in mentions.in_pack(pack):
        yield mention, known.get(mention.sort)
    if not isinstance(pack, Adventure):
        return
    # Only now are the tables spelled right, and so known to be of items or of monsters.
    known = _known_ids(rules, adventure)
    for mention in mentions.outside_the_levels(pack):
        yield mention, known.get(mention.sort)
    for n, level in enumerate(pack.levels):
        known["legend entry"] = KnownIds("legend entry", level.legend)
        for mention in mentions.in_level(("levels", n), level):
            yield mention, known.get(mention.sort)


def _known_ids(rules: RuleSet, adventure: Adventure | None) -> dict[str, KnownIds]:
    """By the `sort` of the mentions that they answer."""
    things = rules.things
    vocabulary = rules.vocabulary()

    def tables_of(kinds: Collection[str]) -> list[str]:
        return [name for name in things.tables if all(lot.kind in kinds for lot in things.possible([name]))]

    ids: dict[str, Iterable[str]] = {
        "item": things.items,
        "monster": things.monsters,
        "item, monster or table": [*things.items, *things.monsters, *things.tables],
        "monster or tag": [
            *(tag for name, kind in things.monsters.items() for tag in (name, *kind.tags)),
            *things.factions,
        ],
        "trap": things.traps,
        "spell": things.spells,
        "language": things.languages,
        "faction": things.factions,
        "condition": things.conditions,
        "terrain": terrain.GLYPHS_BY_NAME,
        "weapon": vocabulary["weapon"],
        "armour": vocabulary["armour"],
        "rule set": RULE_SETS,
    }
    known = {sort: KnownIds(sort, its_ids) for sort, its_ids in ids.items()}
    known["item lot"] = KnownIds("item", [*things.items, *tables_of(things.items)])
    known["monster lot"] = KnownIds("monster", [*things.monsters, *tables_of(things.monsters)])
    known[f"{rules.id} stat"] = KnownIds("stat", vocabulary["stats"], of=rules.id)
    if adventure:
        levels = {level.id or str(n): level for n, level in enumerate(adventure.levels, 1)}
        known["level"] = KnownIds("level", levels)
        for name, level in levels.items():
            known[f"legend entry of level {name}"] = KnownIds("legend entry of level", level.legend, of=name)
    return known


def _unknown_id(mention: Mention, known: KnownIds, things: Pack) -> str:
    name = mention.id
    if mention.key[-1] in ("leader", "retinue"):
        return t("bad_id.monsters_only", field=mention.key[-1])
    if not name:
        return t("bad_id.spends_nothing" if mention.key[-1] == "spends" else "bad_id.blank", sort=known.noun)
    if name in things.tables and known.sort in ("item", "monster"):
        strays = [lot.kind for lot in things.possible([name]) if lot.kind not in known.ids]
        why = t("bad_id.table_holds", name=strays[0]) if strays else ""
        return t(f"bad_id.table_among_{known.sort}", name=name, why=why)
    hint = did_you_mean(name, known.ids)
    if known.sort == "item" and not hint:
        hint = _hint_from_item_names(name, things)
    template = "bad_id.unknown_on_level" if known.sort == "legend entry" else "bad_id.unknown"
    return t(template, sort=known.noun, name=name[:LONGEST_QUOTE], hint=hint)


def _hint_from_item_names(word: str, things: Pack) -> str:
    """Suggests the shortest id of the items that have this word in their names."""
    ids = [each for each, item in things.items.items() if word.lower() in item.name.split()]
    return did_you_mean(min(ids, key=len), ids) if ids else ""
