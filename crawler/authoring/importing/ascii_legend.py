"""Guessing what the characters of a text map mean, where the user has not said."""

from collections import Counter

from crawler.authoring.importing.foreign_map import beside, bounds, flood_fill
from crawler.authoring.importing.settings import settings
from crawler.core.geometry import Pos
from crawler.text.catalogue import t

START = "start"
TRAP = "trap"
THING = "thing"
WALL = "wall"
FLOOR = "floor"

Drawing = dict[Pos, str]
"""The character in each cell of the text."""

_ARROWS = "<>^v"
_DOTS = ".·"
_MOST_STAIRS = 4
_FEWEST_WINDOWS = 3


def drawing_marks(lines: list[str], overrides: dict[str, str]) -> set[str]:
    """The characters that show a line to be part of a map, not words about it."""
    return {*settings().ascii.legend, *settings().ascii.lines, *overrides, *_border(lines)} - {"S"}


def floor_glyph(glyphs: set[str], overrides: dict[str, str]) -> str:
    """The character that a map uses for plain floor."""
    said = [glyph for glyph, meaning in overrides.items() if meaning == FLOOR]
    return next((glyph for glyph in (*said, *_DOTS, "░", ",") if glyph in glyphs), " ")


def _border(lines: list[str]) -> str:
    """The character that over two thirds of the rows begin and end with, if there is one."""
    rows = [line.strip() for line in lines if line.strip()]
    ends = Counter(row[0] for row in rows if row[0] == row[-1] and len(row) > 2)
    if not ends or len(rows) <= 2:
        return ""
    glyph, count = ends.most_common(1)[0]
    return glyph if 3 * count > 2 * len(rows) else ""


def interpret(drawn: Drawing, overrides: dict[str, str], notes: list[str]) -> dict[Pos, str]:
    """Each cell's meaning: a terrain, `start`, `trap` or `thing`. The guesses are added to `notes`."""
    cells: dict[str, list[Pos]] = {}
    for pos, glyph in drawn.items():
        cells.setdefault(glyph, []).append(pos)
    ruled = _has_ruled_walls(drawn, cells)
    dotted = any(dot in cells and overrides.get(dot, FLOOR) == FLOOR for dot in _DOTS)
    guesses = _guess_walls(drawn, cells, ruled=ruled) | _guess_arrows(cells)
    # Where floor is drawn as dots, a space is rock.
    legend = {" ": WALL if dotted else FLOOR} | settings().ascii.legend | guesses | overrides
    outside = _outside(drawn, cells.get(" ", []), legend)

    most_things = settings().ascii.commonest_thing * len(drawn) + _FEWEST_WINDOWS
    for glyph in cells.keys() - legend.keys():
        if not ruled and _faces_outward(cells[glyph], drawn, outside):
            guesses[glyph] = WALL
        elif len(cells[glyph]) > most_things:
            guesses[glyph] = FLOOR
    legend = guesses | legend

    meanings = {pos: WALL if pos in outside else legend.get(glyph, THING) for pos, glyph in drawn.items()}
    if ruled and "+" not in overrides:
        meanings |= dict.fromkeys(_corners(cells.get("+", []), drawn, meanings, dotted=dotted), WALL)
    if "S" in cells and "S" not in overrides:
        _read_letter_s(cells["S"], meanings, guesses)

    guessed = sorted(glyph for glyph in guesses if glyph in cells and glyph not in overrides)
    listed = [f"{glyph}={guesses[glyph]}" for glyph in guessed if glyph.isascii() and guesses[glyph] != THING]
    if listed:
        notes.append(t("import.note.guessed", guesses=" ".join(listed)))
    return meanings


def _has_ruled_walls(drawn: Drawing, cells: dict[str, list[Pos]]) -> bool:
    """Whether walls are lines, as in Rogue, where `#` is a corridor."""
    ruled = [pos for glyph in settings().ascii.lines for pos in cells.get(glyph, ())]
    hashes = cells.get("#", [])

    def count_beside_floor(walls: list[Pos]) -> int:
        return sum(any(drawn.get(near, " ") in _DOTS for near in beside(pos)) for pos in walls)

    return (count_beside_floor(ruled), len(ruled)) > (count_beside_floor(hashes), len(hashes))


def _guess_walls(drawn: Drawing, cells: dict[str, list[Pos]], *, ruled: bool) -> dict[str, str]:
    lines = settings().ascii.lines
    if ruled:
        return dict.fromkeys(lines, WALL) | {"#": FLOOR}
    guesses = {glyph: WALL for glyph in lines if not glyph.isascii()}
    if "#" not in cells:
        box = bounds(drawn)
        border = _border(["".join(drawn[x, y] for x in range(box.width)) for y in range(box.height)])
        if border and border not in _DOTS + ",~":
            guesses[border] = WALL
        if border == settings().ascii.vault_walls[0]:
            guesses |= dict.fromkeys(settings().ascii.vault_walls, WALL)
    return guesses


def _guess_arrows(cells: dict[str, list[Pos]]) -> dict[str, str]:
    """Many arrows that point all four ways are creatures facing those ways, not stairs and traps."""
    if all(arrow in cells for arrow in _ARROWS) and len(cells["<"] + cells[">"]) > _MOST_STAIRS:
        return dict.fromkeys(_ARROWS, THING)
    return {}


def _outside(drawn: Drawing, spaces: list[Pos], legend: dict[str, str]) -> set[Pos]:
    """The spaces that lie round the map, and not within its walls."""
    edge = [pos for pos in spaces if any(near not in drawn for near in beside(pos))]
    outside = set(flood_fill(edge, set(spaces)))
    if legend[" "] == WALL:
        return outside
    marks = [pos for pos, glyph in drawn.items() if glyph != " "]
    across = _between(spaces, marks)
    down = {(x, y) for y, x in _between([(y, x) for x, y in spaces], [(y, x) for x, y in marks])}
    # A gap in the outer wall, as at the mouth of a maze, lets the outside flood the whole map.
    leaks = len(spaces) - len(outside) < settings().ascii.least_enclosed * len(across & down)
    return set(spaces) - across - down if leaks else outside


def _between(spaces: list[Pos], marks: list[Pos]) -> set[Pos]:
    """The spaces with a mark on either side in their row. Each row's marks must be in order."""
    first = {y: x for x, y in reversed(marks)}
    last = {y: x for x, y in marks}
    return {(x, y) for x, y in spaces if first.get(y, x) < x < last.get(y, x)}


def _faces_outward(cells: list[Pos], drawn: Drawing, outside: set[Pos]) -> bool:
    """A character that mostly stands between the map and the void is some sort of wall or window."""
    facing = sum(any(near in outside or near not in drawn for near in beside(pos)) for pos in cells)
    return facing >= _FEWEST_WINDOWS and 2 * facing > len(cells)


def _is_doorway(pos: Pos, meanings: dict[Pos, str]) -> bool:
    """Whether a cell has walls on two opposite sides, and none on the other two."""
    north, east, south, west = (meanings.get(near, WALL) == WALL for near in beside(pos))
    return north == south and east == west and north != east


def _corners(crosses: list[Pos], drawn: Drawing, meanings: dict[Pos, str], *, dotted: bool) -> list[Pos]:
    """The `+` signs that are joints between ruled walls, and not doors."""
    before_a_dash = [(x, y) for x, y in crosses if drawn.get((x + 1, y)) == "-"]
    if not dotted:
        return crosses if before_a_dash else []
    if not any(drawn.get((x, y + 1)) == "|" for x, y in before_a_dash):
        return []
    walled = meanings | dict.fromkeys(crosses, WALL)
    return [pos for pos in crosses if not _is_doorway(pos, walled)]


def _read_letter_s(cells: list[Pos], meanings: dict[Pos, str], guesses: dict[str, str]) -> None:
    """`S` is a secret door in a wall. Elsewhere it is the start, or some creature."""
    if len(cells) == 1 and START not in meanings.values() and not _is_doorway(cells[0], meanings):
        meanings[cells[0]] = START
        guesses["S"] = START
        return
    for pos in cells:
        if all(meanings.get(near, WALL) != WALL for near in beside(pos)):
            meanings[pos] = THING
