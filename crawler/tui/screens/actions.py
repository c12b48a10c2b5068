"""Menus of game commands, each with its cost and odds."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase

from textual.app import App

from crawler.engine.game import Option, Request
from crawler.loading.rulebook import rulebook
from crawler.text import workings
from crawler.text.catalogue import capital, sentence, t, templates, words
from crawler.tui import keymap
from crawler.tui.screens.base import Entry, Menu, plain
from crawler.tui.spans import Line

Send = Callable[[Request], object]

LETTERS = [letter for letter in ascii_lowercase if letter not in "jk"]
"""j and k move the highlight."""
MOST_FORMS = 2
"""A command with more forms than this gets a menu of its own."""
LONG_LABEL = 52


def _detail(option: Option, inline: bool) -> list[Line]:
    quote, label = option.quote, sentence(option.quote.label)
    rule = rulebook().get(quote.rule)
    lines = [
        plain(label * (len(label) > LONG_LABEL), "prose"),
        plain("" if inline else capital("; ".join(map(words, quote.detail))), "prose"),
        plain(t("hud.rule", title=rule.title, id=rule.id) if rule else "", "faint"),
    ]
    return [line for line in lines if line[0][0]]


def _entry(option: Option, send: Send, inline: bool = False) -> Entry:
    """With `inline`, the details stand on the row itself, for choices that are compared by them."""
    price = workings.terms_of(option.quote) if inline else workings.price(option.quote)
    label = plain(sentence(option.quote.label))
    return Entry(
        label, plain(price, "magic"), partial(send, option.command), option, detail=_detail(option, inline)
    )


def lettered(options: Sequence[Option], send: Send, inline: bool = False) -> list[Entry]:
    """Forms of one command, or of a few, picked by a, b, c."""
    entries = [_entry(option, send, inline) for option in options]
    for entry, letter in zip(entries, LETTERS, strict=False):
        entry.key = letter
    return entries


def by_verb(app: App[None], options: Sequence[Option], send: Send, inline: bool = False) -> list[Entry]:
    """Each command has the same key wherever it appears, which is its key in play if it has one."""
    forms: dict[str, list[Option]] = {}
    for option in options:
        forms.setdefault(option.command["do"], []).append(option)
    entries: list[Entry] = []
    for verb, group in forms.items():
        if len(group) > MOST_FORMS and f"group.{verb}" in templates():
            title = t(f"group.{verb}")
            submenu = partial(lambda *menu: app.push_screen(Menu(*menu)), title, lettered(group, send))
            rows = [Entry(plain(t("hud.submenu", title=title)), plain(str(len(group)), "quiet"), submenu)]
        else:
            rows = [_entry(option, send, inline) for option in group]
        key = keymap.menu_key(verb)
        rows[0].key = key if all(entry.key != key for entry in entries) else ""
        rows[0].local = not (keymap.keys_for(verb) or inline)
        entries += rows
    return entries
