"""The facts that the solver reasons about: each is something that can come true in play.

A `WalkZone` serves as a fact too, meaning that the party has stood in it.
"""

from crawler.authoring.checking.solver import Fact


def sort_of(fact: Fact) -> str:
    """The name of the function below that made it, or nothing for a zone or an anonymous fact."""
    return str(fact[0]) if isinstance(fact, tuple) else ""


def outside() -> Fact:
    """The party is out of the dungeon, and may go in by any entrance."""
    return ("outside",)


LASTING = ("item", "flag", "counted", "opened", "revealed", "reshaped", "chest_opened")
"""The sorts of fact that stay true wherever the party goes."""


def item(kind: str) -> Fact:
    """The party can have an item of this kind."""
    return "item", kind


def tool(name: str) -> Fact:
    """The party can have some item that serves as this tool."""
    return "tool", name


def monster(kind: str) -> Fact:
    """The party can meet a monster of this kind."""
    return "monster", kind


def flag(name: str) -> Fact:
    return "flag", name


def counter(name: str, lowest: int, highest: int | None) -> Fact:
    """A counter can be within these bounds."""
    return "counter", name, lowest, highest


def word_said() -> Fact:
    """A new fact, that the player has typed one particular word."""
    return "word_said", object()


def counted() -> Fact:
    """A new fact, that one particular effect has changed its counter."""
    return "counted", object()


def visited(level: str) -> Fact:
    return "visited", level


def near(level: str, entry: str) -> Fact:
    """The party is within reach of a legend entry."""
    return "near", level, entry


def opened(level: str, entry: str) -> Fact:
    """An effect has opened the entry's door or chest."""
    return "opened", level, entry


def revealed(level: str, entry: str) -> Fact:
    """An effect has revealed what the entry hides."""
    return "revealed", level, entry


def reshaped(level: str, entry: str) -> Fact:
    """An effect has made its cells passable."""
    return "reshaped", level, entry


def stepped_on(level: str, entry: str) -> Fact:
    return "stepped_on", level, entry


def landed(level: str, entry: str) -> Fact:
    """An effect has carried the party there."""
    return "landed", level, entry


def chest_opened(level: str, entry: str) -> Fact:
    """An entry's chest is open."""
    return "chest_opened", level, entry


def anonymous() -> Fact:
    """A new fact with no name, for a step on the way to something else."""
    return object()
