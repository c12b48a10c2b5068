from collections import Counter

import pytest

from crawler.loading import assets
from tests.support.d12_fights import cited, details, fight, finish, hero, left, lost, orc, swing, waiting


@pytest.mark.rule("d12.attack")
@pytest.mark.rule("d12.wounds")
@pytest.mark.parametrize(
    ("face", "wounds"), [(4, []), (5, [18]), (6, [18]), (7, [30]), (11, [30]), (12, [44])]
)
def test_one_die_decides_hit_pierce_and_wound(face, wounds):
    table = fight()
    swing(table, face)
    assert waiting(table, table.foes[0]) == wounds
    assert [(roll.check.sides, roll.faces) for e in table.events for roll in e.rolls] == [(12, [face])]


@pytest.mark.rule("d12.attributes")
@pytest.mark.rule("d12.wounds")
def test_technique_aims_a_sword_and_strength_adds_to_its_wound():
    table = fight("@M", hero(strength=13, technique=12))
    swing(table, 3)
    assert waiting(table, table.foes[0]) == [8 + 13]


@pytest.mark.rule("d12.dodge")
@pytest.mark.parametrize(("agility", "face", "hurt"), [(10, 7, 0), (10, 8, 10), (13, 10, 0), (13, 11, 10)])
def test_dodge_is_agility_and_eight(agility, face, hurt):
    table = fight("@M", hero(agility=agility))
    finish(table, face)
    assert lost(table.party[0]) == hurt


@pytest.mark.rule("d12.armour")
@pytest.mark.parametrize(
    ("gear", "ac"), [(["leather"], 2), (["chain"], 4), (["shield"], 2), (["chain", "shield"], 6)]
)
def test_armour_decides_piercing_and_not_hitting(gear, ac):
    for face, hurt in [(2, 0), (3, 5), (2 + ac, 5), (3 + ac, 10)]:
        table = fight("@M", hero(items=dict.fromkeys(gear, 1)), foe=orc(skill=15))
        finish(table, face)
        assert lost(table.party[0]) == hurt


@pytest.mark.rule("d12.advantage")
@pytest.mark.rule("d12.focus-attack")
@pytest.mark.parametrize(("face", "wounds"), [(2, []), (3, [18]), (5, [30]), (10, [44])])
def test_each_action_of_focus_adds_one(face, wounds):
    table = fight()
    swing(table, face, focus=2)
    assert (waiting(table, table.foes[0]), left(table.party[0])) == (wounds, 1)
    assert "d12.focus-attack" in cited(table)


@pytest.mark.rule("d12.focus-attack")
def test_focus_is_limited_by_actions():
    table = fight()
    assert table.refusal("attack", target=table.foes[0].id, focus=4) == "too_few_actions"
    assert table.refusal("attack", target=table.foes[0].id, focus=-1) == "no_such_choice"


@pytest.mark.rule("d12.attack")
@pytest.mark.parametrize(("focus", "faces"), [(0, [4, 2, 5, 1]), (2, [2, 2, 5, 3])])
def test_the_quoted_chances_are_those_of_the_twelve_faces(focus, faces):
    seen = Counter()
    for face in range(1, 13):
        table = fight()
        quote = table.quote("attack", target=table.foes[0].id, focus=focus)
        swing(table, face, focus=focus)
        seen[sum(waiting(table, table.foes[0]))] += 1
    assert [seen[n] for n in (0, 18, 30, 44)] == faces
    shares = (round(100 * n / 12) for n in faces)
    assert "miss {}%, light {}%, heavy {}%, lethal {}%".format(*shares) in details(quote)
    assert quote.chance == pytest.approx(1 - faces[0] / 12)


@pytest.mark.rule("d12.strike")
@pytest.mark.parametrize(("weapon", "cost"), [("dagger", 2), ("sword", 3), ("battle-axe", 4), ("maul", 5)])
def test_an_attack_costs_the_weapons_actions(weapon, cost):
    table = fight("@M", hero(items={weapon: 1}))
    swing(table, 1)
    assert left(table.party[0]) == 6 - cost


def two_blades(*learned):
    who = hero(*learned, items={"sword": 1, "dagger": 1})
    for item in who.items:
        item.slot = "hands"
    return who


@pytest.mark.rule("d12.strike")
@pytest.mark.parametrize(("learned", "wounds"), [([], [30]), (["dual-wield"], [30, 18])])
def test_two_weapons_are_one_attack_and_both_strike_only_with_dual_wield(learned, wounds):
    table = fight("@M", two_blades(*learned))
    swing(table, 7, 7)
    assert (waiting(table, table.foes[0]), left(table.party[0])) == (wounds, 3)
    assert (
        table.refusal("attack", target=table.foes[0].id, weapon=table.item("dagger").id) == "attacked_already"
    )


@pytest.mark.rule("d12.strike")
@pytest.mark.parametrize(("face", "focus", "wounds"), [(4, 0, []), (4, 1, [18, 10]), (12, 0, [44, 42])])
def test_dual_wield_throws_one_die_for_both_hands(face, focus, wounds):
    table = fight("@M", two_blades("dual-wield"))
    swing(table, face, 6, focus=focus)
    assert waiting(table, table.foes[0]) == wounds
    assert table.state.dice.loaded["d12.attack"] == [6]
    assert "on the same die" in table.text()


@pytest.mark.rule("d12.weapons")
@pytest.mark.parametrize(
    ("weapon", "trained", "needed"),
    [("sword", [], 8), ("sword", ["sword"], 5), ("mace", [], 5), ("mace", ["mace"], 4)],
)
def test_what_proficiency_is_worth(weapon, trained, needed):
    for face in (needed - 1, needed):
        table = fight("@M", hero(items={weapon: 1}, trained=trained))
        swing(table, face)
        assert bool(waiting(table, table.foes[0])) == (face == needed)


@pytest.mark.rule("d12.weapons")
def test_the_lists_are_full():
    tables = assets.tables("d12")
    lists = (tables.weapons, tables.armours | tables.shields, tables.feats, tables.skills, tables.spells)
    assert [len(each) for each in lists] == [12, 5, 12, 12, 15]


@pytest.mark.rule("d12.weapons")
def test_no_weapon_is_outdone_in_everything_by_another():
    def merits(w):
        return (*w.wounds, -w.actions, -w.hands, w.simple, w.reach, w.pierce, w.guard)

    weapons = assets.tables("d12").weapons
    for name, weapon in weapons.items():
        for rival in weapons.values():
            if rival is not weapon and rival.missile == weapon.missile:
                assert any(a > b for a, b in zip(merits(weapon), merits(rival), strict=True)), name


@pytest.mark.rule("d12.armour", "d12.wounds")
@pytest.mark.parametrize(("face", "rule"), [(5, "d12.armour"), (7, "d12.wounds")])
def test_a_hit_that_does_not_pierce_is_explained_by_armour(face, rule):
    table = fight()
    swing(table, face)
    assert rule in cited(table)
