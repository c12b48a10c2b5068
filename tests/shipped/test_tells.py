"""Whatever a shipped monster's tell points to can be bought and used under both rule sets."""

import pytest

from crawler.authoring.stocking.theme_content import theme_things
from crawler.loading import adventures, assets
from tests.support.encounters import both_rule_sets, member, scene

ANSWERS = {"edge": "sword", "point": "dagger", "blunt": "mace", "fire": "mace", "holy": "holy-water"}
"""What to attack with. Fire comes from the torch in the other hand."""


def weaknesses_in_tells():
    packs = [assets.things(), theme_things(), *map(adventures.load, ("starter", "campaign", "dead-letters"))]
    return {
        (name, harm)
        for pack in packs
        for name, kind in pack.monsters.items()
        for harm in kind.reveals
        if harm in kind.dreads or harm in kind.searing_harms
    }


def test_every_weakness_that_a_tell_reveals_has_an_answer():
    found = weaknesses_in_tells()
    assert ("hanging-judge", "holy") in found
    assert {(name, harm) for name, harm in found if harm not in ANSWERS} == set()


@both_rule_sets
@pytest.mark.parametrize(("harm", "weapon"), ANSWERS.items())
def test_each_answer_is_sold_and_tells(rules, harm, weapon):
    party = [member(rules, items={weapon: 1, "torch": 1, "tinderbox": 1})]
    table = scene("<@M", rules, party=party, dreads=[harm])
    assert table.ctx.rules.sells(table.ctx.things.items[weapon])
    table.load("fight.attack", 19)
    table.load("d12.attack", 9)
    table.do("attack", target=table.foes[0].id, weapon=table.item(weapon).id)
    assert "nature.dreads" in table.kinds()
