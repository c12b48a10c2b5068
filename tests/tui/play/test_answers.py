"""The letters of an adventure's answers."""

from tests.support.table import Table
from tests.support.toll_gate import ASKING
from tests.support.virtual_terminal import run


def test_an_answer_that_is_too_dear_hands_neither_its_letter_nor_enter_to_the_next(deliberate_keys):
    table = Table("<G...", legend={"G": {"triggers": [ASKING]}}, items={"seal": {"name": "seal"}})

    async def script(terminal):
        await terminal.press("right")
        assert "b Push through" in terminal.screen and "c Step back" in terminal.screen
        await terminal.press("a")
        assert table.view.mode == "question"
        await terminal.press("enter")
        assert (table.view.mode, table.ctx.leader.at) == ("explore", (1, 1))

    run(script, table)
