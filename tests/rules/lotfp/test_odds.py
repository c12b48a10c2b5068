"""The menu's options and odds, and whole fights left to chance."""

import random

import pytest

from tests.support.lotfp_fights import ARMED, away, fight, wielding
from tests.support.random_play import random_command
from tests.support.table import LIT, Table, hero, monster

TRIALS = 200


def belted(who):
    for item in who.items:
        if item.kind in ("oil", "holy-water"):
            item.slot = "belt"
    return who


def menu(table):
    return {
        (option.command["do"], option.quote.rule, option.command.get("aim")): option.quote.chance
        for option in table.session.options()
    }


def test_every_option_is_listed_with_its_odds():
    kit = {"sword": 1, "oil": 1, "holy-water": 1, "tinderbox": 1}
    near = menu(fight(away(15), [belted(hero(items=kit, pack={"salve": 1}))]))
    hits = {"attack": 11, "press": 13, "defensive": 7, "charge": 11, "oil": 9, "holy-water": 9}
    for rule, faces in hits.items():
        assert near["attack", f"fight.{rule}", None] == pytest.approx(faces / 20)
    assert {"hold", "rummage", "parry", "pour"} <= {verb for verb, _, _ in near}
    bow = menu(fight("L@...%M", wielding("short-bow")))
    assert bow["attack", "fight.cover", None] == pytest.approx(9 / 20)
    assert bow["aim", "fight.aim", None] == pytest.approx(13 / 20)
    close = menu(fight(foe=monster(hands=True)))
    # One point ahead, 210 of the 400 pairs of faces win and 19 tie.
    for aim in (None, "disarm"):
        assert close["wrestle", "fight.wrestle", aim] == pytest.approx((210 + 19 / 2) / 400)


def shooting_past_a_friend(seed):
    party = [hero(items=ARMED), *wielding("short-bow", name="Bob", dex=18)]
    return fight("LM@.", party, monster(hp=30, tags=["big"]), (5, 6, 1), seed=seed)


TRIED = {
    "plain": (lambda seed: fight(seed=seed), {}),
    "charge": (
        lambda seed: fight(away(20), [hero(items=ARMED, hp=50, str=18)], seed=seed),
        {"style": "charge"},
    ),
    "into-melee": (shooting_past_a_friend, {}),
    "cover": (lambda seed: fight("L@...\n.....\n...*M", wielding("short-bow"), seed=seed), {}),
}


def agrees(chance, successes):
    """Within three standard deviations."""
    return abs(successes - TRIALS * chance) < 3 * (TRIALS * chance * (1 - chance)) ** 0.5


@pytest.mark.parametrize("case", TRIED)
def test_attacks_land_as_often_as_quoted(case):
    arrange, how = TRIED[case]
    hits = 0
    for seed in range(TRIALS):
        table = arrange(seed)
        foe = table.foes[0]
        chance = table.quote("attack", target=foe.id, **how).chance
        table.do("attack", target=foe.id, **how)
        hits += foe.hp < 30
    assert agrees(chance, hits)


@pytest.mark.rule("fight.wrestle")
def test_holds_are_won_as_often_as_quoted():
    wins = 0
    for seed in range(TRIALS):
        table = fight(party=[hero(str=18)], seed=seed)
        chance = table.quote("wrestle", target=table.foes[0].id).chance
        table.do("wrestle", target=table.foes[0].id)
        wins += "wrestle.hold" in table.kinds()
    assert agrees(chance, wins)


def brawl(seed, hp):
    flasks = {"oil": 3, "holy-water": 2}
    kits = [
        ("fighter", {"spear": 1, "mancatcher": 1, "leather": 1}),
        ("specialist", {"short-bow": 1, "arrow": 6, "garrote": 1}),
        ("dwarf", {"light-crossbow": 1, "bolt": 4, "dagger": 1}),
        ("cleric", {"mace": 1} | LIT),
    ]
    party = [
        belted(hero(calling, calling, hp=hp, items=kit | flasks, pack={"salve": 1}, parry="ask"))
        for calling, kit in kits
    ]
    party[0].policies["receive"] = "ask"
    kinds = {
        "ape": monster("ape", hp=8, behaviour=["grappler"], tags=["big"], morale=8),
        "boar": monster("boar", hp=8, behaviour=["charger"]),
        "wight": monster("wight", hp=8, behaviour=["grappler"], tags=["undead"], hands=True),
        "scout": monster("scout", hp=4, hands=True, attacks=[{"name": "bow", "damage": "d4", "feet": 60}]),
    }
    grid = "L...*....\n.@.....M.\n...%.*...\n<........"
    legend = {"L": {"light": 60}, "M": {"monsters": list(kinds)}}
    return Table(grid, party=party, legend=legend, monsters=kinds, seed=seed)


@pytest.mark.parametrize("seed", range(6))
def test_sensible_rounds_end_a_brawl_and_throw_no_flask(seed):
    table = brawl(seed, 200)
    for _ in range(60):
        if table.state.fight:
            table.do("auto")
            assert not {event.rule for event in table.events} & {"fight.oil", "fight.holy-water"}
    assert (table.state.fight, table.foes) == (None, [])


@pytest.mark.parametrize("seed", range(8))
def test_random_play_accepts_whatever_is_offered(seed):
    table, rng = brawl(seed, 12), random.Random(seed)
    assert table.state.fight
    for _ in range(60):
        if table.state.fight:
            command = dict(random_command(table.session, rng))
            table.do(command.pop("do"), **command)
            table.text()
