"""The one vocabulary of effects that traps, attacks, items and set pieces share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

from msgspec import Meta, field

from crawler.core.dice import parse_dice
from crawler.core.records import Record

Amount = str | int
"""A number, or dice such as `2d6+1`."""
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Difficulty = Literal["easy", "normal", "hard", "severe", "extreme"]
Danger = Literal["paralyze", "poison", "breath", "device", "magic"]
Ability = Literal["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
Skill = Literal["architecture", "bushcraft", "climb", "languages", "search", "sleight", "stealth", "tinker"]


class Lot(Record):
    """So many of one kind of item or monster."""

    kind: str
    count: Amount = 1

    def __post_init__(self) -> None:
        parse_dice(self.count)


def lots(entries: Iterable[str | Lot]) -> list[Lot]:
    """A bare id stands for one of that kind."""
    return [Lot(entry) if isinstance(entry, str) else entry for entry in entries]


class BaseEffect(Record, tag_field="do"):
    pass


class DiceEffect(BaseEffect):
    dice: Amount

    def __post_init__(self) -> None:
        parse_dice(self.dice)


class Damage(DiceEffect, tag="damage"):
    """On the scale where d8 is a sword's blow. Each rule set converts it to its own hit points."""


class Heal(DiceEffect, tag="heal"):
    pass


class Weaken(DiceEffect, tag="weaken"):
    ability: Ability
    permanent: bool = False


class Age(DiceEffect, tag="age"):
    """So many years, all at once."""


class Fall(BaseEffect, tag="fall"):
    feet: Count


class Die(BaseEffect, tag="die"):
    pass


class Afflict(BaseEffect, tag="condition"):
    """With neither rounds nor turns, the condition lasts until it is cured."""

    condition: str
    rounds: Amount = 0
    turns: Amount = 0

    def __post_init__(self) -> None:
        parse_dice(self.rounds)
        parse_dice(self.turns)


class Cure(BaseEffect, tag="cure"):
    condition: str


class Branching(BaseEffect, kw_only=True):
    passed: list[Effect] = []
    failed: list[Effect] = []
    difficulty: Difficulty = "normal"


class Save(Branching, tag="save"):
    against: Danger


class SkillCheck(Branching, tag="check"):
    skill: Skill


class If(BaseEffect, tag="if"):
    flag: str = ""
    carrying: str = ""
    then: list[Effect] = []
    otherwise: list[Effect] = field(default_factory=list, name="else")


class Area(BaseEffect, tag="area"):
    """Applies its effects to each party member within so many feet."""

    feet: Count
    effects: list[Effect]


class Message(BaseEffect, tag="message"):
    text: str


class SetFlag(BaseEffect, tag="flag"):
    flag: str


class Spawn(BaseEffect, tag="spawn"):
    monsters: list[str | Lot]


class Give(BaseEffect, tag="items"):
    """Leaves items on the floor."""

    items: list[str | Lot]


class OpenWay(BaseEffect, tag="open"):
    """Opens the doors and chests at a legend entry of the same level."""

    place: str


class Reveal(BaseEffect, tag="reveal"):
    """Makes known whatever is hidden at a legend entry of the same level."""

    place: str


class Noise(BaseEffect, tag="noise"):
    pass


class Douse(BaseEffect, tag="douse"):
    """Puts out the victim's lights."""


Personal = Damage | Heal | Weaken | Age | Fall | Die | Afflict | Cure | Save | SkillCheck | Douse
"""The effects that happen to one creature."""
Effect = Personal | If | Area | Message | SetFlag | Spawn | Give | OpenWay | Reveal | Noise


def walk(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Every effect, those inside branches too."""
    for effect in effects:
        yield effect
        if isinstance(effect, Branching):
            yield from walk([*effect.passed, *effect.failed])
        elif isinstance(effect, If):
            yield from walk([*effect.then, *effect.otherwise])
        elif isinstance(effect, Area):
            yield from walk(effect.effects)
