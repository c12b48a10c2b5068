"""What a stocked dungeon does to a party's time, light and load."""

import pytest

from crawler.authoring import checking, generating
from crawler.authoring.stocking import stock
from crawler.content.adventure import Adventure, Level
from crawler.content.effects import lots
from crawler.loading import assets
from crawler.world.level_reading import build_sites


@pytest.fixture(scope="module", params=[1, 2, 3])
def dungeon(request):
    return generating.generate(request.param, levels=2)


def test_about_a_third_of_the_doors_stick_and_a_sixth_of_the_rooms_hide_something(dungeon):
    levels = checking.measure_levels(dungeon)
    # A level of caves may have no plain door at all.
    stuck = sum(level["stuck_doors"] for level in levels)
    assert 1 / 5 <= stuck / sum(level["doors"] for level in levels) <= 2 / 5
    for level in levels:
        assert level["caches"] >= level["keyed_rooms"] // 8


def test_each_level_has_a_way_to_lose_the_light_with_its_clue(dungeon):
    for site in build_sites(dungeon).values():
        hazards = [place.douses for place in site.places.values() if place.douses]
        assert hazards and all(hazard.clue for hazard in hazards)


def test_each_level_has_a_heap_of_coin_that_weighs_as_fifteen_items(dungeon):
    def coins(place):
        return sum(lot.count for lot in lots(place.items) if lot.kind in ("cp", "sp"))

    for site in build_sites(dungeon).values():
        assert max(map(coins, site.places.values())) >= 1500


def test_a_third_of_the_wandering_table_is_signs(dungeon):
    for level in dungeon.levels:
        lines = level.wandering.lines
        assert 3 * sum(line.weight for line in lines if line.sign) >= sum(line.weight for line in lines)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_door_that_sticks_is_the_one_that_most_ways_lead_through(seed):
    grid = """
#####################
#...#...###...###...#
#...+.<..+..........#
#...#...###...###...#
#################+###
################....#
################....#
#####################"""
    made = stock(Adventure(title="Doors", levels=[Level(grid)]), 1, seed)
    (site,) = build_sites(made).values()
    stuck = [at for at, place in site.places.items() if place.door and place.door.stuck]
    assert stuck == [(site.start[0] + 3, site.start[1])]


@pytest.mark.parametrize("seed", range(6))
def test_no_waterfall_is_put_on_the_only_way_on(seed):
    rooms = ["#...######" * 8, "#<" + "." * 72 + "######", "#...######" * 8]
    grid = "\n".join(["#" * 80, *rooms, "#" * 80])
    (site,) = build_sites(stock(Adventure(title="Chain", levels=[Level(grid)]), 1, seed)).values()
    hazards = {place.douses.by for place in site.places.values() if place.douses}
    assert hazards and "waterfall" not in hazards


def test_a_rich_level_is_not_paid_in_gold():
    made = generating.generate(1, levels=1, party_level=8)
    items = assets.things().items | made.items
    worth = {}
    for place in made.levels[0].legend.values():
        for lot in lots([*place.items, *(place.hidden.items if place.hidden else ())]):
            worth[lot.kind] = worth.get(lot.kind, 0) + items[lot.kind].price * lot.count
    assert worth.get("gp", 0) < sum(worth.values()) / 5
