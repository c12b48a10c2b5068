"""The key of a room, and the numbers of rooms."""

import pytest

from crawler.documents.module import appendices, rooms
from crawler.documents.module.source import Source
from crawler.loading import adventures, assets
from tests.support.checking import adventure, level

THREE = "<A#B#C>\n..#.#.."


def source_of(*levels):
    made = adventure(*levels)
    return Source.of(made, assets.rule_set("lotfp", made))


def numbers(source):
    return [
        [(entry.label, entry.name) for entry in rooms.level_key(source, each) if entry.name]
        for each in source.sites
    ]


def named(*names):
    return "\n".join(f"{name}.room.name = '{name}'" for name in names)


def lines(entry):
    return [line.text for line in entry.lines()]


def test_numbers_run_on_through_the_levels_past_the_authors_own():
    above = level(THREE, f"{named(*'ABC')}\nA.room.number = '10a'\nC.room.number = 1")
    assert numbers(source_of(above, level("<A", named("A")))) == [
        [("1", "C"), ("2", "B"), ("10a", "A")],
        [("3", "A")],
    ]


def test_a_map_that_is_drawn_with_digits_keeps_them():
    digits = level("<7#2>\n..#..", named(*"72"))
    assert numbers(source_of(digits, digits)) == [[("2", "2"), ("7", "7")], [("8", "7"), ("9", "2")]]


CELL = """
A.room = { name = "Cell", text = "Straw.\\n\\nA drip.", notes = "The drip is a code." }
m.monsters = ["bear"]
t.trap = "dart"
D.door = { locked = true, key = "rope" }
[levels.legend.s.feature]
name = "statue"
[[levels.legend.s.feature.choices]]
label = "Turn it"
unless = "turned"
effects = [{ do = "flag", flag = "turned" }, { do = "open", place = "D" }]
"""
THINGS = """
[monsters.bear]
name = "bear"
glyph = "B"
stat_line = "AC 6 [13], HD 2+1 (10hp), Att 2 x claw (1d3), 1 x bite (1d6), MV 90' (30'), ML 9"
speaks = "local"
topics = [{ label = "Ask for honey", effects = [{ do = "items", items = ["larder"] }] }]
[tables]
larder = ["rope", "torch", "ration", "pearl", "garnet"]
[traps.dart]
name = "dart"
mechanism = "A thread."
text = "Twang."
effects = [{ do = "save", against = "poison", failed = [{ do = "die" }] }]
"""


@pytest.fixture
def cell(tmp_path):
    path = tmp_path / "cell.toml"
    path.write_text(
        f'title = "Cell"\n[[levels]]\ngrid = "<Am.D.\\nst..##"\n[levels.legend]{CELL}{THINGS}', "utf-8"
    )
    made = adventures.load(str(path))
    return Source.of(made, assets.rule_set("lotfp", made))


def test_one_room_can_be_had_by_itself_with_its_words_for_players_apart(cell):
    entry = rooms.key_at(cell, "1", (2, 2))
    assert entry == rooms.level_key(cell, "1")[0]
    assert [line.text for line in entry.lines() if line.is_read_aloud] == [
        "Straw.",
        "A drip.",
        "Found: A thread.",
        "Sprung: Twang.",
    ]
    assert {
        "The drip is a code.",
        "[Turn it] Only if <turned> is not ticked. Tick <turned>. Whatever is shut at point a opens.",
        "They save against poison.",
        "Failure: They die.",
        "Ways out: Locked door east (a).",
    } <= set(lines(entry))
    assert rooms.key_at(cell, "1", (6, 1)) is None


def test_a_stat_line_has_the_numbers_that_are_played(cell):
    """Descending 6 is three better than unarmoured, which is 12 here."""
    [stats] = [line for line in lines(rooms.key_at(cell, "1", (2, 1))) if line.startswith("Bear:")]
    assert "AC 15, HD 2+1 (10 hp)" in stats and "MV 30', Att 2 x claw (d3) and bite (d6), ML 9" in stats


def test_the_appendices_follow_what_is_named_to_the_end(cell):
    rooms.level_key(cell, "1")
    parts = appendices.appendices(cell)
    assert '[Ask for honey] Here for the taking: 1 roll on the table "larder".' in lines(parts["Monsters"][0])
    assert lines(parts["Tables"][0])[0] == "Roll d6, and again on more than 5."
    assert lines(parts["Checklist"][0]) == ["<turned> From: 1. Matters to: 1."]


def test_a_wandering_table_gives_the_faces_of_a_die():
    table = [{"kind": "rat", "count": "d6", "weight": 3}, {"sign": "Drip."}]
    source = source_of(level("<.", wandering={"chance": 2, "table": table}))
    assert lines(rooms.level_notes(source, "1"))[:3] == [
        "Wandering monsters. 2 in 6, every 2 turns. Roll d4.",
        "1-3: d6 grave rats",
        "4: Drip.",
    ]


def test_ground_that_will_change_is_lettered_even_in_a_room():
    flood = "{ on = 'enter', effects = [{ do = 'terrain', place = 'w', terrain = 'water' }] }"
    source = source_of(level("<A.w\n...w", f"{named('A')}\nA.triggers = [{flood}]\nw.terrain = 'floor'"))
    assert source.letters["1"] == {(4, 1): "a", (4, 2): "a"}
    assert "On entering: The ground at point a becomes water." in lines(rooms.key_at(source, "1", (2, 1)))
