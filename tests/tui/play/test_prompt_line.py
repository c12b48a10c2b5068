"""The key on the line above the footer does what the line says."""

import pytest

from crawler.core.geometry import distance
from crawler.engine.items import inventory
from crawler.frontend import maps
from crawler.tui.input import keymap
from crawler.tui.play import map_input, prompt_line
from tests.support.screen_scenes import duel
from tests.support.table import MAPPING, Table, hero
from tests.support.town import company, every_rule_set
from tests.support.virtual_terminal import run


def on_the_middle_level(rules, walk):
    """It has stairs up and down, and both are in sight."""
    table = Table("<>", rules=rules, party=company(rules), below=[{"grid": "<..>"}, {"grid": "<."}])
    table.walk("e")
    table.do("stairs")
    table.do("wait")
    table.walk(walk)
    return table


def prompt_of(terminal):
    return terminal.lines[terminal.app.screen.panes["prompt"].region.y].split()


@every_rule_set
@pytest.mark.parametrize(("walk", "key", "level"), [("", "<", 0), ("e e e", ">", 2)])
def test_the_hint_on_stairs_names_the_key_that_takes_them(deliberate_keys, rules, walk, key, level):
    table = on_the_middle_level(rules, walk)

    async def script(terminal):
        assert prompt_of(terminal)[0] == key
        await terminal.press(key)
        assert table.state.site == list(table.ctx.sites)[level]

    run(script, table)


def test_with_no_key_for_going_up_the_hint_is_the_menu(deliberate_keys, monkeypatch):
    table = on_the_middle_level("lotfp", "")

    async def script(terminal):
        monkeypatch.setitem(keymap.tables()["commands"], "stairs", [">"])
        monkeypatch.setitem(keymap.tables()["commands"], "end", [])
        await terminal.press(".")
        assert prompt_of(terminal)[0] == "Enter"
        await terminal.press("enter", "enter")
        assert table.state.site == next(iter(table.ctx.sites))

    run(script, table)


def test_a_clue_is_searched_before_it_is_prodded():
    legend = {"C": {"clue": "A loose stone.", "hidden": {"items": ["sp"]}}}
    table = Table("<...C", legend=legend, party=[hero(pack={"pole": 1})])
    table.walk("e e")
    assert prompt_line.suggested_search(table.session, table.view).command == {"do": "search", "at": [5, 1]}


@every_rule_set
def test_one_key_does_what_is_pointed_out(deliberate_keys, rules):
    legend = {"C": {"chest": {}, "items": ["sp"]}}
    table = Table("<.C", legend=legend, rules=rules, party=company(rules))
    table.walk("e")

    async def script(terminal):
        assert prompt_of(terminal)[:2] == ["e", "Open"]
        await terminal.press("e")
        assert table.ctx.was_done((3, 1), "opened")

    run(script, table)


def test_that_key_never_begins_what_has_a_key_of_its_own(deliberate_keys):
    table = Table("<....")
    table.walk("e e")
    clock = table.state.clock

    async def script(terminal):
        assert prompt_of(terminal)[:2] == ["s", "Search"]
        await terminal.press("e")
        assert table.state.clock == clock

    run(script, table)


def test_the_take_key_goes_to_the_gear_of_the_dead(deliberate_keys):
    table = Table("<.......", party=[hero(), hero(name="Bo", pack={"rope": 1})])
    table.walk("e")
    fallen_at = table.party[1].at
    table.do("ref.wound", who=table.party[1].id, points=99)
    table.do("light")
    table.walk("e e e")

    async def script(terminal):
        await terminal.press("g")
        assert distance(table.ctx.leader.at, fallen_at) <= 1

    run(script, table)


@pytest.mark.parametrize(("since", "asks"), [({"do": "wait"}, False), ({"do": "move", "dir": "w"}, True)])
def test_going_home_asks_again_only_once_the_party_has_been_led_by_hand(since, asks):
    table = Table("<.........", party=[hero(items=MAPPING)])
    table.walk("e e e e e e e")
    table.ctx.here.piles[4, 1] = inventory.create_loot(table.ctx, ["rope"])
    table.do("home")
    assert table.view.exit_seconds
    table.session.send(since)
    meaning = map_input.meaning_of_key(table.session, table.view, maps.current_scene(table.session), "home")
    assert isinstance(meaning, map_input.MenuOfOptions) == asks


def suggested(table):
    return prompt_line.suggested_option(table.session, table.view)


@pytest.mark.parametrize(("item", "verb"), [("rope", "open"), ("sp", "take")])
def test_treasure_is_pointed_out_before_a_chest_and_gear_after_it(item, verb):
    legend = {"C": {"chest": {}, "items": ["sp"]}, "$": {"items": [item]}}
    table = Table("<.C\n..$", legend=legend)
    table.walk("e")
    assert suggested(table).command["do"] == verb


def test_under_orders_the_round_is_pointed_out_and_not_an_attack():
    table = duel()
    assert suggested(table).command["do"] == "attack"
    table.do("orders", plan="defend")
    assert suggested(table).command == {"do": "auto"}


def test_a_salve_is_pointed_out_for_a_fallen_friend_and_is_in_the_menu(deliberate_keys):
    table = Table("<....", party=[hero(pack={"salve": 1}), hero(name="Bo")])
    table.do("ref.wound", who=table.party[1].id, points=10)

    async def script(terminal):
        assert "salve" in prompt_of(terminal)
        await terminal.press("enter", "enter")
        assert table.party[1].hp > 0

    run(script, table)


def test_a_key_is_suggested_before_a_lockpick():
    thief = hero("specialist", pack={"tools": 1, "tin-key": 1})
    legend = {"D": {"door": {"locked": True, "key": "tin-key"}}}
    table = Table("<.D.", party=[hero(), thief], legend=legend, items={"tin-key": {"name": "tin key"}})
    key = table.item("tin-key", table.party[1]).id
    table.do("drop", item=key)
    table.walk("e")
    table.do("open", at=table.at("D"))
    table.do("take", all=True)
    assert "pick" in table.offered()
    assert suggested(table).command["do"] == "open"


@pytest.mark.parametrize(("change", "is_suggested"), [(2, True), (-2, False)])
def test_a_choice_that_angers_a_faction_is_not_suggested(change, is_suggested):
    hello = {"label": "Sign", "effects": [{"do": "standing", "faction": "guild", "change": 1}]}
    deed = {"label": "Do it", "effects": [{"do": "standing", "faction": "guild", "change": change}]}
    legend = {"F": {"feature": {"name": "desk", "choices": [hello, deed]}}}
    table = Table("<@F", legend=legend, factions={"guild": {"name": "the Guild"}})
    table.do("choose", at=table.at("F"), choice=0)
    assert (suggested(table).command["do"] == "choose") == is_suggested


def test_a_long_question_is_kept_whole_above_lettered_answers(deliberate_keys):
    text = "The brass mouth clears its throat, and says that it has been waiting a long time. Will you pay?"
    answers = [{"label": word, "effects": [{"do": "flag", "flag": word}]} for word in ("yes", "no")]
    ask = {"do": "ask", "text": text, "answers": answers}
    table = Table("<T.", legend={"T": {"triggers": [{"on": "step", "effects": [ask]}]}})

    async def script(terminal):
        await terminal.press("right")
        top = next(row for row, line in enumerate(terminal.lines) if "Your answer" in line)
        assert " ".join(line.strip("│ ") for line in terminal.lines[top + 1 : top + 3]) == text
        await terminal.press("b")
        assert "no" in table.state.flags

    run(script, table)


def test_a_found_secret_door_is_worked_out_before_it_is_broken():
    secret = {"door": {"secret": {"catch": "A loose brick."}}}
    table = Table(".D@..<", party=[hero(items=MAPPING, pack={"pick": 1})], legend={"D": secret})
    table.load("search.area", 1)
    table.do("search")
    assert {"break", "catch"} <= table.offered()
    assert prompt_line.suggested_option(table.session, table.view).command["do"] == "catch"
