"""A level with figures written on some of its rooms, such as how many died there."""

from collections.abc import Sequence

from crawler.authoring.drawing import masks
from crawler.authoring.drawing.plan import Note, Plan, level_heading, middle, room_cells
from crawler.core.geometry import Pos
from crawler.world import grid
from crawler.world.site import Site


def plan(site: Site, tolls: Sequence[tuple[Pos, int, str]]) -> Plan:
    """Each toll is a room's key cell or any other cell, its figure, and its line in the key."""
    drawn, rooms = Plan(level_heading(site), masks.faced(site.cells)), room_cells(site, site.rooms)
    for at, figure, line in tolls:
        cell = middle(rooms[at], site.stairs) if at in rooms else at
        if grid.cell(drawn.rows, cell) != grid.UNKNOWN:
            drawn.labels[cell] = str(figure)
        drawn.key.append(Note("", line))
    return drawn.cropped()
