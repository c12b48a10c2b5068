"""Reactions: a chance to act out of turn, taken or forgone by policy or by being asked."""

from collections.abc import Iterable
from typing import ClassVar, Self, get_args

from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.engine.base_commands import member
from crawler.engine.combat import fights
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Policy
from crawler.engine.model.steps import Decision, Step


def policy(ctx: Context, who: Creature, reaction: str) -> Policy:
    """What they do about a reaction now. Monsters are never asked, nor is anyone in an automatic round."""
    if not who.is_hero:
        return "always"
    own = chosen_policy(ctx, who, reaction)
    return "always" if own == "ask" and fights.current(ctx).auto >= 0 else own


class ReactionChance(Tagged, Step):
    """A reaction that one creature may take or forgo, by its policy or by being asked."""

    reaction: ClassVar[str]
    who: int

    def possible(self, ctx: Context, who: Creature) -> bool:
        raise NotImplementedError

    def question(self, ctx: Context, who: Creature) -> tuple[Phrase, Quote]:
        """What is happening, and what taking the reaction would do."""
        raise NotImplementedError

    def take(self, ctx: Context, who: Creature) -> None:
        raise NotImplementedError

    def forgo(self, ctx: Context) -> None:
        pass

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        choice = policy(ctx, who, self.reaction) if self.possible(ctx, who) else "never"
        if choice == "ask":
            ctx.ask(ReactionOffer(self))
        elif choice == "always":
            self.take(ctx, who)
        else:
            self.forgo(ctx)


class Interruption(Tagged, Decision):
    """A question put by a step, which can be run again to answer it by policy instead."""

    step: Step


class ReactionOffer(Interruption, tag="opening"):
    """Asks the player whether to take a reaction."""

    @property
    def chance(self) -> ReactionChance:
        assert isinstance(self.step, ReactionChance)
        return self.step

    def actor(self) -> int:
        return self.chance.who

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [React, DeclineReaction, LeaveToAuto, SetPolicy]

    def prompt(self, ctx: Context) -> Phrase:
        return self.chance.question(ctx, ctx.actor)[0]


def _chance(ctx: Context) -> ReactionChance:
    assert isinstance(ctx.decision, ReactionOffer)
    return ctx.decision.chance


class React(Command, tag="react"):
    def quote(self, ctx: Context) -> Quote:
        return _chance(ctx).question(ctx, ctx.actor)[1]

    def run(self, ctx: Context) -> None:
        _chance(ctx).take(ctx, ctx.actor)


class DeclineReaction(Command, tag="decline"):
    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.decline"))

    def run(self, ctx: Context) -> None:
        _chance(ctx).forgo(ctx)


class LeaveToAuto(Command, tag="auto"):
    """Leaves this and the rest of the round to the game."""

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.auto"))

    def run(self, ctx: Context) -> None:
        fight = fights.current(ctx)
        fight.auto = fight.round
        assert isinstance(ctx.decision, Interruption)
        ctx.push(ctx.decision.step)


def chosen_policy(ctx: Context, who: Creature, reaction: str) -> Policy:
    """What the player has set for this member, or else the rule set's default."""
    return who.policies.get(reaction, ctx.rules.tables.reactions[reaction].default)


class SetPolicy(Command, tag="policy"):
    """Whether a member is asked before a reaction, always takes it, or never does."""

    group: ClassVar[str] = "order"
    keeps_decision: ClassVar[bool] = True
    who: int
    reaction: str
    policy: Policy

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [
            cls(who.id, reaction, policy)
            for who in ctx.walkers
            for reaction in ctx.rules.tables.reactions
            for policy in get_args(Policy)
        ]

    def check(self, ctx: Context) -> None:
        member(ctx, self.who, ctx.state.party)
        if self.reaction not in ctx.rules.tables.reactions:
            raise Refused("no_such_reaction")

    def quote(self, ctx: Context) -> Quote:
        name = ctx.rules.tables.reactions[self.reaction].name
        policy = say(f"policy.{self.policy}")
        return Quote(say("option.policy", who=ctx.creature(self.who).name, reaction=name, policy=policy))

    def run(self, ctx: Context) -> None:
        ctx.creature(self.who).policies[self.reaction] = self.policy
