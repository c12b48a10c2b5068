"""Under lotfp no step may come before a spell, but a wand may be carried to its target."""

import pytest

from crawler.engine.model.item import Item, ItemMagic
from tests.support.lotfp_fights import fight
from tests.support.magic import caster, friend

CURE = "cure-light-wounds"


def cleric_with(kind):
    """The cleric is 15 ft from a hurt friend. Returns the table, and how to aim the item at them."""
    ann = caster(CURE)
    ann.items.append(Item(0, kind, slot="belt", charm=ItemMagic([CURE], 1, 9, known=True)))
    table = fight("....@..ML", party=[ann, friend()], order=(6, 3, 1))
    ann, bob = table.party
    ann.at = (4, 1)
    bob.at = (1, 1)
    bob.hp = 1
    return table, {"name": CURE, "item": ann.items[-1].id, "target": bob.id}


def test_a_wand_is_carried_to_a_friend():
    table, aim = cleric_with("made-wand")
    table.do("invoke", **aim)
    assert table.party[0].at == (2, 1) and table.party[1].hp > 1


@pytest.mark.rule("magic.round")
def test_a_spell_or_a_scroll_is_not():
    table, aim = cleric_with("written-scroll")
    assert table.refusal("invoke", **aim) == "out_of_range"
    assert table.refusal("cast", name=CURE, target=aim["target"]) == "out_of_range"
