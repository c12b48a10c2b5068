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

_player_keys: KeyTables = {}


def path() -> Path:
    return user_folder() / "keys.toml"


def load(file: Path | None = None) -> list[str]:
    """Puts the player's file in force, or else returns its faults and goes back to the shipped keys."""
    own: KeyTables = {}
    faults: list[str] = []
    if file or os.path.lexists(path()):
        from crawler.tui.input import rebinding

        own, faults = rebinding.read(file or path(), shipped_keys())
    _player_keys.clear()
    _player_keys.update({} if faults else own)
    for derived in (tables, _actions_by_key, keys_by_blank, _blanks):
        derived.cache_clear()
    return faults


@cache
def tables() -> KeyTables:
    """The keys in force, by table and then by action."""
    return {
        name: table for name, table in overlaid(shipped_keys(), _player_keys).items() if name not in NOT_KEYS
    }


def lists() -> dict[str, list[str]]:
    """The file's [lists], which say which actions are offered where."""
    return shipped_keys()["lists"]


def changed() -> int:
    """How many actions the player has given other keys."""
    return sum(
        keys != shipped_keys()[table][name]
        for table in _player_keys
        for name, keys in _player_keys[table].items()
    )


@cache
def _actions_by_key(*table_names: str) -> dict[str, tuple[str, str]]:
    return {
        key: (table, name) for table in table_names for name, keys in tables()[table].items() for key in keys
    }


def name_of(event: Key) -> str:
    """The pressed key as `keys.toml` names it."""
    # Terminals disagree on whether Shift-H is `H` or `shift+h`, so go by the character if there is one.
    if event.is_printable and event.character and event.character != " " and "alt+" not in event.key:
        return event.character
    shifted = event.key.removeprefix("shift+")
    return shifted.upper() if shifted != event.key and len(shifted) == 1 else event.key


def action_for(event: Key) -> tuple[str, str]:
    """The table and the name of what a key does on the map, or two blanks."""
    return _actions_by_key("moves", "commands", "screens").get(name_of(event), ("", ""))


def action_in(table: str, key: str) -> str:
    """The name of what a key does in one table, or a blank."""
    return _actions_by_key(table).get(key, ("", ""))[1]


def keys_for(name: str) -> list[str]:
    """The keys of an action in [commands] or [screens]."""
    return tables()["commands"].get(name) or tables()["screens"].get(name, [])


def shown(key: str) -> str:
    """A key as the screen writes it, such as Esc or Ctrl-P."""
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
def keys_by_blank() -> dict[str, str]:
    """Each action's first key, or else nothing, under the name that words call it by: `screens_menu`."""
    return {
        f"{table}_{name}": keys[0] if keys else ""
        for table, actions in tables().items()
        for name, keys in actions.items()
    }


@cache
def _blanks() -> dict[str, Word]:
    labels = {blank: shown(key) if key else t("keys.none") for blank, key in keys_by_blank().items()}
    arrows = t("keys.arrows") if moves_by_arrows() else " ".join(labels[f"moves_{way}"] for way in "nwse")
    return {**labels, "arrows": arrows}


def text_with_keys(key: str, /, **params: Word) -> str:
    """Words whose blanks may name actions: `{screens_menu}` is the key of `menu` in [screens]."""
    return t(key, **_blanks(), **params)
