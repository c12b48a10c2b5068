"""The loot that a room's own text tells of, so that a party finds what it has been told is there."""

import re
from typing import NamedTuple

from crawler.authoring.stocking.monsters import lot
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import tables
from crawler.content.effects import Lot
from crawler.content.items import ItemKind


class NamedLoot(NamedTuple):
    valuables: list[str | Lot]
    """They take the place of the room's random treasure."""
    things: list[str | Lot]


def affirmed(text: str) -> str:
    """A room's text in small letters, without what it says is absent or only a likeness."""
    return re.sub(tables().loot.absent, " ", text.lower())


def named_loot(text: str, silver: int, items: dict[str, ItemKind], rng: Rng) -> NamedLoot:
    """The items that a text names. Valuables of no stated amount share about so much silver."""
    words = tables().loot
    left = affirmed(text)

    def take(pattern: str, before: str = "") -> list[str]:
        """The amounts before each mention, or "". Words are used up, so a short sword is not also a sword."""
        nonlocal left
        mention = re.compile(rf"\b({before})(?:{pattern})s?(?![\w-])")
        amounts = [found[1] for found in mention.finditer(left)]
        left = mention.sub(" ", left)
        return amounts

    sums = []
    for pattern, coin in words.sums.items():
        total = sum(int(re.sub(r"\D", "", amount)) for amount in take(pattern, r"\d{1,3}(?:,?\d{3})? ?"))
        if total:
            sums.append(lot(coin, total))
    things: list[str | Lot] = []
    for pattern, kinds in words.things.items():
        if amounts := take(pattern, r"(?:\d{1,2} )?"):
            things.append(lot(rng.pick(kinds), max(1, int(amounts[0] or 1))))
    valuables = [rng.pick(kinds) for pattern, kinds in words.valuables.items() if take(pattern)]
    for name in valuables:
        # An item with a story of its own is one of a kind.
        count = 1 if items[name].text else int(silver / len(valuables) / (items[name].price or 1))
        sums.append(lot(name, max(1, count)))
    return NamedLoot(sums, things)
