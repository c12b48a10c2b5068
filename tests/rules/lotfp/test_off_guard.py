"""Blows from behind, sneak attacks, rummaging, and the weapons that catch a foe."""

import pytest

from tests.support.lotfp_fights import ARMED, MISSES, cited, fight, needed, swing, wielding
from tests.support.table import hero, monster

ROUNDS = (6, 1) * 20
SECOND = {"N": {"monsters": ["orc"]}}
SHIELDED = {"sword": 1, "shield": 1}


@pytest.mark.rule("fight.behind")
@pytest.mark.parametrize(("grid", "total", "ac"), [("LM@N\n....", 13, 12), ("LM@.\n..N.", 11, 14)])
def test_a_foe_at_your_back_gains_two_and_ignores_dex_and_shield(grid, total, ac):
    table = fight(grid, [hero(dex=13, items=SHIELDED)], order=(6, 2, 1, 6, 1, 1), legend=SECOND)
    table.load("fight.attack", 1, 10, 10)
    table.do("move", dir="w")
    _, front, other = table.rolls("fight.attack")
    assert (front.total, front.check.needed, other.total, other.check.needed) == (11, 14, total, ac)
    assert ("fight.behind" in cited(table)) == (total == 13)


@pytest.mark.rule("fight.behind")
@pytest.mark.parametrize(("offset", "total"), [((-1, 0), 14), ((0, 1), 12)])
def test_walking_round_a_busy_foe(offset, total):
    party = [hero(items=ARMED), hero(name="Bob", items=ARMED)]
    table = fight("..M@.L\n......", party, order=(1, 5, 6), dice={"fight.attack": [1]})
    x, y = table.foes[0].at
    table.do("travel", to=(x + offset[0], y + offset[1]))
    assert swing(table, 10).total == total


def packed(slot):
    party = [hero(dex=13, items=SHIELDED, pack={"salve": 1})]
    party[0].items[-1].slot = slot
    return fight("L@M", party, order=ROUNDS, dice=MISSES)


@pytest.mark.rule("fight.item")
@pytest.mark.parametrize(
    ("slot", "sides", "faces", "rounds"),
    [("pouch", 3, [1], 2), ("pouch", 3, [3], 4), ("pack", 6, [1, 2, 2], 5)],
)
def test_rummaging_takes_rounds_and_exposes_the_back(slot, sides, faces, rounds):
    table = packed(slot)
    table.load("fight.item", *faces)
    for n in range(rounds):
        assert table.refusal("use", item=table.item("salve").id) == "not_at_hand"
        table.do("rummage", item=table.item("salve").id)
        assert [roll.check.sides for roll in table.rolls("fight.item")] == [sides] * (n == 0)
        if n < rounds - 1:
            assert (needed(table), table.rolls("fight.attack")[0].total) == ([12], 1 + 1 + 2)
    assert (table.item("salve").slot, "fight.item" in cited(table)) == ("hands", True)


@pytest.mark.rule("fight.item")
def test_the_belt_is_at_hand():
    table = packed("belt")
    table.party[0].hp = 1
    assert table.refusal("rummage", item=table.item("salve").id) == "no_such_item"
    table.do("use", item=table.item("salve").id)
    assert (table.party[0].hp > 1, needed(table)) == (True, [14])


@pytest.mark.rule("fight.item")
@pytest.mark.parametrize("verb", ["wait", "attack", "wrestle", "hold"])
def test_anything_else_gives_up_the_search(verb):
    table = packed("pack")
    table.do("rummage", item=table.item("salve").id)
    table.do(verb, **({"target": table.foes[0].id} if verb in ("attack", "wrestle") else {}))
    table.do("rummage", item=table.item("salve").id)
    assert len(table.rolls("fight.item")) == 1


def stalking(party, surprise=1, grid="L@M", order=ROUNDS, **more):
    return fight(grid, party, order=order, dice={"fight.surprise": [6, surprise]}, **more)


@pytest.mark.rule("skill.sneak-attack")
@pytest.mark.parametrize(
    ("points", "surprise", "total", "damage"), [(0, 2, 14, 3), (1, 2, 16, 6), (3, 2, 16, 12), (3, 3, 12, 3)]
)
def test_a_sneak_attack_multiplies_damage(points, surprise, total, damage):
    table = stalking(wielding("sword", "specialist", points={"sneak_attack": points}), surprise)
    assert (swing(table, 11, 3).total, "skill.sneak-attack" in cited(table)) == (total, total == 16)
    assert table.foes[0].hp == 30 - damage


@pytest.mark.rule("skill.sneak-attack")
@pytest.mark.parametrize(("stealth", "damage"), [(1, 9), (2, 3)])
def test_striking_from_hiding_in_mid_fight_works_once(stealth, damage):
    party = wielding("sword", "specialist", points={"sneak_attack": 2}, hp=50)
    foe = monster(hp=30, stats={"speed": 0})
    table = fight("@..M", party, foe, ROUNDS, legend={"M": {"monsters": ["orc"], "light": 5}})
    table.load("skill.stealth", stealth)
    table.do("hide")
    swing(table, 20, 3)
    assert table.foes[0].hp == 30 - damage
    swing(table, 20, 3)
    assert table.foes[0].hp == 30 - damage - 3


@pytest.mark.rule("gear.tables")
@pytest.mark.parametrize(("weapon", "strikes"), [("spear", True), ("polearm", True), ("sword", False)])
def test_long_weapons_fight_from_the_second_rank(weapon, strikes):
    table = fight("L.@M", [hero(items=ARMED), *wielding(weapon, name="Bob")], order=(5, 6, 1))
    if strikes:
        swing(table, 10, 3)
        assert (table.foes[0].hp, table.rolls("fight.into-melee")) == (27, [])
    else:
        assert table.refusal("attack", target=table.foes[0].id) == "too_far"


@pytest.mark.rule("gear.tables")
def test_a_garrote_needs_surprise_or_a_hold():
    table = stalking(wielding("garrote"), 3)
    choke = {"target": table.foes[0].id, "weapon": table.item("garrote").id}
    assert table.refusal("attack", **choke) == "needs_surprise"
    table = stalking(wielding("garrote"), 2, "L@M..N", (6, 1, 1), legend=SECOND)
    swing(table, 20, 6)
    assert table.rolls("harm.damage")[0].check.sides == 6
    assert (table.foes[0].hp, table.ctx.is_able(table.foes[0])) == (24, False)


@pytest.mark.rule("gear.tables")
@pytest.mark.parametrize("order", [(6, 2, 1, 1), (6, 2, 6, 1)], ids=["first", "tied"])
@pytest.mark.parametrize(("save", "free"), [(13, False), (14, True)])
def test_a_mancatcher_holds_both_ends(order, save, free):
    party = [*wielding("mancatcher"), hero(name="Bob")]
    dice = {"fight.ties": [3, 3, 4], "save.roll": [save], "fight.attack": [20, 1]}
    table = fight("M@...N\nL.....", party, order=order, dice=dice, legend=SECOND)
    table.do("attack", target=table.foes[0].id)
    assert [table.ctx.is_able(who) for who in (table.party[0], table.foes[0])] == [free, free]
    assert table.foes[0].hp == 30
