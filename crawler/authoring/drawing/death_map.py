"""A level with the number of deaths written on its deadliest rooms, for `crawler sim`."""

from collections.abc import Sequence

from crawler.authoring.drawing import masks
from crawler.authoring.drawing.plan import Plan, level_heading
from crawler.core.geometry import Pos
from crawler.documents.module.entries import KeyEntry
from crawler.world import grid, terrain
from crawler.world.level import Site
from crawler.world.room_labels import middle, room_cells


def plan(site: Site, tolls: Sequence[tuple[Pos, int, str]]) -> Plan:
    """Each toll is a cell (a room's key cell stands for the room), its deaths, and its line in the key."""
    drawn = Plan(level_heading(site), masks.without_deep_rock(site.cells))
    rooms = room_cells(site, site.rooms)
    for at, deaths, line in tolls:
        cell = middle(rooms[at], site.stairs) if at in rooms else at
        if grid.cell(drawn.rows, cell) != terrain.UNKNOWN:
            drawn.labels[cell] = str(deaths)
        drawn.key.append(KeyEntry("", line))
    return drawn.cropped()
