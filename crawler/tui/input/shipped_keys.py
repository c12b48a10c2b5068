"""The keys that the game ships with, read from `assets/keys.toml`."""

from functools import cache

from crawler.files import shipped
from crawler.files.locations import ASSETS

KeyTables = dict[str, dict[str, list[str]]]
"""For each table of the file, its actions, and for each action its keys."""

NOT_KEYS = ("lists", "contexts")
"""The tables of the file that bind no keys."""


@cache
def shipped_keys() -> KeyTables:
    return shipped.read(ASSETS / "keys.toml")
