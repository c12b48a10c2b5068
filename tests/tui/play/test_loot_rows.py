"""A row of the loot screen has room for few terms, and keeps those that might change the player's mind."""

import pytest

from crawler.tui.play.command_menus import entry_for
from tests.support.table import LIT, Table, hero

TREASURES = {
    "stool": {"name": "ivory camp stool", "treasure": True, "price": 120, "bulk": "oversized"},
    "glasses": {"name": "case of wedding glasses", "treasure": True, "price": 360, "fragile": True},
}


@pytest.mark.parametrize(
    ("kind", "terms"), [("stool", "worth 120 sp; speed 120 to 90 ft"), ("glasses", "worth 360 sp; fragile")]
)
def test_a_long_name_does_not_push_the_catch_off_the_row(kind, terms):
    party = [hero(items=LIT | {"shield": 1})]
    table = Table("<.x", party=party, legend={"x": {"items": [kind]}}, items=TREASURES)
    table.walk("e")
    (option,) = table.session.options(["loot"])
    row = entry_for(option, table.session.send, inline=True)
    assert "".join(text for text, _ in row.right) == terms
