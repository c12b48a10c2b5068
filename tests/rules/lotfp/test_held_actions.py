"""Holding a whole action for someone who acts later in the round."""

import pytest

from tests.support.d12_fights import reload
from tests.support.lotfp_fights import ARMED, MISSES, cited, fight
from tests.support.magic import cast, caster, friend, orc, refusal, scene
from tests.support.table import hero, monster

pytestmark = pytest.mark.rule("fight.hold")


def delay(table, awaited):
    table.do("delay", until=awaited.id)


def test_the_move_comes_back_with_the_foes_and_both_may_fall():
    table = fight("M...@.L", [hero(items=ARMED, hp=4), hero(name="Bob")], monster(hp=4), (6, 1, 3))
    table.load("fight.attack", 15, 15)
    table.load("harm.damage", 4, 4)
    delay(table, table.foes[0])
    assert (table.view.actor, table.party[0].hp, "fight.hold" in cited(table)) == (table.party[0].id, 4, True)
    reload(table)
    table.do("attack", target=table.foes[0].id)
    assert (table.foes, table.party[0].hp) == ([], 0)


def test_a_spell_can_be_held_and_heals_as_the_blow_lands():
    party = [friend(hp=4), caster("cure-light-wounds")]
    table = scene("M@.", *party, options={"initiative": "each"}, dice={"fight.initiative-each": [1, 6, 3]})
    bob = table.party[0]
    table.party[1].at = (3, 1)
    table.load("fight.attack", 15)
    table.load("harm.damage", 6, 4)
    delay(table, table.foes[0])
    cast(table, "cure-light-wounds", bob)
    assert (bob.hp, bob.conditions) == (4 - 6 + 5, [])


def test_a_caster_whom_the_awaited_foe_hits_cannot_cast():
    table = scene("@M", caster("shield"), foe=orc(), dice={"fight.attack": [15]})
    delay(table, table.foes[0])
    assert refusal(table, "shield") == "hurt_this_round"


def test_it_can_wait_for_a_friend_and_be_put_off_again_but_is_taken_once():
    table = fight("M@.", [hero(items=ARMED), hero(name="Bob")], order=(6, 4, 2, 1, 6, 1), dice=MISSES)
    ann, bob = table.party
    delay(table, bob)
    assert table.view.actor == bob.id
    table.do("wait")
    assert table.view.actor == ann.id
    delay(table, table.foes[0])
    assert (table.view.actor, table.view.fight.round) == (ann.id, 1)
    table.do("wait")
    assert (table.view.actor, table.view.fight.round) == (bob.id, 2)


def test_only_those_still_to_act_are_waited_for():
    table = fight("M@.", [hero(items=ARMED), hero(name="Bob")], order=(4, 2, 6), dice=MISSES)
    ann, bob = table.party
    assert [option.command["until"] for option in table.session.options(verbs=["delay"])] == [bob.id]
    for awaited in (ann, table.foes[0]):
        assert table.refusal("delay", until=awaited.id) == "not_acting_later"
    assert table.refusal("delay", until=999) == "no_such_target"


def test_a_parry_spends_the_held_action():
    table = fight(party=[hero(items=ARMED, parry="always")], order=(6, 1, 6, 1), dice=MISSES)
    delay(table, table.foes[0])
    assert "fight.parries" in table.kinds() and table.view.fight.round == 2


def test_the_action_is_not_lost_if_the_awaited_foe_falls_first():
    party = [hero(items=ARMED), hero(name="Bob", items={"short-sword": 1})]
    table = fight("...\n@MM\n...", party, monster(hp=1), (6, 5, 3, 1))
    ann = table.party[0]
    awaited = table.foes[0]
    delay(table, awaited)
    table.load("fight.attack", 19)
    table.do("attack", target=awaited.id)
    assert awaited.death and (table.view.actor, table.view.fight.round) == (ann.id, 1)
