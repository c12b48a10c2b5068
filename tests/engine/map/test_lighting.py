import pytest

from crawler.engine import scene
from tests.support.exploring import cited, drawn, file_of, hall, hand_torch_to, seconds, wait
from tests.support.table import Table, hero, monster

FIRE = {"tinderbox": 1}


@pytest.mark.rule("time.units")
def test_a_turn_is_ten_minutes_and_a_door_takes_one_round():
    table = Table("<+.")
    assert seconds(table, "wait") == 600
    assert "time.units" in cited(table)
    assert table.view.turn == 2
    assert seconds(table, "move", dir="e") == 6
    assert table.view.light.seconds == 3600 - 606


@pytest.mark.rule("light.radius")
@pytest.mark.parametrize(
    ("light", "cells"), [({"torch": 1}, 6), ({"lantern": 1, "oil": 1}, 6), ({"candle": 1}, 2)]
)
def test_how_far_each_light_reaches(light, cells):
    table = Table(hall(12), party=[hero(items=FIRE | light)])
    assert "light.radius" in cited(table)
    assert (drawn(table, (1 + cells, 1)), drawn(table, (2 + cells, 1))) == (".", " ")


@pytest.mark.rule("light.radius")
@pytest.mark.parametrize("calling", ["fighter", "dwarf", "elf", "halfling"])
def test_nobody_sees_in_the_dark(calling):
    table = Table(hall(5), party=[hero(calling, items={})])
    assert not scene.scene(table.ctx).lit
    assert drawn(table, (3, 1)) == " "
    assert table.refusal("search") == table.refusal("explore") == "too_dark"


@pytest.mark.rule("light.radius")
def test_a_torch_at_the_back_reaches_no_further_than_thirty_feet_from_its_bearer():
    table = Table(hall(20), party=file_of(6))
    hand_torch_to(table, 5)
    table.walk("e " * 10)
    x = table.party[5].at[0]
    assert (drawn(table, (x + 6, 1)), drawn(table, (x + 7, 1))) == (".", " ")


@pytest.mark.rule("light.burn")
@pytest.mark.parametrize(
    ("light", "turns"), [({"torch": 1}, 6), ({"lantern": 1, "oil": 1}, 24), ({"candle": 1}, 12)]
)
def test_how_long_each_light_burns(light, turns):
    table = Table(hall(2), party=[hero(items=FIRE | light)])
    wait(table, turns - 1)
    assert table.view.light
    wait(table, 1)
    assert not table.view.light
    assert "light.burn" in cited(table)
    assert table.refusal("light") == "nothing_to_light"


@pytest.mark.rule("light.burn")
@pytest.mark.parametrize(("relight", "kind"), [("on", "light.replaced"), ("off", "light.out")])
def test_a_dying_torch_is_replaced_by_default(relight, kind):
    table = Table(hall(2), party=[hero(items=FIRE | {"torch": 2})], options={"relight": relight})
    wait(table, 6)
    assert kind in table.kinds()
    assert (table.view.light and table.view.light.seconds) == (3600 if relight == "on" else None)


@pytest.mark.rule("light.burn")
def test_lighting_needs_a_tinderbox_or_a_flame():
    table = Table(hall(2), party=[hero(items=FIRE | {"torch": 3})])
    table.do("drop", item=table.item("tinderbox").id)
    table.do("light")
    table.do("douse")
    assert table.refusal("light") == "no_flame"


@pytest.mark.rule("light.burn")
def test_a_doused_torch_keeps_what_is_left_of_it():
    table = Table(hall(2))
    wait(table, 2)
    table.do("douse")
    wait(table, 9)
    table.do("light")
    assert table.view.light.seconds == 4 * 600


@pytest.mark.rule("light.burn")
def test_a_flame_needs_a_hand_or_the_floor_and_is_missed_when_it_dies_there():
    table = Table(hall(2))
    torch = table.item("torch").id
    assert table.refusal("stow", item=torch, slot="pack") == "still_burning"
    table.do("drop", item=torch)
    wait(table, 5)
    assert scene.scene(table.ctx).lit
    wait(table, 1)
    assert not scene.scene(table.ctx).lit
    assert "light.burn" in cited(table)


@pytest.mark.rule("light.betrays")
@pytest.mark.parametrize("lit", [True, False])
def test_only_a_party_without_light_can_surprise(lit):
    table = Table("<+M", legend={"M": {"monsters": ["orc"]}}, monsters={"orc": monster()})
    if not lit:
        table.do("douse")
    table.load("fight.surprise", 6, 1)
    table.walk("e")
    assert ("light.betrays" in cited(table)) == lit
    assert ("fight.surprised" in table.kinds()) != lit
