"""Giving orders and changing roles, by keys and by mouse."""

import pytest

from tests.support.orders import DOORWAY, battle
from tests.support.table import Table, hero
from tests.support.virtual_terminal import run

both = pytest.mark.parametrize("rules", ["lotfp", "d12"])


def standing(table):
    return [order.kind for order in table.state.fight.orders]


@both
def test_an_order_is_shown_before_it_is_given_and_while_it_stands(deliberate_keys, rules):
    table = battle(rules, DOORWAY)

    async def script(player):
        await player.press("O")
        assert "one at a time" in player.screen
        assert "*" in player.screen
        await player.press("escape")
        assert standing(table) == []
        await player.press("O", "h")
        assert "Orders: hold the door" in player.screen

    run(script, table=table)


def test_the_mouse_gives_an_order_and_picks_its_foe(deliberate_keys):
    table = battle("lotfp", "...@.L..M\n.........", foes=2)
    named = table.foes[0]

    async def script(player):
        await player.click("O orders", "All on one foe")
        await player.click(player.cell(named.at))
        assert [order.target for order in table.state.fight.orders] == [named.id]
        await player.click("O orders")
        await player.press("up", "up", "up", "up", "up")
        assert "go in at once" in player.screen.lower()
        await player.click("give the order")
        assert len(standing(table)) == 2

    run(script, table=table)


@both
def test_another_members_move_can_be_made_by_hand(deliberate_keys, rules):
    table = battle(rules, DOORWAY)

    async def script(player):
        await player.press("O", "m", "b")
        assert table.view.actor == table.party[2].id

    run(script, table=table)


def test_the_drill_is_agreed_beside_the_roles(deliberate_keys):
    table = Table("<...")

    async def script(player):
        await player.press("O")
        await player.click("As a fight opens")
        assert table.state.drill == "door"
        assert "make for a door" in player.screen

    run(script, table=table)


def test_roles_are_changed_outside_a_fight_too(deliberate_keys):
    table = Table("<...", party=[hero(items={"sword": 1, "chain": 1})])

    async def script(player):
        await player.press("O")
        assert "front" in player.screen
        await player.press("enter")
        assert table.party[0].battle_role == "second"
        assert "second rank" in player.screen

    run(script, table=table)


@both
@pytest.mark.parametrize("clicks", [("Spread out",), ("One member", "Esc back"), ("Roles", "Esc back")])
def test_a_click_on_any_row_leaves_no_preview_behind(deliberate_keys, rules, clicks):
    table = battle(rules, DOORWAY)

    async def script(player):
        await player.click("O orders", *clicks)
        assert "give the order" not in player.screen
        assert "f auto round" in player.screen

    run(script, table=table)
