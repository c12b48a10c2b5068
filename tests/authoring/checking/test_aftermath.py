"""Walls that fall, and keys that are spent."""

import pytest

from tests.support.checking import findings, level, lever, lock, verdict

WALL = '{ do = "terrain", place = "w", terrain = "wall" }'
FLOOR = '{ do = "terrain", place = "w", terrain = "floor" }'
GAP = 'w.terrain = "floor"\n'
PLATE = GAP + f't.triggers = [{{ on = "step", effects = [{WALL}] }}]\n'
BELOW = level("<..")
SLAB = f"""[traps.slab]
name = "slab"
mechanism = "a wire"
text = "It drops."
trigger = "take"
effects = [{WALL}]"""


def messages(*levels, top=""):
    return " ".join(found.message for found in findings(*levels, top=top))


@pytest.mark.parametrize(
    ("grid", "lost"), [("<..k..w..D.>", 'no way to level "2"'), ("<w......k.D>", "no way out")]
)
def test_taking_a_key_drops_a_slab(grid, lost):
    legend = GAP + lock("D", "red") + 'k = { items = ["red"], trap = "slab" }'
    assert lost in messages(level(grid, legend), BELOW, top=SLAB)


@pytest.mark.parametrize("grid", ["<..w..t..<", "<..t..>\n#w#####\n#.#####", "<.w.t.>\n#.###.#\n#.....#"])
def test_a_wall_with_another_way_or_before_a_side_room_is_fair(grid):
    assert verdict(level(grid, PLATE), *([BELOW] if ">" in grid else [])) == []


def test_a_lever_helps_only_on_the_partys_side():
    assert verdict(level("<...w.t.L", PLATE + lever("L", FLOOR))) == []
    assert verdict(level("<L..w.t..", PLATE + lever("L", FLOOR))) == ["warning walled-off"]


def test_a_door_opened_on_the_way_in_stays_open():
    door = "D.door = { secret = { remote = true } }\n" + lever("L", '{ do = "open", place = "D" }')
    assert verdict(level("<L..D..t..w.", PLATE + door)) == []


def test_a_flag_is_traced_to_where_it_is_set():
    trigger = f'w.triggers = [{{ on = "flag", flag = "f", effects = [{WALL}] }}]\n'
    legend = trigger + lever("L", '{ do = "flag", flag = "f" }')
    assert verdict(level("<L...w...", legend)) == []
    assert verdict(level("<....w..L", legend)) == ["warning walled-off"]


def test_a_timer_may_find_the_party_on_either_side():
    legend = f'w.triggers = [{{ on = "time", turns = 3, effects = [{WALL}] }}]'
    assert "no way out" in messages(level("<..w..", legend))


def test_an_ending_behind_the_wall():
    legend = PLATE + lever("E", '{ do = "ending", title = "Won" }')
    assert "no way to the ending" in messages(level("<.t..w..E", legend))


def slot(name, door, spends=1):
    opens = f'{{ do = "open", place = "{door}" }}'
    remote = f"{door}.door = {{ secret = {{ remote = true }} }}\n"
    return remote + lever(name, opens, choice=f'needs = "red", spends = {spends},')


def keys(count):
    return f'k.items = [{{ kind = "red", count = {count} }}]\n'


@pytest.mark.parametrize(
    ("count", "spends", "expected"),
    [(1, 1, ["warning key-spent"]), (2, 1, []), (2, 2, ["warning key-spent"]), (3, 2, []), (1, 0, [])],
)
def test_two_locks_in_a_row(count, spends, expected):
    legend = keys(count) + slot("a", "A", min(spends, 1)) + slot("b", "B", spends)
    assert verdict(level("<k.a.A..b.B.>", legend), BELOW) == expected


def test_two_keys_and_three_locks():
    legend = keys(2) + slot("a", "A") + slot("b", "B") + slot("c", "C")
    assert verdict(level("..C.c.<k.a.A..b.B.>", legend), BELOW) == ["warning key-spent"]


GIFT = lever("g", '{ do = "noise" }', choice='needs = "red", spends = 1,')


def test_a_key_given_away_before_its_door():
    legend = keys(1) + GIFT + lock("D", "red")
    assert 'uses up the red key, and without it level "2"' in messages(level("<k.g..D..>", legend), BELOW)
    assert verdict(level("<k..D..g..>", legend), BELOW) == []


def test_what_is_sold_or_can_be_had_again_is_never_short():
    legend = GIFT + lock("D", "red")
    assert verdict(level("<k.g..D..>", keys(1) + legend), BELOW, top="town.prices.red = 5") == []
    well = lever("k", '{ do = "items", items = ["red"] }', choice="once = false,")
    assert verdict(level("<k.g..D..>", well + legend), BELOW) == []


def test_one_item_may_buy_either_of_two_endings():
    cost = 'needs = "red", spends = 1,'
    endings = [lever(name, f'{{ do = "ending", title = "{name}" }}', choice=cost) for name in "ab"]
    assert verdict(level("<k.a..b", keys(1) + "".join(endings))) == []
