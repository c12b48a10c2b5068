"""Traps, threat and treasure."""

import pytest

from tests.support.checking import level, lever, verdict

DIE = "{ do = 'save', against = 'poison', failed = [{ do = 'die' }] }"


def trap(effect=DIE, keys="clue = 'Bones.', answers = ['pole']"):
    return f"traps.t = {{ name = 'trap', mechanism = '', text = '', effects = [{effect}], {keys} }}\n"


def hoard(silver):
    return f"x.items = [{{ kind = 'sp', count = {silver} }}]\n"


def ghouls(count):
    return f"m.monsters = [{{ kind = 'ghoul', count = '{count}' }}]\n"


@pytest.mark.parametrize(
    ("effect", "party_level", "lethal"),
    [
        (DIE, 20, True),
        ("{ do = 'damage', dice = 'd2' }", 1, False),
        ("{ do = 'damage', dice = '2d6' }", 1, True),
        ("{ do = 'damage', dice = '2d6' }", 9, False),
        (", ".join(["{ do = 'damage', dice = 'd2' }"] * 6), 1, True),
        ("{ do = 'fall', feet = 30 }", 1, True),
        ("{ do = 'weaken', ability = 'strength', dice = 20 }", 1, True),
        ("{ do = 'condition', condition = 'asleep' }", 1, False),
    ],
)
def test_only_a_lethal_trap_needs_a_clue(effect, party_level, lethal):
    top = trap(effect, "answers = ['pole']") + f"party_level = {party_level}"
    assert verdict(level("<.t.", "t.trap = 't'"), top=top) == ["warning trap-no-clue"] * lethal
    assert verdict(level("<.t.", "t = { trap = 't', clue = 'Bones.' }"), top=top) == []


def test_a_lethal_trap_needs_a_tool_or_a_way_round():
    bare = trap(keys="clue = 'Bones.'")
    assert verdict(level("<.t.", "t.trap = 't'"), top=trap()) == []
    assert verdict(level("<.t.", "t.trap = 't'"), top=bare) == ["warning trap-no-answer"]
    assert verdict(level("<.t.\n....", "t.trap = 't'"), top=bare) == []
    assert verdict(level("<.t\n##.", "t.trap = 't'"), top=bare) == []
    assert verdict(level("<.t.\n..t.", "t.trap = 't'"), top=bare) == ["warning trap-no-answer"]


def test_swapping_a_weight_takes_dice():
    top = trap(keys="clue = 'Bones.', trigger = 'take', answers = ['swap']")
    assert verdict(level("<.t", "t = { trap = 't', items = ['rope'] }"), top=top) == [
        "warning trap-no-answer"
    ]


def test_a_band_is_weighed_against_the_party_and_the_depth():
    assert verdict(level("<m", ghouls(2))) == []
    assert verdict(level("<m", ghouls("2d6"))) == ["warning deadly-band"]
    assert verdict(level("<m", ghouls("2d6")), top="party_level = 4") == []
    assert verdict(level("<>"), level("<>"), level("<m", ghouls("2d6"))) == []


def test_spawned_and_wandering_monsters_are_weighed():
    spawn = "{ do = 'spawn', monsters = [{ kind = 'ghoul', count = 9 }] }"
    assert verdict(level("<l", lever("l", spawn))) == ["warning deadly-band"]
    table = ["rat", {"kind": "ghoul", "count": 9}]
    assert verdict(level("<.", wandering={"table": table})) == ["warning deadly-wanderers"]
    assert verdict(level("<.", wandering={"table": table, "chance": 0})) == []


def test_stats_for_one_rule_set_count():
    top = "monsters.ox = { name = 'ox', glyph = 'o', attacks = [{ name = 'horn' }], stats.d12.hp = 5000 }"
    assert verdict(level("<m", "m.monsters = ['ox']"), top=top) == ["warning deadly-band"]


@pytest.mark.parametrize(
    ("silver", "party_level", "expected"),
    [
        (500, 1, []),
        (5, 1, ["warning too-little-treasure"]),
        (500, 10, ["warning too-little-treasure"]),
        (90_000, 1, ["warning too-much-treasure"]),
        (90_000, 5, []),
    ],
)
def test_treasure_is_weighed_against_the_party(silver, party_level, expected):
    assert verdict(level("<mx", ghouls(1) + hoard(silver)), top=f"party_level = {party_level}") == expected


def test_an_unstocked_map_is_not_poor():
    assert verdict(level("<m", ghouls(1))) == []
    assert verdict(level("<x", hoard(1))) == []
