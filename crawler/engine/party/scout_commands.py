"""Sending one member ahead, alone and in the dark."""

from collections.abc import Iterable
from typing import ClassVar, Self

from crawler.core.geometry import Pos, distance
from crawler.core.phrase import say
from crawler.core.records import Tagged
from crawler.core.rolls import Check
from crawler.engine.base_commands import member
from crawler.engine.items import inventory
from crawler.engine.map import routes
from crawler.engine.map.auto_walk_commands import Walk
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.engine.model.steps import Activity
from crawler.engine.party import formation
from crawler.engine.party.skill_checks import best_at


class Scout(Command, tag="scout"):
    """The rest wait where they stand. With no `who`, the stealthiest goes."""

    group: ClassVar[str] = "party"
    who: int = 0

    def _scout(self, ctx: Context) -> tuple[Creature, Check]:
        candidates = [member(ctx, self.who)] if self.who else ctx.walkers[::-1]
        best = best_at(ctx, (Challenge("stealth", who) for who in candidates))
        assert best
        return best

    def check(self, ctx: Context) -> None:
        if len(ctx.walkers) < 2:
            raise Refused("nobody_to_wait")
        scout, _ = self._scout(ctx)
        if any(body.carried_by == scout.id for body in ctx.state.party):
            raise Refused("too_much")

    def quote(self, ctx: Context) -> Quote:
        who, check = self._scout(ctx)
        detail = say("detail.unnoticed", chance=round(100 * check.chance()), feet=ctx.tuning.scout_feet)
        return Quote(say("option.scout", who=who.name), detail=[detail], rule="skill.stealth")

    def run(self, ctx: Context) -> None:
        scout, _ = self._scout(ctx)
        others = [who for who in ctx.company if who is not scout]
        scout.at, ctx.leader.at = ctx.leader.at, scout.at
        flames = [item for item in scout.items if item.lit_until]
        for who in others:
            who.waiting = True
        for item in flames:
            holder = next(filter(ctx.is_able, others))
            inventory.hold(ctx, holder, inventory.remove(ctx, scout.items, item))
        ctx.state.trail = [scout.at]
        ctx.emit("scout.goes", rule="skill.stealth", who=scout.name)


class SendScout(Scout, tag="send"):
    """`scout`, listed for each member on the party screen."""

    group: ClassVar[str] = "order"

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id) for who in ctx.walkers]


class Rejoin(Command, tag="rejoin"):
    """The scout goes back to the others."""

    def _path(self, ctx: Context) -> list[Pos]:
        waiting = [who for who in ctx.state.party if who.waiting]
        if not waiting:
            raise Refused("not_scouting")
        path = routes.path_to(ctx, waiting[0].at)
        if path is None:
            raise Refused("no_known_way")
        return path

    def check(self, ctx: Context) -> None:
        self._path(ctx)

    def quote(self, ctx: Context) -> Quote:
        path = self._path(ctx)
        return Quote(say("option.rejoin"), routes.seconds_to_walk(ctx, path), rule="skill.stealth", path=path)

    def run(self, ctx: Context) -> None:
        ctx.push(Walk("travel", self._path(ctx)), Reunite())


class Reunite(Tagged, Activity, tag="reunite"):
    """Ends the scouting, if the scout has got back to the others."""

    def run(self, ctx: Context) -> None:
        if any(who.waiting and distance(who.at, ctx.leader.at) <= 1 for who in ctx.state.party):
            at = ctx.leader.at
            for who in ctx.state.party:
                who.waiting = False
            formation.gather(ctx, at)
            ctx.emit("scout.returns", rule="skill.stealth")
