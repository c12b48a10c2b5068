"""What the author is told about a stat line: questions, and what was left out or assumed."""

from dataclasses import dataclass, field

from crawler.core.errors import PhraseError
from crawler.core.phrase import Phrase, Word, say


class QuestionError(PhraseError):
    """Part of the line cannot be read for certain."""


def ask(question: str, **params: Word) -> QuestionError:
    return QuestionError(say(f"stat_line.ask.{question}", **params))


@dataclass
class Notes:
    ignored: list[str] = field(default_factory=list)
    assumed: list[Phrase] = field(default_factory=list)

    def ignore(self, text: str) -> None:
        text = text.strip(" ,;:./")
        if text.strip("()[] -") and text not in self.ignored:
            self.ignored.append(text)

    def assume(self, what: Phrase) -> None:
        if what not in self.assumed:
            self.assumed.append(what)
