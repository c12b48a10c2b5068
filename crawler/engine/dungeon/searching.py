"""Searching: one character, one turn, one 10 ft square."""

from crawler.core.clock import TURN
from crawler.core.geometry import CELL_FEET, Pos, distance, sides
from crawler.core.records import Tagged
from crawler.core.rolls import Roll
from crawler.engine.after_action import TakeStock
from crawler.engine.clock import timekeeping
from crawler.engine.dungeon import secrets
from crawler.engine.map import mapping
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.engine.model.steps import Activity
from crawler.world import grid, rooms, terrain

Square = list[Pos]
"""The cells that one character can search in a turn."""

_CHALLENGES = {"door": "search", "cache": "search", "trap": "find_trap", "magic": "sense_magic"}
_MOST_TIMES = 9


def times_searched(ctx: Context, at: Pos) -> int:
    return int(grid.cell(ctx.chart.searched, at, terrain.UNKNOWN).strip() or 0)


def _is_passage(rows: grid.Rows, at: Pos) -> bool:
    return grid.cell(rows, at) in terrain.WALKABLE and not grid.is_roomy(rows, at)


def area(ctx: Context, *, in_order: bool = True) -> list[Pos]:
    """The charted room round the leader, or the stretch of passage. In order, the nearest come first."""
    rows = mapping.known_rows(ctx)
    origin = ctx.leader.at
    starts = [at for at in (origin, *sides(origin)) if grid.is_roomy(rows, at)]
    in_room = grid.is_roomy(rows, origin) or (grid.cell(rows, origin) in terrain.THRESHOLDS and bool(starts))
    reach = (ctx.tuning.search_feet if in_room else ctx.tuning.search_corridor_feet) // CELL_FEET
    if in_room:
        room = rooms.room_near(rows, starts, origin, reach)
        return list(grid.flood(rows, starts, set(room).__contains__)) if in_order else room
    return list(
        grid.flood(rows, [origin], lambda at: distance(at, origin) <= reach and _is_passage(rows, at))
    )


def least_searched(ctx: Context, cells: list[Pos]) -> list[Square]:
    """Divide the cells into squares, and give those that have been searched least often."""
    searched = ctx.chart.searched
    left, top = min(cells)[0], min([y for _, y in cells])
    by_corner: dict[Pos, Square] = {}
    for x, y in cells:
        by_corner.setdefault(((x - left) // 2, (y - top) // 2), []).append((x, y))
    squares = list(by_corner.values())
    # The counts are single digits, and a blank sorts before them all, so they can be compared as they are.
    counts = [min([searched[y][x] for x, y in square]) for square in squares]
    least = min(counts)
    return [square for square, count in zip(squares, counts, strict=True) if count == least]


def squares_to_search(ctx: Context) -> list[Square]:
    """Of the squares searched least often so far, those with a clue come first."""

    def clueless(square: Square) -> bool:
        return not any(mapping.is_suspect(mapping.note(ctx, at)) for at in covered(ctx, square))

    return sorted(least_searched(ctx, area(ctx)), key=clueless)


def covered(ctx: Context, square: Square) -> list[Pos]:
    """All that a search of some cells takes in: the cells, and the walls and doors that bound them."""
    bounds = (at for cell in square for at in sides(cell))
    edges = [at for at in bounds if grid.cell(ctx.here.cells, at) in terrain.SOLID + terrain.THRESHOLDS]
    return list(dict.fromkeys([*square, *edges]))


@cached_query
def searchers(ctx: Context) -> list[tuple[Creature, float]]:
    """Everyone with a chance of finding something ordinary, best first."""
    able = []
    for who in ctx.walkers:
        check = ctx.rules.challenge(ctx, Challenge("search", who))
        chance = check.chance() if check else 0
        if chance:
            able.append((who, chance))
    return sorted(able, key=lambda entry: -entry[1])


class Searching(Tagged, Activity, tag="searching"):
    """One turn of a search, in which each searcher takes a square."""

    squares: list[Square]
    turns: int = 0

    def run(self, ctx: Context) -> None:
        team = [who for who, _ in searchers(ctx)]
        if not self.squares or not team:
            ctx.emit("search.nothing", rule="search.area", n=self.turns)
            return
        ctx.push(TakeStock(), Searching(self.squares[len(team) :], self.turns + 1))
        timekeeping.spend(ctx, TURN)
        work = list(zip(team, self.squares, strict=False))
        for at in {at for _, square in work for at in square}:
            grid.put(ctx.chart.searched, at, str(min(_MOST_TIMES, times_searched(ctx, at) + 1)))
        for who, square in work:
            _search_square(ctx, who, square)


def _search_square(ctx: Context, who: Creature, square: Square) -> None:
    """Roll for each thing hidden in a square. With nothing there, one roll is made all the same."""
    hidden = [secret for at in covered(ctx, square) for secret in secrets.hidden_at(ctx, at)]
    if not hidden:
        _roll_in_secret(ctx, Challenge("search", who))
    for secret in hidden:
        roll = _roll_in_secret(ctx, Challenge(_CHALLENGES[secret.kind], who, secret.difficulty))
        if roll and roll.passed:
            secrets.reveal(ctx, secret, who, roll)


def _roll_in_secret(ctx: Context, challenge: Challenge) -> Roll | None:
    """These rolls come from a stream of their own, so how many there are shows nowhere else."""
    check = ctx.rules.challenge(ctx, challenge)
    if not check:
        return None
    roll = ctx.roll(check, "secrets", challenge.who, purpose="search")
    ctx.emit("search.rolled", rolls=[roll], tone="quiet", secret=True, who=challenge.who.name)
    return roll
