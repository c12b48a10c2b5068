"""The tables and words in `assets/generation/` that stocking draws on."""

from functools import cache
from typing import Literal

from crawler.content.adventure import Door, Dousing, Place, WanderingLine
from crawler.content.effects import Lot
from crawler.content.items import ItemKind
from crawler.content.monsters import MonsterKind
from crawler.content.traps import TrapKind
from crawler.core.records import Record
from crawler.files.locations import ASSETS
from crawler.loading.assets import read_together

FOLDER = ASSETS / "generation"

RoomTrait = Literal["small", "large", "long", "round", "cave", "pillars", "water", "rubble"]
RoomRole = Literal[
    "trove",
    "hoard",
    "lair",
    "piece",
    "chest",
    "loot",
    "cache",
    "supplies",
    "empty",
    "refuge",
    "vault",
    "bait",
]


class RoomText(Record):
    name: str
    text: str
    shape: list[RoomTrait] = []
    """What must be true of a room for this text to fit it."""
    chest: str = ""
    nook: str = ""
    """The clue to anything hidden here."""


class LevelTheme(Record):
    names: list[str]
    text: str
    favours: list[str]
    """Monsters of other themes stray in if they have one of these tags."""
    rooms: list[RoomText]
    refuge: RoomText
    vaults: list[RoomText]
    signs: list[WanderingLine] = []
    secret_doors: list[Place] = []
    monsters: dict[str, MonsterKind] = {}
    lairs: dict[str, list[str]] = {}
    """What shows that one of its monsters lives in a room, by the monster's id."""
    traps: dict[str, TrapKind] = {}
    items: dict[str, ItemKind] = {}


class DangerLevel(Record):
    band: float
    """The most threat in one band."""
    strongest: float
    silver: int
    """In an average room."""
    trap_damage: int
    deadly_traps: bool = True
    waterfalls: bool = True


class RoomHints(Record):
    sides: dict[str, str]
    plain: str
    chest: list[str]
    loot: list[str]
    supplies: list[str]
    stairs: dict[str, str]
    lairs: dict[str, list[str]]
    """By a monster's id, else by one of its tags, else `talkers` or `others`."""


class RoomSizes(Record):
    smallest_room: int
    small_room: int
    large_room: int
    vast_room: int
    sector_side: int
    usual_room: int
    between_stuck_doors: int
    rooms_a_douser: int
    way_round: int
    maze: int


class BandSizes(Record):
    hoard_percent: tuple[int, int]
    lair_percent: tuple[int, int]
    guardian_percent: int
    crowd: tuple[int, int]
    crowd_share: float
    boss_share: float
    wanderer_share: float
    largest: int
    often: int
    weakest_share: float
    mixed_percent: int
    wandering_lines: int
    wandering_turns: int
    band_weight: int
    signs: int
    special_threat: float
    volley_threat: float
    theme_weight: int
    other_weight: int
    kinds_a_level: int


class HoardSizes(Record):
    percent_of_share: tuple[int, int]
    most_silver_coins: int
    most_hidden_coins: int
    most_in_copper: tuple[int, int]
    dear: int
    gold_share: float
    least_coin_share: float
    most_of_a_kind: int
    most_valuables: int
    small_change: int
    before_a_repeat: int


class LootWords(Record):
    absent: str
    sums: dict[str, str]
    things: dict[str, list[str]]
    valuables: dict[str, list[str]]


class StockingTables(Record):
    """`assets/generation/stocking.toml` explains each field."""

    numbered_room: str
    longest_text: int
    fall_damage_a_foot: float
    sizes: RoomSizes
    bands: BandSizes
    hoards: HoardSizes
    dangers: list[DangerLevel]
    steepest: int
    relic_rooms: float
    most_alike_traps: int
    small_fry_stats: dict[str, dict[str, int]]
    roles: list[RoomRole]
    quiet_roles: list[RoomRole]
    promises: dict[RoomRole, list[str]]
    loot: LootWords
    shares: dict[RoomRole, float]
    percent: dict[str, int]
    safe_steps: dict[str, int]
    never: list[str]
    common_beasts: list[str]
    coins: list[str]
    goods: dict[str, ItemKind]
    crowds: dict[str, MonsterKind]
    supplies: list[list[str | Lot]]
    doorstep: list[str | Lot]
    chests: list[str]
    nooks: list[str]
    harmless_clues: list[str]
    stuck_doors: list[Door]
    dousers: list[Dousing]
    signs: list[WanderingLine]
    hints: RoomHints
    themes: dict[str, LevelTheme]

    def danger(self, party_level: int, depth: int) -> DangerLevel:
        """`depth` counts from 0. Each row of the table is half a level of experience."""
        row = 2 * (party_level - 1) + min(depth, self.steepest)
        return self.dangers[min(row, len(self.dangers) - 1)]


@cache
def tables() -> StockingTables:
    themes = sorted((FOLDER / "themes").glob("*.toml"))
    return read_together([FOLDER / "stocking.toml", FOLDER / "crowds.toml", *themes], StockingTables)
