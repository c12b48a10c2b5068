"""The numbers that the checks judge by. `assets/checking.toml` explains each."""

from functools import cache

from crawler.core.records import Record
from crawler.files.locations import ASSETS
from crawler.loading.toml_file import TomlFile


class ThreatLimits(Record):
    band: float
    wanderers: float
    mild: float


class TreasureLimits(Record):
    least: float
    least_of_foes: float
    most: float
    cells: int


class PowerWeights(Record):
    resistance: float
    regrows: float
    splits: float
    rises: float


class CheckLimits(Record):
    sample_parties: int
    rise: float
    threat: ThreatLimits
    powers: PowerWeights
    treasure: TreasureLimits


@cache
def limits() -> CheckLimits:
    return TomlFile.read(ASSETS / "checking.toml").decode(CheckLimits)
