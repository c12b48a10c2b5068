"""Filling a vault's blanks to suit its level, and giving it names that nothing else has."""

from functools import partial
from typing import Any

from msgspec import convert

from crawler.authoring.stocking.furnishing import Furnisher
from crawler.authoring.stocking.placeholders import BLANK, Fillers, fill_plain
from crawler.authoring.vaults.picture import Orientation
from crawler.authoring.vaults.tables import Outline, Written

OWN_CONTENT = ("items", "monsters", "traps")


def filled(
    vault_id: str, written: Written, furnisher: Furnisher, orientation: Orientation, variant: int
) -> Written:
    """The data of a `Vault`. Variants and parts may use each other's blanks, and the game's."""
    outline = convert(written, Outline)
    data = {key: value for key, value in written.items() if key not in Outline.__struct_fields__}
    parts = _constants(outline.parts)
    data = fill_plain(data, parts)
    if outline.variants:
        data = fill_plain(fill_plain(data, _constants(outline.variants[variant])), parts)
    directions = orientation.directions()
    data = _with_doors_turned(data, directions)
    own_ids = {
        name: own_name(vault_id, name)
        for table in OWN_CONTENT
        if isinstance(data.get(table), dict)
        for name in data[table]
    }
    fillers = {**furnisher.fillers(furnisher.danger.silver), **_constants(directions), **_constants(own_ids)}
    return {"grid": outline.grid, **fill_plain(data, fillers, vault_id)}


def own_name(vault_id: str, name: str) -> str:
    """What a vault's flag, legend entry or id is called in the dungeon."""
    return f"{vault_id}-{name}"


def _constants(values: dict[str, Any]) -> Fillers:
    return {BLANK + name: partial(values.get, name) for name in values}


def _with_doors_turned(value: Any, directions: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_with_doors_turned(inner, directions) for inner in value]
    if not isinstance(value, dict):
        return value
    turned = {key: _with_doors_turned(inner, directions) for key, inner in value.items()}
    if isinstance(way := turned.get("one_way"), str):
        turned["one_way"] = directions.get(way.lower(), way)
    return turned
