"""A save names its sheets, steps and decisions by tag, and finds each among the classes that it can import.

So a class that neither the engine nor a rule set imports, or whose tag changes, breaks every save with one.
"""

import json
import subprocess
import sys

import pytest

from crawler.rules.registry import RULE_SETS
from tests.support.paths import ROOT

# Add new tags here. Never change or remove one that has been released.
TAGS = {
    "Sheet": """
        d12.character d12.monster lotfp.character lotfp.monster
    """,
    "Tracker": """
        d12.phases lotfp.order
    """,
    "Step": """
        break-camp d12.assault d12.brace d12.deflect d12.disengage d12.intercept d12.monster-attack
        d12.monster-turn d12.next-hero d12.opportunity d12.payday d12.phase d12.round d12.settle
        d12.stride d12.throw digging drying effects forcing forget-clue halt lotfp.advance lotfp.bind
        lotfp.bottle lotfp.end-turn lotfp.grapple lotfp.monster-attack lotfp.offering lotfp.prepared
        lotfp.receive lotfp.round lotfp.routine
        lotfp.slot lotfp.strike lotfp.studying lotfp.turn-step lotfp.waking lotfp.work obey
        act_on_arrival d12.aid d12.hero-attack form-up lotfp.hero-attack
        collecting provoke reunite searching stay stir stirring take-choice take-stock tarry trek walk watch
    """,
    "Decision": """
        abroad at-home d12.brace-offer d12.monsters-turn d12.turn exploring halted lotfp.monsters-turn
        lotfp.parry lotfp.turn meeting opening question rolling wiped word-wanted
    """,
}

LIST_TAGS = """
import json

import crawler.session.saving
from crawler.core.records import MEMBER_IMPORTERS, Family, Tagged

for import_members in MEMBER_IMPORTERS:
    import_members()

def descendants(kind):
    for child in kind.__subclasses__():
        yield child
        yield from descendants(child)

def tags(family):
    members = {kind for kind in descendants(family) if issubclass(kind, Tagged)}
    # A base class that is never saved has no tag of its own, and so is given its name.
    return sorted(tag for kind in members if (tag := kind.__struct_config__.tag) != kind.__name__)

print(json.dumps({family.__name__: tags(family) for family in Family.__subclasses__()}))
"""


def test_a_process_that_only_loads_a_save_knows_every_tag():
    listing = subprocess.check_output([sys.executable, "-c", LIST_TAGS], cwd=ROOT)
    assert json.loads(listing) == {family: sorted(tags.split()) for family, tags in TAGS.items()}


FIND_TAGS = """
import json, sys

import crawler.session.saving
from crawler.core.records import Family, _member

assert not any(name.startswith(("crawler.rules.d12", "crawler.rules.lotfp")) for name in sys.modules)
families = {family.__name__: family for family in Family.__subclasses__()}
print(json.dumps([_member(families[name], tag).__struct_config__.tag for name, tag in json.load(sys.stdin)]))
"""


@pytest.mark.parametrize("order", [1, -1])
def test_every_tag_is_found_before_its_rule_set_has_been_asked_for(order):
    asked = [(family, tag) for family, tags in TAGS.items() for tag in tags.split()][::order]
    found = subprocess.check_output(
        [sys.executable, "-c", FIND_TAGS], cwd=ROOT, input=json.dumps(asked), text=True
    )
    assert json.loads(found) == [tag for _, tag in asked]


def test_each_rule_set_is_registered_under_its_own_id():
    assert [rules.id for rules in RULE_SETS.values()] == list(RULE_SETS)
