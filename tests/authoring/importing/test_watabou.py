import pytest

from crawler.world import grid
from crawler.world.terrain import DOWN, UP
from tests.support.foreign_maps import imported, noted, rooms, site_of, terrain, watabou


def with_door(kind, **changes):
    export = watabou(**changes)
    export["doors"][1]["type"] = kind
    return export


def test_at_scale_one_every_cell_is_the_sources(tmp_path):
    result = imported(tmp_path, watabou())
    assert terrain(result) == [
        "##############",
        "#....#########",
        "#....#########",
        "#....#########",
        "####S##.....##",
        "###...#.....##",
        "##<...+.....>#",
        "###~..#.....##",
        "#######.....##",
        "##############",
    ]
    assert (result.adventure.title, result.adventure.intro) == ("Crypt of Tests", "Nobody came back.")
    assert rooms(result) == {
        "Room 1": "A brass key.",
        "Room 2": "Gold [red]here[/].",
        "Rotunda 3": "Columns hold up the roof.",
    }


def test_by_default_it_is_doubled_with_single_doors_round_rooms_and_pillars(tmp_path):
    result = imported(tmp_path, watabou(), scale=None)
    assert terrain(result)[6:-1] == [
        "#........################",
        "#######.########....#####",
        "#######S######........###",
        "#####......###........###",
        "#####......##..........##",
        "###<.......+...........>#",
        "#####......##...*..*...##",
        "#####~~....##..........##",
        "#####~~....###........###",
        "##############........###",
        "################....#####",
    ]


@pytest.mark.parametrize(("kind", "glyph"), list(zip([0, 1, 2, 4, 5, 6, 7, 9, 42], ".+:|+S+.+", strict=True)))
def test_each_type_of_door(kind, glyph, tmp_path):
    result = imported(tmp_path, with_door(kind, water=[]))
    assert terrain(result)[6][6] == glyph
    assert site_of(result).closure((7, 7)).stuck == (kind in (4, 7))
    assert noted(result, "unknown type (42)") == (kind == 42)


@pytest.mark.parametrize("scale", [2, 3, 4])
def test_rooms_do_not_spread_through_a_plain_opening(scale, tmp_path):
    site = site_of(imported(tmp_path, with_door(0), scale))
    first_room = [pos for pos in site.rooms if site.room(pos).name == "Room 1"]
    assert len(first_room) == 9 * scale**2


def test_the_party_starts_at_the_main_entrance_not_the_rear_one(tmp_path):
    export = watabou()
    export["rects"].append({"x": 7, "y": -3, "w": 1, "h": 1})
    export["doors"].append({"x": 7, "y": -3, "type": 3})
    site = site_of(imported(tmp_path, export))
    assert site.start == (3, 7)
    assert grid.find(site.cells, UP) == [(10, 4), (3, 7)]


def test_of_two_doors_on_a_cell_the_stairs_are_kept(tmp_path):
    export = watabou()
    export["doors"].append({"x": 10, "y": 0, "type": 4})
    result = imported(tmp_path, export)
    assert terrain(result)[6][12] == DOWN
    assert noted(result, "1 door shared a cell")


@pytest.mark.parametrize(("key_at", "locked"), [(2.5, True), (7.5, False)])
def test_the_special_door_is_locked_only_if_its_key_lies_before_it(key_at, locked, tmp_path):
    notes = [
        {"text": "A gate with a keyhole.", "ref": "1", "pos": {"x": 2.5, "y": 0.5}},
        {"text": "A key on a hook.", "ref": "2", "pos": {"x": key_at, "y": 0.5}},
    ]
    site = site_of(imported(tmp_path, with_door(5, notes=notes)))
    door = site.closure((7, 7))
    assert door.locked == locked
    assert [item for place in site.places.values() for item in place.items] == [door.key] * locked


def test_a_note_outside_any_room_is_not_lost(tmp_path):
    notes = [{"text": text, "pos": {"x": x, "y": 0.5}} for text, x in (("A sign.", 4.5), ("In rock.", 40))]
    result = imported(tmp_path, with_door(0, notes=notes))
    assert site_of(result).place((7, 7)).feature.text == "A sign."
    assert result.remarks == ["In rock."]


def test_more_rooms_than_characters(tmp_path):
    rects = [{"x": 1 + 3 * n, "y": 0, "w": 2, "h": 2} for n in range(120)]
    rects += [{"x": 3 * n, "y": 0, "w": 1, "h": 1} for n in range(120)]
    site = site_of(imported(tmp_path, {"rects": rects, "doors": []}))
    assert [site.room((3 + 3 * n, 2)).name for n in range(120)] == [f"Room {n}" for n in range(1, 121)]
