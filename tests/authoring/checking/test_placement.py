import pytest

from tests.support.checking import findings, level, verdict

HALL = "<....\n#####\n#####"
NOISE = 'effects = [{ do = "noise" }]'
UNDERFOOT = [
    'trap = "pit"',
    f'triggers = [{{ on = "step", {NOISE} }}]',
    f'triggers = [{{ on = "enter", {NOISE} }}]',
    'douses = "drip"',
]
ON_A_WALL = [
    'feature = { name = "lever" }',
    'hidden = { items = ["torch"] }',
    "light = 10",
    'clue = "Scratches."',
    'masonry = "Newer work."',
]


def placed(part, *cells):
    return level(HALL, f"x = {{ at = {[list(at) for at in cells]}, {part} }}")


@pytest.mark.parametrize("part", UNDERFOOT)
def test_what_is_trodden_on_needs_floor(part):
    assert verdict(placed(part, (3, 1))) == []
    assert verdict(placed(part, (3, 2))) == verdict(placed(part, (3, 3))) == ["error in-rock"]
    assert verdict(placed(part, (3, 1), (3, 2))) == ["warning in-rock"]


@pytest.mark.parametrize("part", ON_A_WALL)
def test_other_things_may_be_on_a_wall_but_not_deep_in_it(part):
    assert verdict(placed(part, (3, 2))) == []
    (found,) = findings(placed(part, (3, 3)))
    assert (found.code, found.cell) == ("in-rock", (3, 3)) and "[3, 3]" in found.message


def test_a_timer_may_stand_anywhere():
    assert verdict(placed(f'triggers = [{{ on = "time", turns = 2, {NOISE} }}]', (3, 3))) == []


def test_a_wall_that_gives_way_may_hide_a_trap():
    opens = '{ on = "step", effects = [{ do = "terrain", place = "x", terrain = "floor" }] }'
    assert verdict(level("<.tx", f't.triggers = [{opens}]\nx = {{ terrain = "wall", trap = "pit" }}')) == []


ROOMS = 'A.room = { name = "Porch" }\nB.room = { name = "Hall" }'


@pytest.mark.parametrize("grid", ["<.A....B.\n.........", "<.AB.\n....."])
def test_two_keys_in_one_space(grid):
    (found,) = findings(level(grid, ROOMS))
    assert found.code == "merged-rooms" and '"Porch" and "Hall"' in found.message


@pytest.mark.parametrize("grid", ["<.A.:.B.\n....#...", "<.A...B.\n...##...", "<.AB....\n..A....."])
def test_rooms_that_are_parted_or_painted(grid):
    assert verdict(level(grid, ROOMS)) == []
