"""The adventure that is being described: what its ids are called, and which of them have come up."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count, product
from string import ascii_lowercase
from typing import NamedTuple

from crawler.content import effects as fx
from crawler.content.adventure import Adventure, Place
from crawler.content.pack import Pack
from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.documents.module.numbering import room_numbers
from crawler.engine.items import inventory
from crawler.engine.items.money import money
from crawler.engine.model.ruleset import RuleSet
from crawler.loading.nested_records import find_all
from crawler.text.catalogue import capital, clean, t, words
from crawler.world.level import Site
from crawler.world.level_reading import build_sites
from crawler.world.room_labels import reading_order


@dataclass
class Mentions:
    """What the text has named so far, so that the appendices hold that and no more."""

    ids: defaultdict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))
    """By sort, such as `monster` or `table`, in the order in which they came up."""
    flags_set: defaultdict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))
    """For each flag or counter, the headings under which it is changed."""
    flags_tested: defaultdict[str, dict[str, None]] = field(default_factory=lambda: defaultdict(dict))


@dataclass(frozen=True)
class Source:
    adventure: Adventure
    rules: RuleSet
    sites: dict[str, Site]
    numbers: dict[str, dict[Pos, str]]
    letters: dict[str, dict[Pos, str]]
    """For each level, the letter of each cell outside its rooms that has something to tell."""
    mentions: Mentions = field(default_factory=Mentions)
    level: str = ""
    """The level that is being described. Blank in the appendices."""
    heading: str = ""
    """What the entry that is being described goes by in an index, such as a room's number."""

    @classmethod
    def of(cls, adventure: Adventure, rules: RuleSet) -> "Source":
        sites = build_sites(adventure)
        numbers = room_numbers(sites)
        named = _named_entries(adventure)
        letters = {
            level: _passage_letters(site, named, {*numbers[level].values()}) for level, site in sites.items()
        }
        return cls(adventure, rules, sites, numbers, letters)

    def under(self, heading: str, level: str = "") -> "Source":
        return replace(self, heading=heading, level=level)

    @property
    def things(self) -> Pack:
        return self.rules.things

    def mention(self, sort: str, name: str) -> None:
        self.mentions.ids[sort][name] = None

    # Places

    def level_name(self, level: str) -> str:
        return clean(self.sites[level].level.name) or capital(t("name.level", id=level))

    def cells(self, level: str, cells: Iterable[Pos]) -> str:
        """Such as "room 4", or "b (The Crypt)" for something lettered on another level."""
        names = dict.fromkeys(self._cell_name(level, at) for at in cells)
        where = t("module.all", parts=[*names])
        return (
            where if level == self.level else t("module.on_level", where=where, level=self.level_name(level))
        )

    def _cell_name(self, level: str, at: Pos) -> str:
        if letter := self.letters[level].get(at):
            return t("module.lettered", label=letter)
        key_cell = self.sites[level].rooms.get(at)
        return t("module.room", label=self.numbers[level][key_cell]) if key_cell else t("module.passage")

    def legend_entry(self, name: str, level: str = "") -> str:
        """An effect of a trap or an item names an entry of whichever level it happens on."""
        wanted = level or self.level
        levels = [wanted] if wanted else [each for each, site in self.sites.items() if name in site.marks]
        found = [self.cells(each, self.sites[each].marks.get(name, [])) for each in levels]
        return t("module.any", parts=[*found]) if any(found) else t("module.passage")

    # Things

    def monster(self, kind: str) -> str:
        self.mention("monster", kind)
        return clean(self.things.monsters[kind].name)

    def item(self, kind: str, how_many: fx.Amount = 1) -> str:
        self.mention("item", kind)
        item = self.things.items[kind]
        if isinstance(how_many, int):
            return words(inventory.label_with_article(item, how_many))
        return t("name.several", n=how_many, names=item.plural)

    def condition(self, kind: str) -> str:
        self.mention("condition", kind)
        return clean(self.things.conditions[kind].name)

    def spell(self, kind: str) -> str:
        self.mention("spell", kind)
        return clean(self.things.spells[kind].name)

    def group(self, tag: str) -> str:
        """Those who have a tag, which may be a faction or a kind of monster."""
        if tag in self.things.factions:
            return clean(self.things.factions[tag].name)
        if kind := self.things.monsters.get(tag):
            return clean(kind.name) if kind.proper else t("name.the", name=kind.plural)
        return t("module.tagged", tag=tag)

    def items(self, entries: Iterable[str | fx.Lot]) -> str:
        return t("module.all", parts=[self._lot_of_items(lot) for lot in fx.lots(entries)])

    def _lot_of_items(self, lot: fx.Lot) -> str:
        if lot.kind in self.things.tables:
            return self._rolls(lot)
        item = self.things.items[lot.kind]
        name = self.item(lot.kind, lot.count)
        if item.magic and item.magic.spells:
            return t("module.with", name=name, more=[*map(self.spell, item.magic.spells)])
        if item.relic:
            return t("module.with", name=name, more=item.relic.name)
        if item.treasure and item.bulk != "coin":
            worth = money(item.worth)
            return t(
                "module.with", name=name, more=worth if lot.count == 1 else say("module.each", worth=worth)
            )
        return name

    def monsters(self, entries: Iterable[str | fx.Lot]) -> str:
        return t("module.all", parts=[self._lot_of_monsters(lot) for lot in fx.lots(entries)])

    def _lot_of_monsters(self, lot: fx.Lot) -> str:
        retinue = lot.retinue
        if lot.kind in self.things.tables:
            name = self._rolls(lot)
        else:
            kind = self.things.monsters[lot.kind]
            name = self.monster(lot.kind)
            if lot.count != 1:
                name = t("name.several", n=lot.count, names=kind.plural)
            elif not kind.proper:
                name = t("name.one", name=name)
        if lot.leader:
            name = t("module.leading" if lot.count == 1 else "module.one_leading", name=name)
        return t("module.retinue", name=name, retinue=self.monsters(retinue)) if retinue else name

    def _rolls(self, lot: fx.Lot) -> str:
        self.mention("table", lot.kind)
        return t("module.rolls", n=lot.count, table=lot.kind)

    # Flags

    def flag_set(self, flag: str) -> str:
        self.mentions.flags_set[flag][self.heading] = None
        return t("module.flag", flag=flag)

    def flag_tested(self, flag: str) -> str:
        self.mentions.flags_tested[flag][self.heading] = None
        return t("module.flag", flag=flag)


class _NamedEntries(NamedTuple):
    """The legend entries that effects name, on whatever level."""

    at_all: set[str]
    reshaped: set[str]


def _named_entries(adventure: Adventure) -> _NamedEntries:
    effects = [effect for _, effect in find_all(fx.BaseEffect, adventure)]
    naming = [
        each for each in effects if isinstance(each, fx.OpenWay | fx.Reveal | fx.Reshape | fx.Transport)
    ]
    reshaping = [each for each in naming if isinstance(each, fx.Reshape)]
    return _NamedEntries({each.place for each in naming}, {each.place for each in reshaping})


def _passage_letters(site: Site, named: _NamedEntries, taken: set[str]) -> dict[Pos, str]:
    """Cells that hold the same share a letter. Ground that will change is lettered even in a room."""
    names = {at: name for name, cells in site.marks.items() for at in cells}
    unused = (letter for letter in _alphabet() if letter not in taken)
    letters: dict[tuple[str, object], str] = {}
    found = {}
    for at in sorted({*site.places, *site.stairs}, key=reading_order):
        place = site.place(at)
        name = names.get(at, "")
        is_bare = place == Place(terrain=place.terrain, at=place.at) and at not in site.stairs
        if at in site.rooms:
            is_lettered = is_bare and name in named.reshaped
        else:
            is_lettered = not is_bare or name in named.at_all
        if is_lettered:
            likeness = (name, site.stairs.get(at, False))
            if likeness not in letters:
                letters[likeness] = next(unused)
            found[at] = letters[likeness]
    return found


def _alphabet() -> Iterator[str]:
    """The letters a to z, then aa, ab and so on without end."""
    for length in count(1):
        for letters in product(ascii_lowercase, repeat=length):
            yield "".join(letters)
