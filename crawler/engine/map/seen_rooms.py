"""The rooms on the party's map, numbered alike on the screen and on paper."""

from typing import NamedTuple

from crawler.content.adventure import text_now
from crawler.core.geometry import Pos
from crawler.engine.map import mapping
from crawler.engine.model.context import Context
from crawler.world import grid, terrain
from crawler.world.room_labels import middle, reading_order, room_cells


class SeenRoom(NamedTuple):
    at: Pos
    """Where its number goes."""
    name: str
    text: str
    cells: list[Pos]
    """Those that are on the map."""


def seen_rooms(ctx: Context, level: str) -> list[SeenRoom]:
    """In the order in which they lie, since the author's own would tell of rooms not yet found."""
    site = ctx.sites[level]
    rows = mapping.known_rows(ctx, level)
    done = ctx.state.sites[level].done
    charted = (at for at in site.rooms if grid.cell(rows, at) != terrain.UNKNOWN)
    taken = {*ctx.state.charts[level].notes, *grid.find(rows, terrain.STAIRS)}
    rooms = []
    for key_cell, cells in room_cells(site, charted).items():
        room = site.room(key_cell)
        if room and "described" in done.get(key_cell, ()):
            floor = [at for at in cells if grid.cell(rows, at) in terrain.WALKABLE]
            at = middle(floor or cells, taken)
            rooms.append(SeenRoom(at, room.name, text_now(room, ctx.state.flags), cells))
    return sorted(rooms, key=lambda room: reading_order(room.at))
