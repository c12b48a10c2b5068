"""Rulings: what a referee does when a player tries something that the rules do not cover."""

from typing import Annotated, ClassVar

from msgspec import Meta

from crawler.core.dice import Stream, parse_dice
from crawler.core.errors import PhraseError
from crawler.core.phrase import Phrase, say
from crawler.core.rolls import Term, amount
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.referee_state import BonusKind, OneOffBonus
from crawler.engine.referee.base_commands import (
    Intervention,
    Reason,
    WorldChange,
    creature_named,
    with_reason,
)

LONGEST_NARRATION = 500
MOST_MODIFIER = 100
Modifier = Annotated[int, Meta(ge=-MOST_MODIFIER, le=MOST_MODIFIER)]

_STREAM: Stream = "rulings"


class Ruling(Intervention):
    """Takes no time, so it can be made while a question is open, such as in a meeting."""

    keeps_decision: ClassVar[bool] = True

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if ctx.decision and ctx.decision.mode() == "dice":
            raise Refused("answer_first")


class CallForRoll(Ruling, tag="ref.call"):
    """A save, skill or ability roll by `who`, or by each of the party. What follows is for the referee."""

    roll: str
    who: int = 0
    modifier: Modifier = 0
    reason: Reason = ""
    secret: bool = False

    def _rollers(self, ctx: Context) -> list[Creature]:
        return [creature_named(ctx, self.who)] if self.who else ctx.walkers

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        rolls = ctx.rules.rolls_to_call()
        if self.roll not in rolls:
            raise Refused("no_such_roll", name=self.roll, rolls=list(rolls))
        rollers = self._rollers(ctx)
        if not rollers:
            raise Refused("no_such_target")
        if not rollers[0].is_hero and rolls[self.roll].sort != "saves":
            raise Refused("monsters_only_save")

    def describe(self, ctx: Context) -> Phrase:
        who = ctx.name(creature_named(ctx, self.who)) if self.who else say("name.the_party")
        deed = say("deed.call", who=who, roll=ctx.rules.rolls_to_call()[self.roll].name)
        return with_reason(deed, self.reason)

    def announce(self, ctx: Context) -> None:
        """Each roll's own line says all that there is to say."""

    def act(self, ctx: Context) -> None:
        name = ctx.rules.rolls_to_call()[self.roll].name
        modifiers = [Term(say("term.ruling"), self.modifier)] if self.modifier else []
        for who in self._rollers(ctx):
            check = ctx.rules.called_check(ctx, who, self.roll, modifiers)
            roll = ctx.roll(check, _STREAM, who, secret=self.secret, purpose="ruling")
            ctx.emit(
                "referee.passes" if roll.passed else "referee.fails",
                rolls=[roll],
                tone="good" if roll.passed else "warning",
                secret=self.secret,
                who=ctx.name(who),
                roll=with_reason(name, self.reason),
            )


class RollDice(Ruling, tag="ref.roll"):
    dice: Annotated[str, Meta(max_length=40)]
    reason: Reason = ""
    secret: bool = False

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        try:
            dice = parse_dice(self.dice)
        except PhraseError as fault:
            raise Refused("not_dice", why=fault.phrase) from None
        if not dice.number:
            raise Refused("only_a_number", text=self.dice)

    def describe(self, ctx: Context) -> Phrase:
        return with_reason(say("deed.roll", dice=self.dice), self.reason)

    def announce(self, ctx: Context) -> None:
        """The roll's own line says all that there is to say."""

    def act(self, ctx: Context) -> None:
        check = amount("", self.reason.strip() or say("roll.ruling"), self.dice)
        roll = ctx.roll(check, _STREAM, secret=self.secret, purpose="ruling")
        ctx.emit("referee.rolls", rolls=[roll], secret=self.secret, what=self.describe(ctx), n=roll.total)


class GiveBonus(Ruling, tag="ref.bonus"):
    """A bonus or penalty on someone's next roll of a kind, in place of any that is waiting. 0 removes it."""

    who: int
    amount: Modifier
    on: BonusKind = "any"
    reason: Reason = ""

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        creature_named(ctx, self.who)

    def describe(self, ctx: Context) -> Phrase:
        who = ctx.name(creature_named(ctx, self.who))
        if not self.amount:
            return say("deed.no_bonus", who=who)
        deed = say("deed.bonus", who=who, n=f"{self.amount:+d}", roll=say(f"deed.bonus_on.{self.on}"))
        return with_reason(deed, self.reason)

    def act(self, ctx: Context) -> None:
        bonus = OneOffBonus(self.amount, self.on, self.reason.strip())
        creature_named(ctx, self.who).bonus = bonus if self.amount else None


class Narrate(Ruling, tag="ref.say"):
    text: Annotated[str, Meta(max_length=LONGEST_NARRATION)]

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if not self.text.strip():
            raise Refused("no_words")

    def describe(self, ctx: Context) -> Phrase:
        return say("deed.say")

    def announce(self, ctx: Context) -> None:
        """The line stands in the log as the adventure's own prose does."""

    def act(self, ctx: Context) -> None:
        ctx.emit("referee.says", tone="prose", text=self.text.strip())


class PriceDeed(WorldChange, tag="ref.price"):
    """Makes whoever's move it is pay for a deed that the rules do not list."""

    actions: Annotated[int, Meta(ge=0, le=100)] = 1
    reason: Reason = ""

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if not (ctx.decision and ctx.decision.mode() == "turn" and ctx.decision.actor()):
            raise Refused("nobodys_move")
        self.describe(ctx)

    def describe(self, ctx: Context) -> Phrase:
        price = ctx.rules.deed_cost(ctx.actor, self.actions) if self.actions else say("deed.no_cost")
        return with_reason(say("deed.price", who=ctx.name(ctx.actor), price=price), self.reason)

    def announce(self, ctx: Context) -> None:
        rule = ctx.rules.deed_rule
        ctx.emit("referee.acts", rule=rule, tone="warning", what=self.describe(ctx))

    def act(self, ctx: Context) -> None:
        if self.actions:
            ctx.rules.pay_for_deed(ctx.actor, self.actions)
