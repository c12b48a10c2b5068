"""Stepping through a fight, and playing its monsters by hand."""

import pytest

from tests.support.referee import d12_fight, lotfp_fight


def prompt(table):
    return table.view.prompt.key, table.view.prompt.params.get("n")


def test_a_round_stops_before_each_segment():
    table = lotfp_fight()
    table.do("ref.mode", stepping=True)
    table.do("auto")
    seen = []
    while table.view.mode == "step":
        seen.append(prompt(table))
        table.do("wait")
    assert seen[:3] == [("prompt.segment", 5), ("prompt.segment", 2), ("prompt.new_round", None)]


def test_under_d12_it_stops_before_each_monster_and_before_wounds_land():
    table = d12_fight()
    table.do("ref.mode", stepping=True)
    table.do("end")
    assert prompt(table)[0] == "prompt.acts_next" and table.foes[0].at == table.at("M")
    table.do("wait")
    while table.view.mode == "question":
        table.do("auto")
    assert prompt(table)[0] == "prompt.round_ends"


def test_the_referee_walks_a_monster_round_and_picks_its_victim():
    table = lotfp_fight()
    ann, bo = table.party
    table.do("ref.mode", puppets=True)
    table.do("wait")
    table.do("wait")
    (foe,) = table.foes
    assert table.view.actor == foe.id
    table.do("move", dir="s")
    assert foe.at == (6, 2)
    table.load("fight.attack", 20)
    table.load("harm.damage", 4)
    table.do("attack", target=bo.id)
    assert (ann.hp, bo.hp) == (50, 46) and table.state.fight.round == 2


def test_a_d12_monster_spends_its_actions_as_told():
    table = d12_fight()
    table.do("ref.mode", puppets=True)
    table.do("end")
    actions = table.view.foes[0].status.pips[0]
    table.do("move", dir="w")
    assert table.view.foes[0].status.pips[0] == actions - 1
    assert {option.command.get("focus", 0) for option in table.session.options(verbs=["attack"])} > {0}


@pytest.mark.parametrize("begin", [lotfp_fight, d12_fight])
def test_the_referee_can_have_them_run(begin):
    table = begin()
    table.do("ref.mode", puppets=True)
    while table.view.actor != table.foes[0].id:
        table.do("wait")
    table.do("flee")
    assert not table.state.fight and table.state.foe_xp
