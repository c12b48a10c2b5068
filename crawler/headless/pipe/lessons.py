"""A lesson's coach and the rulebook's scenes, as plain data."""

from collections.abc import Mapping
from typing import Any

from msgspec import ValidationError, convert

from crawler.content.lesson import Value
from crawler.core.errors import InputError
from crawler.core.phrase import Word
from crawler.core.records import Record
from crawler.frontend.coach import Coach, Explanation, Suggestion
from crawler.frontend.situation import game_info
from crawler.frontend.talk import Talk, find
from crawler.headless.pipe.replies import Reply, event_json, option_json
from crawler.headless.plain.coaching import spoken_paragraphs
from crawler.loading import assets, scenes
from crawler.session.session import Session
from crawler.text.catalogue import t


def _text(text: str, figures: Mapping[str, Word]) -> str:
    return "\n\n".join(spoken_paragraphs(text, figures))


class PipeCoach:
    def __init__(self, session: Session) -> None:
        self._coach = Coach(session)

    def report(self) -> Reply:
        """Where the lesson stands, with the explanations that have not been given before."""
        outline = self._coach.outline()
        suggestion = self._coach.suggestion()
        return {
            "title": outline.title,
            "intro": self._passage(outline.intro),
            "explanations": [_explanation(each) for each in iter(self._coach.next_explanation, None)],
            "next": self._suggestion(suggestion) if suggestion else None,
            "outro": "" if suggestion else self._passage(outline.outro),
            "steps": [{"title": step.title, "outcome": step.outcome} for step in outline.steps],
        }

    def _passage(self, text: str) -> str:
        return _text(text, self._coach.figures(text))

    def _suggestion(self, suggestion: Suggestion) -> Reply:
        return {
            "step": suggestion.step + 1,
            "text": self._passage(suggestion.text),
            "option": option_json(suggestion.option) if suggestion.option else None,
        }


def _explanation(explanation: Explanation) -> Reply:
    return {
        "kind": explanation.kind,
        "heading": explanation.heading,
        "text": _text(explanation.text, explanation.figures),
        "events": [event_json(event) for event in explanation.events],
        "notes": explanation.notes,
        "dice_were_loaded": explanation.dice_were_loaded,
        "rule": explanation.rule_id,
    }


def scenes_on_offer() -> list[Reply]:
    return [
        {
            "title": file.title,
            "rule": file.rule,
            "rule_sets": list(file.rule_sets),
            "command": {"do": "show", "scene": file.name},
        }
        for file in scenes.installed()
    ]


class _Show(Record):
    do: str
    scene: str
    rules: str = ""
    numbers: dict[str, Value] = {}


class PipeScene:
    """The scene that a `show` request asks for. Raises `InputError` if it cannot be played so."""

    def __init__(self, request: dict[str, Any], usual_rules_id: str) -> None:
        try:
            asked = convert(request, _Show)
        except ValidationError as fault:
            raise InputError(f"{fault}; {t('pipe.bad_show')}") from None
        if asked.rules:
            assets.check_rules_id(asked.rules)
        self._talk = Talk([find(asked.scene, asked.rules or None)], asked.rules or usual_rules_id)
        for name, value in asked.numbers.items():
            self._change(name, value)
        self.session = self._talk.start()
        self.coach = PipeCoach(self.session)

    def _change(self, name: str, value: Value) -> None:
        numbers = self._talk.lesson.numbers
        if name not in numbers:
            raise InputError(t("pipe.no_such_number", name=name, known=", ".join(numbers) or "-"))
        choices = numbers[name].choices
        # Python holds that `true` is 1, so the types are compared too.
        if not any(type(value) is type(choice) and value == choice for choice in choices):
            raise InputError(t("pipe.bad_number", name=name, choices=", ".join(map(str, choices))))
        self._talk.change(name, value)

    def describe(self) -> Reply:
        numbers = {
            name: {"label": number.label, "value": number.value, "choices": number.choices}
            for name, number in self._talk.lesson.numbers.items()
        }
        return {"name": self._talk.file.name, "rules": game_info(self.session).rules_id, "numbers": numbers}
