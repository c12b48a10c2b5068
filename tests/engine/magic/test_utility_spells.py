"""Spells for doors, drops, water, darkness, loads and distance."""

import pytest

from crawler.core.clock import DAY, TURN
from crawler.engine.items import encumbrance
from crawler.engine.map import lighting
from tests.support.magic import (
    PERSON,
    blows,
    both_rule_sets,
    cast,
    caster,
    covers,
    friend,
    lost,
    orc,
    refusal,
    scene,
    shrine,
    stand,
    touch,
    turns_left,
)

FALL = {"do": "fall", "feet": 30}
CHASM = {"X": {"drop": {"feet": 30}}}


def cell(table, x):
    return table.ctx.here.cells[1][x]


@covers("knock")
@pytest.mark.parametrize("door", [{"locked": True}, {"stuck": True}, {"locked": True, "material": "iron"}])
@both_rule_sets
def test_knock_opens_a_door(rules, door):
    table = scene("@..D.", caster("knock"), legend={"D": {"door": door}}, rules=rules)
    cast(table, "knock", at=table.at("D"))
    table.walk("e e e e")
    assert table.party[0].at == (5, 1)


def test_knock_from_afar_wastes_a_chests_trap():
    table = scene(
        "@..C",
        caster("knock"),
        legend={"C": {"chest": {"locked": True}, "trap": "needle", "items": ["pearl"]}},
    )
    cast(table, "knock", at=table.at("C"), saves=[1])
    table.walk("e e")
    table.do("take")
    assert table.item("pearl")


def test_knock_does_not_raise_a_portcullis():
    table = scene("@.D.", caster("knock"), legend={"D": {"door": {"portcullis": True}}})
    cast(table, "knock", at=table.at("D"))
    assert cell(table, 3) == "|"


@covers("hold-portal", "wizard-lock")
@pytest.mark.parametrize(("spell", "ends"), [("hold-portal", True), ("wizard-lock", False)])
@both_rule_sets
def test_a_held_door_stops_a_monster(rules, spell, ends):
    table = scene("@'...M", caster(spell), foe=orc(**PERSON), rules=rules)
    cast(table, spell, at=(2, 1), lasting=[1, 1])
    stand(table, 20)
    table.do("wait")
    assert (cell(table, 2), table.state.fight, lost(table.party[0])) == ("+", None, 0)
    table.do("wait")
    table.do("open", at=(2, 1))
    stand(table)
    assert bool(blows(table)) == ends


@pytest.mark.rule("magic.rulings")
def test_the_party_passes_a_door_under_its_own_hold_portal():
    table = scene("@+.", caster("hold-portal"))
    cast(table, "hold-portal", at=(2, 1))
    table.do("open", at=(2, 1))
    assert cell(table, 2) == "'"


def test_the_party_passes_its_own_lock_and_camps_in_peace():
    wandering = {"table": ["orc"], "chance": 6}
    table = scene(".@+" + "." * 30, caster("wizard-lock"), foe=orc(**PERSON), wandering=wandering)
    cast(table, "wizard-lock", at=(3, 1))
    table.do("camp")
    assert "camp.unhealed" in table.kinds()
    table.do("open", at=(3, 1))
    assert cell(table, 3) == "'"


@covers("mending")
@both_rule_sets
def test_mending_rehangs_a_door(rules):
    table = scene(
        "@D.",
        caster("mending", items={"battle-axe": 1}),
        legend={"D": {"door": {"locked": True}}},
        rules=rules,
    )
    table.do("open", at=(2, 1))
    table.do("break", at=(2, 1))
    assert "close" not in table.offered()
    cast(table, "mending", at=(2, 1))
    table.do("close", at=(2, 1))
    assert cell(table, 2) == "+"


@covers("mending")
def test_a_mended_trap_catches_a_monster():
    table = scene("@T..+M", caster("mending"), legend={"T": {"trap": "bell"}})
    table.do("move", dir="e", risk=True)
    table.walk("e")
    cast(table, "mending", at=table.at("T"))
    table.walk("e")
    table.do("open", at=(5, 1))
    table.do("travel", to=(1, 1))
    stand(table)
    assert lost(table.foes[0])


@covers("passwall")
@pytest.mark.parametrize(("grid", "after"), [("@##.#", "<%%.#"), ("@#####.", "<%%%%#.")])
@both_rule_sets
def test_passwall_bores_up_to_twenty_feet(rules, grid, after):
    table = scene(grid, caster("passwall"), rules=rules)
    cast(table, "passwall", at=(2, 1))
    assert table.ctx.here.cells[1][1:-1] == after
    table.walk("e e")


@covers("disintegrate", way=1)
@both_rule_sets
def test_disintegrate_takes_ten_feet_of_rock_but_not_the_edge_of_the_world(rules):
    table = scene("@###.", caster("disintegrate"), rules=rules)
    assert refusal(table, "disintegrate", way=1, at=(0, 1)) == "aim_at_rock"
    cast(table, "disintegrate", way=1, at=(2, 1))
    assert table.ctx.here.cells[1][1:-1] == "<%%#."


@covers("dimension-door")
@both_rule_sets
def test_dimension_door_takes_the_party_or_in_a_fight_the_caster(rules):
    table = scene(".@X...", caster("dimension-door"), friend(), legend=CHASM, rules=rules)
    cast(table, "dimension-door", at=(5, 1))
    assert min(who.at[0] for who in table.party) > 3
    table = scene("M@.X...", caster("dimension-door"), friend(), legend=CHASM, rules=rules)
    cast(table, "dimension-door", at=(6, 1))
    assert [who.at[0] > 4 for who in table.party] == [True, False]


@covers("feather-fall")
def test_feather_fall_casts_itself_once():
    table = scene(".@A", friend(), caster("feather-fall"), legend=shrine(FALL))
    touch(table)
    assert (lost(table.party[0]), table.party[1].spells) == (0, [])
    touch(table)
    assert lost(table.party[0]) >= 3


@covers("feather-fall", "levitate", "fly")
@pytest.mark.parametrize("spell", ["feather-fall", "levitate", "fly"])
@both_rule_sets
def test_a_fall_does_no_harm(rules, spell):
    table = scene("@A", caster(spell), legend=shrine(FALL), rules=rules)
    cast(table, spell)
    touch(table)
    assert not lost(table.party[0])


@covers("spider-climb", "levitate", "fly")
@pytest.mark.parametrize("spell", ["spider-climb", "levitate", "fly"])
@both_rule_sets
def test_a_drop_is_crossed_with_no_roll(rules, spell):
    table = scene(
        "@X.", caster(spell), legend=CHASM, dice={"skill.climb": [6], "d12.explore": [1]}, rules=rules
    )
    cast(table, spell)
    table.do("climb", at=table.at("X"))
    assert table.party[0].at == (3, 1)


@covers("fly")
def test_a_flier_passes_over_a_trap_and_moves_120_feet():
    table = scene("@T+" + "." * 15 + "M", caster("fly", level=5), legend={"T": {"trap": "pit"}})
    cast(table, "fly", lasting=[2])
    assert turns_left(table, table.party[0]) == 7
    table.do("move", dir="e", risk=True)
    assert "trap.springs" not in table.kinds()
    table.do("open", at=(3, 1))
    assert table.view.prompt.params["feet"] == 120


@covers("water-walk", "water-breathing", "fly")
@pytest.mark.parametrize(("spell", "turns"), [("water-walk", 5), ("water-breathing", 30), ("fly", 6)])
def test_one_in_plate_cannot_drown(spell, turns):
    table = scene(".@==.", friend(items={"plate": 1}), caster(spell, level=5), dice={"move.swim": [1]})
    bob = table.party[0]
    cast(table, spell, bob, lasting=[1])
    assert turns_left(table, bob) == turns
    table.do("swim", at=(3, 1))
    assert (bob.at, bob.death) == ((3, 1), None)


@covers("light", "continual-light")
@pytest.mark.parametrize(("spell", "turns"), [("light", 6), ("continual-light", 144)])
@both_rule_sets
def test_magelight_shines_as_a_torch_with_no_hand(rules, spell, turns):
    table = scene("@.........", caster(spell, level=2), dark=True, rules=rules)
    cast(table, spell)
    assert max(x for x, _ in lighting.vision(table.ctx).lit) == 1 + 30 // 5
    assert not [item for item in table.party[0].items if item.slot == "hands"]
    table.state.clock += (turns - 2) * TURN
    table.do("wait")
    assert lighting.can_see(table.ctx)
    table.do("wait")
    assert not lighting.can_see(table.ctx)
    assert "magelight" not in [item.kind for item in table.party[0].items]


@covers("floating-disc")
@both_rule_sets
def test_a_disc_bears_2500_coins_for_six_turns(rules):
    table = scene(".@", friend(items={}, pack={"sp": 3500}), caster("floating-disc"), rules=rules)
    bob = table.party[0]
    unladen = scene("@.", friend(items={}, pack={"sp": 1000}), rules=rules)
    cast(table, "floating-disc", bob)
    assert encumbrance.load_of(table.ctx, bob) == encumbrance.load_of(unladen.ctx, unladen.party[0])
    for _ in range(6):
        assert encumbrance.load_of(table.ctx, bob).explore == 120
        table.do("wait")
    assert encumbrance.load_of(table.ctx, bob).explore < 120


@covers("unseen-servant")
@both_rule_sets
def test_a_servant_prods_a_trap_as_a_pole_would(rules):
    table = scene("@.T.", caster("unseen-servant"), legend={"T": {"trap": "pit"}}, rules=rules)
    assert table.refusal("probe", at=table.at("T")) == "no_pole"
    cast(table, "unseen-servant")
    table.do("probe", at=table.at("T"))
    assert "trap.probed" in table.kinds()


@covers("silence")
def test_nothing_done_in_a_silence_is_heard_or_cast():
    table = scene("A@.....", caster("silence", "bless", level=3), legend=shrine({"do": "noise"}))
    cast(table, "silence", at=(5, 1))
    touch(table)
    assert not table.state.noisy_until
    assert refusal(table, "bless") == "silenced"
    table.do("wait")
    touch(table)
    assert table.state.noisy_until


@covers("word-of-recall")
def test_a_word_takes_everyone_home_from_a_fight():
    claw = {
        "name": "claw",
        "damage": 1,
        "effects": [{"do": "condition", "condition": "paralysed", "turns": 9}],
    }
    table = scene(
        "..@M",
        friend(pack={"pearl": 1}),
        caster("word-of-recall"),
        foe=orc(attacks=[claw]),
        dice={"fight.attack": [20]},
    )
    stand(table)
    assert len(table.ctx.walkers) == 1
    cast(table, "word-of-recall")
    assert (table.view.mode, [who.name for who in table.ctx.adventurers]) == ("home", ["Bob", "Ann"])
    table.do("rest")
    table.do("delve")
    assert len(table.ctx.walkers) == 2


@covers("control-weather")
@both_rule_sets
def test_a_week_of_fair_weather(rules):
    region = {"grid": "@====1", "sites": {"1": {"level": "1"}}, "chance": 0}
    table = scene("<.", caster("word-of-recall", "control-weather"), region=region, rules=rules)
    cast(table, "word-of-recall")
    cast(table, "control-weather")
    assert table.state.journey.fair_until - table.state.clock == 7 * DAY
    table.load("wild.travel", 6, 6)
    table.events = table.do("roam") + table.do("move", dir="e")
    assert "fair" in table.text()
    assert not table.rolls("wild.travel")
