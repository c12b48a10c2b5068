"""What an author may add to the party's notebook, which otherwise fills itself."""

from collections.abc import Collection
from typing import Literal

from crawler.content.effects.base import Count
from crawler.content.requirements import Requirement
from crawler.core.errors import PhraseError
from crawler.core.phrase import say

ClueSort = Literal["read", "heard", "rumour", "learnt", "seen"]


class Noted(Requirement):
    """Something that is written down the first time that its tests hold."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.is_conditional:
            raise PhraseError(say("bad_record.needs_a_condition"))


class NamedClue(Noted):
    """A conclusion that is written down when its tests hold."""

    name: str
    text: str
    xp: Count = 0
    """Experience for the company, when it is written down."""


class Task(Noted):
    """Something that the party has been asked to do. It is among the leads once its tests hold."""

    name: str
    text: str
    done: list[str] = []
    """Any of these flags closes it, whether it was finished or has become impossible."""
    kept: list[str] = []
    """Those of `done` that mean that it was finished. With any given, the others mean that it was not."""
    giver: str = ""
    """The id of the monster who wants it done."""
    needs: str = ""
    """An item. The lead says when the party is carrying it."""
    xp: Count = 0
    """Experience for the company, when it is closed and not broken."""

    def __post_init__(self) -> None:
        super().__post_init__()
        for flag in self.kept:
            if flag not in self.done:
                raise PhraseError(say("notebook.kept_is_not_done", flag=flag))

    def outcome(self, flags: Collection[str]) -> Literal["open", "kept", "broken", "over"]:
        if not self.is_closed(flags):
            return "open"
        if not self.kept:
            return "over"
        return "kept" if any(flag in flags for flag in self.kept) else "broken"

    def is_closed(self, flags: Collection[str]) -> bool:
        return any(flag in flags for flag in self.done)
