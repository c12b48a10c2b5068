"""Reading an adventure's grids and legends into a `Site` for each level, and linking their stairs."""

import unicodedata
from collections.abc import Callable
from functools import partial
from textwrap import dedent

from crawler.content import limits
from crawler.content.adventure import Adventure, Level, Place, Stairs
from crawler.core.errors import PhraseError
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.world import grid, terrain
from crawler.world.level import START, Landing, Site

Key = tuple[str | int, ...]
"""The keys and indexes that lead to something in an adventure."""


class MapError(PhraseError):
    """A fault in a level. `key` leads to it in the adventure, and `row` counts within a grid's text."""

    def __init__(
        self,
        phrase: Phrase,
        key: Key,
        *,
        row: int | None = None,
        cell: Pos | None = None,
        mend: Callable[[], object] | None = None,
        missing_entry: str = "",
    ) -> None:
        super().__init__(phrase)
        self.key = key
        self.row = row
        self.cell = cell
        self.mend = mend
        """Changes the adventure so that the rest of it can still be checked."""
        self.missing_entry = missing_entry
        """The glyph, if the fault is that the legend has no entry for it."""


Report = Callable[[MapError], None]
"""Is told of each fault. If it returns, reading goes on."""


def raise_fault(fault: MapError) -> None:
    raise fault


def picture(drawing: str, key: Key, report: Report = raise_fault) -> tuple[list[str], int]:
    """The rows of a grid as an author typed it, and how many blank lines stood above them."""
    rows = _trimmed_rows(drawing)
    skipped = blank_lines_above(drawing)
    for y, row in enumerate(rows):
        if "\t" in row:
            x = row.index("\t") + 1
            report(MapError(say("bad_map.tab", row=y + 1, column=x), key, row=skipped + y, cell=(x, y + 1)))
    if not any(rows):
        raise MapError(say("bad_map.empty"), key)
    if max(len(rows), *map(len, rows)) > limits.GRID_SIDE:
        raise MapError(say("bad_map.too_wide", most=limits.GRID_SIDE), key)
    return [row.replace("\t", " ") for row in rows], skipped


def cell_count(drawing: str) -> int:
    """Short rows are filled out with wall, so it is the rectangle that counts."""
    rows = _trimmed_rows(drawing)
    return len(rows) * max(map(len, rows))


def blank_lines_above(drawing: str) -> int:
    return next((row for row, line in enumerate(drawing.split("\n")) if line.strip()), 0)


def _trimmed_rows(drawing: str) -> list[str]:
    lines = [line.rstrip() for line in drawing.split("\n")]
    return dedent("\n".join(lines)).strip("\n").split("\n")


_DRAWN = {glyph: glyph for glyph in terrain.GLYPHS_BY_NAME.values()} | {
    " ": terrain.WALL,
    START: terrain.FLOOR,
}
"""The terrain that each character of a grid stands for, unless the legend takes it over."""
_LOOKALIKES = {
    "single_quote": "\u2018\u2019",
    "double_quote": "\u201c\u201d",
    "space": "\u00a0\u2007\u202f\u3000",
    "invisible": "\u200b\u200c\u200d\u2060\ufeff",
    "ellipsis": "\u2026",
}
"""Characters that a word processor puts in place of those that were typed."""


def build_sites(adventure: Adventure, report: Report = raise_fault) -> dict[str, Site]:
    """Every level, by its id. With a `report` that does not raise, it goes on past each fault that it can."""
    ordered = [_LevelReader(level, index, report).read() for index, level in enumerate(adventure.levels)]
    sites: dict[str, Site] = {}
    for index, site in enumerate(ordered):
        if site.id in sites:
            report(MapError(say("bad_map.same_id", id=repr(site.id)), ("levels", index, "id")))
        else:
            sites[site.id] = site
    entered = {site.level for site in adventure.region.sites.values()} if adventure.region else set()
    entrances = {index for index, site in enumerate(ordered) if index == 0 or site.id in entered}
    for index in range(len(ordered)):
        _link_plain_stairs(ordered, index, entrances, report)
        _link_keyed_stairs(ordered, index, report)
    for index in sorted(entrances):
        _choose_start(ordered[index], index, report)
    return sites


class _LevelReader:
    """Turns one level's grid and legend into a `Site`, which has no stairs or start yet."""

    def __init__(self, level: Level, index: int, report: Report) -> None:
        self.level = level
        self.id = level.id or str(index + 1)
        self.key: Key = ("levels", index)
        self.report = report
        self.drawn, self.skipped = picture(level.grid, (*self.key, "grid"), report)
        self.width, self.height = max(map(len, self.drawn)), len(self.drawn)
        self.cells = [[terrain.WALL] * (self.width + 2) for _ in range(self.height + 2)]
        self.marks: dict[str, list[Pos]] = {name: [] for name in (*sorted(level.legend), START)}
        self.places: dict[Pos, Place] = {}

    def read(self) -> Site:
        self._read_grid()
        for name, place in sorted(self.level.legend.items()):
            self._read_entry(name, place)
        rows = ["".join(row) for row in self.cells]
        return Site(self.id, self.level, rows, dict(sorted(self.places.items())), self.marks)

    def _read_grid(self) -> None:
        legend = self.level.legend
        marks = self.marks
        unknown: dict[str, list[Pos]] = {}
        for y, row in enumerate(self.drawn, 1):
            cells = self.cells[y]
            for x, glyph in enumerate(row, 1):
                if glyph in marks:
                    marks[glyph].append((x, y))
                elif glyph not in _DRAWN:
                    unknown.setdefault(glyph, []).append((x, y))
                # A legend entry takes its glyph over whole, so new terrain never changes an old map.
                cells[x] = terrain.FLOOR if glyph in legend else _DRAWN.get(glyph, terrain.FLOOR)
        for glyph, found in unknown.items():
            self.report(self._unknown_glyph(glyph, found))

    def _unknown_glyph(self, glyph: str, found: list[Pos]) -> MapError:
        x, y = found[0]
        more = say("bad_map.more", n=len(found) - 1) if len(found) > 1 else ""
        lookalike = next((name for name, glyphs in _LOOKALIKES.items() if glyph in glyphs), "")
        what = say(f"bad_map.lookalike.{lookalike}" if lookalike else "bad_map.not_in_legend")
        hint = "" if lookalike else self._suggest_for(glyph)
        return MapError(
            say("bad_map.unknown_glyph", glyph=repr(glyph), row=y, column=x, more=more, what=what, hint=hint),
            (*self.key, "grid"),
            row=self.skipped + y - 1,
            cell=(x, y),
            mend=partial(self.level.legend.setdefault, glyph, Place()),
            missing_entry="" if lookalike else glyph,
        )

    def _suggest_for(self, glyph: str) -> Word:
        for other in (glyph.swapcase(), unicodedata.normalize("NFKC", glyph)):
            if other != glyph and (other in self.level.legend or other in _DRAWN):
                return say("bad_map.did_you_mean", glyph=repr(other))
        return ""

    def _read_entry(self, name: str, place: Place) -> None:
        key = (*self.key, "legend", name)
        legend = self.level.legend
        cells = self.marks[name]
        for x, y in place.at:
            if 1 <= x <= self.width and 1 <= y <= self.height:
                cells.append((x, y))
            else:
                outside = say("bad_map.outside", x=x, y=y, width=self.width, height=self.height)
                self.report(MapError(outside, (*key, "at")))
        if not cells:
            if not place.at:
                unused = say("bad_map.unused_entry", name=repr(name))
                self.report(MapError(unused, key, mend=partial(legend.pop, name)))
            return
        for x, y in cells:
            if (x, y) in self.places:
                self.report(MapError(say("bad_map.two_entries", x=x, y=y), key, cell=(x, y)))
            self.places[x, y] = place
            self.cells[y][x] = _terrain_under(place, self.cells[y][x])
        if fault := _fault_in_entry(place, [self.cells[y][x] for x, y in cells]):
            mend = None if place.at else partial(legend.update, {name: Place()})
            self.report(MapError(fault, key, cell=cells[0], mend=mend))


def _terrain_under(place: Place, drawn: str) -> str:
    """The glyph of a legend entry's cell, given the one that the grid has there."""
    asked = terrain.GLYPHS_BY_NAME.get(place.terrain)
    if place.door:
        if place.door.secret:
            return terrain.SECRET_DOOR
        if place.door.portcullis:
            return asked if asked and asked in terrain.LIFTED_DOORS else terrain.PORTCULLIS
        return asked if asked and asked in terrain.HINGED_DOORS else terrain.DOOR
    if place.drop:
        return terrain.ROPE if place.drop.rope else terrain.DROP
    if place.dig:
        return terrain.CAVE_IN
    if place.stairs:
        return terrain.UP if place.stairs.direction == "up" else terrain.DOWN
    return asked or drawn


def _fault_in_entry(place: Place, glyphs: list[str]) -> Phrase | None:
    if place.door and place.chest:
        return say("bad_map.door_and_chest")
    if place.terrain and place.terrain not in terrain.GLYPHS_BY_NAME:
        return say("bad_map.unknown_terrain", name=repr(place.terrain), known=listed(terrain.GLYPHS_BY_NAME))
    has_contents = place.monsters or place.items or place.chest or place.room
    is_barrier = place.door or place.drop or place.dig
    if has_contents and not is_barrier and any(glyph not in terrain.WALKABLE for glyph in glyphs):
        return say("bad_map.needs_floor")
    return None


def _plain_stairs(site: Site, glyph: str) -> list[Pos]:
    """The flights that are only drawn, with no legend entry to say where they lead."""
    return [pos for pos in grid.find(site.cells, glyph) if not site.place(pos).stairs]


def _link_plain_stairs(sites: list[Site], index: int, entrances: set[int], report: Report) -> None:
    """Plain flights pair off with those of the next level in reading order; the rest lead out.

    A level that is entered from outside begins a dungeon of its own, and pairs with nothing before it.
    """
    site = sites[index]
    for glyph, opposite, other in (
        (terrain.UP, terrain.DOWN, index - 1),
        (terrain.DOWN, terrain.UP, index + 1),
    ):
        flights = _plain_stairs(site, glyph)
        site.stairs |= dict.fromkeys(flights)
        if not flights or not 0 <= other < len(sites) or max(index, other) in entrances:
            continue
        there = sites[other]
        landings = _plain_stairs(there, opposite)
        if not landings:
            fault = say(
                "bad_map.no_matching_stairs", glyph=repr(glyph), level=repr(there.id), opposite=repr(opposite)
            )
            report(MapError(fault, ("levels", index, "grid"), cell=flights[0]))
            continue
        for number, pos in enumerate(flights):
            site.stairs[pos] = (there.id, landings[min(number, len(landings) - 1)])


def _link_keyed_stairs(sites: list[Site], index: int, report: Report) -> None:
    site = sites[index]
    for name, place in site.level.legend.items():
        if place.stairs:
            landing = _landing(sites, place.stairs, name, ("levels", index, "legend", name, "stairs"), report)
            site.stairs |= dict.fromkeys(site.marks[name], landing)


def _landing(sites: list[Site], stairs: Stairs, name: str, key: Key, report: Report) -> Landing | None:
    if not stairs.to:
        return None
    there = next((site for site in sites if site.id == stairs.to), None)
    if not there:
        report(MapError(say("bad_map.no_level", level=repr(stairs.to)), key))
        return None
    mark = stairs.place or name
    cells = there.marks.get(mark)
    if not cells or grid.cell(there.cells, cells[0]) not in terrain.WALKABLE:
        report(MapError(say("bad_map.no_landing", level=repr(stairs.to), mark=repr(mark)), key))
        return None
    return there.id, cells[0]


def _choose_start(site: Site, index: int, report: Report) -> None:
    """Start at `@`, else at a way out, else on the first floor cell. With no way out, one is made there."""
    exits = [pos for pos, landing in site.stairs.items() if landing is None]
    ways_up = [pos for pos in exits if grid.cell(site.cells, pos) == terrain.UP]
    candidates = site.marks[START] or ways_up or grid.find(site.cells, terrain.CLEAR_GROUND) or exits
    if not candidates:
        report(MapError(say("bad_map.no_start", level=repr(site.id)), ("levels", index, "grid")))
        return
    site.start = candidates[0]
    if not ways_up:
        grid.put(site.cells, site.start, terrain.UP)
        site.stairs[site.start] = None
