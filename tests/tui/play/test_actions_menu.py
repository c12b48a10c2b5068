import pytest

from tests.support.table import Table
from tests.support.town import company
from tests.support.virtual_terminal import run

pytestmark = pytest.mark.parametrize("rules", ["lotfp", "d12"])
ROOM = "#######\n#.@...#\n#....<#\n#######"
AT_A_DOOR = "#######\n#<..@+.\n#######"


def labels(terminal):
    return [entry.label[0][0] for entry in terminal.app.screen.rows]


def test_what_can_be_done_anywhere_is_folded_until_it_is_asked_for(rules):
    async def script(terminal):
        await terminal.press("enter")
        assert len(labels(terminal)) <= 7 and "Wait" not in labels(terminal)
        await terminal.click("More:")
        assert "Wait" in labels(terminal) and "Put out the" in terminal.screen
        await terminal.press("+")
        assert "Wait" not in labels(terminal)

    run(script, Table(ROOM, rules=rules, party=company(rules)))


def test_a_folded_row_keeps_its_letter(rules):
    async def script(terminal):
        await terminal.press("enter", "D")
        assert "douse" in terminal.session.commands[-1]

    run(script, Table(ROOM, rules=rules, party=company(rules)))


def test_in_a_quiet_room_enter_does_nothing_however_often_it_is_pressed(rules):
    async def script(terminal):
        before = list(terminal.session.commands)
        await terminal.press("enter", "enter", "enter", "enter")
        assert terminal.session.commands == before

    run(script, Table(ROOM, rules=rules, party=company(rules)))


def test_it_opens_on_what_is_suggested_which_comes_first(rules):
    async def script(terminal):
        await terminal.press("enter")
        assert labels(terminal)[0].startswith("Open the door")
        await terminal.press("enter")
        assert "open" in terminal.session.commands[-1]

    run(script, Table(AT_A_DOOR, rules=rules, party=company(rules)))


def test_in_the_dark_a_light_is_not_folded_away(rules):
    async def script(terminal):
        await terminal.press("enter", "D", "enter")
        assert terminal.app.screen.current.label[0][0].startswith("Light")

    run(script, Table(ROOM, rules=rules, party=company(rules)))


def test_the_way_up_has_the_same_key_as_on_the_map(rules, deliberate_keys):
    async def script(terminal):
        await terminal.press("enter")
        assert "< Leave the dungeon" in terminal.screen
        await terminal.press("<")
        assert terminal.app.game.mode == "home"

    run(script, table=Table("<..", party=company(rules), rules=rules))
