"""New levels and moving on, by keys."""

from crawler.engine.model.state import State
from crawler.session import restoring
from crawler.session.launch import Launch
from tests.support.player import run
from tests.support.table import hero
from tests.support.town import below, in_town, plunder


def saved_state() -> State:
    (written,) = Launch().save_dir.glob("autosave-*.toml")
    return restoring.load(written).ctx.state


def test_a_new_level_opens_its_page_and_a_point_is_spent_there(deliberate_keys):
    table = below(
        party=[hero("specialist", name="Ann", points={"search": 4})], hoard=[{"kind": "gp", "count": 30}]
    )
    plunder(table)
    table.do("stairs")

    async def script(player):
        await player.press("up")
        assert "Ann reaches level 2" in player.screen and "2 skill points to spend" in player.screen
        await player.press("home", "down", "enter")
        assert "1 skill point to spend" in player.screen
        await player.press("home", "enter")
        assert "Levels and points" in player.screen

    run(script, table=table)
    assert sum(saved_state().party[0].sheet.points.values()) == 5


def test_the_company_moves_on_to_an_installed_adventure(deliberate_keys):
    async def script(player):
        await player.press("O")
        assert "A new dungeon" in player.screen
        await player.press("down", "enter")
        assert "The Drowned Tithe" in player.screen

    run(script, table=in_town())
    state = saved_state()
    assert state.adventure.startswith("the-drowned-tithe") and len(state.elsewhere) == 1
