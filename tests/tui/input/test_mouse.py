"""Playing by the mouse alone."""

from textual import events

from crawler.engine.creatures import conditions
from crawler.engine.items import inventory
from crawler.session import slots
from crawler.session.launch import Launch
from crawler.tui.input import key_gate
from tests.support.screen_scenes import REGION, back_in_town, cleric, duel
from tests.support.table import Table, hero
from tests.support.virtual_terminal import run

TRIP = """
title = "A Short Trip"
grid = '''
#########
#<......#
#.....$.#
#########'''
legend."$".items = [{ kind = "gp", count = 20 }]
[region]
grid = "@==.\\n..f."
"""


def top(terminal):
    return type(terminal.app.screen).__name__


def test_a_party_is_made_and_a_trip_and_a_town_visit_are_played_by_clicks(deliberate_keys, home):
    (home / "maps").mkdir(parents=True)
    (home / "maps" / "trip.toml").write_text(TRIP, "utf-8")

    async def script(terminal):
        click = terminal.click
        await click("New game", "Lamentations", "Make a party", "Make a character", "Shop", "Tab next page")
        await click("Tab next page", "Add a random", "Add a random", "Del remove", "Enter the dungeon")
        state = terminal.session.ctx.state
        assert len(state.party) == 2
        await click(terminal.cell((5, 2)), terminal.cell((6, 2)), "Enter actions", "Take")
        assert terminal.session.view().haul == 1000

        await click(f"2 {state.party[1].name}")
        assert terminal.app.screen.current.value.id == state.party[1].id
        first, second = state.party
        await click("+ - ")
        assert state.party == [second, first]
        await click("Esc back", "Esc pause", "Pack, party", "log", "to the rulebook")
        assert top(terminal) == "RulebookScreen"
        await click("Esc back", "Esc back", (3, 0))
        assert top(terminal) == "LevelMapScreen"
        await click(terminal.cell((2, 2)), "Enter actions", "Leave the dungeon")
        assert top(terminal) == "HomeScreen"

        await click("Market", "Weapons", "dagger", "dagger", "to carry")
        assert terminal.session.commands[-1].startswith('{"do":"buy","kind":"dagger"')
        await click("Esc back", "Esc pause", "Save under")
        await terminal.press(*"trip")
        await click("Enter accept", "Enter go on", "country", "country", "as you are")
        assert terminal.session.view().mode == "region"
        await click("Esc pause", "Referee", "Change the world", "clock")
        await terminal.wheel("Enter accept", -2)
        before = state.clock
        await click("Enter accept")
        assert state.clock - before == 12 * 60
        await click("Esc pause", "Quit")
        assert terminal.closed

    run(script, adventure="trip", seed=1)
    assert "trip" in [slot.name for slot in slots.list_slots(Launch().save_dir)]


def test_a_spell_is_cast_only_by_a_click_where_its_area_was_shown(deliberate_keys):
    table = duel("web")

    async def script(terminal):
        await terminal.click("z spell", "Web")
        await terminal.click(terminal.cell((5, 3)), button=3)
        assert "Enter cast" not in terminal.screen
        await terminal.click("z spell", "Web")
        terminal.send_click(*terminal.cell((5, 3)))
        await terminal.settle()
        assert table.party[0].spells == ["web"]
        await terminal.click(terminal.cell((6, 3)))
        assert table.party[0].spells == []
        assert conditions.has_condition(table.foes[0], "webbed")

    run(script, table)


def test_in_town_looking_and_stray_clicks_cost_nothing(deliberate_keys):
    table = back_in_town(region=REGION, below=[{"grid": "<."}])

    async def script(terminal):
        played = len(table.session.commands)
        await terminal.hover("Market")
        assert "Buy and sell" in terminal.screen
        await terminal.hover((60, 10))
        assert "Buy and sell" not in terminal.screen
        await terminal.click("Market", "torch")
        assert "Click again" in terminal.screen
        await terminal.hover((60, 10))
        await terminal.click("torch")
        rows = terminal.lines[4]
        await terminal.wheel("torch", 2)
        assert terminal.lines[4] != rows
        await terminal.click((5, 6), (5, 7))
        await terminal.click((5, 7), button=2)
        await terminal.click((5, 7), button=3)
        assert top(terminal) == "HomeScreen"
        await terminal.click("i pack", "holy symbol")
        assert top(terminal) == "Menu"
        await terminal.click((0, 23))
        assert top(terminal) == "PackScreen"
        assert len(table.session.commands) == played

    run(script, table)


def test_half_a_double_click_and_a_click_that_raises_the_window_do_nothing(monkeypatch):
    table = Table("#<.....#", party=[hero(), cleric()])

    async def script(terminal):
        monkeypatch.setattr(key_gate, "QUIET_SECONDS", 0)
        await terminal.press("i")
        row = terminal.find("tinderbox")
        await terminal.click(row)
        assert top(terminal) == "Menu"
        monkeypatch.setattr(key_gate, "QUIET_SECONDS", 1000)
        terminal.app._raised_at = -1e9
        await terminal.click(row)
        assert top(terminal) == "Menu"
        await terminal.press("escape", "escape")
        terminal.app.post_message(events.AppBlur())
        terminal.app.post_message(events.AppFocus())
        await terminal.click(terminal.cell((5, 1)))
        assert table.session.commands == []
        assert inventory.find_kind(table.party, "tinderbox")

    run(script, table)


def test_the_wheel_pans_the_map_and_opens_the_log(deliberate_keys):
    table = Table("\n".join(["#<#", *["#.#"] * 30]))

    async def script(terminal):
        _, y = terminal.cell(table.party[0].at)
        await terminal.wheel((10, 10), 2)
        assert terminal.cell(table.party[0].at)[1] == y - 6
        await terminal.click("Esc back")
        await terminal.wheel((10, 20), -1)
        assert top(terminal) == "LogScreen"
        assert table.session.commands == []

    run(script, table)
