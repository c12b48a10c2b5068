"""Spells are prepared at the end of a rest."""

import pytest

from tests.support.magic import caster
from tests.support.table import LIT, Table
from tests.support.town import DAY, HOUR, in_town, member
from tests.support.wilderness import abroad

pytestmark = pytest.mark.rule("magic.prepare")
CAMPING = LIT | {"torch": 6, "ration": 4, "waterskin": 4, "holy-symbol": 1}


def cleric(items=CAMPING):
    return caster(calling="cleric", items=items)


def take_first_offer(table, verb):
    """Returns the seconds that were quoted, and those that it took."""
    option = table.session.options(verbs=[verb])[0]
    start = table.state.clock
    table.session.send(option.command)
    return option.quote.seconds, table.state.clock - start


def test_a_camp_ends_with_an_hour_of_study_but_only_once_a_day():
    table = Table("<..", party=[cleric()], options={"wandering": "off"})
    assert take_first_offer(table, "camp") == (9 * HOUR, 9 * HOUR)
    assert table.party[0].spells == ["cure-light-wounds"]
    table.party[0].spells = []
    assert take_first_offer(table, "camp") == (8 * HOUR, 8 * HOUR)
    assert table.party[0].spells == []


def test_a_camp_that_would_wake_in_the_dark_offers_no_study():
    table = Table("<..", party=[cleric({"torch": 3, "holy-symbol": 1})])
    assert table.quote("camp", prepare=True).seconds == 8 * HOUR


def test_a_camp_in_the_open_ends_with_study():
    table = abroad(party=[cleric()])
    table.state.clock = DAY + 20 * HOUR
    assert take_first_offer(table, "camp") == (13 * HOUR, 13 * HOUR)
    assert table.party[0].spells


@pytest.mark.parametrize("verb", ["rest", "lodge"])
def test_in_town_the_last_list_comes_back(verb):
    table = in_town(party=[cleric()])
    table.party[0].hp -= 1
    table.do("plan", who=table.party[0].id, spells=["bless"])
    take_first_offer(table, verb)
    assert (table.party[0].spells, table.state.clock % DAY) == (["bless"], 11 * HOUR)


@pytest.mark.parametrize("verb", ["rest", "lodge"])
def test_the_bare_command_leaves_the_preparing_to_a_script(verb):
    table = in_town(party=[cleric()])
    table.party[0].hp -= 1
    table.do(verb)
    assert table.quote("prepare").seconds == HOUR


def test_rules_without_preparing_lose_no_time():
    table = Table("<..", party=[member("d12")], rules="d12")
    assert table.quote("camp", prepare=True).seconds == 8 * HOUR
