"""An order that would help is pointed out once, and orders keep the party out of a known reach."""

import pytest

from crawler.core.geometry import feet
from crawler.text.catalogue import sentence
from tests.support.encounters import both_rule_sets, kind, member, scene
from tests.support.orders import DOORWAY, HALL, battle, play_rounds, soldier

pytestmark = pytest.mark.rule("fight.advice")
HURT = [{"do": "damage", "dice": 1}]
FLAIL = {"on": "round", "every": 3, "warning": "It goes up.", "text": "It comes down.", "effects": HURT}
BURST = {"on": "death", "feet": 20, "text": "Bang.", "effects": HURT}


def advice_of(table):
    return [sentence(event.phrase) for event in table.session.log if event.kind == "orders.advice"]


@both_rule_sets
def test_a_door_is_pointed_out_once_and_is_not_held_unasked(rules):
    table = battle(rules, DOORWAY, still=True)
    play_rounds(table, 2)
    assert advice_of(table) == ["An order would help: hold the door. They must then come singly."]
    assert table.state.fight.orders == []


@both_rule_sets
@pytest.mark.parametrize(("grid", "foes"), [(DOORWAY, 1), (HALL, 3)])
def test_nothing_is_said_against_one_foe_or_in_the_open(rules, grid, foes):
    assert advice_of(battle(rules, grid, foes=foes)) == []


@both_rule_sets
def test_the_party_steps_back_from_both_flails_and_then_goes_in_again(rules):
    table = battle(rules, HALL, foes=2, reactions=[FLAIL])
    table.do("orders", plan="press")
    assert table.refusal("orders", plan="dodge") == "cannot_dodge"
    play_rounds(table, 2)
    assert table.state.fight.advice.kind == "dodge"
    table.do("orders", plan="dodge")
    play_rounds(table, 1)
    assert all(feet(who.at, foe.at) > 5 for who in table.party for foe in table.foes)
    play_rounds(table, 1)
    assert any(feet(who.at, foe.at) == 5 for who in table.party for foe in table.foes)


@both_rule_sets
@pytest.mark.parametrize("plan", ["keep_clear", "shoot"])
def test_a_burst_wider_than_the_usual_gap_is_kept_out_of(rules, plan):
    party = [soldier(rules), soldier(rules, "sling")]
    told = {"tell": "It ticks.", "reveals": ["death"]}
    table = battle(rules, "........@..M\n......L.....", party, foes=1, still=True, reactions=[BURST], **told)
    foe = table.foes[0]
    table.do("orders", plan=plan, target=foe.id if plan == "keep_clear" else 0)
    play_rounds(table, 2)
    assert all(feet(who.at, foe.at) > 20 for who in table.party)


@pytest.mark.rule("fight.sensible")
def test_a_foe_beyond_the_light_is_said_to_be_in_shadow():
    table = scene(
        "@.....M......", party=[soldier("lotfp"), member()], dice={"fight.initiative-each": [6, 5, 1]}
    )
    table.party[0].at = (11, 1)
    table.foes[0].at = (12, 1)
    table.do("auto")
    assert "The orc is in shadow, and hard to hit. Ann could move" in table.text()


@both_rule_sets
def test_whoever_is_caught_in_the_doorway_steps_back_to_hold_it(rules):
    table = battle(rules, DOORWAY, foes=1, still=True)
    door = (6, 2)
    table.party[2].at = (4, 2)
    table.party[1].at = (5, 2)
    table.party[0].at = door
    table.foes[0].at = (7, 2)
    table.do("orders", plan="hold_door")
    play_rounds(table, 1)
    assert all(who.at[0] < door[0] for who in table.party)


def test_the_drill_is_mentioned_once():
    table = battle("lotfp", DOORWAY, still=True)
    table.do("orders", plan="hold_door")
    play_rounds(table, 2)
    assert [event.kind for event in table.session.log].count("orders.drill_advice") == 1


@pytest.mark.rule("fight.sensible")
def test_a_round_stops_when_a_door_is_held_against_shooters():
    table = battle("lotfp", DOORWAY, still=True, behaviour=["archer"])
    table.do("orders", plan="hold_door")
    play_rounds(table, 2)
    assert any("lift the order" in sentence(event.phrase) for event in table.session.log)


@pytest.mark.parametrize(("leads", "named"), [(False, "bowman"), (True, "orc")])
def test_a_shooter_behind_a_front_is_pointed_out_or_else_its_leader(leads, named):
    band = [{"kind": "orc", "leader": leads}, "bowman"]
    table = scene(
        "..........\n..@...N..L\n..........",
        legend={"L": {"light": 100}, "N": {"monsters": band}},
        others={"bowman": kind() | {"name": "bowman", "behaviour": ["archer"]}},
    )
    assert f"all on {named}" in advice_of(table)[0]
