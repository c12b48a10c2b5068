"""The coach in line-by-line play."""

from collections.abc import Callable, Iterator, Mapping

from crawler.core.errors import InputError
from crawler.core.phrase import Word
from crawler.engine.game import Option, Request
from crawler.engine.lessons import lesson_conditions
from crawler.engine.lessons.advice import advise
from crawler.engine.map import mapping
from crawler.engine.model.lesson_state import Remark
from crawler.loading.rulebook import rulebook
from crawler.session import schooling
from crawler.session.session import Session
from crawler.text import coaching
from crawler.text.catalogue import sentence, t, templates

Numbering = Callable[[Option], int | None]
"""An option's number in the list on show, if it is there."""


def _key_name(action: str) -> str:
    return templates().get(f"coach.plain.key_{action}") or t("coach.plain.key", name=action)


def _said(text: str, figures: Mapping[str, Word]) -> Iterator[str]:
    for paragraph in coaching.paragraphs(text):
        yield "".join(part for part, _ in coaching.pieces(paragraph, figures, _key_name, screen=False))


class Coach:
    def __init__(self, session: Session) -> None:
        self.session = session
        self._read = len(lesson_conditions.course_of(session.ctx).remarks)
        self._introduced = bool(session.journal)
        self._bidden_farewell = False
        self._cue: tuple[int, str] | None = None

    def speak(self, number_of: Numbering, again: bool = False) -> list[str]:
        """What it has yet to say, and then what to try. A cue is given once, unless asked for `again`."""
        if again:
            self._cue, self._bidden_farewell = None, False
        return [t("coach.plain.line", text=line) for line in self._lines(number_of)]

    def _lines(self, number_of: Numbering) -> Iterator[str]:
        ctx = self.session.ctx
        course = lesson_conditions.course_of(ctx)
        lesson = course.lesson
        if not self._introduced:
            self._introduced = True
            yield from _said(lesson.intro, lesson_conditions.figures(ctx, lesson.intro))
        for remark in course.remarks[self._read :]:
            yield from self._remark(remark)
        self._read = len(course.remarks)
        if not (advice := advise(ctx)):
            if not self._bidden_farewell:
                self._bidden_farewell = True
                yield t("coach.over", title=lesson.title)
                yield from _said(lesson.outro, lesson_conditions.figures(ctx, lesson.outro))
            return
        number = advice.beat + 1
        if not self._cue or self._cue[0] != number:
            yield t("coach.step", n=number, total=len(lesson.beats), title=lesson.beats[advice.beat].title)
        if self._cue != (number, advice.cue.text):
            yield from _said(advice.cue.text, lesson_conditions.figures(ctx, advice.cue.text))
        self._cue = (number, advice.cue.text)
        if not advice.option:
            yield t("coach.plain.stuck", n=number)
        elif listed := number_of(advice.option):
            yield t("coach.plain.number", n=listed)
        elif advice.walking and advice.mark:
            yield t("coach.plain.walk", where=mapping.whither(ctx, advice.mark))
        else:
            yield t("coach.plain.show", label=sentence(advice.option.quote.label))

    def _remark(self, remark: Remark) -> Iterator[str]:
        aside = remark.kind == "aside"
        yield (
            sentence(remark.title)
            if aside
            else t(f"coach.{remark.kind}", n=remark.beat + 1, title=remark.title)
        )
        # The events themselves have just been heard. What the coach adds is their dice.
        rolled = [event for event in remark.events if event.rolls]
        yield from (f"{sentence(event.phrase)} {coaching.dice_of(event)}" for event in rolled)
        yield from filter(None, [coaching.odds_of(remark.events), t("coach.loaded") * remark.loaded])
        yield from _said(remark.text, remark.figures)
        beat = lesson_conditions.course_of(self.session.ctx).lesson.beats[remark.beat]
        if not aside and (rule := rulebook().get(beat.rule)):
            yield t("coach.plain.rule", title=rule.title)

    def suggestion(self) -> Request | None:
        advice = advise(self.session.ctx)
        return advice.option.command if advice and advice.option else None

    def beats(self) -> Iterator[str]:
        course = lesson_conditions.course_of(self.session.ctx)
        for number, beat in enumerate(course.lesson.beats, 1):
            outcome = course.outcomes.get(beat.id)
            yield f"{number}. {sentence(beat.title)}" + f" ({t(f'coach.outcome.{outcome}')})" * bool(outcome)

    def jump(self, word: str) -> Session:
        lesson = lesson_conditions.course_of(self.session.ctx).lesson
        if word not in map(str, range(1, len(lesson.beats) + 1)):
            raise InputError(
                t("coach.no_such_beat", n=word or "0", title=lesson.title, total=len(lesson.beats))
            )
        return schooling.again(self.session, int(word) - 1)
