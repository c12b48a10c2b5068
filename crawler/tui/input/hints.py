"""Hints such as "Esc back", which tell the player about a key and press it when clicked.

A line of them is written in `assets/text/` like this:

    "{browsing_left} {browsing_right} member | {enter} accept"

A blank names an action of `keys.toml` by its table and name, and follows the player's bindings. A blank with
no table is a fixed key, for screens that take text. Each drawn span carries its key in its style, so a click
never depends on the words.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rich.style import Style

from crawler.text.catalogue import t
from crawler.tui.input import keymap
from crawler.tui.theme.look import PRESS
from crawler.tui.theme.spans import Line, Span

GAP = "   "
_BLANK = re.compile(r"\{(\w+)\}")


class KeyHint(NamedTuple):
    keys: list[str]
    """A click on a key presses it, and a click on the meaning presses the last."""
    meaning: str
    label: str = ""
    """Shown in place of the keys, if they have a name of their own."""


def hints_of(text_key: str) -> list[KeyHint]:
    """The hints of one line in `assets/text/`, but for those whose action the player has left with no key."""
    hints = []
    for part in t(text_key).split(" | "):
        names = _BLANK.findall(part)
        meaning = _BLANK.sub("", part).strip()
        if names == ["typing"]:
            hints.append(KeyHint([], meaning, t("keys.typing")))
        elif names == ["arrows"] and keymap.moves_by_arrows():
            hints.append(KeyHint(["right"], meaning, t("keys.arrows")))
        elif names == ["arrows"]:
            hints.append(KeyHint([_key_of(f"moves_{direction}") for direction in "nwse"], meaning))
        elif all(keys := [_key_of(name) for name in names]):
            hints.append(KeyHint(keys, meaning))
    return hints


def _key_of(blank: str) -> str:
    """The key that a blank stands for, which is empty if its action has none."""
    return keymap.keys_by_blank().get(blank, blank)


def hint_spans(hint: KeyHint) -> Line:
    last_key = hint.keys[-1] if hint.keys else ""
    if hint.label:
        line = [_pressing(last_key, f"{hint.label} ", "bold key")]
    else:
        line = [_pressing(key, f"{keymap.shown(key)} ", "bold key") for key in hint.keys]
    if hint.meaning:
        return [*line, _pressing(last_key, hint.meaning, "quiet")]
    text, style = line[-1]
    return [*line[:-1], (text.rstrip(), style)]


def _pressing(key: str, text: str, style: str) -> Span:
    return text, f"{style} {PRESS}{key}" if key else style


def joined(hints: Iterable[KeyHint], gap: str = GAP) -> Line:
    line: Line = []
    for hint in hints:
        if line:
            line.append((gap, "plain"))
        line += hint_spans(hint)
    return line


def hint_line(*text_keys: str) -> Line:
    """One or more lines of `assets/text/`, ready to draw side by side."""
    return joined(hint for text_key in text_keys for hint in hints_of(text_key))


def clicked_key(style: Style) -> str:
    """The key of the hint that is drawn in this style, or a blank if it is no hint's."""
    return str(style.meta.get(PRESS, ""))
