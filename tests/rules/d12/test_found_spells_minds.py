"""Found spells that work on minds. Their scenes explain the figures."""

import pytest

from tests.support import d12_fights as d12
from tests.support.d12_fights import swing, waiting
from tests.support.d12_found_spells import (
    FAILS,
    PASSES,
    alone,
    facing,
    wielder,
    wounds_dealt,
)
from tests.support.magic import (
    PERSON,
    WARY,
    cast,
    covers,
    scene,
)

pytestmark = pytest.mark.rule("d12.found-spells")


@covers("charm-person", "charm-monster")
@pytest.mark.parametrize("spell", ["charm-person", "charm-monster"])
def test_the_charmed_change_sides_at_once_and_have_a_turn_that_round(spell):
    table = scene("@MN", wielder(spell), foe=d12.orc(entry=PERSON), rules="d12", dice={"d12.check": [6]})
    orc, goblin = sorted(table.foes, key=lambda foe: foe.kind)
    table.do("invoke", name=spell, item=table.item("made-wand").id, target=orc.id)
    table.do("wait")
    assert table.ctx.actor.name == "orc"
    swing(table, 12)
    assert waiting(table, goblin)


@covers("phantasmal-force")
def test_a_phantom_fights_for_a_round_a_level():
    table = facing("phantasmal-force", "@.M", level=2)
    table.do("invoke", name="phantasmal-force", item=table.item("made-wand").id, at=(2, 1))
    for _ in range(2):
        table.do("wait")
        assert table.ctx.actor.name == "Phantasmal Force"
        assert wounds_dealt(table, 12)
        table.do("end")
    assert len(table.party) == 1


@covers("summon")
@pytest.mark.parametrize(("theirs", "ours", "sides"), [(1, 20, (2, 0)), (20, 1, (1, 1))])
def test_a_summoned_thing_serves_if_it_is_mastered_and_attacks_if_not(theirs, ours, sides):
    table = alone("summon", "<....", dice={"magic.summon.form": [1]})
    cast(table, "summon", at=(3, 1), faces=[theirs, ours])
    assert (len(table.party), len(table.foes)) == sides


@covers("change-self")
def test_a_disguise_adds_two_to_a_reaction():
    table = alone("change-self", "@+.M", foe=d12.orc(entry=WARY))
    cast(table, "change-self")
    table.do("open", at=(2, 1))
    assert table.rolls("d12.meetings")[0].total == 3 + 4 + 2


@covers("speak-with-animals")
def test_beasts_can_be_talked_round_and_asked():
    beast = d12.orc(entry={"temper": "wary", "rumours": ["The water is bad."]})
    table = alone("speak-with-animals", "<....M", foe=beast)
    assert "talk" not in table.offered()
    cast(table, "speak-with-animals")
    table.load("d12.explore", 7)
    table.do("talk")
    table.do("ask")
    assert table.state.rumours == ["The water is bad."]


@covers("audible-glamour")
@pytest.mark.parametrize(("face", "standing"), [(7, 1), (6, 0)])
def test_a_din_tests_morale(face, standing):
    table = facing("audible-glamour", "@...M", morale=7)
    table.load("d12.morale", face)
    cast(table, "audible-glamour", table.foes[0])
    assert len(table.foes) == standing


@covers("forget")
@pytest.mark.parametrize(("second", "fighting"), [(FAILS, False), (PASSES, True)])
def test_a_band_that_all_forgets_meets_the_party_afresh(second, fighting):
    table = facing("forget", "<....M.", count=2, **WARY)
    table.do("fight")
    table.load("d12.meetings", 5, 5)
    cast(table, "forget", table.foes[0], saves=FAILS + second)
    assert bool(table.state.fight) == fighting
    assert table.state.bands[0].attitude == ("hostile" if fighting else "talkative")
