"""People who are features, promises, and what the notebook must not tell of factions."""

import pytest

from crawler.engine.encounters.negotiation import Meeting
from crawler.engine.monsters import monsters
from crawler.frontend import notebook
from crawler.text.catalogue import words
from tests.support.encounters import both_rule_sets, kind, member
from tests.support.set_pieces import flag, says
from tests.support.table import Table, monster

TASK = {"name": "Post it", "text": "By noon.", "flag": "asked", "done": ["sent", "burnt"], "kept": ["sent"]}


def waiting_room(rules, *, person=True):
    choices = [
        {"label": "Take his letter", "effects": [says("It is for my sister."), flag("asked")]},
        {"label": "Post it", "flag": "asked", "effects": [flag("sent")]},
        {"label": "Burn it", "flag": "asked", "effects": [flag("burnt")]},
    ]
    pell = {"name": "Mr Pell", "text": "He waits.", "person": person, "choices": choices}
    return Table(
        "<..p", rules=rules, party=[member(rules)], legend={"p": {"feature": pell}}, tasks={"post": TASK}
    )


@both_rule_sets
@pytest.mark.parametrize(("choice", "outcome"), [(1, "A promise kept"), (2, "A promise not kept")])
def test_a_feature_that_is_somebody_has_a_page_with_its_promise(rules, choice, outcome):
    table = waiting_room(rules)
    assert notebook.people(table.session) == []
    table.walk("e e")
    table.do("choose", at=table.at("p"), choice=0)
    [pell] = notebook.people(table.session)
    assert (pell.title, pell.text, pell.at) == ("Mr Pell", "He waits.", table.at("p"))
    assert pell.details == [
        "Promised: Post it. By noon.",
        "You chose: Take his letter",
        "It is for my sister.",
    ]
    assert "By noon. Promised to Mr Pell." in [lead.text for lead in notebook.open_leads(table.session)]
    table.do("choose", at=table.at("p"), choice=choice)
    assert notebook.people(table.session)[0].details[0] == f"{outcome}: Post it."


def test_other_features_are_not_people():
    table = waiting_room("lotfp", person=False)
    table.walk("e e")
    assert notebook.people(table.session) == []


def lever_room(rules, *, secret_society):
    """In one world the monster behind the door belongs to a faction, which the lever would anger."""
    anger = [{"do": "standing", "faction": "guild", "change": -3}] if secret_society else []
    lever = {"name": "lever", "choices": [{"label": "Pull", "effects": anger}]}
    return Table(
        "<L.+.m",
        rules=rules,
        party=[member(rules)],
        legend={"L": {"feature": lever}, "m": {"monsters": ["orc"]}},
        monsters={"orc": kind(rules, tags=["guild" if secret_society else "loner"])},
        factions={"guild": {"name": "the Guild", "wants": "Dues."}} if secret_society else {},
    )


@both_rule_sets
def test_two_worlds_that_differ_in_a_faction_not_yet_met_look_the_same(rules):
    one, other = (lever_room(rules, secret_society=each) for each in (True, False))
    assert notebook.sections(one.session) == notebook.sections(other.session)
    assert one.session.options() == other.session.options()
    one.do("choose", at=one.at("L"), choice=0)
    assert [entry.title for entry in notebook.sections(one.session)["factions"]] == ["The Guild"]


def test_a_task_is_not_laid_to_someone_who_only_says_it_again():
    hear = {"label": "Listen", "effects": [{"do": "flag", "flag": "heard"}]}
    legend = {
        "b": {"feature": {"name": "book", "choices": [hear]}},
        "n": {"feature": {"name": "Nurse", "text": "She knits.", "person": True, "choices": [hear]}},
    }
    tasks = {"tell": {"name": "Tell him", "text": "He does not know.", "flag": "heard"}}
    table = Table("<b#########n\n............", legend=legend, tasks=tasks)
    table.do("choose", at=table.at("b"), choice=0)
    table.walk("s" + " e" * 10)
    table.do("choose", at=table.at("n"), choice=0)
    [task] = [lead for lead in notebook.open_leads(table.session) if lead.sort == "task"]
    assert task.text == "He does not know."


@pytest.mark.parametrize(("at", "detail"), [((5, 1), []), ((11, 1), ["to someone out of sight"])])
def test_a_topic_says_when_it_is_for_someone_beyond_the_light(at, detail):
    mild = {"temper": "mild", "speaks": "local"}
    topics = [{"label": "Ask her why", "effects": [says("Because.")]}]
    kinds = {"guard": monster("guard", **mild), "chief": monster("chief", topics=topics, **mild)}
    table = Table("<..........", monsters=kinds)
    band = monsters.spawn(table.ctx, ["guard", "chief"], (4, 1))
    table.ctx.members(band)[1].at = at
    table.state.pending = Meeting(band.id)
    assert [words(term) for term in table.quote("broach", topic=0).detail] == detail
