"""The records in which a rule set answers the engine, such as a load or the parts of a round."""

from typing import Literal

from msgspec import Struct

from crawler.core.phrase import Phrase, Word


class Load(Struct, frozen=True):
    """How fast someone moves with what they carry."""

    explore: int
    """Feet a turn."""
    combat: int
    """Feet a round."""
    label: Word
    encumbered: bool = False
    stops_magic: bool = False


class LoadSheet(Struct, frozen=True):
    """How someone's load is added up. Items are named by their ids."""

    amount: float
    limits: list[tuple[float, int]]
    """The greatest amount for each speed in feet a turn, the fastest first."""
    costs: dict[int, float]
    """What a stack adds to the amount by itself."""
    boxes: dict[int, int] = {}
    """How many items a stack counts as, where items are counted in rows."""
    boxes_a_row: int = 0
    """Each row that is begun adds 1 to the amount. With none, load goes by weight alone."""
    free_boxes: int = 0
    in_sacks: int = 0
    """How many items of treasure are left out of the count."""


class Study(Struct, frozen=True):
    """The preparing of spells that would follow a rest."""

    seconds: int
    spells: list[str | Phrase]
    """Each caster, with what they would gain."""


class RollToCall(Struct, frozen=True):
    """A roll that a referee can ask anyone to make."""

    name: Word
    sort: Literal["saves", "skills", "abilities"]


class Section(Struct, frozen=True):
    """A titled part of a character sheet."""

    title: Word
    rows: list[tuple[Word, Word]]


class Status(Struct, frozen=True):
    """How a creature stands in the present round."""

    words: list[str | Phrase] = []
    pips: tuple[int, int] | None = None
    """Actions left, and actions in all."""
    reaction: bool | None = None


class CombatProfile(Struct, frozen=True):
    """What decides a member's place in a fight."""

    warrior: bool
    frail_caster: bool
    armoured: bool
    long_weapon: bool
    """They have one at hand that strikes from the second rank."""
    badly_hurt: bool


class RoundPart(Struct, frozen=True):
    """One part of a round, such as a segment."""

    label: Word
    who: list[int]
    now: bool = False
    past: bool = False


class LearnedSpell(Struct, frozen=True):
    id: str
    name: str
    text: str


class Repertoire(Struct, frozen=True):
    """What a caster who prepares spells has to choose from."""

    slots: list[int]
    known: list[str]
    planned: list[str]
