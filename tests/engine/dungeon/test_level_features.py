"""Wind, ground that will not map, tides, heavy hoards, topics and tints."""

import msgspec
import pytest

from crawler.content.adventure import Adventure, Trigger
from crawler.core.clock import TURN
from crawler.engine import scene
from crawler.engine.map import mapping
from crawler.session.session import Session
from crawler.text.catalogue import reason
from crawler.tui.theme import look
from crawler.tui.theme.settings import Settings
from crawler.tui.widgets import tiles
from crawler.world import grid, terrain
from tests.support.checking import level, verdict
from tests.support.table import LIT, MAPPING, Table, hero, monster

PORCH = {"P": {"room": {"name": "Porch", "calm": True}}}


def on_level(party=None, legend=None, options=None, **keys):
    """A room of two cells by two, and a corridor, on a level with these keys."""
    drawn = {"grid": "<P.........\n..", "legend": PORCH | (legend or {}), **keys}
    table = Table("<")
    adventure = msgspec.convert({"title": "Test", "levels": [drawn]}, Adventure)
    table.session = Session.start(adventure, "lotfp", 1, options, party or [hero()])
    table.events = list(table.session.log)
    return table


@pytest.mark.rule("light.wind")
def test_wind_takes_a_torch_outside_a_calm_room_and_it_can_be_lit_only_back_inside():
    table = on_level(wind=True)
    table.walk("e")
    assert table.view.light.name == "torch"
    table.walk("e")
    assert table.view.light is None
    assert {"light.blown", "light.wind_advice"} <= set(table.kinds())
    assert table.refusal("light") == "too_windy"
    table.walk("w")
    table.do("light")
    assert table.view.light.name == "torch"


@pytest.mark.rule("light.wind")
def test_a_lantern_is_lit_from_the_last_spark_and_outlasts_the_wind():
    table = on_level([hero(pack={"lantern": 1, "oil": 1, "torch": 3})], wind=True)
    table.do("douse")
    table.do("light", item=table.item("torch").id)
    table.walk("e e")
    assert "light.blown" in table.kinds()
    table.walk("e e")
    assert (table.view.light.name, table.view.spare_lights) == ("lantern", 0)


@pytest.mark.rule("light.wind")
@pytest.mark.parametrize(
    ("wind", "flags", "burns"),
    [({"unless": "a"}, ["a"], True), ({"unless": "a"}, [], False), ({"flag": "a"}, [], True)],
)
def test_wind_follows_its_flags(wind, flags, burns):
    table = on_level(wind=wind)
    table.state.flags = flags
    table.walk("e e")
    assert bool(table.view.light) == burns


@pytest.mark.rule("map.unmappable")
def test_ink_does_not_take_until_the_flag_is_set():
    table = on_level([hero(items=MAPPING)], unmappable={"unless": "named"})
    assert "map.unmappable" in table.kinds()
    assert table.view.mapper and not mapping.is_inked(table.ctx, (2, 1))
    table.state.flags = ["named"]
    table.walk("e")
    assert mapping.is_inked(table.ctx, (2, 1))


@pytest.mark.rule("map.unmappable")
def test_relaxed_mapping_remembers_even_unmappable_ground():
    table = on_level(options={"mapping": "relaxed"}, unmappable=True)
    assert "map.unmappable" not in table.kinds() and not table.ctx.chart.fading


def tide(**keys):
    def turn_to(terrain, mark):
        return [{"do": "terrain", "place": "w", "terrain": terrain}, {"do": mark, "flag": "high"}]

    turn = {
        "do": "if",
        "flag": "high",
        "then": turn_to("floor", "unflag"),
        "else": turn_to("deep_water", "flag"),
    }
    return {"w": {"triggers": [{"on": "time", "turns": 2, "effects": [turn], **keys}]}}


def levels_of_water(table, turns):
    return [table.do("wait") and grid.cell(table.ctx.here.cells, table.at("w")) for _ in range(turns)]


def test_a_timed_trigger_goes_off_once_or_at_every_interval():
    assert "".join(levels_of_water(Table("<..w", legend=tide()), 5)) == ".===="
    assert "".join(levels_of_water(Table("<..w", legend=tide(once=False)), 6)) == ".==..="


def test_time_is_counted_only_while_the_flag_allows_and_never_in_a_refuge():
    table = Table("<..w", legend=tide(flag="open"))
    assert levels_of_water(table, 3) == [terrain.FLOOR] * 3
    table.state.flags, began = ["open"], table.state.clock
    assert levels_of_water(table, 3) == [terrain.FLOOR, terrain.FLOOR, terrain.DEEP_WATER]
    assert table.state.clock - began == 3 * TURN
    refuge = {"R": {"room": {"name": "Loft", "refuge": "safe"}}}
    assert levels_of_water(Table("<R:w\n..", legend=tide() | refuge), 4) == [terrain.FLOOR] * 4


@pytest.mark.parametrize("keys", [{"on": "time"}, {"on": "step", "turns": 2}])
def test_turns_go_with_time_alone(keys):
    with pytest.raises(msgspec.ValidationError) as refusal:
        msgspec.convert(keys | {"effects": []}, Trigger)
    assert "needs `turns`" in reason(refusal.value)


@pytest.mark.parametrize(("heft", "speed"), [(1, 120), (2, 90), (3, 60), (4, 30), (5, None)])
def test_heft_is_so_many_points_of_encumbrance(heft, speed):
    ingot = {"name": "ingot", "bulk": "oversized", "heft": heft}
    table = Table("<g", party=[hero(items=LIT)], legend={"g": {"items": ["ingot"]}}, items={"ingot": ingot})
    if speed:
        table.do("take", all=True)
        assert table.view.speed == speed
    else:
        assert table.refusal("take", all=True) == "too_much"


def meeting(*topics):
    clerk = monster("clerk", temper="mild", speaks="local", topics=list(topics))
    party = [hero(pack={"sp": 7})]
    legend = {"c": {"monsters": ["clerk"]}}
    return Table(
        "<..c", party=party, legend=legend, monsters={"clerk": clerk}, dice={"meet.reaction": [3, 3]}
    )


@pytest.mark.rule("meet.topics")
def test_a_topic_is_paid_for_opens_others_and_is_raised_once_in_a_meeting():
    fee = {"label": "Pay", "needs": "sp", "spends": 3, "effects": [{"do": "flag", "flag": "paid"}]}
    table = meeting(fee, {"label": "Ask", "flag": "paid", "effects": [{"do": "message", "text": "North."}]})
    assert table.refusal("broach", topic=1) == table.refusal("broach", topic=2) == "no_such_choice"
    table.do("broach", topic=0)
    assert table.item("sp").count == 4
    assert table.refusal("broach", topic=0) == "tried_already"
    table.do("broach", topic=1)
    assert "North." in table.text()
    table.do("pass")
    table.do("approach", target=table.foes[0].id)
    table.do("broach", topic=0)
    assert table.refusal("broach", topic=0) == "tried_already" and table.item("sp").count == 1


@pytest.mark.rule("meet.topics")
@pytest.mark.parametrize(
    ("effect", "fight"),
    [
        ({"do": "dismiss", "tag": "clerk"}, False),
        ({"do": "attitude", "tag": "clerk", "attitude": "hostile"}, True),
    ],
)
def test_a_topic_can_end_the_meeting_either_way(effect, fight):
    table = meeting({"label": "Say it", "effects": [effect]})
    table.do("broach", topic=0)
    assert bool(table.state.fight) == fight and "pass" not in table.offered()


@pytest.mark.parametrize("theme", ["default", "ascii", "light"])
def test_a_tint_colours_the_stone_and_leaves_the_stairs(theme):
    def colours(at, **keys):
        return tiles.colours_of(
            look.make_look(Settings(theme)), tiles.cell_at(scene.scene(on_level(**keys).ctx), at)
        )

    red, _, blue = colours((3, 0), tint="slate")[1].rgb
    plain_red, _, plain_blue = colours((3, 0))[1].rgb
    assert blue / red > 1.5 * plain_blue / plain_red
    assert colours((1, 1), tint="slate") == colours((1, 1))


def test_check_follows_topics_and_the_flags_of_wind_and_ink():
    clerk = """[monsters.clerk]
name = "clerk"
glyph = "c"
attacks = [{ name = "pen" }]
topics = [{ label = "Ask", effects = [{ do = "flag", flag = "still" }] }]
"""
    for key in ("wind", "unmappable"):
        keys = {key: {"unless": "still"}}
        assert verdict(level("<.c", 'c.monsters = ["clerk"]', **keys), top=clerk) == []
        assert verdict(level("<..", **keys)) == ["warning flag-never-set"]
    mindless = clerk + 'behaviour = ["mindless"]'
    assert verdict(level("<.."), top=mindless) == ["warning never-happens"]


def test_check_wants_a_light_for_the_wind_and_bulk_for_heft():
    assert verdict(level("<.", wind=True), top='town.lacks = ["oil"]') == ["warning no-shielded-light"]
    assert verdict(level("<."), top='items.anvil = { name = "anvil", heft = 3 }') == ["warning never-happens"]
