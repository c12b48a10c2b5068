"""An adventure's levels, read from their pictures and legends into what the game looks things up in."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from textwrap import dedent

from msgspec.structs import replace

from crawler.content.adventure import Adventure, Closure, Door, Level, Place, Room
from crawler.core.geometry import Pos, neighbours
from crawler.world import grid

START = "@"
LARGEST_SIDE = 1000
_LAIR_CELLS = 24

_DRAWN = {glyph: glyph for glyph in grid.TERRAIN if glyph != grid.FOUND_DOOR}
_DRAWN |= {" ": grid.WALL, START: grid.FLOOR}
_GLYPHS = {name: glyph for glyph, name in grid.TERRAIN.items() if glyph in _DRAWN}
_NOTHING = Place()

Key = tuple[str | int, ...]
Landing = tuple[str, Pos]


class SiteError(Exception):
    """A fault in a level. `key` leads to it in the adventure, and `row` counts within a grid."""

    def __init__(self, message: str, key: Key, row: int | None = None) -> None:
        super().__init__(message)
        self.key = key
        self.row = row


@dataclass
class Site:
    """The unchanging facts of one level. A rim of wall is added, so cell (1, 1) is the grid's first."""

    id: str
    level: Level
    cells: list[str]
    places: dict[Pos, Place]
    marks: dict[str, list[Pos]]
    stairs: dict[Pos, Landing | None] = field(default_factory=dict)
    """Where each flight leads. None is out of the dungeon."""
    start: Pos = (0, 0)
    outdoors: bool = False

    def place(self, pos: Pos) -> Place:
        return self.places.get(pos, _NOTHING)

    def closure(self, pos: Pos) -> Closure:
        place = self.place(pos)
        if grid.cell(self.cells, pos) == grid.GATE:
            gate = place.door or Door(difficulty="hard")
            return replace(gate, stuck=True, material="iron", portcullis=True)
        return place.chest or place.door or Door()

    @cached_property
    def rooms(self) -> dict[Pos, Pos]:
        """For each cell of a keyed room, the cell that holds its key."""
        keys = {pos: self.marked_like(pos)[0] for pos, place in self.places.items() if place.room}
        for pos in grid.flood(self.cells, list(keys), lambda at: grid.is_roomy(self.cells, at)):
            if pos not in keys:
                keys[pos] = next(keys[near] for near in neighbours(pos) if near in keys)
        return keys

    @cached_property
    def lamps(self) -> dict[Pos, int]:
        return {pos: place.light for pos, place in self.places.items() if place.light}

    @cached_property
    def lairs(self) -> dict[Pos, list[Pos]]:
        """Each cell keyed with monsters, and the floor round it that they may be standing on."""

        def ground(lair: Pos) -> list[Pos]:
            cells = grid.flood(self.cells, [lair], lambda at: grid.is_open_ground(self.cells, at))
            return list(islice(cells, _LAIR_CELLS))

        return {pos: ground(pos) for pos, place in self.places.items() if place.monsters}

    def marked_like(self, pos: Pos) -> list[Pos]:
        return next(cells for cells in self.marks.values() if pos in cells)

    def room(self, pos: Pos) -> Room | None:
        return self.places[self.rooms[pos]].room if pos in self.rooms else None


def build_sites(adventure: Adventure) -> dict[str, Site]:
    sites: dict[str, Site] = {}
    for index, level in enumerate(adventure.levels):
        site = _read_level(level, index)
        if site.id in sites:
            raise SiteError(f"two levels have the id {site.id!r}", ("levels", index, "id"))
        sites[site.id] = site
    ordered = list(sites.values())
    entered = {site.level for site in adventure.region.sites.values()} if adventure.region else set()
    entrances = {index for index, site in enumerate(ordered) if not index or site.id in entered}
    for index in range(len(ordered)):
        _link_stairs(ordered, index, entrances)
    for index in sorted(entrances):
        _choose_start(ordered[index], index)
    return sites


def picture(drawing: str, key: Key) -> tuple[list[str], int]:
    """The grid's rows, and how many blank lines stood above them."""
    lines = [line.rstrip() for line in drawing.split("\n")]
    for row, line in enumerate(lines):
        if "\t" in line:
            raise SiteError("a tab in the grid has no fixed width: use spaces", key, row)
    rows = dedent("\n".join(lines)).strip("\n").split("\n")
    if not any(rows):
        raise SiteError("the grid is empty", key)
    if max(len(rows), *map(len, rows)) > LARGEST_SIDE:
        raise SiteError(f"a grid may be at most {LARGEST_SIDE} cells a side", key)
    return rows, next(row for row, line in enumerate(lines) if line)


def _read_level(level: Level, index: int) -> Site:
    key: Key = ("levels", index)
    drawn, skipped = picture(level.grid, (*key, "grid"))
    width = max(map(len, drawn))
    cells = [[grid.WALL] * (width + 2) for _ in range(len(drawn) + 2)]
    marks: dict[str, list[Pos]] = {name: [] for name in (*sorted(level.legend), START)}
    for y, row in enumerate(drawn, 1):
        for x, glyph in enumerate(row, 1):
            if glyph in marks:
                marks[glyph].append((x, y))
            elif glyph not in _DRAWN:
                message = f"{glyph!r} in row {y}, column {x} of the grid is not in the legend"
                raise SiteError(message, (*key, "grid"), skipped + y - 1)
            # A legend entry takes its glyph over whole, so new terrain never changes an old map.
            cells[y][x] = grid.FLOOR if glyph in level.legend else _DRAWN[glyph]
    places: dict[Pos, Place] = {}
    for name, place in sorted(level.legend.items()):
        entry = (*key, "legend", name)
        marks[name] += place.at
        if not marks[name]:
            raise SiteError(f"legend entry {name!r} is nowhere in the grid and has no `at`", entry)
        for x, y in marks[name]:
            if not (1 <= x <= width and 1 <= y <= len(drawn)):
                raise SiteError(f"[{x}, {y}] is outside the grid", (*entry, "at"))
            if (x, y) in places:
                raise SiteError(f"two legend entries stand at [{x}, {y}]", entry)
            places[x, y] = place
            cells[y][x] = _ground(place, cells[y][x], entry)
    rows = ["".join(row) for row in cells]
    return Site(level.id or str(index + 1), level, rows, dict(sorted(places.items())), marks)


def _ground(place: Place, drawn: str, key: Key) -> str:
    if place.door and place.chest:
        raise SiteError("one cell cannot hold both a door and a chest", key)
    if place.door:
        return grid.SECRET_DOOR if place.door.secret else grid.GATE if place.door.portcullis else grid.DOOR
    if place.drop:
        return grid.ROPE if place.drop.rope else grid.DROP
    if place.dig:
        return grid.CAVE_IN
    if place.stairs:
        return grid.UP if place.stairs.direction == "up" else grid.DOWN
    if place.terrain and place.terrain not in _GLYPHS:
        raise SiteError(f"unknown terrain {place.terrain!r}: use {', '.join(_GLYPHS)}", (*key, "terrain"))
    glyph = _GLYPHS[place.terrain] if place.terrain else drawn
    if glyph not in grid.WALKABLE and (place.monsters or place.items or place.chest or place.room):
        raise SiteError("rooms, monsters, items and chests need a cell that can be walked on", key)
    return glyph


def _plain_stairs(site: Site, glyph: str) -> list[Pos]:
    return [pos for pos in grid.find(site.cells, glyph) if not site.place(pos).stairs]


def _link_stairs(sites: list[Site], index: int, entrances: set[int]) -> None:
    """Plain flights pair off with those of the next level in reading order; the rest lead out.

    A level that is entered from outside begins a dungeon of its own, and pairs with nothing before it.
    """
    site = sites[index]
    for glyph, opposite, other in ((grid.UP, grid.DOWN, index - 1), (grid.DOWN, grid.UP, index + 1)):
        for nth, pos in enumerate(_plain_stairs(site, glyph)):
            site.stairs[pos] = None
            if 0 <= other < len(sites) and max(index, other) not in entrances:
                landings = _plain_stairs(sites[other], opposite)
                if not landings:
                    message = f"{glyph!r} leads to level {sites[other].id!r}, which has no {opposite!r}"
                    raise SiteError(message, ("levels", index, "grid"))
                site.stairs[pos] = (sites[other].id, landings[min(nth, len(landings) - 1)])
    for name, place in site.level.legend.items():
        if not (stairs := place.stairs):
            continue
        landing: Landing | None = None
        if stairs.to:
            key = ("levels", index, "legend", name, "stairs")
            there = next((other for other in sites if other.id == stairs.to), None)
            if there is None:
                raise SiteError(f"no level has the id {stairs.to!r}", key)
            cells = there.marks.get(stairs.place or name)
            if not cells or grid.cell(there.cells, cells[0]) not in grid.WALKABLE:
                raise SiteError(f"level {stairs.to!r} has no floor marked {stairs.place or name!r}", key)
            landing = (there.id, cells[0])
        site.stairs |= dict.fromkeys(site.marks[name], landing)


def _choose_start(site: Site, index: int) -> None:
    """At `@`, else at a way out, else on the first floor cell. There is always a way out."""
    exits = [pos for pos, landing in site.stairs.items() if landing is None]
    ways_up = [pos for pos in exits if grid.cell(site.cells, pos) == grid.UP]
    candidates = site.marks[START] or ways_up or grid.find(site.cells, grid.FLOOR + grid.CAVE) or exits
    if not candidates:
        raise SiteError(f"level {site.id!r} has no floor to start on", ("levels", index, "grid"))
    site.start = candidates[0]
    if not ways_up:
        grid.put(site.cells, site.start, grid.UP)
        site.stairs[site.start] = None
