"""The game loop: it runs the steps on the stack until one of them asks for a decision."""

from collections.abc import Iterator
from itertools import islice

from crawler.core.phrase import Phrase, Word, say
from crawler.core.records import Tagged, copy_of
from crawler.core.rolls import Check
from crawler.engine.after_action import TakeStock
from crawler.engine.combat import foe_letters
from crawler.engine.decisions import Abroad, AtHome, Exploring
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.cues import Progress
from crawler.engine.model.steps import Decision, Step
from crawler.engine.model.table_dice import DieWanted
from crawler.engine.monsters.special_abilities import UseSpecialAbility
from crawler.engine.notebook import recording
from crawler.engine.town.regroup_commands import Wiped


class DelayedCommand(Step):
    """A step that stands for a command, and so is run even when the whole party is dead."""

    __slots__ = ()


def _steps(ctx: Context) -> Iterator[None]:
    """Run steps, yielding before each so that the caller can count them, or stop.

    When the stack runs dry the party looks around, and only then is it asked what to do next.
    """
    state = ctx.state
    looked_around = False
    if state.fight:
        foe_letters.hand_out(ctx)
    while not state.pending and not state.ending:
        if state.wiped and not (state.stack and isinstance(state.stack[-1], DelayedCommand)):
            state.pending = Wiped()
        elif state.stirrings:
            ctx.push(*map(UseSpecialAbility, state.stirrings))
            state.stirrings = []
        elif state.stack:
            yield
            step = state.stack.pop()
            living = [who for who in state.party if not who.death]
            told = len(ctx.events)
            step.run(ctx)
            recording.after_step(ctx, step, ctx.events[told:])
            # An activity may have put itself back on the stack after the death's alert cleared it.
            for who in living:
                if who.death:
                    ctx.interrupt()
            if state.fight:
                foe_letters.keep_up(ctx)
                ctx.cue(Progress())
            looked_around = isinstance(step, TakeStock)
        elif looked_around:
            state.pending = _standing_decision(ctx)
        else:
            ctx.push(TakeStock())


def _standing_decision(ctx: Context) -> Decision:
    if ctx.state.home:
        return AtHome()
    if ctx.state.abroad:
        return Abroad()
    return Exploring()


def run(ctx: Context) -> None:
    if ctx.state.referee.table_dice == "off":
        for _ in _steps(ctx):
            pass
    else:
        _run_until_a_die_is_wanted(ctx)
    del ctx.events[: ctx.retold]
    ctx.called = []
    ctx.retold = 0


def _run_until_a_die_is_wanted(ctx: Context) -> None:
    """Run steps when the table rolls its own dice.

    A step cannot wait in its middle. So when one wants a die, the game goes back to where it began, runs the
    earlier steps again, and stops with that step still to run.
    """
    before = copy_of(ctx.state)
    called = list(ctx.called)
    steps_begun = 0
    try:
        for _ in _steps(ctx):
            steps_begun += 1
    except DieWanted as wanted:
        all_events = ctx.events
        ctx.restore(before)
        ctx.called = list(called)
        for _ in islice(_steps(ctx), steps_begun):
            pass
        # The faces called so far were for the first step. They are kept only if it is the one that waits.
        earlier_faces = called if steps_begun == 1 else []
        retold = len(all_events) - len(ctx.events)
        ctx.ask(Rolling(wanted.check, wanted.roller, earlier_faces, retold, wanted.purpose))
        ctx.events = all_events


class Rolling(Tagged, Decision, tag="rolling"):
    """Asks what the real dice on the table show."""

    check: Check
    roller: Word
    called: list[list[int]]
    """The faces already given for this step's earlier rolls."""
    retold: int
    """How many of this step's events are in the log already."""
    purpose: str = ""
    """Which of the rule set's `die_purposes` the roll is, if any."""

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [Call]

    def prompt(self, ctx: Context) -> Phrase:
        dice = f"{self.check.number if self.check.number > 1 else ''}d{self.check.sides}"
        kind = ctx.rules.tables.die_purposes.get(self.purpose)
        if kind and kind.by_name:
            return say("prompt.roll_for", dice=dice, what=kind.name, who=self.check.label)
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
        fits = len(self.faces) == check.number and all(1 <= face <= check.sides for face in self.faces)
        if self.faces and not fits:
            raise Refused("faces", n=check.number, sides=check.sides)

    def quote(self, ctx: Context) -> Quote:
        check = self._asked(ctx).check
        chance = None if check.goal == "none" else check.chance()
        return Quote(say("option.game_rolls"), chance=chance, rule=check.rule)

    def run(self, ctx: Context) -> None:
        asked = self._asked(ctx)
        ctx.called = [*asked.called, self.faces]
        ctx.retold = asked.retold
