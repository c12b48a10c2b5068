"""What is said of the ground, and going by name."""

import random

import pytest

from tests.support.plain import Listener
from tests.support.secrets import GIVEAWAYS, PLAIN, SECRET, SECRETS, SHARED, world
from tests.support.set_pieces import TOLL, trigger
from tests.support.table import MAPPING, Table, hero

CELLAR = """
<...#######
.H..+.....#
...G#####.#
##+######.#
##.####...V
#######...>
"""
LEGEND = {
    "H": {"room": {"name": "Hall", "text": "Bare."}},
    "V": {"room": {"name": "Vault"}},
    "G": {"items": [{"kind": "rope"}]},
}


@pytest.fixture
def table():
    return Table(CELLAR, party=[hero(items=MAPPING)], legend=LEGEND, below=[{"name": "Crypt", "grid": "<.."}])


def test_a_room_is_told_with_its_size_exits_and_things(table):
    said = Listener(table.session).opening
    assert "Hall: 20 feet east to west by 15 feet north to south." in said
    assert "A shut door in the east wall, 20 feet east, unexplored" in said
    assert "A shut door in the south wall, 15 feet south-east, unexplored" in said
    assert "rope, 15 feet south-east" in said.lower()
    assert "Vault" not in said


def test_a_passage_is_run_round_its_bend_and_rooms_are_gone_to_by_name(table):
    play = Listener(table.session)
    assert "A passage, running 25 feet east to the dark." in play("go east door")
    assert "You see stairs down." in play("run east")
    assert "Vault" in play("run east")
    assert table.ctx.leader.at[0] == 10
    play("down", "down")
    assert table.view.level == "Crypt"
    assert "Stairs up, here, to " in play("exits")
    play("up", "go hall")
    assert table.view.room == "Hall"
    assert "20 feet" not in play("look rope")
    assert "to a passage that leads to Vault" in play("exits")


def test_numbers_hold_within_a_room_and_nothing_is_said_twice(table):
    play = Listener(table.session)
    door = next(line for line in play.opening.splitlines() if "south wall" in line).partition(".")[0]
    assert play("e").splitlines()[0] == "East. Ahead: 10 feet to a wall."
    assert not any(word in play("w") for word in ("door", "hit points", "Hall"))
    play(door)
    assert table.ctx.leader.at == (3, 5)


def test_a_place_can_be_given_in_feet(table):
    play = Listener(table.session)
    assert "rope" in play("look 15 east 10 south")
    play("go 10 east 5 south")
    assert table.ctx.leader.at == (3, 2)


def test_slips_are_met_with_a_guess_and_change_nothing(table):
    play = Listener(table.session)
    assert play("serch") == "Did you mean search?"
    assert "rope" in play("go roep")
    assert play("go door").startswith("Which?")
    assert not table.session.commands
    play("sea")
    assert table.session.commands == ['{"do":"search"}']


def test_dice_and_rules_wait_to_be_asked_for():
    table = Table("<D.", party=[hero(str=13)], legend={"D": {"door": {"stuck": True}}})
    play = Listener(table.session)
    table.load("door.stuck", 2)
    said = play("e", "force")
    assert "forces" in said and "d6" not in said and "door.stuck" not in said
    said = play("why")
    assert "d6 showed 2. It needed 2 or less, from 1 base and 1 STR." in said
    assert "Rule: Stuck doors." in said
    assert "[time.units]" in play("verbosity full", "wait")
    assert Listener(table.session).game.verbosity == "full"


@pytest.mark.parametrize("seed", range(2))
def test_two_worlds_that_differ_in_secrets_sound_the_same(seed):
    tables = [world(PLAIN, SHARED, seed), world(SECRET, SHARED | SECRETS, seed)]
    for table in tables:
        table.load("search.area", *[6] * 80)
        table.load("trap.find", *[6] * 80)
    plain, secret = (Listener(table.session) for table in tables)
    assert plain.opening == secret.opening
    asked = [
        "look",
        "exits",
        "things",
        "rooms",
        "foes",
        "look east",
        "go vault",
        "look 25 east 5 south",
        "map",
    ]
    rng, played = random.Random(seed), 0
    for line in [
        "go 20 east",
        "s",
        "search",
        *rng.choices(["explore", "2", "3", "run s", "run e", "f"], k=12),
    ]:
        said = plain(line), secret(line)
        if GIVEAWAYS & {event.phrase.key.removeprefix("event.") for event in tables[1].session.log}:
            break
        assert said[0] == said[1], line
        assert [*map(plain, asked)] == [*map(secret, asked)], line
        played += 1
    assert played >= 3


def test_a_secret_door_is_an_exit_once_it_is_found():
    table = world(SECRET, SHARED | SECRETS, 1)
    play = Listener(table.session)
    assert "secret" not in play("go 20 east", "s", "exits")
    table.load("search.area", 1, 1)
    assert "A secret door in the east wall, 5 feet east" in play("search at 5 east")


def test_a_question_is_put_once_and_again_on_request():
    play = Listener(Table("#<T.#", legend={"T": trigger("step", TOLL)}).session)
    assert play("e").count("A hand reaches out.") == 1
    assert play("list").count("A hand reaches out.") == 1


@pytest.mark.parametrize("line", ["go hall", "look hall"])
def test_naming_the_room_that_you_are_in_says_so(table, line):
    assert Listener(table.session)(line) == "You are in Hall now. Type look to hear of it."
