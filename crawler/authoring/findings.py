"""A fault that the checks have found in how an adventure would play."""

from typing import Literal, NamedTuple

from crawler.core.geometry import Pos
from crawler.loading.faults import Key

Severity = Literal["error", "warning"]


class Finding(NamedTuple):
    severity: Severity
    """What stops play is an error, and what is only unfair is a warning."""
    code: str
    message: str
    key: Key
    """Leads to the fault in the adventure, such as ("levels", 0, "legend", "D", "door")."""
    cell: Pos | None = None
    """Where the fault is in the grid of the level that `key` names, if it is at one place."""
