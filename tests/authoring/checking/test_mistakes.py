"""Scripts and tags that load, and can do nothing."""

import msgspec
import pytest

from crawler.authoring.checking import examine
from crawler.content.adventure import Adventure
from tests.support.table import monster


def codes(trigger=None, tags=()):
    level = {"grid": "<.T", "legend": {"T": {"triggers": [{"on": "step", "effects": []} | (trigger or {})]}}}
    data = {"title": "T", "levels": [level], "monsters": {"orc": monster(tags=list(tags))}}
    return {finding.code for finding in examine(msgspec.convert(data, Adventure))}


@pytest.mark.parametrize(
    "trigger", [{"on": "cleared"}, {"flag": "a", "unless": "a"}, {"effects": [{"do": "open", "place": "T"}]}]
)
def test_what_can_never_happen(trigger):
    assert "never-happens" in codes(trigger) - codes()


@pytest.mark.parametrize(
    ("tag", "odd"), [("Undead", True), ("swim", True), ("coward", True), ("guild", False)]
)
def test_a_tag_that_was_meant_as_something_else(tag, odd):
    assert ("odd-tag" in codes(tags=[tag])) == odd
