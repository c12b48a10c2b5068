"""What is wrong with a file, and where."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from crawler.core.errors import InputError
from crawler.text.catalogue import t

Key = tuple[str | int, ...]
"""The way to a value in a TOML file, such as `("levels", 0, "grid")`."""
Complain = Callable[[Key, str], None]
"""Is told the key and the message of each fault."""
Complaints = Iterator[tuple[Key, str]]
"""The keys and messages of faults whose lines have not been looked up yet."""

LONGEST_QUOTE = 60
"""How many characters of a user's word a message repeats."""


class Fault(NamedTuple):
    file: str
    line: int
    """0 if the fault is the whole file's."""
    message: str
    row: int = 0
    column: int = 0
    """Within a grid, from 1."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}" if self.line else f"{self.file}: {self.message}"


class FaultError(InputError):
    """Names the first fault, and counts the others."""

    def __init__(self, fault: Fault, others: int = 0) -> None:
        super().__init__(t("loading.more_faults", fault=str(fault), n=others) if others else str(fault))
        self.fault = fault
