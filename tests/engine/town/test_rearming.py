"""Buying arms to use at once."""

import pytest

from crawler.engine.items import encumbrance, inventory
from tests.support.town import every_rule_set, in_town, kinds_of, member, offer, takings

pytestmark = pytest.mark.rule("town.market")
PRICES = {"prices": {"leather": 20, "chain": 100, "mace": 20, "sword": 30}}


def armed(rules="lotfp", silver=1000, **items):
    table = in_town(rules, silver, party=[member(rules, items=items)], town=PRICES)
    return table, table.party[0]


@every_rule_set
@pytest.mark.parametrize(
    ("old", "new", "slot", "paid"), [("leather", "chain", "worn", 90), ("mace", "sword", "hands", 20)]
)
def test_the_new_is_put_to_use_and_the_old_fetches_half(rules, old, new, slot, paid):
    table, ann = armed(rules, paid, **{old: 1})
    assert f"({paid} sp;" in offer(table, "rearm", kind=new, who=ann.id)
    assert takings(table, "rearm", kind=new, who=ann.id) == -paid
    assert [(item.kind, item.slot) for item in ann.items] == [(new, slot)]
    assert table.refusal("rearm", kind=new, who=ann.id) == "has_the_same"


@every_rule_set
def test_a_suit_that_no_dealer_wants_goes_into_the_strongbox_and_weighs_on_nobody(rules):
    table, ann = armed(rules, leather=1, torch=5)
    table.item("leather").came_free = True
    assert "leaves the leather armour in the strongbox" in offer(table, "rearm", kind="chain", who=ann.id)
    speed = table.quote("rearm", kind="chain", who=ann.id).speed
    assert takings(table, "rearm", kind="chain", who=ann.id) == -100
    assert [item.kind for item in table.state.town.strongbox] == ["leather"]
    assert {item.kind for item in ann.items} == {"chain", "torch"}
    assert encumbrance.party_speed(table.ctx) == speed


def test_the_old_is_put_away_if_it_is_to_be_kept():
    table, ann = armed(leather=1, mace=1)
    assert takings(table, "rearm", kind="chain", who=ann.id, keep=True) == -100
    assert takings(table, "rearm", kind="sword", who=ann.id, keep=True) == -30
    assert {item.kind: item.slot for item in ann.items} == {
        "leather": "pack",
        "chain": "worn",
        "mace": "belt",
        "sword": "hands",
    }


def test_a_bow_puts_a_sword_and_shield_away_and_sells_neither():
    table, ann = armed(sword=1, shield=1)
    assert "puts away the sword and shield" in offer(table, "rearm", kind="short-bow", who=ann.id)
    table.do("rearm", kind="short-bow", who=ann.id)
    assert kinds_of(inventory.held(ann)) == {"short-bow": 1}
    assert kinds_of(ann.items) == {"sword": 1, "shield": 1, "short-bow": 1}


def test_a_spare_costs_nothing_and_the_quoted_speed_is_kept():
    table, ann = armed(leather=1, shield=1)
    table.do("buy", kind="chain")
    # Chain and a shield are a point each.
    assert table.quote("rearm", kind="chain", who=ann.id, spare=True).speed == 90
    assert takings(table, "rearm", kind="chain", who=ann.id, spare=True) == 10
    assert (table.view.speed, kinds_of(ann.items)) == (90, {"shield": 1, "chain": 1})


@pytest.mark.parametrize(
    ("kind", "code"), [("chain", "cannot_afford"), ("torch", "not_arms"), ("moon", "not_sold")]
)
def test_refusals(kind, code):
    table, ann = armed(silver=89, leather=1)
    assert table.refusal("rearm", kind=kind, who=ann.id) == code
