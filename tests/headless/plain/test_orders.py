"""Orders and roles, typed."""

import pytest

from tests.support.orders import DOORWAY, battle
from tests.support.plain import Listener


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_orders_are_listed_given_by_name_and_read_back(rules):
    table = battle(rules, DOORWAY)
    say = Listener(table.session)
    assert "one at a time" in say("orders")
    assert "The order is given: hold the door." in say("orders hold door")
    assert "Orders: hold the door." in say("foes")
    say(f"role {table.party[0].name} keep back")
    assert table.view.party[0].role == "back"
