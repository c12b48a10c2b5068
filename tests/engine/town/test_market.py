import pytest

from crawler.engine.creatures import death
from tests.support.exploring import cited
from tests.support.table import LIT
from tests.support.town import (
    below,
    company,
    every_rule_set,
    in_town,
    kinds_of,
    member,
    offer,
    plunder,
    silver,
    takings,
)

pytestmark = pytest.mark.rule("town.market")


@every_rule_set
@pytest.mark.parametrize(
    ("town", "kind", "price"),
    [
        (None, "sword", 20),
        (None, "spear", 3),
        ({"market": "city"}, "spear", 5),
        ({"market": "rural"}, "sword", 50),
        ({"prices": {"sword": 8}}, "sword", 8),
    ],
)
def test_a_dealer_pays_half_of_what_the_town_asks(rules, town, kind, price):
    table = in_town(rules, town=town)
    assert takings(table, "buy", kind=kind) == -price
    assert takings(table, "sell", item=table.item(kind).id) == price / 2 and "town.market" in cited(table)
    assert kind not in kinds_of(table.party[0].items)


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_holy_water_is_sold(rules):
    assert takings(in_town(rules, 100), "buy", kind="holy-water") == -25


@every_rule_set
def test_nothing_is_sold_on_credit_or_out_of_stock(rules):
    table = in_town(rules, 20, town={"lacks": ["rope"]})
    assert {table.refusal("buy", kind=kind) for kind in ("rope", "pearl", "moon")} == {"not_sold"}
    assert table.refusal("buy", kind="torch", count=201) == "cannot_afford"
    assert takings(table, "buy", kind="sword") == -20
    assert table.refusal("buy", kind="torch") == "cannot_afford"


@every_rule_set
@pytest.mark.parametrize("market", ["cheapest", "city", "rural"])
def test_nothing_fetches_more_than_it_cost(rules, market):
    prices = {"pearl": 1, "gp": 1, "wand-of-missiles": 0, "potion-of-healing": 5, "scroll-of-sleep": 900}
    table = in_town(rules, 50_000, party=company(rules, items={}), town={"market": market, "prices": prices})
    for option in table.session.options(verbs=["buy"]):
        before = silver(table)
        table.do("buy", kind=option.command["kind"])
        item = table.party[0].items[0].id
        if not table.session.options(verbs=["sell"]):
            table.do("store", item=item)
            table.state.town.strongbox.clear()
        else:
            table.do("sell", item=item)
        assert silver(table) <= before, option.command


@every_rule_set
def test_water_and_stubs_fetch_nothing(rules):
    table = in_town(rules, party=company(rules, items=LIT | {"waterskin": 2}))
    assert {table.refusal("sell", item=table.item(kind).id) for kind in ("torch", "waterskin")} == {
        "not_wanted"
    }


@every_rule_set
def test_the_sage_makes_a_mystery_worth_selling(rules):
    table = below(rules, hoard=["potion-of-healing", "potion-of-healing"])
    plunder(table)
    table.do("stairs")
    assert takings(table, "sell", item=table.item("potion-of-healing").id) == 10
    potion = table.item("potion-of-healing").id
    assert takings(table, "consult", item=potion) == -150
    assert takings(table, "sell", item=potion) == 40


@every_rule_set
def test_spoils_are_the_plain_gear_that_was_found(rules):
    table = below(rules, 0, hoard=["pearl", "crowbar", "spyglass", "salve", "rope"])
    plunder(table)
    assert takings(table, "stairs") == 100
    table.do("store", item=(rope := table.item("rope").id))
    table.do("fetch", item=rope)
    assert takings(table, "sell_spoils") == 125
    assert set(kinds_of(table.party[0].items)) == {"torch", "tinderbox", "crowbar", "salve", "rope"}
    assert table.refusal("sell_spoils") == "nothing_to_sell"


@every_rule_set
def test_money_carried_out_and_back_earns_no_experience(rules):
    table = in_town(rules, 60)
    assert takings(table, "withdraw") == -50 and table.refusal("withdraw", silver=11) == "cannot_afford"
    table.do("delve")
    table.do("stairs")
    assert table.party[0].xp == 0 and takings(table, "store", item=table.item("sp").id) == 50


@every_rule_set
@pytest.mark.parametrize(("purse", "rations"), [(10, 3), (2, 2)])
def test_restocking_buys_what_was_used_as_far_as_the_money_goes(rules, purse, rations):
    table = below(rules, purse, party=company(rules, items=LIT | {"ration": 3}))
    table.do("drop", item=table.item("ration").id)
    table.do("stairs")
    table.do("restock")
    assert kinds_of(table.party[0].items)["ration"] == rations
    assert table.refusal("restock") == "nothing_to_buy"


@every_rule_set
def test_what_is_put_by_is_not_bought_again(rules):
    table = in_town(rules, party=company(rules, items={"ration": 3}))
    table.do("store", item=table.item("ration").id, count=2)
    assert kinds_of(table.state.town.strongbox) == {"ration": 2}
    assert table.refusal("restock") == "nothing_to_buy"


def test_magic_on_sale_is_named_by_its_spells():
    table = in_town(town={"prices": {"scroll-of-ways": 200}})
    assert "a scroll of Knock and Light" in offer(table, "buy", kind="scroll-of-ways")
    table.do("buy", kind="scroll-of-ways", count=2)
    assert "2 scrolls of Knock and Light for 400 sp" in table.text()


@every_rule_set
def test_the_usual_does_not_grow_from_trip_to_trip(rules):
    table = in_town(rules, party=company(rules, 2, items=LIT | {"torch": 3}))
    for _ in range(3):
        table.do("restock")
        assert sum(kinds_of(who.items).get("torch", 0) for who in table.party) == 3
        table.do("delve")
        table.do("stairs")


def test_a_horse_brought_to_a_town_that_sells_none_can_be_sold_there():
    table = in_town("lotfp")
    horse = next(kind for kind, animal in table.ctx.tuning.wilds.animals.items() if animal.miles)
    assert table.refusal("buy_animal", kind=horse) == "not_sold"
    table.state.journey.animals.append(horse)
    table.do("sell_animal", kind=horse)
    assert not table.state.journey.animals


@every_rule_set
def test_the_gear_of_the_dead_is_sold_with_the_spoils_and_their_purse_earns_no_experience(rules):
    party = [member(rules), member(rules, name="Bob", items={"sword": 1, "sp": 40})]
    table = below(rules, party=party, town={"prices": {"sword": 30}})
    death.kill(table.ctx, table.party[1], "a test")
    table.do("wait")
    table.do("take")
    table.item("sword").slot = "pack"
    table.do("stairs")
    assert takings(table, "sell_spoils") == 15
    assert table.party[0].xp == 0
