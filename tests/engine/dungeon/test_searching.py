import random

import pytest

from crawler.core.geometry import within
from crawler.text import formatting
from crawler.world import grid, rooms
from tests.support.exploring import TURN, cited, drawn, file_of, rigged, seconds, trap
from tests.support.table import Table, hero

SPOT = (2, 1)
ROOM = "<.....\n" + "......\n" * 5


def cache(party=None, difficulty="normal"):
    hidden = {"items": ["pearl"], "difficulty": difficulty}
    return Table("<C", party=party, legend={"C": {"hidden": hidden}})


def expert(**pack):
    return hero("specialist", points={"search": 3}, pack=pack)


def trapped(who, **entry):
    return Table("<T", party=[who], legend={"T": {"trap": "snare"}}, traps={"snare": trap(**entry)})


@pytest.mark.rule("search.area", "skill.roll")
@pytest.mark.parametrize(
    ("who", "difficulty", "needed"),
    [(hero(), "normal", 1), (hero(), "easy", 2), (hero("elf"), "normal", 2), (expert(), "hard", 3)],
)
def test_a_search_is_a_secret_roll_that_may_be_repeated(who, difficulty, needed):
    table = cache([who], difficulty)
    table.load("search.area", needed + 1, needed)
    assert seconds(table, "search") == TURN
    assert not any(event.rolls for event in table.session.shown(table.events))
    assert {"search.area", "skill.roll"} <= cited(table)
    assert "take" not in table.offered()
    assert seconds(table, "search") == TURN
    assert "skill.roll" not in cited(table)
    assert "take" in table.offered()


@pytest.mark.rule("search.area")
@pytest.mark.parametrize(("members", "turns"), [(2, 5), (3, 3), (4, 3), (5, 2)])
def test_the_nine_squares_of_a_thirty_foot_room_are_shared_out(members, turns):
    table = Table(ROOM, party=[hero(pack={"torch": 1}), *file_of(members)[1:]])
    table.walk("se se")
    assert table.quote("search").seconds == turns * TURN
    assert seconds(table, "search") == turns * TURN
    assert len(table.rolls("search.area")) == 9


@pytest.mark.rule("skill.encumbered")
def test_the_unskilled_cannot_search_while_encumbered():
    assert cache([hero(pack={"pole": 2})]).refusal("search") == "too_laden_to_search"
    table = cache([hero(), hero(name="Bo", items={}, pack={"pole": 2})])
    table.do("search")
    assert "Bo is encumbered" in table.text()


def found_door(**secret):
    table = Table("<D.", legend={"D": {"door": {"secret": secret}}})
    assert (drawn(table, SPOT), table.refusal("move", dir="e")) == ("#", "blocked")
    table.load("search.area", 1)
    table.do("search")
    return table


@pytest.mark.rule("search.secret-door")
def test_finding_a_secret_door_does_not_tell_how_it_opens():
    table = found_door(catch="Press the owl.")
    assert "search.secret-door" in cited(table)
    assert "owl" not in table.text()
    assert table.refusal("open", at=SPOT) == "catch_unknown"
    table.load("search.secret-door", 4, 3)
    assert seconds(table, "move", dir="e") == TURN
    assert drawn(table, SPOT) == "$"
    table.do("catch", at=SPOT)
    assert "owl" in table.text()
    assert drawn(table, SPOT) == "'"


@pytest.mark.rule("search.secret-door")
def test_a_door_worked_from_elsewhere_has_no_catch():
    table = found_door(remote=True)
    table.load("search.secret-door", 1)
    table.do("catch", at=SPOT)
    assert drawn(table, SPOT) == "$"


@pytest.mark.rule("trap.find")
@pytest.mark.parametrize(
    ("who", "needed"), [(hero(), 1), (hero("elf"), 1), (expert(), 1), (expert(tools=1), 4)]
)
def test_search_skill_counts_against_traps_only_with_tools(who, needed):
    table = trapped(who)
    table.load("trap.find", needed + 1, needed)
    table.do("search")
    assert "search.trap" not in table.kinds()
    table.do("search")
    assert "trap.find" in cited(table)
    assert "a wire, set off by treading" in table.text()
    assert "Twang" not in table.text()
    assert "snare" not in table.text()


@pytest.mark.rule("trap.find")
def test_tools_in_a_companions_pack_do_not_help_to_find_a_trap():
    table = rigged(party=[expert(), hero(name="Bob", pack={"tools": 1})])
    table.load("trap.find", 6, 6)
    table.do("search", at=table.at("T"))
    assert [roll.check.needed for roll in table.rolls("trap.find")] == [1, 1]


@pytest.mark.rule("trap.magic")
@pytest.mark.parametrize("calling", ["cleric", "magic-user", "elf"])
def test_casters_sense_a_magical_trap_one_time_in_six(calling):
    table = trapped(hero(calling), magical=True)
    table.load("trap.magic", 2, 1)
    table.do("search")
    assert "trap.magic" not in cited(table)
    table.do("search")
    assert "trap.magic" in cited(table)


@pytest.mark.rule("trap.magic")
def test_search_never_finds_a_magical_trap():
    table = trapped(expert(tools=1), magical=True)
    for rule in ("trap.magic", "trap.find", "search.area"):
        table.load(rule, 1)
    table.do("search")
    assert "search.nothing" in table.kinds()


def test_the_quick_way_of_finding_a_room_agrees_with_the_slow():
    rng = random.Random(1)
    for _ in range(300):
        rows = ["".join(rng.choices("#.*:=~ ", [5, 12, 1, 1, 1, 1, 1], k=13)) for _ in range(9)]
        centre, radius = (rng.randrange(13), rng.randrange(9)), rng.randrange(1, 6)
        roomy = {at for at in within(centre, radius) if grid.is_roomy(rows, at)}
        slow = grid.flood(rows, [centre], roomy.__contains__)
        assert sorted(rooms.room_near(rows, [centre], centre, radius)) == sorted(slow)


def offer(table, **params):
    return formatting.offer(table.quote("search", **params))


@pytest.mark.rule("search.area")
def test_a_search_of_a_room_quotes_one_searchers_odds_and_reports_its_turns():
    table = Table("<...\n....")
    assert table.quote("search").chance == pytest.approx(1 / 6)
    assert "again" not in offer(table)
    table.do("search")
    assert "You search for 2 turns and find nothing" in table.text()
    assert "Search the room again" in offer(table)


@pytest.mark.rule("search.area")
def test_a_search_that_was_broken_off_goes_on_with_the_squares_not_yet_searched():
    table = Table("<C..\n....", legend={"C": {"hidden": {"items": ["pearl"]}}})
    table.load("search.area", 1)
    assert seconds(table, "search") == TURN
    assert table.quote("search").seconds == TURN
    assert "again" not in offer(table)


@pytest.mark.rule("search.area")
def test_a_room_is_searched_nearest_square_first():
    table = Table("C.....\n.....<", legend={"C": {"hidden": {"items": ["pearl"]}}})
    table.load("search.area", 1, 1, 1)
    assert seconds(table, "search") == 3 * TURN


@pytest.mark.rule("search.area", "trap.clue")
def test_a_square_with_a_clue_is_searched_first_and_the_find_stops_the_search():
    table = rigged("<.T...\n......", clue="Soot.")
    table.load("trap.find", 1)
    assert seconds(table, "search") == TURN
    assert [event.alert for event in table.events if event.phrase.key == "event.search.trap"] == [True]


@pytest.mark.rule("search.area")
@pytest.mark.parametrize(("way_in", "where"), [("'", "room"), (".", "passage")])
def test_a_room_is_searched_from_its_doorway_but_not_from_the_passage(way_in, where):
    table = Table(f"##...\n<{way_in}...\n##...")
    table.walk("e")
    assert f"Search the {where}" in offer(table)


@pytest.mark.rule("search.area")
def test_a_single_spot_can_be_searched_from_ten_feet():
    table = Table("<....")
    assert table.quote("search", at=(3, 1)).seconds == TURN
    assert table.refusal("search", at=(4, 1)) == "out_of_reach"


@pytest.mark.rule("trap.find")
def test_a_spot_quotes_the_whole_partys_odds_of_finding_a_trap():
    """Two tries at 1 in 6 are 11 in 36."""
    assert "31% for a trap" in offer(Table("<.", party=file_of(2)), at=SPOT)


@pytest.mark.rule("trap.find")
def test_finding_a_trap_does_not_find_the_cache_beside_it():
    table = rigged(place={"hidden": {"items": ["pearl"]}})
    table.load("search.area", 6)
    table.load("trap.find", 1)
    table.do("search", at=SPOT)
    assert "search.trap" in table.kinds() and "search.cache" not in table.kinds()
