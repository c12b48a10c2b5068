"""Exploring does the chores, and stops where a person would think."""

import pytest

from crawler.engine.encounters.negotiation import Meeting
from crawler.engine.game import Rejected
from crawler.engine.monsters import monsters
from crawler.text.catalogue import words
from tests.support.exploring import explore_all, file_of, hall
from tests.support.table import LIT, MAPPING, Table, hero, monster


def what_is_left(table):
    reply = table.session.send({"do": "explore"})
    assert isinstance(reply, Rejected)
    return words(reply.phrase)


def with_a_pile(*items, **entry):
    return Table("<.......L.......", party=file_of(1), legend={"L": {"items": list(items)} | entry})


def test_it_takes_treasure_that_costs_no_speed_and_walks_on():
    table = with_a_pile("pearl")
    table.do("explore")
    assert table.view.haul > 0
    assert table.kinds()[-1] == "stop.explore"


def test_it_stops_at_treasure_that_would_slow_the_party_and_lists_it_as_left():
    table = with_a_pile({"kind": "sp", "count": 1500})
    table.do("explore")
    assert (table.kinds()[-1], table.view.haul) == ("stop.heavy", 0)
    explore_all(table)
    assert "Left: 1500 sp" in what_is_left(table).replace(",", "")


def test_it_leaves_treasure_that_has_a_clue():
    table = with_a_pile("pearl", clue="A wire.")
    explore_all(table)
    assert table.view.haul == 0


def test_it_leaves_what_lies_on_a_feature_but_takes_what_one_gives():
    gift = {"label": "Ask", "effects": [{"do": "items", "items": ["pearl"]}]}
    giver = with_a_pile(feature={"name": "hermit", "choices": [gift]})
    giver.do("explore")
    giver.session.send(giver.session.options(verbs=["choose"])[0].command)
    giver.do("explore")
    assert giver.view.haul > 0
    altar = with_a_pile("pearl", feature={"name": "altar"})
    explore_all(altar)
    assert altar.view.haul == 0


def test_it_says_so_once_before_leaving_treasure_that_it_will_not_take_unasked():
    table = with_a_pile("pearl", "dagger")
    table.do("explore")
    beside = table.party[0].at
    table.do("explore")
    assert (table.kinds(), table.party[0].at) == (["stop.untaken"], beside)
    table.do("explore")
    assert table.party[0].at != beside


def test_it_does_not_pick_up_what_the_player_dropped():
    table = Table(hall(20), party=[hero(items=MAPPING, pack={"pearl": 1})])
    table.do("drop", item=table.item("pearl").id)
    explore_all(table)
    assert "loot.takes" not in table.kinds()


LEVER = {"feature": {"name": "A lever", "choices": [{"label": "Pull", "effects": []}]}}


@pytest.mark.parametrize(("entry", "name"), [({"chest": {}}, "the chest"), (LEVER, "A lever")])
def test_it_says_so_before_leaving_something_untried_and_again_at_the_end(entry, name):
    table = Table("<.......C" + "." * 12, party=file_of(1), legend={"C": entry})
    table.do("explore")
    beside = table.party[0].at
    table.do("explore")
    assert (table.kinds(), table.party[0].at) == (["stop.untried"], beside)
    explore_all(table)
    assert f"Left: {name}" in what_is_left(table)


def test_it_says_so_once_before_walking_away_from_a_secret_door_that_was_found():
    table = Table(".D<" + "." * 20, legend={"D": {"door": {"secret": {}}}})
    start = table.party[0].at
    table.load("search.area", 1)
    table.do("search")
    assert "search.door" in table.kinds()
    table.do("explore")
    assert (table.kinds(), table.party[0].at) == (["stop.untried"], start)
    table.do("explore")
    assert table.party[0].at != start


@pytest.mark.parametrize("quirk", ["rooted", "waterbound"])
def test_it_keeps_out_of_the_reach_of_a_creature_that_need_not_be_fought(quirk):
    grid = "<" + "." * 14 + "m" + "." * 14
    legend = {"m": {"monsters": ["orc"], "terrain": "water"}}
    table = Table(grid, party=file_of(1), legend=legend, monsters={"orc": monster(quirks=[quirk])})
    explore_all(table)
    assert "nature.bides" in table.kinds()
    assert not table.state.fight
    assert "the reach of an orc" in what_is_left(table)


def test_it_does_not_open_a_door_behind_which_something_was_heard():
    legend = {"m": {"monsters": ["orc"]}}
    table = Table("<+...m", party=file_of(1), legend=legend, monsters={"orc": monster(sound="dice")})
    table.load("door.handling", 1)
    table.do("listen", at=(2, 1))
    assert "1 door with something behind" in what_is_left(table)


def test_it_treads_only_once_on_a_cell_that_throws_the_party_back():
    throw = {"on": "step", "once": False, "effects": [{"do": "move", "place": "B"}]}
    legend = {"B": {}, "T": {"triggers": [throw]}}
    table = Table("<B" + "." * 9 + "T" + "." * 20, party=file_of(1), legend=legend)
    table.do("explore")
    assert table.party[0].at == table.at("B")
    assert "1 place that threw you back" in what_is_left(table)


def test_with_no_map_it_stops_once_it_is_going_round_in_circles():
    ring = ["." * 40, *["." + "#" * 38 + "."] * 10, "<" + "." * 39]
    table = Table("\n".join(ring), party=[hero(items=LIT, pack={"torch": 4})])
    for _ in range(4):
        table.do("explore")
        if "stop.circling" in table.kinds():
            break
    assert table.kinds()[-1] == "stop.circling"


def test_it_stops_once_when_the_light_would_not_last_the_way_back():
    table = Table(hall(200), party=[hero(items=MAPPING)])
    table.do("explore")
    view = table.view
    assert table.kinds()[-1] == "stop.turn_back"
    assert view.light_seconds >= view.exit_seconds
    table.do("explore")
    assert "stop.turn_back" not in table.kinds()


def test_a_mapper_takes_the_map_out_again():
    table = Table(hall(20), party=file_of(1))
    table.do("stow", item=table.item("paper").id, slot="pack")
    assert not table.view.mapper
    table.do("explore")
    assert table.view.mapper


@pytest.mark.parametrize(("attitude", "stops"), [("helpful", False), ("unfriendly", True)])
def test_going_home_is_not_stopped_by_friends(attitude, stops):
    table = Table(hall(40), party=file_of(1), monsters={"orc": monster(temper="wary")})
    table.walk("e " * 30)
    monsters.spawn(table.ctx, ["orc"], (10, 1)).attitude = attitude
    table.do("home")
    assert isinstance(table.state.pending, Meeting) == stops


def test_going_home_is_not_stopped_by_a_band_that_has_let_the_party_pass():
    legend = {"m": {"monsters": ["orc"]}}
    grid = "<" + "." * 40 + "\n" + "#" * 10 + ".m." + "#" * 28
    table = Table(grid, party=file_of(1), legend=legend, monsters={"orc": monster(temper="wary")})
    table.load("meet.reaction", 2, 2, 6, 6)
    table.do("explore")
    table.do("pass")
    table.do("travel", to=(12, 1))
    table.walk("e " * 27)
    table.do("home")
    assert table.kinds()[-1] == "stop.home"


@pytest.mark.parametrize(
    ("effect", "stops"),
    [({"do": "flag", "flag": "passed"}, False), ({"do": "message", "text": "Click."}, True)],
)
def test_a_trigger_stops_a_walk_only_if_something_shows(effect, stops):
    legend = {"T": {"triggers": [{"on": "step", "effects": [effect]}]}}
    table = Table("<..T...", party=file_of(1), legend=legend)
    table.do("travel", to=(7, 1))
    assert table.party[0].at == (table.at("T") if stops else (7, 1))
    assert stops or "passed" in table.state.flags


@pytest.mark.parametrize(("attitude", "takes"), [("talkative", True), ("indifferent", False)])
def test_it_takes_treasure_in_front_of_friends_but_not_of_strangers(attitude, takes):
    legend = {"L": {"items": ["pearl"]}, "m": {"monsters": ["orc"]}}
    grid = "<" + "." * 11 + "L...\n" + "#" * 10 + "..m.##"
    table = Table(grid, party=file_of(1), legend=legend, monsters={"orc": monster(temper="wary")})
    table.load("meet.reaction", 6, 6)
    table.do("explore")
    table.do("pass")
    table.ctx.band(table.foes[0].band).attitude = attitude
    assert not table.view.haul
    table.do("travel", to=(12, 1))
    table.do("explore")
    assert monsters.perceived(table.ctx) and (table.view.haul > 0) == takes
