"""`notebook` and `note`: hearing the party's notebook, and writing in it."""

import re
from functools import partial

from crawler.core.errors import InputError
from crawler.frontend import notebook
from crawler.frontend.notebook import NotebookEntry
from crawler.headless.plain import looking
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.text.catalogue import t


def read(game: PlainGame, text: str) -> None:
    """With no words it lists the sections. Other words than a section's name are searched for."""
    book = notebook.sections(game.session)
    if text.lower() in book:
        read_section(game, "", section=text.lower())
    elif text:
        found = notebook.search(book, text)
        _offer(game, [entry for entries in found.values() for entry in entries], t("notebook.none_found"))
    else:
        items = [
            ListItem(
                t("notebook.plain.section", name=t(f"notebook.section.{name}"), n=len(entries)),
                partial(read_section, game, "", section=name),
            )
            for name, entries in book.items()
        ]
        game.console.offer(t("notebook.title"), items, stays_open=True)


def read_section(game: PlainGame, text: str, *, section: str) -> None:
    """With words, only the entries that hold them."""
    entries = notebook.search({section: notebook.SECTIONS[section](game.session)}, text)[section]
    _offer(game, entries, t("notebook.none_found" if text else f"notebook.empty.{section}"))


def _offer(game: PlainGame, entries: list[NotebookEntry], if_none: str) -> None:
    if not entries:
        game.console.say(if_none)
        return
    items = []
    for entry in entries:
        line = t("plain.pair", name=entry.title, text=entry.gist) if entry.gist else entry.title
        if entry.ready:
            line = t("notebook.plain.ready", line=line)
        items.append(ListItem(line, partial(_read_entry, game, entry), partial(_lines_of, entry)))
    game.console.offer("", items, stays_open=True)


def _lines_of(entry: NotebookEntry) -> list[str]:
    return entry.lines if entry.sort == "note" else [f"{entry.title}.", *entry.lines]


def _read_entry(game: PlainGame, entry: NotebookEntry) -> None:
    """What can be done about it becomes the open list."""
    console = game.console
    actions = []
    if entry.travel and game.mode == "explore":
        actions.append(ListItem(t("notebook.go"), partial(game.send, entry.travel)))
    if entry.number is not None:
        erase = partial(game.send, {"do": "erase_note", "note": entry.number})
        actions.append(ListItem(t("notebook.erase"), erase))
    lines = _lines_of(entry)
    if actions:
        console.open_list("", actions)
        lines = [*lines, *console.current_list.lines()]
    console.say_in_pages(lines)


def write(game: PlainGame, text: str) -> None:
    game.send({"do": "note", "text": text})


def pin(game: PlainGame, text: str) -> None:
    """`pin at PLACE: WORDS` names any place that `look` knows. Otherwise it is the leader's."""
    at = notebook.cell_to_pin(game.session)
    if at and (named := re.fullmatch(r"at\s+([^:]+):(.*)", text, re.IGNORECASE)):
        at = looking.cell_named(game, named[1].strip().lower())
        text = named[2]
    if not at:
        raise InputError(t("refusal.nowhere_to_pin"))
    game.send({"do": "note", "text": text, "at": list(at)})
