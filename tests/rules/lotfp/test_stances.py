"""Pressing, fighting defensively, charging and holding an attack."""

import pytest

from crawler.rules.lotfp.combat import parrying
from crawler.session import restoring, saving
from tests.support.lotfp_fights import ARMED, MISSES, away, cited, fight, needed, swing, wielding
from tests.support.table import hero, monster

STANCES = [("press", 2, -4), ("defensive", -4, 2)]


@pytest.mark.rule("fight.press", "fight.defensive")
@pytest.mark.parametrize(("style", "to_hit", "to_ac"), STANCES)
def test_a_stance_trades_attack_against_defence(style, to_hit, to_ac):
    for short, hp in ((1, (30, 10)), (0, (27, 7))):
        table = fight(order=(6, 1) * 2)
        table.load("fight.attack", 12 - 2 - to_hit - short, 12 + to_ac - 1 - short)
        table.load("harm.damage", 3, 3)
        table.do("attack", target=table.foes[0].id, style=style)
        assert (table.foes[0].hp, table.party[0].hp) == hp
        assert f"fight.{style}" in cited(table)


@pytest.mark.rule("fight.press", "fight.defensive")
@pytest.mark.parametrize("style", ["press", "defensive"])
@pytest.mark.parametrize(
    "calling", ["fighter", "dwarf", "elf", "cleric", "specialist", "magic-user", "halfling"]
)
def test_only_warriors_take_stances(style, calling):
    table = fight("L@M", wielding("dagger", calling))
    if calling in ("fighter", "dwarf", "elf"):
        assert table.quote("attack", target=table.foes[0].id, style=style).rule == f"fight.{style}"
    else:
        assert table.refusal("attack", target=table.foes[0].id, style=style) == "warriors_only"


@pytest.mark.rule("fight.press", "fight.defensive", "fight.charge")
@pytest.mark.parametrize(("style", "ac"), [("press", 8), ("defensive", 14), ("charge", 10)])
def test_a_stance_lasts_until_the_next_turn(style, ac):
    table = fight(away(15), order=(1, 6, 1, 6, 1, 6), foe=monster(hp=30, stats={"speed": 0}), dice=MISSES)
    table.do("attack", target=table.foes[0].id, style=style)
    assert needed(table) == [12, ac]
    table.do("wait")
    assert needed(table) == [12]


@pytest.mark.rule("fight.press")
def test_a_parry_does_not_prolong_a_stance():
    party = [hero(items=ARMED, parry="ask")]
    table = fight(party=party, order=(6, 1, 1, 6, 1, 6), dice=MISSES)
    table.do("attack", target=table.foes[0].id, style="press")
    table.do("parry")
    assert needed(table) == [12 - 4 + 4]
    table.do("decline")
    assert needed(table) == [12]


@pytest.mark.rule("fight.charge")
@pytest.mark.parametrize(
    ("feet", "refusal"), [(10, "no_run_up"), (15, None), (45, None), (50, None)], ids=str
)
def test_a_charge_needs_a_run_up_and_doubles_damage(feet, refusal):
    table = fight(away(feet), foe=monster(hp=30, stats={"speed": 0}), order=(1, 6, 6, 1))
    if refusal:
        assert table.refusal("attack", target=table.foes[0].id, style="charge") == refusal
    else:
        assert swing(table, 10, 3, style="charge").total == 12
        assert (table.foes[0].hp, "fight.charge" in cited(table)) == (24, True)


@pytest.mark.rule("fight.charge")
@pytest.mark.parametrize(("feet", "reaches"), [(35, True), (40, False)])
def test_a_charge_goes_at_running_speed(feet, reaches):
    severely_laden = [hero(items={"sword": 1, "plate": 1}, pack={"pole": 2})]
    table = fight(away(feet), severely_laden)
    styles = [option.command.get("style") for option in table.session.options(verbs=["attack"])]
    assert ("charge" in styles) == reaches


@pytest.mark.rule("fight.charge")
@pytest.mark.parametrize(
    ("option", "reach", "strikes"), [("any", 5, True), ("long-weapons", 5, False), ("long-weapons", 10, True)]
)
def test_a_monster_that_has_not_acted_receives_a_charge(option, reach, strikes):
    foe = monster(hp=6, attacks=[{"name": "pike", "damage": "d6", "feet": reach}])
    table = fight(away(20), foe=foe, options={"receive_charge": option})
    table.load("fight.attack", *([9, 10] if strikes else [10]))
    table.load("harm.damage", 3, 3)
    table.do("attack", target=table.foes[0].id, style="charge")
    assert (table.party[0].hp, table.foes) == (4 if strikes else 10, [])


def charged(weapon="spear", policy="always", option="any", foe_hp=30):
    """The foe charges before Ann has acted. Every attack hits, and every damage die shows 3."""
    party = wielding(weapon)
    party[0].policies["receive"] = policy
    dice = {"fight.attack": [15, 15], "harm.damage": [3, 3]}
    foe = monster(hp=foe_hp, behaviour=["charger"])
    return fight(away(30), party, foe, (1, 6, 6, 1), dice, options={"receive_charge": option})


@pytest.mark.rule("fight.charge")
@pytest.mark.parametrize("policy", ["always", "never", "ask"])
@pytest.mark.parametrize("option", ["any", "long-weapons"])
@pytest.mark.parametrize("weapon", ["sword", "whip", "spear", "polearm", "lance"])
def test_receiving_a_charge(weapon, option, policy):
    fit = option == "any" or weapon in ("spear", "polearm", "lance")
    table = charged(weapon, policy, option)
    assert ("react" in table.offered()) == (fit and policy == "ask")
    if fit and policy == "ask":
        table.do("react")
    struck = fit and policy != "never"
    assert (table.foes[0].hp, table.party[0].hp) == (24 if struck else 30, 4)
    assert table.view.fight.round == (2 if struck else 1)


@pytest.mark.rule("fight.charge")
@pytest.mark.parametrize(("foe_hp", "hp"), [(6, 10), (7, 4)])
def test_a_charger_felled_first_never_strikes(foe_hp, hp):
    assert charged(foe_hp=foe_hp).party[0].hp == hp


@pytest.mark.rule("fight.charge")
@pytest.mark.parametrize(("answer", "foe_hp"), [("react", 24), ("decline", 30), ("auto", 24)])
def test_the_question_survives_saving(tmp_path, answer, foe_hp):
    table = charged(policy="ask")
    assert table.quote("react").chance == pytest.approx(13 / 20)
    saving.save(table.session, tmp_path / "mid.toml")
    loaded = restoring.load(tmp_path / "mid.toml")
    assert loaded.send({"do": answer}).events == table.do(answer)
    assert (loaded.ctx.state, loaded.ctx.monsters[0].hp) == (table.state, foe_hp)


@pytest.mark.rule("fight.charge")
def test_whoever_has_acted_cannot_receive_a_charge():
    table = fight(away(30), wielding("spear"), monster(hp=30, behaviour=["charger"]), (6, 1) * 2)
    table.load("fight.attack", 15)
    table.load("harm.damage", 3)
    table.do("wait")
    assert (table.foes[0].hp, table.party[0].hp) == (30, 4)


@pytest.mark.rule("fight.hold")
@pytest.mark.parametrize("weapon", ["sword", "short-bow"])
def test_a_held_attack_lands_with_its_trigger_so_both_fall(weapon):
    party = [*wielding(weapon, hp=4), hero(name="Bob")]
    table = fight("M...@.L", party, monster(hp=4), (6, 1, 3))
    table.load("fight.attack", 20, 20)
    table.load("harm.damage", 4, 4)
    table.do("hold")
    assert (table.foes, table.party[0].hp, "fight.hold" in cited(table)) == ([], 0, True)


@pytest.mark.rule("fight.hold")
@pytest.mark.parametrize(("speed", "blows"), [(10, 0), (15, 2)])
def test_a_held_attack_waits_for_a_foe_in_reach(speed, blows):
    table = fight(away(20), foe=monster(stats={"speed": speed}), order=(6, 1) * 2, dice=MISSES)
    table.do("hold")
    assert len(table.rolls("fight.attack")) == blows


@pytest.mark.rule("fight.hold")
def test_a_hold_lapses_with_the_round():
    table = fight(away(20), foe=monster(stats={"speed": 10}), order=(6, 1, 1, 6), dice=MISSES)
    table.do("hold")
    assert (len(table.rolls("fight.attack")), "fight.held_springs" in table.kinds()) == (1, False)


@pytest.mark.rule("fight.hold", "fight.wrestle")
def test_a_grapple_springs_a_held_attack():
    table = fight(foe=monster(hp=30, behaviour=["grappler"]), order=(6, 1) * 2)
    table.load("fight.attack", 20)
    table.load("harm.damage", 4)
    table.do("hold")
    assert (table.foes[0].hp, len(table.rolls("fight.wrestle"))) == (26, 2)


@pytest.mark.rule("fight.press", "fight.defensive")
@pytest.mark.parametrize(("style", "to_hit", "to_ac"), STANCES)
@pytest.mark.parametrize(("weapon", "how"), [("short-bow", {}), ("hand-axe", {"throw": True})])
def test_a_stance_can_be_taken_with_a_missile(style, to_hit, to_ac, weapon, how):
    table = fight(away(10), wielding(weapon), order=(6, 1) * 2)
    attack = {"target": table.foes[0].id, "weapon": table.item(weapon).id, "style": style} | how
    assert {"do": "attack"} | attack in [option.command for option in table.session.options()]
    table.load("fight.attack", 5, 2)
    table.do("attack", **attack)
    shot, answer = table.rolls("fight.attack")
    assert (shot.total, answer.check.needed) == (5 + 2 + to_hit, 12 + to_ac)


@pytest.mark.rule("fight.charge")
def test_nobody_charges_with_a_bow():
    table = fight(away(30), wielding("short-bow"))
    bow = table.item("short-bow").id
    assert table.refusal("attack", target=table.foes[0].id, weapon=bow, style="charge") == "melee_only"


@pytest.mark.rule("fight.charge")
def test_a_charge_is_not_received_with_a_bow():
    assert charged("short-bow").foes[0].hp == 30


@pytest.mark.rule("fight.parry")
@pytest.mark.parametrize(("friend_at", "parries"), [((2, 1), True), ((1, 1), False)])
def test_the_order_to_defend_parries_only_with_a_friend_beside_to_strike(friend_at, parries):
    table = fight("..@M", [hero(items=ARMED), hero(name="Bob", items={"sword": 1})], order=(6, 2, 1))
    table.party[1].at = friend_at
    table.do("orders", plan="defend")
    assert parrying.parries_unasked(table.ctx, table.party[0]) == parries
