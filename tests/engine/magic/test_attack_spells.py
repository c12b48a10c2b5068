"""Spells that wound or kill a foe."""

import pytest

from tests.support.magic import (
    PERSON,
    ROOM,
    STILL,
    WARY,
    against,
    blows,
    both_rule_sets,
    cast,
    caster,
    covers,
    lost,
    orc,
    refusal,
    rounds_lost,
    scene,
    stand,
)


@covers("magic-missile")
def test_magic_missile_does_d4_a_level_with_no_roll_to_hit():
    table = against("magic-missile", "@....M", level=3, **STILL)
    table.load("harm.damage", 4, 3, 1)
    cast(table, "magic-missile", table.foes[0])
    assert lost(table.foes[0]) == 8
    assert not (blows(table) or table.rolls("save.roll"))


@pytest.mark.parametrize(("level", "reaches"), [(1, False), (2, True)])
def test_range_grows_with_level(level, reaches):
    table = against("magic-missile", "@" + "." * 15 + "M", level)
    assert ("cast" in table.offered()) == reaches


@covers("magic-missile", way=1)
def test_split_missiles_go_one_to_a_foe_with_a_save_for_half():
    table = against("magic-missile", ROOM, level=2, count=3, **STILL)
    table.load("harm.damage", 4, 4)
    cast(table, "magic-missile", table.foes[0], way=1, saves=[15, 16])
    assert sorted(map(lost, table.foes)) == [0, 2, 4]


@covers("winter-breath")
@pytest.mark.parametrize(("save", "damage"), [(14, 8), (15, 4)])
def test_winter_breath(save, damage):
    table = against("winter-breath", "@...M", level=2, **STILL)
    table.load("harm.damage", 6)
    cast(table, "winter-breath", at=(4, 1), saves=[save])
    assert (lost(table.foes[0]), lost(table.party[0])) == (damage, 0)


def test_a_spell_on_a_band_at_peace_warns_and_then_starts_a_fight():
    table = against("magic-missile", "@....M", **WARY)
    aim = {"name": "magic-missile", "who": table.party[0].id, "target": table.foes[0].id}
    assert "detail.provokes" in [getattr(word, "key", "") for word in table.quote("cast", **aim).detail]
    table.do("cast", **aim)
    assert table.state.fight


def test_onlookers_caught_by_a_spell_join_the_fight():
    table = scene("@...MN", caster("faerie-fire", level=2), other=orc(name="goblin", **WARY))
    assert len(table.state.fight.bands) == 1
    cast(table, "faerie-fire", next(foe for foe in table.foes if foe.kind == "orc"))
    assert len(table.state.fight.bands) == 2


@covers("heat-metal")
@pytest.mark.parametrize("armour", [{}, {"chain": 1}])
def test_heat_metal_burns_for_seven_rounds_and_the_caster_too(armour):
    table = scene("@....M", caster("heat-metal", items=armour), foe=orc(armour="medium", **PERSON, **STILL))
    table.load("harm.damage", *[2] * 16)
    cast(table, "heat-metal", table.foes[0])
    totals = [lost(table.foes[0])]
    for _ in range(7):
        stand(table)
        totals.append(lost(table.foes[0]))
    assert totals == [0, 2, 6, 10, 14, 16, 16, 16]
    assert lost(table.party[0]) == (16 if armour else 0)


def test_burning_armour_does_not_spoil_a_foes_aim():
    table = against("heat-metal", armour="medium", **PERSON)
    cast(table, "heat-metal", table.foes[0])
    stand(table, 3)
    assert {roll.total - roll.faces[0] for roll in blows(table)} == {1}


def test_an_area_is_shown_beforehand_with_the_friends_in_it():
    table = scene("..@.M....", caster("web", level=3))
    quote = table.quote("cast", name="web", at=(5, 1))
    assert (quote.aim.feet, sorted(quote.aim.area)) == (15, [(x, 1) for x in range(3, 8)])
    assert (quote.detail[0].key, quote.detail[0].params["who"]) == ("detail.catches", ["Ann"])
    assert refusal(table, "web", at=(7, 1)) == "out_of_range"


def test_an_area_spell_is_offered_even_with_every_foe_out_of_range():
    (option,) = against("web", "@........M", level=3).session.options(verbs=["cast"])
    assert tuple(option.command["at"]) == (4, 1)


@covers("wall-of-fire")
def test_a_wall_of_fire_burns_and_then_bars_the_way():
    table = against("wall-of-fire", "@...M", level=7)
    table.load("harm.damage", 3, 4)
    cast(table, "wall-of-fire", at=(4, 1))
    stand(table, 2)
    assert (lost(table.foes[0]), lost(table.party[0]), blows(table)) == (7, 0, [])


@covers("cloudkill")
@pytest.mark.parametrize(("threat", "save", "left"), [(4, 9, []), (4, 10, [0]), (5, 1, [3])])
def test_cloudkill_kills_the_small_and_hurts_the_great(threat, save, left):
    table = against("cloudkill", "@.....M", threat=threat)
    table.load("harm.damage", 3)
    cast(table, "cloudkill", at=(7, 1), saves=[save])
    assert list(map(lost, table.foes)) == left


@covers("death-spell")
@both_rule_sets
def test_the_death_spell_takes_4d8_hit_dice(rules):
    table = against("death-spell", ROOM, count=4, threat=3, rules=rules)
    cast(table, "death-spell", table.foes[0], faces=[2, 2, 3, 3], saves=[15, 16, 15])
    assert len(table.foes) == 2
    table = against("death-spell", threat=8, rules=rules)
    cast(table, "death-spell", table.foes[0], faces=[8] * 4, saves=[1])
    assert table.foes


@covers("disintegrate", "suggestion")
@pytest.mark.parametrize("spell", ["disintegrate", "suggestion"])
@pytest.mark.parametrize(("save", "left"), [(15, 0), (16, 1)])
@both_rule_sets
def test_a_foe_saves_or_is_gone_for_good(rules, spell, save, left):
    table = against(spell, **PERSON, rules=rules)
    cast(table, spell, table.foes[0], saves=[save])
    assert len(table.state.monsters) == left


@covers("power-word-kill")
@pytest.mark.parametrize(("hp", "left"), [(60, 0), (61, 1)])
def test_the_killing_word(hp, left):
    table = against("power-word-kill", hp=hp)
    cast(table, "power-word-kill", table.foes[0])
    assert len(table.foes) == left


@covers("holy-word")
def test_the_holy_word_kills_up_to_five_hit_dice_and_stuns_the_rest():
    table = scene("N@M", caster("holy-word"), foe=orc(threat=5), other=orc(name="troll", threat=6))
    cast(table, "holy-word", lasting=[1, 2])
    assert [foe.kind for foe in table.foes] == ["other"]
    assert rounds_lost(table) == 3


@covers("explosive-runes")
def test_runes_do_2d6_to_the_first_monster():
    table = scene("@...+M", caster("explosive-runes"))
    cast(table, "explosive-runes", at=(2, 1))
    table.walk("e e e")
    table.do("open", at=(5, 1))
    table.load("skill.tinker", 5, 6)
    table.do("travel", to=(1, 1))
    stand(table)
    assert lost(table.foes[0]) == 11
