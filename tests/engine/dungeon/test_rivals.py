"""Rivals take treasure that is left in plain sight."""

import pytest

from crawler.core.clock import DAY, TURN
from tests.support.table import Table, monster

pytestmark = pytest.mark.rule("town.rivals")


def beside_a_pile(items=("garnet", "rope"), **more):
    legend = {"g": {"items": list(items)}, "h": {"items": ["pearl"]}} | more.pop("legend", {})
    table = Table("<.g#h.", legend=legend, wandering={"table": ["orc"]}, monsters={"orc": monster()}, **more)
    table.load("meet.wandering", *[6] * 9)
    table.walk("e")
    return table


def after_days_away(table, face, days=1):
    table.load("town.rivals", face, 1)
    table.walk("w")
    table.do("stairs")
    table.state.clock += days * DAY
    table.do("delve")
    return [item.kind for item in table.ctx.here.piles.get(table.at("g"), [])]


@pytest.mark.parametrize(("face", "left"), [(3, ["rope"]), (4, ["garnet", "rope"])])
def test_treasure_goes_on_three_in_six_and_the_party_is_told(face, left):
    table = beside_a_pile()
    assert after_days_away(table, face) == left
    assert ("garnet" in table.text()) == (left == ["rope"])


def test_hiding_it_takes_a_turn_and_keeps_it():
    table = beside_a_pile()
    before = table.state.clock
    table.do("stash")
    assert table.state.clock - before == TURN
    assert "stash" not in table.offered()
    assert after_days_away(table, 1) == ["garnet", "rope"]


def test_the_stairs_say_what_would_be_left_in_sight():
    table = beside_a_pile()
    table.walk("w")
    assert [word.key for word in table.quote("stairs").detail] == ["detail.left_in_sight"]


def test_what_the_adventure_asks_for_is_not_taken():
    altar = {"feature": {"name": "altar", "choices": [{"label": "Offer", "needs": "garnet", "effects": []}]}}
    assert "garnet" in after_days_away(beside_a_pile(legend={"h": altar}), 1)


def test_no_rivals_come_with_wandering_off():
    assert "garnet" in after_days_away(beside_a_pile(options={"wandering": "off"}), 1)
