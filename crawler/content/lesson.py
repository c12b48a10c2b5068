"""A lesson: an adventure, a fixed start, and the beats that a coach leads the player through."""

from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, field

from crawler.content.effects import Count
from crawler.core.errors import PhraseError
from crawler.core.phrase import say
from crawler.core.records import Record

T = TypeVar("T")

FORMAT = 1
GO = "go"
"""The coach's own verb: whatever command takes the party toward the marked place."""
REFEREES = "ref."
"""Begins the verb of a referee's command, with which a lesson may set its stage."""
MOST_BEATS = 50
MOST_CHOICES = 100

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
    "dying",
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
    party: list[str] = []
    """Who comes, in marching order, if not all of the ready-made party."""
    level: Annotated[int, Meta(ge=1, le=20)] = 1
    scores: dict[str, dict[str, Annotated[int, Meta(ge=1, le=30)]]] = {}
    carries: dict[str, dict[str, Annotated[int, Meta(ge=0, le=10_000)]]] = {}
    """These two are by member, and replace what the member would have had."""
    animals: list[str] = []
    commands: Annotated[list[Pattern], Meta(max_length=MOST_BEATS)] = []
    """Played before the player's first move. They may be the referee's."""


Value = int | str


class Number(Record):
    """Something that the player of a scene may change. The file has `$name` wherever it belongs."""

    label: str
    value: Value
    span: tuple[int, int] | None = field(default=None, name="range")
    values: list[Value] = []

    def __post_init__(self) -> None:
        count = self.span[1] + 1 - self.span[0] if self.span else len(self.values)
        if (self.span and self.values) or not 2 <= count <= MOST_CHOICES:
            raise PhraseError(say("bad_scene.choices", most=MOST_CHOICES))

    @property
    def choices(self) -> list[Value]:
        return list(range(self.span[0], self.span[1] + 1)) if self.span else self.values


class Lesson(Record):
    title: str
    adventure: str | dict[str, Any]
    """Its name, or a small one written out."""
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
    scene: str = ""
    """The id of the rule that it shows, if it is one of the rulebook's scenes."""
    numbers: dict[str, Number] = {}
