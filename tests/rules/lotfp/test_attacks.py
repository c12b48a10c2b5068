import pytest

from tests.support.lotfp_fights import ARMED, away, cited, fight, swing, wielding
from tests.support.table import hero, monster


def armoured(ac):
    return monster(hp=30, stats={"ac": ac})


@pytest.mark.rule("fight.attack")
@pytest.mark.parametrize(("weapon", "lowest"), [("sword", 14 - 2 - 1), ("short-bow", 14 - 2 - 3)])
def test_str_in_melee_and_dex_with_missiles_and_neither_to_damage(weapon, lowest):
    for face, hp in ((lowest - 1, 30), (lowest, 26)):
        table = fight("L@M", wielding(weapon, str=13, dex=18), armoured(14))
        swing(table, face, 4)
        assert (table.foes[0].hp, table.view.fight.round) == (hp, 2)


@pytest.mark.rule("gear.tables", "fight.attack")
@pytest.mark.parametrize(
    ("items", "feet", "ac"),
    [
        ("", 5, 13),
        ("leather", 5, 15),
        ("chain", 5, 17),
        ("plate", 5, 19),
        ("shield", 5, 14),
        ("shield", 30, 15),
    ],
)
def test_armour_class(items, feet, ac):
    foe = monster(attacks=[{"name": "blow", "feet": feet}])
    table = fight(away(feet), [hero(dex=13, items=dict.fromkeys(items.split(), 1))], foe, (1, 6))
    assert table.rolls("fight.attack")[0].check.needed == ac


DAMAGE = """dagger 4, club 4, short-sword 6, hand-axe 6, sword 8, mace 8, battle-axe 8, greatsword 10,
maul 10, great-axe 10, cestus 3, lance 10, polearm 8, rapier 8, spear 6, staff 4, whip 3, long-bow 6,
short-bow 6, light-crossbow 6, heavy-crossbow 8, sling 4, dart 4, rock 2"""


@pytest.mark.rule("gear.tables")
@pytest.mark.parametrize(("weapon", "die"), [entry.split() for entry in DAMAGE.split(",")])
def test_damage_dice(weapon, die):
    table = fight("L@M", wielding(weapon))
    swing(table, 20)
    assert table.rolls("harm.damage")[0].check.sides == int(die)


@pytest.mark.rule("gear.tables")
@pytest.mark.parametrize(
    ("weapon", "ac", "change"),
    [("dagger", 15, -2), ("rapier", 15, -2), ("cestus", 15, -2), ("polearm", 16, 1)],
)
def test_weapons_against_armour(weapon, ac, change):
    totals = [swing(fight("L@M", wielding(weapon), armoured(n)), 10).total for n in (ac - 1, ac)]
    assert totals == [12, 12 + change]


@pytest.mark.rule("gear.tables")
def test_a_whip_is_useless_from_ac_14():
    assert swing(fight("L@M", wielding("whip"), armoured(13)), 11).passed
    table = fight("L@M", wielding("whip"), armoured(14))
    assert table.refusal("attack", target=table.foes[0].id, weapon=table.item("whip").id) == "armour_too_good"


@pytest.mark.rule("gear.tables")
@pytest.mark.parametrize(
    ("weapon", "feet", "penalty"),
    [("short-bow", 50, 0), ("short-bow", 55, -2), ("dart", 10, 0), ("dart", 20, -2), ("dart", 25, -4)],
)
def test_range(weapon, feet, penalty):
    assert swing(fight(away(feet), wielding(weapon)), 10).total == 12 + penalty


@pytest.mark.rule("gear.tables")
@pytest.mark.parametrize(
    ("weapon", "ac", "needed", "rounds"),
    [("light-crossbow", 18, 16, 1), ("heavy-crossbow", 18, 14, 2), ("heavy-crossbow", 14, 12, 2)],
)
def test_crossbows_pierce_and_reload(weapon, ac, needed, rounds):
    table = fight("L@M", wielding(weapon, hp=50), armoured(ac), (6, 1) * 4)
    assert swing(table, 2).check.needed == needed
    shot = {"target": table.foes[0].id, "weapon": table.item(weapon).id}
    for _ in range(rounds):
        assert table.refusal("attack", **shot) == "not_loaded"
        table.do("reload")
    table.do("attack", **shot)
    assert table.item("bolt").count == 3


@pytest.mark.rule("class.halfling")
def test_a_halflings_weapons():
    def hands(calling, weapon):
        table = fight("L@M", [hero(calling, items={weapon: 1, "shield": 1})])
        return [item.kind for item in table.party[0].items if item.slot == "hands"]

    assert hands("halfling", "short-sword") == ["short-sword", "shield"]
    assert hands("halfling", "sword") == ["sword"]
    assert hands("halfling", "greatsword") == ["shield"]
    assert hands("dwarf", "sword") == ["sword", "shield"]
    assert "class.halfling" in cited(fight(party=[hero("halfling")], order=(1, 6)))


@pytest.mark.rule("fight.move")
@pytest.mark.parametrize(("items", "feet"), [({}, 40), ({"plate": 1}, 30)])
def test_move_at_combat_speed_and_then_attack(items, feet):
    table = fight(away(feet + 5), [hero(items={"sword": 1} | items)])
    start = table.party[0].at
    swing(table, 10)
    assert (table.party[0].at[0] - start[0], "fight.move" in cited(table)) == (feet // 5, True)
    table = fight(away(feet + 10), [hero(items={"sword": 1} | items)])
    assert table.refusal("attack", target=table.foes[0].id) == "too_far"
    table.walk("e " * (feet // 5))
    assert table.refusal("move", dir="e") == "no_move_left"


@pytest.mark.rule("fight.move", "gear.tables")
@pytest.mark.parametrize(("weapon", "steps"), [("spear", 0), ("polearm", 0), ("sword", 1)])
def test_long_weapons_strike_from_ten_feet(weapon, steps):
    table = fight(away(10), wielding(weapon))
    assert len(table.quote("attack", target=table.foes[0].id).path) == steps


@pytest.mark.rule("fight.draw")
def test_drawing_drops_what_is_held_and_costs_two_once():
    table = fight("L@M", [hero(hp=50, items={"staff": 1, "sword": 1})], order=(6, 1) * 3)
    assert swing(table, 10, weapon=table.item("sword").id).total == 10
    assert [item.kind for item in table.ctx.here.piles[table.party[0].at]] == ["staff"]
    assert "fight.draw" in cited(table)
    assert swing(table, 10).total == 12


@pytest.mark.rule("fight.unarmed")
@pytest.mark.parametrize(("ac", "total"), [(14, 22), (15, 20)])
def test_fists_are_minor_weapons(ac, total):
    table = fight(party=[hero()], foe=armoured(ac))
    assert (swing(table, 20).total, table.rolls("harm.damage")[0].check.sides) == (total, 2)
    assert "fight.unarmed" in cited(table)


@pytest.mark.rule("fight.unseen")
@pytest.mark.parametrize(("grid", "mine", "theirs", "ac"), [("L@M", 12, 11, 14), ("@M", 6, 13, 12)])
def test_fighting_in_the_dark(grid, mine, theirs, ac):
    table = fight(grid, [hero(dex=13, items={"sword": 1, "shield": 1})], order=(6, 1) * 2)
    table.load("fight.attack", 10)
    swing(table, 10)
    blow, answer = table.rolls("fight.attack")
    assert (blow.total, answer.total, answer.check.needed) == (mine, theirs, ac)
    assert ("fight.unseen" in cited(table)) == (grid == "@M")


@pytest.mark.rule("fight.helpless")
@pytest.mark.parametrize(("weapon", "rolls", "hp"), [("sword", 0, 22), ("short-bow", 1, 30)])
def test_only_melee_is_certain_against_the_helpless(weapon, rolls, hp):
    party = [hero(items={"mancatcher": 1}), *wielding(weapon, name="Bob")]
    table = fight("L....\nNM@..\n.....", party, order=(6, 5, 1, 1), legend={"N": {"monsters": ["orc"]}})
    held = table.foes[0]
    table.load("save.roll", 2)
    swing(table, 20)
    table.load("fight.into-melee", 1)
    table.load("fight.attack", 1, 1, 1, 1, 1, 1)
    table.do("attack", target=held.id)
    mine = [event for event in table.events if event.phrase.params.get("who") == "Bob"]
    attacks = [roll for event in mine for roll in event.rolls if roll.check.rule == "fight.attack"]
    assert (len(attacks), held.hp, "fight.helpless" in cited(table)) == (rolls, hp, not rolls)


@pytest.mark.rule("fight.into-melee")
@pytest.mark.parametrize("friends_dex", [3, 18])
@pytest.mark.parametrize(("pick", "foe_hp", "friend_hp"), [(1, 27, 10), (2, 30, 7)])
def test_a_shot_into_a_melee_may_hit_anyone_and_ignores_dex(friends_dex, pick, foe_hp, friend_hp):
    party = [hero(items=ARMED, dex=friends_dex), *wielding("short-bow", name="Bob", dex=18)]
    table = fight("LM@.", party, order=(5, 6, 1))
    table.load("fight.into-melee", pick)
    roll = swing(table, 10, 3)
    assert (roll.total, roll.check.needed, table.rolls("fight.into-melee")[0].check.sides) == (12, 12, 2)
    assert (table.foes[0].hp, table.party[0].hp) == (foe_hp, friend_hp)
