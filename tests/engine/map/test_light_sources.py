"""Lights other than the leader's own: on the floor, on the wall, further back in the file, and in reserve."""

import pytest

from crawler.engine import scene
from crawler.text import formatting
from tests.support import magic
from tests.support.exploring import file_of, hall, seconds, wait
from tests.support.table import LIT, Table, hero


def lit(table):
    return scene.scene(table.ctx).lit


def leave_light(table, kind):
    table.do("drop", item=table.item(kind).id)


@pytest.mark.rule("light.burn")
@pytest.mark.parametrize(
    ("items", "turns", "left"), [({"torch": 1}, 6, []), ({"lantern": 1, "oil": 1}, 24, ["lantern"])]
)
def test_on_the_floor_a_torch_burns_away_and_a_lantern_only_empties(items, turns, left):
    table = Table(hall(2), party=[hero(items=items | {"tinderbox": 1})])
    leave_light(table, next(iter(items)))
    wait(table, turns)
    assert [item.kind for item in table.ctx.here.piles.get((1, 1), [])] == left
    (dies,) = [event for event in table.events if event.phrase.key == "event.light.dies"]
    assert (dies.tone, dies.alert) == ("warning", True)


@pytest.mark.rule("light.burn")
@pytest.mark.parametrize(("steps", "can_light"), [("e", True), ("e e", False)])
def test_with_no_tinderbox_a_light_is_taken_only_from_a_flame_within_reach(steps, can_light):
    table = Table(hall(5), party=[hero(pack={"candle": 1})])
    table.party[0].items.remove(table.item("tinderbox"))
    leave_light(table, "torch")
    table.walk(steps)
    assert ("light" in table.offered()) == can_light


@pytest.mark.rule("light.burn")
def test_spare_lights_are_the_unlit_torches_and_the_flasks_for_a_lantern():
    table = Table(hall(2), party=[hero(items={"lantern": 1, "tinderbox": 1, "oil": 3}, pack={"torch": 4})])
    assert table.view.light.name == "lantern"
    assert table.view.spare_lights == 2 + 4


@pytest.mark.rule("light.burn")
def test_a_light_is_replaced_by_its_like_though_a_better_is_at_hand():
    table = Table(hall(2), party=[hero(items={"candle": 2, "tinderbox": 1})])
    table.party[0].items += hero(items={}, pack={"torch": 1}).items
    wait(table, 12)
    assert "light.replaced" in table.kinds()
    assert table.view.light.name == "candle"


@pytest.mark.rule("light.burn")
def test_a_party_that_sets_out_with_a_light_burning_does_not_light_another():
    who = hero(pack={"candle": 1})
    next(item for item in who.items if item.kind == "torch").lit_until = 10**6
    assert Table(hall(2), party=[who]).view.spare_lights == 1


@pytest.mark.rule("light.burn")
def test_a_light_that_dies_out_of_sight_is_not_mentioned():
    table = Table("<.+..", party=[hero(pack={"candle": 1})])
    leave_light(table, "torch")
    table.do("light", item=table.item("candle").id)
    table.walk("e e e e")
    table.do("close", at=(3, 1))
    wait(table, 6)
    assert (1, 1) not in table.ctx.here.piles
    assert "light.dies" not in table.kinds()


@pytest.mark.rule("light.burn", "magic.hands")
def test_a_light_goes_to_the_leader_sooner_than_to_a_hand_that_is_needed_for_spells():
    mage = magic.caster("sleep", name="Bo")
    table = Table(hall(2), party=[hero(items={}, pack=LIT), mage])
    assert table.item("torch", table.party[0]).lit_until


@pytest.mark.rule("light.burn")
def test_a_light_goes_to_a_free_hand_at_the_back_before_the_leaders():
    table = Table(hall(2), party=[hero(items={}, pack=LIT), hero(name="Bo", items={})])
    assert table.item("torch", table.party[1]).lit_until


@pytest.mark.rule("light.dark")
@pytest.mark.parametrize(("steps", "time"), [("e", 0), ("e e", 300)])
def test_daylight_to_strike_a_light_by_reaches_one_step_from_the_way_out(steps, time):
    table = Table(hall(5))
    table.walk(steps)
    table.do("douse")
    assert seconds(table, "light") == time


@pytest.mark.rule("light.dark")
@pytest.mark.parametrize("source", ["lamp", "dropped torch"])
def test_the_way_must_be_felt_only_beyond_the_thirty_feet_that_a_standing_light_reaches(source):
    if source == "lamp":
        table = Table("<L" + "." * 9, party=[hero(items={})], legend={"L": {"light": 30}})
        table.walk("e")
    else:
        table = Table(hall(10))
        table.walk("e")
        leave_light(table, "torch")
    assert [seconds(table, "move", dir="e") for _ in range(8)] == [25] * 6 + [50] * 2


@pytest.mark.rule("light.dark")
def test_dousing_says_what_it_will_take_to_have_light_again():
    def warning(table, **which):
        return formatting.offer(table.quote("douse", **which))

    table = Table(hall(2), party=[hero(pack={"candle": 1})])
    assert "to strike another" in warning(table)
    table.do("light", item=table.item("candle").id)
    assert "to strike another" not in warning(table, item=table.item("candle").id)
    table.party[0].items.remove(table.item("tinderbox"))
    assert "no tinderbox" in warning(table)


@pytest.mark.rule("light.radius")
@pytest.mark.parametrize(("light", "is_seen"), [("torch", True), ("candle", False)])
def test_a_light_at_the_back_glimmers_round_a_corner_as_far_as_it_would_reach(light, is_seen):
    party = [hero(items={light: 1, "tinderbox": 1}), *file_of(4)[1:]]
    table = Table("<....\n####.\n####.\n####.\n####.\n####.", party=party)
    if table.item(light) not in table.party[3].items:
        table.do("give", item=table.item(light).id, to=table.party[3].id)
    table.walk("e e e e s s")
    assert ((5, 4) in lit(table)) == is_seen


@pytest.mark.rule("light.radius")
def test_a_wall_of_fire_lights_ten_feet_round_it():
    table = magic.scene("@" + "." * 12, magic.caster("wall-of-fire", level=7, items=LIT), dark=True)
    table.do("douse")
    magic.cast(table, "wall-of-fire", at=(6, 1))
    assert [x for x in range(1, 13) if (x, 1) in lit(table)] == list(range(3, 10))


@pytest.mark.rule("light.wind")
def test_losing_a_torch_to_the_wind_interrupts_the_party():
    table = Table("<>", below=[{"grid": "<.", "wind": True}])
    table.walk("e")
    table.do("stairs")
    assert [event.alert for event in table.events if event.phrase.key == "event.light.blown"] == [True]


@pytest.mark.rule("light.radius")
def test_a_foe_outlined_in_fire_is_seen_in_the_dark():
    table = magic.scene("@....M", magic.caster("faerie-fire", level=5), foe=magic.orc(**magic.STILL))
    (orc,) = table.foes
    magic.cast(table, "faerie-fire", orc)
    table.party[0].items.remove(table.item("glow"))
    table.do("wait")
    assert set(lit(table)) == {orc.at}


@pytest.mark.rule("light.burn")
def test_a_lantern_is_filled_again_and_not_lit_from_itself():
    table = Table(hall(2), party=[hero(items={"lantern": 1, "oil": 3, "tinderbox": 1})])
    wait(table, 24)
    assert "Ann's lantern gutters, and is filled again (1 left)." in table.text()
