"""Named actions, and the keys in force for them: those of `assets/keys.toml`, under the player's own."""

from __future__ import annotations

import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.core.phrase import Word
from crawler.core.records import overlaid
from crawler.files.locations import user_folder
from crawler.text.catalogue import t
from crawler.tui.input.shipped_keys import NOT_KEYS, KeyTables, shipped_keys

if TYPE_CHECKING:
    from textual.events import Key

SHORT_NAMES = {"escape": "Esc", "delete": "Del", "pageup": "PgUp", "pagedown": "PgDn"}

_own: KeyTables = {}


def path() -> Path:
    return user_folder() / "keys.toml"


def load(file: Path | None = None) -> list[str]:
    """Puts the player's file in force, or else returns its faults and goes back to the shipped keys."""
    own: KeyTables = {}
    faults: list[str] = []
    if file or os.path.lexists(path()):
        from crawler.tui.input import rebinding

        own, faults = rebinding.read(file or path(), shipped_keys())
    _own.clear()
    _own.update({} if faults else own)
    for derived in (tables, _actions, _blanks):
        derived.cache_clear()
    return faults


@cache
def tables() -> KeyTables:
    return {name: table for name, table in overlaid(shipped_keys(), _own).items() if name not in NOT_KEYS}


def lists() -> dict[str, list[str]]:
    return shipped_keys()["lists"]


def changed() -> int:
    return sum(keys != shipped_keys()[table][name] for table in _own for name, keys in _own[table].items())


@cache
def _actions(*among: str) -> dict[str, tuple[str, str]]:
    return {key: (table, name) for table in among for name, keys in tables()[table].items() for key in keys}


def name_of(event: Key) -> str:
    """Terminals disagree on whether Shift-H is `H` or `shift+h`, so go by the character if there is one."""
    if event.is_printable and event.character and event.character != " " and "alt+" not in event.key:
        return event.character
    shifted = event.key.removeprefix("shift+")
    return shifted.upper() if shifted != event.key and len(shifted) == 1 else event.key


def action_for(event: Key) -> tuple[str, str]:
    """The table and the name of what a key does on the map, or two blanks."""
    return _actions("moves", "commands", "screens").get(name_of(event), ("", ""))


def action_in(table: str, key: str) -> str:
    """The name of what a key does in one table, or a blank."""
    return _actions(table).get(key, ("", ""))[1]


def keys_for(name: str) -> list[str]:
    return tables()["commands"].get(name) or tables()["screens"].get(name, [])


def shown(key: str) -> str:
    return key if len(key) == 1 else SHORT_NAMES.get(key, key.replace("+", "-").title())


def label(keys: list[str]) -> str:
    """What the screen calls an action's key."""
    return shown(keys[0]) if keys else t("keys.none")


def letter(table: str, name: str) -> str:
    """The key that stands beside a row, or a blank."""
    return next((key for key in tables()[table].get(name, ()) if len(key) == 1), "")


def menu_key(verb: str) -> str:
    """A command's key in a menu. Those that are only ever chosen from one have a letter of their own."""
    key = letter("commands", verb) or letter("menus", verb)
    return "" if action_in("browsing", key) in ("up", "down", "choose", "back") else key


def sideways(key: str) -> int:
    """1 or -1 for a key that turns to the next or the last tab of a screen, and otherwise 0."""
    return {"right": 1, "next": 1, "left": -1, "previous": -1}.get(action_in("browsing", key), 0)


def more_or_less(key: str) -> int:
    return {"more": 1, "less": -1}.get(action_in("browsing", key), 0)


def moves_by_arrows() -> bool:
    return [tables()["moves"][way][0] for way in "nswe"] == ["up", "down", "left", "right"]


@cache
def _blanks() -> dict[str, Word]:
    labels = {f"{table}_{name}": label(keys) for table in tables() for name, keys in tables()[table].items()}
    arrows = t("keys.arrows") if moves_by_arrows() else " ".join(labels[f"moves_{way}"] for way in "nwse")
    return {**labels, "arrows": arrows}


def text_with_keys(key: str, /, **params: Word) -> str:
    """Words whose blanks may name actions: `{screens_menu}` is the key of `menu` in [screens]."""
    return t(key, **_blanks(), **params)


def hint(key: str) -> str:
    """A line of hints, without those for actions that have no key."""
    return " | ".join(part for part in text_with_keys(key).split(" | ") if t("keys.none") not in part)
