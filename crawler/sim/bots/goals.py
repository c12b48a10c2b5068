"""What is left to do on a level that a bot knows. `planning.py` decides which of it comes first."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from crawler.core.geometry import Pos, sides
from crawler.sim.bots.bot_state import BotState, Urgency
from crawler.sim.bots.maps import LevelCell, RememberedLevel
from crawler.sim.settings import settings
from crawler.world import grid, paths, terrain

GoalKind = Literal["band", "chest", "clue", "edge", "exit", "feature", "grave", "pile", "search", "stairs"]
"""An `edge` is where the map ends, a `clue` hints at a trap, and a `search` is for a secret door."""


class BotGoal(NamedTuple):
    kind: GoalKind
    at: Pos
    urgency: Urgency = Urgency.ROUTINE

    @property
    def is_done_from_beside(self) -> bool:
        return self.kind in ("pile", "chest", "feature", "clue", "band")


def goals_on(bot: BotState, level: str, urgency: Urgency) -> Iterator[BotGoal]:
    """Every goal on a level. Searches are slow to list, so they are left out until the urgency is high."""
    if bot.wary and urgency < Urgency.DEEPER and bot.level_maps[level].depth > _safe_depth(bot):
        return
    yield from noted_goals(bot, level)
    yield from _untaken_stairs(bot, level)
    yield from _map_edges(bot, level)
    yield from (BotGoal("grave", at) for where, at in bot.graves if where == level)
    if urgency >= Urgency.THOROUGH and bot.has_habit("search"):
        yield from _walls_to_search(bot, level)
    yield from (BotGoal("band", at, Urgency.DESPERATE) for where, at in bot.peaceful_bands if where == level)


def noted_goals(bot: BotState, level: str) -> Iterator[BotGoal]:
    """The chests, piles, features and clues that are marked on the map."""
    for at, note in bot.level_maps[level].notes.items():
        place = level, at
        if note.shut_chest:
            yield BotGoal("chest", at)
        elif note.pile and bot.looted_piles.get(place) != note.pile and place not in bot.trip.piles_too_heavy:
            yield BotGoal("pile", at)
        if note.feature:
            yield BotGoal("feature", at, _urgency_for_feature(bot, place))
        if (
            bot.has_habit("search")
            and note.suspect
            and not note.trap
            and ("clue", place) not in bot.finished_goals
        ):
            yield BotGoal("clue", at)


def _urgency_for_feature(bot: BotState, place: LevelCell) -> Urgency:
    if place not in bot.features:
        return Urgency.ROUTINE
    visit = bot.features[place]
    if visit.discoveries == bot.discoveries:
        return visit.urgency
    return min(visit.urgency, Urgency.REVISIT)


def _safe_depth(bot: BotState) -> int:
    member_levels = [who.level for who in bot.members if not who.dead] or [1]
    return max(bot.deepest, sum(member_levels) // len(member_levels))


def _untaken_stairs(bot: BotState, level: str) -> Iterator[BotGoal]:
    level_map = bot.level_maps[level]
    safe_depth = _safe_depth(bot)
    for at in grid.find(level_map.rows, terrain.STAIRS):
        if at in level_map.stair_links or level_map.note(at).way_out:
            continue
        too_deep = bot.wary and level_map.glyph(at) == terrain.DOWN and level_map.depth >= safe_depth
        yield BotGoal("stairs", at, Urgency.DEEPER if too_deep else Urgency.ROUTINE)


def _map_edges(bot: BotState, level: str) -> Iterator[BotGoal]:
    rows = bot.level_maps[level].rows
    for at in paths.frontier(rows, terrain.SHUT_DOORS + terrain.CLIMBABLE + terrain.OBSTACLES):
        if ("edge", (level, at)) not in bot.finished_goals:
            yield BotGoal("edge", at)


def _walls_to_search(bot: BotState, level: str) -> Iterator[BotGoal]:
    level_map = bot.level_maps[level]
    most = settings().tries.wall_search
    for at in grid.find(level_map.rows, terrain.GROUND):
        times = level_map.times_searched.get(at, 0) - most * bot.fresh_starts
        if times < most and _may_have_secret_door(level_map, at):
            yield BotGoal("search", at, Urgency.BOLD if times > 0 else Urgency.THOROUGH)


def _may_have_secret_door(level_map: RememberedLevel, at: Pos) -> bool:
    """Whether the cell is beside a wall that has the unknown behind it."""
    x, y = at
    for wall_x, wall_y in sides(at):
        behind = (2 * wall_x - x, 2 * wall_y - y)
        if level_map.glyph((wall_x, wall_y)) == terrain.WALL and level_map.glyph(behind) == terrain.UNKNOWN:
            return True
    return False
