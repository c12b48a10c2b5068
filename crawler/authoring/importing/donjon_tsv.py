"""donjon's TSV, however a spreadsheet has saved it: a token for each cell, and nothing for rock."""

import unicodedata

from crawler.authoring.importing.foreign_map import ForeignMap, beside, tidy
from crawler.authoring.importing.tables import TextTable
from crawler.text.catalogue import t
from crawler.world import terrain

_DOORS = {"D": terrain.DOOR, "DS": terrain.SECRET_DOOR, "DP": terrain.PORTCULLIS}
_GLYPHS = {"F": terrain.FLOOR, "SU": terrain.UP, "SUU": terrain.UP, "SD": terrain.DOWN, "SDD": terrain.DOWN}
_GLYPHS |= {kind + side: glyph for kind, glyph in _DOORS.items() for side in "TBLR"}
_DEAD_ENDS = {"SU": "SUU", "SD": "SDD"}


def recognises(table: TextTable) -> bool:
    """Whether most of a table's cells are donjon's tokens."""
    known = [token for token in table.filled if _token(token) in _GLYPHS]
    return 2 * len(known) > len(table.filled)


def read(table: TextTable) -> ForeignMap:
    tokens = {(x, y): _token(cell) for y, row in enumerate(table.rows) for x, cell in enumerate(row) if cell}
    foreign = ForeignMap("donjon_tsv")
    foreign.keep_as_comments(table.words)
    for pos, token in tokens.items():
        # A flight takes two cells, and only its dead end becomes the stairs.
        first_step = token in _DEAD_ENDS and _DEAD_ENDS[token] in map(tokens.get, beside(pos))
        foreign.cells[pos] = terrain.FLOOR if first_step else _GLYPHS.get(token, terrain.FLOOR)
    unknown = sorted(set(tokens.values()) - set(_GLYPHS))
    if unknown:
        foreign.notes.append(t("import.note.tokens", tokens=[tidy(token[:10]) for token in unknown[:10]]))
    return foreign


def _token(cell: str) -> str:
    """A cell as donjon would spell it, in case it was typed by hand."""
    return unicodedata.normalize("NFKC", cell).upper().rstrip(".") or cell
