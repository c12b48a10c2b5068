"""Requirements: the tests of flags, counters and items that say when a part of an adventure applies.

The manual calls them conditions. Here that word is kept for what ails a creature.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, field

from crawler.core.errors import PhraseError
from crawler.core.phrase import say
from crawler.core.records import Record

CounterValue = Annotated[int, Meta(ge=0, le=1_000_000)]


class Requirement(Record, kw_only=True):
    """It holds if every test that it gives does. Choices, triggers and the like inherit these keys.

    Inside `all`, `any` and `not`, a bare name stands for that flag.
    """

    flag: str = ""
    """This flag is set."""
    unless: str = ""
    """This flag is not set."""
    carrying: str = ""
    """Someone in the party has this item."""
    lit: bool | None = None
    """Whether those who are on the move carry a burning light."""
    counter: str = ""
    at_least: CounterValue | None = None
    at_most: CounterValue | None = None
    equals: CounterValue | None = None
    all_of: list[str | Requirement] = field(default_factory=list, name="all")
    any_of: list[str | Requirement] = field(default_factory=list, name="any")
    negated: str | Requirement | None = field(default=None, name="not")

    def __post_init__(self) -> None:
        has_bound = (self.at_least, self.at_most, self.equals) != (None, None, None)
        if bool(self.counter) != has_bound:
            raise PhraseError(say("bad_record.counter_test"))
        if self.highest is not None and self.lowest > self.highest:
            raise PhraseError(say("bad_record.counter_range", counter=self.counter))
        if not all(part.is_conditional for part in self.parts):
            raise PhraseError(say("bad_record.empty_test"))

    @property
    def lowest(self) -> int:
        """The least value of the counter that passes."""
        return max(self.at_least or 0, self.equals or 0)

    @property
    def highest(self) -> int | None:
        """The greatest value of the counter that passes, if there is one."""
        return min((bound for bound in (self.at_most, self.equals) if bound is not None), default=None)

    @property
    def parts(self) -> list[Requirement]:
        """The requirements directly inside its `all`, `any` and `not`."""
        negated = [] if self.negated is None else [self.negated]
        return [as_requirement(part) for part in (*self.all_of, *self.any_of, *negated)]

    @property
    def is_conditional(self) -> bool:
        """Whether it gives any test at all."""
        named = self.flag or self.unless or self.carrying or self.counter
        return bool(named or self.parts) or self.lit is not None

    @property
    def is_earned(self) -> bool:
        """Whether it waits for something to be done or found, and does not only lapse."""
        if self.flag or self.carrying or self.lowest:
            return True
        return any(as_requirement(part).is_earned for part in (*self.all_of, *self.any_of))

    def with_parts(self) -> Iterator[Requirement]:
        """Itself, and every requirement inside it at any depth."""
        yield self
        for part in self.parts:
            yield from part.with_parts()


def as_requirement(part: str | Requirement) -> Requirement:
    return Requirement(flag=part) if isinstance(part, str) else part
