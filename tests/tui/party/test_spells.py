"""Casting and choosing spells, by keys."""

from crawler.engine.creatures import conditions
from tests.support import d12_fights
from tests.support.orders import HALL, battle, soldier
from tests.support.screen_scenes import duel
from tests.support.table import Table, hero
from tests.support.virtual_terminal import run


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
        assert [conditions.has_condition(orc, "webbed") for orc in table.foes] == [True, False]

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


def test_another_members_spell_takes_three_keys(deliberate_keys):
    mage = hero("magic-user", "Mab", items={"spellbook": 1})
    mage.spells = ["magic-missile"]
    table = battle("lotfp", HALL, [soldier("lotfp"), mage], foes=1)

    async def script(player):
        await player.press("z", "a", "enter")
        assert table.party[1].spells == []
        assert table.foes[0].hp < table.foes[0].max_hp

    run(script, table=table)


def test_another_members_flask_takes_three_keys(deliberate_keys):
    thrower = hero(name="Mab", items={"torch": 1, "tinderbox": 1, "oil": 1})
    table = battle("lotfp", "....\n.@.M\n...L", [hero(items={}), thrower], foes=1, still=True)

    async def script(player):
        await player.press("z", "a", "enter")
        assert all(item.kind != "oil" for item in table.party[1].items)

    run(script, table=table)


def test_a_skill_has_one_letter_on_anyones_move(deliberate_keys):
    party = [d12_fights.hero("taunt"), d12_fights.hero("cleave", name="Bob")]
    table = battle("d12", "....\n.@.M\n...L", party, foes=1)

    async def script(player):
        await player.press("w")
        assert "a Taunt" in player.screen and "b Bob: Cleave" in player.screen
        await player.press("escape", "tab", "w")
        assert "a Ann: Taunt" in player.screen and "b Cleave" in player.screen

    run(script, table=table)


def test_another_members_vial_is_aimed_and_thrown_with_the_mouse(deliberate_keys):
    thrower = d12_fights.hero(name="Bob", items={"holy-water": 1})
    table = battle("d12", ".....\n.@..M\n....L", [d12_fights.hero(), thrower], foes=2)

    async def script(player):
        await player.click("z spell", "Bob: vial")
        first_aim = player.screen
        assert "Enter use it" in first_aim
        await player.click("Tab next")
        assert player.screen != first_aim
        await player.click(player.cell(table.foes[0].at))
        assert not table.party[1].items

    run(script, table=table)


def test_the_move_is_not_passed_to_a_cleric_who_has_no_symbol(deliberate_keys):
    cleric = hero("cleric", "Osric", items={})
    cleric.spells = ["bless"]
    table = battle("lotfp", HALL, [soldier("lotfp"), cleric], foes=1)
    first = table.view.actor
    assert first != table.party[1].id

    async def script(player):
        await player.press("z", "a")
        assert "Osric has no holy symbol" in player.screen and table.view.actor == first

    run(script, table=table)
