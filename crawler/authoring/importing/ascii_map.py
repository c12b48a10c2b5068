"""Plain text maps: finding the picture in the file, and giving each cell its meaning."""

import string
import unicodedata
from collections import Counter
from textwrap import dedent

from crawler.authoring.importing import ascii_legend
from crawler.authoring.importing.ascii_legend import START, THING, TRAP
from crawler.authoring.importing.foreign_map import ForeignMap, UnreadableMapError, check_size
from crawler.authoring.importing.settings import settings
from crawler.content.adventure import Place
from crawler.loading.validation import did_you_mean
from crawler.text.catalogue import t
from crawler.world import terrain

_GLYPHS = {name: glyph for glyph, name in terrain.NAMES.items() if glyph != terrain.FOUND_DOOR}
_GLYPHS |= dict.fromkeys((START, TRAP, THING), terrain.FLOOR)

_MOST_LISTED = 40


def recognises(text: str) -> bool:
    try:
        _picture(text, {})
    except UnreadableMapError:
        return False
    return True


def read(text: str, legend: dict[str, str]) -> ForeignMap:
    """Reads a text map. `legend` holds the meanings that the user has given to characters."""
    overrides = dict(_override(glyph, meaning) for glyph, meaning in legend.items())
    rows, skipped = _picture(text, overrides)
    drawn = {(x, y): glyph for y, row in enumerate(rows) for x, glyph in enumerate(row)}
    foreign = ForeignMap("ascii")
    if skipped:
        foreign.notes.append(t("import.note.skipped", n=len(skipped)))
        foreign.remarks += skipped
    meanings = ascii_legend.interpret(drawn, overrides, foreign.notes)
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


def _override(glyph: str, meaning: str) -> tuple[str, str]:
    """One of the user's meanings, checked and put in its usual spelling."""
    glyph = " " if glyph.lower() == "space" else glyph
    meaning = "_".join(meaning.lower().replace("-", " ").split())
    meaning = settings().ascii.aliases.get(meaning, meaning)
    if len(glyph) != 1:
        raise UnreadableMapError(t("import.fault.legend_glyph", glyph=glyph))
    if meaning not in _GLYPHS:
        hint = did_you_mean(meaning, _GLYPHS)
        raise UnreadableMapError(
            t("import.fault.legend_meaning", meaning=meaning, hint=hint, known=list(_GLYPHS))
        )
    return glyph, meaning


def _picture(text: str, overrides: dict[str, str]) -> tuple[list[str], list[str]]:
    """The map's rows, all of one length, and the lines of words above and below it."""
    check_size(1, text.strip().count("\n") + 1)
    blank_above = text[: len(text) - len(text.lstrip())].count("\n")
    text = unicodedata.normalize("NFC", text).replace("\u00a0", " ").rstrip(string.whitespace + "\x1a")
    lines = [line.rstrip() for line in text.split("\n")[blank_above:]]
    check_size(max(len(line.strip()) for line in lines), len(lines))
    marks = ascii_legend.drawing_marks(lines, overrides)
    drawn = [index for index, line in enumerate(lines) if _is_drawn(line, marks) and not _is_caption(line)]
    first, last = (drawn[0], drawn[-1] + 1) if drawn else (0, 0)
    rows = dedent("\n".join(lines[first:last])).split("\n")
    if not _is_drawn("".join(rows), marks) or 2 * len(drawn) < sum(map(bool, lines[first:last])):
        raise UnreadableMapError(t("import.fault.unknown"))
    for number, row in enumerate(rows, blank_above + first + 1):
        if "\t" in row:
            raise UnreadableMapError(t("import.fault.tab"), number)
    width = max(map(len, rows))
    check_size(width, len(rows))
    around = [line.strip() for line in lines[:first] + lines[last:]]
    return [row.ljust(width) for row in rows], [line for line in around if line.strip("`")]


def _is_drawn(line: str, marks: set[str]) -> bool:
    """Whether enough of a line is map characters for it to be a row of the map."""
    counts = Counter("".join(line.split()))
    drawn = sum(count for glyph, count in counts.items() if glyph in marks)
    return drawn > 0 and drawn >= settings().ascii.least_drawn * counts.total()


def _is_caption(line: str) -> bool:
    """Whether a line has real words, like "### Level 2 ###", which has as many marks as some rows."""
    return any(word.isalpha() and len(set(word)) > 2 and word[1:].islower() for word in line.split())
