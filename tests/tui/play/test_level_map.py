"""The level map's names, places and marks, and the room's text beside the main map."""

from crawler.frontend import exports
from tests.support.table import MAPPING, Table, hero
from tests.support.virtual_terminal import run

CELLARS = """
####################
#<........#.....+.H#
#......A..'..B..####
#.........#....C#
#################"""
LEGEND = {
    "A": {"room": {"name": "Hall", "text": "Cold flags."}},
    "B": {"room": {"name": "Buttery", "text": "It smells of cheese."}},
    "H": {"room": {"name": "Hoard", "text": "Not yet seen."}},
    "C": {"chest": {"locked": True}},
}


def in_the_buttery():
    table = Table(CELLARS, legend=LEGEND, party=[hero(items=MAPPING)])
    table.do("note", text="Mind the step", at=[3, 2])
    table.do("move", dir="se")
    for _ in range(12):
        table.do("move", dir="e")
    return table


def test_it_names_the_rooms_that_were_seen_and_no_other(deliberate_keys):
    async def script(terminal):
        await terminal.press("m")
        assert terminal.screen.count("1 Hall") == 2
        assert "2 Buttery" in terminal.screen and "stairs up" in terminal.screen
        assert "Hoard" not in terminal.screen

    run(script, in_the_buttery())


def test_notes_and_leads_are_marked_and_listed(deliberate_keys):
    table = in_the_buttery()
    table.do("open", at=[16, 4])

    async def script(terminal):
        await terminal.press("m")
        lines = terminal.screen.splitlines()
        for at, sign in (((3, 2), "NN"), ((16, 4), "*=")):
            x, y = terminal.cell(at)
            assert lines[y][x : x + 2] == sign
        for words in ("N Mind the step", "your note", "a lead"):
            assert words in terminal.screen

    run(script, table)


def test_a_place_is_travelled_to_by_keys_or_by_two_clicks(deliberate_keys):
    async def script(terminal):
        await terminal.press("m")
        await terminal.click("Mind the step")
        assert terminal.session.ctx.leader.at == (15, 3)
        await terminal.click("N Mind the step")
        assert terminal.session.ctx.leader.at == (3, 2)
        await terminal.press("m", "tab", "enter")
        assert terminal.session.ctx.leader.at == (2, 2)

    run(script, in_the_buttery())


def test_it_opens_and_exports_in_town(deliberate_keys):
    table = in_the_buttery()
    table.do("travel", to=[2, 2])
    table.do("stairs")

    async def script(terminal):
        await terminal.press("C", "tab", "tab", "enter")
        assert "Hall. Cold flags." in terminal.screen and "the party" not in terminal.screen
        await terminal.press("e")
        picture = exports.map_export(terminal.app.game).file.path.read_text()
        assert "Buttery" in picture and "Mind the step" in picture and "Hoard" not in picture

    run(script, table)


def test_a_large_screen_keeps_the_rooms_text_and_things_beside_the_map(deliberate_keys):
    async def script(terminal):
        side = " ".join(line[82:] for line in terminal.screen.splitlines()[1:28])
        assert "It smells of cheese." in side and "Here: chest, shut" in side
        assert "Cold flags" not in side

    run(script, in_the_buttery(), (120, 40))


def test_a_place_on_another_level_is_reached_by_the_stairs(deliberate_keys):
    table = Table("#<..>#", party=[hero(items=MAPPING)], below=[{"grid": "#<...#"}])
    first_level = table.ctx.state.site
    table.walk("e e e")
    table.do("stairs")
    assert table.ctx.state.site != first_level

    async def script(terminal):
        await terminal.press("m", "<", "tab", "enter")
        assert (table.ctx.state.site, table.ctx.leader.at) == (first_level, (2, 1))

    run(script, table)
