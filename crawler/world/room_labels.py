"""Where a room's number goes on a map, and in what order rooms are numbered."""

from collections.abc import Collection, Iterable

from crawler.core.geometry import Pos
from crawler.world.level import Site


def reading_order(at: Pos) -> tuple[int, int]:
    x, y = at
    return y, x


def middle(cells: Collection[Pos], taken: Collection[Pos]) -> Pos:
    """The best cell for a room's number: the one nearest its centre that is not taken."""
    x, y = (sum(axis) / len(cells) for axis in zip(*cells, strict=True))
    return min(cells, key=lambda at: (at in taken, (at[0] - x) ** 2 + (at[1] - y) ** 2, at))


def room_cells(site: Site, cells: Iterable[Pos]) -> dict[Pos, list[Pos]]:
    """Groups cells by their room, which is known by the cell that holds its key."""
    rooms: dict[Pos, list[Pos]] = {}
    for at in cells:
        rooms.setdefault(site.rooms[at], []).append(at)
    return rooms
