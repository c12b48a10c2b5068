"""Reading the game's own TOML files, which need none of the checks that a user's do."""

from pathlib import Path
from typing import Any

import tomli


def read(path: Path) -> dict[str, Any]:
    return tomli.loads(path.read_text("utf-8"))
