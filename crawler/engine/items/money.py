"""Sums of money, as phrases."""

from crawler.content.things import COPPER_A_SILVER
from crawler.core.phrase import Phrase, say


def money(copper: int) -> Phrase:
    silver, rest = divmod(copper, COPPER_A_SILVER)
    return say(
        "money.both" if silver and rest else "money.copper" if rest else "money.silver", sp=silver, cp=rest
    )
