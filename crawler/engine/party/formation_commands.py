"""Commands for the marching order, and for carrying the fallen."""

from collections.abc import Iterable
from typing import ClassVar, Self

from crawler.core.geometry import distance
from crawler.core.phrase import listed, say
from crawler.engine.base_commands import member
from crawler.engine.items import encumbrance
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.party import formation


class Reorder(Command, tag="order"):
    """Moves a member to a rank in the file, 1 being the front."""

    group: ClassVar[str] = "order"
    who: int
    rank: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id, rank) for who in ctx.walkers for rank in range(1, len(ctx.state.party) + 1)]

    def check(self, ctx: Context) -> None:
        party = ctx.state.party
        who = member(ctx, self.who, party)
        if not 1 <= self.rank <= len(party) or party[self.rank - 1] is who:
            raise Refused("bad_rank")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.order", who=ctx.creature(self.who).name, rank=self.rank), rule="move.grid")

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        ctx.state.party.remove(who)
        ctx.state.party.insert(self.rank - 1, who)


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
        body = ctx.creature(self.body)
        bearer = self._bearer(ctx)
        before = encumbrance.party_speed(ctx)
        laden = encumbrance.load_of(ctx, bearer, plus=body)
        after = min(before, laden.explore)
        detail = [say("detail.speed", before=before, after=after)]
        drawbacks = set()
        if laden.stops_magic and not encumbrance.load_of(ctx, bearer).stops_magic:
            detail.append(say("detail.stops_magic", who=bearer.name))
            drawbacks.add(Drawback.STOPS_MAGIC)
        label = say("option.carry", who=bearer.name, body=body.name)
        return Quote(
            label, detail=listed(detail), at=body.at, rule="load.beyond", drawbacks=drawbacks, speed=after
        )

    def run(self, ctx: Context) -> None:
        body = ctx.creature(self.body)
        formation.lift(ctx, body, self._bearer(ctx))
        body.abandoned = False


class SetDown(Command, tag="set_down"):
    """Puts down a carried member, who is then not picked up again unasked."""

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
        body.carried_by = 0
        body.abandoned = True
        ctx.emit("carry.set_down", rule="load.beyond", body=body.name, speed=encumbrance.party_speed(ctx))
