"""The limits of a run and the habits of each bot, from `assets/bots.toml`."""

from functools import cache
from typing import Literal

from crawler.core.records import Record
from crawler.files.locations import ASSETS
from crawler.loading.toml_file import TomlFile

Habit = Literal["light", "load", "search", "traps", "orders"]


class RunLimits(Record):
    trips: int
    commands_a_trip: int
    random_commands_a_trip: int
    random_commands: int
    idle_commands: int
    repeats: int
    plans_a_command: int
    saves: int
    deadliest_rooms: int
    causes: int


class Personality(Record):
    """What sets one adventuring bot apart from another."""

    wary: bool
    habits: list[Habit]
    light_margin: float
    spare_turns: int
    torches: int
    spare_torches: int
    light_hours: int
    home_health: float
    home_worst: float
    slowest: int
    least_copper: int
    return_copper: int


class TryLimits(Record):
    goal: int
    explore: int
    travel: int
    attack: int
    back_away: int
    clue_search: int
    wall_search: int
    disarm: int
    force: int
    catch: int
    unlock: int
    climb: int
    brink: int
    choice: int
    light: int
    map: int
    take: int
    forage: int
    rest: int
    identify: int
    buy: int
    give: int
    hire: int


class ExploringSettings(Record):
    trip_hours: int
    unknown_exit_hours: int
    worthwhile_haul: int
    modest_level: int
    small_haul: int
    good_haul: int
    fair_haul: int
    bad_bet: int
    quick_break_seconds: int
    steps_a_hop: int
    close_steps: int
    keep_away_steps: int
    obstacle_steps: int
    unwary_obstacle_steps: int
    water_steps: int
    fair_climb: float
    fresh_starts: int
    dim_feet: int
    tide_turns: int
    barred_turns: int
    fair_hunt: float
    prize_copper: int
    heal_below: float
    risky_words: list[str]
    grim_words: list[str]


class FightingSettings(Record):
    unknown_foe_cost: float
    crowd: int
    prior_weight: float
    easy: float
    hard: float
    hopeless: float
    fair_flight: float
    last_flight: float
    flights: int
    same_band_steps: int
    fair_talk: float
    rescue_below: float
    advance_above: float
    spell_rounds: int
    stalemate_rounds: int
    holding_rounds: int
    blind_holding_rounds: int
    longest_hold: int


class SpellPreferences(Record):
    heal: list[str]
    attack: list[str]
    undead: list[str]
    light: list[str]
    unlock: list[str]


class ShoppingSettings(Record):
    reserve: int
    rich: int
    low_light_hours: int
    flasks: int
    lanterns: int
    wanted_speed: int
    rations: int
    food: str
    blowouts: int
    torch: str
    lantern: str
    oilskin: str
    sack: str
    sacks: int
    porter: str
    porters: int
    tools: dict[str, str]
    later_tools: dict[str, str]
    remedies: dict[str, int]
    armour: list[str]
    training: list[str]


class BotSettings(Record):
    limits: RunLimits
    careful: Personality
    reckless: Personality
    without: dict[Habit, dict[str, float]]
    """The numbers of `careful` that change when it lacks a habit."""
    tries: TryLimits
    exploring: ExploringSettings
    fighting: FightingSettings
    spells: SpellPreferences
    shopping: ShoppingSettings
    pack_space: dict[str, float]
    weights: dict[str, float]


@cache
def settings() -> BotSettings:
    return TomlFile.read(ASSETS / "bots.toml").decode(BotSettings)
