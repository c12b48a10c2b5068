"""What a check of an adventure's play turns up."""

from typing import Literal, NamedTuple

from crawler.core.geometry import Pos
from crawler.loading.positions import Key


class Finding(NamedTuple):
    severity: Literal["error", "warning"]
    """What stops play is an error, and what is only unfair is a warning."""
    code: str
    message: str
    key: Key
    """Leads to the fault in the adventure, such as ("levels", 0, "legend", "D", "door")."""
    cell: Pos | None = None
    """Of the level that the key names, if the fault is at a place in its grid."""
