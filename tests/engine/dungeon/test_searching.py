import random

import pytest

from crawler.core.geometry import within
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
