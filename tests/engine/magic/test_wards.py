"""Spells that make a friend harder to harm, or better at harming."""

import pytest

from crawler.core.clock import DAY, HOUR
from tests.support.magic import (
    ARCHER,
    UNDEAD,
    blows,
    both_rule_sets,
    cast,
    caster,
    conditions,
    covers,
    friend,
    horde,
    lost,
    orc,
    refusal,
    rounds_left,
    scene,
    shrine,
    stand,
    swing,
    touch,
    turns_left,
)

SAVE_OR_BLEED = {"do": "save", "against": "magic", "failed": [{"do": "damage", "dice": 1}]}


def under_attack(spell, face, level=1, grid="@M", **foe):
    """Ann casts it on herself, and the foe then attacks her for 4."""
    table = scene(
        grid, caster(spell, level=level), foe=orc(**foe), dice={"fight.attack": [face], "harm.damage": [4]}
    )
    cast(table, spell)
    return table


def backed(spell, level=1, grid="...\n.@M\n...", **more):
    """Bob stands between Ann and the foes, whose blows all miss."""
    table = scene(grid, caster(spell, level=level), friend(), **more)
    ann, bob = table.party
    ann.at, bob.at = (1, 2), (2, 2)
    return table, bob


@pytest.mark.rule("magic.rulings")
@covers("bless")
def test_a_blessing_goes_into_rolls_three_points_at_a_time():
    table = scene("<A", caster("bless", level=2), legend=shrine(SAVE_OR_BLEED))
    ann = table.party[0]
    table.load("magic.degree", 2)
    cast(table, "bless")
    assert ann.conditions[0].until % DAY == 6 * HOUR
    for face in (12, 14, 14):
        table.load("save.roll", face)
        touch(table)
        assert table.rolls("save.roll")[0].total == (15 if ann.hp == 100 else 14)
    assert (lost(ann), ann.conditions) == (1, [])


def test_a_blessing_helps_a_blow_but_not_an_elf():
    table, bob = backed("bless")
    cast(table, "bless", bob)
    swing(table, 7)
    assert lost(table.foes[0]) == 1
    table = scene("<.", caster("bless"), caster(calling="elf", name="Eli"))
    assert refusal(table, "bless", table.party[1]) == "would_not_work"


@covers("shield")
@pytest.mark.parametrize(
    ("grid", "foe", "face", "damage"),
    [("@M", {}, 15, 0), ("@M", {}, 16, 3), ("@....M", ARCHER, 17, 0), ("@....M", ARCHER, 18, 3)],
)
def test_shield_gives_17_or_19_against_missiles_and_takes_one_off(grid, foe, face, damage):
    table = under_attack("shield", face, grid=grid, **foe)
    assert lost(table.party[0]) == damage
    assert turns_left(table, table.party[0]) == 2


@covers("magic-vestment")
@pytest.mark.parametrize(("face", "damage"), [(15, 0), (16, 4)])
def test_a_vestment_adds_the_casters_level(face, damage):
    assert lost(under_attack("magic-vestment", face, level=5).party[0]) == damage


def test_a_vestment_is_void_over_armour():
    table = scene("<.", caster("magic-vestment", items={"leather": 1}))
    assert refusal(table, "magic-vestment") == "would_not_work"


@covers("protection-from-evil", "protection-from-evil-10")
@pytest.mark.parametrize("spell", ["protection-from-evil", "protection-from-evil-10"])
@pytest.mark.parametrize(
    ("foe", "face", "damage"),
    [(UNDEAD, 13, 0), (UNDEAD, 14, 4), ({}, 11, 4), ({"tags": ["summoned"]}, 20, 0)],
)
def test_protection_hinders_the_chaotic_and_bars_the_summoned(spell, foe, face, damage):
    assert lost(under_attack(spell, face, level=3, **foe).party[0]) == damage


def test_protection_adds_to_saves_against_the_chaotic():
    table = under_attack(
        "protection-from-evil", 20, 3, attacks=[{"name": "claw", "effects": [SAVE_OR_BLEED]}], **UNDEAD
    )
    (save,) = table.rolls("save.roll")
    assert save.total == save.faces[0] + 3


@covers("protection-from-evil-10", "lych-gate", "invisibility-10", "mass-invisibility", "haste")
@pytest.mark.parametrize(
    ("spell", "feet"),
    [
        ("protection-from-evil-10", 10),
        ("lych-gate", 10),
        ("invisibility-10", 10),
        ("haste", 30),
        ("mass-invisibility", 60),
    ],
)
@both_rule_sets
def test_a_spell_on_friends_stops_at_its_radius(rules, spell, feet):
    table = scene("." * 14 + "@M", caster(spell, level=5), friend(), friend("Cy"), rules=rules)
    ann, bob, cy = table.party
    ann.at, bob.at, cy.at = (15, 1), (15 - feet // 5, 1), (14 - feet // 5, 1)
    cast(table, spell)
    assert [bool(who.conditions) for who in (ann, bob, cy, table.foes[0])] == [True, True, False, False]


@covers("lych-gate")
@pytest.mark.parametrize(("foe", "damage"), [(UNDEAD, 0), ({}, 4)])
def test_lych_gate_bars_the_undead(foe, damage):
    assert lost(under_attack("lych-gate", 20, **foe).party[0]) == damage


@covers("sanctuary")
def test_sanctuary_must_be_overcome_each_round_and_ends_on_violence():
    table = scene("@M", caster("sanctuary", level=3))
    cast(table, "sanctuary", saves=[15])
    assert not blows(table)
    table.load("save.roll", 16)
    stand(table)
    assert blows(table)
    swing(table, 1)
    assert len(blows(table)) == 2
    assert not table.rolls("save.roll")


@covers("invisibility", "invisibility-to-undead", "invisibility-10", "mass-invisibility")
@pytest.mark.parametrize(
    "spell", ["invisibility", "invisibility-to-undead", "invisibility-10", "mass-invisibility"]
)
def test_the_unseen_are_not_attacked_until_they_strike_even_if_they_miss(spell):
    table = under_attack(spell, 1, level=2, **UNDEAD)
    assert not blows(table)
    assert turns_left(table, table.party[0]) == (4 if spell == "mass-invisibility" else 2)
    swing(table, 1)
    assert len(blows(table)) == 2


def test_the_living_see_one_hidden_from_the_undead():
    assert lost(under_attack("invisibility-to-undead", 20).party[0]) == 4


@covers("invisibility-10")
@both_rule_sets
def test_an_invisible_party_walks_in_on_a_foe_unmet(rules):
    table = scene("..@+...M", caster("invisibility-10"), friend(), rules=rules)
    cast(table, "invisibility-10")
    table.do("open", at=(4, 1))
    assert "magic.unseen" in table.kinds()
    table.walk("e e")
    assert not table.state.fight


@covers("mirror-image")
def test_each_attack_picks_among_the_images():
    table = scene("@M", caster("mirror-image", level=5), dice={"magic.degree": [2], "fight.attack": [20] * 3})
    ann = table.party[0]
    cast(table, "mirror-image", faces=[3, 1, 2])
    assert (lost(ann), table.rolls("magic.spells")[0].check.sides) == (0, 3)
    stand(table)
    assert blows(table)
    assert table.rolls("magic.spells")[0].check.sides == 2
    stand(table)
    assert not blows(table)
    assert not ann.conditions


@covers("protection-from-normal-missiles")
@pytest.mark.parametrize(("grid", "foe", "damage"), [("@....M", ARCHER, 0), ("@M", {}, 4)])
def test_protection_from_missiles_stops_only_missiles(grid, foe, damage):
    assert lost(under_attack("protection-from-normal-missiles", 20, grid=grid, **foe).party[0]) == damage


@covers("resist-fire", "resist-cold")
@pytest.mark.parametrize(
    ("spell", "element", "bonus"), [("resist-fire", "fire", 3), ("resist-cold", "cold", 2)]
)
def test_resistance_helps_the_save_and_takes_one_off_each_die_down_to_one(spell, element, bonus):
    blast = {"do": "damage", "dice": "3d6", "element": element}
    save = {"do": "save", "against": "breath", "element": element, "failed": [blast]}
    table = scene("<A", caster(spell, level=2), legend=shrine(save))
    cast(table, spell)
    table.load("save.roll", 16 - bonus, 15 - bonus)
    table.load("harm.damage", 6, 2, 1)
    touch(table)
    assert not lost(table.party[0])
    touch(table)
    assert lost(table.party[0]) == 5 + 1 + 1


@pytest.mark.rule("magic.rulings")
@covers("heroism")
def test_heroism_lends_attack_saves_and_hit_points():
    claw = {"name": "claw", "damage": 14, "effects": [SAVE_OR_BLEED]}
    table, bob = backed("heroism", level=3, foe=orc(attacks=[claw]))
    table.load("magic.degree", 3)
    cast(table, "heroism", bob, saves=[14])
    table.load("fight.attack", 7, 20)
    table.do("attack", target=table.foes[0].id)
    assert blows(table)[0].total == 12
    assert lost(bob) == 14 - 3 * 4


@covers("enlarge")
@pytest.mark.parametrize(("level", "damage"), [(1, 6), (5, 10), (10, 15), (12, 15)])
def test_enlarge_adds_a_fifth_a_level_up_to_triple(level, damage):
    table, bob = backed("enlarge", level)
    cast(table, "enlarge", bob)
    swing(table, 20, 5)
    assert lost(table.foes[0]) == damage


@covers("army-of-one")
def test_an_army_of_one_strikes_every_foe_at_hand():
    table, bob = backed("army-of-one", legend=horde(3))
    cast(table, "army-of-one", bob)
    table.load("fight.attack", 20, 20)
    swing(table, 20)
    assert [bool(lost(foe)) for foe in table.foes] == [True] * 3


@covers("haste")
def test_the_hasted_act_twice_but_cast_once():
    table = scene("@M", caster("haste", "magic-missile", level=2), dice={"fight.attack": [1] * 9})
    cast(table, "haste")
    assert table.state.fight.round == 1
    assert refusal(table, "magic-missile", table.foes[0]) == "casting_takes_round"
    goes = []
    for _ in range(6):
        goes.append(table.state.fight.round)
        table.do("wait")
    assert goes == [1, 2, 2, 3, 3, 4]


@covers("remove-fear")
@both_rule_sets
def test_remove_fear_ends_fright_and_keeps_it_off(rules):
    fright = {"do": "condition", "condition": "frightened", "turns": 1}
    table = scene(".<A", friend(), caster("remove-fear", level=4), legend=shrine(fright), rules=rules)
    bob = table.party[0]
    touch(table)
    cast(table, "remove-fear", bob)
    touch(table)
    assert conditions(bob) == ["fearless"]
    assert rounds_left(table, bob) == 4


@covers("detect-invisible", "true-seeing")
@pytest.mark.parametrize("spell", ["detect-invisible", "true-seeing"])
def test_keen_sight_finds_an_invisible_foe(spell):
    table = scene("@....M", caster(spell), foe=orc(spells=["invisibility"], stats={"speed": 0}))
    stand(table)
    assert not table.view.foes
    cast(table, spell)
    assert len(table.view.foes) == 1


@covers("detect-invisible")
def test_keen_sight_cannot_be_surprised():
    table = scene("@+M", caster("detect-invisible"), dice={"fight.surprise": [1, 1]})
    cast(table, "detect-invisible")
    table.do("open", at=(2, 1))
    assert table.state.fight
    assert not table.rolls("fight.surprise")


@covers("permanency")
def test_permanency_fixes_the_latest_spell_for_a_point_of_constitution():
    table = scene("<.", caster("shield", "enlarge", "shield", "permanency", level=15))
    ann = table.party[0]
    assert refusal(table, "permanency") == "would_not_work"
    for spell in list(ann.spells):
        cast(table, spell)
    table.do("stairs")
    table.do("lodge", days=30)
    assert conditions(ann) == ["shielded"]
    assert table.ctx.rules.ability(ann, "constitution") == 9


@covers("dispel-magic", "dispel-magic-cleric")
@pytest.mark.parametrize(("spell", "left"), [("dispel-magic", ["vested"]), ("dispel-magic-cleric", [])])
@both_rule_sets
def test_a_magic_users_dispel_spares_a_clerics_work(rules, spell, left):
    ann = caster("shield", "light", "wall-of-fog", "explosive-runes", "dispel-magic", level=5)
    cy = caster("magic-vestment", "dispel-magic-cleric", name="Cy", level=5)
    table = scene(".@.....", ann, cy, rules=rules)
    table.walk("e")
    for name in ("shield", "light", "magic-vestment"):
        cast(table, name, table.party[0])
    cast(table, "explosive-runes", at=(4, 1))
    cast(table, "wall-of-fog", at=(7, 1))
    cast(table, spell, at=(4, 1))
    assert conditions(table.party[0]) == left
    assert "magelight" not in [item.kind for item in table.party[0].items]
    assert not (table.ctx.here.zones or table.ctx.here.snares)


@covers("dispel-magic")
@both_rule_sets
def test_dispel_stills_a_magical_trap_for_2d6_turns(rules):
    table = scene("@.T.", caster("dispel-magic"), legend={"T": {"trap": "sleep-rune"}}, rules=rules)
    cast(table, "dispel-magic", at=(2, 1), lasting=[1, 1])
    table.walk("e")
    table.do("move", dir="e", risk=True)
    assert "trap.springs" not in table.kinds()
    table.walk("e")
    table.do("wait")
    table.do("wait")
    table.do("move", dir="w", risk=True)
    assert "trap.springs" in table.kinds()
