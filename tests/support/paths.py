"""Where the project's files are."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
RELEASED = ROOT / "tests" / "released"
