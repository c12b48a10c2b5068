"""A lesson's coach: what to try now, and the explanations that the player has not yet been given."""

from collections.abc import Mapping

from msgspec import Struct

from crawler.core.geometry import Pos
from crawler.core.phrase import Word
from crawler.engine.game import Option
from crawler.engine.lessons import lesson_conditions
from crawler.engine.lessons.advice import advise
from crawler.engine.model.events import Event
from crawler.engine.model.lesson_state import LessonProgress, Remark
from crawler.loading.rulebook import rulebook
from crawler.session import lesson_games
from crawler.session.session import Session
from crawler.text import coaching
from crawler.text.catalogue import clean, t


class LessonStep(Struct, frozen=True):
    title: str
    outcome: str
    """Met or missed, or blank if it is still to come."""


class LessonOutline(Struct, frozen=True):
    title: str
    intro: str
    outro: str
    steps: list[LessonStep]


class Suggestion(Struct, frozen=True):
    """What the coach would have the player do now."""

    step: int
    """Counted from 0."""
    heading: str
    text: str
    how: str
    """The lesson's own words on which keys to press, if it has any."""
    option: Option | None
    is_walking: bool
    """The option only takes the party along the trail."""
    goal: Pos | None
    trail: list[Pos]


class Explanation(Struct, frozen=True):
    """What the coach says once something has happened."""

    kind: str
    """Met or missed for a step, or an aside."""
    step: int
    title: str
    heading: str
    text: str
    figures: Mapping[str, Word]
    events: list[Event]
    notes: list[str]
    """How the odds of its roll came about."""
    dice_were_loaded: bool
    rule_id: str
    rule_title: str
    """Both blank unless there is a rule to read."""


class Coach:
    """Remembers how much has been said. The lesson's progress itself is part of the game's state."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.heading = ""
        """If given, it stands in place of the number and title of the step."""
        self._explained = len(self._course.remarks)
        self._has_said_farewell = self._course.finished

    @property
    def _course(self) -> LessonProgress:
        return lesson_conditions.course_of(self.session.ctx)

    def outline(self) -> LessonOutline:
        course = self._course
        lesson = course.lesson
        steps = [LessonStep(beat.title, course.outcomes.get(beat.id, "")) for beat in lesson.beats]
        return LessonOutline(lesson.title, lesson.intro, lesson.outro, steps)

    def figures(self, text: str) -> Mapping[str, Word]:
        """What the blanks of a lesson's text stand for now."""
        return lesson_conditions.figures(self.session.ctx, text)

    def suggestion(self) -> Suggestion | None:
        """None once the lesson is over."""
        advice = advise(self.session.ctx)
        if not advice:
            return None
        beats = self._course.lesson.beats
        step = t("coach.step", n=advice.beat + 1, total=len(beats), title=beats[advice.beat].title)
        return Suggestion(
            step=advice.beat,
            heading=self.heading or step,
            text=advice.cue.text,
            how=advice.cue.how,
            option=advice.option,
            is_walking=advice.walking,
            goal=advice.mark,
            trail=advice.trail,
        )

    def next_explanation(self) -> Explanation | None:
        """Each is returned once, unless a referee rewinds to before it."""
        remarks = self._course.remarks
        if self._explained >= len(remarks):
            self._explained = len(remarks)
            return None
        self._explained += 1
        return self._explain(remarks[self._explained - 1])

    @property
    def is_scene(self) -> bool:
        return bool(self._course.lesson.scene)

    def has_more_to_say(self) -> bool:
        return self._explained < len(self._course.remarks)

    def latest_explanation(self) -> Explanation | None:
        remarks = self._course.remarks
        return self._explain(remarks[-1]) if remarks else None

    def has_just_finished(self) -> bool:
        """True the first time that it is asked after the last step."""
        was_finished = self._has_said_farewell
        self._has_said_farewell = self._course.finished
        return self._has_said_farewell and not was_finished

    def _explain(self, remark: Remark) -> Explanation:
        if remark.kind == "aside":
            heading = clean(remark.title)
            rule = None
        else:
            heading = t(f"coach.{remark.kind}", n=remark.beat + 1, title=remark.title)
            rule = rulebook().get(self._course.lesson.beats[remark.beat].rule)
        odds = coaching.odds_of(remark.events)
        return Explanation(
            kind=remark.kind,
            step=remark.beat,
            title=remark.title,
            heading=heading,
            text=remark.text,
            figures=remark.figures,
            events=remark.events,
            notes=[odds] if odds else [],
            dice_were_loaded=remark.loaded,
            rule_id=rule.id if rule else "",
            rule_title=rule.title if rule else "",
        )

    def begin_again(self, step: int) -> Session:
        """The same lesson afresh, played up to the start of a step."""
        return lesson_games.restart(self.session, step)
