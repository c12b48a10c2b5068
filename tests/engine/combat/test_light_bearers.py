"""Where a hired light-bearer goes in a fight."""

import pytest

from crawler.core.geometry import distance
from crawler.engine.items import inventory
from crawler.engine.map import lighting, torches
from crawler.engine.model.creature import Service
from tests.support.orders import battle, play_rounds, soldier

pytestmark = pytest.mark.rule("fight.sensible")


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_a_linkboy_brings_the_light_up_behind_the_front_and_keeps_out_of_reach(rules):
    table = battle(rules, "..............@M#L", [soldier(rules), soldier(rules)], foes=1, still=True)
    (foe,) = table.foes
    _, linkboy = table.party
    linkboy.service = Service("linkboy")
    linkboy.at = foe.at[0] - 12, foe.at[1]
    for _, item in lighting.carried_lights(table.ctx):
        torches.snuff(table.ctx, item)
    (torch,) = inventory.create_loot(table.ctx, ["torch"])
    linkboy.items.append(torch)
    torches.kindle(table.ctx, linkboy, linkboy, torch)
    assert foe.at not in lighting.vision(table.ctx).lit
    table.do("orders", plan="defend")
    play_rounds(table, 3)
    assert foe.at in lighting.vision(table.ctx).lit
    assert distance(linkboy.at, foe.at) >= 2
