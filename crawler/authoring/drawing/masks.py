"""Sets of cells as one whole number for each row, so that a large level is quick to outline."""

import re
from collections.abc import Iterator

from crawler.world import grid

Mask = list[int]


def of(rows: grid.Rows, glyphs: str) -> Mask:
    table = {code: "01"[chr(code) in glyphs] for code in range(128)}
    return [int(row.translate(table)[::-1] or "0", 2) for row in rows]


def runs(bits: int) -> Iterator[tuple[int, int]]:
    """The start and length of each unbroken stretch in a row."""
    return ((found.start(), len(found[0])) for found in re.finditer("1+", f"{bits:b}"[::-1]))


def grown(mask: Mask) -> Mask:
    wide = [0, *(bits | bits << 1 | bits >> 1 for bits in mask), 0]
    return [above | here | below for above, here, below in zip(wide, wide[1:], wide[2:], strict=False)]


def only(rows: grid.Rows, mask: Mask, otherwise: str = grid.UNKNOWN) -> list[str]:
    """The rows, with every cell outside the mask replaced."""
    kept = []
    for row, bits in zip(rows, mask, strict=True):
        cells = [otherwise] * len(row)
        for start, length in runs(bits):
            cells[start : start + length] = row[start : start + length]
        kept.append("".join(cells))
    return kept


def faced(rows: grid.Rows) -> list[str]:
    """The rows without the rock that touches nothing but rock."""
    return only(rows, grown(of(rows, "".join(grid.TERRAIN).replace(grid.WALL, ""))))
