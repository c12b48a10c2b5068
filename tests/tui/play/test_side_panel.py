"""What the panel beside the map says of the way home, and of the creatures in sight."""

from tests.support.encounters import kind, meeting
from tests.support.exploring import wait
from tests.support.table import LIT, Table, hero, monster
from tests.support.virtual_terminal import run


def test_no_odds_are_given_for_a_way_out_that_a_locked_door_has_closed():
    table = Table(
        "<D" + "." * 20,
        legend={"D": {"door": {"stuck": True}}},
        party=[hero(items=LIT)],
        wandering={"table": ["orc"]},
        monsters={"orc": monster()},
    )
    table.load("meet.wandering", *[6] * 30)
    table.walk("e")
    table.load("door.stuck", 1)
    table.do("force", at=(2, 1))
    table.load("door.swings", 1)
    table.walk("e " * 15)
    wait(table, 2)
    table.ctx.chart.notes[2, 1].fastening = "locked"

    async def script(terminal):
        assert "Exit  no clear way" in terminal.screen
        assert "Risk" in terminal.screen and "meeting" not in terminal.screen

    run(script, table)


def test_in_a_fight_onlookers_are_listed_after_the_foes_and_keep_their_mood():
    legend = {"W": {"monsters": ["wolf"]}}
    wolf = kind(name="wolf", temper="hostile")
    table = meeting("helpful", "<W+@..M.", legend=legend, others={"wolf": wolf})
    table.do("pass")
    table.walk("w")
    assert table.state.fight

    async def script(terminal):
        panel = [line.split("│")[-1] for line in terminal.lines if "│" in line]
        foe, onlooker = [row for row in panel if "wolf" in row or " orc" in row]
        assert "wolf" in foe and "helpful" in onlooker

    run(script, table)


def test_a_great_haul_leaves_space_for_how_much_more_fits():
    crown = {"name": "crown", "treasure": True, "price": 25000}
    table = Table("<c...", legend={"c": {"items": ["crown"]}}, items={"crown": crown})
    table.do("take")

    async def script(terminal):
        assert f"25000 XP, {table.view.spare_room} fit" in terminal.screen

    run(script, table)


def test_the_way_out_is_in_minutes_as_the_light_is():
    table = Table("<" + "." * 40, party=[hero(items=LIT)])
    # At 120 ft a turn, 180 ft is a turn and a half, which the panel rounds up to two.
    table.walk("e " * 36)

    async def script(terminal):
        assert "Exit  20 min" in terminal.screen

    run(script, table)


def test_the_room_for_loot_follows_what_is_carried_from_step_to_step(deliberate_keys):
    table = Table("#<......#", party=[hero(items=LIT | {"crowbar": 1})])
    room = table.view.spare_room

    async def script(terminal):
        await terminal.press("right", "right")
        assert f"room for {room}" in terminal.screen
        await terminal.press("i")
        terminal.app.game.send({"do": "drop", "item": table.item("crowbar").id})
        terminal.app.game.news_count = 0  # As if the log had said nothing.
        await terminal.press("escape")
        assert f"room for {room + 1}" in terminal.screen
        await terminal.press("right")
        assert f"room for {room + 1}" in terminal.screen

    run(script, table)
