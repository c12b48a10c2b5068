"""Searching: one character, one turn, one 10 ft square."""

from crawler.core.clock import TURN
from crawler.core.geometry import CELL_FEET, Pos, distance, sides
from crawler.core.records import Tagged
from crawler.engine.after_action import TakeStock
from crawler.engine.clock import timekeeping
from crawler.engine.dungeon import secrets
from crawler.engine.map import mapping
from crawler.engine.model.context import Context, steady
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.engine.model.steps import Activity
from crawler.world import grid, rooms

Square = list[Pos]

_CHALLENGES = {"door": "search", "cache": "search", "trap": "find_trap", "magic": "sense_magic"}
_MOST_TIMES = 9


def times_searched(ctx: Context, at: Pos) -> int:
    return int(grid.cell(ctx.chart.searched, at, grid.UNKNOWN).strip() or 0)


def _is_passage(rows: grid.Rows, at: Pos) -> bool:
    return grid.cell(rows, at) in grid.WALKABLE and not grid.is_roomy(rows, at)


def area(ctx: Context, in_order: bool = True) -> list[Pos]:
    """The charted room round the leader, or the stretch of passage. In order, the nearest come first."""
    rows, origin = mapping.known_rows(ctx), ctx.leader.at
    starts = [at for at in (origin, *sides(origin)) if grid.is_roomy(rows, at)]
    in_room = grid.is_roomy(rows, origin) or (grid.cell(rows, origin) in grid.THRESHOLDS and bool(starts))
    reach = (ctx.tuning.search_feet if in_room else ctx.tuning.search_corridor_feet) // CELL_FEET
    if in_room:
        room = rooms.room_near(rows, starts, origin, reach)
        return list(grid.flood(rows, starts, set(room).__contains__)) if in_order else room
    return list(
        grid.flood(rows, [origin], lambda at: distance(at, origin) <= reach and _is_passage(rows, at))
    )


def least_searched(ctx: Context, cells: list[Pos]) -> list[Square]:
    searched = ctx.chart.searched
    left, top = min(cells)[0], min([y for _, y in cells])
    by_corner: dict[Pos, Square] = {}
    for x, y in cells:
        by_corner.setdefault(((x - left) // 2, (y - top) // 2), []).append((x, y))
    counts = [(min([searched[y][x] for x, y in square]), square) for square in by_corner.values()]
    least = min([count for count, _ in counts])
    return [square for count, square in counts if count == least]


def squares_to_search(ctx: Context) -> list[Square]:
    """Of the squares searched least often so far, those with a clue come first."""

    def clueless(square: Square) -> bool:
        return not any(mapping.is_suspect(mapping.note(ctx, at)) for at in covered(ctx, square))

    return sorted(least_searched(ctx, area(ctx)), key=clueless)


def covered(ctx: Context, square: Square) -> list[Pos]:
    """A square takes in the walls and doors that bound it."""
    bounds = (at for cell in square for at in sides(cell))
    edges = [at for at in bounds if grid.cell(ctx.here.cells, at) in grid.SOLID + grid.THRESHOLDS]
    return list(dict.fromkeys([*square, *edges]))


@steady
def searchers(ctx: Context) -> list[tuple[Creature, float]]:
    """Everyone with a chance of finding something ordinary, best first."""
    checks = ((who, ctx.rules.challenge(ctx, Challenge("search", who))) for who in ctx.walkers)
    odds = [(who, check.chance()) for who, check in checks if check]
    return sorted((entry for entry in odds if entry[1]), key=lambda entry: -entry[1])


class Searching(Tagged, Activity, tag="searching"):
    squares: list[Square]
    turns: int = 0

    def run(self, ctx: Context) -> None:
        team = [who for who, _ in searchers(ctx)]
        if not self.squares or not team:
            ctx.emit("search.nothing", "search.area", n=self.turns)
            return
        ctx.push(TakeStock(), Searching(self.squares[len(team) :], self.turns + 1))
        timekeeping.spend(ctx, TURN)
        work = list(zip(team, self.squares, strict=False))
        for at in {at for _, square in work for at in square}:
            grid.put(ctx.chart.searched, at, str(min(_MOST_TIMES, times_searched(ctx, at) + 1)))
        for who, square in work:
            _search_square(ctx, who, square)


def _search_square(ctx: Context, who: Creature, square: Square) -> None:
    """The rolls come from a stream of their own, so how many there are shows nowhere else."""
    hidden: list[secrets.Secret | None] = [
        secret for at in covered(ctx, square) for secret in secrets.hidden_at(ctx, at)
    ]
    for secret in hidden or [None]:
        challenge = (
            Challenge(_CHALLENGES[secret.kind], who, secret.difficulty)
            if secret
            else Challenge("search", who)
        )
        if check := ctx.rules.challenge(ctx, challenge):
            roll = ctx.roll(check, "secrets", who)
            ctx.emit("search.rolled", rolls=[roll], tone="quiet", secret=True, who=who.name)
            if secret and roll.passed:
                secrets.reveal(ctx, secret, who, roll)
