"""Filling a vault's blanks to suit its level, and giving it names that nothing else has."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec import convert

from crawler.authoring.stocking.furnishing import Furnisher
from crawler.authoring.stocking.placeholders import BLANK, Fillers, fill_plain
from crawler.authoring.stocking.tables import tables as stocking_tables
from crawler.authoring.vaults.picture import Orientation
from crawler.authoring.vaults.tables import Outline, Written, tables
from crawler.content.effects import Lot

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
    fillers = {**_level_fillers(furnisher), **_constants(directions), **_constants(own_ids)}
    return {"grid": outline.grid, **fill_plain(data, fillers, vault_id)}


def own_name(vault_id: str, name: str) -> str:
    """What a vault's flag, legend entry or id is called in the dungeon."""
    return f"{vault_id}-{name}"


def share_of_silver(furnisher: Furnisher, blank: str) -> int:
    return max(1, round(furnisher.danger.silver * tables().shares[blank]))


def _constants(values: dict[str, Any]) -> Fillers:
    return {BLANK + name: partial(values.get, name) for name in values}


def _level_fillers(furnisher: Furnisher) -> Fillers:
    danger = furnisher.danger
    numbers = tables()
    gold = stocking_tables().coins[-1]
    gold_price = furnisher.resources.things.items[gold].price or 1

    share = partial(share_of_silver, furnisher)

    harms = [harm.dice for harm in numbers.harms if harm.trap_damage <= danger.trap_damage]
    scaled = {
        "purse": [Lot(gold, max(1, round(share("purse") / gold_price)))],
        "worth": share("worth"),
        "fee": share("fee"),
        "xp": share("xp"),
        "harm": harms[-1],
        "threat": danger.strongest + numbers.extra_threat,
    }
    floor_trap: Callable[[], str] = partial(furnisher.traps.trap, "step")
    return {**furnisher.fillers(danger.silver), **_constants(scaled), "$trap": floor_trap}


def _with_doors_turned(value: Any, directions: dict[str, str]) -> Any:
    if isinstance(value, list):
        return [_with_doors_turned(inner, directions) for inner in value]
    if not isinstance(value, dict):
        return value
    turned = {key: _with_doors_turned(inner, directions) for key, inner in value.items()}
    if isinstance(way := turned.get("one_way"), str):
        turned["one_way"] = directions.get(way.lower(), way)
    return turned
