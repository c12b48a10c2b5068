"""Dice notation, and the seeded streams that every die comes from."""

import re
from functools import lru_cache
from hashlib import blake2b
from typing import Literal, NamedTuple

from msgspec import Struct

from crawler.core.errors import PhraseError
from crawler.core.phrase import say

MOST_DICE = 100
MOST_SIDES = 1000

# Separate streams keep one kind of roll from shifting another: a secret search never changes a fight.
Stream = Literal[
    "rules", "secrets", "monsters", "loot", "generation", "spells", "town", "wild", "mishaps", "rulings"
]

_NOTATION = re.compile(r"(?:(\d{0,4})d(\d{1,4})([+-]\d{1,6})?|(\d{1,7}))(?:[x*](\d{1,6}))?", re.ASCII)
_RANGE = re.compile(r"(\d{1,2}) ?[-\u2013] ?(\d{1,3})", re.ASCII)
_REAL_DICE = (3, 4, 6, 8, 10, 12, 20)
_WITH_LEVEL = re.compile(r"(?<!\w)(?:\d*d?\d+\+)*\d*L(?:d\d+)?(?:\+\d+)?(?!\w)", re.ASCII)


class Dice(NamedTuple):
    number: int
    sides: int
    bonus: int = 0
    times: int = 1

    @property
    def mean(self) -> float:
        return (self.number * (self.sides + 1) / 2 + self.bonus) * self.times

    @property
    def most(self) -> int:
        return (self.number * self.sides + self.bonus) * self.times


@lru_cache(maxsize=512)
def parse_dice(notation: str | int) -> Dice:
    """Read `d6`, `2D4 + 1`, `3d6x10` or a plain number."""
    match = _NOTATION.fullmatch("".join(str(notation).lower().split()))
    span = _RANGE.fullmatch(str(notation))
    if span and (meant := range_as_dice(int(span[1]), int(span[2]))):
        raise PhraseError(say("bad_dice.range", notation=repr(notation), dice=meant))
    if not match:
        raise PhraseError(say("bad_dice.notation", notation=repr(notation)))
    number, sides, bonus, fixed, times = match.groups()
    if fixed:
        return Dice(0, 1, int(fixed), int(times or 1))
    dice = Dice(int(number or 1), int(sides), int(bonus or 0), int(times or 1))
    if not (1 <= dice.number <= MOST_DICE and 1 <= dice.sides <= MOST_SIDES):
        raise PhraseError(say("bad_dice.size", notation=repr(notation), dice=MOST_DICE, sides=MOST_SIDES))
    return dice


def range_as_dice(low: int, high: int) -> str:
    """The dice that old modules mean by a range: 2-8 is `2d4`, and 2-7 is `d6+1`. Blank if it is no range."""
    if low >= high:
        return ""
    # The plainest reading comes first: as many dice as the lowest roll, and no bonus.
    for number in (low, *range(1, low)):
        if number and (high - low) % number == 0 and (sides := (high - low) // number + 1) in _REAL_DICE:
            break
    else:
        number = 1
        sides = high - low + 1
    return f"{number if number > 1 else ''}d{sides}{low - number:+d}".removesuffix("+0")


@lru_cache(maxsize=1024)
def at_level(notation: str | int, level: int) -> str | int:
    """Put a caster's level in place of `L`, as in `d6+L`, `Ld4` or `60+10L`."""
    text = "".join(str(notation).split())
    text = re.sub(r"(\d{0,4})L", lambda match: str(int(match[1] or 1) * level), text)
    parts = text.split("+")
    numbers = [int(part) for part in parts if re.fullmatch("[0-9]{1,7}", part)]
    if len(numbers) == len(parts):
        return sum(numbers)
    # Dice take a single bonus, so `d6+1+3` must become `d6+4`.
    if "d" in parts[0] and len(numbers) == len(parts) - 1 and len(numbers) > 1:
        return f"{parts[0]}+{sum(numbers)}"
    return text


class Streams(Struct, omit_defaults=True):
    """Every die is a hash of the seed, its stream and a counter, so it is the same on every Python."""

    seed: int
    drawn: dict[str, int] = {}
    loaded: dict[str, list[int]] = {}
    """Faces set in advance, by rule id."""
    patient: bool = False
    """A loaded face that is too high for a die waits for a larger one."""

    def die(self, sides: int, stream: Stream, rule: str = "") -> int:
        """Roll one die, unless a face has been set in advance for this rule."""
        faces = self.loaded.get(rule)
        if faces and not (self.patient and faces[0] > sides):
            if not 1 <= faces[0] <= sides:
                raise ValueError(f"a d{sides} for {rule} cannot show {faces[0]}")
            return faces.pop(0)
        index = self.drawn.get(stream, 0)
        self.drawn[stream] = index + 1
        digest = blake2b(f"{self.seed}/{stream}/{index}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) % sides + 1

    def total(self, notation: str | int, stream: Stream, rule: str = "") -> int:
        """Roll dice such as `2d6+1`, with no record of the faces. The result is never below 0."""
        dice = parse_dice(notation)
        faces = sum(self.die(dice.sides, stream, rule) for _ in range(dice.number))
        return max(0, faces + dice.bonus) * dice.times


def figure_at(notation: str | int, level: int) -> int:
    """The most that an amount can be at a level. It is for ranges and limits, which are not rolled."""
    return parse_dice(at_level(notation, level)).most


def worked_out(text: str, level: int) -> str:
    """A spell's description with its caster's level in it: "2L rounds" becomes "6 rounds"."""
    return _WITH_LEVEL.sub(lambda match: str(at_level(match[0], level)), text)
