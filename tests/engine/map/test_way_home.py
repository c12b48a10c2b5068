"""What the way home is quoted at."""

import pytest

from crawler.core.clock import TURN
from crawler.engine.creatures import conditions
from crawler.text.catalogue import words
from tests.support.exploring import hall, wait
from tests.support.table import MAPPING, Table, hero, monster

pytestmark = pytest.mark.rule("move.pace")


def far_in(table_lines=("orc",), rules="lotfp"):
    """96 steps from the way out, which is 4 turns at 120 ft, with the next check 2 turns off."""
    table = Table(
        "<" + "." * 96 + "$",
        party=[hero(items=MAPPING, pack={"torch": 1})],
        legend={"$": {"items": [{"kind": "sp", "count": 1300}]}},
        wandering={"table": list(table_lines)},
        monsters={"orc": monster()},
        rules=rules,
    )
    table.load("meet.wandering", *[6] * 9)
    table.walk("e " * 96)
    return table


def test_known_ground_is_no_quicker():
    assert far_in().view.exit_seconds == 4 * TURN


def test_two_checks_at_one_in_six_are_a_risk_of_31_per_cent():
    assert far_in().view.exit_risk == round(100 * (1 - (5 / 6) ** 2))


def test_signs_are_no_risk():
    lines = ["orc", {"sign": "A draught.", "weight": 2}]
    assert far_in(lines).view.exit_risk == round(100 * (1 - (17 / 18) ** 2))


def test_hurrying_saves_light_and_is_riskier():
    table = far_in()
    table.do("pace", hurry=True)
    # From 2 points, each 240 ft adds 8 for haste and 1 for lingering: 11 at one check, and 20 at the next.
    assert table.view.exit_risk == round(100 * (1 - (5 / 6) * (4 / 6)))
    assert table.view.exit_seconds < TURN


def test_loot_is_quoted_with_the_way_out_before_and_after():
    table = far_in()
    quote = table.quote("take", all=True)
    assert quote.speed == 60
    assert "meeting 31% to 52%" in words(quote.detail)
    assert "way out 4 turns to 8 turns" in words(quote.detail)
    table.do("take", all=True)
    assert (table.view.exit_seconds, table.view.exit_risk) == (8 * TURN, 52)


def test_a_party_that_is_lost_for_want_of_its_map_is_told_where_that_lies():
    table = Table(hall(60), party=[hero(items=MAPPING, pack={"torch": 2})])
    table.walk("e " * 40)
    table.do("drop", item=table.item("paper").id)
    table.walk("e e e")
    wait(table, 4)
    refusal = table.session.consider({"do": "home"})
    assert words(refusal.phrase) == "You do not know the way out without the map, and that lies 15 ft west."


def test_so_is_a_party_whose_mapper_lies_senseless_behind_it():
    table = Table(hall(60), party=[hero(pack={"torch": 2}), hero(name="Bob", items={"paper": 1, "ink": 1})])
    table.walk("e " * 40)
    wait(table, 4)
    bob = table.party[1]
    bob.hp = 0
    bob.at = (37, 1)
    conditions.afflict(table.ctx, bob, "unconscious", "a test")
    assert "lies 20 ft west" in words(table.session.consider({"do": "home"}).phrase)
