"""At 80 columns, a long name gives way before what a row says about its bearer."""

import re

from tests.support.table import Table, hero, monster
from tests.support.town import in_town
from tests.support.virtual_terminal import run

WITCH = "Anastasia Featherstonehaugh"
TWINS = ("Bartholomew Thistlewood", "Bartholomew the Younger")


def fight(*names, foe="orc"):
    party = [hero(name=name) for name in names]
    monsters = {"orc": monster(foe, hp=200)}
    table = Table("<...o\n.....", party=party, legend={"o": {"monsters": ["orc"]}}, monsters=monsters)
    assert table.state.fight
    return table


def track(terminal):
    return next(line for line in terminal.lines if line.startswith("─ Round"))


def test_the_panel_and_the_round_tell_apart_members_who_share_a_first_name():
    async def script(terminal):
        assert "1 Thistlewood" in terminal.screen and "2 Younger" in terminal.screen
        assert "Thistlewood" in track(terminal) and "Younger" in track(terminal)
        assert "Bar" not in track(terminal)

    run(script, fight(*TWINS))


def test_members_whose_names_begin_alike_go_by_their_numbers_in_the_round():
    async def script(terminal):
        assert {"1", "2"} <= set(track(terminal).removeprefix("─ Round 1").split())
        assert "Wulf" not in track(terminal)

    run(script, fight("Wulfstanwulfstanwulfa", "Wulfstanwulfstanwulfb"))


def test_a_foe_with_a_long_name_keeps_its_noun():
    async def script(terminal):
        assert re.search(r"│ . +brother +▆", terminal.screen)

    run(script, fight("Ann", foe="silted and dripping lay brother"))


def test_rows_of_work_in_town_say_what_the_work_is(deliberate_keys):
    table = in_town(party=[hero("cleric", WITCH, level=3)], silver=5000)

    async def script(terminal):
        assert re.search(r"Anastasia +0 XP", terminal.screen)
        await terminal.press("P")
        assert "Anastasia: write a scroll..." in terminal.screen
        await terminal.resize(120, 40)
        assert f"{WITCH}: write a scroll..." in terminal.screen

    run(script, table)


def test_details_that_run_off_the_screen_say_how_to_scroll(deliberate_keys):
    async def script(terminal):
        await terminal.press("c")
        assert "PgDn scroll" in terminal.screen
        await terminal.resize(120, 40)
        assert "PgDn scroll" not in terminal.screen

    run(script, Table("<..", party=[hero()]))


def test_a_new_levels_spells_are_told_apart_by_their_days_and_odds(deliberate_keys):
    table = in_town(party=[hero("magic-user", WITCH, xp=2250)])

    async def script(terminal):
        rows = re.findall(r"A level 1 spell, in (\d+) days +0 sp, (\d+)%", terminal.screen)
        assert len(set(rows)) == len(rows) > 1 and rows[-1][1] == "100"

    run(script, table)


def test_an_endings_long_title_is_read_whole(deliberate_keys):
    title = "The toll is collected, and every one of the nine drowned parishes is paid in Orrinsilver"
    ending = {"triggers": [{"on": "enter", "effects": [{"do": "ending", "title": title, "text": "Done."}]}]}

    async def script(terminal):
        await terminal.press("right")
        assert "The toll is collected" in terminal.screen and "Orrinsilver" in terminal.screen
        assert "Done." in terminal.screen

    run(script, Table("<E.", legend={"E": ending}))


def words_in_list(terminal):
    region = terminal.app.screen.options.scrollable_content_region
    lines = terminal.lines[region.y : region.bottom]
    return " ".join(word for line in lines for word in line[region.x : region.right].split())


def test_a_row_in_town_goes_on_to_a_second_line_which_can_be_clicked():
    site = {"level": "2", "name": "The Barrow of the Seven Kings"}
    table = in_town(region={"grid": "@==A", "sites": {"A": site}}, below=[{"grid": "<.."}])

    async def script(terminal):
        assert "Buy food for The Barrow of the Seven Kings and back" in words_in_list(terminal)
        await terminal.click("and back")
        assert terminal.app.screen.current.value.command["do"] == "provision"

    run(script, table)


def test_the_rulebook_gives_its_titles_whole_and_turns_to_the_top_of_a_chapter():
    async def script(terminal):
        await terminal.press("r")
        assert "Turns, rounds and segments" in words_in_list(terminal)
        for _ in range(3):
            await terminal.press("right")
            assert words_in_list(terminal).startswith(terminal.app.screen.page.chapter)
            assert "…" not in words_in_list(terminal)

    run(script)


def test_a_lasting_price_is_given_whole(deliberate_keys):
    price = "The hand does not come back, and whoever gave it will never again hold a shield or draw a bow"
    choice = {"label": "Reach in", "lasting": price, "effects": [{"do": "noise"}]}
    table = Table("<s..", legend={"s": {"feature": {"name": "stone mouth", "choices": [choice]}}})

    async def script(terminal):
        await terminal.press("enter", "u")
        assert f"{price}. n Not yet y Yes: Reach in" in words_in_list(terminal)

    run(script, table)
