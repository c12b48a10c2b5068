"""Orders and roles, under both rule sets."""

import pytest

from tests.support.lotfp_fights import fight

pytestmark = pytest.mark.rule("fight.orders")


def test_an_order_takes_no_time():
    table = fight()
    clock = table.state.clock
    table.do("orders", plan="press")
    assert (table.view.mode, table.state.clock) == ("turn", clock)
    assert table.refusal("orders", plan="press") == "order_stands"
