"""Who goes where and does what: order, the mapper, reactions and carrying the fallen."""

from collections.abc import Iterable
from typing import ClassVar, Self, get_args

from crawler.core.geometry import distance
from crawler.core.phrase import listed, say
from crawler.engine import burden, expedition, formation, inventory, knowledge, lighting
from crawler.engine.actions.base import member
from crawler.engine.command import Command, Quote, Refused
from crawler.engine.context import Context
from crawler.engine.state import Creature, Policy


class Reorder(Command, tag="order"):
    """Moves a member to a rank in the file, 1 being the front."""

    group: ClassVar[str] = "order"
    who: int
    rank: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id, rank) for who in ctx.walkers for rank in range(1, len(ctx.state.party) + 1)]

    def check(self, ctx: Context) -> None:
        who, party = member(ctx, self.who, ctx.state.party), ctx.state.party
        if not 1 <= self.rank <= len(party) or party[self.rank - 1] is who:
            raise Refused("bad_rank")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.order", who=ctx.creature(self.who).name, rank=self.rank), rule="move.grid")

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        ctx.state.party.remove(who)
        ctx.state.party.insert(self.rank - 1, who)


class NameMapper(Command, tag="mapper"):
    group: ClassVar[str] = "order"
    who: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id) for who in ctx.walkers]

    def check(self, ctx: Context) -> None:
        who, mapper = member(ctx, self.who), knowledge.mapper(ctx)
        if not expedition.best_paper(ctx) or not inventory.find_tool(ctx, "ink"):
            raise Refused("no_paper")
        if mapper and mapper[0] is who:
            raise Refused("already_mapping", who=who.name)

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.mapper", who=ctx.creature(self.who).name), rule="map.mapper")

    def run(self, ctx: Context) -> None:
        expedition.name_mapper(ctx, ctx.creature(self.who))


class ResumeMapping(NameMapper, tag="map"):
    """`mapper`, listed among the actions for the likeliest member while nobody is mapping."""

    group: ClassVar[str] = "party"

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        paper = expedition.best_paper(ctx)
        return [cls(lighting.best_holder(ctx, paper[1]).id)] if paper and not knowledge.mapper(ctx) else []


def policy_of(ctx: Context, who: Creature, reaction: str) -> Policy:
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
        reactions, policies = ctx.rules.tables.reactions, get_args(Policy)
        return [cls(who.id, r, p) for who in ctx.walkers for r in reactions for p in policies]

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


class Carry(Command, tag="carry"):
    """Lifts a fallen member, onto the back of whoever is named or of whoever it slows least."""

    body: int
    by: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id) for who in ctx.state.party if who not in ctx.company]

    def _bearer(self, ctx: Context) -> Creature:
        body = member(ctx, self.body, ctx.state.party)
        if body in ctx.company or body.waiting:
            raise Refused("not_fallen")
        if body.site != ctx.state.site or all(distance(body.at, who.at) > 1 for who in ctx.walkers):
            raise Refused("out_of_reach")
        bearer = member(ctx, self.by) if self.by else formation.bearer_for(ctx, body)
        if not bearer:
            raise Refused("too_much")
        return bearer

    def check(self, ctx: Context) -> None:
        self._bearer(ctx)

    def quote(self, ctx: Context) -> Quote:
        body, bearer, before = ctx.creature(self.body), self._bearer(ctx), burden.party_speed(ctx)
        laden = burden.load_of(ctx, bearer, plus=body)
        detail = [say("detail.speed", before=before, after=min(before, laden.explore))]
        if laden.stops_magic and not burden.load_of(ctx, bearer).stops_magic:
            detail.append(say("detail.stops_magic", who=bearer.name))
        label = say("option.carry", who=bearer.name, body=body.name)
        return Quote(label, detail=listed(detail), at=body.at, rule="load.beyond")

    def run(self, ctx: Context) -> None:
        body = ctx.creature(self.body)
        formation.lift(ctx, body, self._bearer(ctx))
        body.abandoned = False


class SetDown(Command, tag="set_down"):
    group: ClassVar[str] = "party"
    body: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id) for who in ctx.state.party]

    def check(self, ctx: Context) -> None:
        if not member(ctx, self.body, ctx.state.party).carried_by:
            raise Refused("not_carried")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.set_down", body=ctx.creature(self.body).name), rule="load.beyond")

    def run(self, ctx: Context) -> None:
        body = ctx.creature(self.body)
        body.carried_by, body.abandoned = 0, True
        ctx.emit("carry.set_down", "load.beyond", body=body.name, speed=burden.party_speed(ctx))
