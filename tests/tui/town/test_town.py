"""Town, the region and the end of a party, by keys."""

import re

from crawler.core.clock import DAY
from crawler.engine.items import inventory
from crawler.session import restoring, saving
from crawler.session.launch import Launch
from tests.support.player import run
from tests.support.screen_scenes import REGION, back_in_town
from tests.support.table import Table, hero
from tests.support.town import hire, in_town

ODDMENTS = ("rope", "crowbar", "dagger", "sack", "lantern", "tinderbox", "spike")


def test_an_ordinary_visit_takes_four_keys(deliberate_keys):
    table = back_in_town()
    ann, osric = table.party
    ann.hp = 6

    async def script(player):
        assert "Treasure" in player.screen and "1000 XP" in player.screen and "Foes" in player.screen
        # Two days heal 4 hit points, and then the company waits for the morning.
        assert re.search(r"Rest until healed +about 3 days, 18 sp", player.screen)
        await player.press("s", "r", "b", "d")
        assert table.view.mode == "explore"
        assert ann.hp == ann.max_hp
        assert osric.spells == ["cure-light-wounds"]
        assert not inventory.find_kind(table.party, "mace")
        assert inventory.count_kind(table.party, "torch") == 4

    run(script, table=table)
    (written,) = (Launch().save_dir).glob("autosave-*.toml")
    assert restoring.load(written).ctx.state.expeditions == 2


def test_every_building_opens_and_looking_costs_nothing():
    table = back_in_town(region=REGION, below=[{"grid": "<."}])
    signs = {
        "M": "torch",
        "I": "Stay until",
        "T": "For hire",
        "P": "holy water",
        "L": "Library",
        "A": "Laboratory",
    }
    signs |= {"B": "Put away", "H": "mule", "G": "Nobody lies here", "Z": "Turn Undead"}

    async def script(player):
        before = saving.to_toml(table.session)
        for key, sign in signs.items():
            await player.press(key)
            assert sign in player.screen
            await player.press("escape")
            assert "About town" in player.screen
        assert saving.to_toml(table.session) == before

    run(script, table=table)


def test_buying_for_one_member_and_writing_a_scroll():
    table = back_in_town(dice={"work.scroll": [1, 2]})
    osric = table.party[1]

    async def script(player):
        await player.press("M", "tab", "tab", "down", "enter", "escape")
        assert inventory.find_kind([osric], "lantern")
        await player.press("P", "end", "enter", "a", "n", "3", "enter", "escape", "I")
        assert osric.project.until - table.state.clock == 3 * DAY
        await player.press("a")
        assert "Osric has made" in player.screen and inventory.find_kind([osric], "written-scroll")

    run(script, table=table)


def test_a_trip_across_the_region_and_back(deliberate_keys):
    table = back_in_town(region=REGION, below=[{"grid": "<."}], dice={"wild.travel": [3] * 10})

    async def script(player):
        await player.press("o")
        assert "Osric could still prepare spells" in player.screen
        await player.press("o")
        assert "24 miles/day" in player.screen
        await player.press("right", "right", "right")
        assert "You come to The Barrow" in player.screen
        await player.press(">")
        assert (table.view.mode, table.state.site) == ("explore", "2")
        await player.press("H", "enter", "H", "enter")
        assert "Back after" in player.screen

    run(script, table=table)
    assert len(list((Launch().save_dir / "journals").glob("*-expedition-2.md"))) == 1


def doomed(**options):
    return Table(
        "#<.^.#", party=[hero(hp=1)], legend={"^": {"trap": "pit"}}, dice={"harm.fall": [6]}, options=options
    )


def test_after_a_wipe_a_new_party_visits_the_grave(deliberate_keys):
    table = doomed()

    async def script(player):
        await player.press("right", "right", "enter")
        assert "Raise a new party" in player.screen
        await player.press("enter", "G")
        assert "killed by a covered" in player.screen and "The warning" in player.screen

    run(script, table=table, size=(120, 40))


def test_ironman_has_no_second_save_and_no_second_party(deliberate_keys):
    table = doomed(ironman="on")

    async def script(player):
        await player.press("S")
        assert "one save" in player.screen
        await player.press("enter", "right", "right", "t")
        assert "New game" in player.screen and "Continue" not in player.screen

    run(script, table=table)


def test_the_market_warns_before_a_spellbook_is_sold():
    async def script(player):
        await player.press("M", "left")
        assert "Sell spellbook" in player.screen and "A caster with no spellbook" in player.screen

    run(script, table=in_town(party=[hero("magic-user", items={"spellbook": 1})]))


def test_retiring_says_what_it_does_and_calls_a_porter_a_porter(deliberate_keys):
    table = in_town()
    porter = hire(table, "porter")

    async def script(player):
        await player.press("end", "enter")
        assert "hall of records" in player.screen
        await player.press("down", "enter")
        assert f"{porter.name}, porter, with 0 XP." in player.screen

    run(script, table=table)


def letters_of(player):
    return {"".join(text for text, _ in row.label): row.key for row in player.app.screen.rows if row.key}


def test_the_taverns_rows_keep_their_letters_when_a_recruit_is_taken_on(deliberate_keys):
    table = in_town()

    async def script(player):
        await player.press("T")
        before = letters_of(player)
        recruit = next(row for row in player.app.screen.rows if "candidate" in str(row.value))
        await player.press(recruit.key)
        assert len(table.party) == 2
        assert letters_of(player) == {label: key for label, key in before.items() if key != recruit.key}
        await player.press(recruit.key)
        assert len(table.party) == 2

    run(script, table=table)


def test_a_long_list_hands_on_the_letters_of_rows_that_have_gone(deliberate_keys):
    party = [hero(name=name, items={}, pack=dict.fromkeys(ODDMENTS, 1)) for name in ("Ann", "Bo", "Cy", "Di")]
    table = in_town(party=party)

    async def script(player):
        await player.press("B")
        before = {row.key for row in player.app.screen.rows} - {""}
        stored = next(row for row in player.app.screen.rows if row.key and "'store'" in str(row.value))
        await player.press(stored.key)
        assert sorted(row.key for row in player.app.screen.rows if row.key) == sorted(before)

    run(script, table=table)
