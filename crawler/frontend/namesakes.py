"""Telling apart the rows of a list that would read the same."""

from collections import Counter
from collections.abc import Hashable, Sequence


def numbers(names: Sequence[Hashable]) -> list[int]:
    """For each name, which of its namesakes it is, counting from 1. A name that comes only once gets 0."""
    totals = Counter(names)
    so_far: Counter[Hashable] = Counter()
    found = []
    for name in names:
        so_far[name] += 1
        found.append(so_far[name] if totals[name] > 1 else 0)
    return found
