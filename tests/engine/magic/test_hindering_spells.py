"""Spells that stop, slow or weaken a foe without a wound."""

import pytest

from tests.support.magic import (
    ARCHER,
    PERSON,
    ROOM,
    STILL,
    UNDEAD,
    WARY,
    against,
    blows,
    both_rule_sets,
    cast,
    caster,
    covers,
    friend,
    horde,
    lost,
    orc,
    refusal,
    rounds_lost,
    scene,
    stand,
    swing,
    turns_left,
)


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


@covers("sleep")
@both_rule_sets
def test_sleep_takes_2d8_hit_dice_weakest_first(rules):
    legend = {"M": {"monsters": ["other", "orc", "orc", "other"]}}
    table = scene(ROOM, caster("sleep"), other=orc(name="ogre", threat=2), legend=legend, rules=rules)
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


def test_a_band_put_to_sleep_before_a_fight_is_beaten():
    table = against("sleep", "@....M", **WARY)
    cast(table, "sleep", table.foes[0])
    assert (table.view.mode, table.foes) == ("explore", [])
    assert table.state.foe_xp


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
@both_rule_sets
def test_a_web_holds_all_but_the_big_and_bars_the_way(rules):
    table = scene("@....M...N", caster("web", level=5), other=orc(name="ogre", tags=["big"]), rules=rules)
    small, big = sorted(table.foes, key=lambda foe: foe.kind)
    cast(table, "web", at=small.at, lasting=[2, 3])
    assert turns_left(table, small) == 5
    assert not table.ctx.is_able(small)
    assert (big.at[0] > 8, blows(table)) == (True, [])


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


@covers("maze")
@both_rule_sets
def test_a_mazed_foe_comes_back_after_2d4_turns(rules):
    table = against("maze", rules=rules)
    cast(table, "maze", table.foes[0], lasting=[1, 1])
    table.do("wait")
    assert not table.foes
    table.do("wait")
    assert table.state.fight
