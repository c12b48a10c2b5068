"""Spells that wound, kill or stop a foe."""

import pytest

from tests.magic.scenes import (
    ARCHER,
    PERSON,
    STILL,
    UNDEAD,
    WARY,
    blows,
    cast,
    caster,
    conditions,
    covers,
    friend,
    horde,
    lost,
    orc,
    refusal,
    scene,
    stand,
    swing,
    turns_left,
)

ROOM = ".........\n@.....M..\n........."


def against(spell, grid="@M", level=1, count=1, **foe):
    return scene(grid, caster(spell, level=level), foe=orc(**foe), legend=horde(count))


def anchored(spell, grid="@M", level=1, count=1, **foe):
    """A far foe that cannot move keeps the fight going."""
    table = scene(
        "N..........." + grid,
        caster(spell, level=level),
        foe=orc(**foe),
        other=orc(name="post", **STILL, **UNDEAD),
        legend=horde(count),
    )
    return table, [one for one in table.foes if one.kind == "orc"]


def rounds_lost(table):
    """Before a foe next attacks, counting the round of the casting."""
    for count in range(40):
        if blows(table):
            return count
        stand(table)
    return None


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


@covers("sleep")
def test_sleep_takes_2d8_hit_dice_weakest_first():
    legend = {"M": {"monsters": ["other", "orc", "orc", "other"]}}
    table = scene(ROOM, caster("sleep"), other=orc(name="ogre", threat=2), legend=legend)
    cast(table, "sleep", table.foes[0], faces=[2, 3], lasting=[3] * 3)
    sleepers = [foe for foe in table.foes if not table.ctx.is_able(foe)]
    assert sorted(foe.kind for foe in sleepers) == ["orc", "orc", "other"]
    assert turns_left(table, sleepers[0]) == 3
    assert len(blows(table)) <= 1


@pytest.mark.parametrize(
    ("foe", "sleeps"),
    [
        ({"threat": 4}, True),
        ({"threat": 5}, False),
        (UNDEAD, False),
        ({"tags": ["elf"]}, False),
        ({"tags": ["construct"]}, False),
    ],
)
def test_whom_sleep_spares(foe, sleeps):
    table = against("sleep", **foe)
    cast(table, "sleep", table.foes[0], faces=[8, 8])
    assert ("fight.won" in table.kinds()) == sleeps


def test_a_wound_wakes_a_sleeper():
    table, (sleeper,) = anchored("sleep")
    cast(table, "sleep", sleeper)
    assert not blows(table)
    table.do("attack", target=sleeper.id)
    assert lost(sleeper)
    assert not sleeper.conditions


def test_a_spell_on_a_band_at_peace_warns_and_then_starts_a_fight():
    table = against("magic-missile", "@....M", **WARY)
    aim = {"name": "magic-missile", "who": table.party[0].id, "target": table.foes[0].id}
    assert "detail.provokes" in [getattr(word, "key", "") for word in table.quote("cast", **aim).detail]
    table.do("cast", **aim)
    assert table.state.fight


def test_a_band_put_to_sleep_before_a_fight_is_beaten():
    table = against("sleep", "@....M", **WARY)
    cast(table, "sleep", table.foes[0])
    assert (table.view.mode, table.foes) == ("explore", [])
    assert table.state.foe_xp


def test_onlookers_caught_by_a_spell_join_the_fight():
    table = scene("@...MN", caster("faerie-fire", level=2), other=orc(name="goblin", **WARY))
    assert len(table.state.fight.bands) == 1
    cast(table, "faerie-fire", next(foe for foe in table.foes if foe.kind == "orc"))
    assert len(table.state.fight.bands) == 2


@covers("command")
@pytest.mark.parametrize(("threat", "saves", "rounds"), [(5, [], 1), (6, [13], 1), (6, [14], 0)])
def test_command_costs_one_round_and_only_the_great_save(threat, saves, rounds):
    table = against("command", threat=threat, **PERSON)
    cast(table, "command", table.foes[0], saves=saves)
    assert rounds_lost(table) == rounds


def test_command_on_a_foe_that_has_acted_costs_it_the_next_round():
    dice = {"fight.initiative-side": [1, 6] * 3, "fight.attack": [1] * 3}
    table = scene("@M", caster("command"), foe=orc(**PERSON), dice=dice)
    cast(table, "command", table.foes[0])
    assert (table.state.fight.round, blows(table)) == (2, [])
    stand(table)
    assert blows(table)


@pytest.mark.parametrize("foe", [{}, PERSON | UNDEAD])
def test_command_must_be_understood_by_the_living(foe):
    table = against("command", **foe)
    assert refusal(table, "command", table.foes[0]) == "would_not_work"


@covers("remove-fear", way=1)
@pytest.mark.parametrize(("save", "runs"), [(15, True), (16, False)])
def test_fear_makes_a_foe_run(save, runs):
    table = against("remove-fear", "@M......", level=2)
    cast(table, "remove-fear", table.foes[0], way=1, saves=[save])
    assert (table.foes[0].at != (2, 1), not blows(table)) == (runs, runs)


@covers("hold-person", "hold-monster")
@pytest.mark.parametrize("spell", ["hold-person", "hold-monster"])
@pytest.mark.parametrize(("save", "rounds"), [(15, 6), (16, 0)])
def test_a_hold_is_saved_against_at_minus_two_and_lasts_two_rounds_a_level(spell, save, rounds):
    table, (foe,) = anchored(spell, level=3, **PERSON)
    cast(table, spell, foe, saves=[save])
    assert rounds_lost(table) == rounds


@pytest.mark.parametrize(
    ("spell", "foe"), [("hold-person", {}), ("hold-person", PERSON | {"threat": 4}), ("hold-monster", UNDEAD)]
)
def test_whom_a_hold_spares(spell, foe):
    table = against(spell, level=3, **foe)
    assert refusal(table, spell, table.foes[0]) == "would_not_work"


@covers("hold-person", way=1)
def test_a_hold_on_several_has_no_penalty():
    table = against("hold-person", ROOM, level=3, count=4, **PERSON)
    cast(table, "hold-person", table.foes[0], way=1, faces=[2], saves=[13, 14, 13])
    assert len(table.rolls("save.roll")) == 3
    assert sum(map(table.ctx.is_able, table.foes)) == 2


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


@covers("faerie-fire")
@pytest.mark.parametrize(("face", "damage"), [(7, 0), (8, 1)])
def test_faerie_fire_gives_two_to_hit_on_a_foe_a_level(face, damage):
    table = scene(ROOM, caster("faerie-fire", level=2), friend(), legend=horde(3))
    cast(table, "faerie-fire", foe := table.foes[0])
    assert sum(bool(one.conditions) for one in table.foes) == 2
    swing(table, face, foe=foe)
    assert lost(foe) == damage


@covers("light", way=1)
@pytest.mark.parametrize(("save", "face", "hits"), [(15, 16, False), (15, 17, True), (16, 11, True)])
def test_light_on_the_eyes_blinds(save, face, hits):
    table = against("light")
    table.load("fight.attack", face)
    cast(table, "light", table.foes[0], way=1, saves=[save])
    assert bool(lost(table.party[0])) == hits


@covers("ray-of-enfeeblement")
@pytest.mark.parametrize(("level", "save", "damage"), [(3, 15, 30), (8, 15, 26), (3, 16, 40)])
def test_enfeeblement_takes_a_quarter_and_more(level, save, damage):
    table = against("ray-of-enfeeblement", level=level, attacks=[{"name": "maul", "damage": 40}])
    table.load("fight.attack", 20)
    cast(table, "ray-of-enfeeblement", table.foes[0], saves=[save])
    assert lost(table.party[0]) == damage


@covers("force-of-forbidment")
@pytest.mark.parametrize(("foe", "save", "attacks"), [({}, 17, False), ({}, 18, True), (ARCHER, 17, True)])
def test_forbidment_roots_a_foe_but_missiles_pass(foe, save, attacks):
    table = against("force-of-forbidment", "@...M", **foe)
    cast(table, "force-of-forbidment", table.foes[0], saves=[save])
    assert bool(blows(table)) == attacks


def test_forbidment_spares_six_hit_dice():
    table = against("force-of-forbidment", threat=6)
    assert refusal(table, "force-of-forbidment", table.foes[0]) == "would_not_work"


@covers("stinking-cloud")
@pytest.mark.parametrize(("save", "rounds"), [(12, 3), (11, 3 + 2 + 1)])
def test_a_stinking_cloud_lingers_in_those_who_fail(save, rounds):
    table, (foe,) = anchored("stinking-cloud", "@...M", level=3)
    cast(table, "stinking-cloud", at=foe.at, saves=[save], lasting=[2])
    for _ in range(rounds - 1):
        assert not table.ctx.is_able(foe)
        stand(table)
    assert table.ctx.is_able(foe)


@covers("web")
def test_a_web_holds_all_but_the_big_and_bars_the_way():
    table = scene("@....M...N", caster("web", level=5), other=orc(name="ogre", tags=["big"]))
    small, big = sorted(table.foes, key=lambda foe: foe.kind)
    cast(table, "web", at=small.at, lasting=[2, 3])
    assert turns_left(table, small) == 5
    assert not table.ctx.is_able(small)
    assert (big.at[0] > 8, blows(table)) == (True, [])


def test_an_area_is_shown_beforehand_with_the_friends_in_it():
    table = scene("..@.M....", caster("web", level=3))
    quote = table.quote("cast", name="web", at=(5, 1))
    assert (quote.aim.feet, sorted(quote.aim.area)) == (15, [(x, 1) for x in range(3, 8)])
    assert (quote.detail[0].key, quote.detail[0].params["who"]) == ("detail.catches", ["Ann"])
    assert refusal(table, "web", at=(7, 1)) == "out_of_range"


def test_an_area_spell_is_offered_even_with_every_foe_out_of_range():
    (option,) = against("web", "@........M", level=3).session.options(verbs=["cast"])
    assert tuple(option.command["at"]) == (4, 1)


@covers("wall-of-fog")
def test_fog_stops_an_archer():
    table = against("wall-of-fog", "@..........M", **ARCHER, **STILL)
    cast(table, "wall-of-fog", at=(6, 1))
    assert not (blows(table) or table.view.foes)
    assert table.ctx.here.zones[0].until - table.state.clock == 6 * 6


@covers("gust-of-wind")
@pytest.mark.parametrize(("foe", "rounds"), [({}, 1), ({"tags": ["big"]}, 0)])
def test_a_gust_halts_all_but_the_big(foe, rounds):
    table = against("gust-of-wind", **foe)
    cast(table, "gust-of-wind", at=(2, 1))
    assert rounds_lost(table) == rounds


def test_a_gust_clears_fog():
    table = scene("@........", caster("wall-of-fog", "gust-of-wind", level=5))
    cast(table, "wall-of-fog", at=(6, 1))
    cast(table, "gust-of-wind", at=(4, 1))
    assert not table.ctx.here.zones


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
def test_the_death_spell_takes_4d8_hit_dice():
    table = against("death-spell", ROOM, count=4, threat=3)
    cast(table, "death-spell", table.foes[0], faces=[2, 2, 3, 3], saves=[15, 16, 15])
    assert len(table.foes) == 2
    table = against("death-spell", threat=8)
    cast(table, "death-spell", table.foes[0], faces=[8] * 4, saves=[1])
    assert table.foes


@covers("disintegrate", "suggestion")
@pytest.mark.parametrize("spell", ["disintegrate", "suggestion"])
@pytest.mark.parametrize(("save", "left"), [(15, 0), (16, 1)])
def test_a_foe_saves_or_is_gone_for_good(spell, save, left):
    table = against(spell, **PERSON)
    cast(table, spell, table.foes[0], saves=[save])
    assert len(table.state.monsters) == left


@covers("power-word-kill")
@pytest.mark.parametrize(("hp", "left"), [(60, 0), (61, 1)])
def test_the_killing_word(hp, left):
    table = against("power-word-kill", hp=hp)
    cast(table, "power-word-kill", table.foes[0])
    assert len(table.foes) == left


@covers("power-word-stun")
@pytest.mark.parametrize(("hp", "rounds"), [(35, 5), (36, 2), (70, 2), (71, 0)])
def test_the_stunning_word(hp, rounds):
    table = against("power-word-stun", hp=hp)
    cast(table, "power-word-stun", table.foes[0], lasting=[2, 3])
    assert rounds_lost(table) == rounds


@covers("time-stop")
def test_time_stop_gives_free_rounds():
    table = against("time-stop")
    cast(table, "time-stop", lasting=[3])
    assert rounds_lost(table) == 4


@covers("holy-word")
def test_the_holy_word_kills_up_to_five_hit_dice_and_stuns_the_rest():
    table = scene("N@M", caster("holy-word"), foe=orc(threat=5), other=orc(name="troll", threat=6))
    cast(table, "holy-word", lasting=[1, 2])
    assert [foe.kind for foe in table.foes] == ["other"]
    assert rounds_lost(table) == 3


@covers("maze")
def test_a_mazed_foe_comes_back_after_2d4_turns():
    table = against("maze")
    cast(table, "maze", table.foes[0], lasting=[1, 1])
    table.do("wait")
    assert not table.foes
    table.do("wait")
    assert table.state.fight


@covers("dispel-evil")
def test_dispel_evil_destroys_or_drives_off_the_undead_alone():
    table = scene("N@M.", caster("dispel-evil"), foe=orc(**UNDEAD), legend=horde(2))
    cast(table, "dispel-evil", saves=[15, 16])
    assert [foe.kind for foe in table.foes] == ["other"]
    undead = [one for one in table.state.monsters if one.kind == "orc"]
    assert [(bool(one.death), conditions(one)) for one in undead] == [(True, []), (False, ["turned"])]


@covers("turn-undead")
@pytest.mark.parametrize(
    ("level", "threat", "faces", "turned"),
    [
        (1, 1, [3, 4, 1], True),
        (1, 1, [3, 3], False),
        (1, 4, [6, 6, 1], True),
        (1, 4, [6, 5], False),
        (1, 5, [6, 6], False),
        (3, 2, [2, 3, 1], True),
        (3, 2, [2, 2], False),
        (4, 1, [1], True),
    ],
)
def test_turning_goes_by_the_table_and_keeps_them_off_either_way(level, threat, faces, turned):
    table = against("turn-undead", level=level, threat=threat, **UNDEAD)
    cast(table, "turn-undead", faces=faces)
    assert (not table.foes) == turned
    assert not blows(table)


def test_turning_takes_d6_plus_level_and_goes_on_until_a_roll_fails():
    table = against("turn-undead", ROOM, count=8, **UNDEAD)
    cast(table, "turn-undead", faces=[4, 4, 2, 4, 4, 1, 1, 1])
    assert len(table.foes) == 8 - 3 - 2


def test_the_turned_come_back_and_the_destroyed_do_not():
    table = against("turn-undead", **UNDEAD)
    cast(table, "turn-undead", faces=[6, 6, 1], lasting=[1])
    for _ in range(3):
        assert not table.foes
        table.do("wait")
    assert table.state.fight
    table = against("turn-undead", level=10, behaviour=["mindless"], **UNDEAD)
    cast(table, "turn-undead")
    assert not table.state.monsters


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
