"""Rulings, by keys and by mouse."""

import pytest

from crawler.session.launch import Launch
from tests.support.d12_fights import fight, orc
from tests.support.player import run
from tests.support.referee import d12_fight, table_under

REFEREE = Launch(quick=True, referee=True)


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_a_roll_is_called_for_with_a_die_set_for_it(deliberate_keys, rules):
    table = table_under(rules)

    async def script(player):
        await player.press("&", "d", "p", *"call", "enter", "1", "enter")
        assert "will show 1" in player.screen
        await player.press("&", "v", "b", *"cli", "enter", *"-2 wet", "enter")
        assert "Ann fails: Climb" in player.screen and "(wet)" in player.screen

    run(script, REFEREE, table)


def test_a_secret_roll_is_shown_to_the_referee_once(deliberate_keys):
    table = table_under("lotfp")

    async def script(player):
        await player.press("&", "R", "!", "b")
        assert "Behind the screen" in player.screen and "rolls d20" in player.screen
        await player.press("enter")
        assert "rolls d20" not in player.screen

    run(script, REFEREE, table)


def test_an_impossible_sheet_is_asked_about(deliberate_keys):
    table = table_under("lotfp")

    async def script(player):
        await player.press("&", "z", "S", "a", *"str", "enter", *"19", "enter")
        assert table.party[0].sheet.scores["str"] == 10
        await player.press("b")
        assert table.party[0].sheet.scores["str"] == 19

    run(script, REFEREE, table)


def test_a_deed_is_priced(deliberate_keys):
    table = d12_fight()
    before = table.party[0].sheet.standing.actions

    async def script(player):
        await player.press("&", "p", *"2 swings", "enter")
        assert table.party[0].sheet.standing.actions == before - 2

    run(script, REFEREE, table)


def test_the_spell_key_casts_for_a_monster(deliberate_keys):
    table = fight("@..M", foe=orc(entry={"spells": ["magic-missile"]}))
    table.do("ref.mode", puppets=True)
    table.do("end")

    async def script(player):
        assert "z spell" in player.screen
        await player.press("z", "a")
        assert not table.foes[0].spells

    run(script, REFEREE, table, size=(120, 40))
