"""What a meeting or a fight leaves behind it."""

import pytest

from crawler.engine.map import lighting, mapping
from tests.support.encounters import both_rule_sets, meeting, member, scene
from tests.support.table import LIT, MAPPING, Table, hero, monster


@both_rule_sets
@pytest.mark.pitfall("silent-stop")
def test_exploring_leaves_for_last_what_the_party_backed_away_from(rules):
    table = meeting("unfriendly", "." * 40 + "@....M....", rules)
    table.do("back_away")
    start = table.party[0].at
    table.do("explore")
    assert table.party[0].at[0] < start[0]
    assert table.kinds()[-1] == "stop.danger"
    table.do("explore")
    assert "fight.sighted" in table.kinds()


@pytest.mark.rule("meet.reaction")
@pytest.mark.parametrize(("verb", "bonus"), [("talk", 2), ("fight", 0)])
def test_foes_who_start_the_fight_have_two_more_on_their_first_initiative(verb, bonus):
    table = meeting("unfriendly", dice={"fight.initiative-each": [6, 1]})
    table.load("meet.reaction", 1, 1)
    table.do(verb)
    assert [roll.total for roll in table.rolls("fight.initiative-each")] == [6, 1 + bonus]


@pytest.mark.rule("skill.stealth")
def test_those_who_wait_for_a_scout_shade_their_light():
    table = Table("<@..........", party=[hero(items={}), hero(name="Bob", items=LIT)])
    table.do("scout", who=table.party[0].id)
    table.walk("e e e")
    assert table.party[0].at not in lighting.vision(table.ctx).lit


@pytest.mark.rule("map.mapper")
def test_the_ground_of_a_fight_is_mapped_once_it_is_won():
    party = [hero(items=MAPPING, hp=200)]
    dice = {"fight.surprise": [6], "fight.initiative-each": [6, 1] * 3, "fight.attack": [20]}
    grid = "<@.....M" + "." * 12
    table = Table(
        grid, party=party, legend={"M": {"monsters": ["orc"]}}, monsters={"orc": monster(hp=1)}, dice=dice
    )
    table.walk("e e e e e")
    far = (13, 1)
    assert mapping.known(table.ctx, far) == "."
    assert not mapping.is_inked(table.ctx, far)
    table.walk("w w w")
    table.do("wait")
    while table.view.fight:
        table.load("fight.attack", 20, 20)
        table.do("auto")
    assert far not in lighting.vision(table.ctx).lit
    assert mapping.is_inked(table.ctx, far)


@pytest.mark.rule("fight.pursuit", "fight.wrestle")
def test_nobody_runs_while_held():
    dice = {"fight.initiative-each": [1, 6], "fight.wrestle": [20, 1]}
    table = scene("<..............@M", party=[member(items={})], dice=dice, behaviour=["grappler"])
    assert table.refusal("flee") == "must_break_free"


@pytest.mark.rule("fight.item", "fight.oil")
@pytest.mark.parametrize(("items", "pack", "allowed"), [({"oil": 1}, {}, True), ({}, {"oil": 1}, False)])
def test_in_a_fight_oil_is_poured_only_from_the_belt(items, pack, allowed):
    table = scene("<..@...M", party=[member(items=LIT | items, pack=pack)])
    assert ("pour" in table.offered()) == allowed


@pytest.mark.rule("trap.clue")
def test_a_clue_that_a_pole_has_tried_is_offered_as_a_step_instead():
    table = Table("<c..", party=[hero(pack={"pole": 1})], legend={"c": {"clue": "A draught."}})
    table.do("probe", at=table.at("c"))
    assert "probe" not in table.offered()
    assert table.quote("move", dir="e").at == table.at("c")


def test_those_who_wait_are_not_baggage_and_their_haul_still_counts():
    legend = {"p": {"items": ["pearl"]}}
    table = Table("<@p...", party=[hero(), hero(name="Bob", items={})], legend=legend)
    table.do("take")
    table.do("scout", who=table.party[1].id)
    assert not {"carry", "douse"} & table.offered()
    assert table.view.haul == 100


def test_a_scattered_party_gathers_where_the_fight_ended():
    party = [hero(name="Ann", items={}), hero(name="Bob", items=LIT | {"sword": 1})]
    dice = {"fight.surprise": [6], "fight.initiative-each": [5, 6, 1], "fight.attack": [20]}
    legend = {"M": {"monsters": ["orc"], "light": 40}}
    table = Table("<@............M", party=party, legend=legend, monsters={"orc": monster(hp=1)}, dice=dice)
    start = table.state.clock
    table.do("attack", target=table.foes[0].id, style="charge")
    assert table.party[0].at == (14, 1)
    # One round of fighting, and two for Ann to cover 60 ft.
    assert table.state.clock - start == 18
