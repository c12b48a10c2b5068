"""What `sim` reports of a trip's pressure, on maps that hold one cause each."""

import msgspec
import pytest

from crawler.content.adventure import Adventure
from crawler.sim import pressure, run
from crawler.sim.pressure import TripRecord

HALL = "##########\n#<......a#\n##########"
DART = {
    "name": "dart",
    "mechanism": "a tube",
    "text": "A dart flies.",
    "effects": [{"do": "damage", "dice": 1}],
}
DOLL = {"name": "doll", "glyph": "d", "threat": 1, "morale": 12, "temper": "hostile"}


def first_trip(grid, legend, bot="careful", without="", level=None, **content):
    level = {"grid": grid, "legend": legend} | (level or {})
    made = msgspec.convert({"title": "Test", "levels": [level], **content}, Adventure)
    played = run.play(run.RunSpec(made, "lotfp", {"wandering": "off"}, bot, "expedition", 1, without), 1)
    assert played.end == "home", played.fault
    (trip,) = played.trip_records
    return trip


def test_an_empty_hall_presses_nobody():
    trip = first_trip(HALL, {"a": {"items": ["garnet"]}})
    assert trip == TripRecord(way_out_seconds=trip.way_out_seconds)


def test_the_way_out_grows_with_the_walk():
    near = first_trip(f"#<{'.' * 20}a#", {"a": {"items": ["garnet"]}})
    far = first_trip(f"#<{'.' * 80}a#", {"a": {"items": ["garnet"]}})
    assert far.way_out_seconds > 3 * near.way_out_seconds > 0


@pytest.mark.parametrize("coin", ["sp", "cp"])
def test_load_bites_whether_a_heap_is_hauled_or_left(coin):
    assert first_trip(HALL, {"a": {"items": [{"kind": coin, "count": 9000}]}}).load_bit


def test_light_bites_when_the_wind_takes_every_flame():
    assert first_trip(HALL, {"a": {}}, level={"wind": True}).light_bit


def test_a_stuck_door_is_counted_once_however_many_tries_it_took():
    assert (
        first_trip("########\n#<.d..a#\n########", {"d": {"door": {"stuck": True}}, "a": {}}).doors_forced
        == 1
    )


def test_a_trap_that_goes_off_is_met_and_its_damage_counted():
    legend = {"t": {"trap": "dart"}, "a": {"items": ["garnet"]}}
    trip = first_trip("#<.......t..a#", legend, without="traps", traps={"dart": DART})
    assert (trip.traps_met, trip.hp_lost, trip.someone_down) == (1, 1, False)


def test_only_a_bot_that_searches_finds_a_cache():
    legend = {"a": {"clue": "A slab is loose.", "hidden": {"items": ["garnet"], "difficulty": "easy"}}}
    grid = "######\n#<..a#\n######"
    assert first_trip(grid, legend).secrets_found == 1
    assert first_trip(grid, legend, without="search").secrets_found == 0


def test_a_fight_is_counted_once():
    doll = DOLL | {"attacks": [{"name": "slap", "damage": 1}]}
    trip = first_trip(HALL, {"a": {"monsters": ["doll"]}}, bot="reckless", monsters={"doll": doll})
    assert len(trip.fight_rounds) == 1


def test_the_figures_are_medians_shares_and_means():
    found = pressure.summarise(
        [
            TripRecord(way_out_seconds=600, load_bit=True, doors_forced=3, fight_rounds=[1, 4]),
            TripRecord(way_out_seconds=1200, fight_rounds=[3, 9]),
            TripRecord(way_out_seconds=6000),
            TripRecord(way_out_seconds=1800, light_bit=True, load_bit=True),
        ]
    )
    assert (found.way_out_minutes, found.load_bit, found.light_bit, found.doors_forced) == (
        25,
        0.5,
        0.25,
        0.75,
    )
    assert (found.fights, found.rounds_a_fight, found.over_in_round_one) == (4, 3.5, 0.25)


def test_no_trips_give_no_figures():
    assert pressure.summarise([]).load_bit is None
