"""What explains the level map: the names written on it, its list of places, and its legend."""

from rich.cells import cell_len
from rich.text import Text

from crawler.core.geometry import Pos
from crawler.engine.scene import Scene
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
_WRITABLE = terrain.FLOOR + terrain.CAVE + terrain.WALL + terrain.UNKNOWN
"""A name hides nothing that matters on these."""
_SIGN_STYLES = {"room": "title", "stairs": "good", "lead": "warning", "note": "magic"}


def room_labels(scene: Scene, places: list[Place], cell_width: int) -> dict[Pos, str]:
    """The letters to write in each cell: a room's name where it lies clear, and else only its number."""
    rooms = [place for place in places if place.kind == "room"]
    owners = {at: room for room in rooms for at in room.cells}
    # A row of the small map shows two rows of cells.
    depth = 1 if cell_width == 2 else 2
    written: dict[Pos, str] = {}

    def is_clear(at: Pos, room: Place, *, within: bool) -> bool:
        x, y = at
        for cell in ((x, y - y % depth + below) for below in range(depth)):
            glyph = grid.cell(scene.rows, cell, terrain.UNKNOWN)
            is_taken = cell in written or cell in scene.figures or owners.get(cell, room) is not room
            if is_taken or glyph not in _WRITABLE:
                return False
        return not within or at in owners

    def write(room: Place, label: str, *, within: bool) -> bool:
        pieces = [label[n : n + cell_width].ljust(cell_width) for n in range(0, len(label), cell_width)]
        x, y = room.at
        for middle_x, row in sorted(room.cells, key=lambda at: abs(at[0] - x) + abs(at[1] - y)):
            run = [(middle_x - len(pieces) // 2 + n, row) for n in range(len(pieces))]
            inside = run[1:-1] if within else []
            if all(is_clear(at, room, within=at in inside) for at in run):
                written.update(zip(((x, row - row % depth) for x, _ in run), pieces, strict=True))
                return True
        return False

    for room in rooms:
        is_narrow = all(cell_len(letter) == 1 for letter in room.name)
        if not (is_narrow and write(room, f"{room.sign} {room.name}", within=True)):
            write(room, room.sign, within=False)
    return written


def legend(look: Look, scene: Scene, width: int, *, small: bool) -> Text:
    """The signs that are on this map, as it draws them. Figures come first, if not all fit."""
    cells: dict[str, tiles.Cell] = {}
    for at, figure in scene.figures.items():
        cells.setdefault(figure.look, tiles.cell_at(scene, at))
    for glyph in sorted({*"".join(scene.rows)} - {terrain.UNKNOWN}):
        cells.setdefault(scene.tiles[glyph], tiles.Cell(scene.tiles[glyph], tiles.INKED, None, ""))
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
    sign = place.sign or look.tiles[place.kind].glyph.strip()
    return [
        (look.marks["pointer"] if is_chosen else " ", "title"),
        (f"{sign:>2} ", _SIGN_STYLES[place.kind]),
        (spans.fit(look, place.name, width - 4), "bold plain on chosen" if is_chosen else "plain"),
    ]
