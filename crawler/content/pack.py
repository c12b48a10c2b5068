"""A pack: every kind of content by its id, and the random tables that draw on them."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, Literal

from msgspec import Meta

from crawler.content import limits
from crawler.content.conditions import ConditionKind
from crawler.content.effects import Lot, with_retinues
from crawler.content.factions import Faction
from crawler.content.items import ItemKind
from crawler.content.monsters import MonsterKind
from crawler.content.spells import SpellKind
from crawler.content.story import Story
from crawler.content.traps import TrapKind
from crawler.core.dice import Stream, Streams
from crawler.core.records import Record, overlaid


class Language(Record):
    name: str
    distance: Literal["local", "neighbour", "exotic", "dead", "magical"] = "neighbour"


class Pack(Record, kw_only=True):
    """Content that an asset file, a pack or an adventure adds or replaces."""

    items: dict[str, ItemKind] = {}
    monsters: dict[str, MonsterKind] = {}
    traps: dict[str, TrapKind] = {}
    conditions: dict[str, ConditionKind] = {}
    languages: dict[str, Language] = {}
    spells: dict[str, SpellKind] = {}
    factions: dict[str, Faction] = {}
    tables: dict[str, Annotated[list[str | Lot], Meta(min_length=1)]] = {}
    """Random tables, each line equally likely, to be named wherever items or monsters are listed."""
    rules: dict[str, dict[str, Any]] = {}
    """By rule set: changes to its classes and numbers."""
    vaults: dict[str, dict[str, Any]] = {}
    """Set pieces for the generator. They have blanks in them, so they are checked as they are filled."""
    stories: dict[str, Story] = {}
    """For the generator."""

    def plus(self, other: "Pack") -> "Pack":
        return Pack(
            items=self.items | other.items,
            monsters=self.monsters | other.monsters,
            traps=self.traps | other.traps,
            conditions=self.conditions | other.conditions,
            languages=self.languages | other.languages,
            spells=self.spells | other.spells,
            factions=self.factions | other.factions,
            tables=self.tables | other.tables,
            rules=overlaid(self.rules, other.rules),
            vaults=self.vaults | other.vaults,
            stories=self.stories | other.stories,
        )

    def possible(self, entries: Iterable[str | Lot]) -> list[Lot]:
        """Every lot that the entries could come to, with each table's lines in its place."""
        found = []
        opened = set()
        waiting = with_retinues(entries)[::-1]
        while waiting:
            lot = waiting.pop()
            if lot.kind not in self.tables:
                found.append(lot)
            elif lot.kind not in opened:
                opened.add(lot.kind)
                waiting += with_retinues(self.tables[lot.kind])[::-1]
        return found

    def draw(self, entries: Iterable[str | Lot], dice: Streams, stream: Stream) -> list[Lot]:
        """The entries, with each table rolled on as many times as its count, and each retinue listed."""
        return [lot for entry in with_retinues(entries) for lot in self._draw_entry(entry, dice, stream)]

    def _draw_entry(self, entry: Lot, dice: Streams, stream: Stream) -> Iterator[Lot]:
        # Loading refuses an entry that could run out of rolls, but a save's adventure is taken as it is.
        rolls_left = limits.TABLE_ROLLS_AN_ENTRY
        waiting = [entry]
        while waiting:
            lot = waiting.pop()
            if lot.kind not in self.tables:
                yield lot
            elif lines := self.tables[lot.kind]:
                rolls = max(0, min(dice.total(lot.count, stream), rolls_left))
                rolls_left -= rolls
                faces = [dice.die(len(lines), stream, f"table.{lot.kind}") for _ in range(rolls)]
                drawn = with_retinues(lines[face - 1] for face in faces)
                if drawn and lot.leader:
                    drawn[0].leader = True
                waiting += reversed(drawn)
