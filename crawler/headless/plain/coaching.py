"""A lesson's coach, in lines."""

from collections.abc import Callable, Iterator, Mapping

from crawler.core.errors import InputError
from crawler.core.phrase import Word
from crawler.engine.game import Option
from crawler.frontend import maps
from crawler.frontend.coach import Coach, Explanation, Suggestion
from crawler.session.session import Session
from crawler.text import coaching
from crawler.text.catalogue import sentence, t, templates

NumberOf = Callable[[Option], int | None]
"""Gives an option's number in the list on show, if it is there."""


def _key_name(action: str) -> str:
    return templates().get(f"coach.plain.key_{action}") or t("coach.plain.key", name=action)


def spoken_paragraphs(text: str, figures: Mapping[str, Word]) -> Iterator[str]:
    for paragraph in coaching.paragraphs(text):
        yield "".join(part for part, _ in coaching.pieces(paragraph, figures, _key_name, screen=False))


class SpokenCoach:
    def __init__(self, session: Session) -> None:
        self.coach = Coach(session)
        self._has_introduced = bool(session.commands)
        self._has_said_farewell = False
        self._last_said: Suggestion | None = None

    def new_lines(self, number_of: NumberOf) -> list[str]:
        """What it has yet to say, and then what to try."""
        return [t("coach.plain.line", text=line) for line in self._unsaid(number_of)]

    def repeat(self) -> list[str]:
        self._last_said = None
        self._has_said_farewell = False
        return self.new_lines(lambda _: None)

    def _passage(self, text: str) -> Iterator[str]:
        return spoken_paragraphs(text, self.coach.figures(text))

    def _unsaid(self, number_of: NumberOf) -> Iterator[str]:
        outline = self.coach.outline()
        if not self._has_introduced:
            self._has_introduced = True
            yield from self._passage(outline.intro)
        while explanation := self.coach.next_explanation():
            yield from _scene_lines(explanation) if self.coach.is_scene else _explanation_lines(explanation)
        if suggestion := self.coach.suggestion():
            yield from self._suggestion_lines(suggestion)
            yield self._how_to_follow(suggestion, number_of)
        elif not (self._has_said_farewell or self.coach.heading):
            self._has_said_farewell = True
            yield t("coach.over", title=outline.title)
            yield from self._passage(outline.outro)

    def _suggestion_lines(self, suggestion: Suggestion) -> Iterator[str]:
        """A step's heading and its advice are each said once."""
        last = self._last_said
        self._last_said = suggestion
        if not last or last.step != suggestion.step:
            yield suggestion.heading
        if not last or (last.step, last.text) != (suggestion.step, suggestion.text):
            yield from self._passage(suggestion.text)

    def _how_to_follow(self, suggestion: Suggestion, number_of: NumberOf) -> str:
        if not suggestion.option:
            return t(
                "scene.plain.stuck" if self.coach.heading else "coach.plain.stuck", n=suggestion.step + 1
            )
        if number := number_of(suggestion.option):
            return t("coach.plain.number", n=number)
        if suggestion.is_walking and suggestion.goal:
            return t("coach.plain.walk", where=maps.direction_to(self.coach.session, suggestion.goal))
        return t("coach.plain.show", label=sentence(suggestion.option.quote.label))

    def step_lines(self) -> Iterator[str]:
        for number, step in enumerate(self.coach.outline().steps, 1):
            line = f"{number}. {sentence(step.title)}"
            yield f"{line} ({t(f'coach.outcome.{step.outcome}')})" if step.outcome else line

    def begin_again_at(self, word: str) -> Session:
        """`word` is the number of a step, from 1."""
        outline = self.coach.outline()
        total = len(outline.steps)
        if word not in map(str, range(1, total + 1)):
            raise InputError(t("coach.no_such_beat", n=word or "0", title=outline.title, total=total))
        return self.coach.begin_again(int(word) - 1)


def _scene_lines(explanation: Explanation) -> Iterator[str]:
    rolled = [event for event in explanation.events if event.rolls]
    yield from (line for line, _ in coaching.worked_out(rolled))
    yield from spoken_paragraphs(explanation.text, explanation.figures)


def _explanation_lines(explanation: Explanation) -> Iterator[str]:
    yield explanation.heading
    # The events themselves have just been heard. What the coach adds is their dice.
    for event in explanation.events:
        if event.rolls:
            yield f"{sentence(event.phrase)} {coaching.dice_of(event)}"
    yield from explanation.notes
    if explanation.dice_were_loaded:
        yield t("coach.loaded")
    yield from spoken_paragraphs(explanation.text, explanation.figures)
    if explanation.rule_title:
        yield t("coach.plain.rule", title=explanation.rule_title)
