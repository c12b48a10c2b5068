"""The things that can come true in play. A `Zone` is one too: the party has stood in it."""

from crawler.authoring.checking.solver import Fact


def item(kind: str) -> Fact:
    return "item", kind


def tool(name: str) -> Fact:
    return "tool", name


def monster(kind: str) -> Fact:
    return "monster", kind


def flag(name: str) -> Fact:
    return "flag", name


def visited(level: str) -> Fact:
    return "visited", level


def near(level: str, entry: str) -> Fact:
    """The party is within reach of a legend entry."""
    return "near", level, entry


def opened(level: str, entry: str) -> Fact:
    """By an effect."""
    return "opened", level, entry


def revealed(level: str, entry: str) -> Fact:
    return "revealed", level, entry


def reshaped(level: str, entry: str) -> Fact:
    """An effect has made its cells passable."""
    return "reshaped", level, entry


def stepped_on(level: str, entry: str) -> Fact:
    return "trodden", level, entry


def landed(level: str, entry: str) -> Fact:
    """An effect has carried the party there."""
    return "landed", level, entry


def chest_opened(level: str, entry: str) -> Fact:
    """An entry's chest is open."""
    return "unpacked", level, entry


def anonymous() -> Fact:
    """A step on the way to something else."""
    return object()
