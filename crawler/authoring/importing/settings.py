"""The numbers and glyph tables of importing, from `assets/importing.toml`."""

from functools import cache

from crawler.content.adventure import Place
from crawler.content.effects import Difficulty, Effect
from crawler.core.records import Record
from crawler.files.locations import ASSETS
from crawler.loading.toml_file import TomlFile
from crawler.world import terrain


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
    vault_walls: str

    def meaning_of(self, words: str) -> str:
        """The terrain, `start`, `trap` or `thing` that some words name, or nothing if they name none."""
        name = "_".join(words.lower().replace("-", " ").split())
        known = (*terrain.GLYPHS_BY_NAME, "start", "trap", "thing")
        for form in (name, name.removesuffix("s")):
            meaning = self.aliases.get(form, form)
            if meaning in known:
                return meaning
        return ""


class WatabouSettings(Record):
    lock_word: str
    key_pattern: str


class DonjonSettings(Record):
    strengths: dict[str, Difficulty]
    trap: list[Effect]


class ScrawlSettings(Record):
    water_layer: str
    number_picture: str
    secret_labels: list[str]
    widest_flight: float
    largest_alcove: float
    pictures: dict[str, str]
    places: dict[str, Place]


class ImportSettings(Record):
    scales: dict[str, int]
    smallest_room: int
    least_start_share: float
    longest_text: int
    letters: LegendLetters
    ascii: AsciiSettings
    watabou: WatabouSettings
    donjon: DonjonSettings
    scrawl: ScrawlSettings


@cache
def settings() -> ImportSettings:
    return TomlFile.read(ASSETS / "importing.toml").decode(ImportSettings)
