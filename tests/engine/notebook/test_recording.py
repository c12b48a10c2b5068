"""The notebook fills itself with what the party is told, and with nothing else."""

import pytest

from crawler.frontend import notebook
from crawler.session import restoring
from tests.support.encounters import member
from tests.support.paths import ROOT
from tests.support.set_pieces import flag, says, trigger
from tests.support.soak.invariants import reloaded
from tests.support.table import Table, monster

TOPICS = [
    {"label": "Ask the way", "effects": [says("Go north, and mind the step."), flag("asked")]},
    {"label": "Ask again", "flag": "asked", "effects": [says("Still north."), flag("thanked")]},
]
NAMED = {
    "clues": {"way": {"name": "It is north", "text": "Everyone says so.", "flag": "asked"}},
    "tasks": {
        "go": {
            "name": "Ask twice",
            "text": "To be sure.",
            "flag": "asked",
            "done": ["thanked"],
            "giver": "clerk",
        }
    },
}


def office(rules="lotfp", **content):
    clerk = monster(
        "clerk", rules=rules, temper="mild", speaks="local", topics=TOPICS, rumours=["It floods."]
    )
    clerk["stats"] = {}
    legend = {"c": {"monsters": ["clerk"], "room": {"name": "Office"}}}
    return Table(
        "<.c\n...\n...",
        rules=rules,
        party=[member(rules)],
        legend=legend,
        monsters={"clerk": clerk},
        dice={"meet.reaction": [5, 5], "d12.reaction": [5, 5]},
        **content,
    )


def clue(table, text):
    [found] = [entry for entry in notebook.clues(table.session) if entry.text == text]
    return found


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_what_someone_says_is_kept_word_for_word_with_who_and_where(rules):
    table = office(rules)
    table.do("broach", topic=0)
    heard = clue(table, "Go north, and mind the step.")
    assert (heard.title, heard.sort, heard.at) == ("The clerk", "heard", (1, 1))
    assert heard.where.startswith("Office")
    [clerk] = notebook.people(table.session)
    assert {"You chose: Ask the way", "Go north, and mind the step."} <= set(clerk.details)
    assert "Still north." not in str(notebook.sections(table.session))
    assert notebook.sections(reloaded(table.session)) == notebook.sections(table.session)


def test_a_rumour_is_put_down_to_whoever_told_it():
    table = office()
    table.do("ask")
    assert (clue(table, "It floods.").title, clue(table, "It floods.").sort) == ("The clerk", "rumour")


def test_writing_is_kept_once_and_only_when_it_has_been_read():
    table = Table("<w", legend={"w": {"feature": {"name": "slab", "writing": {"text": "KEEP OUT"}}}})
    assert "KEEP OUT" not in str(notebook.sections(table.session))
    table.do("read", at=table.at("w"))
    table.do("read", at=table.at("w"))
    assert clue(table, "KEEP OUT").title == "The slab"


def test_named_clues_and_tasks_wait_for_their_flags():
    table = office(**NAMED)
    assert "It is north" not in str(notebook.sections(table.session))
    table.do("broach", topic=0)
    assert notebook.clues(table.session)[0].title == "It is north"
    assert {"notebook.clue", "notebook.task"} <= set(table.kinds())
    assert "Ask twice" in [lead.title for lead in notebook.open_leads(table.session)]
    assert "Promised: Ask twice. To be sure." in notebook.people(table.session)[0].details
    table.do("broach", topic=1)
    assert notebook.open_leads(table.session) == []


def test_a_task_that_is_closed_by_the_choice_that_opens_it_is_never_entered():
    table = Table("<t", legend={"t": trigger("step", flag("asked"), flag("thanked"))}, **NAMED)
    table.walk("e")
    assert "notebook.clue" in table.kinds() and "notebook.task" not in table.kinds()


def test_a_note_takes_no_time_and_leaves_the_question_open():
    table = office()
    clock, asked = table.state.clock, table.state.pending
    table.do("note", text=" Liar? ")
    table.do("note", text="Desk", at=[2, 1])
    assert (table.state.clock, table.state.pending) == (clock, asked)
    assert [(note.text, note.at) for note in notebook.own_notes(table.session)] == [
        ("Desk", (2, 1)),
        ("Liar?", None),
    ]
    table.do("erase_note", note=0)
    assert [note.text for note in notebook.own_notes(table.session)] == ["Desk"]


def test_a_bad_note_is_refused():
    table = Table("<.#.")
    assert table.refusal("note", text=" ") == "empty_note"
    assert table.refusal("note", text="x" * 501) == "long_note"
    for where in ({"at": [4, 1]}, {"at": [99, 99]}, {"at": [-1, -1]}, {"at": [1, 1], "level": "attic"}):
        assert table.refusal("note", text="x", **where) == "nowhere_to_pin"
    assert table.refusal("erase_note", note=0) == "no_such_note"


def test_each_expedition_has_its_journal():
    table = Table("<.t", legend={"t": trigger("step", says("A bell rings."))})
    table.walk("e e w w")
    table.do("stairs")
    table.insist("delve")
    [first] = [entry for entry in notebook.sections(table.session)["notes"] if entry.title == "Expedition 1"]
    assert any(line.endswith("A bell rings.") for line in first.details)


@pytest.mark.parametrize(
    "name", ["format-1-lotfp", "format-2-lotfp", "format-2-d12", "format-2-town", "format-2-region"]
)
def test_a_released_save_opens_with_the_rooms_and_rumours_that_it_had_met(name):
    session = restoring.load(ROOT / "tests" / "released" / f"{name}.toml")
    met = [event.phrase.params["text"] for event in session.log if event.kind == "room"]
    met = {*filter(None, met), *session.ctx.state.rumours}
    assert met and met <= {clue.text for clue in notebook.clues(session)}
    assert notebook.sections(reloaded(session)) == notebook.sections(session)
