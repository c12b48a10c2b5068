"""Lightening, re-arming and making ready, line by line."""

from tests.support.plain import Listener
from tests.support.table import Table, hero
from tests.support.town import every_rule_set, in_town, kinds_of, member


def test_the_pack_names_the_slowest_and_offers_to_lighten():
    table = Table("<..", party=[hero(pack={"sp": 1600}), hero(name="Bo", items={})])
    say = Listener(table.session)
    assert "Slowest: Ann." in say("pack")
    say.pick("Lighten to 90 feet")
    assert table.view.speed == 90
    assert "drops nothing" in say("lighten") and table.view.speed == 90
    say("1")
    assert table.view.speed == 120


@every_rule_set
def test_buying_armour_offers_to_wear_it_and_trade_in_the_old(rules):
    table = in_town(rules, party=[member(rules, items={"leather": 1})])
    say = Listener(table.session)
    say("buy chain")
    say.pick("Ann wears chain armour, trading in the leather armour")
    assert kinds_of(table.party[0].items) == {"chain": 1} and table.item("chain").slot == "worn"


def test_setting_out_offers_to_make_ready():
    table = in_town(party=[hero(items={})])
    say = Listener(table.session)
    assert "no food" in say("delve")
    say.pick("Make ready")
    assert table.item("tinderbox")
