"""What the referee's commands have in common."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from crawler.core.phrase import Phrase, Word, say
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.referee.stepping import Halt, Halted

Number = Annotated[int, Meta(ge=1, le=10_000)]
LONGEST_REASON = 80
Reason = Annotated[str, Meta(max_length=LONGEST_REASON)]


class Intervention(Command):
    """Any command of the referee's. Each is announced in the log, and none is allowed under ironman."""

    group: ClassVar[str] = "referee"
    is_private: ClassVar[bool] = False
    """The players are not told of it."""

    def check(self, ctx: Context) -> None:
        if ctx.state.options["ironman"] == "on":
            raise Refused("ironman")

    def describe(self, ctx: Context) -> Phrase:
        """What the log says that the referee does."""
        raise NotImplementedError

    def announce(self, ctx: Context) -> None:
        ctx.emit("referee.acts", tone="warning", secret=self.is_private, what=self.describe(ctx))

    def act(self, ctx: Context) -> None:
        raise NotImplementedError

    def quote(self, ctx: Context) -> Quote:
        return Quote(self.describe(ctx))

    def run(self, ctx: Context) -> None:
        self.announce(ctx)
        self.act(ctx)


class SettingChange(Intervention):
    """Changes how the game is run, and nothing in its world."""

    keeps_decision: ClassVar[bool] = True


class WorldChange(Intervention):
    """Changes the world, after which the game works out afresh whose decision it is."""

    where: ClassVar[Literal["anywhere", "out", "map"]] = "anywhere"

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if ctx.decision and ctx.decision.mode() in ("question", "dice"):
            raise Refused("answer_first")
        if (self.where == "map" and not ctx.on_a_map) or (self.where == "out" and ctx.state.home):
            raise Refused("not_here")

    def run(self, ctx: Context) -> None:
        if isinstance(ctx.decision, Halted):
            ctx.push(Halt(ctx.decision.coming))
        with _at_once(ctx):
            super().run(ctx)


@contextmanager
def _at_once(ctx: Context) -> Iterator[None]:
    """Makes consequences happen at once, and leaves waiting those that are due at the round's end."""
    state = ctx.state
    ledger = state.ledger
    deferring = state.deferring
    state.ledger = []
    state.deferring = False
    yield
    state.ledger = ledger
    state.deferring = deferring


def check_known(sort: str, name: str, things: Collection[str]) -> None:
    if name not in things:
        raise Refused("no_such_thing", sort=say(f"deed.sort.{sort}"), name=name)


class CreatureChange(WorldChange):
    who: int

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        creature_named(ctx, self.who)


def creature_named(ctx: Context, number: int) -> Creature:
    """The living character or the monster that has this id."""
    present = [who for who in ctx.state.party if not who.death]
    if ctx.on_a_map:
        present += ctx.monsters
    for who in present:
        if who.id == number:
            return who
    raise Refused("no_such_target")


def with_reason(what: Word, reason: str) -> Phrase:
    """The words for a ruling, followed by the referee's own, if any were given."""
    return say("deed.because" if reason.strip() else "deed.mode", what=what, reason=reason.strip())
