"""Speech in the reading panel, an ending's page, and the career that leads to the take-aways."""

import pytest

from crawler.rules.registry import RULE_SETS
from tests.support import d12_fights
from tests.support.screen_scenes import back_in_town
from tests.support.set_pieces import says, trigger
from tests.support.table import Table, hero
from tests.support.virtual_terminal import run

HALL = """
########
#<.T...#
########"""
SIZES = [(80, 24), (120, 40)]
ENDING = {"do": "ending", "title": "The Lamp Relit", "text": "It is over."}


def treading_on(*effects, rules="lotfp"):
    who = d12_fights.hero() if rules == "d12" else hero()
    table = Table(HALL, legend={"T": trigger("step", *effects)}, rules=rules, party=[who])
    table.do("move", dir="e")
    return table


def top(terminal):
    return type(terminal.app.screen).__name__


def panel(terminal):
    return [line[1:].strip() for line in terminal.screen.splitlines() if line.startswith("│")]


@pytest.mark.parametrize("size", SIZES)
def test_speech_keeps_its_paragraphs_apart_from_the_dice_and_costs_no_key(size, deliberate_keys):
    async def script(terminal):
        await terminal.press("right")
        assert panel(terminal) == ["First [/he] says this.", "", "Then that."]
        assert "takes 1 damage" in terminal.screen
        await terminal.press("right")
        assert terminal.session.ctx.leader.at == (5, 2)

    run(script, treading_on(says("First [/he]\nsays this.\n\nThen that."), {"do": "damage", "dice": 1}), size)


def test_the_panel_borrows_rows_from_the_map_and_gives_them_back(deliberate_keys):
    async def script(terminal):
        height = terminal.app.screen.map.size.height
        await terminal.press("right")
        assert panel(terminal) == [f"Line {n}." for n in range(8)]
        await terminal.click("Line 7.")
        assert top(terminal) == "ReadingPage"
        await terminal.press("escape", "right", "right", "left")
        assert terminal.app.screen.map.size.height == height

    run(script, treading_on(says("\n\n".join(f"Line {n}." for n in range(8)))))


def test_speech_too_long_for_the_panel_has_a_page_that_is_turned_to_its_end(deliberate_keys):
    async def script(terminal):
        await terminal.press("right")
        assert "Line 0." in terminal.screen and "There is more" in terminal.screen
        await terminal.press("enter")
        assert "Line 14." in terminal.screen and "There is more" not in terminal.screen
        await terminal.press("enter")
        assert top(terminal) == "GameScreen"

    run(script, treading_on(says("\n\n".join(f"Line {n}." for n in range(15)))))


def test_even_a_very_long_room_costs_no_key(deliberate_keys):
    room = {"name": "Long Gallery", "text": "It goes on. " * 200}
    table = Table("##########\n#<...'..R#\n##########", legend={"R": {"room": room}})

    async def script(terminal):
        for _ in range(5):
            await terminal.press("right")
            if "Long Gallery." in terminal.screen:
                break
        assert top(terminal) == "GameScreen" and "to read on" in terminal.screen

    run(script, table)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_ending_has_all_its_consequences_and_leads_to_the_takeaways(rules, deliberate_keys):
    async def script(terminal):
        await terminal.press("right")
        for words in ("The Lamp Relit", "The mill falls.", "It is over.", "Ann takes", "The bells ring."):
            assert words in terminal.screen
        await terminal.click("Enter go on")
        assert "Ending reached: The Lamp Relit." in terminal.screen
        await terminal.click("Take the story away", "Transcript", "Markdown")
        assert "takeaways" in terminal.screen
        await terminal.click("Enter go on", "Play on")
        assert top(terminal) == "GameScreen"

    effects = [says("The mill falls."), {"do": "damage", "dice": 1}, ENDING, says("The bells ring.")]
    run(script, treading_on(*effects, rules=rules))


def test_a_retired_company_is_offered_its_takeaways(deliberate_keys):
    table = back_in_town()
    table.do("retire")

    async def script(terminal):
        assert (
            "The company retires" in terminal.screen and "2 on the roll, of whom 0 died." in terminal.screen
        )
        await terminal.press("enter")
        assert "The party's map" in terminal.screen
        await terminal.press("escape")
        await terminal.click("Leave for the title")
        assert top(terminal) == "TitleScreen"

    run(script, table)
