"""The effects that hold others, and so also the groups that together make up `Effect`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta, field

from crawler.content import passwords
from crawler.content.effects.base import (
    Ability,
    BaseEffect,
    Count,
    Danger,
    Difficulty,
    Element,
    Skill,
)
from crawler.content.effects.creature import (
    Afflict,
    Age,
    Cure,
    Damage,
    Die,
    Douse,
    Fall,
    Heal,
    Hunger,
    Lift,
    Shift,
    Spoil,
    Steal,
    Weaken,
)
from crawler.content.effects.level import Alarm, Give, Noise, OpenWay, Reshape, Reveal, Spawn, Transport
from crawler.content.effects.magic import (
    Conjure,
    Dispel,
    Sense,
    Sway,
    Wonder,
    Zone,
)
from crawler.content.effects.story import (
    AwardExperience,
    ChangeCounter,
    ChangeStanding,
    ClearFlag,
    Ending,
    Message,
    SetFlag,
    Stance,
    Withdraw,
)
from crawler.content.requirements import Requirement
from crawler.core.errors import PhraseError
from crawler.core.phrase import say
from crawler.core.records import Record


class Branching(BaseEffect, kw_only=True):
    """An effect that makes a roll, and goes on with `passed` or `failed`."""

    passed: list[Effect] = []
    failed: list[Effect] = []
    difficulty: Difficulty = "normal"


class Save(Branching, tag="save"):
    """The victim makes a saving throw."""

    against: Danger
    element: Element = ""
    bonus: int = 0
    """In points on a d20."""


class SkillCheck(Branching, tag="check"):
    """The victim tries a skill, or has an ability tested."""

    skill: Skill | None = None
    ability: Ability | None = None

    def __post_init__(self) -> None:
        if bool(self.skill) == bool(self.ability):
            raise PhraseError(say("bad_record.skill_or_ability"))


class If(BaseEffect, Requirement, tag="if"):
    """Goes on with `then` if all the tests that it gives hold, and otherwise with `else`."""

    tag: str = ""
    threat_over: Count = 0
    hp_over: Count = 0
    then: list[Effect] = []
    otherwise: list[Effect] = field(default_factory=list, name="else")


class Area(BaseEffect, tag="area"):
    """Applies its effects to each party member within so many feet."""

    feet: Count
    effects: list[Effect]

    def __post_init__(self) -> None:
        for inner in walk(self.effects):
            if isinstance(inner, Area) and any(isinstance(effect, Area) for effect in walk(inner.effects)):
                raise PhraseError(say("bad_record.nested_areas"))


class Answer(Requirement):
    """One of the answers to a question, or a topic to raise with a monster."""

    label: str
    effects: list[Effect] = []
    needs: str = ""
    """An item that the party must carry."""
    spends: Count = 0
    """How many of the needed item it uses up."""
    steps_back: bool = False
    """For a question's answer: the party takes back the step that brought it here."""


class Ask(BaseEffect, tag="ask"):
    """Puts a question that must be answered before play goes on."""

    text: str
    answers: list[Answer]

    def __post_init__(self) -> None:
        if all(answer.needs or answer.is_conditional for answer in self.answers):
            raise PhraseError(say("bad_record.no_free_answer"))


class Outcome(Record):
    """One line of the table of a `random` effect."""

    effects: list[Effect] = []
    weight: Annotated[int, Meta(ge=1, le=1000)] = 1


class Random(BaseEffect, tag="random"):
    """Rolls on a table, and goes on with the effects of one line."""

    table: list[Outcome]

    def __post_init__(self) -> None:
        if not self.table:
            raise PhraseError(say("bad_record.empty_random"))


class Password(BaseEffect, tag="password"):
    """Has the player type a word, and goes on with `passed` or `failed`. Silence leads to neither."""

    text: str
    word: str | list[str]
    """Any one of a list will do."""
    passed: list[Effect] = []
    failed: list[Effect] = []

    def __post_init__(self) -> None:
        passwords.check(self.word)


class Timer(BaseEffect, Requirement, tag="timer"):
    """Its effects follow so many turns later, on whatever level the party is, if its tests hold then."""

    turns: Annotated[int, Meta(ge=1, le=1_000_000)]
    effects: list[Effect]


Harmful = Damage | Fall | Weaken | Afflict | Die
"""The effects that can kill. `crawler check` weighs each, to tell whether a trap is deadly."""
Granting = Give | Conjure | Spawn
"""The effects that bring the items or monsters of their `references` into play."""
Holding = If | Save | SkillCheck | Area | Ask | Random | Password | Timer
"""The effects that hold others."""
Unlocking = Granting | Holding | SetFlag | ChangeCounter | OpenWay | Reveal | Reshape | Transport
"""The effects that can bring a place, item, monster or flag within reach. `crawler check` follows each."""
Incidental = (
    Heal
    | Age
    | Cure
    | Lift
    | Douse
    | Hunger
    | Steal
    | Spoil
    | Shift
    | Alarm
    | Noise
    | Message
    | ClearFlag
    | Stance
    | ChangeStanding
    | Withdraw
    | AwardExperience
    | Ending
    | Sway
    | Zone
    | Dispel
    | Sense
    | Wonder
)
"""The effects that `crawler check` has no need to understand."""
Effect = Harmful | Unlocking | Incidental
Personal = Damage | Heal | Weaken | Age | Fall | Die | Afflict | Cure | Save | SkillCheck | Douse
"""The effects that happen to one creature."""


def branches(effect: Effect) -> list[tuple[tuple[str | int, ...], list[Effect]]]:
    """The lists of effects inside one, each with the keys that lead to it."""
    if isinstance(effect, Branching | Password):
        return [(("passed",), effect.passed), (("failed",), effect.failed)]
    if isinstance(effect, If):
        return [(("then",), effect.then), (("else",), effect.otherwise)]
    if isinstance(effect, Ask):
        return [(("answers", n, "effects"), answer.effects) for n, answer in enumerate(effect.answers)]
    if isinstance(effect, Random):
        return [(("table", n, "effects"), line.effects) for n, line in enumerate(effect.table)]
    if isinstance(effect, Area | Timer):
        return [(("effects",), effect.effects)]
    return []


def walk(effects: Iterable[Effect]) -> Iterator[Effect]:
    """Every effect, those inside branches too."""
    for effect in effects:
        yield effect
        for _, inner in branches(effect):
            yield from walk(inner)
