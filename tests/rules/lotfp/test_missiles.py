"""Aiming, cover, shots into a melee, and flasks."""

import pytest

from crawler.engine.map import lighting
from crawler.world.cover import hidden_share
from tests.support.lotfp_fights import ARMED, MISSES, away, cited, fight, needed, swing, wielding
from tests.support.table import LIT, Table, hero, monster

QUIET = {"wandering": "off"}
ROUNDS = (6, 1) * 8


def rooted(**entry):
    return monster(hp=40, stats={"speed": 0}, **entry)


def archer(**entry):
    return rooted(attacks=[{"name": "bow", "damage": "d6", "feet": 60}], **entry)


@pytest.mark.rule("fight.aim")
@pytest.mark.parametrize("weapon", ["short-bow", "dart"])
def test_aiming_gives_four_to_one_shot(weapon):
    table = fight(away(10), [hero(items={weapon: 2, "arrow": 5})], rooted(), ROUNDS)
    assert table.quote("aim", target=table.foes[0].id).chance == pytest.approx(15 / 20)
    table.do("aim", target=table.foes[0].id)
    assert (swing(table, 6).total, "fight.aim" in cited(table)) == (12, True)
    assert swing(table, 6).total == (8 if weapon == "short-bow" else 8 - 2)


@pytest.mark.rule("fight.aim")
@pytest.mark.parametrize(("dex", "plain", "aiming"), [(16, 14, 12), (6, 11, 11)])
def test_an_aimer_does_not_dodge(dex, plain, aiming):
    table = fight(away(30), wielding("short-bow", dex=dex), archer(), ROUNDS, MISSES)
    table.do("wait")
    assert needed(table) == [plain]
    table.do("aim", target=table.foes[0].id)
    assert needed(table) == [aiming]


@pytest.mark.rule("fight.aim")
def test_an_aim_takes_the_whole_round_and_a_step_spoils_it():
    table = fight(away(30), wielding("short-bow"), rooted(), ROUNDS)
    table.do("aim", target=table.foes[0].id)
    table.walk("e")
    assert table.refusal("aim", target=table.foes[0].id) == "takes_whole_round"
    assert swing(table, 6).total == 8


@pytest.mark.rule("fight.aim")
def test_an_aim_is_no_help_against_another():
    table = fight(
        "N.L@..M", wielding("short-bow"), rooted(), (6, 1, 1) * 3, legend={"N": {"monsters": ["orc"]}}
    )
    table.do("aim", target=table.foes[1].id)
    assert swing(table, 6).total == 8


@pytest.mark.rule("fight.aim")
def test_an_unloaded_crossbow_cannot_be_aimed():
    table = fight(away(30), wielding("light-crossbow"), rooted(), ROUNDS)
    swing(table, 1)
    assert table.refusal("aim", target=table.foes[0].id) == "not_loaded"


@pytest.mark.rule("fight.into-melee", "fight.aim")
@pytest.mark.parametrize(("tags", "aims", "lots"), [([], False, 1), ([], True, 2), (["big"], False, 2)])
def test_the_big_and_the_aimed_at_count_twice(tags, aims, lots):
    victims = []
    for pick in range(1, lots + 2):
        party = [hero(items=ARMED), *wielding("short-bow", name="Bob")]
        table = fight("LM@.", party, rooted(tags=tags), (5, 6, 1) * 2)
        if aims:
            table.load("fight.attack", 1)
            table.do("aim", target=table.foes[0].id)
            table.do("wait")
        odds = table.quote("attack", target=table.foes[0].id).chance
        assert odds == pytest.approx((15 if aims else 11) / 20 * lots / (lots + 1))
        table.load("fight.into-melee", pick)
        swing(table, 20, 3)
        assert table.rolls("fight.into-melee")[0].check.sides == lots + 1
        victims.append(table.foes[0].hp < 40)
    assert victims.count(True) == lots


@pytest.mark.rule("fight.cover")
@pytest.mark.parametrize(
    ("share", "bonus"),
    [(0.24, 0), (0.25, 2), (0.49, 2), (0.5, 4), (0.74, 4), (0.75, 7), (0.89, 7), (0.9, 10)],
)
def test_four_grades_of_cover(monkeypatch, share, bonus):
    monkeypatch.setattr("crawler.world.cover.hidden_share", lambda *_: share)
    assert swing(fight(away(30), wielding("short-bow")), 10).check.needed == 12 + bonus


@pytest.mark.rule("fight.cover")
@pytest.mark.parametrize(
    ("grid", "ac"),
    [
        ("L@....M", 12),
        ("L@.%..M", 12),
        ("L@...%M", 14),
    ],
)
def test_rubble_covers_either_side(grid, ac):
    table = fight(grid, wielding("short-bow"), archer(), ROUNDS, MISSES)
    swing(table, 1)
    assert (needed(table), "fight.cover" in cited(table)) == ([ac, 12], ac > 12)
    table = fight(grid.translate(str.maketrans("@M", "M@")), wielding("short-bow"), archer(), (1, 6), MISSES)
    assert needed(table) == [ac]


@pytest.mark.rule("fight.cover")
def test_a_corner_on_the_line_of_fire_hides_half():
    table = fight("L@...\n.....\n...*M", wielding("short-bow"), rooted())
    assert swing(table, 10).check.needed == 12 + 4


@pytest.mark.rule("fight.cover")
def test_cover_is_no_help_in_melee():
    assert swing(fight("L@%M", wielding("spear")), 10).check.needed == 12


@pytest.mark.rule("fight.cover")
def test_cover_is_the_same_anywhere_on_the_map():
    rows = [".......", "..*....", "....*..", ".*.....", "...*..."]
    shifted = ["#" * 8, *("#" + row for row in rows)]
    for x in range(7):
        for y in range(5):
            assert hidden_share(rows, (0, 0), (x, y)) == hidden_share(shifted, (1, 1), (x + 1, y + 1))


def flasks(kind, feet=10, **entry):
    party = [hero(items=LIT | {kind: 2})]
    return fight(away(feet), party, rooted(**entry), ROUNDS)


@pytest.mark.rule("fight.holy-water")
@pytest.mark.parametrize("weakness", [{"dreads": ["holy"]}, {"rises": {"unless": ["holy"]}}])
def test_holy_water_burns_a_living_thing_whose_weakness_it_is(weakness):
    table = flasks("holy-water", **weakness)
    swing(table, 10, 8, weapon=table.item("holy-water").id)
    assert [roll.check.sides for roll in table.rolls("harm.damage")] == [8]


@pytest.mark.rule("fight.holy-water")
@pytest.mark.parametrize(("tags", "sides"), [(["undead"], 8), (["summoned"], 8), ([], 2)])
def test_holy_water_burns_the_unholy_and_hits_others_as_a_rock_does(tags, sides):
    table = flasks("holy-water", tags=tags)
    vial = table.item("holy-water").id
    assert table.quote("attack", target=table.foes[0].id, weapon=vial).detail[0].params["dice"] == f"d{sides}"
    swing(table, 10, sides, weapon=vial)
    assert (table.foes[0].hp, table.item("holy-water").count, table.ctx.here.piles) == (40 - sides, 1, {})
    assert [roll.check.sides for roll in table.rolls("harm.damage")] == [sides]
    assert "fight.holy-water" in cited(table)


@pytest.mark.rule("fight.holy-water")
def test_a_living_thing_that_no_rock_can_hurt_is_not_hurt_by_a_vial():
    table = flasks("holy-water", proof=["blunt"])
    swing(table, 10, 2, weapon=table.item("holy-water").id)
    assert table.foes[0].hp == 40


@pytest.mark.rule("fight.holy-water", "fight.oil")
@pytest.mark.parametrize("kind", ["holy-water", "oil"])
@pytest.mark.parametrize(("feet", "penalty"), [(10, 0), (15, -2), (20, -2), (25, -4), (30, -4), (35, -4)])
def test_flasks_fly_like_rocks(kind, feet, penalty):
    table = flasks(kind, feet)
    assert swing(table, 2, weapon=table.item(kind).id).total == 4 + penalty
    assert (table.item(kind).count, "fight.move" in cited(table)) == (1, feet > 30)


@pytest.mark.rule("fight.oil")
@pytest.mark.parametrize(
    ("first", "later", "saves", "losses", "dice"),
    [
        (3, [], [], [3, 3, 3], []),
        (4, [3], [], [4, 7, 7], [4]),
        (4, [4, 8, 5], [14, 15], [4, 8, 16, 21, 21], [4, 8, 8]),
    ],
)
def test_thrown_oil_burns_on_after_a_four(first, later, saves, losses, dice):
    table = flasks("oil")
    table.load("fight.oil", *later)
    table.load("save.roll", *saves)
    swing(table, 10, first, weapon=table.item("oil").id)
    assert table.rolls("harm.damage")[0].check.sides == 4
    lost, rolled = [40 - table.foes[0].hp], []
    for _ in losses[1:]:
        table.do("wait")
        lost.append(40 - table.foes[0].hp)
        rolled += [roll.check.sides for roll in table.rolls("fight.oil")]
    assert (lost, rolled) == (losses, dice)


@pytest.mark.rule("fight.oil")
def test_a_second_flask_does_not_hasten_the_fire():
    party = [hero(name=name, items=LIT | {"oil": 1}) for name in ("Ann", "Bob")]
    table = fight("M.@.L", party, rooted(), (6, 5, 1) * 2)
    for who in table.party:
        swing(table, 20, 4, weapon=table.item("oil", who).id)
    assert (table.foes[0].hp, table.view.fight.round) == (32, 2)


@pytest.mark.rule("fight.oil")
def test_oil_needs_a_flame():
    table = fight("L..@.M", [hero(items={"oil": 1})])
    assert table.refusal("attack", target=table.foes[0].id, weapon=table.item("oil").id) == "no_flame"


@pytest.mark.rule("fight.oil")
def test_poured_oil_bars_a_corridor():
    table = fight(away(25), [hero(items=LIT | {"oil": 1})], monster(), ROUNDS)
    x, y = table.party[0].at
    table.do("pour", at=(x + 1, y))
    assert (table.rolls("fight.attack"), table.foes[0].at, "fight.oil" in cited(table)) == (
        [],
        (x + 3, y),
        True,
    )
    assert table.refusal("move", dir="e") == "fire"


@pytest.mark.rule("fight.oil")
def test_poured_oil_lights_twenty_feet_for_a_turn():
    table = Table("<" + "." * 10, party=[hero(items={"oil": 1, "torch": 1, "tinderbox": 1})], options=QUIET)
    table.do("pour", at=(2, 1))
    lit_at = table.state.clock
    table.do("douse")
    assert [(x, 1) in lighting.vision(table.ctx).lit for x in (7, 8)] == [True, False]
    assert table.refusal("move", dir="e") == "fire"
    table.do("wait")
    assert table.state.clock - lit_at >= 600
    assert not lighting.vision(table.ctx).lit
    table.walk("e")


@pytest.mark.rule("fight.cover")
@pytest.mark.parametrize(("grid", "ac"), [("L@..|M", 19), ("L@..;M", 22), ("L@;..M", 12), ("L@|..M", 12)])
def test_bars_and_slits_cover_whoever_is_beyond_them(grid, ac):
    assert swing(fight(grid, wielding("short-bow"), rooted(), ROUNDS), 10).check.needed == ac


@pytest.mark.rule("fight.into-melee")
@pytest.mark.parametrize(("friend_at", "chance"), [((2, 1), 14 / 20), ((8, 1), 11 / 20 / 2)])
def test_the_quoted_odds_of_a_shot_count_dex_only_if_the_foe_stands_alone(friend_at, chance):
    """A fighter has +2 against AC 12, and DEX 18 adds 3."""
    party = [*wielding("short-bow", dex=18), hero(name="Bob", items={})]
    table = fight("L.@.....M", party, rooted(), (6, 2, 1))
    table.party[1].at = friend_at
    assert table.quote("attack", target=table.foes[0].id).chance == pytest.approx(chance)
