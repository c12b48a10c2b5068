"""Found spells that sharpen the senses or move the party. Their scenes explain the figures."""

import pytest

from crawler.engine.creatures.conditions import afflict
from tests.support import d12_fights as d12
from tests.support.d12_fights import left
from tests.support.d12_found_spells import (
    alone,
    facing,
    roll_next,
    wielder,
)
from tests.support.magic import (
    UNDEAD,
    cast,
    covers,
    lost,
    scene,
    shrine,
    touch,
)

pytestmark = pytest.mark.rule("d12.found-spells")


@covers("detect-evil", "detect-invisible")
@pytest.mark.parametrize("spell", ["detect-evil", "detect-invisible", "shield"])
def test_those_who_are_warned_cannot_be_ambushed(spell):
    lurker = d12.orc(entry=UNDEAD | {"behaviour": ["ambusher"]})
    table = alone(spell, "@+M", foe=lurker, dice={"d12.round": [1]})
    cast(table, spell)
    assert ("magic.chaos" in table.kinds()) == (spell == "detect-evil")
    table.do("open", at=(2, 1))
    assert ("d12.foes_first" in table.kinds()) == (spell == "shield")


@pytest.mark.parametrize("spell", ["detect-invisible", "true-seeing"])
def test_keen_sight_finds_an_invisible_foe(spell):
    table = facing(spell, "@....M")
    afflict(table.ctx, table.foes[0], "invisible", "a spell")
    assert not table.view.foes
    cast(table, spell)
    assert len(table.view.foes) == 1


@covers("fly")
def test_a_flier_passes_over_a_trap_and_has_two_more_actions():
    table = alone("fly", "@T+...M", legend={"T": {"trap": "pit"}})
    cast(table, "fly")
    table.do("move", dir="e", risk=True)
    assert "trap.springs" not in table.kinds()
    table.do("open", at=(3, 1))
    assert left(table.party[0]) == 8


@covers("water-walk", "water-breathing", "fly")
@pytest.mark.parametrize("spell", ["water-walk", "water-breathing", "fly", "shield"])
def test_the_laden_cannot_drown(spell):
    table = scene("@==.", wielder(spell, pack={"sp": 3000}), rules="d12", dice={"d12.explore": [1]})
    cast(table, spell)
    table.do("swim", at=(2, 1))
    assert bool(table.rolls("d12.explore")) == (spell == "shield")


@covers("silence")
def test_nothing_done_in_a_silence_is_heard_and_no_spell_is_cast_there():
    ann = wielder("silence", level=3, learned=["witchlight"])
    table = scene("A@.....", ann, legend=shrine({"do": "noise"}), rules="d12")
    cast(table, "silence", at=(5, 1))
    touch(table)
    assert not table.state.noisy_until
    assert table.refusal("cast", name="witchlight", who=table.party[0].id) == "silenced"
    table.do("wait")
    table.do("cast", name="witchlight", who=table.party[0].id)


@covers("word-of-recall")
def test_a_word_takes_everyone_home_from_a_fight_with_the_rounds_wounds():
    table = facing("word-of-recall", "..@M")
    roll_next(table, 8)
    table.walk("w")
    cast(table, "word-of-recall")
    assert (table.view.mode, lost(table.party[0]), table.state.deferring) == ("home", 10, False)


def test_a_wand_that_works_by_touch_is_carried_to_its_target():
    ann = wielder("cure-light-wounds")
    table = d12.fight("@...M", ann, d12.hero(name="Bob", hp=10), places=[(1, 1), (3, 1)])
    ann, bob = table.party
    aim = {"name": "cure-light-wounds", "item": ann.items[-1].id, "target": bob.id}
    assert table.quote("invoke", **aim).path == [(2, 1)]
    table.do("invoke", **aim)
    assert ann.at == (2, 1) and "magic.invokes_wand" in table.kinds()
