"""What the spell lists hold, and that nothing on them goes untested."""

import importlib
import pkgutil
from collections import Counter

import pytest

from crawler.loading import assets
from tests.support.magic import COVERED, SPELLS, both_rule_sets

pytestmark = pytest.mark.rule("magic.spells")

WHOLE_LISTS = {
    ("cleric", 1): "Bless, Command, Cure Light Wounds, Detect Evil, Invisibility to Undead, "
    "Protection from Evil, Purify Food & Drink, Remove Fear, Sanctuary, Turn Undead",
    ("cleric", 2): "Augury, Delay Poison, Enthrall, Heat Metal, Heroism, Resist Cold, Resist Fire, "
    "Silence 15' Radius",
    ("cleric", 3): "Cure Disease, Dispel Magic, Magic Vestment, Remove Curse, Sacrifice, Water Walk",
    ("magic-user", 1): "Read Magic, Bookspeak, Charm Person, Comprehend Languages, Detect Magic, Enlarge, "
    "Faerie Fire, Feather Fall, Floating Disc, Hold Portal, Identify, Light, Magic Aura, Magic Missile, "
    "Mending, Message, Shield, Sleep, Spider Climb, Summon, Unseen Servant",
}
LISTED = [spell for spell in SPELLS.values() if spell.school and not spell.unlisted]


@both_rule_sets
def test_every_way_of_every_spell_has_a_test(rules):
    for package in ("tests.engine.magic", "tests.rules.d12"):
        for module in pkgutil.iter_modules(importlib.import_module(package).__path__):
            importlib.import_module(f"{package}.{module.name}")
    shipped = {(name, way) for name, spell in SPELLS.items() for way in range(len(spell.ways))}
    if rules == "d12":
        shipped |= {(name, 0) for name in assets.rule_set("d12").tables.spells}
    assert shipped == COVERED[rules]


@pytest.mark.parametrize(("school", "level"), WHOLE_LISTS)
def test_the_low_lists_are_whole(school, level):
    names = {spell.name for spell in LISTED if (spell.school, spell.level) == (school, level)}
    assert names == set(WHOLE_LISTS[school, level].split(", "))


def test_every_higher_level_has_a_choice():
    counts = Counter((spell.school, spell.level) for spell in LISTED)
    assert min(counts["magic-user", level] for level in (2, 3)) >= 12
    assert min(counts["magic-user", level] for level in range(4, 10)) >= 2
    assert min(counts["cleric", level] for level in range(4, 8)) >= 2
    assert (SPELLS["permanency"].school, SPELLS["permanency"].level) == ("magic-user", 8)
