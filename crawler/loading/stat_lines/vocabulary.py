"""The model of `assets/stat_lines.toml`."""

from functools import cache

import msgspec

from crawler.core.records import Record
from crawler.files import shipped
from crawler.files.locations import ASSETS


class ArmourScales(Record):
    unarmoured: int
    descends_from: int
    ascends_from: int
    shield: int
    worn: dict[str, int]
    classes: dict[str, int]


class MoveScales(Record):
    feet_an_inch: int
    rounds_ratio: int
    most_inches: int
    ways: list[str]
    classes: dict[str, int]


class Vocabulary(Record):
    rules: str
    fillers: list[str]
    counts: dict[str, int]
    nothing: list[str]
    by_weapon: str
    labels: dict[str, list[str]]
    armour: ArmourScales
    move: MoveScales
    missiles: dict[str, int]
    weapons: dict[str, str]


@cache
def vocabulary() -> Vocabulary:
    return msgspec.convert(shipped.read(ASSETS / "stat_lines.toml"), Vocabulary)
