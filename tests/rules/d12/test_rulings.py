"""Whatever a rule adds to the notes is marked as a house ruling, and nothing from the notes is."""

import re

import pytest

from crawler.loading import assets
from crawler.loading.rulebook import rulebook

RULINGS = [
    ("d12.round", "switch between them"),
    ("d12.actions", "holds back enough"),
    ("d12.settle", "stopped by a Sentinel"),
    ("d12.settle", "waking a sleeper"),
    ("d12.strike", "its own wound"),
    ("d12.move", "a shut door"),
    ("d12.counter", "needs light"),
    ("d12.opportunity", "fists"),
    ("d12.skill", "Riposte and Flanker"),
    ("d12.spell", "magical silence"),
    ("d12.dying", "count as enemies"),
]
FROM_THE_NOTES = [("d12.actions", "only in the other side's half"), ("d12.opportunity", "missile weapon")]


def is_marked(rule, words):
    (sentence,) = [each for each in re.split(r"(?<=\.) ", rulebook()[rule].text) if words in each]
    return "house ruling" in sentence


@pytest.mark.parametrize(("rule", "words"), RULINGS)
def test_a_ruling_is_marked(rule, words):
    assert is_marked(rule, words)


@pytest.mark.parametrize(("rule", "words"), FROM_THE_NOTES)
def test_what_the_notes_say_is_not_called_a_ruling(rule, words):
    assert not is_marked(rule, words)


def test_only_the_skills_that_the_ruling_names_have_no_dc():
    skills = assets.rule_set("d12").tables.skills
    assert {name for name, skill in skills.items() if not skill.dc} == {"riposte", "flanker"}
