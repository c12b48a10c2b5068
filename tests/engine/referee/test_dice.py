"""Setting the next die, and typing in the table's real ones."""

import pytest

from crawler.session import restoring, saving
from crawler.text.catalogue import sentence
from tests.support.table import Table, hero, monster

STUCK = {"D": {"door": {"stuck": True}}}


def faces(table):
    return [roll.faces for event in table.events for roll in event.rolls]


def duel(**more):
    """Ann has the first blow at an orc of 10 hit points and armour class 12."""
    party = [hero(items={"sword": 1, "torch": 1, "tinderbox": 1})]
    dice = {"fight.surprise": [6, 6], "fight.initiative-each": [6, 1]}
    orcs = {"orc": monster(stats={"ac": 12})}
    return Table("#<o#", legend={"o": {"monsters": ["orc"]}}, monsters=orcs, party=party, dice=dice, **more)


@pytest.mark.parametrize(("face", "opens"), [(1, True), (2, False)])
def test_the_next_die_shows_what_was_set(face, opens):
    table = Table("#<D.#", legend=STUCK)
    table.do("open", at=table.at("D"))
    table.do("ref.dice", faces=[face])
    assert "the next die will show" in table.text() and table.session.assisted
    table.do("force", at=table.at("D"), tries=1)
    assert faces(table) == [[face]] and ("door.forced" in table.kinds()) == opens


def test_a_set_die_waits_for_one_of_its_kind():
    table = duel()
    table.do("ref.dice", faces=[8], sides=8)
    table.load("fight.attack", 15)
    table.do("attack", target=table.foes[0].id)
    assert table.foes[0].hp == 2


def test_a_secret_roll_takes_only_a_die_set_for_it():
    table = Table("#<.S.#")
    table.do("ref.dice", faces=[1], secret=True)
    table.walk("e")
    table.do("search")
    assert "search.door" in table.kinds()


def test_a_face_must_be_on_its_die():
    assert Table("#<#").refusal("ref.dice", faces=[7], sides=6) == "faces"


def test_the_table_is_asked_for_each_roll_in_turn_and_the_question_can_be_saved(tmp_path):
    table = duel()
    table.do("ref.mode", table_dice="open")
    table.do("attack", target=table.foes[0].id)
    assert (table.view.mode, table.state.pending.check.sides, table.state.pending.roller) == (
        "dice",
        20,
        "Ann",
    )
    assert table.refusal("roll", faces=[21]) == table.refusal("roll", faces=[3, 4]) == "faces"
    table.do("roll", faces=[15])
    saving.save(table.session, tmp_path / "game.toml")
    table.session = restoring.load(tmp_path / "game.toml")
    assert (table.state.pending.check.sides, table.foes[0].hp) == (8, 10)
    table.do("roll", faces=[7])
    assert table.foes[0].hp == 3 and faces(table)[:2] == [[15], [7]]


@pytest.mark.parametrize("switched_off", [False, True])
def test_leaving_every_roll_to_the_game_plays_the_same_game(switched_off):
    usual, asked = duel(), duel()
    usual.do("auto")
    asked.do("ref.mode", table_dice="all")
    told = asked.do("auto")
    if switched_off:
        asked.do("ref.mode", table_dice="off")
    while asked.view.mode == "dice":
        told += asked.do("roll")
    asked.do("ref.mode", table_dice="off")
    assert told == usual.events and asked.state == usual.state


@pytest.mark.parametrize(("setting", "mode"), [("open", "explore"), ("all", "dice")])
def test_secret_rolls_are_asked_for_only_if_wanted(setting, mode):
    table = Table("#<S.#")
    table.do("ref.mode", table_dice=setting)
    table.do("search")
    assert table.view.mode == mode


def test_the_table_is_told_that_a_die_is_for_initiative():
    table = duel()
    table.do("ref.mode", table_dice="open")
    table.do("auto")
    for _ in range(2):
        table.do("roll", faces=[1])
    assert sentence(table.state.pending.prompt(table.ctx)) == "Roll d6 for Ann: initiative."
