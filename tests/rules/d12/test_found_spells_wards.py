"""Found spells that protect or strengthen. Their scenes explain the figures."""

import pytest

from crawler.engine.creatures.conditions import afflict
from tests.support import d12_fights as d12
from tests.support.d12_fights import finish, left, waiting
from tests.support.d12_found_spells import (
    alone,
    armed,
    facing,
    roll_next,
    wielder,
    wound_taken,
    wounds_dealt,
)
from tests.support.magic import (
    ARCHER,
    UNDEAD,
    blows,
    cast,
    conditions,
    covers,
    lost,
    scene,
    shrine,
    stand,
    touch,
)

pytestmark = pytest.mark.rule("d12.found-spells")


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
