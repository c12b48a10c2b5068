"""Telling which flights of a drawing leave the level, and which way. Treads narrow as they go down."""

from math import dist
from typing import NamedTuple

from crawler.authoring.importing.foreign_map import ForeignMap
from crawler.authoring.importing.scrawl.document import Line, Point, Sketch, middle_of
from crawler.authoring.importing.scrawl.floor_plan import ScrawlFloor
from crawler.authoring.importing.settings import settings
from crawler.text.catalogue import t
from crawler.world import terrain

KINDS = {"stairs_up": terrain.UP, "stairs_down": terrain.DOWN}
"""The pictures that are stairs."""


class Flight(NamedTuple):
    top: Point
    foot: Point
    widest_tread: tuple[Point, Point]


def add_stairs(plan: ScrawlFloor, sketch: Sketch, foreign: ForeignMap) -> None:
    exits = [(picture.centre, KINDS[picture.kind]) for picture in sketch.pictures if picture.kind in KINDS]
    steps = 0
    for treads in sketch.flights:
        if way_out := _way_out(plan, _flight(treads)):
            exits.append(way_out)
        else:
            steps += 1
    for point, glyph in exits:
        if cells := plan.floor_near(point, 1):
            plan.cells[cells[0]] = glyph
        else:
            foreign.notes.append(t("import.note.stray_stairs"))
    if steps:
        foreign.notes.append(t("import.note.steps", n=steps))
    if terrain.UP in plan.cells.values():
        foreign.entrances.clear()


def _flight(treads: list[Line]) -> Flight:
    def width(tread: Line) -> float:
        return round(max(dist(tread[0], point) for point in tread), 3)

    top = treads[0]
    foot = treads[-1]
    if width(top) < width(foot):
        top, foot = foot, top
    return Flight(middle_of(top), middle_of(foot), (top[0], max(top, key=lambda at: dist(top[0], at))))


def _way_out(plan: ScrawlFloor, flight: Flight) -> tuple[Point, str] | None:
    """Where a flight leaves the level, and its glyph. None if it is only steps within the level."""
    length = dist(flight.top, flight.foot)
    left, right = flight.widest_tread
    if not length or dist(left, right) > settings().scrawl.widest_flight * length:
        return None

    def leads_on(start: Point, end: Point) -> bool:
        """Whether there is floor or a door just past the end of a line, with no wall before it."""
        span = dist(start, end) or 1
        for squares in (0.25, 0.75):
            x = end[0] + (end[0] - start[0]) * squares / span
            y = end[1] + (end[1] - start[1]) * squares / span
            glyph = plan.cells.get(plan.cell_at((x, y)))
            if not glyph:
                return _is_near_a_door(plan, (x, y))
        return True

    def just_inside(end: Point, other: Point) -> Point:
        share = min(0.25 / length, 0.5)
        return end[0] + (other[0] - end[0]) * share, end[1] + (other[1] - end[1]) * share

    open_above = leads_on(flight.foot, flight.top)
    open_below = leads_on(flight.top, flight.foot)
    if open_above and open_below and not (leads_on(left, right) or leads_on(right, left)):
        return None
    goes_up = open_below and not open_above
    ends = [just_inside(flight.foot, flight.top), just_inside(flight.top, flight.foot)]
    if goes_up:
        ends.reverse()
    # A flight may be drawn out over the rock, and then only its near end is by any floor.
    point = ends[0] if plan.floor_near(ends[0], 0.5) else ends[1]
    return point, terrain.UP if goes_up else terrain.DOWN


def _is_near_a_door(plan: ScrawlFloor, point: Point) -> bool:
    """A door is narrower than its passage, so a line down the middle may meet the wall beside it."""
    x, y = plan.cell_at(point)
    near = [(x, y), (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    return any(plan.cells.get(pos, terrain.WALL) in terrain.THRESHOLDS for pos in near)
