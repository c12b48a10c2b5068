"""The drill that a party carries out as a fight opens."""

import pytest

from crawler.core.geometry import distance
from crawler.engine.monsters import monsters
from tests.support import d12_fights
from tests.support.orders import soldier
from tests.support.table import Table, monster

pytestmark = pytest.mark.rule("fight.form-up")
both = pytest.mark.parametrize("rules", ["lotfp", "d12"])

# The orcs are walled up until the party has walked well into the room.
ROOM = """
.....#.........#..
.@...'...L.....#.M
.....#.........#.."""
DOOR = (6, 2)


def walk_into_a_fight(rules, drill, *, caught_out=False, **foe):
    party = [soldier(rules) for _ in range(3)]
    legend = {"M": {"monsters": ["orc"] * 3}, "L": {"light": 100}}
    if caught_out:
        foe["behaviour"] = ["ambusher"]
    orc = d12_fights.orc(hp=2000, entry=foe) if rules == "d12" else monster(hp=200, **foe)
    luck = 1 if caught_out else 6
    dice = {"fight.surprise": [luck, 6], "d12.round": [luck], "fight.initiative-each": [6, 6, 6, 1, 1, 1]}
    table = Table(ROOM, rules=rules, party=party, legend=legend, monsters={"orc": orc}, dice=dice)
    if drill != "none":
        table.do("drill", plan=drill)
    for _ in range(8):
        table.do("move", dir="e")
    return table


def meet(table):
    """Lets the orcs out, so that one more step leaves the leader 10 ft from them."""
    monsters.wake_lair(table.ctx, table.at("M"))
    for orc, at in zip(table.state.monsters, [(13, 1), (13, 2), (13, 3)], strict=True):
        orc.at = at
    table.do("move", dir="e")
    return [order.kind for order in table.state.fight.orders]


@both
def test_a_drilled_party_is_behind_the_door_before_the_first_round(rules):
    table = walk_into_a_fight(rules, "door")
    assert meet(table) == ["fall_back"]
    assert table.state.fight.round == 1
    assert sorted(who.at for who in table.party) == [(5, 1), (5, 2), (5, 3)]


@both
def test_a_line_is_formed_where_the_party_stands(rules):
    table = walk_into_a_fight(rules, "line")
    assert meet(table) == ["hold_line"]
    assert sorted(who.at for who in table.party) == [(11, 1), (11, 2), (11, 3)]


@both
def test_with_no_drill_a_fight_begins_in_marching_order(rules):
    table = walk_into_a_fight(rules, "none")
    assert meet(table) == []
    assert [who.at for who in table.party] == [(11, 2), (10, 2), (9, 2)]


@both
def test_a_party_that_is_caught_out_does_not_form_up(rules):
    table = walk_into_a_fight(rules, "door", caught_out=True)
    assert meet(table) == []
    assert distance(table.party[0].at, DOOR) == 5


@both
def test_no_line_is_formed_against_guards_who_will_not_come_to_it(rules):
    table = walk_into_a_fight(rules, "door", behaviour=["guard"])
    assert meet(table) == []
    assert "will not come to a line" in table.text()


@both
@pytest.mark.parametrize(("heard", "orders"), [(True, ["hold_line"]), (False, [])])
def test_a_spawn_that_is_heard_coming_cannot_catch_the_party_out(rules, heard, orders):
    spawn = {"do": "spawn", "monsters": ["orc"], "heard": heard}
    legend = {
        "p": {"triggers": [{"on": "step", "effects": [{"do": "flag", "flag": "trod"}]}], "light": 100},
        "M": {"triggers": [{"on": "flag", "flag": "trod", "effects": [spawn]}]},
    }
    orc = d12_fights.orc(hp=2000) if rules == "d12" else monster(hp=200)
    party = [soldier(rules) for _ in range(3)]
    hall = "..........\n...@p....M\n.........."
    table = Table(hall, rules=rules, party=party, legend=legend, monsters={"orc": orc})
    table.state.dice.loaded |= {"fight.surprise": [1, 6], "d12.round": [1]}
    table.do("drill", plan="line")
    table.do("move", dir="e")
    assert [order.kind for order in table.state.fight.orders] == orders
