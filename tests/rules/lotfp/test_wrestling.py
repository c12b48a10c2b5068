import pytest

from crawler.engine.creatures import damage
from crawler.rules.lotfp.characters import sheets
from tests.support.lotfp_fights import ARMED, MISSES, cited, fight, swing
from tests.support.table import hero, monster

pytestmark = pytest.mark.rule("fight.wrestle")

WIN, LOSE = (20, 1), (1, 20)
FAR_ORC = {"N": {"monsters": ["orc"]}}


def wrestle(table, *faces, aim="hold"):
    table.load("fight.wrestle", *faces)
    table.do("wrestle", target=table.foes[0].id, aim=aim)


def ring(party=None, **entry):
    """Ann acts first in every round, and no blow lands."""
    return fight("L@M", party, monster(hp=30, **entry), (6, 1) * 6, MISSES)


def seized(party=None, grid="L@M", order=(1, 6) * 6, **entry):
    """A grappler has just won its first hold."""
    foe = monster(hp=30, behaviour=["grappler"], **entry)
    return fight(grid, party or [hero(items={})], foe, order, {"fight.wrestle": list(WIN)})


@pytest.mark.parametrize(
    ("face", "dex", "coin", "won"),
    [
        (9, 6, 2, True),
        (7, 13, 1, False),
        (8, 13, 2, True),
        (8, 6, 1, False),
        (8, 10, 1, True),
        (8, 10, 2, False),
    ],
)
def test_opposed_rolls_with_ties_by_dex_and_then_a_die(face, dex, coin, won):
    table = ring([hero(str=13, dex=dex)])
    table.load("fight.wrestle.tie", coin)
    wrestle(table, face, 10)
    assert [roll.total for roll in table.rolls("fight.wrestle")] == [face + 2 + 1, 10 + 1]
    assert ("wrestle.hold" in table.kinds(), "fight.wrestle" in cited(table)) == (won, True)


def test_it_empties_both_hands():
    table = ring()
    wrestle(table, *LOSE)
    assert "sword" in [item.kind for item in table.ctx.here.piles[table.party[0].at]]


@pytest.mark.parametrize(
    ("bouts", "pinned"), [([WIN] * 2, False), ([WIN] * 3, True), ([WIN, WIN, LOSE, WIN], False)]
)
def test_three_holds_running_pin(bouts, pinned):
    table = ring()
    for faces in bouts:
        wrestle(table, *faces)
    assert (table.state.fight is None, table.foes == []) == (pinned, pinned)


@pytest.mark.parametrize(("hands", "first"), [(True, "fight.misses"), (False, "wrestle.loses")])
def test_an_armed_defender_strikes_first(hands, first):
    table = ring(hands=hands)
    wrestle(table, *LOSE)
    assert table.kinds()[0] == first
    assert len(table.rolls("fight.attack")) == 1


@pytest.mark.parametrize(("save", "die", "first"), [(13, 2, "wrestle.loses"), (14, 6, "fight.hits")])
def test_disarming_allows_a_save(save, die, first):
    table = fight("L@M", foe=monster(hands=True), order=(6, 1) * 3, dice={"fight.attack": [1, 20]})
    table.load("save.roll", save)
    wrestle(table, *WIN, aim="disarm")
    wrestle(table, *LOSE)
    assert (table.rolls("harm.damage")[0].check.sides, table.kinds()[0]) == (die, first)


def test_a_beast_has_nothing_to_lose():
    table = ring()
    assert table.refusal("wrestle", target=table.foes[0].id, aim="disarm") == "no_such_choice"


def test_a_helper_adds_one():
    table = fight("L...\n.@M.\n....", [hero(), hero(name="Bob")], order=(6, 5, 1), dice=MISSES)
    wrestle(table, *WIN)
    foe = table.foes[0].at
    table.do("travel", to=(foe[0] + 1, foe[1]))
    wrestle(table, 10, 10)
    assert table.rolls("fight.wrestle")[0].total == 10 + 2 + 1


def test_a_grappler_adds_its_hit_dice():
    table = seized(stats={"hit_dice": 3})
    assert table.rolls("fight.wrestle")[0].total == 20 + 3 + 3


def test_the_held_may_only_escape_or_use_minor_weapons():
    party = [hero(items={"dagger": 1, "sword": 1, "oil": 1, "tinderbox": 1}, pack={"salve": 1})]
    table = seized(party, order=(1, 6, 6, 1), grid="L.@M")
    foe = table.foes[0].id
    assert table.refusal("attack", target=foe, weapon=table.item("sword").id) == "held_fast"
    assert table.refusal("rummage", item=table.item("salve").id) == "held_fast"
    assert table.refusal("move", dir="w") == "no_move_left"
    assert not table.offered() & {"pour", "parry", "aim"}
    assert table.quote("attack", target=foe, weapon=table.item("dagger").id).chance


@pytest.mark.parametrize(("faces", "free"), [((11, 10), True), ((9, 10), False)])
def test_breaking_free(faces, free):
    table = seized(grid="L.@M", order=(1, 6, 6, 1))
    wrestle(table, *faces, aim="escape")
    assert ("parry" in table.offered()) == free


def test_a_party_that_is_all_pinned_is_lost():
    table = seized()
    table.load("fight.wrestle", *WIN, *WIN)
    table.do("wait")
    assert not table.party[0].death
    table.do("wait")
    assert table.party[0].death


def test_a_grappler_that_runs_lets_go():
    party = [hero(items={}), hero(name="Bob", items={"spear": 1})]
    foe = {"morale": 7, "behaviour": ["grappler"]}
    dice = {"fight.wrestle": list(WIN), "fight.morale": [6, 6]}
    table = fight("M@.L......N", party, monster(**foe), (3, 5, 6, 1), dice, {"N": {"monsters": ["orc"]}})
    damage.wound(table.ctx, table.foes[0], 4, "a test")
    swing(table, 20, 1)
    assert (table.ctx.actor.name, "parry" in table.offered()) == ("Ann", True)


def pinning():
    """Ann has pinned one orc. Another, which cannot move, keeps the fight going."""
    foe = monster(hp=30, stats={"speed": 0})
    table = fight("L@M..N", [hero(items=ARMED | {"dagger": 1})], foe, (6, 1, 1) * 6, MISSES, FAR_ORC)
    for _ in range(3):
        wrestle(table, *WIN)
    assert not table.ctx.is_able(table.foes[0])
    return table


def test_a_blow_ends_the_strikers_hold():
    table = pinning()
    table.do("attack", target=table.foes[0].id, weapon=table.item("dagger").id)
    assert (table.foes[0].hp, table.ctx.is_able(table.foes[0])) == (26, True)


def test_a_sensible_round_does_not_sit_on_the_pinned():
    table = pinning()
    table.do("auto")
    assert table.foes[0].hp < 30


def test_holds_are_counted_afresh_after_an_escape():
    table = seized(grid="L.@M", order=(1, 6, 6, 1))
    wrestle(table, *WIN, aim="escape")
    assert sheets.round_state(table.party[0]).holds == 0


def test_a_wrestler_walks_up_to_a_foe_who_is_a_few_steps_off():
    table = fight("L@...M", None, monster(hp=30), (6, 1) * 6, MISSES)
    assert "wrestle" in table.offered()
    assert len(table.quote("wrestle", target=table.foes[0].id).path) == 3
    wrestle(table, *WIN)
    assert table.party[0].at[0] == table.foes[0].at[0] - 1
    assert sheets.round_state(table.foes[0]).held_by == table.party[0].id


def test_a_foe_beyond_the_rounds_walk_cannot_be_wrestled():
    table = fight("@.....L....M", None, monster(hp=30), (6, 1) * 6, MISSES)
    assert table.refusal("wrestle", target=table.foes[0].id) == "too_far"
