"""The numbers that the checks judge by. `assets/checking.toml` explains each."""

from functools import cache

from crawler.core.records import Record
from crawler.loading.documents import Document
from crawler.loading.locations import ASSETS


class Threat(Record):
    band: float
    wanderers: float
    mild: float


class Treasure(Record):
    least: float
    least_of_foes: float
    most: float
    cells: int


class Powers(Record):
    hide: float
    regrows: float
    splits: float
    rises: float


class Limits(Record):
    sample_parties: int
    rise: float
    threat: Threat
    powers: Powers
    treasure: Treasure


@cache
def limits() -> Limits:
    return Document.read(ASSETS / "checking.toml").decode(Limits)
