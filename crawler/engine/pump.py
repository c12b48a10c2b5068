"""Running steps until one asks for a decision."""

from collections.abc import Iterator
from itertools import islice

from crawler.core.phrase import Phrase, Word, say
from crawler.core.records import Tagged, copy_of
from crawler.core.rolls import Check
from crawler.engine.after_action import TakeStock
from crawler.engine.decisions import Abroad, AtHome, Exploring
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.steps import Decision, Step
from crawler.engine.model.table_dice import DieWanted
from crawler.engine.monsters.special_abilities import Stir
from crawler.engine.town.regroup_commands import Wiped


class DelayedCommand(Step):
    __slots__ = ()


def _steps(ctx: Context) -> Iterator[None]:
    """Yields before each step. When the stack runs dry the party takes stock, and only then is asked."""
    state = ctx.state
    took_stock = False
    while not state.pending and not state.ending:
        if state.wiped and not (state.stack and isinstance(state.stack[-1], DelayedCommand)):
            state.pending = Wiped()
        elif state.stirrings:
            ctx.push(*map(Stir, state.stirrings))
            state.stirrings = []
        elif state.stack:
            yield
            step = state.stack.pop()
            step.run(ctx)
            took_stock = isinstance(step, TakeStock)
        elif took_stock:
            state.pending = AtHome() if state.home else Abroad() if state.abroad else Exploring()
        else:
            ctx.push(TakeStock())


def run(ctx: Context) -> None:
    if ctx.state.referee.table_dice == "off":
        for _ in _steps(ctx):
            pass
    else:
        _run_until_a_die_is_wanted(ctx)
    del ctx.events[: ctx.retold]
    ctx.called, ctx.retold = [], 0


def _run_until_a_die_is_wanted(ctx: Context) -> None:
    """A step cannot wait in its middle. So the game goes back, and stops with that step still to run."""
    before, called, begun = copy_of(ctx.state), list(ctx.called), 0
    try:
        for _ in _steps(ctx):
            begun += 1
    except DieWanted as wanted:
        told = ctx.events
        ctx.restore(before)
        ctx.called = list(called)
        for _ in islice(_steps(ctx), begun):
            pass
        ctx.ask(
            Rolling(wanted.check, wanted.roller, called if begun == 1 else [], len(told) - len(ctx.events))
        )
        ctx.events = told


class Rolling(Tagged, Decision, tag="rolling"):
    check: Check
    roller: Word
    called: list[list[int]]
    retold: int

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [Call]

    def prompt(self, ctx: Context) -> Phrase:
        dice = f"{self.check.number if self.check.number > 1 else ''}d{self.check.sides}"
        key = "prompt.roll_for" if self.roller not in ("", self.check.label) else "prompt.roll"
        return say(key, dice=dice, what=self.check.label, who=self.roller)

    def mode(self) -> str:
        return "dice"


class Call(Command, tag="roll"):
    """Says what the table's dice show. With no `faces` the game rolls them."""

    faces: list[int] = []

    @staticmethod
    def _asked(ctx: Context) -> Rolling:
        assert isinstance(ctx.decision, Rolling)
        return ctx.decision

    def check(self, ctx: Context) -> None:
        check = self._asked(ctx).check
        if self.faces and (
            len(self.faces) != check.number or not all(1 <= n <= check.sides for n in self.faces)
        ):
            raise Refused("faces", n=check.number, sides=check.sides)

    def quote(self, ctx: Context) -> Quote:
        check = self._asked(ctx).check
        return Quote(
            say("option.game_rolls"), 0, check.chance() if check.goal != "none" else None, rule=check.rule
        )

    def run(self, ctx: Context) -> None:
        asked = self._asked(ctx)
        ctx.called, ctx.retold = [*asked.called, self.faces], asked.retold
