"""Proof that each of the soak's checks on hints can fail, on the screen and in line-by-line play."""

from contextlib import nullcontext

import pytest

from crawler.headless.plain import option_lists, verbs
from crawler.rules.registry import RULE_SETS
from crawler.tui.input import keymap
from crawler.tui.play import map_input
from crawler.tui.play.game_screen import GameScreen
from crawler.tui.widgets.list_screen import ListScreen
from tests.support import plain_hints, screen_hints
from tests.support.screen_hints import WrongHint
from tests.support.table import Table
from tests.support.virtual_terminal import run

sound_and_faulty = pytest.mark.parametrize("is_faulty", [False, True])


def caught_if(is_faulty):
    return pytest.raises(WrongHint) if is_faulty else nullcontext()


def on_the_stairs_up():
    table = Table("<..>", below=[{"grid": "<."}])
    table.do("wait")
    return table


@sound_and_faulty
def test_a_prompt_with_the_wrong_key(deliberate_keys, monkeypatch, is_faulty):
    if is_faulty:
        monkeypatch.setattr(map_input, "key_for", lambda session, option: ">")

    async def script(terminal):
        with caught_if(is_faulty):
            assert await screen_hints.follow_the_prompt(terminal)

    run(script, on_the_stairs_up())


@sound_and_faulty
@pytest.mark.parametrize("meaning", ["explore", "help", "actions"])
def test_a_footer_whose_key_does_something_else(deliberate_keys, monkeypatch, meaning, is_faulty):
    if is_faulty:
        monkeypatch.setattr(GameScreen, "press_command", lambda self, *_: self.send({"do": "wait"}))
        monkeypatch.setattr(GameScreen, "open", lambda self, name: None)

    async def script(terminal):
        (hint,) = [hint for hint in screen_hints.drawn_hints(terminal) if hint[1] == meaning]
        with caught_if(is_faulty):
            await screen_hints.follow_a_hint(terminal, *hint)

    run(script, on_the_stairs_up())


@sound_and_faulty
def test_a_letter_that_picks_another_row(deliberate_keys, monkeypatch, is_faulty):
    async def script(terminal):
        await terminal.press("enter")
        (row,) = [entry for entry in terminal.app.screen.rows if entry.key == keymap.menu_key("search")]
        if is_faulty:
            monkeypatch.setattr(ListScreen, "_browse", lambda self, key: self.choose(self.current))
        with caught_if(is_faulty):
            await screen_hints.follow_a_row(terminal, row)

    run(script, on_the_stairs_up())


@sound_and_faulty
def test_a_number_that_sends_another_command(monkeypatch, is_faulty):
    if is_faulty:
        monkeypatch.setattr(option_lists, "carry_out", lambda game, option: game.send({"do": "wait"}))
    follower = plain_hints.Follower(on_the_stairs_up().session)
    (line,) = [line for line in plain_hints.NUMBERED.findall(follower.heard) if "Search" in line[1]]
    with caught_if(is_faulty):
        follower.follow_number(*line)


@sound_and_faulty
def test_a_verb_that_does_another(monkeypatch, is_faulty):
    if is_faulty:
        monkeypatch.setattr(verbs, "perform", lambda game, verb, text: game.send({"do": "search"}))
    with caught_if(is_faulty):
        plain_hints.Follower(on_the_stairs_up().session).follow_verb("wait")


@pytest.mark.parametrize(("word", "is_faulty"), [("more", False), ("mroe", True), ("xyzzy", True)])
def test_a_word_that_the_game_does_not_know(word, is_faulty):
    with caught_if(is_faulty):
        plain_hints.Follower(on_the_stairs_up().session).follow_word(word)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_short_soak_of_line_by_line_play(rules):
    followed, failures = plain_hints.soak(rules, seed=1, total=25, length=25)
    assert failures == [] and followed.total() >= 10
