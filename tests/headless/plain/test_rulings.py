"""Rulings, typed line by line."""

import pytest

from tests.support.plain import Listener
from tests.support.referee import d12_fight, table_under

BOTH = pytest.mark.parametrize("rules", ["lotfp", "d12"])


@BOTH
def test_rolls_are_called_for_and_made(rules):
    say = Listener(table_under(rules).session, referee=True)
    heard = say("ref dice ruling 1", "ref call Bo climb -2 a Greasy chain")
    assert "Bo fails" in heard and "a Greasy chain" in heard
    assert say("ref call party save against poison").count("oison") >= 2
    assert "rolls 2d6+1 (bats)" in say("ref roll 2d6 + 1 bats")
    assert "Secret: The referee rolls d20" in say("ref rolls off", "ref roll secret d20")
    assert "The chain creaks" in say("ref say The chain creaks")


@BOTH
def test_characters_are_changed(rules):
    table = table_under(rules)
    say = Listener(table.session, referee=True)
    ann, bo = table.party
    say("ref award party 50 a plan", "ref award Bo level", "ref bonus Ann save -1 dizzy")
    assert (ann.xp, bo.level, ann.bonus.amount, ann.bonus.on) == (50, 2, -1, "save")
    assert "anyway" in say("ref sheet Ann strength 25")
    say("ref sheet Ann strength 25 anyway", "ref sheet Ann name Anne Grey")
    assert 25 in ann.sheet.scores.values() and ann.name == "Anne Grey"
    assert "Anne Grey" in say("ref call anne grey listen")


def test_a_door_is_picked_from_a_list():
    table = table_under("lotfp", "#<.D#", legend={"D": {"door": {}}})
    say = Listener(table.session, referee=True)
    say("ref door locked")
    say.pick("oor")
    assert table.ctx.here.fastenings[table.at("D")].locked


def test_a_deed_is_priced():
    table = d12_fight()
    assert "2 actions (swings across)" in Listener(table.session, referee=True)("ref price 2 swings across")
