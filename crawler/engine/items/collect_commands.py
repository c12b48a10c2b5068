"""Fetching treasure that was left behind: the walk there, the taking and the walk home, as one command."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from msgspec.structs import replace

from crawler.core.geometry import Pos, within
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.core.records import Tagged
from crawler.engine.after_action import TakeStock
from crawler.engine.items import encumbrance, fragile, inventory
from crawler.engine.items.loot_commands import Sharing, Take, share_out
from crawler.engine.items.money import money
from crawler.engine.map import far_routes, mapping, routes, way_home
from crawler.engine.map.auto_walk_commands import Walk
from crawler.engine.map.walking_commands import check_can_move
from crawler.engine.model.chart import Note
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.item import Item
from crawler.engine.model.steps import Activity

MOST_HOARDS = 3
"""Only the richest are offered, since each costs several routes to quote."""


class Hoard(NamedTuple):
    copper: int
    level: str
    at: Pos


def _is_left_behind(note: Note) -> bool:
    """Treasure that has only been seen from afar, or that looks trapped, is no routine errand."""
    return bool(note.hoard) and note.visited and not mapping.is_suspect(note)


def _goods(ctx: Context, level: str, at: Pos) -> list[tuple[Pos, Item]]:
    """The treasure on and beside a cell, as the party last saw it."""
    notes = ctx.state.charts[level].notes
    piles = [near for near in within(at, 1) if near in notes and _is_left_behind(notes[near])]
    stacks = [(near, kind, count) for near in piles for kind, count in notes[near].hoard.items()]
    return [(near, Item(-number, kind, count)) for number, (near, kind, count) in enumerate(stacks, 1)]


def _copper(ctx: Context, items: Iterable[Item]) -> int:
    return sum(ctx.kind_of(item).worth * item.count for item in items)


def _hoards(ctx: Context) -> list[Hoard]:
    """The richest first. Piles that lie side by side count as one."""
    piles = [
        Hoard(_copper(ctx, (item for _, item in _goods(ctx, level, at))), level, at)
        for level, chart in ctx.state.charts.items()
        for at, note in chart.notes.items()
        if _is_left_behind(note)
    ]
    hoards: list[Hoard] = []
    for pile in sorted(piles, reverse=True):
        if not any(other.level == pile.level and pile.at in within(other.at, 1) for other in hoards):
            hoards.append(pile)
    return hoards


class Collect(Command, tag="collect"):
    """Walks to known treasure, takes what leaves the party a `speed`, and walks to the way out.

    By default it keeps the speed that it has.
    """

    at: Pos
    level: str = ""
    speed: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        """Each hoard at the present speed, and at the next one down if that brings more."""
        hoards = _hoards(ctx)
        if not hoards:
            return
        now = encumbrance.party_speed(ctx)
        slower = max((speed for speed in ctx.rules.speeds() if speed < now), default=0)
        offered = 0
        for hoard in hoards:
            forms = [cls(hoard.at, hoard.level)]
            laden = cls(hoard.at, hoard.level, slower)
            if slower and _copper(ctx, laden._taken(ctx)) > _copper(ctx, forms[0]._taken(ctx)):
                forms.append(laden)
            if forms[-1].allowed(ctx):
                yield from forms
                offered += 1
            if offered == MOST_HOARDS:
                return

    def _level(self, ctx: Context) -> str:
        return self.level or ctx.state.site

    def _sharing(self, ctx: Context) -> Sharing:
        speed = self.speed or encumbrance.party_speed(ctx)
        return share_out(ctx, _goods(ctx, self._level(ctx), self.at), max(1, speed), spare_casters=True)

    def _taken(self, ctx: Context) -> list[Item]:
        return [replace(share.item, count=share.count) for share in self._sharing(ctx).shares]

    def _stages(self, ctx: Context) -> list[far_routes.Stage]:
        stages = far_routes.stages_to(ctx, self._level(ctx), self.at)
        if not stages:
            raise Refused("no_known_way")
        return stages

    def check(self, ctx: Context) -> None:
        check_can_move(ctx)
        if any(who.waiting for who in ctx.state.party):
            raise Refused("scouting")
        if self._level(ctx) not in ctx.state.charts or not _goods(ctx, self._level(ctx), self.at):
            raise Refused("no_hoard")
        if self._level(ctx) == ctx.state.site and mapping.within_reach(ctx, self.at):
            raise Refused("already_there")
        self._stages(ctx)
        if not routes.routes_home(ctx):
            raise Refused("no_way_home")
        if not self._taken(ctx):
            raise Refused("would_slow")

    def _place(self, ctx: Context) -> Word:
        site = ctx.sites[self._level(ctx)]
        room = site.room(self.at)
        if room and room.name:
            return room.name
        return site.level.name or say("name.level", id=site.id)

    def quote(self, ctx: Context) -> Quote:
        level = self._level(ctx)
        stages = self._stages(ctx)
        shares, holdings = self._sharing(ctx)
        taken = [replace(share.item, count=share.count) for share in shares]
        speed = encumbrance.party_speed(ctx, holdings)
        end = stages[-1].path[-1] if stages[-1].path else self.at
        out = far_routes.legs(ctx, stages)
        back = routes.legs_home_from(ctx, level, end, speed, walked=dict(stages))
        legs = [*out, *back]
        worth = _copper(ctx, taken)
        whole = _copper(ctx, (item for _, item in _goods(ctx, level, self.at)))
        key = "option.collect" if worth == whole else "option.collect_part"
        label = say(key, price=money(worth), whole=money(whole), place=self._place(ctx))
        detail: list[str | Phrase] = [say("detail.back_at", feet=speed), *way_home.bet(ctx, legs)]
        drawbacks = set() if worth == whole else {Drawback.LEAVES_LOOT}
        if breakable := [item for item in taken if fragile.is_fragile(ctx, item)]:
            detail.append(say("detail.some_fragile", items=listed(inventory.names_of(ctx, breakable))))
            drawbacks.add(Drawback.MAY_BREAK)
        seconds = routes.seconds_of(legs) + ctx.tuning.seconds["take"]
        return Quote(
            label, seconds, detail=detail, rule="move.fetch", path=stages[0].path, drawbacks=drawbacks
        )

    def run(self, ctx: Context) -> None:
        level = self._level(ctx)
        ctx.push(Walk("travel", goal=(level, self.at)), TakeStock(), Collecting(level, self.at, self.speed))


class Collecting(Tagged, Activity, tag="collecting"):
    """Waits for the walk to a hoard to end, and then loads up and turns for home."""

    level: str
    at: Pos
    speed: int

    def errand(self) -> str:
        """The whole trip is the way home, so friends and bands already passed do not stop it."""
        return "home"

    def run(self, ctx: Context) -> None:
        if ctx.state.site != self.level or not mapping.within_reach(ctx, self.at):
            return
        take = Take(speed=self.speed, only_treasure=True)
        if not take.allowed(ctx):
            ctx.emit("stop.nothing_to_collect", rule="move.fetch", tone="warning")
            return
        ctx.emit("stop.at_the_hoard", rule="move.fetch", tone="quiet")
        ctx.push(TakeStock(), Walk("home"))
        take.run(ctx)
