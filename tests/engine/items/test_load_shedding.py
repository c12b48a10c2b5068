"""Regaining a speed in one command."""

import random

import pytest

from crawler.engine.items import encumbrance, inventory
from crawler.engine.model.item import Item
from tests.support.table import MAPPING, Table, hero
from tests.support.town import every_rule_set, in_town, kinds_of, member, offer

pytestmark = pytest.mark.rule("load.lighten")
HALL = "<" + "." * 40


def on_the_floor(table):
    return kinds_of([item for pile in table.ctx.here.piles.values() for item in pile])


def speeds_offered(table):
    return [option.command["speed"] for option in table.session.options(verbs=["lighten"])]


def test_it_shares_out_before_it_drops_anything():
    # A torch, a tinderbox and 10 purses are 12 items: 2 points. Bo has room for the odd two.
    table = Table(HALL, party=[hero(pack={"sp": 1000}), hero(name="Bo", items={})])
    assert "drops nothing; speed 90 to 120 ft" in offer(table, "lighten", speed=120)
    table.do("lighten", speed=120)
    assert (table.view.speed, on_the_floor(table)) == (120, {})
    assert inventory.count_kind(table.party, "sp") == 1000
    assert inventory.find_kind(table.party[:1], "tinderbox")


def test_what_is_worth_least_for_its_weight_goes_whoever_has_it():
    # At 120 ft Ann can take 899 coins beside her two items, and Bo 1,099. That leaves 100 over.
    bo = hero(name="Bo", items={}, pack={"sp": 999, "cp": 100})
    table = Table(HALL, party=[hero(pack={"sp": 999}), bo])
    table.do("lighten")
    assert (table.view.speed, on_the_floor(table)) == (120, {"cp": 100})
    assert inventory.count_kind(table.party, "sp") == 1998


def test_each_speed_is_offered_with_the_way_home_before_and_after():
    table = Table(
        HALL, party=[hero(items=MAPPING, pack={"sp": 2000, "candle": 3})], options={"wandering": "off"}
    )
    table.load("move.stumble", *[6] * 6)
    table.walk("e " * 36)
    assert speeds_offered(table) == [60, 90, 120]
    # 180 ft of known ground.
    assert "speed 30 to 90 ft; way out 6 turns to 2 turns" in offer(table, "lighten", speed=90)


def test_a_party_that_cannot_move_is_told_the_way_home_that_it_would_have():
    table = Table(HALL, party=[hero(items=MAPPING)], options={"wandering": "off"})
    table.walk("e " * 36)
    table.party[0].items.append(Item(table.ctx.new_id(), "sp", 5000))
    assert "speed 0 to 90 ft; way out 2 turns" in offer(table, "lighten", speed=90)


@every_rule_set
def test_the_key_the_map_the_fire_and_a_spare_light_are_kept_over_silver(rules):
    ann = member(rules, items=MAPPING | {"torch": 5})
    legend = {"D": {"door": {"locked": True, "key": "bone"}}}
    table = Table("<..D.", party=[ann], rules=rules, legend=legend, items={"bone": {"name": "bone"}})
    table.party[0].items += [Item(table.ctx.new_id(), "bone"), Item(table.ctx.new_id(), "sp", 9000)]
    table.do("lighten", speed=120)
    assert table.view.speed == 120
    assert set(on_the_floor(table)) == {"torch", "sp"}
    assert inventory.count_kind(table.party, "torch") == 2


def test_no_caster_is_given_enough_to_stop_their_magic():
    wizard = hero("magic-user", name="Bo", items={})
    table = Table(HALL, party=[hero(pack={"sp": 3000}), wizard])
    table.do("lighten", speed=60)
    assert inventory.count_kind(table.party[1:], "sp")
    assert not encumbrance.load_of(table.ctx, table.party[1]).stops_magic


def test_what_is_worn_and_held_can_put_a_speed_out_of_reach():
    table = Table(HALL, party=[hero(items={"chain": 1, "shield": 1})])
    assert (speeds_offered(table), table.refusal("lighten")) == ([], "cannot_lighten")
    assert table.refusal("lighten", speed=90) == "light_enough"


def test_in_town_nothing_is_dropped():
    assert in_town(party=[hero(pack={"rope": 12})]).refusal("lighten") == "cannot_share"


@every_rule_set
@pytest.mark.parametrize("seed", range(6))
def test_any_load_comes_to_the_quoted_speed_and_nothing_is_lost(rules, seed):
    rng = random.Random(seed)
    table = Table(HALL, party=[member(rules, name) for name in "ABC"], rules=rules)
    for who in table.party:
        for kind, most in {"sp": 2500, "cp": 2500, "rope": 4, "arrow": 50, "ladder": 1, "torch": 4}.items():
            who.items.append(Item(table.ctx.new_id(), kind, rng.randint(1, most)))
    before = kinds_of([item for who in table.party for item in who.items])
    speed = rng.choice(speeds_offered(table))
    quoted = table.quote("lighten", speed=speed).speed
    table.do("lighten", speed=speed)
    assert table.view.speed == quoted >= speed
    piles = table.ctx.here.piles.values()
    assert (
        kinds_of([item for items in (*(who.items for who in table.party), *piles) for item in items])
        == before
    )


def test_copper_goes_before_a_crowbar_or_a_rope():
    table = Table(HALL, party=[hero(pack={"crowbar": 1, "rope": 1, "cp": 1000})])
    table.do("lighten", speed=120)
    assert list(on_the_floor(table)) == ["cp"]
