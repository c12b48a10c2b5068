import pytest

from crawler.core import geometry
from crawler.engine.model.condition import Condition
from crawler.engine.model.ruleset import Challenge
from crawler.engine.wilderness import random_encounters
from crawler.text.catalogue import words
from tests.support.exploring import cited
from tests.support.lotfp_fights import swing
from tests.support.table import hero, monster
from tests.support.town import company, every_rule_set, names
from tests.support.wilderness import abroad, waylaid, where

ESCAPE = {"fight.pursuit": [1, 20], "d12.meetings": [1, 12]}
DEADLY = [{"name": "sting", "damage": "d6", "effects": [{"do": "die"}]}]


def haunted(rules, count=1, **more):
    party = company(rules, items={"ration": 5})
    region = {"encounters": {"forest": [{"kind": "wolf", "count": count}]}, "chance": 2}
    return abroad(rules, "@=fff", party=party, region=region, **more)


def fight_it_out(table):
    while table.state.fight:
        table.do("auto")


@every_rule_set
@pytest.mark.parametrize(("face", "met"), [(2, True), (3, False)])
def test_something_is_met_on_the_regions_chance_in_its_own_country(rules, face, met):
    table = haunted(rules)
    table.do("move", dir="e")
    assert not table.rolls("meet.wandering")
    table.load("meet.wandering", face)
    table.do("move", dir="e")
    assert table.view.outdoors == met == ("meet.wandering" in cited(table))


@every_rule_set
def test_there_is_one_check_a_day_whether_marching_or_camped(rules):
    table = haunted(rules)
    table.load("meet.wandering", *[6] * 9)
    table.walk("e e w")
    assert len(table.rolls("meet.wandering")) == 1
    table.do("move", dir="e")
    table.do("camp", day=True)
    assert len(table.rolls("meet.wandering")) == 2


def test_nothing_is_met_when_wanderers_are_off():
    table = haunted("lotfp", options={"wandering": "off"})
    table.do("travel", to=(5, 1))
    assert not table.rolls("meet.wandering") and where(table) == (5, 1)


@every_rule_set
def test_after_a_fight_the_journey_goes_on(rules):
    foe = monster(hp=1, rules=rules, attacks=[{"name": "slap", "damage": 0}], carries=["pearl"])
    table = waylaid(rules, foe=foe)
    assert table.view.outdoors and table.view.foes
    fight_it_out(table)
    table.session.send(table.session.options(verbs=["take"])[0].command)
    table.do("home")
    assert (table.view.mode, where(table)) == ("region", (2, 1))
    assert table.quote("travel", to=(6, 1)).label.key == "option.travel_on"
    table.do("home")
    assert table.view.tally.treasure == 100 and table.view.tally.foes > 0


@every_rule_set
def test_flight_leads_back_to_the_map_and_off_the_horses(rules):
    table = waylaid(rules, dice=ESCAPE, animals=["horse"])
    assert [condition.kind for condition in table.party[0].conditions] == ["mounted"]
    table.do("flee")
    assert (table.view.mode, where(table)) == ("region", (2, 1))
    assert not table.state.monsters and not table.party[0].conditions


@every_rule_set
@pytest.mark.rule("town.company")
@pytest.mark.parametrize("size", [1, 2])
def test_death_in_the_open(rules, size):
    table = waylaid(
        rules,
        company(rules, size),
        monster(hp=900, rules=rules, attacks=DEADLY),
        ESCAPE | {"fight.attack": [20] * 30, "d12.attack": [12] * 30},
    )
    while not any(who.death for who in table.party):
        table.do("auto")
    (dead,) = [who for who in table.party if who.death]
    assert (words(dead.death.where), dead.death.buried) == ("the open country", True)
    assert "orc" in words(dead.death.cause)
    if size == 1:
        table.do("regroup")
    else:
        table.do("flee")
        table.do("home")
        assert table.view.tally.lost == [dead.name]
    assert table.view.mode == "home" and dead.name not in names(table) and not table.state.monsters


def face_to_face(animals, items, tags=()):
    table = waylaid(party=[hero(hp=99, items=items)], foe=monster(hp=99, tags=list(tags)), animals=animals)
    if "arrow" not in items:
        table.foes[0].at = (table.party[0].at[0] + 1, table.party[0].at[1])
    return table


@pytest.mark.rule("fight.mounted")
@pytest.mark.parametrize(
    ("animals", "tags", "edge"),
    [
        ([], [], 0),
        (["horse"], [], 1),
        (["pony"], [], 0),
        (["warhorse"], ["mounted"], 0),
        ([], ["mounted"], -1),
    ],
)
def test_a_rider_has_one_to_hit_and_one_armour_class_over_those_on_foot(animals, tags, edge):
    """A fighter of first level has +2, the orc +1, and both AC 12."""
    table = face_to_face(animals, {"sword": 1}, tags)
    table.load("fight.attack", 10, 10)
    table.do("attack", target=table.foes[0].id)
    ours, theirs = table.rolls("fight.attack")
    assert (ours.total, theirs.check.needed) == (12 + (edge > 0), 12 + (edge > 0))
    assert (theirs.total, ours.check.needed) == (11 + (edge < 0), 12 + (edge < 0))
    assert ("fight.mounted" in cited(table)) == bool(edge)


@pytest.mark.rule("fight.mounted")
@pytest.mark.parametrize(("animals", "total"), [([], 12), (["horse"], 7)])
def test_a_rider_shoots_at_minus_five(animals, total):
    table = face_to_face(animals, {"short-bow": 1, "arrow": 5})
    assert swing(table, 10).total == total and ("fight.mounted" in cited(table)) == bool(animals)


@every_rule_set
@pytest.mark.rule("fight.mounted")
def test_the_front_rank_takes_the_horses_and_may_get_down(rules):
    table = waylaid(rules, company(rules, 2), animals=["horse"])
    assert [len(who.conditions) for who in table.party] == [1, 0]
    table.do("dismount")
    assert not table.party[0].conditions and table.refusal("dismount") == "not_mounted"


@pytest.mark.rule("fight.mounted", "d12.wilds")
def test_under_d12_a_horse_gives_two_more_actions():
    tables = [waylaid("d12", animals=animals) for animals in ([], ["horse"])]
    assert [table.party[0].sheet.standing.actions for table in tables] == [6, 8]


@pytest.mark.rule("class.halfling")
@pytest.mark.parametrize(
    ("calling", "rule", "face", "unseen"),
    [
        ("halfling", "class.halfling", 5, True),
        ("halfling", "class.halfling", 6, False),
        ("fighter", "skill.stealth", 1, True),
        ("fighter", "skill.stealth", 2, False),
    ],
)
def test_a_halfling_ranges_ahead_with_five_in_six(calling, rule, face, unseen):
    table = waylaid(party=[hero(), hero(calling, "Bo")], dice={rule: [face]})
    assert rule in cited(table) and unseen == (not table.state.fight)
    if unseen:
        assert table.quote("attack", target=table.foes[0].id).label.key == "option.ambush"
        table.do("home")
        assert table.view.mode == "region"


@pytest.mark.rule("class.halfling")
def test_underground_a_halfling_is_no_quieter_than_anyone():
    table = abroad(party=[hero("halfling")], land="@A")
    table.do("move", dir="e")
    table.do("stairs")
    assert table.ctx.rules.challenge(table.ctx, Challenge("stealth", table.party[0])).chance() == 1 / 6


@every_rule_set
@pytest.mark.parametrize(("faces", "feet"), [([1, 1, 1], 30), ([2, 3, 3], 80), ([5, 5, 4], 85)])
@pytest.mark.parametrize("count", [1, 8])
def test_the_nearest_of_them_stands_as_far_off_as_the_log_says(rules, faces, feet, count):
    table = haunted(rules, count=count)
    table.do("move", dir="e")
    table.load("meet.wandering", 1, *faces)
    table.load("skill.stealth", 1)
    table.load("d12.explore", 12)
    table.do("move", dir="e")
    assert len(table.foes) == count
    assert min(geometry.feet(table.ctx.leader.at, foe.at) for foe in table.foes) == feet
    is_cut_short = sum(faces) * 10 != feet
    assert ("the nearest of them is 85 ft off" in table.text()) == is_cut_short


def test_no_tree_grows_where_somebody_lies_from_the_last_meeting():
    table = haunted("lotfp")
    table.do("move", dir="e")
    table.load("meet.wandering", 2)
    table.do("move", dir="e")
    body = table.party[-1]
    body.conditions.append(Condition("unconscious", "a test"))
    body.at = (7, 2)
    beside = set()
    for _ in range(60):
        random_encounters._make_battlefield(table.ctx, table.ctx.site)
        assert table.ctx.here.cells[2][7] == "."
        beside.add(table.ctx.here.cells[2][8])
    assert "*" in beside
