"""Spells that change who is on which side, or what they make of the party."""

import pytest

from tests.support.d12_fights import reload
from tests.support.magic import (
    PERSON,
    STILL,
    UNDEAD,
    WARY,
    blows,
    both_rule_sets,
    cast,
    caster,
    covers,
    horde,
    lost,
    orc,
    refusal,
    scene,
    stand,
    swing,
)

HALL = "<....M"


def attitude(table):
    return table.state.bands[0].attitude


@covers("charm-person", "charm-monster")
@pytest.mark.parametrize(("spell", "foe"), [("charm-person", PERSON), ("charm-monster", {"threat": 2})])
def test_the_charmed_fight_for_the_party_and_part_from_it_at_the_door(spell, foe):
    table = scene("<.M.N", caster(spell), foe=orc(**foe), other=orc(name="goblin", hp=3, **STILL))
    cast(table, spell, next(one for one in table.foes if one.kind == "orc"), saves=[15])
    assert [who.name for who in table.party] == ["Ann", "orc"]
    table.do("wait")
    swing(table, 20, 3)
    assert "fight.won" in table.kinds()
    reload(table)
    table.do("stairs")
    assert [who.name for who in table.party] == ["Ann"]


def test_a_save_negates_a_charm():
    table = scene("@M", caster("charm-person"), foe=orc(**PERSON))
    assert table.quote("cast", name="charm-person", target=table.foes[0].id).chance == 0.75
    cast(table, "charm-person", table.foes[0], saves=[16])
    assert (len(table.party), len(table.foes)) == (1, 1)


@pytest.mark.parametrize("foe", [{}, PERSON | {"threat": 5}, PERSON | {"tags": ["elf"]}, PERSON | UNDEAD])
def test_whom_charm_person_spares(foe):
    table = scene("@M", caster("charm-person"), foe=orc(**foe))
    assert refusal(table, "charm-person", table.foes[0]) == "would_not_work"


def summoned(theirs, ours, rounds=2):
    """A thing of 1 hit die and no powers, against a first-level caster."""
    table = scene("<....", caster("summon", "dispel-magic"), dice={"magic.summon.form": [1]})
    cast(table, "summon", at=(3, 1), faces=[theirs, ours, rounds])
    return table


@covers("summon")
@pytest.mark.parametrize(("ours", "stays"), [(16, True), (15, False), (11, False)])
def test_a_summoned_thing_serves_for_good_only_if_beaten_by_five_and_its_hit_dice(ours, stays):
    table = summoned(10, ours)
    assert [who.name for who in table.party] == ["Ann", "unravelled man"]
    reload(table)
    table.do("wait")
    assert len(table.party) == 1 + stays
    table.do("stairs")
    assert len(table.party) == 1


@covers("summon")
def test_an_unmastered_thing_rampages_for_d10_rounds_a_point():
    table = summoned(12, 10, rounds=2)
    stand(table, 3)
    assert len(blows(table)) == 3
    stand(table)
    assert not (table.state.fight or table.state.monsters)


def test_dispelling_sends_a_summoned_thing_back_whoever_it_serves():
    for table in (summoned(1, 20), summoned(20, 1)):
        cast(table, "dispel-magic", at=(3, 1))
        assert (len(table.party), table.foes) == (1, [])
        assert "magic.dispels" not in table.kinds()


def test_a_summoner_may_name_up_to_twice_their_level():
    table = scene("<....", caster("summon", level=2))
    cast(table, "summon", at=(3, 1), faces=[1, 20], amount=9)
    assert table.party[1].level == 4


@covers("phantasmal-force")
def test_a_phantom_wounds_until_a_blow_goes_through_it():
    table = scene("@..M", caster("phantasmal-force", level=3), dice={"fight.attack": [1]})
    cast(table, "phantasmal-force", at=(3, 1))
    table.do("wait")
    table.load("fight.attack", 20, 20)
    table.load("harm.damage", 4, 1)
    table.do("attack", target=table.foes[0].id)
    assert (lost(table.foes[0]), len(table.party)) == (4, 1)


def test_a_phantom_fades_after_a_round_a_level():
    table = scene("@.....M", caster("phantasmal-force", level=3), foe=orc(**STILL))
    cast(table, "phantasmal-force", at=(2, 1))
    stand(table, 2)
    assert len(table.party) == 2
    stand(table)
    assert len(table.party) == 1


@covers("enthrall", "magic-aura")
@pytest.mark.parametrize(
    ("spell", "save", "mood"),
    [
        ("enthrall", 15, "helpful"),
        ("enthrall", 16, "indifferent"),
        ("magic-aura", 15, "helpful"),
        ("magic-aura", 16, "unfriendly"),
    ],
)
@both_rule_sets
def test_a_sermon_or_a_false_gift_sways_a_meeting(rules, spell, save, mood):
    table = scene(HALL, caster(spell), foe=orc(**WARY), rules=rules)
    cast(table, spell, table.foes[0], saves=[save])
    assert attitude(table) == mood
    assert "pass" in table.offered()


@covers("change-self")
def test_a_disguise_adds_two_to_a_reaction():
    table = scene("@+.M", caster("change-self"), foe=orc(**WARY))
    cast(table, "change-self")
    table.do("open", at=(2, 1))
    assert table.rolls("meet.reaction")[0].total == 3 + 4 + 2


@covers("speak-with-animals")
def test_beasts_can_be_talked_round_and_asked():
    beast = orc(temper="wary", rumours=["The water is bad."])
    table = scene(HALL, caster("speak-with-animals"), foe=beast)
    assert not {"talk", "ask"} & table.offered()
    cast(table, "speak-with-animals")
    table.load("meet.reaction", 6, 6)
    table.do("talk")
    table.do("ask")
    assert table.state.rumours == ["The water is bad."]


@covers("message")
@both_rule_sets
def test_a_message_calls_a_guard_away_for_d4_turns(rules):
    table = scene(HALL, caster("message"), foe=orc(**WARY), rules=rules)
    cast(table, "message", table.foes[0], saves=[15], lasting=[2])
    table.do("wait")
    assert (table.foes, table.view.mode, table.state.foe_xp) == ([], "explore", 0)
    table.do("wait")
    assert "pass" in table.offered()


def test_a_message_that_fails_gives_no_offence():
    table = scene(HALL, caster("message"), foe=orc(**WARY))
    cast(table, "message", table.foes[0], saves=[16])
    assert (attitude(table), table.state.fight) == ("indifferent", None)


@covers("audible-glamour")
@pytest.mark.parametrize(("faces", "left"), [([3, 4], 1), ([4, 4], 0)])
def test_a_din_tests_morale(faces, left):
    table = scene("@...M", caster("audible-glamour"), foe=orc(morale=7), dice={"fight.morale": faces})
    cast(table, "audible-glamour", table.foes[0])
    assert len(table.foes) == left


@covers("audible-glamour", way=1)
@both_rule_sets
def test_a_lure_draws_off_those_who_fail(rules):
    table = scene(HALL + "..", caster("audible-glamour"), foe=orc(**WARY), legend=horde(3), rules=rules)
    cast(table, "audible-glamour", table.foes[0], way=1, saves=[15, 16, 15])
    assert (len(table.foes), table.state.fight) == (1, None)


@covers("forget")
@pytest.mark.parametrize(("saves", "fighting"), [([15, 15], False), ([15, 16], True)])
def test_a_band_that_all_forgets_meets_the_party_afresh(saves, fighting):
    table = scene(HALL + ".", caster("forget"), foe=orc(**WARY), legend=horde(2))
    table.do("fight")
    table.load("meet.reaction", 5, 5)
    cast(table, "forget", table.foes[0], saves=saves)
    assert bool(table.state.fight) == fighting
    assert attitude(table) == ("hostile" if fighting else "talkative")


def test_an_unmastered_thing_is_as_great_as_it_was_called():
    table = scene("<....", caster("summon", "sleep", level=5))
    cast(table, "summon", at=(3, 1), faces=[20, 1])
    cast(table, "sleep", table.foes[0], faces=[8, 8])
    assert "magic.unaffected" in table.kinds()


def test_a_burst_that_cannot_touch_a_band_gives_no_offence():
    table = scene(HALL + ".", caster("dispel-evil"), foe=orc(**WARY), legend=horde(2))
    cast(table, "dispel-evil")
    assert "2 orcs are unaffected" in table.text()
    assert attitude(table) == "indifferent"
