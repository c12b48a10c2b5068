"""Keys, levers and flags, and ways on that hang on luck."""

import pytest

from tests.support.checking import findings, level, lever, lock, verdict

RED, BLUE = "r.items = ['red']\n", "b.items = ['blue']\n"
GIVE_RED = "{ do = 'items', items = ['red'] }"
OPEN = "{ do = 'open', place = 'D' }"
REMOTE = "D.door.secret.remote = true\n"
WARDEN = (
    "monsters.warden = { name = 'warden', glyph = 'w', attacks = [{ name = 'fist' }], carries = ['red'] }"
)


@pytest.mark.parametrize(
    ("drawing", "expected"),
    [
        ("<r.R.>", []),
        ("<..R.r", ["warning key-behind-door"]),
        ("<..R.r>", ["error key-behind-door"]),
        ("<..R.r>\n.#####.\n.......", []),
    ],
)
def test_a_key_behind_its_own_door(drawing, expected):
    assert verdict(level(drawing, lock("R", "red") + RED)) == expected


def test_it_is_an_error_if_nothing_else_opens_the_door():
    legend = "R.door = { locked = true, key = 'red', material = 'iron', difficulty = 'extreme' }\n" + RED
    assert verdict(level("<..R.r", legend)) == ["warning key-behind-door"]
    assert "error key-missing" in verdict(level("<..R.r", legend), top="town.lacks = ['pick']")


def test_chains_of_keys():
    legend = lock("R", "red") + lock("B", "blue") + RED + BLUE
    assert verdict(level("b.R.<r.B.>", legend)) == []
    assert verdict(level("b.R.<..B.r>", legend)) == ["error key-behind-door"]
    (found,) = findings(level(".R.<.B.rb", legend))
    assert found.key == ("levels", 0, "legend", "B", "door")
    assert "blue key" in found.message


def test_a_key_may_be_on_another_level():
    assert verdict(level("R.<.>", lock("R", "red")), level("<r", RED)) == []
    assert verdict(level("<.R.>", lock("R", "red")), level("<r", RED)) == ["error key-behind-door"]


def test_a_key_in_its_own_chest():
    assert verdict(level("<.r", RED + "r.chest = { locked = true, key = 'red' }")) == [
        "warning key-behind-door"
    ]


def test_a_key_that_is_nowhere():
    assert verdict(level("<.R..", lock("R", "red"))) == ["warning key-missing"]
    assert verdict(level("<.R.>", lock("R", "red"))) == ["error key-missing"]


@pytest.mark.parametrize(
    ("source", "sure"),
    [
        (RED + "r.chest = {}", True),
        (RED + "r.chest.locked = true", False),
        ("r.monsters = ['warden']", True),
        ("r.hidden.items = ['red']", False),
        (lever("r", GIVE_RED), True),
        (lever("r", GIVE_RED, choice="needs = 'rope',"), True),
        (lever("r", "{ do = 'spawn', monsters = ['warden'] }"), True),
        (lever("r", f"{{ do = 'check', skill = 'tinker', passed = [{GIVE_RED}] }}"), False),
        (
            lever(
                "r", f"{{ do = 'check', skill = 'tinker', passed = [{GIVE_RED}] }}", choice="once = false,"
            ),
            True,
        ),
    ],
)
def test_keys_are_followed_through(source, sure):
    legend = lock("R", "red") + source
    assert verdict(level("<r..R.>", legend), top=WARDEN) == ([] if sure else ["warning only-way"])
    assert verdict(level("<..R.r>", legend), top=WARDEN) == ["error key-behind-door"]


def test_a_key_that_only_wanderers_carry_is_luck():
    drawn = level("<.R.>", lock("R", "red"), wandering={"table": ["warden"]})
    assert verdict(drawn, top=WARDEN) == ["warning only-way"]


@pytest.mark.parametrize("glyph", "S|=_&L")
def test_the_only_way_on_must_not_hang_on_luck(glyph):
    legend = "L.door.locked = true" if glyph == "L" else ""
    (found,) = findings(level(f"<.{glyph}.>", legend), level("<.>"))
    assert (found.severity, found.code, found.cell) == ("warning", "only-way", (3, 1))
    assert verdict(level(f">.<.{glyph}.>", legend), level("<.<")) == []


def test_a_stuck_door_gives_in_the_end():
    assert verdict(level("<.D.>", "D.door.stuck = true")) == []


@pytest.mark.parametrize("door", [REMOTE, "D.door.portcullis = true\n", "D.door.locked = true\n"])
def test_a_lever_on_the_way_makes_it_sure(door):
    assert verdict(level("<l.D.>", door + lever("l", OPEN))) == []


def test_a_remote_door_needs_something_to_open_it():
    assert verdict(level("<.D..", REMOTE)) == ["warning never-opened"]
    assert verdict(level("<.D.>", REMOTE)) == ["error never-opened"]
    (found,) = findings(level("<.D.l", REMOTE + lever("l", OPEN)))
    assert "lies behind it" in found.message


def test_flags_are_followed_across_levels():
    gate = level("D.l<>", REMOTE + lever("l", OPEN, choice="flag = 'oiled',"))
    assert verdict(gate, level("<l", lever("l", "{ do = 'flag', flag = 'oiled' }"))) == []
    found = findings(gate, level("<l", lever("l", "{ do = 'flag', flag = 'oyled' }")))
    assert [each.code for each in found] == ["never-opened", "flag-never-set"]
    assert "did you mean 'oyled'" in found[1].message


def test_a_flag_that_waits_on_itself_is_never_set():
    legend = lever("l", "{ do = 'if', flag = 'a', then = [{ do = 'flag', flag = 'a' }] }")
    assert verdict(level("<l", legend)) == ["warning flag-never-set"]


def test_unless_tests_a_flag_too():
    assert verdict(level("<l", lever("l", choice="unless = 'a',"))) == ["warning flag-never-set"]
    assert verdict(level("<l", lever("l", "{ do = 'flag', flag = 'a' }", choice="unless = 'a',"))) == []


def test_a_choice_needs_an_item_that_can_be_had():
    legend = lever("l", choice="needs = 'red',")
    assert verdict(level("<l", legend)) == ["warning item-missing"]
    assert verdict(level("<lr", legend + RED)) == []
