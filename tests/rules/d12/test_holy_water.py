"""Throwing holy water."""

import pytest

from crawler.engine.model.command import Drawback
from tests.support.d12_fights import cited, details, fight, finish, hero, left, lost, orc, swing

pytestmark = pytest.mark.rule("d12.holy-water")
STRENGTH = 10
HEAVY_FACE = 7


def with_vials(grid="@..M", **entry):
    return fight(grid, hero(items={"sword": 1, "holy-water": 2}), foe=orc(entry=entry))


def vials(table):
    return sum(item.count for item in table.party[0].items if item.kind == "holy-water")


@pytest.mark.parametrize(
    ("entry", "damage"),
    [
        ({"tags": ["undead"]}, 20 + STRENGTH),
        ({"tags": ["summoned"]}, 20 + STRENGTH),
        ({"dreads": ["holy"]}, 2 * (20 + STRENGTH)),
        ({}, 1 + STRENGTH),
    ],
)
def test_a_vial_burns_the_unholy_and_only_bruises_others(entry, damage):
    table = with_vials(**entry)
    actions = left(table.party[0])
    swing(table, HEAVY_FACE, weapon=table.item("holy-water").id)
    assert "d12.holy-water" in cited(table)
    assert (vials(table), left(table.party[0])) == (1, actions - 3)
    assert table.item("sword").slot == "hands"
    finish(table)
    assert lost(table.foes[0]) == damage


def test_a_vial_that_misses_breaks_too():
    table = with_vials(tags=["undead"])
    swing(table, 1, weapon=table.item("holy-water").id)
    finish(table)
    assert (vials(table), lost(table.foes[0]), table.ctx.here.piles) == (1, 0, {})


def test_the_throw_is_offered_with_the_wounds_that_it_would_do():
    table = with_vials()
    throw = {"do": "attack", "target": table.foes[0].id, "weapon": table.item("holy-water").id}
    offered = [option.command for option in table.session.options()]
    assert any(throw.items() <= command.items() for command in offered)
    assert "10, 11, 12" in details(table.session.consider(throw).quote)
    assert Drawback.THROWS_WEAPON in table.session.consider(throw).quote.drawbacks


def test_a_vial_in_the_pack_cannot_be_thrown():
    table = fight("@..M", hero(pack={"holy-water": 1}))
    vial = table.item("holy-water").id
    assert table.refusal("attack", target=table.foes[0].id, weapon=vial) == "not_in_hand"


def test_an_automatic_round_throws_none():
    table = with_vials(tags=["undead"])
    table.do("auto")
    assert vials(table) == 2
