"""Reading a player's `keys.toml`, and naming everything that is wrong in it."""

import re
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

from textual.keys import Keys, key_to_character

from crawler.core.errors import InputError
from crawler.core.records import overlaid
from crawler.loading.toml_file import TomlFile
from crawler.loading.validation import did_you_mean
from crawler.text.catalogue import clean, t
from crawler.tui.input.shipped_keys import NOT_KEYS, KeyTables

Action = tuple[str, str]
"""A table of the file, and the name of an action in it."""

QUIT = "ctrl+c"
_MODIFIERS = ("alt", "ctrl", "shift")
_NAMED_KEYS = sorted(
    {
        *(key.value for key in Keys if re.fullmatch(r"f\d+", key.value)),
        *("up", "down", "left", "right", "home", "end", "pageup", "pagedown", "insert", "delete"),
        *("enter", "escape", "space", "tab", "backspace", "kp_begin"),
    }
)
# What the screen calls some keys, and the pairs that a terminal sends as one.
_ALIASES = {
    " ": "space",
    "esc": "escape",
    "del": "delete",
    "pgup": "pageup",
    "pgdn": "pagedown",
    "return": "enter",
    "ctrl+i": "tab",
    "ctrl+m": "enter",
    "ctrl+h": "backspace",
    "ctrl+[": "escape",
}


def _split_modifiers(written: str) -> tuple[list[str], str]:
    *modifiers, last = re.split(r"(?<=\w\w)[+-](?=.)", written.lower())
    return modifiers, _ALIASES.get(last, last)


def key_named(written: str) -> str:
    """The name that `keymap.name_of` gives the key, or a blank if there is no such key."""
    if len(written) == 1:
        return _ALIASES.get(written, written) if written.isprintable() else ""
    modifiers, last = _split_modifiers(written)
    if not set(modifiers) <= set(_MODIFIERS):
        return ""
    if modifiers == ["shift"] and len(last) == 1:
        return last.upper() if last.isalpha() else ""
    name = "+".join([*sorted(set(modifiers)), last])
    if name in _ALIASES or last in _NAMED_KEYS or (len(last) == 1 and last.isalnum()):
        return _ALIASES.get(name, name)
    sign = key_to_character(last) if last and not modifiers else None
    return sign if sign and sign.isprintable() else ""


def _guess_at_key(written: str) -> str:
    modifiers, last = _split_modifiers(written)
    if len(last) == 1 or last in _NAMED_KEYS:
        return did_you_mean(written, [f"{modifier}+{last}" for modifier in _MODIFIERS if modifiers])
    return did_you_mean(written, ["+".join([*modifiers, name]) for name in _NAMED_KEYS])


def _checked_keys(file: TomlFile, action: Action, given: object, *, lettered: bool) -> list[str] | None:
    """The keys given for an action, or None if any is wrong. A `lettered` action takes one character."""
    name = ".".join(action)
    faults_before = len(file.faults)
    listed = given if isinstance(given, list) else [given]
    if not all(isinstance(key, str) or type(key) is int for key in listed):
        file.complain(action, t("keys.not_keys", action=name))
        return None
    keys = []
    for number, written in enumerate(map(str, listed)):
        key = key_named(written)
        keys.append(key)
        if not key:
            said = t("keys.unknown_key", name=written[:40], action=name, guess=_guess_at_key(written))
            file.complain((*action, number), said)
        elif key == QUIT:
            file.complain((*action, number), t("keys.reserved", action=name))
        elif lettered and (number or len(key) > 1):
            file.complain((*action, number), t("keys.one_letter", action=name))
    return list(dict.fromkeys(keys)) if len(file.faults) == faults_before else None


def _overrides(file: TomlFile, shipped: KeyTables) -> Iterator[tuple[Action, list[str] | None]]:
    """Each known action that the file names, with its keys. Unknown names are noted as faults."""
    known = {name: table for name, table in shipped.items() if name not in NOT_KEYS}

    def suggest_table(name: str) -> str:
        return next((t("keys.elsewhere", table=table) for table in known if name in known[table]), "")

    for table, actions in file.data.items():
        if not isinstance(actions, dict):
            file.complain((table,), t("keys.no_table", name=table, guess=suggest_table(table)))
        elif table not in known:
            guess = did_you_mean(table, known)
            file.complain((table,), t("keys.unknown_table", name=table, guess=guess, known=list(known)))
        else:
            lettered = table in shipped["lists"]["lettered"]
            for name, given in actions.items():
                action = (table, name)
                if name in known[table]:
                    yield action, _checked_keys(file, action, given, lettered=lettered)
                else:
                    guess = suggest_table(name) or did_you_mean(name, known[table])
                    file.complain(action, t("keys.unknown_action", name=name, table=table, guess=guess))


def conflicts(tables: KeyTables) -> Iterator[tuple[str, Action, Action, str]]:
    """A key, two actions that have it, and the first context in which both are listened for."""
    reported: set[tuple[str, frozenset[Action]]] = set()
    for context, members in tables["contexts"].items():
        holders: dict[str, list[Action]] = {}
        for member in members:
            table, _, only = member.partition(".")
            for name in [only] if only else tables[table]:
                for key in tables[table][name]:
                    holders.setdefault(key, []).append((table, name))
        for key, actions in holders.items():
            for one, other in combinations(actions, 2):
                if (clash := (key, frozenset((one, other)))) not in reported:
                    reported.add(clash)
                    yield key, one, other, context


def _give_way(shipped: KeyTables, own: KeyTables) -> None:
    """Takes from a newer action any key that the player's file has given to something else."""
    named = {(table, name) for table, actions in own.items() for name in actions}
    newer = shipped["lists"]["give_way"]
    for key, one, other, _ in list(conflicts(overlaid(shipped, own))):
        for table, name in {one, other} - named:
            if table in newer or f"{table}.{name}" in newer:
                keys = own.setdefault(table, {}).get(name, shipped[table][name])
                own[table][name] = [kept for kept in keys if kept != key]


def read(path: Path, shipped: KeyTables) -> tuple[KeyTables, list[str]]:
    """The actions that the file rebinds, and its faults."""
    try:
        file = TomlFile.read_past_faults(path)
    except InputError as fault:
        return {}, [clean(str(fault))]
    own: KeyTables = {}
    for (table, name), keys in _overrides(file, shipped):
        action = f"{table}.{name}"
        if keys == [] and action in shipped["lists"]["essential"]:
            file.complain((table, name), t("keys.essential", action=action))
        # A faulty line gives up its shipped keys too, or they would be named in unmeant conflicts.
        kept = shipped[table][name][:1] if action in shipped["lists"]["constant"] else []
        own.setdefault(table, {})[name] = list(dict.fromkeys([*(keys or ()), *kept]))
    _give_way(shipped, own)
    for key, one, other, context in conflicts(overlaid(shipped, own)):
        # The line to blame is the one that gave an action a key which it did not have.
        if key in shipped[one[0]][one[1]]:
            one, other = other, one
        where = t(f"keys.context.{context}")
        file.complain(
            one, t("keys.conflict", key=key, action=".".join(one), other=".".join(other), where=where)
        )
    return own, [clean(str(fault)) for fault in sorted(file.faults, key=lambda fault: fault.line)]
