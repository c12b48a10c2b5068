"""Dice rolls as records, so that the odds quoted before a roll and the sum shown after it always agree."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crawler.core.dice import Stream, Streams, parse_dice
from crawler.core.phrase import Word, say


class Term(Struct, frozen=True, omit_defaults=True):
    """One labelled part of a bonus or a target, such as +1 for Strength."""

    label: Word
    value: int
    one_off_of: int = 0
    """The id of the creature whose one-off bonus this is, which the roll uses up."""


def terms(**values: int) -> list[Term]:
    """Terms labelled from the catalogue's `term` table, leaving out those worth nothing. True is worth 1."""
    return [Term(say(f"term.{label}"), int(value)) for label, value in values.items() if value]


def sum_of(parts: Iterable[Term]) -> int:
    # A plain loop, as the odds of a blow ask this for every face of the die.
    total = 0
    for part in parts:
        total += part.value
    return total


class Check(Struct, frozen=True, omit_defaults=True):
    """A roll that has not been made yet."""

    rule: str
    label: Word
    sides: int
    number: int = 1
    bonus: list[Term] = []
    goal: Literal["none", "at_least", "at_most"] = "none"
    target: list[Term] = []
    keep_lowest: bool = False
    naturals: bool = False
    """The highest face always passes and a 1 always fails."""
    times: int = 1
    steps: list[Term] = []
    """Higher totals at which a success becomes a greater one."""

    @property
    def needed(self) -> int:
        return sum_of(self.target)

    def total(self, faces: Sequence[int]) -> int:
        rolled = min(faces) if self.keep_lowest else sum(faces)
        return (rolled + sum_of(self.bonus)) * self.times

    def passes(self, faces: Sequence[int]) -> bool:
        if self.naturals and faces[0] in (1, self.sides):
            return faces[0] == self.sides
        total = self.total(faces)
        return total <= self.needed if self.goal == "at_most" else total >= self.needed

    def grade(self, faces: Sequence[int]) -> int:
        """0 for a failure, 1 for a success, and one more for each step reached."""
        if not self.passes(faces):
            return 0
        total = self.total(faces)
        return 1 + len([step for step in self.steps if total >= step.value])

    def chance(self) -> float:
        """The probability of passing, from 0 to 1."""
        if self.number == 1 and not self.naturals and self.times == 1:
            face_needed = self.needed - sum_of(self.bonus)
            passing_faces = face_needed if self.goal == "at_most" else self.sides + 1 - face_needed
            return min(self.sides, max(0, passing_faces)) / self.sides
        throws = list(product(range(1, self.sides + 1), repeat=self.number))
        return sum(map(self.passes, throws)) / len(throws)

    def throw(self, dice: Streams, stream: Stream = "rules") -> "Roll":
        return Roll(self, [dice.die(self.sides, stream, self.rule) for _ in range(self.number)])


class Roll(Struct, frozen=True):
    """A check, and the faces that its dice showed."""

    check: Check
    faces: list[int]

    @property
    def total(self) -> int:
        return self.check.total(self.faces)

    @property
    def passed(self) -> bool:
        return self.check.passes(self.faces)


def amount(rule: str, label: Word, notation: str | int, bonus: Iterable[Term] = (), times: int = 1) -> Check:
    """A roll for how much rather than whether: damage, hit points, minutes."""
    dice = parse_dice(notation)
    parts = [*terms(fixed=dice.bonus), *bonus]
    return Check(rule, label, dice.sides, dice.number, parts, times=dice.times * times)


def any_of(chances: Iterable[float]) -> float:
    """The chance that at least one of several independent tries succeeds."""
    none = 1.0
    for chance in chances:
        none *= 1 - chance
    return 1 - none


def against(check: Check, opposition: Roll) -> Check:
    """The second half of an opposed roll: it must beat the first."""
    target = [Term(opposition.check.label, opposition.total), *terms(to_beat=1)]
    return replace(check, goal="at_least", target=target)


def chance_to_beat(check: Check, opposition: Check, tie: float = 0) -> float:
    """The chance of winning an opposed roll of single dice. `tie` is the share of ties that are won."""
    wins = 0.0
    for our_face, their_face in product(range(1, check.sides + 1), range(1, opposition.sides + 1)):
        margin = check.total([our_face]) - opposition.total([their_face])
        if margin > 0:
            wins += 1
        elif margin == 0:
            wins += tie
    return wins / (check.sides * opposition.sides)
