"""The records of a vault, and the shipped vaults with their numbers."""

from functools import cache
from typing import Annotated, Any

from msgspec import Meta

from crawler.content.adventure import Feature, Place
from crawler.content.items import ItemKind
from crawler.content.monsters import MonsterKind
from crawler.content.traps import TrapKind
from crawler.core.records import Record
from crawler.files.locations import ASSETS
from crawler.loading.assets import read_together

Written = dict[str, Any]
"""A vault as its file has it. A blank may stand where a number belongs, so it is not yet a record."""

MOST_VARIANTS = 20


class Outline(Record, forbid_unknown_fields=False):
    """The keys of a vault that are read before its blanks are filled."""

    grid: str
    variants: Annotated[list[dict[str, Any]], Meta(max_length=MOST_VARIANTS)] = []
    """Each gives values to the vault's own blanks. One of them is picked."""
    parts: dict[str, Any] = {}
    """Values for blanks that are the same in every variant."""


class Vault(Record):
    """A vault with its blanks filled."""

    name: str
    grid: str
    legend: dict[str, Place] = {}
    notes: str = ""
    """For the referee alone."""
    items: dict[str, ItemKind] = {}
    monsters: dict[str, MonsterKind] = {}
    traps: dict[str, TrapKind] = {}


class SetPiece(Record):
    """A vault of one cell, which has a feature in place of a grid, and stands in an ordinary room."""

    hint: str
    """It is added to the room's text."""
    feature: Feature
    light: int = 0
    bait: bool = False
    """It is kept for the room near a generated dungeon's way in."""


class Harm(Record):
    trap_damage: int
    dice: str


class VaultTables(Record):
    """`assets/generation/vaults.toml` explains each field."""

    cells_for_two: int
    largest: tuple[int, int]
    most_entrances: int
    entrance_gap: int
    extra_threat: float
    shares: dict[str, float]
    harms: list[Harm]
    directions: dict[str, tuple[int, int]]
    checked_levels: list[int]
    trial_room: str
    vaults: dict[str, Written]

    def share(self, blank: str, silver: int) -> int:
        return max(1, round(silver * self.shares[blank]))

    def harm(self, trap_damage: int) -> str:
        return next(harm.dice for harm in reversed(self.harms) if harm.trap_damage <= trap_damage)


@cache
def tables() -> VaultTables:
    folder = ASSETS / "generation"
    return read_together([folder / "vaults.toml", *sorted((folder / "vaults").glob("*.toml"))], VaultTables)


def is_one_cell(written: Written) -> bool:
    return "feature" in written and "grid" not in written


def drawn(vaults: dict[str, Written]) -> dict[str, Written]:
    """Those that have rooms of their own."""
    return {name: written for name, written in vaults.items() if not is_one_cell(written)}


def one_cell(vaults: dict[str, Written]) -> dict[str, Written]:
    return {name: written for name, written in vaults.items() if is_one_cell(written)}
