import pytest

from crawler.core.geometry import distance
from crawler.engine.creatures import death
from crawler.engine.monsters import monsters
from tests.support.encounters import (
    HALL,
    both_rule_sets,
    in_meeting,
    kind,
    let_them_act,
    meeting,
    member,
    scene,
)

pytestmark = pytest.mark.rule("meet.behaviour")
LAMP = {"L": {"light": 100}}
BOW = [{"name": "club", "damage": "d6"}, {"name": "bow", "damage": "d6", "feet": 60}]
ROOM = "......L\n@..M...\n......."


def pair(rules):
    """Only Bob has a light."""
    return [member(rules, items={}), member(rules, "Bob")]


@pytest.mark.parametrize(
    ("ways", "face", "surprised"), [(["ambusher"], 4, True), (["ambusher"], 5, False), ([], 3, False)]
)
def test_ambushers_surprise_on_four(ways, face, surprised):
    table = scene(HALL, behaviour=ways, dice={"fight.surprise": [face]})
    assert table.rolls("fight.surprise")[0].passed == surprised


@pytest.mark.parametrize(("face", "first"), [(11, "party"), (10, "foes")])
def test_under_d12_ambushers_go_first_unless_spotted(face, first):
    table = scene(HALL, "d12", behaviour=["ambusher"], dice={"d12.round": [face]})
    assert table.state.fight.tracker.first == first


@both_rule_sets
@pytest.mark.parametrize("way", ["ambusher", "mindless"])
def test_some_never_parley_and_the_log_says_why(rules, way):
    table = meeting("helpful", rules=rules, behaviour=[way])
    assert table.state.fight
    assert "meet.behaviour" in {event.rule for event in table.events}


@both_rule_sets
@pytest.mark.parametrize(("ways", "stays"), [([], False), (["mindless"], True)])
def test_the_mindless_never_lose_heart(rules, ways, stays):
    table = scene(
        HALL, rules, count=2, morale=2, behaviour=ways, dice={"fight.morale": [6, 6], "d12.morale": [1]}
    )
    death.kill(table.ctx, table.foes[1], "a test")
    let_them_act(table)
    assert bool(table.foes) == stays


@both_rule_sets
@pytest.mark.parametrize(("ways", "victim"), [([], 0), (["pack"], 1)])
def test_a_pack_falls_on_whoever_is_already_beset(rules, ways, victim):
    table = scene(ROOM, rules, party=pair(rules), count=2, legend=LAMP, behaviour=ways)
    table.party[0].at, table.party[1].at = (1, 1), (7, 3)
    table.foes[0].at, table.foes[1].at = (3, 1), (7, 2)
    let_them_act(table)
    assert distance(table.foes[0].at, table.party[victim].at) == 1


@both_rule_sets
@pytest.mark.parametrize(("ways", "victim"), [([], 0), (["hunts_light"], 1)])
def test_light_hunters_go_for_its_bearer(rules, ways, victim):
    table = scene(ROOM, rules, party=pair(rules), legend=LAMP, behaviour=ways)
    table.party[0].at, table.party[1].at, table.foes[0].at = (1, 1), (7, 3), (3, 1)
    let_them_act(table)
    assert distance(table.foes[0].at, table.party[victim].at) == 1


@both_rule_sets
@pytest.mark.parametrize(("ways", "gap"), [([], 1), (["archer"], 4)])
def test_archers_keep_twenty_feet_off(rules, ways, gap):
    table = scene("@.M......", rules, behaviour=ways, attacks=BOW)
    let_them_act(table)
    assert distance(table.foes[0].at, table.party[0].at) == gap
    assert table.rolls("d12.attack" if rules == "d12" else "fight.attack")


@both_rule_sets
@pytest.mark.parametrize(("grid", "gap"), [("@...M", 1), ("@....M", 5)])
def test_guards_stray_fifteen_feet(rules, grid, gap):
    table = scene(grid, rules, behaviour=["guard"])
    let_them_act(table)
    assert distance(table.foes[0].at, table.party[0].at) == gap


@both_rule_sets
def test_a_hurt_guard_leaves_its_post(rules):
    table = scene("@....M", rules, behaviour=["guard"])
    table.foes[0].hp -= 1
    let_them_act(table)
    assert table.foes[0].at == (2, 1)


def with_friends(grid, rules):
    friends = {"F": {"monsters": ["ogre"]}}
    others = {"ogre": kind(rules, name="ogre", temper="mild", hands=True)}
    return scene(grid, rules, legend=friends, others=others, behaviour=["coward"], hands=True)


@both_rule_sets
def test_a_coward_comes_back_with_friends(rules):
    table = with_friends("@....M......+..F", rules)
    let_them_act(table)
    assert "fight.fetches_help" in table.kinds()
    table.do("wait")
    assert table.state.fight
    assert sorted(foe.kind for foe in table.foes if foe.band in table.state.fight.bands) == ["ogre", "orc"]


@both_rule_sets
def test_a_coward_cut_off_from_its_friends_fights(rules):
    table = with_friends("F.+.@.M", rules)
    let_them_act(table)
    assert table.rolls("d12.attack" if rules == "d12" else "fight.attack")


@both_rule_sets
def test_light_holds_off_those_who_shun_it(rules):
    table = scene("<.M", rules, behaviour=["shuns_light"])
    assert in_meeting(table)
    table.do("pass")
    assert not table.state.fight
    table.load("skill.stealth", 6)
    table.do("douse", item=table.item("torch").id)
    assert table.state.fight


def lurking(grid, rules, **more):
    """The band is awake, but has not seen the party."""
    table = scene(grid, rules, **more)
    monsters.wake_lair(table.ctx, table.at("M"))
    return table


@both_rule_sets
@pytest.mark.parametrize(
    ("ways", "between", "comes"),
    [([], ".", False), (["hunts_light"], ".", True), (["hunts_light"], "+", False)],
)
def test_only_light_hunters_notice_a_glow_round_a_corner(rules, ways, between, comes):
    table = lurking(f"<...\n###.\n###{between}\n###M", rules, behaviour=ways, hands=True)
    table.do("wait")
    assert (table.foes[0].at != table.at("M")) == comes


@both_rule_sets
@pytest.mark.parametrize(("ways", "comes"), [([], True), (["guard"], False), (["ambusher"], False)])
def test_a_light_seen_from_afar_draws_those_with_no_post_to_keep(rules, ways, comes):
    table = scene("<..........M", rules, behaviour=ways)
    table.do("wait")
    assert bool(table.state.fight) == comes


@both_rule_sets
def test_a_party_in_the_dark_draws_nobody(rules):
    table = lurking("<..........M", rules, party=[member(rules, items={})])
    table.do("wait")
    assert table.foes[0].at == table.at("M")


def bang(grid, rules, door=None, **entry):
    """Ring the gong beside the party, and wait."""
    choice = {"label": "Strike it", "effects": [{"do": "noise"}], "minutes": 0}
    legend = {"G": {"feature": {"name": "gong", "choices": [choice]}}, "D": {"door": door or {}}}
    table = scene(grid, rules, legend=legend, **entry)
    table.do("choose", at=table.at("G"), choice=0)
    table.do("wait")
    return table


@both_rule_sets
@pytest.mark.parametrize(("grid", "heard"), [("G<.D.....M", True), ("G<.D......M", False)])
def test_noise_carries_forty_feet_through_a_door(rules, grid, heard):
    assert bool(bang(grid, rules, hands=True).state.fight) == heard


@both_rule_sets
@pytest.mark.parametrize(("hands", "door"), [(False, {}), (True, {"locked": True}), (True, {"stuck": True})])
def test_a_door_stops_those_who_could_not_open_it(rules, hands, door):
    table = bang("G<.D..M", rules, door, hands=hands)
    assert not table.state.fight
    assert table.foes[0].at[0] > table.at("D")[0]
