"""From a terminal's bytes to the keys, clicks and text that the screens are given."""

import random

import pytest
from textual import events
from textual._ansi_sequences import ANSI_SEQUENCES_KEYS
from textual._xterm_parser import XTermParser

from crawler.tui.input.terminal_input import InputSplitter
from crawler.tui.textual_internals import PieceParser
from crawler.tui.theme import terminal


def described(message):
    if isinstance(message, events.Key):
        return message.key
    if isinstance(message, events.Paste):
        return ("text", message.text)
    if isinstance(message, events.MouseEvent):
        return (type(message).__name__, message.button, message.x, message.y)
    return type(message).__name__


def heard(*reads, encoding="utf-8"):
    """A read of None is a pause, and there is one at the end."""
    splitter, parser = InputSplitter(encoding), PieceParser()
    found = []
    for data in (*reads, None):
        pieces = splitter.pause() if data is None else splitter.feed(data)
        found += map(described, parser.messages(pieces))
    return found


CASES = {
    "letters": ("aé莫".encode(), ["a", "é", "莫"]),
    "a byte that is not UTF-8": (b"\xe9a", ["replacement_character", "a"]),
    "escape twice, then an arrow": (b"\x1b\x1b\x1b[A", ["escape", "escape", "up"]),
    "alt": (b"\x1bx", ["alt+x"]),
    "a kitty key": (b"\x1b[104;2;72u", ["H"]),
    "one character from an input method": (b"\x1b[0;;33707u", ["莫"]),
    "several": (b"\x1b[0;;104:106:107:108:33707:25165:33707:25165u", [("text", "hjkl莫才莫才")]),
    "numbers that are no characters": (b"\x1b[0;;104:55296:9999999u", [("text", "h")]),
    "a paste with codes in it": (b"\x1b[200~a\x1b[31mb\x1b[201~c", [("text", "a\x1b[31mb"), "c"]),
    "an old right click at column 170": (
        b'\x1b[M"\xca\x25\x1b[M#\xca\x25',
        [("MouseDown", 3, 169, 4), ("MouseUp", 3, 169, 4)],
    ),
    "an old report that reads as UTF-8": (b"\x1b[MC\xc3\xa9a", [("MouseMove", 0, 162, 136), "a"]),
    "an old wheel": (b"\x1b[Ma!!", [("MouseScrollDown", 0, 0, 0)]),
    "an old report beyond its last column": (b"\x1b[M \x00!a", ["a"]),
    "rxvt's click": (b"\x1b[32;300;5M\x1b[35;300;5M", [("MouseDown", 1, 299, 4), ("MouseUp", 1, 299, 4)]),
    "an unknown sequence": (b"\x1b[?62;4ca", ["a"]),
    "a long one": (b"\x1b[?" + b"64;" * 30 + b"ca", ["a"]),
    "one cut short": (b"\x1b[<35;4\x1b[A\x1b[12\x03", ["up", "ctrl+c"]),
    "keys with bad numbers": (b"\x1b[97:65;2u\x1b[99999999999ua", ["a"]),
}


@pytest.mark.parametrize(("data", "expected"), CASES.values(), ids=CASES)
def test_input_means_the_same_wherever_a_read_ends(data, expected):
    for cut in range(len(data)):
        assert heard(data[:cut], data[cut:]) == expected
    assert heard(*(bytes([byte]) for byte in data)) == expected


def test_a_pause_ends_an_escape_but_not_a_longer_sequence():
    assert heard(b"\x1b", None, b"j") == ["escape", "j"]
    assert heard(b"\x1b[<35;4", None, b"6;8M") == [("MouseMove", 0, 45, 7)]


def test_keys_are_read_in_the_terminal_s_encoding():
    assert heard(b"\xe9\x1b[200~\xe8\x1b[201~", encoding="latin-1") == ["é", ("text", "è")]


def test_every_key_that_textual_knows_still_arrives():
    # Textual never matches one with a second Escape in it.
    sequences = [sequence for sequence in ANSI_SEQUENCES_KEYS if "\x1b" not in sequence[1:]]
    assert len(sequences) > 200
    for sequence in sequences:
        parser = XTermParser()
        expected = [described(message) for data in (sequence, "") for message in parser.feed(data)]
        assert heard(sequence.encode()) == expected, repr(sequence)


def test_keys_still_arrive_after_any_noise():
    rng = random.Random(1)
    parts = [b"\x1b", b"\x1b[", b"\x1b[M", b"\x1b[<", b"\x1b[48;", b"\x1b[0;;", b"\xe9", b"\xff", b"\x00"]
    parts += [bytes([byte]) for byte in b"019;;:$?[MmOutRy~"]
    for _ in range(2000):
        noise = b"".join(rng.choices(parts, k=12))
        assert heard(noise, None, b"   \x1b[A")[-1] == "up", noise


@pytest.mark.parametrize(
    ("environment", "depth"),
    [
        ({"TERM": "xterm-256color", "STY": "1.pts-0.host"}, "256"),
        ({"TERM": "screen.xterm-256color"}, "256"),
        ({"TERM": "screen", "STY": "1.pts-0.host", "TMUX": "socket,1,0"}, "256"),
        ({"TERM": "screen-256color", "TMUX": "socket,1,0"}, "true"),
        ({"TERM": "xterm-256color"}, "true"),
    ],
)
def test_only_gnu_screen_is_refused_true_colour(environment, depth, monkeypatch):
    for name, value in ({"TMUX": ""} | environment).items():
        monkeypatch.setenv(name, value)
    assert terminal.colour_depth("truecolor") == depth
