import pytest

from crawler.core.errors import InputError
from tests.support.foreign_maps import ASCII, drawing, imported, noted, site_of, terrain

ONE_ROOM = ["#####", "#<..#", "#...#", "#####"]


def test_the_roguelike_legend_and_a_character_it_lacks(tmp_path):
    result = imported(tmp_path, ASCII)
    assert terrain(result)[1:-1] == ["#<..#...#", "#...+..>#", "#~~.S...#"]
    assert site_of(result).place((7, 3)).trap == "pit"
    assert drawing(result)[3][6] == "g"
    assert noted(result, "Unknown character g")


@pytest.mark.parametrize(
    "source",
    [
        "#####\n#   #\n#   #\n#####",
        "\n\n    #####  \n    #...#\n    #...#\n    #####\n\n",
        "\t#####\n\t#...#\n\t#...#\n\t#####",
        "### Level Two ###\n5 4\n```\n#####\n#...#\n#...#\n#####\n```\n# = wall\n. = floor",
        "XXXXX\nX...X\nX...X\nXXXXX",
        "11111\n10001\n10001\n11111",
        "+---+\n|...|\n|...|\n+---+",
        "+---+\n|   |\n|   |\n+---+",
        "╔═══╗\n║···║\n║···║\n╚═══╝",
        "█████\n█   █\n█   █\n█████",
        " #%%%#\n #...#\n #...#\n #####",
        "...\n...",
    ],
)
def test_many_ways_to_draw_one_room(source, tmp_path):
    assert terrain(imported(tmp_path, source)) == ONE_ROOM


def test_space_is_floor_inside_the_walls_only(tmp_path):
    result = imported(tmp_path, "  ####\n###  #\n#    #\n######")
    assert terrain(result) == ["######", "###<.#", "#....#", "######"]


def test_a_maze_with_a_gap_in_its_wall_keeps_its_floor(tmp_path):
    result = imported(tmp_path, "# ###\n#   #\n### #\n#   #\n#####")
    assert terrain(result) == ["#####", "#<###", "#...#", "###.#", "#...#", "#####"]


def test_with_ruled_walls_a_hash_is_a_corridor_and_a_cross_a_corner_or_door(tmp_path):
    cornered = "+--+   +--+\n|..####+..|\n+-#+   +--+"
    assert terrain(imported(tmp_path, cornered))[1:-1] == ["#<.....+..#", "##.########"]
    plain = "----   ----\n|..+###S.}|\n----   -+--"
    assert terrain(imported(tmp_path, plain))[1:-1] == ["#<.+...S.~#", "########+##"]


def test_a_lone_s_is_the_start_and_a_crowd_of_arrows_is_not_stairs(tmp_path):
    result = imported(tmp_path, "########\n#< > ^ #\n#<<>v S#\n########")
    assert terrain(result)[1:-1] == ["#......#", "#.....<#"]
    assert noted(result, "S=start")


def test_the_legend_overrides_every_guess(tmp_path):
    legend = {"#": "Floor", ".": "wall", "D": "secret door", "+": "start", "=": "water"}
    assert terrain(imported(tmp_path, ".......\n.#=D#+.\n.......", legend=legend))[1] == "#.~S.<#"


def test_space_can_be_made_floor_beside_dots(tmp_path):
    result = imported(tmp_path, " #####\n #. .#\n #####", legend={"space": "floor"})
    assert terrain(result)[1] == "#<..#"


def test_a_slip_in_the_legend_is_named(tmp_path):
    with pytest.raises(InputError, match="did you mean 'wall'"):
        imported(tmp_path, ASCII, legend={"X": "wal"})
    with pytest.raises(InputError, match="one character"):
        imported(tmp_path, ASCII, legend={"XY": "wall"})


def test_the_start_is_kept_beside_stairs_up(tmp_path):
    assert site_of(imported(tmp_path, "#####\n#<.@#\n#####")).start == (4, 2)


def test_a_chosen_start_is_not_behind_a_secret_door(tmp_path):
    assert terrain(imported(tmp_path, "#######\n#.S...#\n#######"))[1] == "#.S<..#"


def test_stairs_beyond_a_drop_are_kept_only_if_it_can_be_crossed(tmp_path):
    for row, kept in (("#@..X.>#", True), ("#@.XX.>#", False)):
        result = imported(tmp_path, f"########\n{row}\n########", legend={"X": "drop"})
        assert (">" in terrain(result)[1]) == kept


def test_corners_are_opened_unless_scale_one_is_asked_for(tmp_path):
    source = "######\n#@.###\n###.>#\n######"
    assert terrain(imported(tmp_path, source, scale=None))[1:-1] == ["#<..##", "###.>#"]
    assert terrain(imported(tmp_path, source, scale=1))[1:-1] == ["#<.###", "###..#"]


def test_a_tab_in_the_map_is_named_by_its_line(tmp_path):
    with pytest.raises(InputError, match=r"map\.txt:3: a tab"):
        imported(tmp_path, "\n#####\n#.\t.#\n#####")
