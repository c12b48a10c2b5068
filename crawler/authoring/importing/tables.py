"""Maps saved from a spreadsheet, with tabs, commas or semicolons between their cells."""

import csv
import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from crawler.authoring.importing.ascii_picture import MOST_LINES
from crawler.authoring.importing.foreign_map import UnreadableMapError, check_size, tidy
from crawler.authoring.importing.room_key import Rows
from crawler.content.limits import GRID_SIDE
from crawler.text.catalogue import t

_DELIMITERS = "\t,;"
_LONGEST_CELL = 3
_DRAWN = re.compile(r"(.)\1{3,}|[^\w\s]{2,}|[#|█].*[#|█.]|[#|█.].*[#|█]")


class TextTable(NamedTuple):
    rows: Rows
    """An empty cell is an empty string."""
    words: list[str]
    """The lines above and below that are not rows of it."""

    @property
    def filled(self) -> list[str]:
        return [cell for row in self.rows for cell in row if cell]


def read_table(text: str) -> TextTable | None:
    """The text as a table of short cells, or None if it is no such thing."""
    delimiter = max(_DELIMITERS, key=text.count)
    # Only the end may be trimmed: leading delimiters, and rows of them, carry position.
    text = re.sub(r"\Asep=.\n", "\n", text.rstrip("\n\x1a"))
    if delimiter not in text:
        return None
    lines = text.split("\n", MOST_LINES)
    if len(lines) > MOST_LINES:
        check_size(1, text.count("\n") + 1)
    widest = max(line.count(delimiter) for line in lines)
    if widest > MOST_LINES:
        check_size(widest + 1, len(lines))
    rows = [_cells(unicodedata.normalize("NFC", line), delimiter) for line in lines]
    # A drawing may have commas for cave or tabs for indenting, but then its walls make long cells.
    if any(_DRAWN.fullmatch(cell) for row in rows for cell in row):
        return None
    body = [index for index, row in enumerate(rows) if len(row) > 1 and any(row) and _is_short(row)]
    # A file whose lines mostly have several cells is surely a table, even if it is no map.
    lengths = [len(row) for row in rows if len(row) > 1 or any(row)]
    is_a_table = 2 * sum(length > 2 for length in lengths) > len(lengths)
    if not body:
        if is_a_table:
            raise UnreadableMapError(t("import.fault.table"))
        return None
    first = body[0]
    last = body[-1] + 1
    around = [" ".join(filter(None, row)) for row in rows[:first] + rows[last:]]
    too_long = [index for index in range(first, last) if not _is_short(rows[index])]
    is_mostly_words = len(too_long) >= len(body) or any(len(rows[index]) == 1 for index in too_long)
    if is_mostly_words and not is_a_table:
        return None
    if too_long:
        cell = tidy(max(rows[too_long[0]], key=len)[:20])
        raise UnreadableMapError(t("import.fault.long_cell", cell=cell), too_long[0] + 1)
    rows = rows[first:last]
    # Where rows of rock are written out in full, a blank line is no row.
    if len({len(row) for row in rows if len(row) > 1}) == 1:
        rows = [row for row in rows if len(row) > 1 or any(row)]
    return TextTable(_trimmed(_without_rulers(_trimmed(rows))), around)


def _cells(line: str, delimiter: str) -> list[str]:
    """Each line is read alone, so that a stray quote cannot swallow the lines after it."""
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]
    except csv.Error:
        return [line]


def _is_short(row: list[str]) -> bool:
    return all(len(cell) <= _LONGEST_CELL for cell in row)


def _trimmed(rows: Rows) -> Rows:
    """The rows without the empty ones above and below, or the empty columns at each side."""
    filled = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell]
    if not filled:
        return []
    xs, ys = zip(*filled, strict=True)
    left = min(xs)
    right = max(xs) + 1
    if max(right - left, max(ys) - min(ys)) > GRID_SIDE + 1:
        check_size(right - left, max(ys) - min(ys) + 1)
    return [(row + [""] * right)[left:right] for row in rows[min(ys) : max(ys) + 1]]


def _without_rulers(rows: Rows) -> Rows:
    """Takes off a first row and a first column that only count the others."""
    if rows and _counts_up(rows[0]):
        rows = rows[1:]
    if rows and _counts_up([row[0] for row in rows]):
        rows = [row[1:] for row in rows]
    return rows


def _counts_up(cells: list[str]) -> bool:
    """Whether cells run 1, 2, 3 or A, B, C. The first may be anything, as the corner of two rulers is."""
    if len(cells) < 3 or not all(cell.isascii() and cell.isalnum() for cell in cells[1:]):
        return False
    counts = [int(cell) if cell.isdecimal() else _column_number(cell) for cell in cells[1:]]
    return all(after == before + 1 for before, after in pairwise(counts))


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number
