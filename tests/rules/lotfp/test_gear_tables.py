"""The book's prices and weapon figures."""

import pytest

from crawler.loading import assets

pytestmark = pytest.mark.rule("gear.tables")
RULES = assets.rule_set("lotfp")

# In silver: the city's price, and the country's.
PRICES = {
    (0.1, 0.1): "candle chalk soap wooden-spike lard torch",
    (0.1, 0.5): "ink",
    (0.3, 0.5): "spike",
    (0.5, 0.5): "oil",
    (1, 0.1): "holy-symbol",
    (1, 0.5): "sling pole pipe pots tobacco",
    (1, 1): "air-bladder whistle fishing-gear waterskin",
    (1, 3): "scroll-case",
    (1, 5): "steel-mirror tinderbox",
    (2, 1): "bedroll",
    (2, 2): "crowbar",
    (2, 3): "tackle",
    (3, 3): "rope shovel",
    (3, 5): "lantern",
    (5, 3): "spear staff",
    (5, 5): "dagger club crampons drill",
    (5, 10): "blank-book grapnel",
    (6, 12): "pick",
    (7, 10): "padlock",
    (10, 7): "ladder",
    (10, 10): "short-sword hand-axe steel-symbol",
    (10, 15): "manacles glass-mirror",
    (10, 25): "shield whip",
    (20, 50): "sword mace battle-axe",
    (25, 25): "short-bow holy-water",
    (25, 50): "leather silver-symbol",
}
CITY_ONLY = {
    1: "dart",
    5: "garrote blowgun",
    10: "cestus",
    15: "rapier",
    20: "mancatcher",
    25: "light-crossbow",
    30: "lance polearm heavy-crossbow silver-mirror",
    45: "long-bow",
    50: "greatsword maul great-axe tools",
    100: "chain hourglass spellbook",
    250: "spyglass",
    1000: "plate",
}
RANGES = {
    (10, 20, 30): "dagger club hand-axe dart rock oil holy",
    (10, 20, 60): "spear",
    (20, 50, 80): "blowgun",
    (50, 150, 400): "light-crossbow",
    (50, 200, 600): "heavy-crossbow",
    (50, 300, 450): "short-bow sling",
    (50, 600, 900): "long-bow",
}


def by_name(table):
    return {name: figure for figure, names in table.items() for name in names.split()}


def test_prices_in_the_city_and_the_country():
    expected = by_name(PRICES)
    kinds = {name: RULES.things.items[name] for name in expected}
    assert {name: (kind.price, kind.rural or kind.price) for name, kind in kinds.items()} == expected


def test_prices_of_what_the_book_sells_only_in_the_city():
    expected = by_name(CITY_ONLY)
    assert {name: RULES.things.items[name].price for name in expected} == expected


def test_short_medium_and_long_ranges():
    weapons = RULES.tables.weapons
    assert {name: stats.ranges for name, stats in weapons.items() if stats.ranges} == by_name(RANGES)
