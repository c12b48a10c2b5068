"""Fetching treasure that was left behind, and what is taken when not everything fits."""

import pytest

from crawler.world import grid, terrain
from tests.support.table import MAPPING, Table, hero

pytestmark = pytest.mark.rule("move.fetch")
EXIT = (1, 1)
HOARD = (22, 1)


def beside(*items):
    table = Table(
        "<" + "." * 20 + "H", legend={"H": {"items": list(items)}}, party=[hero(items=MAPPING | {"torch": 4})]
    )
    table.walk("e " * 20)
    return table


def left_behind(coins):
    table = beside({"kind": "sp", "count": coins}, "chain")
    table.do("home")
    return table


def carried(table, kind):
    return sum(item.count for item in table.party[0].items if item.kind == kind)


def test_one_command_goes_there_takes_only_the_treasure_and_comes_back_in_the_time_quoted():
    table = left_behind(100)
    quote = table.quote("collect", at=HOARD)
    began = table.state.clock
    table.do("collect", at=HOARD)
    assert (table.ctx.leader.at, carried(table, "sp"), carried(table, "chain")) == (EXIT, 100, 0)
    assert table.state.clock - began == pytest.approx(quote.seconds, rel=0.1)
    assert "collect" not in table.offered()


def test_a_great_hoard_is_offered_at_full_speed_and_one_slower():
    table = left_behind(5000)
    quick, laden = table.session.options(verbs=["collect"])
    assert laden.quote.seconds > quick.quote.seconds
    table.session.send(quick.command)
    assert table.view.speed == 120
    few = carried(table, "sp")
    table.do("collect", at=HOARD, speed=90)
    assert (table.view.speed, carried(table, "sp")) == (90, few + 500)


def test_the_quote_is_for_the_hoard_as_last_seen_and_an_empty_place_ends_the_errand():
    table = left_behind(100)
    before = table.quote("collect", at=HOARD)
    del table.ctx.here.piles[HOARD]
    assert table.quote("collect", at=HOARD) == before
    table.do("collect", at=HOARD)
    assert table.kinds()[-1] == "stop.nothing_to_collect"


@pytest.mark.parametrize("place", [{"at": (5, 1)}, {"at": HOARD, "level": "nowhere"}])
def test_it_needs_known_treasure(place):
    assert left_behind(100).refusal("collect", **place) == "no_hoard"


def test_taking_some_leaves_spare_arms():
    table = beside("leather", "dagger", "plate", {"kind": "rope", "count": 30}, {"kind": "sp", "count": 50})
    table.do("take")
    assert [carried(table, kind) for kind in ("sp", "leather", "dagger")] == [50, 0, 0]


def test_a_party_with_no_fire_takes_a_tinderbox_before_silver():
    pile = ["tinderbox", {"kind": "sp", "count": 5000}]
    table = Table("<H", legend={"H": {"items": pile}}, party=[hero(items={})])
    table.do("take")
    assert carried(table, "tinderbox") == 1


def test_a_party_that_knows_no_way_home_is_offered_no_round_trip():
    table = beside({"kind": "sp", "count": 100})
    table.walk("w " * 5)
    for cells in (table.ctx.here.cells, table.ctx.chart.seen):
        grid.put(cells, (5, 1), terrain.WALL)
    assert table.refusal("collect", at=HOARD) == "no_way_home"
