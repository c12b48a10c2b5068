"""Rule `town.dungeon-shop`."""

import pytest

from crawler.engine.items import inventory
from crawler.engine.party import expedition
from crawler.engine.town import dealers
from tests.support.plain import Listener
from tests.support.player import run
from tests.support.table import LIT, Table, hero

pytestmark = pytest.mark.rule("town.dungeon-shop")

WARES = {
    "idol": {"name": "idol", "price": 30, "treasure": True},
    "map-case": {"name": "map case", "price": 3},
}


def shop(purse=None, lying=(), **keys):
    legend = {"$": {"shop": {"sells": ["map-case"], "markup": 2, **keys}, "items": list(lying)}}
    return Table("$<..", legend=legend, party=[hero(items=LIT | (purse or {}))], items=WARES)


def test_it_takes_carried_coin_at_its_markup_and_gives_change():
    table = shop({"gp": 1})
    table.state.bank = 7
    table.do("buy", kind="map-case")
    assert inventory.count_kind(table.party, "map-case") == 1
    assert inventory.count_kind(table.party, "sp") == 44
    assert (dealers.funds(table.ctx), table.state.bank) == (440, 7)


def test_money_at_home_buys_nothing_and_only_its_own_wares_are_sold():
    table = shop({"sp": 5})
    table.state.bank = 10_000
    assert table.refusal("buy", kind="map-case") == "cannot_afford"
    assert table.refusal("buy", kind="torch") == "not_sold"


def test_it_is_shut_from_afar_and_while_its_condition_fails():
    table = shop({"sp": 50})
    table.walk("e")
    assert table.refusal("buy", kind="map-case") == "not_now"
    assert shop(flag="friends").refusal("trade") == "no_shop"


def test_selling_treasure_keeps_its_experience_and_selling_gear_earns_none():
    table = shop(lying=["idol", "map-case"])
    table.do("take", at=table.at("$"))
    for kind in ("idol", "map-case"):
        table.do("sell", item=table.item(kind).id)
    assert dealers.funds(table.ctx) == 315
    assert expedition.treasure_xp(table.ctx) == 30
    assert table.state.bank == 0


def test_one_that_does_not_buy_offers_nothing_for_goods():
    table = shop({"rope": 1}, buys=False)
    assert table.refusal("sell", item=table.item("rope").id) == "not_wanted"


def test_plain_lists_the_shelves_and_buys_by_name():
    table = shop({"sp": 6})
    player = Listener(table.session)
    assert "Pick a shelf" in player("trade")
    assert "buys a map case for 6 silver" in player("buy map case")


def test_on_screen_it_is_the_markets_screen_with_the_coin_carried():
    table = shop({"sp": 10})

    async def script(player):
        await player.press("enter", "b")
        assert "10 sp carried" in player.screen
        # A first Enter only asks.
        await player.press("enter")
        assert "10 sp carried" in player.screen
        await player.press("enter")
        assert "4 sp carried" in player.screen

    run(script, table=table)
