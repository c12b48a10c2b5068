"""The country round a town, and the numbers of crossing it."""

from typing import Annotated, Literal

from msgspec import Meta

from crawler.content.effects import Lot
from crawler.content.items import Silver
from crawler.content.requirements import Requirement
from crawler.core.records import Record

Country = Literal["road", "plain", "forest", "hills", "desert", "jungle", "swamp", "mountain"]


class RegionSite(Requirement):
    """It is on the map only while its tests hold."""

    level: str
    """The id of the level that is entered here."""
    name: str = ""
    text: str = ""
    terrain: Country = "road"


class Region(Record):
    grid: str
    name: str = ""
    miles: Annotated[int, Meta(ge=1, le=100)] = 6
    """Across one cell."""
    sites: dict[str, RegionSite] = {}
    encounters: dict[Country, list[str | Lot]] = {}
    chance: Annotated[int, Meta(ge=0, le=6)] = 1
    """In 6, each day."""


class CountryKind(Record):
    name: str
    pace: tuple[int, int]
    """As a fraction of a day's miles."""
    forage: int
    ground: dict[str, int]
    """How many cells in a hundred show each glyph, where something is met."""
    dry: bool = False


class Weather(Record):
    name: str
    least: int
    """The lowest total that brings it."""
    pace: tuple[int, int] = (1, 1)


class Animal(Record):
    name: str
    text: str
    price: Silver
    items: int
    """What it carries besides any rider."""
    miles: int = 0
    """A day, ridden. With none it is only led."""
    brave: bool = False
    """It can be ridden into a fight."""


class Wilds(Record):
    feet_a_mile: int
    march_hours: int
    set_off_hour: int
    dusk_hour: int
    weather_dice: str
    lost_on: int
    unaware_days: int
    guide: int
    teamster: int
    oversized_items: int
    stabling: Silver
    forage_ammo: str
    forage_food: str
    forage_item: str
    forage_quarters: str
    poor_missile: int
    no_missile: int
    encounter_feet: str
    terrains: dict[Country, CountryKind]
    weather: dict[str, Weather]
    animals: dict[str, Animal]
