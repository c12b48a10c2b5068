"""Experience for an adventure's named clues and tasks."""

import pytest

from tests.support.table import Table

pytestmark = pytest.mark.rule("xp.deeds")


def corridor(*flags, **content):
    """Each step east sets the next flag, every time that it is trodden on."""
    legend = {
        mark: {"triggers": [{"on": "step", "once": False, "effects": [{"do": "flag", "flag": flag}]}]}
        for mark, flag in zip("abc", flags, strict=False)
    }
    return Table("<" + "".join(legend), legend=legend, **content)


def test_a_clue_pays_once_and_is_shared_out_at_home():
    table = corridor("seen", "seen", clues={"bell": {"name": "Bell", "text": "x", "flag": "seen", "xp": 300}})
    table.walk("e e w w")
    assert table.kinds().count("xp.earned") == 1
    table.do("stairs")
    assert table.party[0].xp == 300


@pytest.mark.parametrize(("end", "xp"), [("rung", 200), ("melted", 0)])
def test_a_task_pays_once_if_it_is_kept(end, xp):
    task = {"name": "Ring", "text": "x", "flag": "asked", "done": ["rung", "melted"], "kept": ["rung"]}
    table = corridor("asked", end, tasks={"ring": task | {"xp": 200}})
    table.walk("e")
    assert table.state.deed_xp == 0
    table.walk("e w e")
    assert table.state.deed_xp == xp
