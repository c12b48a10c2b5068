"""What is left to do on the levels that a bot knows, and which of it comes first."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from crawler.core.geometry import Pos, neighbours, sides, within
from crawler.sim.bots import fighting
from crawler.sim.bots.bot_state import Mind, Need
from crawler.sim.bots.maps import Place, Reach, Sheet, spread
from crawler.sim.settings import settings
from crawler.world import grid, paths

_BESIDE = ("pile", "chest", "feature", "clue", "band")
"""The sorts of errand that are done from the next cell."""
_FAR = 10_000


class Errand(NamedTuple):
    sort: str
    at: Pos
    need: Need = Need.ROUTINE


class Plan(NamedTuple):
    errand: Errand
    level: str
    need: Need
    path: list[Pos]
    """From the leader to the errand, or to the first stairs on the way."""
    by_stairs: bool


def tolls(mind: Mind, need: Need, level: str, homeward: bool = False) -> dict[Pos, int]:
    """The price of each awkward cell, or 0 where it is not yet worth trying."""
    sheet, numbers = mind.sheets[level], settings().exploring
    prices: dict[Pos, int] = {}
    for (where, centre), band in mind.shunned.items():
        if where == level:
            barred = not homeward and need < fighting.need_to_face(mind, (where, centre), band)
            near = (at for at in within(centre, numbers.berth_steps) if sheet.glyph(at) in grid.WALKABLE)
            price = _FAR if fighting.keeps_running_from(mind, (where, centre)) else numbers.berth_steps
            prices |= dict.fromkeys(near, 0 if barred else price)
    # A party that finds itself inside a berth must be able to walk out of it.
    if level == mind.seat.level and mind.view.mode == "explore" and prices.get(mind.at) == 0:
        prices = dict.fromkeys(prices, numbers.obstacle_steps)
    for at in sheet.obstacles():
        wanted = mind.need_for((level, at))
        price = numbers.obstacle_steps * (1 + wanted) if mind.temper.wary or wanted else 2
        if sheet.glyph(at) == grid.DEEP and not wanted:
            price = numbers.berth_steps
        prices[at] = 0 if need < wanted or prices.get(at) == 0 else price
    return prices


def _things(mind: Mind, level: str) -> Iterator[Errand]:
    for at, spot in mind.sheets[level].spots.items():
        place = level, at
        if spot.chest:
            yield Errand("chest", at)
        elif spot.pile and mind.leavings.get(place) != spot.pile and not mind.trip.tries["left", place]:
            yield Errand("pile", at)
        if spot.feature:
            era, need = mind.features.get(place, (-1, Need.ROUTINE))
            yield Errand("feature", at, need if era == mind.era else min(need, Need.REVISIT))
        if spot.suspect and not spot.trap and mind.temper.wary and ("clue", place) not in mind.settled:
            yield Errand("clue", at)


def _stairs(mind: Mind, level: str) -> Iterator[Errand]:
    sheet = mind.sheets[level]
    levels = [who.level for who in mind.living] or [1]
    fit = max(mind.dared, sum(levels) // len(levels))
    for at in grid.find(sheet.rows, grid.STAIRS):
        if at not in sheet.links and not sheet.spot(at).way_out:
            too_deep = mind.temper.wary and sheet.glyph(at) == grid.DOWN and sheet.depth >= fit
            yield Errand("stairs", at, Need.DEEPER if too_deep else Need.ROUTINE)


def _walls(mind: Mind, level: str) -> Iterator[Errand]:
    """Floor beside a wall that has the unknown behind it."""
    sheet = mind.sheets[level]
    for x, y in grid.find(sheet.rows, grid.FLOOR + grid.CAVE + grid.DIFFICULT):
        times = sheet.searched.get((x, y), 0) - 2 * mind.fresh_starts
        if times < 2 and any(
            sheet.glyph((a, b)) == grid.WALL and sheet.glyph((2 * a - x, 2 * b - y)) == grid.UNKNOWN
            for a, b in sides((x, y))
        ):
            yield Errand("search", (x, y), Need.BOLD if times > 0 else Need.THOROUGH)


def errands(mind: Mind, level: str, need: Need) -> Iterator[Errand]:
    sheet = mind.sheets[level]
    yield from _things(mind, level)
    yield from _stairs(mind, level)
    for at in paths.frontier(sheet.rows, grid.SHUT + grid.ROPE + grid.OBSTACLES):
        if ("edge", (level, at)) not in mind.settled:
            yield Errand("edge", at)
    yield from (Errand("grave", at) for where, at in mind.graves if where == level)
    if need >= Need.THOROUGH and mind.temper.wary:
        yield from _walls(mind, level)
    yield from (Errand("band", at, Need.DESPERATE) for where, at in mind.bands if where == level)


def _stand(sheet: Sheet, reach: Reach, errand: Errand) -> Pos | None:
    if errand.sort not in _BESIDE:
        return errand.at if reach.routes.cost(errand.at) is not None else None
    beside = (at for at in neighbours(errand.at) if not grid.squeezes(sheet.rows, at, errand.at))
    clear = [at for at in (errand.at, *beside) if reach.routes.cost(at) is not None]
    return reach.routes.nearest([at for at in clear if not sheet.is_obstacle(at)] or clear)


def _lay(home: Reach, reach: Reach, errand: Errand, stand: Pos, need: Need) -> Plan:
    stairs = reach.first_stairs(stand)
    return Plan(errand, reach.level, need, home.routes.path(stairs or stand), bool(stairs))


def _nearest(mind: Mind, start: Place, need: Need) -> Plan | None:
    home = None
    for reach in spread(mind.sheets, start, partial(tolls, mind, need)):
        home, sheet, found = home or reach, mind.sheets[reach.level], []
        for errand in errands(mind, reach.level, need):
            place = reach.level, errand.at
            put_off = mind.need_for(place) if errand.sort != "clue" else Need.ROUTINE
            if max(errand.need, put_off) <= need and (stand := _stand(sheet, reach, errand)):
                plunge = errand.sort == "stairs" and not mind.temper.wary and sheet.glyph(stand) == grid.DOWN
                # It finishes with what is in sight, and with a level before it leaves it.
                delay = (
                    -_FAR
                    if plunge
                    else {"stairs": _FAR, "edge": settings().exploring.close_steps}.get(errand.sort, 0)
                )
                found.append(((reach.routes.cost(stand) or 0) + delay, errand, stand))
        if found:
            _, errand, stand = min(found)
            return _lay(home, reach, errand, stand, need)
    return None


def next_errand(mind: Mind, start: Place, most: Need = Need.DESPERATE) -> Plan | None:
    """The nearest of those that call for the least."""
    needs = (need for need in Need if need <= most and need != Need.ELSEWHERE)
    return next(filter(None, (_nearest(mind, start, need) for need in needs)), None)


def nearest_pile(mind: Mind, start: Place) -> Plan | None:
    reach = next(spread(mind.sheets, start, partial(tolls, mind, Need.ROUTINE)))
    piles = [
        e for e in _things(mind, reach.level) if e.sort == "pile" and not mind.need_for((reach.level, e.at))
    ]
    stands = ((errand, _stand(mind.sheet, reach, errand)) for errand in piles)
    plans = [_lay(reach, reach, errand, stand, Need.ROUTINE) for errand, stand in stands if stand]
    return min(plans, key=lambda plan: len(plan.path), default=None)


def way_home(mind: Mind) -> Plan | None:
    for need in (Need.ROUTINE, Need.THOROUGH, Need.BOLD, Need.DESPERATE):
        home = None
        for reach in spread(mind.sheets, mind.place(mind.at), partial(tolls, mind, need, homeward=True)):
            home, spots = home or reach, mind.sheets[reach.level].spots
            if way_out := reach.routes.nearest(at for at, spot in spots.items() if spot.way_out):
                return _lay(home, reach, Errand("exit", way_out), way_out, need)
    return None


def site_needs(mind: Mind, sites: list[str]) -> dict[str, Need]:
    """For each site, how much its next errand calls for."""

    def need(site: str) -> Need:
        if site not in mind.entrances:
            return Need.ELSEWHERE if mind.sites[site] < settings().exploring.fresh_starts else Need.NEVER
        plan = next_errand(mind, mind.entrances[site])
        if not plan:
            return Need.NEVER
        # A site in the country is not worth the journey on an off chance, until the main one has been tried.
        return max(plan.need, Need.BOLD) if site and plan.need >= Need.REVISIT else plan.need

    return {site: need(site) for site in sites}


def start_afresh(mind: Mind) -> bool:
    """With nothing left anywhere, forget what failed. False once that has been done too often."""
    if not mind.temper.wary or mind.fresh_starts >= settings().exploring.fresh_starts:
        return False
    mind.fresh_starts += 1
    forget_failures(mind)
    return True


def forget_failures(mind: Mind) -> None:
    mind.era += 1
    mind.balked.clear()
    mind.settled.clear()
    mind.trip.tries = Counter({"lost": mind.trip.tries["lost"]})
