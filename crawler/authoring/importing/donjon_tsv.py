"""donjon's TSV: a token for each cell, and nothing for rock."""

import re

from crawler.authoring.importing.foreign_map import ForeignMap, beside, check_size, tidy
from crawler.text.catalogue import t
from crawler.world import terrain

_DOORS = {"D": terrain.DOOR, "DS": terrain.SECRET_DOOR, "DP": terrain.PORTCULLIS}
_GLYPHS = {"F": terrain.FLOOR, "SU": terrain.UP, "SUU": terrain.UP, "SD": terrain.DOWN, "SDD": terrain.DOWN}
_GLYPHS |= {kind + side: glyph for kind, glyph in _DOORS.items() for side in "TBLR"}
_DEAD_ENDS = {"SU": "SUU", "SD": "SDD"}
_SAMPLE_LENGTH = 2_000_000


def recognises(text: str) -> bool:
    """Whether the text has tabs, and most of its tokens are donjon's."""
    if "\t" not in text:
        return False
    tokens = re.findall(r"\S+", text[:_SAMPLE_LENGTH])
    known = [token for token in tokens if token in _GLYPHS]
    return 2 * len(known) > len(tokens)


def read(text: str) -> ForeignMap:
    # Only the end may be trimmed: leading tabs and rows of tabs carry position.
    text = text.rstrip()
    check_size(1, text.count("\n") + 1)
    lines = text.split("\n")
    check_size(max(line.count("\t") for line in lines) + 1, len(lines))
    tokens = {
        (x, y): field.strip()
        for y, line in enumerate(lines)
        for x, field in enumerate(line.split("\t"))
        if field.strip()
    }
    foreign = ForeignMap("donjon_tsv")
    for pos, token in tokens.items():
        # A flight takes two cells, and only its dead end becomes the stairs.
        first_step = token in _DEAD_ENDS and _DEAD_ENDS[token] in map(tokens.get, beside(pos))
        foreign.cells[pos] = terrain.FLOOR if first_step else _GLYPHS.get(token, terrain.FLOOR)
    unknown = sorted(set(tokens.values()) - set(_GLYPHS))
    if unknown:
        foreign.notes.append(t("import.note.tokens", tokens=[tidy(token[:10]) for token in unknown[:10]]))
    return foreign
