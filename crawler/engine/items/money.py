"""Sums of money, as phrases."""

from crawler.content.items import COPPER_A_SILVER
from crawler.core.phrase import Phrase, say


def money(copper: int) -> Phrase:
    silver, rest = divmod(copper, COPPER_A_SILVER)
    if silver and rest:
        key = "money.both"
    elif rest:
        key = "money.copper"
    else:
        key = "money.silver"
    return say(key, sp=silver, cp=rest)
