"""Found spells that heal. Their scenes explain the figures."""

import pytest

from tests.support.d12_found_spells import (
    FAILS,
    PASSES,
    suffering,
)
from tests.support.magic import (
    cast,
    conditions,
    covers,
    lost,
)

pytestmark = pytest.mark.rule("d12.found-spells")


@covers("cure-light-wounds", "cure-serious-wounds", "cure-critical-wounds", "heal")
@pytest.mark.parametrize(
    ("spell", "dice"),
    [("cure-light-wounds", 1), ("cure-serious-wounds", 2), ("cure-critical-wounds", 3), ("heal", 10)],
)
def test_a_cure_heals_35_a_die_and_10_a_level(spell, dice):
    table, bob = suffering(spell, {"do": "damage", "dice": 40}, level=2, constitution=40)
    cast(table, spell, bob)
    assert bob.hp == 10 + 35 * dice + 20


def test_a_cure_brings_the_dying_round():
    table, bob = suffering("cure-light-wounds", {"do": "damage", "dice": 40})
    assert conditions(bob) == ["dying"]
    cast(table, "cure-light-wounds", bob)
    assert (bob.hp, conditions(bob)) == (45, [])


@covers("delay-poison")
@pytest.mark.parametrize(("save", "lives"), [(PASSES, True), (FAILS, False)])
def test_delay_poison_gives_the_dead_a_second_save(save, lives):
    table, bob = suffering("delay-poison", {"do": "save", "against": "poison", "failed": [{"do": "die"}]})
    assert bob.death
    cast(table, "delay-poison", bob, saves=save)
    assert (bob in table.ctx.walkers) == lives


@covers("cure-disease", "remove-curse")
@pytest.mark.parametrize(("spell", "ill"), [("cure-disease", "flux"), ("remove-curse", "hexed")])
@pytest.mark.parametrize("save", [PASSES, FAILS])
def test_disease_and_curses_lift_only_with_a_save(spell, ill, save):
    table, bob = suffering(spell, {"do": "condition", "condition": ill})
    cast(table, spell, bob, saves=save)
    assert conditions(bob) == ([] if save == PASSES else [ill])


@covers("sacrifice")
def test_sacrifice_gives_point_for_point():
    table, bob = suffering("sacrifice", {"do": "damage", "dice": 4})
    cast(table, "sacrifice", bob)
    assert (lost(bob), lost(table.party[1])) == (0, 40)
