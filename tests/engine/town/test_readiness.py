"""What a party is warned of as it sets out, and mending it."""

import pytest

from crawler.engine.items import inventory
from crawler.engine.model.item import Item
from tests.support.magic import caster
from tests.support.table import LIT, hero
from tests.support.town import DAY, HOUR, every_rule_set, in_town, kinds_of, member, offer, takings

pytestmark = pytest.mark.rule("town.ready")
PRICES = {"prices": {"tinderbox": 1, "torch": 1, "oil": 2, "fresh-ration": 1, "ration": 2}}
FITTED_OUT = LIT | {"torch": 3, "ration": 1}


@every_rule_set
def test_all_is_warned_of_and_mended_at_the_quoted_price(rules):
    table = in_town(rules, party=[member(rules, items={}), member(rules, "Bo", {})], town=PRICES)
    table.party[0].items.append(Item(table.ctx.new_id(), "leather"))
    warnings = "nothing to strike a light with; no light; no food; Ann is not wearing the leather armour"
    assert warnings in offer(table, "delve")
    assert "(6 sp;" in offer(table, "make_ready")
    assert takings(table, "make_ready") == -6
    carried = kinds_of([item for who in table.party for item in who.items])
    assert carried == {"leather": 1, "tinderbox": 1, "torch": 3, "fresh-ration": 2}
    assert table.item("leather").slot == "worn"
    assert (table.quote("delve").detail, table.refusal("make_ready")) == ([], "all_ready")


@every_rule_set
def test_delve_sets_out_whatever_is_lacking(rules):
    table = in_town(rules, party=[member(rules, items={})])
    assert takings(table, "delve") == 0
    assert table.view.mode == "explore"


def test_a_lantern_gets_oil():
    table = in_town(party=[hero(items={"lantern": 1, "tinderbox": 1, "ration": 1})], town=PRICES)
    assert takings(table, "make_ready") == -2
    assert inventory.count_kind(table.party, "oil") == 1


def test_a_short_purse_buys_fire_and_light_first():
    table = in_town(silver=2, party=[hero(items={})], town=PRICES)
    table.do("make_ready")
    assert kinds_of(table.party[0].items) == {"tinderbox": 1, "torch": 1}
    assert table.refusal("make_ready") == "cannot_make_ready"


def test_worse_armour_and_armour_that_would_stop_magic_stay_packed():
    fighter = hero(items=FITTED_OUT | {"chain": 1, "ration": 2}, pack={"leather": 1})
    wizard = hero("magic-user", "Bo", items={}, pack={"plate": 1})
    assert "not wearing" not in offer(in_town(party=[fighter, wizard]), "delve")


def test_spells_take_the_night_that_they_need_and_it_is_in_the_price():
    table = in_town(party=[caster(calling="cleric", items=FITTED_OUT | {"holy-symbol": 1})])
    start = table.state.clock
    assert "25 hours, 3 sp" in offer(table, "make_ready")
    assert takings(table, "make_ready") == -3
    assert table.party[0].spells and table.state.clock - start == DAY + HOUR


@pytest.mark.parametrize(("torches", "is_warned"), [(1, True), (3, False)])
def test_a_better_suit_that_would_slow_the_party_is_nothing_forgotten(torches, is_warned):
    """Six items are one point, and wearing chain would make that two: 90 ft in place of 120."""
    table = in_town("lotfp", party=[hero(items={"leather": 1, "tinderbox": 1, "ration": 1})])
    pack = table.party[0].items
    pack += [Item(table.ctx.new_id(), "torch", torches), Item(table.ctx.new_id(), "chain")]
    assert ("not wearing the chain" in offer(table, "delve")) == is_warned


def test_a_shield_that_was_put_away_is_noticed_and_taken_up():
    table = in_town(party=[hero(items=FITTED_OUT | {"ration": 2}, pack={"shield": 1})])
    assert "is not holding the shield" in offer(table, "delve")
    table.do("make_ready")
    assert [item.slot for item in table.party[0].items if item.kind == "shield"] == ["hands"]
    assert "not holding" not in offer(table, "delve")
