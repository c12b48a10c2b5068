from crawler.content.adventure import Door, Secret
from crawler.world import grid
from tests.support.foreign_maps import (
    TSV,
    donjon,
    donjon_with_prose,
    imported,
    noted,
    rooms,
    site_of,
    terrain,
)


def test_every_bit_becomes_its_door_or_stairs(tmp_path):
    result = imported(tmp_path, donjon("<,:,+,L,T,S,|,>"))
    site = site_of(result)
    assert terrain(result)[1] == "#<.:.+.+.+.S.|.>#"
    assert [site.closure((x, 2)).locked for x in (6, 8, 10)] == [False, True, False]
    assert result.adventure.traps[site.place((10, 2)).trap].trigger == "open"


def test_descriptions_find_their_doors_across_the_bleed(tmp_path):
    site = site_of(imported(tmp_path, donjon_with_prose()))
    assert site.place((5, 2)).door == Door(name="iron door", stuck=True, material="iron", difficulty="hard")
    assert site.place((5, 2)).trap == "gas-door"
    assert site.place((5, 4)).door == Door(Secret("A niche."), locked=True)


def test_corridor_marks_already_count_the_bleed(tmp_path):
    site = site_of(imported(tmp_path, donjon_with_prose()))
    assert site.place((6, 2)).feature.text == "Cobwebs hang here."
    assert site.place((8, 2)).trap == "arrow-trap-floor"


def test_players_get_the_description_and_the_referee_the_rest(tmp_path):
    result = imported(tmp_path, donjon_with_prose())
    assert (result.adventure.title, result.adventure.intro) == ("The Pit", "Dug by gnomes.")
    assert rooms(result) == {"Room 1": "A well.", "Room 2": ""}
    assert "Room 1, monster: Two ogres (cr 2); Treasure: 9 gp" in result.remarks
    assert "Wandering monsters, 1: A lost owlbear" in result.remarks


def test_with_no_stairs_the_way_in_is_the_far_end_of_an_exit(tmp_path):
    site = site_of(imported(tmp_path, donjon_with_prose()))
    assert site.start == (2, 6)
    assert site.stairs == {(2, 6): None}


def test_a_cavern_starts_in_its_largest_part_and_keys_nothing_sealed_off(tmp_path):
    cavern = donjon("22##111", "22#1111", ">##11#1", rooms=[None, {"id": 1}, {"id": 2}])
    result = imported(tmp_path, cavern)
    assert terrain(result)[1:-1] == ["#..##<..#", "#..#....#", "#.##..#.#"]
    assert list(rooms(result)) == ["Room 1"]
    assert noted(result, "5 cells are sealed off")
    assert noted(result, "Room 2 has no free floor")


def test_a_secret_door_is_flush_with_the_wall_it_is_found_in(tmp_path):
    for row, doubled in (("<,S,", "#<...S...#"), (",S,<", "#...S..<.#")):
        assert terrain(imported(tmp_path, donjon(row), scale=2))[1] == doubled


def test_tsv_keeps_positions_and_counts_each_flight_once(tmp_path):
    result = imported(tmp_path, TSV)
    assert terrain(result)[1:-1] == ["####...S.#", "#<.+...#.#", "####...|.#", "########.#", "########>#"]
    assert list(rooms(result)) == ["Room 1"]


def test_tsv_of_floor_alone_gets_a_way_in_and_names_strange_tokens(tmp_path):
    result = imported(tmp_path, "\tF\tF\nF\tF\tQ")
    assert terrain(result)[1:-1] == ["##<.#", "#...#"]
    assert noted(result, "Unknown tokens became floor: Q.")


def test_doors_are_not_multiplied_by_the_scale(tmp_path):
    for scale in (2, 3, 5):
        cells = site_of(imported(tmp_path, TSV, scale)).cells
        assert [len(grid.find(cells, glyph)) for glyph in "+S|<>"] == [1] * 5
