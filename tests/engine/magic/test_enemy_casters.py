"""Monsters that cast, under both rule sets."""

import pytest

from tests.support.d12_fights import reload
from tests.support.magic import adept, both_rule_sets, cited, conditions, layman, lost, orc, scene, stand


def duel(
    rules,
    spells=("magic-missile",),
    wand="magic-missile",
    calling="magic-user",
    grid="I@+.....M",
    party=(),
    threat=2,
):
    """Ann has a wand of one spell, and has just opened the door on a sorcerer."""
    items = {"wand": {"name": "wand", "magic": {"form": "wand", "spells": [wand], "charges": 9, "level": 3}}}
    foe = orc(rules, threat=threat, spells=list(spells))
    table = scene(
        grid,
        adept(rules, calling),
        *party,
        rules=rules,
        foe=foe,
        items=items,
        legend={"I": {"items": ["wand"]}},
        dice={"d12.spell": [12] * 4},
    )
    table.do("take")
    table.item("wand").charm.known = True
    table.do("open", at=(3, 1))
    return table


def zap(table, **aim):
    """Uses the wand, and lets the round run out."""
    wand, before = table.item("wand"), table.state.fight.round
    events = table.do("invoke", item=wand.id, name=wand.charm.spells[0], **aim)
    if table.state.fight and table.state.fight.round == before:
        stand(table)
        events += table.events
    table.events = events


@pytest.mark.rule("magic.round")
@pytest.mark.parametrize(("rules", "damage"), [("lotfp", 7), ("d12", 50)])
def test_a_chant_is_announced_survives_a_save_and_is_cast_once_at_the_casters_threat(rules, damage):
    table = duel(rules)
    assert "magic.chants" in table.kinds()
    assert cited(table) & {"magic.round", "d12.found-magic"}
    reload(table)
    table.load("harm.damage", 3, 4)
    stand(table)
    assert (lost(table.party[0]), table.foes[0].spells) == (damage, [])
    assert "magic.chants" not in table.kinds()


@pytest.mark.rule("magic.round", "d12.found-magic", "magic.rulings")
@both_rule_sets
def test_a_wound_breaks_a_chant_but_the_spell_is_kept(rules):
    table = duel(rules)
    zap(table, target=table.foes[0].id)
    assert "magic.interrupted" in table.kinds()
    assert table.foes[0].spells == ["magic-missile"]


@both_rule_sets
def test_silence_stops_a_chant(rules):
    table = duel(rules, wand="silence", calling="cleric")
    zap(table, at=table.foes[0].at)
    assert "magic.interrupted" in table.kinds()
    assert "magic.casts" not in table.kinds()


@pytest.mark.rule("magic.rulings")
@both_rule_sets
def test_dispel_counters_a_chant_and_the_spell_is_lost(rules):
    table = duel(rules, wand="dispel-magic")
    zap(table, at=table.foes[0].at)
    assert ("magic.casts" in table.kinds(), table.foes[0].spells) == (False, [])


@pytest.mark.rule("d12.found-magic")
def test_a_caster_can_botch_it_under_d12():
    table = duel("d12")
    table.state.dice.loaded["d12.spell"] = [1]
    stand(table)
    assert (lost(table.party[0]), table.foes[0].spells) == (0, [])


@both_rule_sets
def test_a_sleeper_is_slapped_awake_in_a_fight(rules):
    table = duel(rules, ["sleep"], party=[layman(rules)])
    ann, bob = table.party
    bob.level = 5
    stand(table)
    assert conditions(ann) == ["slumbering"]
    table.do("rouse", target=ann.id)
    assert not ann.conditions


@both_rule_sets
@pytest.mark.parametrize("spell", ["cure-light-wounds", "dispel-magic", "knock", "web", "charm-person"])
def test_no_spell_is_begun_that_would_do_nothing(rules, spell):
    assert "magic.chants" not in duel(rules, [spell]).kinds()


@both_rule_sets
def test_a_foe_dispels_a_spell_when_there_is_one(rules):
    table = duel(rules, ["dispel-magic"], wand="shield", grid="I@+..............M")
    zap(table)
    assert conditions(table.party[0]) == ["shielded"]
    stand(table)
    assert not table.party[0].conditions


@both_rule_sets
def test_a_foe_uses_a_spell_that_bursts_from_itself(rules):
    table = duel(rules, ["dispel-evil", "holy-word"], grid="I@+...M", threat=9)
    table.party[0].level = 6
    stand(table)
    assert "stunned" in table.text()
    assert not table.foes[0].conditions
