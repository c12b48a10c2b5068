"""The sheet of the party's load."""

import pytest

from crawler.engine.items import inventory
from crawler.loading import assets
from tests.support.table import MAPPING, Table, hero
from tests.support.town import every_rule_set, hire, in_town
from tests.support.virtual_terminal import run


def laden():
    """Ann has a sword, a tinderbox and 10 purses: 12 items, and so 2 points. Bo holds the torch."""
    ann = hero(items={"sword": 1, "tinderbox": 1, "torch": 1}, pack={"sp": 1000})
    return Table("#<..#", party=[ann, hero(name="Bo", items={})])


def test_items_stand_in_rows_of_five_with_what_each_row_costs():
    async def script(terminal):
        await terminal.press("i")
        assert "Slowest: Ann." in terminal.lines[0] and "L lighten to 120 ft" in terminal.lines[0]
        assert "90 ft" in terminal.lines[1] and "2 pts" in terminal.lines[1]
        rows = [line.split("│") for line in terminal.lines[2:5]]
        assert [row[0].strip() for row in rows] == ["", "+1", "+1"]
        assert [sum(box.strip() not in ("", "○") for box in row[1:]) for row in rows] == [5, 5, 2]
        assert "1 pt: 120 ft" in terminal.screen

    run(script, laden())


def test_a_key_or_two_gives_wields_drops_and_lightens(deliberate_keys):
    table = laden()
    _, bo = table.party

    async def script(terminal):
        await terminal.press("i", "w")
        assert table.item("sword").slot == "belt"
        await terminal.press("g", "2")
        assert inventory.find_kind([bo], "sword")
        await terminal.press("L", "enter")
        assert table.view.speed == 120 and inventory.find_kind([bo], "sp")
        await terminal.press("tab", "right", "right", "right", "d")
        assert [item.kind for item in table.ctx.here.piles[bo.at]] == ["sword"]

    run(script, table)


def test_the_mouse_gives_and_lightens(deliberate_keys):
    table = laden()

    async def script(terminal):
        await terminal.press("i")
        await terminal.click("tinderbox", "to Bo", "lighten to", "Lighten to 120")
        assert inventory.find_kind(table.party[1:], "tinderbox") and table.view.speed == 120

    run(script, table)


@every_rule_set
@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
def test_six_members_and_their_retainers_fit(rules, size):
    party = assets.rule_set(rules).ready_party()
    party += assets.rule_set(rules).ready_party()[: 6 - len(party)]
    table = in_town(rules, party=party)
    for role in ("porter", "linkboy"):
        hire(table, role)

    async def script(terminal):
        await terminal.press("i")
        assert all(f"{rank} {who.name}" in terminal.screen for rank, who in enumerate(table.party, 1))
        assert "more below" not in terminal.screen

    run(script, table, size=size)


def test_a_sheet_too_long_for_the_screen_follows_the_cursor():
    trifles = dict.fromkeys(["garlic", "chalk", "soap", "whistle", "wolfsbane", "nails", "vial", "pipe"], 2)
    trifles |= dict.fromkeys(["steel-mirror", "silver-mirror", "air-bladder", "wooden-spike", "candle"], 2)
    table = Table("#<......#", party=[hero(name=name * 3, items=MAPPING, pack=trifles) for name in "ABCDEF"])

    async def script(terminal):
        await terminal.press("i")
        assert "more below" in terminal.screen and "6 FFF" not in terminal.screen
        await terminal.press("shift+tab")
        assert "more above" in terminal.screen and "6 FFF" in terminal.screen

    run(script, table)
