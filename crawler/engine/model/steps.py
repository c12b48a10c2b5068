"""The two things that a game can be in the middle of: steps still to run, and a decision being asked."""

from __future__ import annotations

from typing import TYPE_CHECKING

from crawler.core.phrase import Phrase
from crawler.core.records import Family

if TYPE_CHECKING:
    from crawler.engine.model.command import Command
    from crawler.engine.model.context import Context


class Step(Family):
    """A small piece of unfinished work. The pump runs steps until one asks for a decision."""

    __slots__ = ()

    def run(self, ctx: Context) -> None:
        raise NotImplementedError


class Activity(Step):
    """A step that repeats itself, and is abandoned when something interrupts the party."""

    __slots__ = ()

    def errand(self) -> str:
        """`explore` or `home`, if that is why the party is walking. Different things stop each."""
        return ""


class Decision(Family):
    """The question that the game is waiting on, answered by one of its commands."""

    __slots__ = ()

    def commands(self, ctx: Context) -> list[type[Command]]:
        raise NotImplementedError

    def prompt(self, ctx: Context) -> Phrase:
        raise NotImplementedError

    def mode(self) -> str:
        """`explore`, `home`, `region`, `turn` (someone may move and act), `question` (pick an answer);
        or under a referee `step` (go on) and `dice` (say what was rolled)."""
        return "question"

    def actor(self) -> int:
        """Whose decision it is, or 0 for the whole party's."""
        return 0
