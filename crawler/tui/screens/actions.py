"""Menus of game commands, each with its cost and odds."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase

from crawler.engine.game import Option, Request
from crawler.loading.rulebook import rulebook
from crawler.text import workings
from crawler.text.catalogue import capital, sentence, t, words
from crawler.tui import keymap
from crawler.tui.screens.base import Entry, plain

Send = Callable[[Request], object]

_NAVIGATION = "jk"


def option_entries(options: Sequence[Option], send: Send, inline: bool = False) -> list[Entry]:
    """The first of each command keeps the key that it has in play, so that the menu teaches the keys.

    With `inline`, the details stand on the row itself, for choices that are compared by them.
    """
    bound = {key for keys in keymap.tables()["commands"].values() for key in keys}
    letters = iter(letter for letter in ascii_lowercase if letter not in bound and letter not in _NAVIGATION)
    entries: list[Entry] = []
    for option in options:
        quote, own = option.quote, keymap.keys_for(option.command["do"])[:1]
        fresh = own and len(own[0]) == 1 and own[0] in bound and all(entry.key != own[0] for entry in entries)
        rule = rulebook().get(quote.rule)
        details = "; ".join(map(words, quote.detail))
        lines = [
            plain(sentence(quote.label), "prose") if len(sentence(quote.label)) > 52 else [],
            plain(capital(details) * (not inline), "prose"),
        ]
        lines.append(plain(t("hud.rule", title=rule.title, id=rule.id), "faint") if rule else [])
        entries.append(
            Entry(
                plain(sentence(quote.label)),
                plain(workings.terms_of(quote) if inline else workings.price(quote), "magic"),
                partial(send, option.command),
                key=own[0] if fresh else next(letters, ""),
                detail=[line for line in lines if line and line[0][0]],
            )
        )
    return entries
