"""What explains the level map: the names written on it, its list of places, and its legend."""

from textwrap import wrap

from rich.cells import cell_len
from rich.text import Text

from crawler.core.geometry import Pos
from crawler.engine.scene import Figure, Scene
from crawler.frontend.places import Place
from crawler.text.catalogue import t, templates
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line
from crawler.tui.widgets import tiles
from crawler.tui.widgets.pane import Pane
from crawler.world import grid, terrain

LEGEND_ROWS = 2
GAP = "  "
_NEVER_HIDDEN = terrain.STAIRS + terrain.SHUT_DOORS + terrain.OBSTACLES
_FIRST_IN_LEGEND = ("actor", "trap")
_MARKED = ("lead", "note")
_DANGERS = ("trap", "clue")
_SIGN_STYLES = {"room": "title", "stairs": "good", "lead": "warning", "note": "magic"}


def with_one_party_mark(scene: Scene) -> Scene:
    """The members' own numbers would be taken for those of rooms."""
    figures = {at: figure for at, figure in scene.figures.items() if figure.look != "hero"}
    for at, figure in figures.items():
        if figure.look == "actor":
            figures[at] = Figure("actor", "@")
    return scene._replace(figures=figures)


def with_notes_and_leads(look: Look, scene: Scene, places: list[Place]) -> Scene:
    """Each keeps the sign of what it is about. A creature or a danger is never drawn over."""
    figures = dict(scene.figures)
    for place in places:
        under = figures.get(place.at)
        if place.kind not in _MARKED or (under and (under.mark.strip() or under.look in _DANGERS)):
            continue
        glyph = grid.cell(scene.rows, place.at, terrain.UNKNOWN)
        sign = look.tiles[place.kind].glyph[0]
        if place.kind == "lead" and (under or glyph in _NEVER_HIDDEN):
            tile = look.tiles[under.look if under else scene.tiles[glyph]]
            sign = tile.small or tile.glyph.replace("@", "").strip()[-1:] or sign
        figures[place.at] = Figure(place.kind, sign)
    return scene._replace(figures=figures)


class RoomLabels:
    """Writes each room's number and name in it, or only its number if the name has no clear space."""

    def __init__(self, scene: Scene, places: list[Place], *, small: bool) -> None:
        self.letters: dict[Pos, str] = {}
        """What to write in each cell."""
        self._scene = scene
        # A character of the small map is one cell wide and two deep. Otherwise a cell has two characters.
        self._per_cell = 1 if small else 2
        self._depth = 2 if small else 1
        rooms = [place for place in places if place.kind == "room"]
        self._owners = {at: room.sign for room in rooms for at in room.cells}
        for room in rooms:
            for lines in _wordings(room):
                if self._write(room, lines):
                    break

    def _write(self, room: Place, lines: list[str]) -> bool:
        x, y = room.at
        for centre in sorted(room.cells, key=lambda at: abs(at[0] - x) + abs(at[1] - y)):
            letters = self._laid_out(lines, centre)
            if all(self._is_clear(at, room, is_a_name=lines != [room.sign]) for at in letters):
                self.letters |= letters
                return True
        return False

    def _laid_out(self, lines: list[str], centre: Pos) -> dict[Pos, str]:
        x, y = centre
        size = self._per_cell
        top = y - y % self._depth - len(lines) // 2 * self._depth
        letters = {}
        for row, line in enumerate(lines):
            pieces = [line[n : n + size].ljust(size) for n in range(0, len(line), size)]
            for column, piece in enumerate(pieces):
                letters[x - len(pieces) // 2 + column, top + row * self._depth] = piece
        return letters

    def _is_clear(self, at: Pos, room: Place, *, is_a_name: bool) -> bool:
        x, y = at
        cells = [(x, y + below) for below in range(self._depth)]
        if at in self.letters or any(cell in self._scene.figures for cell in cells):
            return False
        if any(grid.cell(self._scene.rows, cell, terrain.UNKNOWN) in _NEVER_HIDDEN for cell in cells):
            return False
        return not is_a_name or all(self._owners.get(cell) == room.sign for cell in cells)


def _wordings(room: Place) -> list[list[str]]:
    """A label on one line, then on two and three, and last of all the number alone."""
    label = f"{room.sign} {room.name}"
    if any(cell_len(letter) != 1 for letter in label):
        return [[room.sign]]
    widths = (len(label), len(label) * 2 // 3, len(label) // 2, len(label) // 3)
    return [*(wrap(label, max(1, width), break_long_words=False) for width in widths), [room.sign]]


def legend(look: Look, scene: Scene, places: list[Place], width: int, *, small: bool) -> Text:
    """The signs that are on this map, as it draws them. Figures come first, if not all fit."""
    cells: dict[str, tiles.Cell] = {
        place.kind: tiles.Cell("", tiles.INKED, Figure(place.kind, look.tiles[place.kind].glyph[0]), "")
        for place in places
        if place.kind in _MARKED
    }
    glyphs = sorted({*"".join(scene.rows)} - {terrain.UNKNOWN})
    for at, figure in sorted(scene.figures.items(), key=lambda each: each[1].look not in _FIRST_IN_LEGEND):
        cells.setdefault(figure.look, tiles.cell_at(scene, at))
    for name in (scene.tiles[glyph] for glyph in glyphs):
        # On the small map plain ground is only a colour.
        if look.tiles[name].ink or not small:
            cells.setdefault(name, tiles.Cell(name, tiles.INKED, None, ""))
    rows = [Text(" ")]
    for name, cell in cells.items():
        key = next((key for key in (f"legend.{name}", f"drawing.symbol.{name}") if key in templates()), "")
        if not key:
            continue
        sign, style = tiles.drawn_small(look, cell, cell) if small else tiles.drawn(look, cell)
        entry = Text.assemble((sign, style), (f" {t(key)}{GAP}", look.style("quiet")))
        if rows[-1].cell_len + entry.cell_len - len(GAP) > width:
            rows.append(Text(" "))
        rows[-1] += entry
    return Text("\n", no_wrap=True).join(rows[:LEGEND_ROWS])


class PlaceList(Pane):
    """It scrolls to keep the chosen place in view."""

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._shown: list[Place] = []
        self._first = 0

    def place_at(self, y: int) -> Place | None:
        """The first row is the list's title."""
        return self._shown[y - 1] if 0 < y <= len(self._shown) else None

    def draw(self, look: Look, places: list[Place], chosen: Place | None) -> None:
        width, height = self.size
        room = max(1, height - 1)
        if chosen:
            index = places.index(chosen)
            self._first = min(max(self._first, index + 1 - room), index)
        self._first = max(0, min(self._first, len(places) - room))
        self._shown = places[self._first : self._first + room]
        count = t("places.some", n=len(self._shown), all=len(places)) if len(places) > room else ""
        lines = [spans.spread(look, [(f" {t('places.title')}", "bold title")], [(count, "quiet")], width - 2)]
        lines += [_row(look, place, width - 1, is_chosen=place == chosen) for place in self._shown]
        lines += [[]] * (height - len(lines))
        self.show(look, [[(look.marks["side"], "frame"), *line] for line in lines])


def _row(look: Look, place: Place, width: int, *, is_chosen: bool) -> Line:
    sign = place.sign or look.tiles[place.kind].glyph[0]
    return [
        (look.marks["pointer"] if is_chosen else " ", "title"),
        (f"{sign:>2} ", _SIGN_STYLES[place.kind]),
        (spans.fit(look, place.name, width - 4), "bold plain on chosen" if is_chosen else "plain"),
    ]
