"""Fights, gear, the town and the referee, by words."""

import pytest

from crawler.core.geometry import distance
from crawler.session.launch import Launch
from tests.support.plain import Listener
from tests.support.table import Table, hero, monster


def skirmish(rules):
    """The ready-made party on a member's move, with two orcs that never come nearer."""
    session = Launch(rules=rules, seed=1).open()
    table = Table(
        "\n".join(["........", "<...O...", "........"]),
        party=session.setup.party,
        rules=rules,
        legend={"O": {"monsters": [{"kind": "orc", "count": 2}], "light": 60}},
        monsters={"orc": monster(hp=200, rules=rules)},
    )
    play = Listener(table.session, referee=True)
    while table.view.mode != "turn":
        play("1")
    return table, play


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_foes_are_told_apart_and_attacked_by_name(rules):
    table, play = skirmish(rules)
    said = play("foes")
    assert "Orc A, unhurt" in said and "Orc B, unhurt" in said
    assert "orc B" not in play("attacks orc a")
    assert "%" in play("attacks orc 2")
    play("attack orc 2")
    second = next(foe for foe in table.foes if table.ctx.letter_of(foe) == "B")
    assert table.session.commands[-1] == f'{{"do":"attack","target":{second.id}}}'


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_a_member_moves_toward_a_foe_or_away(rules):
    table, play = skirmish(rules)
    who = table.ctx.actor
    for n, foe in enumerate(table.foes):
        foe.at = (8, 1 + 2 * n)
    who.at = (5, 2)
    said = play("away")
    if "go ahead" in said:
        play("1")
    assert who.at[0] < 5
    table, play = skirmish(rules)
    who = table.ctx.actor
    for n, foe in enumerate(table.foes):
        foe.at = (8, 1 + 2 * n)
    who.at = (5, 2)
    assert f"{who.name} moves 10 feet" in play("go orc 1")
    assert min(distance(who.at, foe.at) for foe in table.foes) == 1
    assert f"beside {who.name}" in play("foes")


def test_a_spells_area_is_told_and_it_can_be_aimed_anywhere():
    mage = hero("magic-user", level=5, items={}, hp=30)
    mage.spells = ["web"]
    table = Table(
        "\n".join(["." * 14, "<" + "." * 10 + "O.L", "." * 14]),
        party=[mage],
        legend={"O": {"monsters": ["orc"]}, "L": {"light": 90}},
        monsters={"orc": monster(hp=200)},
    )

    play = Listener(table.session)
    assert play("cast").startswith("Web: ")
    table.load("fight.attack", *[1] * 4)
    while "cast" not in table.offered():
        play("wait" if table.view.mode == "turn" else "no")
    assert "feet east to west by" in play("cast")
    x, y = table.ctx.actor.at
    if "go ahead" in play("cast web at 10 east"):
        play("1")
    assert f'"at":[{x + 2},{y}]' in table.session.commands[-1]


@pytest.fixture
def town():
    session = Launch(seed=1).open()
    play = Listener(session, referee=True)
    play("ref give 400 sp to Aldith", "leave")
    return session.ctx, play


def test_shopping_is_by_name_and_long_lists_come_a_page_at_a_time(town):
    ctx, play = town
    brom, bank = ctx.state.party[1], ctx.state.bank
    before = sum(item.count for item in brom.items if item.kind == "torch")
    play("buy 5 torches for Brom")
    assert sum(item.count for item in brom.items if item.kind == "torch") == before + 5
    assert ctx.state.bank == bank - 5
    play("market")
    said = play.pick("Gear").splitlines()
    assert len(said) == 9 and said[-1].endswith("more: type next.")
    assert play("next").startswith("9. ")
    play("find lantern")
    assert "lantern" in play.pick("Lantern")
    for word in (
        "give",
        "sell",
        "stow",
        "reactions",
        "tavern",
        "temple",
        "library",
        "strongbox",
        "stable",
        "log",
    ):
        assert 0 < len(play(word).splitlines()) <= 12, word


def test_order_spells_and_retiring(town):
    ctx, play = town
    play("order Cecily 1")
    assert ctx.state.party[0].name == "Cecily"
    assert "Osric will prepare: Bless." in play("plan bless")
    play("prepare")
    assert next(who for who in ctx.state.party if who.name == "Osric").spells == ["bless"]
    assert "The Pest House, 18 miles east" in play("region")
    assert "ends the game" in play("retire")
    assert "The company retires." in play.pick("Retire")


def test_a_wipe_is_told_and_a_new_party_is_raised(town):
    ctx, play = town
    play("delve", "1")
    for name in [who.name for who in ctx.state.party]:
        said = play(f"ref wound 99 {name}")
    assert ctx.state.wiped and "1. " in said
    assert "Aldith, " in play("1", "graveyard")
    assert ctx.state.home


def test_real_dice_and_rewinding():
    table = Table("<D.", legend={"D": {"door": {"stuck": True}}})
    assert "--referee" in Listener(table.session)("rewind")
    play = Listener(table.session, referee=True)
    assert "Roll d6" in play("ref real open", "e", "force")
    assert "from 1 to 6" in play("7")
    assert "forces" in play("1")
    assert "Rewound 1 decision." in play("rewind")
    assert "forces" not in play("6")
    assert table.session.assisted
