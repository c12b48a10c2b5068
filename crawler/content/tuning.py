"""The numbers of exploration that hold under every rule set. `assets/tuning.toml` explains each."""

from typing import Literal

from crawler.content.notebook import ClueSort
from crawler.content.region import Wilds
from crawler.content.town import TownLife
from crawler.core.records import Record


class TableOption(Record):
    name: str
    values: dict[str, str]
    """Each value with what it means."""
    default: str
    formerly: str = ""
    """The value for a game saved before the option existed, if that did not play as the default does."""


class FactionTuning(Record):
    limit: int
    hostile: int
    unfriendly: int
    talkative: int
    helpful: int
    murder: int
    killing: int
    caught: int
    theft: int
    gift: int


class Meetings(Record):
    attitudes: dict[str, int]
    tempers: dict[str, int]
    bribe: int
    rumour: int
    mouths_a_ration: int
    let_pass: int
    hide_feet: int
    back_away_feet: int
    flight_feet: int
    decoy_coins: int
    fire_stops: int
    post_feet: int
    help_feet: int
    berth_feet: int
    archer_feet: int
    screen_feet: int
    way_round_feet: int
    detour_feet: int
    respite_turns: int
    thief_turns: int
    least_half: int


class Orders(Record):
    front_armour: list[str]
    hold_feet: int
    fall_back_feet: int
    form_up_feet: int
    shooting_feet: int
    spread_feet: int
    many_foes: int
    clear_feet: int


class LoreTuning(Record):
    backfire_weight: float
    failing_share: float
    measures: dict[str, float]


class Hardships(Record):
    watches: int
    watch_hours: int
    sleep_hours: int
    water_feet: int
    fatal_thirsts: int
    dig_rate: int
    dig_usual: int
    diggers: int
    spadework: dict[str, float]
    bare_hands: float
    dig_hours: int
    fire_feet: int
    fire_turns: int
    snare_damage: str


class HazardRules(Record):
    kept: int
    soaks: Literal["", "flame", "all"] = ""
    drowns_lanterns: bool = False
    lantern: int = 0
    shielded_lantern: int = 0
    cracks_lanterns: bool = False


class AccidentChances(Record):
    flame: int
    lantern: int
    fragile: int


class Mishaps(Record):
    """`assets/mishaps.toml` explains these."""

    strike_seconds: int
    shield_seconds: int
    dark_slowdown: int
    tinder_dries_turns: int
    torch_dries_turns: int
    hurry_feet: int
    hurry: int
    stumble_feet: int
    stumble: int
    stumble_damage: str
    accidents: dict[str, AccidentChances]
    hazards: dict[str, HazardRules]


class Magic(Record):
    dawn_hour: int
    rest_hours: int
    most_damage: int
    augury_feet: int
    augury_base: int
    vision_feet: int
    summon_rounds: str
    summon_margin: int
    turned_turns: str
    turned_dice: str
    turning: list[str]


class Unrest(Record):
    stages: tuple[int, int]
    noise: int
    fight: int
    lingering: int
    hurried_feet: int
    staggering_speed: int
    staggering: int


class NotebookTuning(Record):
    clues: dict[str, ClueSort]
    unless_ruled: list[str]


class Tuning(Record):
    start_hour: int
    largest_party: int
    largest_company: int
    sight_feet: int
    notice_feet: int
    clue_feet: int
    outmatched_levels: int
    memory_turns: int
    known_ground_speedup: int
    low_light_turns: int
    longest_walk: int
    repeated_steps: int
    force_tries: int
    door_swings: int
    stash_turns: int
    tool_worth: int
    search_feet: int
    search_corridor_feet: int
    listen_feet: int
    trap_reset_turns: int
    noise_turns: int
    quiet_rounds: int
    wandering_chance: int
    wandering_turns: int
    wandering_feet: tuple[int, int]
    wandering_heard: int
    wandering_patience_turns: int
    prowl_feet_a_minute: int
    slots: dict[str, int]
    seconds: dict[str, int]
    break_turns: dict[str, int]
    break_tools: dict[str, list[str]]
    coins_a_purse: int
    options: dict[str, TableOption]
    noise_feet: int
    forecast_feet: int
    scout_feet: int
    scattered_feet: int
    unrest: Unrest
    meetings: Meetings
    factions: FactionTuning
    orders: Orders
    lore: LoreTuning
    notebook: NotebookTuning
    hardships: Hardships
    mishaps: Mishaps
    magic: Magic
    town: TownLife
    wilds: Wilds
    names: list[str]
