"""Effects that move a story on: flags, counters, factions, rewards and endings."""

from typing import Annotated, Literal

from msgspec import Meta

from crawler.content.effects.base import (
    BaseEffect,
    Count,
    Reference,
)
from crawler.core.errors import PhraseError
from crawler.core.phrase import say


class Message(BaseEffect, tag="message"):
    """Writes some text in the log."""

    text: str


class SetFlag(BaseEffect, tag="flag"):
    """Sets a flag, which other parts of the adventure can test."""

    flag: str


class ClearFlag(BaseEffect, tag="unflag"):
    """Clears a flag."""

    flag: str


class ChangeCounter(BaseEffect, tag="count"):
    """Changes a counter, which other parts of the adventure can test. With no number, it adds one."""

    counter: Annotated[str, Meta(min_length=1)]
    by: Annotated[int, Meta(ge=-1_000_000, le=1_000_000)] | None = None
    to: Count | None = None
    in_order: Annotated[int, Meta(ge=1, le=100)] | None = None
    """Its place in a sequence. Done out of turn, it sends the counter back to the start."""

    def __post_init__(self) -> None:
        if [self.by, self.to, self.in_order].count(None) < 2:
            raise PhraseError(say("bad_record.one_change"))

    @property
    def added(self) -> int:
        """What it adds, if it neither sets the counter nor is part of a sequence."""
        return 1 if self.by is None else self.by

    def applied_to(self, value: int) -> int:
        """The counter's new value, which is never below 0."""
        if self.to is not None:
            return self.to
        if self.in_order is not None:
            is_in_turn = self.in_order in (1, value + 1)
            return self.in_order if is_in_turn else 0
        return max(0, value + self.added)


class Stance(BaseEffect, tag="attitude"):
    """From now on, monsters with this tag or id meet the party so, with no roll."""

    tag: str
    attitude: Literal["hostile", "unfriendly", "indifferent", "talkative", "helpful"]
    cause: str = ""
    """If the tag is a faction, why its standing moves, in words to follow "for"."""

    references = (Reference("tag", "monster or tag"),)


class ChangeStanding(BaseEffect, tag="standing"):
    """Raises the party's standing with a faction, or with a negative `change` lowers it."""

    faction: str
    change: Annotated[int, Meta(ge=-100, le=100)]
    cause: str = ""
    """Why, in words to follow "for"."""

    references = (Reference("faction", "faction"),)


class Withdraw(BaseEffect, tag="dismiss"):
    """Monsters with this tag or id leave the whole adventure, and no more of them appear."""

    tag: str

    references = (Reference("tag", "monster or tag"),)


class AwardExperience(BaseEffect, tag="xp"):
    """Earns the company experience, which is shared out with the rest when it comes home."""

    amount: Annotated[int, Meta(ge=1, le=1_000_000)]
    cause: str = ""
    """Why, in words to follow "for"."""


class Ending(BaseEffect, tag="ending"):
    """The adventure is won. The company may play on."""

    title: str
    text: str = ""
