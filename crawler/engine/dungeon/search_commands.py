"""The command to search for secret doors, traps and caches."""

from collections.abc import Iterable
from math import ceil
from typing import Self

from crawler.core.clock import TURN
from crawler.core.geometry import CELL_FEET, Pos, distance
from crawler.core.phrase import say
from crawler.core.rolls import any_of
from crawler.engine.base_commands import need_light
from crawler.engine.dungeon.searching import (
    Searching,
    Square,
    area,
    least_searched,
    searchers,
    squares_to_search,
    times_searched,
)
from crawler.engine.lessons import reminders
from crawler.engine.map import lighting, mapping
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.ruleset import Challenge
from crawler.world import grid


class Search(Command, tag="search"):
    """Shares the room's squares among the party; with `at`, everyone searches that one spot."""

    at: Pos | None = None

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        notes = sorted(ctx.chart.notes.items())
        spots = [
            at for at, note in notes if not note.trap and (mapping.is_suspect(note) or note.chest == "shut")
        ]
        return [cls(), *(cls(at) for at in spots)]

    def _plan(self, ctx: Context) -> list[Square]:
        return [[self.at]] * len(searchers(ctx)) if self.at else squares_to_search(ctx)

    def check(self, ctx: Context) -> None:
        need_light(ctx)
        if not searchers(ctx):
            raise Refused("too_laden_to_search")
        if self.at:
            close = distance(self.at, ctx.leader.at) <= ctx.tuning.clue_feet // CELL_FEET
            if not close or self.at not in lighting.vision(ctx).lit:
                raise Refused("out_of_reach")

    def quote(self, ctx: Context) -> Quote:
        return self._quote_spot(ctx, self.at) if self.at else self._quote_area(ctx)

    def _quote_spot(self, ctx: Context, at: Pos) -> Quote:
        label = say("option.search_spot", what=mapping.landmark(ctx, at), where=mapping.whither(ctx, at))
        chance = any_of(chance for _, chance in searchers(ctx))
        trap_checks = [ctx.rules.challenge(ctx, Challenge("find_trap", who)) for who, _ in searchers(ctx)]
        trap_chance = any_of(check.chance() for check in trap_checks if check)
        detail = say("detail.for_traps", chance=round(100 * trap_chance))
        return Quote(label, TURN, chance, [detail], at, "search.area")

    def _quote_area(self, ctx: Context) -> Quote:
        odds = [chance for _, chance in searchers(ctx)]
        squares = least_searched(ctx, area(ctx, in_order=False))
        again = all(times_searched(ctx, at) for at in squares[0])
        where = "room" if grid.is_roomy(mapping.known_rows(ctx), squares[0][0]) else "passage"
        label = say(f"option.search_{where}", again=say("name.again") if again else "")
        # The searchers take the squares in turn, best first.
        chance = sum(odds[n % len(odds)] for n in range(len(squares))) / len(squares)
        turns = ceil(len(squares) / len(odds))
        return Quote(label, turns * TURN, chance, [say("detail.squares", n=len(squares))], rule="search.area")

    def run(self, ctx: Context) -> None:
        best = searchers(ctx)[0][0]
        if check := ctx.rules.challenge(ctx, Challenge("search", best)):
            reminders.of_skill(ctx, best, check, ctx.walkers)
        ctx.push(Searching(self._plan(ctx)))
