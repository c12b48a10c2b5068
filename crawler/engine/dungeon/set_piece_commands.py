"""Set pieces: the choices that an adventure attaches to a feature."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from crawler.content import passwords
from crawler.content.adventure import Choice, Feature
from crawler.core.clock import MINUTE
from crawler.core.geometry import Pos
from crawler.core.phrase import Word, say
from crawler.core.records import Tagged
from crawler.engine.base_commands import member
from crawler.engine.clock import timekeeping
from crawler.engine.dungeon import traps
from crawler.engine.effects import questions
from crawler.engine.effects.applying import Apply
from crawler.engine.effects.typed_words import WordWanted
from crawler.engine.items import inventory
from crawler.engine.map import mapping, perception
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.steps import Step


class Choose(Command, tag="choose"):
    """Takes a feature's `choice`, counted from 0. The leader does it unless `who` is named."""

    at: Pos
    choice: int
    who: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        for at in mapping.points_of_interest(ctx):
            if feature := ctx.site.place(at).feature:
                yield from (cls(at, number) for number in range(len(feature.choices)))

    def _feature_and_choice(self, ctx: Context) -> tuple[Feature, Choice]:
        feature = ctx.site.place(self.at).feature
        known = mapping.within_reach(ctx, self.at) and mapping.note(ctx, self.at).feature
        if not known or not feature or not 0 <= self.choice < len(feature.choices):
            raise Refused("no_such_choice")
        return feature, feature.choices[self.choice]

    def check(self, ctx: Context) -> None:
        _, choice = self._feature_and_choice(ctx)
        member(ctx, self.who or ctx.leader.id)
        if choice.once and ctx.was_done(self.at, "choice", self.choice):
            raise Refused("no_such_choice")
        questions.check_terms(ctx, choice)

    def quote(self, ctx: Context) -> Quote:
        feature, choice = self._feature_and_choice(ctx)
        who = ctx.creature(self.who or ctx.leader.id)
        quote = questions.quote_for(ctx, choice, self.who, ctx.leader)
        where: Word = feature.name
        # Who does it is worth saying only if it will fall on them, and the price does not already say so.
        is_settled = self.who or len(quote.payers) == 1
        if quote.payers and is_settled and not quote.lasting_price:
            where = say("detail.at_feature", feature=feature.name, who=who.name)
        return replace(quote, seconds=choice.minutes * MINUTE, detail=[where, *quote.detail], at=self.at)

    def run(self, ctx: Context) -> None:
        _, choice = self._feature_and_choice(ctx)
        who = ctx.creature(self.who or ctx.leader.id)
        # It is described when the leader comes to it, but anyone's reach is enough to use it.
        perception.describe_feature(ctx, self.at)
        if traps.disturb(ctx, self.at, "open", who):
            return
        taking = TakeChoice(self.at, self.choice, who.id)
        if choice.password:
            ctx.ask(WordWanted(passwords.each_of(choice.password), passed=[taking], failed=[]))
        else:
            taking.run(ctx)


class TakeChoice(Tagged, Step, tag="take-choice"):
    """Pays for a feature's choice, and starts its effects."""

    at: Pos
    choice: int
    who: int

    def run(self, ctx: Context) -> None:
        feature = ctx.site.place(self.at).feature
        assert feature
        choice = feature.choices[self.choice]
        ctx.first_time(self.at, "choice", self.choice)
        inventory.use_up(ctx, choice.needs, choice.spends)
        timekeeping.spend(ctx, choice.minutes * MINUTE)
        ctx.push(Apply(choice.effects, self.who, self.at, feature.as_a_cause))
