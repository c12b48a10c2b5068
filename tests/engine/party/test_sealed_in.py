"""A party with no way out can be given up for lost."""

import pytest

from tests.support.plain import Listener
from tests.support.table import Table
from tests.support.town import company, every_rule_set
from tests.support.virtual_terminal import run

SLAB = {"on": "step", "effects": [{"do": "terrain", "place": "w", "terrain": "wall"}]}


def tomb(rules, **options):
    legend = {"w": {"terrain": "floor"}, "t": {"triggers": [SLAB]}}
    party = company(rules)
    return Table("<w....t.", legend=legend, rules=rules, party=party, options={"wandering": "off"} | options)


def sealed_in(rules="lotfp", **options):
    table = tomb(rules, **options)
    for _ in range(6):
        table.do("move", dir="e")
    table.do("move", dir="w")
    return table


@every_rule_set
def test_it_is_not_offered_while_a_way_out_is_known(rules):
    table = tomb(rules)
    assert "retire" not in table.offered()
    table.do("move", dir="e")
    assert table.refusal("retire") == "not_sealed_in"


@every_rule_set
@pytest.mark.rule("town.company")
def test_the_party_is_lost_and_the_company_goes_on(rules):
    table = sealed_in(rules)
    lost = list(table.party)
    assert table.refusal("home") == "no_way_home" and "retire" in table.offered()
    table.do("retire")
    assert all(who.death for who in lost) and table.offered() == {"regroup", "retire"}
    table.do("regroup")
    assert table.state.home and table.state.fallen == lost


def test_the_panel_stops_promising_a_way_out_once_the_wall_is_seen():
    table = tomb("lotfp")
    for _ in range(5):
        table.do("move", dir="e")
    assert table.session.view().exit_seconds
    table.do("move", dir="e")
    assert table.session.view(hasty=True).exit_seconds is None


def test_under_ironman_it_ends_the_game():
    table = sealed_in(ironman="on")
    table.do("retire")
    assert table.state.ending == "wiped"


def test_plain_lists_it_and_asks_first():
    table = sealed_in()
    play = Listener(table.session)
    assert "This cannot be undone" in play.pick("Give the party up for lost")
    play("no")
    assert "This cannot be undone" in play("retire") and not table.state.wiped
    assert "Does the company go on?" in play("yes")


def test_the_screen_lists_it_and_asks_first(deliberate_keys):
    table = sealed_in()

    async def script(terminal):
        await terminal.press("enter")
        await terminal.click("Give the party up for lost")
        assert "This cannot be undone" in terminal.screen and not table.state.wiped
        await terminal.press("y")
        assert table.state.wiped

    run(script, table)
