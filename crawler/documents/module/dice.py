"""The die for a random table, and the faces of its lines."""

from collections.abc import Iterator, Sequence

from crawler.text.catalogue import t


def faces(weights: Sequence[int]) -> Iterator[str]:
    """Such as "1", "2-4" and "5"."""
    low = 1
    for weight in weights:
        yield t("module.faces", low=low, high=low + weight - 1) if weight > 1 else t("module.face", n=low)
        low += weight


DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)
"""Those that a table is likely to have."""


def roll(lines: int) -> str:
    """What to roll for a table of so many lines, with dice that exist."""
    if lines == 1:
        return t("module.no_roll")
    sides = next((sides for sides in DICE if sides >= lines), lines)
    return t("module.roll" if sides == lines else "module.roll_again", sides=sides, n=lines)
