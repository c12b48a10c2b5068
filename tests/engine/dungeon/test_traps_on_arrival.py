"""Traps where the party comes in."""

import pytest

from tests.support.table import Table, hero

pytestmark = pytest.mark.rule("trap.trigger")
BELL = {
    "bell": {
        "name": "bell",
        "text": "A bell rings.",
        "clue": "",
        "mechanism": "a wire",
        "effects": [{"do": "noise"}],
    }
}


def test_a_trap_that_the_file_formed_up_over_springs_when_the_leader_treads_on_it():
    table = Table("<T...", legend={"T": {"trap": "bell"}}, traps=BELL, party=[hero(), hero(name="Bo")])
    table.walk("e")
    assert "trap.springs" in table.kinds()


def test_a_trap_on_the_very_cell_springs_at_once():
    table = Table("T...", legend={"T": {"terrain": "up", "trap": "bell"}}, traps=BELL)
    assert "trap.springs" in table.kinds()
