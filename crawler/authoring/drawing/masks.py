"""Sets of cells as one whole number for each row, so that a large level is quick to outline."""

import re
from collections.abc import Iterator

from crawler.world import grid, terrain

Mask = list[int]


def of(rows: grid.Rows, glyphs: str) -> Mask:
    """The cells that show any of the glyphs. In each row's number, the lowest bit is the leftmost cell."""
    digits = {code: "1" if chr(code) in glyphs else "0" for code in range(128)}
    return [int(row.translate(digits)[::-1] or "0", 2) for row in rows]


def runs(bits: int) -> Iterator[tuple[int, int]]:
    """The start and length of each unbroken stretch in a row."""
    left_to_right = f"{bits:b}"[::-1]
    for found in re.finditer("1+", left_to_right):
        yield found.start(), len(found[0])


def grown(mask: Mask) -> Mask:
    """The mask, and every cell that touches it."""
    wide = [0, *(bits | bits << 1 | bits >> 1 for bits in mask), 0]
    return [above | here | below for above, here, below in zip(wide, wide[1:], wide[2:], strict=False)]


def only(rows: grid.Rows, mask: Mask, otherwise: str = terrain.UNKNOWN) -> list[str]:
    """The rows, with every cell outside the mask replaced."""
    kept = []
    for row, bits in zip(rows, mask, strict=True):
        cells = [otherwise] * len(row)
        for start, length in runs(bits):
            cells[start : start + length] = row[start : start + length]
        kept.append("".join(cells))
    return kept


def without_deep_rock(rows: grid.Rows) -> list[str]:
    """The rows, with blanks for the wall that touches nothing but wall."""
    open_cells = of(rows, terrain.ALL.replace(terrain.WALL, ""))
    return only(rows, grown(open_cells))
