"""Casting and choosing spells, by keys."""

from crawler.engine.creatures import damage
from tests.support.player import run
from tests.support.screen_scenes import duel
from tests.support.table import Table, hero


def test_aiming_shows_the_area_and_keeps_the_spell_until_it_is_in_range(deliberate_keys):
    table = duel("web")

    async def script(player):
        await player.press("z")
        assert "8 turns" in player.screen
        await player.press("a", "right", "right")
        # A fourth-level Web reaches 20 ft, and the nearest orc is 30 ft off.
        assert "beyond the spell's 20 ft" in player.screen
        await player.press("enter")
        assert table.party[0].spells == ["web"]
        await player.press("left", "left")
        assert " * * * * *" in player.screen
        await player.press("enter")
        assert table.party[0].spells == []
        assert [damage.has_condition(orc, "webbed") for orc in table.foes] == [True, False]

    run(script, table=table)


def test_tab_goes_from_target_to_target_and_escape_spends_nothing(deliberate_keys):
    table = duel("magic-missile")

    async def script(player):
        await player.press("z", "a")
        assert "orc A, 30 ft" in player.screen
        await player.press("tab")
        assert "orc B, 40 ft" in player.screen
        await player.press("escape")
        assert table.party[0].spells == ["magic-missile"] and "auto round" in player.screen

    run(script, table=table)


def test_a_spell_that_cannot_be_cast_says_why(deliberate_keys):
    table = duel("sleep")
    table.do("move", dir="s")

    async def script(player):
        await player.press("z")
        assert "no moving or dropping" in player.screen

    run(script, table=table)


def test_choosing_tomorrows_spells():
    table = Table("#<.#", party=[hero("cleric", level=2, items={"holy-symbol": 1})])

    async def script(player):
        await player.press("Z", "enter", "down", "enter", "down", "enter")
        assert table.party[0].sheet.plan == ["command", "cure-light-wounds"]
        await player.press("-")
        assert "1 of 2 chosen" in player.screen

    run(script, table=table)
