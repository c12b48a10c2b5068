"""Setting a die for a kind of roll, whatever else is rolled first."""

import pytest

from crawler.loading import assets
from crawler.loading.rulebook import rulebook
from tests.support.paths import ROOT
from tests.support.referee import lotfp_fight, table_under
from tests.support.table import Table

BOTH = pytest.mark.parametrize("rules", ["lotfp", "d12"])


def faces_of(table, kind):
    events = table.session.events_by_command[-1]
    return [roll.faces for event in events if event.kind == kind for roll in event.rolls]


@BOTH
def test_each_die_waits_for_its_own_roll_open_or_secret(rules):
    table = table_under(rules, "#<D.#", legend={"D": {"door": {"stuck": True}}})
    table.do("ref.dice", purpose="force", faces=[5])
    table.do("ref.dice", purpose="listen", faces=[2])
    table.do("listen", at=table.at("D"))
    assert faces_of(table, "door.listened") == [[2]]
    table.do("open", at=table.at("D"))
    table.do("force", at=table.at("D"), tries=1)
    assert [roll.faces for event in table.events for roll in event.rolls if not event.secret] == [[5]]
    assert not table.state.referee.set_dice


def test_initiative_passes_over_the_attack_rolls_before_it():
    table = lotfp_fight()
    table.do("ref.dice", purpose="initiative", faces=[4, 3, 1])
    table.do("auto")
    assert faces_of(table, "fight.round") == [[4], [3], [1]]


def test_the_players_are_not_told():
    table = Table("#<#")
    table.do("ref.dice", purpose="lost", faces=[1])
    assert [event.secret for event in table.session.events_by_command[-1]] == [True]


def test_one_purpose_is_freed_or_all():
    table = Table("#<#")
    table.do("ref.dice", purpose="lost", faces=[1])
    table.do("ref.dice", purpose="save", faces=[20])
    table.do("ref.dice", purpose="lost")
    assert [die.face for die in table.state.referee.set_dice] == [20]
    table.do("ref.dice")
    assert not table.state.referee.set_dice


def test_a_die_that_could_never_fall_is_refused():
    table = table_under("d12")
    assert table.refusal("ref.dice", purpose="initiative", faces=[1]) == "no_such_purpose"
    assert table.refusal("ref.dice", purpose="attack", faces=[20]) == "faces"
    assert table.refusal("ref.dice", purpose="attack", faces=[2], sides=20) == "other_die"


@BOTH
def test_purposes_name_real_rules(rules):
    for purpose in assets.tables(rules).die_purposes.values():
        assert set(purpose.rules) <= set(rulebook(rules))


@BOTH
def test_a_purpose_with_no_rule_is_named_by_some_roll(rules):
    source = "".join(path.read_text("utf-8") for path in (ROOT / "crawler").rglob("*.py"))
    for name, purpose in assets.tables(rules).die_purposes.items():
        assert purpose.rules or f'purpose="{name}"' in source
