"""Salving or waking a friend who is a few steps off."""

import pytest

from crawler.engine.creatures import conditions
from crawler.loading import assets
from tests.support.table import Table, equip, monster


def apart(rules, steps):
    """It is the first member's move, and the second is hurt and `steps` steps from her side."""
    party = assets.rule_set(rules).ready_party()[:2]
    party[0].items = []
    equip(party[0], rules, {"salve": 1})
    dice = {"fight.surprise": [6, 6], "fight.initiative-each": [6, 2, 1]}
    legend = {"L": {"light": 100}, "M": {"monsters": ["orc"]}}
    monsters = {"orc": monster(rules=rules)}
    table = Table(
        "L" + "." * 12 + "@....M", party=party, rules=rules, legend=legend, monsters=monsters, dice=dice
    )
    medic, friend = table.party
    friend.at = (medic.at[0] - steps - 1, medic.at[1])
    friend.hp = 1
    return table, medic, friend


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_a_salve_is_offered_for_a_friend_three_steps_off_and_carried_to_them(rules):
    table, medic, friend = apart(rules, 3)
    command = {"do": "use", "item": table.item("salve").id, "on": friend.id}
    assert command in [option.command for option in table.session.options()]
    table.session.send(command)
    assert medic.at[0] == friend.at[0] + 1
    assert "loot.uses" in [event.kind for event in table.session.log]


@pytest.mark.parametrize(("rules", "steps"), [("lotfp", 9), ("d12", 4)])
def test_it_is_refused_if_the_walk_would_leave_too_little_of_the_round(rules, steps):
    table, _, friend = apart(rules, steps)
    assert table.refusal("use", item=table.item("salve").id, on=friend.id) == "out_of_reach"


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_a_sleeper_is_walked_to_and_woken(rules):
    table, medic, friend = apart(rules, 2)
    conditions.afflict(table.ctx, friend, "slumbering", "a spell", 600)
    table.do("rouse", target=friend.id)
    assert medic.at[0] == friend.at[0] + 1
    assert not conditions.has_condition(friend, "slumbering")
