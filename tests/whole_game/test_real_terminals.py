"""The real game in a pseudo-terminal that is old, odd or redirected."""

import pytest

from crawler.session import restoring
from tests.support.real_terminal import Terminal

LEAVE_THE_ALTERNATE_SCREEN = "\x1b[?1049l"
CTRL_C, CTRL_P, CTRL_U = "\x03", "\x10", "\x15"
TRUE_COLOUR, ONE_OF_256 = b"38;2;", b"38;5;"


@pytest.fixture
def hall(tmp_path):
    (file := tmp_path / "hall.toml").write_text("title = 'Hall'\ngrid = '<....'")
    return file


def showing(text):
    return lambda lines: any(text in line for line in lines)


def pasted(text):
    return f"\x1b[200~{text}\x1b[201~"


def from_input_method(text):
    """As the kitty keyboard protocol sends text that no one key made."""
    return f"\x1b[0;;{':'.join(str(ord(character)) for character in text)}u"


def place_of(game, text):
    """Its column and row, counted from 1."""
    return next((line.index(text) + 1, y) for y, line in enumerate(game.screen.display, 1) if text in line)


def quit_with_status(game):
    game.press(CTRL_C)
    game.wait_for(LEAVE_THE_ALTERNATE_SCREEN)
    return game.process.wait(60)


def test_what_is_not_a_key_neither_ends_the_game_nor_plays_a_move(hall, home):
    with Terminal("play", hall, "--quick") as game:
        game.wait_for("explore")
        game.press(b"\xe9")
        game.press(b"\x1b[MC\xc8\x26")  # The mouse moves to column 168, in the old style.
        game.press(from_input_method("我们一起去地下城"))
        game.press(from_input_method("ll.."))
        game.press(pasted("\x1b[36m66..\x1b[0m66"))
        game.press("\x1b[?66;6c")  # An answer that was meant for the program before.
        game.press(".")
        game.wait_for("Turn 2")
        assert quit_with_status(game) == 0
    (save,) = (home / "saves").glob("*.toml")
    assert len(restoring.load(save).commands) == 1


def test_an_old_style_mouse_can_click():
    with Terminal() as game:
        game.until(showing("Settings"))
        x, y = place_of(game, "Settings")
        for button in (35, 0, 3):  # It moves, goes down and comes up.
            game.press(b"\x1b[M" + bytes([32 + button, 32 + x, 32 + y]))
        game.until(showing("Lighting"))


def test_a_search_box_takes_a_paste_and_an_input_method():
    with Terminal() as game:
        game.until(showing("Settings"))
        game.press(CTRL_P)
        game.until(showing(": _"))
        game.press(pasted("stuck\ndoor\n"))
        game.until(showing(": stuck door_"))
        game.press(CTRL_U + from_input_method("подземелье"))
        game.until(showing(": подземелье_"))


def test_gnu_screen_is_sent_no_true_colour():
    with Terminal(env={"TERM": "screen", "STY": "1.pts-0.host", "COLORTERM": "truecolor"}) as game:
        written = game.wait_for("Settings")
    assert ONE_OF_256 in written and TRUE_COLOUR not in written


def test_a_latin_1_terminal_gets_an_ascii_map_and_its_own_letters(hall):
    with Terminal("play", hall, "--quick", env={"PYTHONIOENCODING": "latin-1"}) as game:
        game.until(showing("explore"))
        screen = "\n".join(game.screen.display)
        assert "######" in screen and screen.isascii() and "\\u" not in screen
        game.press(CTRL_P)
        game.until(showing(": _"))
        game.press(b"Zo\xeb" + from_input_method("莫才!").encode())
        # Each of these two characters fills two columns.
        assert b"Zo\xeb????!_" in game.wait_for("!_")


def test_the_game_is_drawn_when_its_errors_go_to_a_file(tmp_path):
    with (tmp_path / "log").open("wb") as log, Terminal(stderr=log) as game:
        game.until(showing("Settings"))
        assert quit_with_status(game) == 0
    assert (tmp_path / "log").read_bytes() == b""


PLAY_WITHOUT_HANG_UP = """
import signal, sys
from crawler.cli import main

signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGHUP])
sys.exit(main([]))
"""


def test_the_game_ends_with_its_terminal_even_if_no_signal_says_so():
    with Terminal(python=("-c", PLAY_WITHOUT_HANG_UP)) as game:
        game.wait_for("Settings")
        game.close()
        assert game.process.wait(60) == 0


BREAK_THEN_PLAY = """
import sys
from crawler.cli import main
from {module} import {owner}

def fail(*_):
    raise RuntimeError("a seeded fault")

{owner}.{method} = fail
sys.exit(main([]))
"""


@pytest.mark.parametrize(
    ("module", "owner", "method"),
    [
        ("textual._xterm_parser", "XTermParser", "feed"),
        ("crawler.tui.app", "CrawlerApp", "open_screen"),
    ],
    ids=["reading the keyboard", "acting on a key"],
)
def test_a_crash_ends_with_a_failing_status_and_a_traceback(module, owner, method, tmp_path):
    program = BREAK_THEN_PLAY.format(module=module, owner=owner, method=method)
    with (tmp_path / "log").open("wb") as log, Terminal(python=("-c", program), stderr=log) as game:
        game.wait_for("Settings")
        game.press(CTRL_P)
        game.wait_for(LEAVE_THE_ALTERNATE_SCREEN)
        assert game.process.wait(60) == 1
    assert "a seeded fault" in (tmp_path / "log").read_text("utf-8")
