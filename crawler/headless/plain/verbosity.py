"""How much is read out, which is remembered from one game to the next."""

from contextlib import suppress

from crawler.files import portable
from crawler.files.locations import user_folder

LEVELS = ("brief", "normal", "full")
_FILE = "verbosity.txt"


def load() -> str:
    with suppress(OSError, ValueError):
        level = (user_folder() / _FILE).read_text("utf-8").strip()
        if level in LEVELS:
            return level
    return "normal"


def remember(level: str) -> None:
    """If it cannot be written down, it still holds for this game."""
    with suppress(OSError):
        portable.write_atomically(user_folder() / _FILE, level.encode())
