import pytest

from crawler.engine.model.condition import Condition
from crawler.engine.model.item import Item
from crawler.text.catalogue import words
from tests.support import d12_fights as d12
from tests.support.exploring import cited, described, drawn, seconds
from tests.support.table import hero
from tests.support.town import (
    DAY,
    HOUR,
    company,
    every_rule_set,
    hire,
    kinds_of,
    names,
    offer,
    plunder,
    suffer,
    takings,
)
from tests.support.wilderness import CAVE, abroad, at_the_gate, where

pytestmark = pytest.mark.rule("wild.travel")


def marched(table):
    return seconds(table, "move", dir="e") / HOUR


@pytest.mark.parametrize(
    ("items", "miles"), [(10, 24), (11, 18), (15, 18), (16, 12), (20, 12), (21, 6), (25, 6)]
)
def test_load_sets_the_miles_of_the_slowest(items, miles):
    table = abroad(party=[hero(items={}), hero(name="Bo", items={}, pack={"rock": items})])
    assert table.view.trip.miles == miles and "wild.travel" in cited(table)
    assert marched(table) == pytest.approx(8 * 6 / miles)


@pytest.mark.parametrize(("share", "miles"), [(0.5, 24), (0.51, 18), (0.75, 18), (0.76, 12), (1, 12)])
def test_weight_sets_the_miles_under_d12(share, miles):
    sand = {"sand": {"name": "sand", "grams": round(45_000 * share)}}
    party = [d12.hero(items={})]
    table = at_the_gate("d12", party=party, items=sand, town={"prices": {"sand": 1}})
    table.do("buy", kind="sand")
    table.do("roam")
    assert table.view.trip.miles == miles


@pytest.mark.rule("d12.wilds")
@pytest.mark.parametrize(("constitution", "miles"), [(8, 23), (10, 24), (11, 24), (12, 25), (14, 26)])
def test_under_d12_two_points_of_constitution_are_a_mile_a_day(constitution, miles):
    table = abroad("d12", party=[d12.hero(items={}, constitution=constitution)])
    assert table.view.trip.miles == miles


@every_rule_set
def test_the_kit_of_one_left_behind_can_halt_the_march(rules):
    anvil = {"anvil": {"name": "anvil", "grams": 5_000}}
    table = abroad(rules, party=company(rules, 2, items={}), items=anvil)
    fallen = table.party[1]
    fallen.items += [Item(900, "anvil", 30)]
    fallen.conditions += [Condition("asleep", "a spell")]
    fallen.abandoned = True
    assert f"{fallen.name} will be left to die" in words(table.quote("move", dir="e").detail[0])
    table.do("move", dir="e")
    assert "Ann is carrying too much to move" in table.text() and where(table) == (1, 1)


def test_the_overloaded_go_nowhere_until_they_shed_something():
    table = at_the_gate(party=[hero(items={})])
    table.do("buy", kind="rope", count=26)
    assert table.refusal("delve", site="cave") == "overloaded"
    table.do("roam")
    assert table.refusal("move", dir="e") == "overloaded"
    table.session.send(table.session.options(verbs=["shed"])[0].command)
    table.do("move", dir="e")
    assert where(table) == (2, 1)


@pytest.mark.parametrize(
    ("rules", "who", "miles"),
    [
        *(("lotfp", hero(con=con), miles) for con, miles in [(8, 23), (9, 24), (12, 24), (13, 25), (18, 27)]),
        *(("d12", d12.hero(constitution=con), miles) for con, miles in [(9, 23), (11, 24), (12, 25)]),
    ],
)
def test_constitution_adds_miles_on_foot(rules, who, miles):
    assert abroad(rules, party=[who]).view.trip.miles == miles


@every_rule_set
@pytest.mark.parametrize(("glyph", "hours"), [*zip("=.fhdjsm", (2, 3, 4, 4, 4, 6, 6, 6), strict=True)])
def test_terrain_slows_the_march(rules, glyph, hours):
    table = abroad(rules, "@" + glyph)
    assert table.quote("move", dir="e").seconds == hours * HOUR == seconds(table, "move", dir="e")


@every_rule_set
@pytest.mark.parametrize(
    ("faces", "name", "hours"),
    [((4, 5), "fair", 2), ((5, 5), "high wind", 4), ((5, 6), "rain", 4), ((6, 6), "storm", 6)],
)
def test_weather_slows_the_march(rules, faces, name, hours):
    table = abroad(rules, weather=faces)
    assert table.view.trip.weather == name and marched(table) == hours


@every_rule_set
def test_ground_half_crossed_at_dusk_is_not_crossed_again(rules):
    table = abroad(rules, "@mm", party=company(rules, items={"ration": 1}))
    assert [marched(table), marched(table)] == [6, 2 + 14 + 4]


@every_rule_set
@pytest.mark.parametrize(
    ("herd", "miles"),
    [(["horse"], 24), (["horse", "mule"], 24), (["horse", "pony"], 30), (["pony", "horse", "warhorse"], 48)],
)
def test_mounts_count_when_everyone_has_one(rules, herd, miles):
    table = abroad(rules, size=2, animals=herd)
    assert table.view.trip.miles == miles and marched(table) == pytest.approx(8 * 6 / miles)


@every_rule_set
@pytest.mark.parametrize(("staff", "most"), [([], 30), (["teamster"], 45)])
def test_a_mule_carries_thirty_items_and_half_as_many_again_for_a_teamster(rules, staff, most):
    table = at_the_gate(rules, animals=["mule"], staff=staff)
    table.do("buy", kind="ration", count=most)
    table.do("load", item=table.item("ration").id)
    table.do("buy", kind="rope")
    assert table.refusal("load", item=table.item("rope").id) == "animals_full"
    table.do("roam")
    assert (table.view.trip.miles, table.view.trip.food) == (24, most)


@every_rule_set
def test_what_the_animals_can_no_longer_carry_goes_into_the_strongbox(rules):
    table = at_the_gate(rules, animals=["mule"], staff=["teamster"])
    table.do("buy", kind="ration", count=40)
    table.do("load", item=table.item("ration").id)
    table.state.bank = 0
    table.do("lodge", days=1)
    table.do("roam")
    assert (table.view.trip.food, kinds_of(table.state.town.strongbox)) == (30, {"ration": 10})
    table.do("home")
    assert takings(table, "sell_animal", kind="mule") == 12.5
    assert kinds_of(table.state.town.strongbox) == {"ration": 40}


@every_rule_set
@pytest.mark.rule("town.days", "town.retainers")
def test_animals_are_stabled_and_staff_paid(rules):
    table = at_the_gate(rules, animals=["mule", "horse"], staff=["guide", "teamster"])
    assert takings(table, "lodge", days=1) == -(3 + 2 + 14 + 10)


@every_rule_set
@pytest.mark.rule("town.retainers")
def test_the_mule_brings_the_haul_home_and_the_guide_takes_a_tenth_of_a_share(rules):
    cave = CAVE | {"grid": "<$", "legend": {"$": {"items": [{"kind": "sp", "count": 550}]}}}
    table = at_the_gate(rules, "@A", animals=["mule"], staff=["guide"], below=[cave])
    table.do("delve", site="cave")
    plunder(table)
    table.do("stairs")
    assert "sp" not in kinds_of(table.party[0].items) and table.view.trip.miles == 24
    assert takings(table, "home") == 500 and table.party[0].xp == 550


@every_rule_set
def test_a_known_safe_trip_is_one_command_each_way(rules):
    table = at_the_gate(rules, "@=======A", size=2)
    assert "30 hours" in (quoted := offer(table, "delve", site="cave")) and "48 miles" in quoted
    assert "a safe road" in quoted
    assert takings(table, "provision", site="cave") == -4 and table.refusal("provision", site="cave")
    table.do("delve", site="cave")
    assert (table.view.mode, table.view.level, table.state.clock) == ("explore", "The Cave", DAY + 16 * HOUR)
    table.do("stairs")
    table.do("home")
    assert table.view.mode == "home" and table.view.tally and "needs.suffers" not in table.kinds()
    assert sum(kinds_of(who.items).get("fresh-ration", 0) for who in table.party) == 2


@every_rule_set
def test_the_quickest_way_is_taken_and_water_is_not(rules):
    table = at_the_gate(rules, "@mmA\n~==~")
    assert table.quote("delve", site="cave").path == [(2, 2), (3, 2), (4, 1)]
    table.do("roam")
    assert (table.refusal("move", dir="s"), table.refusal("travel", to=(99, -4))) == (
        "blocked",
        "no_known_way",
    )


def test_a_secret_site_shows_nothing_until_its_flag_is_set():
    table = at_the_gate(land="@fff\n~fAf", region={"sites": {"A": {"level": "cave", "flag": "told"}}})
    assert table.refusal("delve", site="cave") == "uncharted"
    table.do("roam")
    assert (drawn(table, (3, 2)), described(table, (3, 2))) == (
        drawn(table, (3, 1)),
        described(table, (3, 1)),
    )
    table.state.flags.append("told")
    assert "The Cave" in described(table, (3, 2))


@every_rule_set
@pytest.mark.parametrize(("day", "hours", "meals"), [(False, 22, 1), (True, 46, 2)])
def test_a_halt_takes_the_time_and_food_that_it_quotes(rules, day, hours, meals):
    table = abroad(rules, party=company(rules, items={"ration": 5}))
    assert table.quote("camp", day=day).seconds == hours * HOUR == seconds(table, "camp", day=day)
    assert table.view.trip.food == 5 - meals


@every_rule_set
def test_wages_for_the_road_are_paid_at_home(rules):
    table = at_the_gate(rules, party=company(rules, items={"ration": 5}))
    hire(table, "porter")
    table.do("roam")
    table.do("camp", day=True)
    assert takings(table, "home") == -12


def test_someone_left_lying_does_not_follow_the_party_home():
    table = at_the_gate(land="@A", size=2)
    table.do("delve", site="cave")
    for _ in range(3):
        suffer(table, "hurt", 1)
    table.do("stairs")
    table.party[1].carried_by, table.party[1].abandoned = 0, True
    table.do("home")
    assert names(table) == ["Ann"] and table.view.mode == "region"
    table.do("home")
    assert table.view.tally.lost == ["Bo"]
