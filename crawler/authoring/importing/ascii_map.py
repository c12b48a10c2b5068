"""Plain text maps: giving each cell its meaning, and each numbered room its entry from the key."""

from crawler.authoring.importing import ascii_legend, room_key
from crawler.authoring.importing.ascii_legend import START, THING, TRAP
from crawler.authoring.importing.ascii_picture import Picture, find_picture, squared
from crawler.authoring.importing.foreign_map import ForeignMap, ForeignRoom, UnreadableMapError, tidy
from crawler.authoring.importing.room_key import RoomKey
from crawler.authoring.importing.settings import settings
from crawler.authoring.importing.tables import TextTable
from crawler.content.adventure import Place
from crawler.core.geometry import Pos
from crawler.loading.validation import did_you_mean
from crawler.text.catalogue import t
from crawler.world import terrain

_GLYPHS = {name: glyph for glyph, name in terrain.NAMES.items() if glyph != terrain.FOUND_DOOR}
_GLYPHS |= dict.fromkeys((START, TRAP, THING), terrain.FLOOR)

_MOST_LISTED = 40
# A table with a greater share of long numbers holds some game's tiles, and not room numbers.
_MOST_NUMBERS = 0.1


def read(text: str, legend: dict[str, str]) -> ForeignMap:
    """Reads a text map. `legend` holds the meanings that the user has given to characters."""
    overrides = dict(_override(glyph, meaning) for glyph, meaning in legend.items())
    return _read_picture(find_picture(text, overrides), overrides)


def read_table(table: TextTable, legend: dict[str, str]) -> ForeignMap:
    """Reads a text map that has a cell of a spreadsheet for each character."""
    overrides = dict(_override(glyph, meaning) for glyph, meaning in legend.items())
    cells = table.filled
    numbers = [cell for cell in cells if len(cell) > 1]
    if not cells or not all(map(str.isdecimal, numbers)) or _MOST_NUMBERS * len(cells) < len(numbers):
        raise UnreadableMapError(t("import.fault.table"))
    rows = squared([[cell or " " for cell in row] for row in table.rows])
    marks = ascii_legend.drawing_marks(["".join(row) for row in rows], overrides)
    if marks.isdisjoint(cells):
        raise UnreadableMapError(t("import.fault.table"))
    return _read_picture(Picture(rows, table.words), overrides)


def _read_picture(picture: Picture, overrides: dict[str, str]) -> ForeignMap:
    foreign = ForeignMap("ascii")
    key = room_key.read_key(picture.words)
    key.legend |= overrides
    foreign.keep_as_comments(key.other_lines)
    floor = ascii_legend.floor_glyph({glyph for row in picture.rows for glyph in row}, key.legend)
    _key_rooms(foreign, key, room_key.take_labels(picture.rows, key, floor))
    drawn = {(x, y): cell[0] for y, row in enumerate(picture.rows) for x, cell in enumerate(row)}
    meanings = ascii_legend.interpret(drawn, key.legend, foreign.notes)
    for pos, meaning in meanings.items():
        if meaning != "wall":
            foreign.cells[pos] = _GLYPHS[meaning]
        if meaning == START:
            foreign.entrances.append(pos)
        elif meaning == TRAP:
            foreign.places[pos] = Place(trap=settings().ascii.trap)
            foreign.letters[pos] = drawn[pos]
        elif meaning == THING:
            foreign.places[pos] = Place()
            foreign.letters[pos] = drawn[pos]
    things = sorted({drawn[pos] for pos, meaning in meanings.items() if meaning == THING})
    if things:
        foreign.notes.append(t("import.note.things", glyphs=" ".join(things[:_MOST_LISTED]), n=len(things)))
    return foreign


def _key_rooms(foreign: ForeignMap, key: RoomKey, labels: dict[str, list[Pos]]) -> None:
    for label, cells in labels.items():
        room = room_key.room_from(label, key.entries.get(label, []))
        foreign.rooms.append(ForeignRoom(cells, Place(room=room), label))
    missing = [label for label in key.entries if label not in labels]
    for label in missing:
        foreign.remarks.append(t("import.remark.plain", where=label, text=tidy(" ".join(key.entries[label]))))
    if missing:
        foreign.notes.append(t("import.note.not_on_map", labels=list(missing[:_MOST_LISTED]), n=len(missing)))


def _override(glyph: str, meaning: str) -> tuple[str, str]:
    """One of the user's meanings, checked and put in its usual spelling."""
    glyph = " " if glyph.lower() == "space" else glyph
    meaning = settings().ascii.meaning_of(meaning) or meaning
    if len(glyph) != 1:
        raise UnreadableMapError(t("import.fault.legend_glyph", glyph=glyph))
    if meaning not in _GLYPHS:
        hint = did_you_mean(meaning, _GLYPHS)
        raise UnreadableMapError(
            t("import.fault.legend_meaning", meaning=meaning, hint=hint, known=list(_GLYPHS))
        )
    return glyph, meaning
