"""A lesson: an adventure, a fixed start, and the beats that a coach leads the player through."""

from typing import Annotated, Literal, TypeVar

from msgspec import Meta, field

from crawler.content.effects import Count
from crawler.core.records import Record

T = TypeVar("T")

FORMAT = 1
GO = "go"
"""The coach's own verb: whatever command takes the party toward the marked place."""
MOST_BEATS = 50

Fact = Literal[
    "lit",
    "mapping",
    "exploring",
    "meeting",
    "fighting",
    "asked",
    "home",
    "at_exit",
    "hurrying",
    "overloaded",
    "scouting",
    "bereaved",
    "wiped",
    "ended",
]
Pattern = dict[str, bool | int | str | list[int]]
"""Some of a command's keys. It stands for the first option that has them."""


def each(value: list[T] | T) -> list[T]:
    """Wherever a lesson takes a list, one thing alone will do."""
    return value if isinstance(value, list) else [value]


class LessonCondition(Record):
    """Tests that must all hold. Those on what happened pass on any of the names that they list."""

    did: str | list[str] = []
    event: str | list[str] = []
    rule: str | list[str] = []
    """These three look at the latest command."""
    happened: str | list[str] = []
    so: Fact | list[Fact] = field(default_factory=list, name="is")
    not_so: Fact | list[Fact] = field(default_factory=list, name="not")
    room: str = ""
    open: str = ""
    gone: str = ""
    """These three name legend entries."""
    flag: str = ""
    after: str = ""
    actor: str = ""
    haul: Count = 0
    light_under: Count = 0


LessonConditions = LessonCondition | list[LessonCondition]
"""Any one will do."""


class Cue(Record, kw_only=True):
    """Something to try."""

    text: str
    how: str = ""
    """In place of the keys that the coach would work out from `do`."""
    at: str = ""
    do: Pattern | list[Pattern] = []
    """The first that is possible."""


class Hint(Cue, kw_only=True):
    when: LessonConditions = field(default_factory=LessonCondition)


class Aside(Record):
    when: LessonConditions
    text: str = ""
    title: str = ""


class Beat(Cue, kw_only=True):
    id: str
    title: str
    done: LessonConditions
    explain: str
    rule: str = ""
    shows: list[str | list[str]] = []
    """The events that are quoted with the explanation, by name or by rule: one from each group."""
    urgent: LessonConditions = []
    """While this holds, it comes before earlier beats."""
    hints: list[Hint] = []
    otherwise: list[Aside] = []
    """The ways in which it can be passed by."""


class Start(Record):
    lit: bool = True
    mapping: bool = True
    burnt_minutes: Count = 0
    most: dict[str, Count] = {}
    """How many of an item the whole party may bring."""
    policies: dict[str, Literal["ask", "always", "never"]] = {}
    """Everyone's, by reaction."""


class Lesson(Record):
    title: str
    adventure: str
    beats: Annotated[list[Beat], Meta(min_length=1, max_length=MOST_BEATS)]
    format: int = FORMAT
    summary: str = ""
    intro: str = ""
    outro: str = ""
    rules: str = ""
    seed: Count = 1
    options: dict[str, str] = {}
    loaded: dict[str, list[Annotated[int, Meta(ge=1)]]] = {}
    start: Start = field(default_factory=Start)
    hints: list[Hint] = []
    asides: list[Aside] = []
