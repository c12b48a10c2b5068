"""The title, the map and the screens opened from it."""

import pytest
from textual import events

from crawler.authoring.generating import generate
from crawler.rules.registry import RULE_SETS
from crawler.session import saving, slots
from crawler.session.launch import Launch
from crawler.tui.play.game_screen import GameScreen
from tests.support.player import run
from tests.support.table import MAPPING, Table, hero, monster


async def new_game(player, rules):
    await player.press("n", "enter")
    if "Which rules?" in player.screen:
        await player.press(*["down"] * list(RULE_SETS).index(rules), "enter")
    assert "Who goes down?" in player.screen


def in_a_fight(player):
    return "auto round" in player.screen


async def explore_until_a_fight(player):
    for _ in range(40):
        if in_a_fight(player):
            return
        if " a Attack " in player.screen:
            await player.press("a")
        elif " e Force" in player.screen or " e Open" in player.screen:
            await player.press("e")
        else:
            await player.press("g" if " g Take" in player.screen else "o")
    raise AssertionError(player.screen)


async def fight_it_out(player):
    for _ in range(30):
        if not in_a_fight(player):
            return
        if "O h Hold" in player.screen:
            await player.press("O", "h")
        await player.press("f")
    raise AssertionError(player.screen)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_whole_trip_by_keys_with_a_save_in_mid_fight(rules, deliberate_keys):
    saved = []

    async def first_sitting(player):
        await new_game(player, rules)
        await player.press("enter")
        assert "Sixty years ago" in player.screen
        await player.press("enter")
        await explore_until_a_fight(player)
        # Under d12, if the rats strike first, someone is asked how they meet the blow.
        if player.session.view().mode == "question":
            await player.press("enter")
        if "Esc back" in player.screen:
            await player.press("escape")
        await player.press("S", *"camp", "enter")
        assert "Saved as camp" in player.screen
        saved.append(player.session.ctx.state)

    async def second_sitting(player):
        assert "Continue" in player.screen
        await player.press("c")
        assert player.session.ctx.state == saved[0]
        await fight_it_out(player)
        haul = player.session.view().haul
        await player.press("H", "enter", "H")
        assert "Back after" in player.screen
        party = player.session.ctx.state.party
        assert haul > 0
        assert {who.xp for who in party} == {haul // len(party)}
        assert f"{party[0].xp} XP, level 1" in player.screen

    run(first_sitting, Launch(seed=3, options={"wandering": "off"}))
    assert {slot.name for slot in slots.list_slots(Launch().save_dir)} == {"camp", "autosave-1"}
    run(second_sitting, Launch(), size=(120, 40))


def test_rolling_a_party_and_buying_a_kit():
    async def script(player):
        await new_game(player, "lotfp")
        await player.press("down", "enter", "m", "n", "ctrl+u", *"[/]Jo", "enter")
        await player.press("tab", "down", "enter", "tab", "tab", "tab", "1", "tab")
        assert "4 skill points to spend" in player.screen
        await player.press("shift+tab", "+", "+", "+", "+", "tab", "tab", "r", "e", "enter")
        jo, other = player.session.ctx.state.party
        assert (jo.name, jo.sheet.calling, jo.sheet.points) == ("[/]Jo", "specialist", {"architecture": 4})
        assert "short-sword" in {item.kind for item in jo.items}
        assert "1 [/]Jo" in player.screen
        assert f"2 {other.name}" in player.screen

    run(script, Launch(seed=1))


CORRIDOR = "####################\n#<................o#\n####################"


@pytest.mark.pitfall("runaway-keys")
def test_of_a_hundred_queued_keys_none_acts_after_an_interruption():
    table = Table(
        CORRIDOR,
        legend={"o": {"monsters": ["orc"]}},
        monsters={"orc": monster(behaviour=["guard"])},
        dice={"fight.surprise": [6], "fight.initiative-each": [6, 1]},
    )

    async def script(player):
        for key in [events.Key("right", None) for _ in range(100)]:
            player.app.post_message(key)
        await player.press()
        assert in_a_fight(player)
        # A torch shows six cells, so the orc at x=19 is first seen from x=13.
        assert table.party[0].at == (13, 2)

    run(script, table=table)


@pytest.mark.pitfall("runaway-keys")
def cell_on_screen(player, at):
    left, top = player.app.screen.map.corner
    return 2 * (at[0] - left), at[1] - top


def test_hovering_describes_and_clicking_travels():
    table = Table("#######\n#<...p#\n#######", legend={"p": {"items": ["pearl"]}})

    async def script(player):
        await player.pilot.hover("#map", cell_on_screen(player, table.at("p")))
        await player.press()
        assert "Lying here: a pearl" in player.screen
        await player.pilot.click("#map", cell_on_screen(player, (4, 2)))
        await player.press()
        assert table.party[0].at == (4, 2)

    run(script, table=table)


def test_a_roll_in_the_log_opens_its_working_and_its_rule(deliberate_keys):
    table = Table(
        "#<D.#", party=[hero(str=13)], legend={"D": {"door": {"stuck": True}}}, dice={"door.stuck": [2]}
    )

    async def script(player):
        await player.press("right")
        assert "1 turn, 33%" in player.lines[-2]
        await player.press("right", "v")
        for text in ("d6 showing 2", "+1  STR", "Needs 2 or less", "door.stuck"):
            assert text in player.screen

    run(script, table=table, size=(120, 40))


def test_the_pack_quotes_speed_before_and_after():
    table = Table("#<..#", party=[hero(items=MAPPING, pack={"ladder": 2})])

    async def script(player):
        await player.press("i", "right", "right", "enter")
        assert "speed 90 to 120 ft" in player.screen

    run(script, table=table)


@pytest.mark.parametrize("size", [(80, 24), (120, 40)])
@pytest.mark.pitfall("fragile-replay")
def test_every_screen_opens_and_escape_commits_nothing(size):
    table = Table(CORRIDOR.replace("o", "."), party=[hero(name=name, items=MAPPING) for name in "ABCDEF"])
    titles = {
        "enter": "Search the",
        "x": "Tab next thing",
        "i": "The party makes",
        "c": "Armour class",
        "m": "z zoom",
    }
    titles |= {"v": "The log", "R": "Search:", "?": "The idea", "S": "Save as", "escape": "Paused"}

    async def script(player):
        assert all(f"{n} {name}" in player.screen for n, name in enumerate("ABCDEF", 1))
        assert all(label in player.screen for label in ("Torch", "Exit", "Haul", "10:00"))
        before = saving.to_toml(table.session)
        for key, expected in titles.items():
            await player.press(key)
            assert expected in player.screen
            await player.press("escape")
            assert isinstance(player.app.screen, GameScreen)
        assert saving.to_toml(table.session) == before

    run(script, table=table, size=size)


def test_the_ascii_look_is_ascii_and_is_remembered():
    async def choose(player):
        await player.press("s", "left")

    async def look(player):
        assert "##" in player.screen
        assert player.screen.isascii()

    run(choose, Launch())
    run(look, table=Table(CORRIDOR.replace("o", ".")))


def test_a_death_by_trap_names_the_clue(deliberate_keys):
    table = Table("#<.^.#", party=[hero(hp=1)], legend={"^": {"trap": "pit"}}, dice={"harm.fall": [6]})

    async def script(player):
        await player.press("right", "right")
        assert "killed by a covered pit" in player.screen
        assert "The warning: One flagstone" in player.screen

    run(script, table=table)


@pytest.mark.pitfall("lost-save")
def test_a_damaged_save_is_listed_as_damaged_and_says_why():
    path = Launch().save_dir / "torn.toml"
    saving.save(Table("#<.#").session, path)
    path.write_text(path.read_text("utf-8")[:400], "utf-8")

    async def script(player):
        assert any("Continue" in row and "damaged" in row for row in player.screen.splitlines())
        await player.press("l")
        assert "damaged" in player.screen
        await player.press("enter")
        assert "That did not work" in player.screen

    run(script, Launch())


def test_the_key_for_down_never_leads_out(deliberate_keys):
    table = Table("#<.@...>#", below=[{"grid": "#<..#"}])

    async def script(player):
        await player.press(">")
        assert table.party[0].at == (8, 1)
        await player.press(">")
        assert table.state.site == "2"

    run(script, table=table)


def test_a_random_dungeon_is_five_keys_from_the_title():
    async def script(player):
        await player.press("g", "enter", "enter", "enter", "enter")
        assert player.session.ctx.adventure == generate(7) and "o explore" in player.screen

    run(script, Launch(seed=7))
