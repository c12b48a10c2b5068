"""Bringing in monsters, moving anyone anywhere, and moving the clock."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from crawler.content import limits
from crawler.content.effects import Lot
from crawler.core.clock import MINUTE, TICKS_A_SECOND, span
from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, say
from crawler.engine.clock import timekeeping
from crawler.engine.combat import movement
from crawler.engine.model.command import Aim, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters
from crawler.engine.party import expedition
from crawler.engine.referee.base_commands import WorldChange, check_known, creature_named
from crawler.engine.town import days
from crawler.world import grid, terrain


def _check_room(cells: grid.Rows, at: Pos) -> None:
    if grid.cell(cells, at) not in terrain.WALKABLE:
        raise Refused("no_room_to_stand")


def _aimed(ctx: Context, label: Phrase, at: Pos) -> Quote:
    return Quote(label, at=at, aim=Aim(at, limits.GRID_SIDE * CELL_FEET, [at]))


class SpawnMonsters(WorldChange, tag="ref.spawn"):
    where: ClassVar[Literal["map"]] = "map"
    kind: str
    at: Pos
    count: Annotated[int, Meta(ge=1, le=100)] = 1

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        check_known("monster", self.kind, ctx.things.monsters)
        _check_room(ctx.here.cells, self.at)

    def describe(self, ctx: Context) -> Phrase:
        kind = ctx.things.monsters[self.kind]
        return say("deed.spawn", n=self.count, name=kind.name if self.count == 1 else kind.plural)

    def quote(self, ctx: Context) -> Quote:
        return _aimed(ctx, self.describe(ctx), self.at)

    def act(self, ctx: Context) -> None:
        band = monsters.spawn(ctx, [Lot(self.kind, self.count)], self.at)
        if band and ctx.state.fight:
            band.attitude = "hostile"
            band.heading = ctx.leader.at


class Teleport(WorldChange, tag="ref.teleport"):
    """Moves the party, or in a fight `who`, to a cell of any level. With no cell, it goes to the stairs."""

    where: ClassVar[Literal["map"]] = "map"
    at: Pos | None = None
    level: str = ""
    who: int = 0

    def _goal(self, ctx: Context) -> tuple[str, Pos]:
        site = ctx.sites[self.level or ctx.state.site]
        cells = ctx.state.sites[site.id].cells if site.id in ctx.state.sites else site.cells
        at = self.at
        if not at:
            landings = site.stairs or grid.find(cells, terrain.WALKABLE)
            at = next(iter(landings), site.start)
        _check_room(cells, at)
        return site.id, at

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        check_known("level", self.level or ctx.state.site, ctx.sites)
        level, at = self._goal(ctx)
        if level != ctx.state.site and (
            ctx.state.fight or self.who or ctx.site.outdoors or ctx.sites[level].outdoors
        ):
            raise Refused("not_here")
        if (ctx.state.fight or self.who) and movement.occupant(ctx, at):
            raise Refused("no_room_to_stand")
        if self.who and creature_named(ctx, self.who).is_hero and not ctx.state.fight:
            raise Refused("not_here")

    def _mover(self, ctx: Context) -> Creature | None:
        """The one creature to move, or None for the whole party."""
        if self.who:
            return creature_named(ctx, self.who)
        return ctx.actor if ctx.state.fight else None

    def describe(self, ctx: Context) -> Phrase:
        mover = self._mover(ctx)
        return say("deed.teleport", who=ctx.name(mover) if mover else say("name.the_party"))

    def quote(self, ctx: Context) -> Quote:
        return _aimed(ctx, self.describe(ctx), self._goal(ctx)[1])

    def act(self, ctx: Context) -> None:
        level, at = self._goal(ctx)
        if mover := self._mover(ctx):
            mover.at = at
            return
        for who in ctx.state.party:
            who.waiting = False
        if level != ctx.state.site:
            journey = ctx.state.journey
            journey.at = journey.believed = ctx.land.door_of(level) if ctx.land else None
        expedition.arrive(ctx, level, at)


class AdvanceClock(WorldChange, tag="ref.clock"):
    """Passes time. Lights burn and conditions run out, but nothing is rolled for wandering monsters."""

    minutes: Annotated[int, Meta(ge=1, le=100_000)]

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if ctx.state.fight:
            raise Refused("fight_first")

    def describe(self, ctx: Context) -> Phrase:
        return say("deed.clock", time=span(self.minutes * MINUTE))

    def act(self, ctx: Context) -> None:
        if ctx.state.home:
            ctx.push(days.Stay(ctx.state.clock + self.minutes * MINUTE))
        else:
            timekeeping.spend_ticks(ctx, self.minutes * MINUTE * TICKS_A_SECOND, exposure=0)
