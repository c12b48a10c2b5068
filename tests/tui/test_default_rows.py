"""Enter on the row that a menu opens on does nothing that the player would want to take back."""

import pytest

from crawler.engine.items import inventory
from tests.support.encounters import meeting
from tests.support.table import LIT, Table, hero
from tests.support.town import every_rule_set, in_town, silver
from tests.support.virtual_terminal import run


def enter_after(table, *keys):
    """The label of the row on which the keys leave the player. Enter is then pressed on it."""
    labels = []

    async def script(terminal):
        await terminal.press(*keys)
        labels.append("".join(text for text, _ in terminal.app.screen.current.label))
        await terminal.press("enter")

    run(script, table)
    return labels[0]


def test_the_referees_menu_gives_away_no_secrets(deliberate_keys):
    table = Table("<..", party=[hero()])
    assert enter_after(table, "&") == "Call for a roll..."
    assert not table.session.assisted


def test_a_members_menu_sends_nobody_ahead(deliberate_keys):
    table = Table("<......", party=[hero(), hero(name="Bob")])
    assert table.session.options(verbs=["send"])
    assert enter_after(table, "c", "enter") == "Role in a fight"


def test_read_magic_is_not_cast_with_nothing_to_read(deliberate_keys):
    table = Table("<..", party=[hero("magic-user", level=2)])
    table.party[0].spells[:] = ["read-magic", "shield"]
    assert "Read Magic" not in enter_after(table, "z")
    assert "read-magic" in table.party[0].spells


def test_a_meeting_gives_away_no_food(deliberate_keys):
    table = meeting("indifferent", speaks="", hands=False, party=[hero(items=LIT | {"ration": 5})])
    assert table.session.options(verbs=["feed"])
    assert enter_after(table) == "Go on your way"
    assert inventory.count_kind(table.party, "ration") == 5


def test_the_temple_sets_nobody_to_days_of_work(deliberate_keys):
    table = in_town(party=[hero("cleric", level=3)], silver=5000)
    before = len(table.session.commands)
    assert enter_after(table, "P").endswith("...")
    assert len(table.session.commands) == before


def test_the_tavern_sends_the_company_on_no_job(deliberate_keys):
    assert enter_after(in_town(), "T", "end", "enter") == "Not yet"


def test_moving_on_goes_nowhere(deliberate_keys):
    table = in_town()
    assert enter_after(table, "O") == "Not yet"
    assert not table.state.elsewhere


@every_rule_set
@pytest.mark.parametrize("place", ["Inn", "Market", "Stable", "Tavern"])
def test_a_building_spends_nothing_until_enter_is_pressed_again(deliberate_keys, rules, place):
    table = in_town(rules, silver=1000)

    async def script(terminal):
        await terminal.click(place)
        await terminal.press("enter")
        assert silver(table) == 1000 and "Enter again to choose it" in terminal.screen
        await terminal.press("enter")
        assert silver(table) < 1000 and "Enter again" not in terminal.screen

    run(script, table)


def test_a_row_that_the_player_has_moved_to_takes_one_enter(deliberate_keys):
    table = in_town(silver=1000)
    assert enter_after(table, "M", "down") == "lantern"
    assert inventory.count_kind(table.party, "lantern") == 1


def test_days_of_work_are_not_declared_until_enter_is_pressed_again(deliberate_keys):
    table = in_town(party=[hero("cleric", level=3)], silver=5000)

    async def script(terminal):
        await terminal.press("P", "end", "enter", "enter", "enter")
        assert silver(table) == 5000 and "Enter again to choose it" in terminal.screen
        await terminal.press("enter")
        assert silver(table) < 5000 and table.party[0].project

    run(script, table)
