"""Treasure as a problem of carrying: worth for weight, breakage, sacks, porters and a mule at the door."""

import pytest

from crawler.core.clock import HOUR
from crawler.engine.creatures import death
from crawler.engine.items import inventory
from crawler.engine.map import torches
from crawler.loading import assets
from crawler.text.catalogue import words
from tests.support.table import LIT, Table, equip, hero


@pytest.fixture(params=["lotfp", "d12"])
def rules(request):
    return request.param


def beside(loot, rules="lotfp", items=LIT, **more):
    """One member, standing by a pile three steps from the way out."""
    who = equip(assets.rule_set(rules).ready_party()[0], rules, items)
    table = Table("<...x", legend={"x": {"items": loot}}, party=[who], rules=rules, **more)
    table.walk("e e e")
    return table


def silver(count):
    return [{"kind": "sp", "count": count}]


def test_loot_is_listed_best_for_its_weight_first_with_that_worth():
    table = beside([{"kind": "cp", "count": 300}, "turned-portrait", *silver(200), "pearl"])
    quotes = [option.quote for option in table.session.options(["loot"])]
    lines = [f"{words(quote.label)}: {words(quote.detail)}" for quote in quotes]
    assert "pearl" in lines[0] and "worth 100 sp, no weight" in lines[0]
    assert "worth 200 sp, 100 sp an item" in lines[1]
    # An oversized thing weighs as five items do.
    assert "worth 260 sp, fragile, 52 sp an item" in lines[2]
    assert "worth 30 sp, 10 sp an item" in lines[3]


@pytest.mark.rule("load.fragile")
@pytest.mark.parametrize(("face", "is_whole"), [(3, False), (4, True)])
def test_a_fragile_thing_may_break_when_its_bearer_is_struck_down(rules, face, is_whole):
    table = beside(["china-ewer"], rules)
    table.do("take")
    table.load("load.fragile", face)
    death.kill(table.ctx, table.party[0], "a test")
    assert any(item.kind == "china-ewer" for item in table.ctx.here.piles[4, 1]) == is_whole


@pytest.mark.rule("load.fragile")
@pytest.mark.parametrize(("is_a_key", "is_whole"), [(False, False), (True, True)])
def test_a_fall_breaks_a_fragile_thing_unless_the_adventure_needs_it(is_a_key, is_whole):
    legend = {
        "x": {"triggers": [{"on": "step", "effects": [{"do": "fall", "feet": 10}]}]},
        "D": {"door": {"locked": True, "key": "china-ewer" if is_a_key else ""}},
    }
    table = Table("<x.D", legend=legend, party=[hero(hp=30, pack={"china-ewer": 1})])
    table.load("load.fragile", 4)
    table.walk("e")
    assert bool(inventory.count_kind(table.party, "china-ewer")) == is_whole


@pytest.mark.rule("load.sacks")
def test_a_sack_in_the_hand_carries_500_more_coins_at_the_same_speed(rules):
    table = beside(silver(9000), rules, LIT | {"sack": 2})
    who = table.party[0]
    table.do("stow", item=inventory.held(who)[0].id, slot="pack")
    table.do("take")
    speed = table.view.speed
    without = inventory.count_kind([who], "sp")
    assert "sack" in table.offered()
    table.do("sack")
    table.do("take")
    assert (inventory.count_kind([who], "sp"), table.view.speed) == (without + 500, speed)
    assert table.refusal("sack") == "no_hand_for_a_sack"
    sack = next(item for item in inventory.held(who) if item.kind == "sack")
    table.do("stow", item=sack.id, slot="pack")
    assert table.view.speed < speed


@pytest.mark.rule("load.sacks")
def test_a_sack_does_nothing_for_gear():
    table = Table("<.", party=[hero(items=LIT | {"sack": 1}, pack={"crowbar": 9})])
    assert table.view.speed == 90


@pytest.mark.rule("load.animals")
def test_a_hoard_is_ferried_to_a_mule_on_one_trip_with_no_region(rules):
    table = beside(silver(1200), rules)
    table.walk("w w w")
    table.do("stairs")
    table.state.bank = 250
    assert table.refusal("buy_animal", kind="horse") == "not_sold"
    table.do("buy_animal", kind="mule")
    table.do("delve")
    trips = table.state.expeditions
    while (5, 1) in table.ctx.here.piles:
        table.walk("e e e")
        table.do("take")
        assert table.refusal("unload") == "animals_outside"
        table.walk("w w w")
        table.do("unload")
    assert (table.state.expeditions, table.view.haul, table.view.speed) == (trips, 1200, 120)
    table.do("stairs")
    assert table.state.tally.treasure == 1200


@pytest.mark.rule("load.animals")
def test_spare_gear_can_be_left_on_the_mule_and_fetched_only_at_the_way_out():
    table = Table("<...", party=[hero(pack={"rope": 1})])
    table.state.journey.animals.append("mule")
    rope = table.item("rope").id
    table.do("load", item=rope)
    table.walk("e")
    assert table.refusal("fetch", item=rope) == "animals_outside"
    table.walk("w")
    table.do("fetch", item=rope)
    assert table.item("rope")


@pytest.mark.rule("town.retainers")
def test_a_porter_gets_the_silver_and_not_the_gems_and_is_not_tempted_by_it(rules):
    table = beside([*silver(9000), "pearl"], rules)
    table.walk("w w w")
    table.do("stairs")
    table.state.bank = 1000
    table.load("town.retainers", 6, 6, 6)
    table.do("hire", role="porter")
    table.do("delve")
    table.walk("e e e")
    table.do("take")
    porter = table.party[1]
    assert inventory.count_kind([porter], "sp") >= 800
    assert not inventory.count_kind([porter], "pearl")
    haul = table.view.haul
    table.do("home")
    table.do("stairs")
    assert not table.rolls("town.retainers")
    assert table.state.tally.treasure == haul


def test_the_ready_made_party_has_four_hours_of_light(rules):
    table = Table("<.", party=assets.rule_set(rules).ready_party(), rules=rules)
    assert torches.seconds_of_light(table.ctx) == 4 * HOUR


def test_every_kit_can_light_its_own_light(rules):
    for kit in assets.tables(rules).kits.values():
        who = equip(assets.rule_set(rules).ready_party()[0], rules, kit.items)
        assert Table("<.", party=[who], rules=rules).view.light, kit.name


@pytest.mark.rule("load.sacks")
def test_at_home_the_shield_is_taken_up_in_place_of_the_emptied_sack(rules):
    table = Table("<.", party=[equip(assets.rule_set(rules).ready_party()[0], rules, {})], rules=rules)
    who = table.party[0]
    inventory.outfit(table.ctx.rules, who, {"sword": 1, "shield": 1, "sack": 1})
    table.do("sack")
    assert sorted(item.kind for item in inventory.held(who)) == ["sack", "sword"]
    table.do("stairs")
    assert sorted(item.kind for item in inventory.held(who)) == ["shield", "sword"]


@pytest.mark.parametrize(("plentiful", "bank"), [(False, 0), (True, 4000)])
def test_treasure_that_a_choice_asks_for_is_sold_only_if_it_is_plentiful(plentiful, bank):
    ingot = {"name": "ingot", "price": 400, "treasure": True, "plentiful": plentiful}
    toll = {
        "name": "toll",
        "text": "Pay.",
        "choices": [{"label": "Pay", "needs": "ingot", "effects": [{"do": "noise"}]}],
    }
    table = Table("<x..T", legend={"x": {"items": ["ingot"]}, "T": {"feature": toll}}, items={"ingot": ingot})
    before = table.ctx.state.bank
    table.do("take")
    table.do("stairs")
    assert table.ctx.state.bank - before == bank


@pytest.mark.parametrize(("coins", "speeds"), [(9000, [120, 90, 30]), (1300, [120, 90])])
def test_a_hoard_is_offered_at_the_next_speed_down_too(coins, speeds):
    table = Table("<$", legend={"$": {"items": [{"kind": "sp", "count": coins}]}})
    offers = table.session.options(verbs=["take"])
    assert [option.quote.speed for option in offers] == speeds
