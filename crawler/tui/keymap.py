"""Named actions, kept apart from the keys of `assets/keys.toml`."""

import tomllib
from functools import cache

from textual.events import Key

from crawler.loading.locations import ASSETS


@cache
def tables() -> dict[str, dict[str, list[str]]]:
    return tomllib.loads((ASSETS / "keys.toml").read_text("utf-8"))


def lists() -> dict[str, list[str]]:
    return tables()["lists"]


@cache
def _actions() -> dict[str, tuple[str, str]]:
    bound = (
        (table, name, keys)
        for table in ("moves", "commands", "screens")
        for name, keys in tables()[table].items()
    )
    return {key: (table, name) for table, name, keys in bound for key in keys}


def name_of(event: Key) -> str:
    """Terminals disagree on whether Shift-H is `H` or `shift+h`, so go by the character if there is one."""
    if event.is_printable and event.character and event.character != " ":
        return event.character
    shifted = event.key.removeprefix("shift+")
    return shifted.upper() if shifted != event.key and len(shifted) == 1 else event.key


def action_for(event: Key) -> tuple[str, str]:
    """The table and the name of what a key does, or two blanks."""
    return _actions().get(name_of(event), ("", ""))


def keys_for(name: str) -> list[str]:
    return tables()["commands"].get(name) or tables()["screens"].get(name, [])


def shown(key: str) -> str:
    return key if len(key) == 1 else {"escape": "Esc"}.get(key, key.replace("+", "-").title())


def menu_key(verb: str) -> str:
    """A command's key in a menu. Those that are only ever chosen from one have a letter of their own."""
    own = tables()["commands"].get(verb) or tables()["menus"].get(verb) or [""]
    return own[0] if len(own[0]) == 1 else ""


def sideways(key: str) -> int:
    """1 or -1 for a key that turns to the next or the last tab of a screen, and otherwise 0."""
    return (key in ("right", "tab", "l", "6")) - (key in ("left", "shift+tab", "h", "4"))
