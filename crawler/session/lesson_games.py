"""Starting a lesson at any beat, by playing the coach's own advice up to it."""

from collections.abc import Iterator

from crawler.content.adventure import Adventure
from crawler.content.lesson import Lesson
from crawler.core.errors import InputError
from crawler.engine import game
from crawler.engine.game import Setup
from crawler.engine.lessons import advice, lesson_conditions
from crawler.loading import assets
from crawler.rules.registry import DEFAULT
from crawler.session import lesson_cast
from crawler.session.session import Session, choose_options
from crawler.text.catalogue import t

MOST_COMMANDS = 200
"""A beat that is not done after so many commands is taken to be stuck."""


class StuckError(InputError):
    """A beat's own advice does not complete it."""

    def __init__(self, message: str, beat: int) -> None:
        super().__init__(message)
        self.beat = beat


def rules_of(lesson: Lesson) -> str:
    return lesson.rules or DEFAULT


def start(lesson: Lesson, adventure: Adventure, beat: int = 0) -> Session:
    """A new game of the lesson, with its first `beat` beats already played."""
    rules = assets.rule_set(rules_of(lesson), adventure)
    party = lesson_cast.party_of(lesson.start, rules.id, adventure)
    setup = Setup(lesson.seed, choose_options(rules.id, lesson.options), party, lesson.loaded, lesson=lesson)
    session = Session.begin(setup, rules, adventure)
    for pattern in lesson.start.commands:
        request = advice.request_for(session.ctx, pattern)
        if not request or isinstance(session.send(request), game.Rejected):
            raise InputError(t("bad_scene.refused", command=str(pattern["do"])))
    for number in range(beat):
        play_beat(session, number)
    return session


def restart(session: Session, beat: int) -> Session:
    """The same lesson afresh, at the start of a beat."""
    fresh = start(lesson_conditions.course_of(session.ctx).lesson, session.ctx.adventure, beat)
    fresh.referee = session.referee
    return fresh


def _suggestions(session: Session) -> Iterator[game.Request]:
    for _ in range(MOST_COMMANDS):
        given = advice.advise(session.ctx)
        if not given or not given.option:
            return
        yield given.option.command


def play_beat(session: Session, number: int) -> None:
    """Does what the coach says until that beat is behind the party."""
    course = lesson_conditions.course_of(session.ctx)
    beat = course.lesson.beats[number]
    suggestions = _suggestions(session)
    commands_before = len(session.commands)
    while beat.id not in course.outcomes and not course.finished:
        request = next(suggestions, None)
        if not request:
            played = len(session.commands) - commands_before
            cause = "endless" if played == MOST_COMMANDS else "no_way_on"
            why = t(f"session.stuck_beat.{cause}", n=played)
            raise StuckError(t("session.stuck_beat.what", n=number + 1, id=beat.id, why=why), number)
        session.send(request)
