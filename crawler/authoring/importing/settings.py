"""The numbers and glyph tables of importing, from `assets/importing.toml`."""

from functools import cache

from crawler.content.effects import Difficulty, Effect
from crawler.core.records import Record
from crawler.files.locations import ASSETS
from crawler.loading.documents import Document


class LegendLetters(Record):
    rooms: str
    doors: str
    things: str


class AsciiSettings(Record):
    legend: dict[str, str]
    aliases: dict[str, str]
    lines: str
    trap: str
    least_drawn: float
    commonest_thing: float
    least_enclosed: float


class WatabouSettings(Record):
    lock_word: str
    key_pattern: str


class DonjonSettings(Record):
    strengths: dict[str, Difficulty]
    trap: list[Effect]


class ImportSettings(Record):
    scales: dict[str, int]
    smallest_room: int
    least_start_share: float
    longest_text: int
    letters: LegendLetters
    ascii: AsciiSettings
    watabou: WatabouSettings
    donjon: DonjonSettings


@cache
def settings() -> ImportSettings:
    return Document.read(ASSETS / "importing.toml").decode(ImportSettings)
