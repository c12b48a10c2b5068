"""The numbers of exploration that hold under every rule set. `assets/tuning.toml` explains each."""

from crawler.core.records import Record


class TableOption(Record):
    name: str
    values: dict[str, str]
    """Each value with what it means."""
    default: str


class Tuning(Record):
    start_hour: int
    largest_party: int
    sight_feet: int
    notice_feet: int
    clue_feet: int
    memory_turns: int
    known_ground_speedup: int
    low_light_turns: int
    longest_walk: int
    force_tries: int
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
