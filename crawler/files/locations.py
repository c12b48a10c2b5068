"""Where the game's own files are, in a checkout or installed. The working directory plays no part."""

import os
from pathlib import Path

from platformdirs import user_data_path

_PACKAGE = Path(__file__).resolve().parent.parent
_INSTALLED = (_PACKAGE / "_shipped").is_dir()
_ROOT = _PACKAGE / "_shipped" if _INSTALLED else _PACKAGE.parent

ASSETS = _ROOT / "assets"
MAPS = _ROOT / "maps"


def user_folder() -> Path:
    """Where the player's own settings, maps and saves are."""
    return Path(os.environ.get("CRAWLER_HOME") or user_data_path("torch-and-ink", appauthor=False))


def saves_folder() -> Path:
    """A checkout keeps its saves inside itself, unless `CRAWLER_HOME` is set."""
    if _INSTALLED or os.environ.get("CRAWLER_HOME"):
        return user_folder() / "saves"
    return _ROOT / "saves"


def adventure_folders() -> list[Path]:
    return [MAPS, user_folder() / "maps"]


def without_folders(message: str) -> str:
    """Shortens the paths in a message, so that they start from the game's folder or the user's."""
    for folder in sorted({str(_ROOT), str(user_folder().absolute())}, key=len, reverse=True):
        message = message.replace(folder + os.sep, "").replace(folder, ".")
    return message
