"""How far a lesson has got. It is part of the state, so it is saved, replayed and rewound with the game."""

from typing import Literal

from crawler.content.lesson import Lesson
from crawler.core.phrase import Word
from crawler.core.records import Record
from crawler.engine.model.events import Event

Outcome = Literal["met", "missed"]


class Remark(Record):
    """What the coach has to say once something has happened."""

    kind: Literal["met", "missed", "aside"]
    beat: int
    title: str
    text: str
    events: list[Event] = []
    figures: dict[str, Word] = {}
    """What the blanks of its text stood for at the time."""
    loaded: bool = False
    """Its events include a kind of roll that the lesson has loaded."""


class LessonProgress(Record):
    lesson: Lesson
    outcomes: dict[str, Outcome] = {}
    remarks: list[Remark] = []
    asides: list[int] = []
    """Those already made."""
    did: str = ""
    events: list[str] = []
    rules: list[str] = []
    """These three are of the latest command."""
    happened: list[str] = []
    exhibits: dict[str, Event] = {}
    """For each group of events that a beat shows, the latest."""
    commands_seen: int = 0
    """Counted only as far as the end of the commands that the lesson starts with."""
    unquoted: list[Event] = []
    """In a scene, the events that the beat in hand shows."""

    @property
    def finished(self) -> bool:
        return self.lesson.beats[-1].id in self.outcomes
