"""Finding the map in a text file, apart from the words, quotes, rulers and spacing round it."""

import re
import string
import unicodedata
from collections import Counter
from itertools import groupby, pairwise
from textwrap import dedent
from typing import NamedTuple

from crawler.authoring.importing import ascii_legend, room_key
from crawler.authoring.importing.foreign_map import UnreadableMapError, check_size
from crawler.authoring.importing.room_key import Rows
from crawler.authoring.importing.settings import settings
from crawler.content.limits import GRID_SIDE
from crawler.text.catalogue import t

MOST_LINES = 10 * GRID_SIDE
"""Of the whole file, with its key."""

_QUOTED = re.compile(r"""(?:.*[=(\[{])??\s*(["'])(.{3,})\1[\s,;+\])}]*""")
_ROW_NUMBER = re.compile(r"\s*(\d{1,4}|[A-Za-z](?= ))[:|]?")
_WORD = re.compile(r"[A-Za-z][a-z]{2}")
_FEWEST_ROWS = 3


class Picture(NamedTuple):
    rows: Rows
    words: list[str]
    """The lines above the map, beside it and below it."""


def find_picture(text: str, overrides: dict[str, str]) -> Picture:
    if text.strip().count("\n") > MOST_LINES:
        check_size(1, text.strip().count("\n") + 1)
    blank_above = text[: len(text) - len(text.lstrip())].count("\n")
    text = unicodedata.normalize("NFC", text).replace("\u00a0", " ").rstrip(string.whitespace + "\x1a")
    lines = [line.rstrip() for line in text.split("\n")[blank_above:]]
    longest = max(map(len, lines))
    if longest > MOST_LINES:
        check_size(longest, len(lines))
    lines = _unquoted(lines)
    said = {glyph: meaning for line in lines for glyph, meaning in room_key.legend_of(line).items()}
    marks = ascii_legend.drawing_marks(lines, said | overrides)
    parted = [_part_from_margin(line, marks) for line in lines]
    first, last = _map_lines([line for line, _ in parted], marks)
    rows = dedent("\n".join(line for line, _ in parted[first:last])).split("\n")
    if not _is_drawn("".join(rows), marks):
        raise UnreadableMapError(t("import.fault.unknown"))
    for number, row in enumerate(rows, blank_above + first + 1):
        if "\t" in row:
            raise UnreadableMapError(t("import.fault.tab"), number)
    if not any(rows[1::2]):
        rows = rows[::2]
    rows = dedent("\n".join(_without_row_numbers(rows))).split("\n")
    margin = [words for _, words in parted[first:last] if words]
    # The fence keeps an entry above the map from running on into the words below it.
    words = [*lines[:first], "```", *margin, *lines[last:]]
    return Picture(squared(_closed_up(rows) or [list(row) for row in rows]), words)


def squared(rows: Rows) -> Rows:
    """The rows, padded to one length."""
    width = max(map(len, rows))
    check_size(width, len(rows))
    return [row + [" "] * (width - len(row)) for row in rows]


def _unquoted(lines: list[str]) -> list[str]:
    """A map that is a list of strings in some program loses its quotes and commas."""
    found = [
        _QUOTED.fullmatch(line) if line.count('"') == 2 or line.count("'") == 2 else None for line in lines
    ]
    quoted = [each for each in found if each and not _WORD.search(each[2])]
    bare = [line for line, each in zip(lines, found, strict=True) if not each and line.count("#") > 2]
    if len(quoted) < _FEWEST_ROWS or bare:
        return lines
    return [each[2].rstrip() if each else line for line, each in zip(lines, found, strict=True)]


def _part_from_margin(line: str, marks: set[str]) -> tuple[str, str]:
    """Splits a row of the map from any words that are written to the right of it."""
    word = _WORD.search(line)
    if not word or re.search(r"[#|█│║]", line[word.start() :]):
        return line, ""
    gaps = [gap.span() for gap in re.finditer(r"\s{2,}|\t", line[: word.start()])]
    for start, end in gaps[-2:]:
        row = line[:start]
        words = line[end:]
        is_words = end == gaps[-1][1] or room_key.is_entry(words) or room_key.legend_of(words)
        if is_words and len(row.strip()) >= _FEWEST_ROWS and _is_drawn(row, marks):
            return row, words
    return line, ""


def _map_lines(lines: list[str], marks: set[str]) -> tuple[int, int]:
    """The first line of the map, and the one after its last. Words end it, and blank lines do not."""
    blocks = []
    for is_prose, run in groupby(range(len(lines)), lambda index: _is_prose(lines[index], marks)):
        drawn = [index for index in run if _is_drawn(lines[index], marks) and not _is_caption(lines[index])]
        if drawn and not is_prose:
            blocks.append(drawn)
    if not blocks:
        raise UnreadableMapError(t("import.fault.unknown"))
    maps = [block for block in blocks if len(block) >= _FEWEST_ROWS]
    if len(maps) > 1:
        raise UnreadableMapError(t("import.fault.several", n=len(maps)))
    drawn = max(blocks, key=len)
    is_double_spaced = all(after - before == 2 for before, after in pairwise(drawn))
    # A rule under a heading stands apart from the map.
    while not is_double_spaced and len(drawn) > _FEWEST_ROWS and not lines[drawn[0] + 1]:
        drawn = drawn[1:]
    while not is_double_spaced and len(drawn) > _FEWEST_ROWS and not lines[drawn[-1] - 1]:
        drawn = drawn[:-1]
    first = drawn[0]
    last = drawn[-1] + 1
    is_mostly_drawn = 2 * len(drawn) >= sum(map(bool, lines[first:last]))
    is_a_rule_in_prose = len(drawn) == 1 and any(_is_prose(line, marks) for line in lines)
    if not is_mostly_drawn or is_a_rule_in_prose:
        raise UnreadableMapError(t("import.fault.unknown"))
    return first, last


def _without_row_numbers(rows: list[str]) -> list[str]:
    """Takes a ruler off the left side, if the rows are numbered or lettered in order."""
    found = [_ROW_NUMBER.match(row) for row in rows]
    labels = [each[1] for each in found if each]
    counts = [int(label) if label.isdecimal() else ord(label) for label in labels]
    in_order = {after - before for before, after in pairwise(counts)} in ({1}, {-1})
    if len(labels) < max(len(rows), _FEWEST_ROWS) or not in_order:
        return rows
    width = max(each.end() for each in found if each)
    return [row[width:].removesuffix(label).rstrip() for row, label in zip(rows, labels, strict=True)]


def _closed_up(rows: list[str]) -> Rows | None:
    """The cells of a map that has spaces between its characters to look square. None for any other."""
    split = [row.split() for row in rows]
    if max(map(len, split)) < _FEWEST_ROWS:
        return None
    every_other = [_every_other(row) for row in rows]
    if all(cells is not None for cells in every_other):
        return [cells or [] for cells in every_other]
    is_regular = len(set(map(len, split))) == 1
    if is_regular and all(len(cell) == 1 or cell.isdecimal() for cells in split for cell in cells):
        return split
    return None


def _every_other(row: str) -> list[str] | None:
    """The cells of a row whose odd columns are empty. A number may fill a gap, or push the row along."""
    cells: list[str] = []
    pushed = 0
    after_a_number = False
    for found in re.finditer(r"[0-9]{2}|\S", row):
        is_a_number = len(found[0]) > 1
        if (found.start() - pushed) % 2 and after_a_number:
            pushed += 1
        column, is_odd = divmod(found.start() - pushed, 2)
        if is_odd and not is_a_number:
            return None
        if column + is_odd < len(cells):
            return None
        cells += [" "] * (column + is_odd - len(cells))
        cells.append(found[0])
        after_a_number = is_a_number
    return cells


def _is_drawn(line: str, marks: set[str]) -> bool:
    """Whether enough of a line is map characters for it to be a row of the map."""
    counts = Counter("".join(line.split()))
    drawn = sum(count for glyph, count in counts.items() if glyph in marks)
    return drawn > 0 and drawn >= settings().ascii.least_drawn * counts.total()


def _is_caption(line: str) -> bool:
    """Whether a line has real words, like "### Level 2 ###", which has as many marks as some rows."""
    return any(word.isalpha() and len(set(word)) > 2 and word[1:].islower() for word in line.split())


def _is_prose(line: str, marks: set[str]) -> bool:
    """Whether a line cannot be a row of the map. A row may have words in it, but between its walls."""
    line = line.strip()
    if room_key.legend_of(line):
        return True
    if line[:1] in marks and line[-1:] in marks - {".", ","}:
        return False
    return room_key.is_entry(line) or _is_caption(line)
