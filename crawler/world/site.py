"""An adventure's levels, read from their pictures and legends into what the game looks things up in."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import islice
from textwrap import dedent

from msgspec.structs import replace

from crawler.content import limits
from crawler.content.adventure import Adventure, Closure, Door, Level, Place, Room, Trigger
from crawler.core.geometry import Pos, neighbours
from crawler.world import grid
from crawler.world.spots import Spots

START = "@"
_LAIR_CELLS = 24

_DRAWN = {glyph: glyph for glyph in grid.TERRAIN if glyph != grid.FOUND_DOOR}
_DRAWN |= {" ": grid.WALL, START: grid.FLOOR}
_GLYPHS = {name: glyph for glyph, name in grid.TERRAIN.items() if glyph in _DRAWN}
_NOTHING = Place()
TERRAIN_NAMES = list(_GLYPHS)
_LOOKALIKES = {
    "\u2018\u2019": "a curly quote: an open door is a straight '",
    "\u201c\u201d": 'a curly quote: a rope is a straight "',
    "\u00a0\u2007\u202f\u3000": "a special space: use an ordinary one",
    "\u200b\u200c\u200d\u2060\ufeff": "an invisible character: delete it",
    "\u2026": "an ellipsis that an editor has made of three dots",
}

Key = tuple[str | int, ...]
Landing = tuple[str, Pos]


class SiteError(Exception):
    """A fault in a level. `key` leads to it in the adventure, and `row` counts within a grid's text."""

    def __init__(
        self,
        message: str,
        key: Key,
        row: int | None = None,
        cell: Pos | None = None,
        mend: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(message)
        self.key, self.row, self.cell = key, row, cell
        self.mend = mend
        """Changes the adventure so that the rest of it can still be checked."""


Report = Callable[[SiteError], None]


def _refuse(fault: SiteError) -> None:
    raise fault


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
        firsts = {pos: cells[0] for name, cells in self.marks.items() if name != START for pos in cells}
        keys = {pos: firsts.get(pos, pos) for pos, place in self.places.items() if place.room}
        for pos in grid.flood(self.cells, list(keys), lambda at: grid.is_roomy(self.cells, at)):
            if pos not in keys:
                keys[pos] = next(keys[near] for near in neighbours(pos) if near in keys)
        return keys

    @cached_property
    def lamp_spots(self) -> Spots:
        return Spots(self.lamps)

    @cached_property
    def lair_spots(self) -> Spots:
        return Spots(self.lairs)

    def lairs_at(self, cells: list[Pos]) -> list[Pos]:
        """These cells if monsters are keyed there, or else the lairs in their rooms."""
        if self.place(cells[0]).monsters:
            return cells
        rooms = {self.rooms[at] for at in cells if at in self.rooms}
        return [at for at in self.lairs if self.rooms.get(at) in rooms]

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

    @cached_property
    def triggers(self) -> list[tuple[list[Pos], int, Trigger]]:
        """Each with the cells of its legend entry, and its number there."""
        entries = sorted(self.level.legend.items())
        return [
            (self.marks[name], n, trigger)
            for name, place in entries
            for n, trigger in enumerate(place.triggers)
        ]

    def room(self, pos: Pos) -> Room | None:
        return self.places[self.rooms[pos]].room if pos in self.rooms else None


def build_sites(adventure: Adventure, report: Report = _refuse) -> dict[str, Site]:
    """With a `report` that does not raise, it goes on past each fault that it can."""
    if sum(_area(level.grid) for level in adventure.levels) > limits.CELLS:
        raise SiteError(f"all the grids together may have at most {limits.CELLS:,} cells", ("levels",))
    sites: dict[str, Site] = {}
    ordered = [_read_level(level, index, report) for index, level in enumerate(adventure.levels)]
    for index, site in enumerate(ordered):
        if sites.setdefault(site.id, site) is not site:
            report(SiteError(f"two levels have the id {site.id!r}", ("levels", index, "id")))
    entered = {site.level for site in adventure.region.sites.values()} if adventure.region else set()
    entrances = {index for index, site in enumerate(ordered) if not index or site.id in entered}
    for index in range(len(ordered)):
        _link_stairs(ordered, index, entrances, report)
    for index in sorted(entrances):
        _choose_start(ordered[index], index, report)
    return sites


def _area(drawing: str) -> int:
    """Short rows are filled out with wall, so it is the rectangle that counts."""
    rows = _rows(drawing)
    return len(rows) * max(map(len, rows))


def _rows(drawing: str) -> list[str]:
    lines = [line.rstrip() for line in drawing.split("\n")]
    return dedent("\n".join(lines)).strip("\n").split("\n")


def blank_lines_above(drawing: str) -> int:
    return next((row for row, line in enumerate(drawing.split("\n")) if line.strip()), 0)


def picture(drawing: str, key: Key, report: Report = _refuse) -> tuple[list[str], int]:
    """The grid's rows, and how many blank lines stood above them."""
    rows, skipped = _rows(drawing), blank_lines_above(drawing)
    for y, row in enumerate(rows):
        if "\t" in row:
            x = row.index("\t") + 1
            message = f"a tab in the grid, in row {y + 1}, column {x}, has no fixed width: use spaces"
            report(SiteError(message, key, skipped + y, (x, y + 1)))
    if not any(rows):
        raise SiteError("the grid is empty", key)
    if max(len(rows), *map(len, rows)) > limits.GRID_SIDE:
        raise SiteError(f"a grid may be at most {limits.GRID_SIDE} cells a side", key)
    return [row.replace("\t", " ") for row in rows], skipped


def _stray(glyph: str, cells: list[Pos], level: Level) -> str:
    (x, y), more = cells[0], f" (and {len(cells) - 1} more)" * (len(cells) > 1)
    what = next((why for glyphs, why in _LOOKALIKES.items() if glyph in glyphs), "")
    near = [
        name
        for name in (glyph.swapcase(), unicodedata.normalize("NFKC", glyph))
        if name != glyph and name in (*level.legend, *_DRAWN)
    ]
    hint = f" (did you mean {near[0]!r}?)" if near and not what else ""
    return f"{glyph!r} in row {y}, column {x} of the grid{more} is {what or 'not in the legend'}{hint}"


def _read_level(level: Level, index: int, report: Report) -> Site:
    key: Key = ("levels", index)
    drawn, skipped = picture(level.grid, (*key, "grid"), report)
    width = max(map(len, drawn))
    cells = [[grid.WALL] * (width + 2) for _ in range(len(drawn) + 2)]
    marks: dict[str, list[Pos]] = {name: [] for name in (*sorted(level.legend), START)}
    strays: dict[str, list[Pos]] = {}
    for y, row in enumerate(drawn, 1):
        for x, glyph in enumerate(row, 1):
            if glyph in marks:
                marks[glyph].append((x, y))
            elif glyph not in _DRAWN:
                strays.setdefault(glyph, []).append((x, y))
            # A legend entry takes its glyph over whole, so new terrain never changes an old map.
            cells[y][x] = grid.FLOOR if glyph in level.legend else _DRAWN.get(glyph, grid.FLOOR)
    for glyph, found in strays.items():
        mend = partial(level.legend.setdefault, glyph, Place())
        report(
            SiteError(_stray(glyph, found, level), (*key, "grid"), skipped + found[0][1] - 1, found[0], mend)
        )

    places: dict[Pos, Place] = {}
    for name, place in sorted(level.legend.items()):
        entry, forget = (*key, "legend", name), partial(level.legend.update, {name: Place()})
        for at in place.at:
            if 1 <= at[0] <= width and 1 <= at[1] <= len(drawn):
                marks[name].append(at)
            else:
                report(
                    SiteError(
                        f"{list(at)} is outside the grid, which is {width} by {len(drawn)}", (*entry, "at")
                    )
                )
        if not marks[name] and not place.at:
            message = f"legend entry {name!r} is nowhere in the grid and has no `at`"
            report(SiteError(message, entry, mend=partial(level.legend.pop, name)))
        for x, y in marks[name]:
            if (x, y) in places:
                report(SiteError(f"two legend entries stand at [{x}, {y}]", entry, cell=(x, y)))
            places[x, y] = place
            cells[y][x] = _ground(place, cells[y][x])
        if marks[name] and (why := _misplaced(place, [cells[y][x] for x, y in marks[name]])):
            report(SiteError(why, entry, cell=marks[name][0], mend=None if place.at else forget))
    rows = ["".join(row) for row in cells]
    return Site(level.id or str(index + 1), level, rows, dict(sorted(places.items())), marks)


def _ground(place: Place, drawn: str) -> str:
    if place.door:
        return grid.SECRET_DOOR if place.door.secret else grid.GATE if place.door.portcullis else grid.DOOR
    if place.drop:
        return grid.ROPE if place.drop.rope else grid.DROP
    if place.dig:
        return grid.CAVE_IN
    if place.stairs:
        return grid.UP if place.stairs.direction == "up" else grid.DOWN
    return glyph_of(place.terrain) if place.terrain in _GLYPHS else drawn


def glyph_of(terrain: str) -> str:
    return _GLYPHS[terrain]


def _misplaced(place: Place, glyphs: list[str]) -> str:
    if place.door and place.chest:
        return "one cell cannot hold both a door and a chest"
    if place.terrain and place.terrain not in _GLYPHS:
        return f"unknown terrain {place.terrain!r}: use {', '.join(_GLYPHS)}"
    needs_floor = (place.monsters or place.items or place.chest or place.room) and not (
        place.door or place.drop or place.dig
    )
    if needs_floor and any(glyph not in grid.WALKABLE for glyph in glyphs):
        return "rooms, monsters, items and chests need a cell that can be walked on"
    return ""


def _plain_stairs(site: Site, glyph: str) -> list[Pos]:
    return [pos for pos in grid.find(site.cells, glyph) if not site.place(pos).stairs]


def _link_stairs(sites: list[Site], index: int, entrances: set[int], report: Report) -> None:
    """Plain flights pair off with those of the next level in reading order; the rest lead out.

    A level that is entered from outside begins a dungeon of its own, and pairs with nothing before it.
    """
    site = sites[index]
    for glyph, opposite, other in ((grid.UP, grid.DOWN, index - 1), (grid.DOWN, grid.UP, index + 1)):
        flights = _plain_stairs(site, glyph)
        site.stairs |= dict.fromkeys(flights)
        if not flights or not 0 <= other < len(sites) or max(index, other) in entrances:
            continue
        if landings := _plain_stairs(sites[other], opposite):
            site.stairs |= {
                pos: (sites[other].id, landings[min(n, len(landings) - 1)]) for n, pos in enumerate(flights)
            }
        else:
            message = (
                f"stairs do not meet: {glyph!r} leads to level {sites[other].id!r}, with no {opposite!r}"
            )
            report(SiteError(message, ("levels", index, "grid"), cell=flights[0]))

    for name, place in site.level.legend.items():
        if not (stairs := place.stairs):
            continue
        landing: Landing | None = None
        if stairs.to:
            key, mark = ("levels", index, "legend", name, "stairs"), stairs.place or name
            there = next((other for other in sites if other.id == stairs.to), None)
            cells = there.marks.get(mark) if there else None
            if there and cells and grid.cell(there.cells, cells[0]) in grid.WALKABLE:
                landing = (there.id, cells[0])
            elif there:
                report(
                    SiteError(
                        f"these stairs do not meet: level {stairs.to!r} has no floor marked {mark!r}", key
                    )
                )
            else:
                report(SiteError(f"no level has the id {stairs.to!r}", key))
        site.stairs |= dict.fromkeys(site.marks[name], landing)


def _choose_start(site: Site, index: int, report: Report) -> None:
    """At `@`, else at a way out, else on the first floor cell. There is always a way out."""
    exits = [pos for pos, landing in site.stairs.items() if landing is None]
    ways_up = [pos for pos in exits if grid.cell(site.cells, pos) == grid.UP]
    candidates = site.marks[START] or ways_up or grid.find(site.cells, grid.FLOOR + grid.CAVE) or exits
    if not candidates:
        report(SiteError(f"level {site.id!r} has no floor to start on", ("levels", index, "grid")))
        return
    site.start = candidates[0]
    if not ways_up:
        grid.put(site.cells, site.start, grid.UP)
        site.stairs[site.start] = None
