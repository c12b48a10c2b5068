"""Rule `time.deadly`: an order that would outlast someone is questioned first, and stops at their death."""

import pytest

from crawler.engine.creatures import conditions
from crawler.engine.model.command import Drawback
from tests.support.table import Table
from tests.support.town import DAY, HOUR, company, every_rule_set, names, offer
from tests.support.wilderness import abroad

CONDITIONS = {
    "venom": {"name": "envenomed", "text": "Fatal.", "fatal": True},
    "curse": {"name": "accursed", "text": "Fatal.", "fatal": True, "lasting": True},
    "pest": {
        "name": "the pest",
        "text": "Often fatal.",
        "course": {"effects": [{"do": "die"}], "incubation_hours": 0, "hours": 2},
    },
}
pytestmark = pytest.mark.rule("time.deadly")

HALL = "<" + "." * 40


def hall(rules, grid=HALL, **more):
    options = {"wandering": "off", "mapping": "relaxed"}
    return Table(grid, rules=rules, party=company(rules, 2), conditions=CONDITIONS, options=options, **more)


def afflict(table, condition, seconds=0):
    conditions.afflict(table.ctx, table.party[1], condition, "a bite", seconds)


def is_questioned(table, verb, **params):
    clock = table.state.clock
    table.do(verb, **params)
    return table.kinds() == ["stop.deadly"] and table.events[0].alert and table.state.clock == clock


@every_rule_set
@pytest.mark.parametrize("verb", ["camp", "search", "wait", "explore"])
def test_an_order_is_questioned_once_and_then_stops_at_the_death(rules, verb):
    table = hall(rules)
    afflict(table, "venom", 60)
    deadline = table.state.clock + 60
    assert is_questioned(table, verb)
    assert "Bo is envenomed, and will be dead in 1 min" in table.text()
    table.do(verb)
    assert table.party[1].death
    assert table.state.clock < deadline + 600


@every_rule_set
def test_even_a_single_step_is_questioned(rules):
    table = hall(rules)
    afflict(table, "venom", 6)
    table.state.clock += 5
    assert is_questioned(table, "move", dir="e")


@every_rule_set
def test_only_what_takes_too_long_is_warned_of(rules):
    table = hall(rules)
    afflict(table, "venom", 1200)
    assert "Bo is envenomed" in offer(table, "camp")
    assert Drawback.OUTLASTS_A_LIFE in table.quote("camp").drawbacks
    assert not table.quote("wait").drawbacks
    assert not is_questioned(table, "wait")


@every_rule_set
def test_a_warning_holds_for_one_order_at_one_moment(rules):
    table = hall(rules)
    afflict(table, "venom", 1800)
    assert is_questioned(table, "camp")
    table.do("wait")
    assert is_questioned(table, "camp")


def test_the_dying_are_warned_of_under_d12():
    table = hall("d12")
    table.do("ref.wound", who=table.party[1].id, points=table.party[1].hp)
    assert is_questioned(table, "camp")
    for kind in ("surgeons-tools", "dressing"):
        table.do("ref.give", kind=kind, who=table.party[0].id)
    assert not is_questioned(table, "aid", patient=table.party[1].id)


def test_nobody_waits_for_someone_who_is_past_saving():
    table = hall("lotfp")
    table.do("ref.wound", who=table.party[1].id, points=13)
    assert not table.party[1].death
    assert not is_questioned(table, "wait")


@every_rule_set
def test_a_last_save_against_thirst_is_warned_of(rules):
    table = hall(rules)
    needs = table.party[1].needs
    needs.thirsts = table.ctx.tuning.hardships.fatal_thirsts - 1
    needs.water = table.state.clock - DAY + HOUR
    assert is_questioned(table, "camp")
    assert "Bo may be dead in 6 turns: thirst" in table.text()


@every_rule_set
def test_a_disease_that_can_kill_is_warned_of(rules):
    table = hall(rules)
    afflict(table, "pest")
    assert not is_questioned(table, "wait")
    assert is_questioned(table, "camp")


@every_rule_set
def test_a_stay_in_town_is_questioned_and_ends_at_the_death(rules):
    table = hall(rules)
    table.do("stairs")
    afflict(table, "curse", 36 * HOUR)
    began = table.state.clock
    assert is_questioned(table, "lodge", days=10)
    table.do("lodge", days=10)
    assert names(table) == ["Ann"]
    assert table.state.clock == began + 2 * DAY


@every_rule_set
def test_what_a_night_at_the_inn_cures_is_no_peril_there(rules):
    table = hall(rules)
    table.do("stairs")
    afflict(table, "venom", HOUR)
    assert not is_questioned(table, "lodge", days=1)
    assert names(table) == ["Ann", "Bo"]


@every_rule_set
def test_a_journey_is_questioned_and_stops_at_the_death(rules):
    table = abroad(rules, party=company(rules, 2), conditions=CONDITIONS)
    afflict(table, "venom", 60)
    began = table.state.clock
    assert is_questioned(table, "travel", to=(6, 1))
    table.do("travel", to=(6, 1))
    assert names(table) == ["Ann"]
    assert table.view.trip.at != (6, 1) and table.state.clock < began + DAY
