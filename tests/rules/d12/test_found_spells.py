"""Spells from scrolls and wands whose effect is not the same as under lotfp.

Those that are the same are tested under both rule sets in `tests/engine/magic/`. A die counts for ten
times its average. The plain orc has 200 hit points, hits a plain hero on an 8 for 10, and saves on a 7.
A spell lands at the round's end, so the foe still attacks in the round of the casting.
"""

import pytest

from crawler.engine.creatures.conditions import afflict
from crawler.engine.model.item import Item, ItemMagic
from tests.support import d12_fights as d12
from tests.support.d12_fights import finish, left, swing, waiting
from tests.support.magic import (
    ARCHER,
    PERSON,
    ROOM,
    UNDEAD,
    WARY,
    blows,
    cast,
    conditions,
    covers,
    horde,
    lost,
    scene,
    shrine,
    stand,
    touch,
)

pytestmark = pytest.mark.rule("d12.found-spells")

FAILS = [15]
PASSES = [16]
"""Saves as `cast` takes them: a 6 and a 7 on the d12."""


def wielder(*spells, level=1, learned=(), **more):
    ann = d12.mage(*learned, **more)
    ann.items.append(Item(0, "made-wand", slot="belt", charm=ItemMagic(list(spells), level, 9, known=True)))
    return ann


def alone(spell, grid, level=1, **more):
    return scene(grid, wielder(spell, level=level), rules="d12", **more)


def facing(spell, grid="@M", level=1, count=1, hp=200, ann=None, **entry):
    """Every attack misses until the test loads a die."""
    party = ann or wielder(spell, level=level)
    foe = d12.orc(hp, entry)
    return scene(grid, party, foe=foe, legend=horde(count), dice={"d12.attack": [1] * 60}, rules="d12")


def armed(spell, level=1, **more):
    """Her dagger hits the orc on a 5 for 10, and pierces on a 7 for 18."""
    return wielder(spell, level=level, items={"dagger": 1}, **more)


def roll_next(table, *faces):
    table.state.dice.loaded["d12.attack"] = [*faces, *[1] * 20]


def wound_taken(table, face):
    """What the foe's attack in the round to come does to Ann, with this on the die."""
    ann = table.party[0]
    before = ann.hp
    roll_next(table, face)
    stand(table)
    return before - ann.hp


def wounds_dealt(table, face):
    roll_next(table, face)
    table.do("attack", target=table.foes[0].id)
    return waiting(table, table.foes[0])


def rounds_lost(table):
    """How many rounds after that of the casting pass with no attack."""
    for count in range(40):
        stand(table)
        if blows(table):
            return count
    return None


def suffering(spell, effect, level=1, **more):
    """Bob, in front, has suffered an effect and failed any save."""
    party = d12.hero(name="Bob", **more), wielder(spell, level=level)
    table = scene("..<A", *party, legend=shrine(effect), rules="d12", dice={"d12.check": [1]})
    touch(table)
    table.state.dice.loaded["d12.check"] = []
    return table, next(who for who in table.party if who.name == "Bob")


# Wounds


@covers("magic-missile")
def test_magic_missile_does_25_a_level():
    table = facing("magic-missile", level=3)
    cast(table, "magic-missile", table.foes[0])
    assert lost(table.foes[0]) == 75


@covers("magic-missile", way=1)
def test_split_missiles_do_25_each_or_half():
    table = facing("magic-missile", ROOM, level=2, count=3)
    cast(table, "magic-missile", table.foes[0], way=1, saves=FAILS + PASSES)
    assert sorted(map(lost, table.foes)) == [0, 12, 25]


@covers("winter-breath")
@pytest.mark.parametrize(("save", "damage"), [(FAILS, 55), (PASSES, 27)])
def test_winter_breath(save, damage):
    table = facing("winter-breath", "@...M", level=2)
    cast(table, "winter-breath", at=(5, 1), saves=save)
    assert lost(table.foes[0]) == damage


@covers("heat-metal")
def test_heat_metal_burns_for_its_dice_round_by_round():
    table = facing("heat-metal", hp=500, armour="medium", **PERSON)
    cast(table, "heat-metal", table.foes[0])
    totals = [lost(table.foes[0])]
    for _ in range(7):
        stand(table)
        totals.append(lost(table.foes[0]))
    assert totals == [0, 25, 75, 125, 175, 200, 200, 200]


@covers("wall-of-fire")
def test_a_wall_of_fire_does_70_and_bars_the_way():
    table = facing("wall-of-fire", "@...M", level=7)
    cast(table, "wall-of-fire", at=(4, 1))
    stand(table, 3)
    assert (lost(table.foes[0]), blows(table)) == (70, [])


@covers("cloudkill")
@pytest.mark.parametrize(("threat", "save", "hurt"), [(4, FAILS, []), (4, PASSES, [0]), (5, FAILS, [35])])
def test_cloudkill_kills_the_small_and_hurts_the_great(threat, save, hurt):
    table = facing("cloudkill", "@.....M", threat=threat)
    cast(table, "cloudkill", at=(7, 1), saves=save)
    assert list(map(lost, table.foes)) == hurt


@covers("power-word-kill")
@pytest.mark.parametrize(("hp", "standing"), [(600, 0), (601, 1)])
def test_the_killing_word_takes_up_to_600_hit_points(hp, standing):
    table = facing("power-word-kill", hp=hp)
    cast(table, "power-word-kill", table.foes[0])
    assert len(table.foes) == standing


@covers("holy-word")
def test_the_holy_word_kills_the_small_and_stuns_the_great():
    table = facing("holy-word", threat=5)
    cast(table, "holy-word")
    assert not table.foes
    table = facing("holy-word", threat=6)
    cast(table, "holy-word", lasting=[1, 2])
    assert rounds_lost(table) == 3


@covers("explosive-runes")
def test_runes_do_70_to_the_first_monster():
    table = alone("explosive-runes", "@...+M")
    cast(table, "explosive-runes", at=(2, 1))
    table.walk("e e e")
    table.do("open", at=(5, 1))
    table.do("travel", to=(1, 1))
    stand(table, 2)
    assert lost(table.foes[0]) == 70


@covers("cure-disease", way=1)
def test_cure_disease_does_35_a_level_to_a_slime():
    table = facing("cure-disease", level=5, tags=["slime"])
    cast(table, "cure-disease", table.foes[0], way=1)
    assert lost(table.foes[0]) == 175


# Healing


@covers("cure-light-wounds", "cure-serious-wounds", "cure-critical-wounds", "heal")
@pytest.mark.parametrize(
    ("spell", "dice"),
    [("cure-light-wounds", 1), ("cure-serious-wounds", 2), ("cure-critical-wounds", 3), ("heal", 10)],
)
def test_a_cure_heals_35_a_die_and_10_a_level(spell, dice):
    table, bob = suffering(spell, {"do": "damage", "dice": 40}, level=2, constitution=40)
    cast(table, spell, bob)
    assert bob.hp == 10 + 35 * dice + 20


def test_a_cure_brings_the_dying_round():
    table, bob = suffering("cure-light-wounds", {"do": "damage", "dice": 40})
    assert conditions(bob) == ["dying"]
    cast(table, "cure-light-wounds", bob)
    assert (bob.hp, conditions(bob)) == (45, [])


@covers("delay-poison")
@pytest.mark.parametrize(("save", "lives"), [(PASSES, True), (FAILS, False)])
def test_delay_poison_gives_the_dead_a_second_save(save, lives):
    table, bob = suffering("delay-poison", {"do": "save", "against": "poison", "failed": [{"do": "die"}]})
    assert bob.death
    cast(table, "delay-poison", bob, saves=save)
    assert (bob in table.ctx.walkers) == lives


@covers("cure-disease", "remove-curse")
@pytest.mark.parametrize(("spell", "ill"), [("cure-disease", "flux"), ("remove-curse", "hexed")])
@pytest.mark.parametrize("save", [PASSES, FAILS])
def test_disease_and_curses_lift_only_with_a_save(spell, ill, save):
    table, bob = suffering(spell, {"do": "condition", "condition": ill})
    cast(table, spell, bob, saves=save)
    assert conditions(bob) == ([] if save == PASSES else [ill])


@covers("sacrifice")
def test_sacrifice_gives_point_for_point():
    table, bob = suffering("sacrifice", {"do": "damage", "dice": 4})
    cast(table, "sacrifice", bob)
    assert (lost(bob), lost(table.party[1])) == (0, 40)


# Hindering


@covers("command", "gust-of-wind", "time-stop", "hold-person", "hold-monster", "power-word-stun")
@pytest.mark.parametrize(
    ("spell", "hp", "how", "rounds"),
    [
        ("command", 200, {}, 1),
        ("gust-of-wind", 200, {"at": (2, 1)}, 1),
        ("time-stop", 200, {"lasting": [3]}, 4),
        ("hold-person", 200, {"saves": [17]}, 4),
        ("hold-person", 200, {"saves": [18]}, 0),
        ("hold-monster", 200, {"saves": [17]}, 4),
        ("hold-monster", 200, {"saves": [18]}, 0),
        ("power-word-stun", 350, {"lasting": [2, 3]}, 5),
        ("power-word-stun", 351, {"lasting": [2, 3]}, 2),
        ("power-word-stun", 701, {"lasting": [2, 3]}, 0),
    ],
)
def test_a_foe_loses_the_spells_full_rounds_after_that_of_the_casting(spell, hp, how, rounds):
    table = facing(spell, level=2, hp=hp, **PERSON)
    cast(table, spell, table.foes[0], **how)
    assert blows(table)
    assert rounds_lost(table) == rounds


@covers("hold-person", way=1)
def test_a_hold_on_several_has_no_penalty():
    table = facing("hold-person", ROOM, level=3, count=4, **PERSON)
    cast(table, "hold-person", table.foes[0], way=1, faces=[2], saves=FAILS + PASSES + FAILS)
    assert sum(map(table.ctx.is_able, table.foes)) == 2


@covers("stinking-cloud")
@pytest.mark.parametrize(("save", "rounds"), [(PASSES, 3), (FAILS, 3 + 2 + 1)])
def test_a_stinking_cloud_lingers_in_those_who_fail(save, rounds):
    table = facing("stinking-cloud", "@...M", level=3)
    foe = table.foes[0]
    cast(table, "stinking-cloud", at=foe.at, saves=save, lasting=[2])
    for _ in range(rounds):
        assert not table.ctx.is_able(foe)
        stand(table)
    assert table.ctx.is_able(foe)


@covers("remove-fear", way=1)
@pytest.mark.parametrize(("save", "runs"), [(FAILS, True), (PASSES, False)])
def test_fear_makes_a_foe_run(save, runs):
    table = facing("remove-fear", "@M......", level=2)
    cast(table, "remove-fear", table.foes[0], way=1, saves=save)
    stand(table)
    assert (table.foes[0].at != (2, 1), not blows(table)) == (runs, runs)


@covers("faerie-fire")
@pytest.mark.parametrize(("face", "wounds"), [(2, []), (3, [10])])
def test_faerie_fire_takes_two_from_dodge(face, wounds):
    table = facing("faerie-fire", ann=armed("faerie-fire"))
    cast(table, "faerie-fire", table.foes[0])
    assert wounds_dealt(table, face) == wounds


@covers("light", "remove-curse", way=1)
@pytest.mark.parametrize(("spell", "penalty"), [("light", 6), ("remove-curse", 4)])
@pytest.mark.parametrize("save", [FAILS, PASSES])
def test_blindness_and_a_curse_spoil_a_foes_attack(spell, penalty, save):
    table = facing(spell)
    cast(table, spell, table.foes[0], way=1, saves=save)
    wound_taken(table, 8)
    assert blows(table)[0].total == (18 - penalty if save == FAILS else 18)


@covers("ray-of-enfeeblement")
@pytest.mark.parametrize(("save", "wound"), [(FAILS, 6), (PASSES, 10)])
def test_enfeeblement_takes_39_in_100_at_level_ten(save, wound):
    table = facing("ray-of-enfeeblement", level=10)
    cast(table, "ray-of-enfeeblement", table.foes[0], saves=save)
    assert wound_taken(table, 8) == wound


@covers("force-of-forbidment")
@pytest.mark.parametrize(("foe", "save", "wound"), [({}, 17, 0), ({}, 18, 10), (ARCHER, 17, 10)])
def test_forbidment_stops_blows_but_not_missiles(foe, save, wound):
    table = facing("force-of-forbidment", "@..M", **foe)
    cast(table, "force-of-forbidment", table.foes[0], saves=[save])
    assert wound_taken(table, 8) == wound


@covers("wall-of-fog")
def test_fog_stops_an_archer_at_once():
    table = facing("wall-of-fog", "@..........M", **ARCHER)
    cast(table, "wall-of-fog", at=(6, 1))
    assert not (blows(table) or table.view.foes)


@covers("turn-undead")
@pytest.mark.parametrize(("faces", "turned"), [([3, 4, 1], True), ([3, 3], False)])
def test_turning_goes_by_the_table_and_holds_off_the_rest_for_a_round(faces, turned):
    table = facing("turn-undead", **UNDEAD)
    cast(table, "turn-undead", faces=faces)
    assert (not table.foes) == turned
    if not turned:
        assert [wound_taken(table, 8), wound_taken(table, 8)] == [0, 10]


# Minds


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


# Wards


@covers("bless")
def test_a_blessing_goes_into_attacks_and_saves_three_points_at_a_time():
    table = facing("bless", ann=armed("bless", level=2, learned=["furnace"]))
    table.load("magic.degree", 2)
    cast(table, "bless")
    assert wounds_dealt(table, 2) == [10]
    stand(table)
    d12.cast(table, "furnace", saves=[5, 5], target=table.foes[0].id)
    assert sorted(roll.total for roll in table.rolls("d12.spell-dc")) == [15, 16]
    assert not table.party[0].conditions


@covers("shield")
@pytest.mark.parametrize(("grid", "foe", "ac"), [("@M", {}, 5), ("@...M", ARCHER, 7)])
def test_shield_is_armour_5_or_7_against_missiles_and_takes_10_off_a_wound(grid, foe, ac):
    table = facing("shield", grid, **foe)
    table.foes[0].sheet.wounds = [(15, 30, 60)]
    table.foes[0].sheet.skill = 15
    cast(table, "shield")
    assert [wound_taken(table, 3 + ac - 1), wound_taken(table, 3 + ac)] == [5, 20]


@covers("magic-vestment")
def test_a_vestment_is_a_point_of_armour_a_level():
    table = facing("magic-vestment", level=3)
    cast(table, "magic-vestment")
    assert [wound_taken(table, 10), wound_taken(table, 11)] == [5, 10]


@covers("protection-from-evil", "protection-from-evil-10", "lych-gate", "protection-from-normal-missiles")
@pytest.mark.parametrize(
    ("spell", "foe", "face", "wound"),
    [
        ("protection-from-evil", UNDEAD, 10, 0),
        ("protection-from-evil", UNDEAD, 11, 10),
        ("protection-from-evil", {}, 8, 10),
        ("protection-from-evil", {"tags": ["summoned"]}, 12, 0),
        ("protection-from-evil-10", UNDEAD, 10, 0),
        ("protection-from-evil-10", UNDEAD, 11, 10),
        ("lych-gate", UNDEAD, 12, 0),
        ("lych-gate", {}, 8, 10),
        ("protection-from-normal-missiles", ARCHER, 12, 0),
        ("protection-from-normal-missiles", {}, 8, 10),
    ],
)
def test_a_protection_works_against_its_own_kind_of_foe(spell, foe, face, wound):
    table = facing(spell, "@..M", level=3, **foe)
    cast(table, spell)
    assert wound_taken(table, face) == wound


@covers("ward")
def test_a_scroll_of_protection_keeps_off_the_kind_that_it_names():
    table = facing("ward")
    table.item("made-wand").charm.about = "orc"
    cast(table, "ward")
    assert wound_taken(table, 12) == 0


@covers("sanctuary")
def test_sanctuary_must_be_overcome_each_round_and_for_an_opportunity_attack():
    table = facing("sanctuary", "..@M", level=3)
    cast(table, "sanctuary")
    table.load("d12.check", 6, 7, 6)
    assert [wound_taken(table, 8), wound_taken(table, 8)] == [0, 10]
    table.walk("w")
    assert "magic.balks" in table.kinds()
    assert not blows(table)


@pytest.mark.parametrize(("policy", "asked"), [("always", False), ("ask", True)])
def test_nobody_breaks_their_own_sanctuary_unasked(policy, asked):
    table = facing("sanctuary", ann=armed("sanctuary", level=3))
    cast(table, "sanctuary")
    table.party[0].policies["counter"] = policy
    table.load("d12.check", 12)
    table.do("end")
    assert (table.view.mode == "question") == asked
    assert conditions(table.party[0]) == ["sanctified"]


@covers("invisibility", "invisibility-to-undead", "invisibility-10", "mass-invisibility")
@pytest.mark.parametrize(
    "spell", ["invisibility", "invisibility-to-undead", "invisibility-10", "mass-invisibility"]
)
@pytest.mark.parametrize("with_a_spell", [False, True])
def test_the_unseen_are_not_attacked_until_they_attack(spell, with_a_spell):
    table = facing(spell, ann=armed(spell, learned=["spark"]), **UNDEAD)
    cast(table, spell)
    assert wound_taken(table, 12) == 0
    if with_a_spell:
        d12.cast(table, "spark", target=table.foes[0].id)
    else:
        wounds_dealt(table, 1)
    assert wound_taken(table, 8) == 10


@covers("mirror-image")
def test_each_attack_picks_among_the_images():
    table = facing("mirror-image", level=5)
    table.load("magic.degree", 2)
    cast(table, "mirror-image", faces=[3, 1, 2])
    assert [wound_taken(table, 8) for _ in range(3)] == [0, 10, 0]
    assert not table.party[0].conditions


@covers("resist-fire", "resist-cold")
@pytest.mark.parametrize(
    ("spell", "element", "bonus"), [("resist-fire", "fire", 3), ("resist-cold", "cold", 2)]
)
def test_resistance_helps_the_save_and_takes_ten_off_each_die(spell, element, bonus):
    blast = {"do": "damage", "dice": "2d6", "element": element}
    save = {"do": "save", "against": "breath", "element": element, "failed": [blast]}
    table = alone(spell, "<A", level=2, legend=shrine(save))
    cast(table, spell)
    table.load("d12.check", 7 - bonus, 6 - bonus)
    touch(table)
    assert not lost(table.party[0])
    touch(table)
    assert lost(table.party[0]) == 70 - 20


@pytest.mark.parametrize(("face", "wound"), [(2, 30), (3, 15)])
def test_resist_fire_works_against_furnace(face, wound):
    table = facing("resist-fire", ann=wielder("resist-fire", learned=["furnace"]))
    cast(table, "resist-fire")
    d12.cast(table, "furnace", saves=[face, face], target=table.foes[0].id)
    assert waiting(table, table.party[0]) == [wound]


@pytest.mark.rule("d12.spells")
@pytest.mark.parametrize(
    ("spell", "nature", "wound"),
    [
        ("furnace", {"dreads": ["fire"]}, 80),
        ("furnace", {"proof": ["fire"]}, 0),
        ("rime", {"resists": ["cold"]}, 7),
        ("spark", {"resists": ["magic"]}, 15),
    ],
)
def test_the_paths_own_spells_heed_what_a_foe_is_made_of(spell, nature, wound):
    table = d12.fight("@...M", d12.mage(spell), foe=d12.orc(entry=nature))
    d12.cast(table, spell, saves=[1], target=table.foes[0].id)
    finish(table)
    assert lost(table.foes[0]) == wound


@covers("heroism")
def test_heroism_lends_a_point_of_attack_and_save_and_40_hit_points_a_level():
    bleed = {"do": "save", "against": "magic", "failed": [{"do": "damage", "dice": 9}]}
    table = facing("heroism", ann=armed("heroism", level=3), attacks=[{"name": "claw", "effects": [bleed]}])
    table.load("magic.degree", 2)
    cast(table, "heroism")
    assert wounds_dealt(table, 3) == [10]
    table.load("d12.check", 4)
    assert wound_taken(table, 8) == 10 + 90 - 80
    assert table.rolls("d12.check")[0].total == 4 + 10 + 2


@covers("enlarge")
def test_enlarge_adds_a_fifth_a_level():
    table = facing("enlarge", ann=armed("enlarge", level=5))
    cast(table, "enlarge")
    assert wounds_dealt(table, 7) == [36]


@covers("army-of-one")
def test_an_army_of_one_strikes_every_foe_at_hand():
    table = facing("army-of-one", "M@M", ann=armed("army-of-one"))
    cast(table, "army-of-one")
    assert left(table.party[0]) == 6
    roll_next(table, 5, 5)
    table.do("attack", target=table.foes[0].id)
    assert [waiting(table, foe) for foe in table.foes] == [[10], [10]]


@covers("haste")
def test_the_hasted_have_twelve_actions_and_two_attacks():
    table = facing("haste", ann=armed("haste"))
    cast(table, "haste")
    assert left(table.party[0]) == 12
    wounds_dealt(table, 5)
    assert wounds_dealt(table, 5) == [10, 10]
    assert table.refusal("attack", target=table.foes[0].id) == "attacked_already"


def test_the_hasted_attack_twice_when_left_to_themselves():
    table = facing("haste", ann=armed("haste"))
    cast(table, "haste")
    afflict(table.ctx, table.foes[0], "hasted", "a spell")
    table.do("auto")
    assert [roll.check.needed for roll in blows(table)] == [15, 15, 18, 18]


@covers("permanency")
def test_permanency_fixes_the_latest_spell_for_a_point_of_constitution():
    table = scene("<.", wielder("shield", "permanency"), rules="d12")
    ann = table.party[0]
    cast(table, "shield")
    cast(table, "permanency")
    for _ in range(3):
        table.do("wait")
    assert (conditions(ann), ann.max_hp) == (["shielded"], 100)


# Senses and travel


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
