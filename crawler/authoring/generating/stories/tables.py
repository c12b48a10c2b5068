"""The shipped stories, and the numbers and words that all stories share."""

from functools import cache
from typing import Literal

from crawler.authoring.stocking.tables import FOLDER
from crawler.content.pack import Pack
from crawler.content.story import Story
from crawler.core.records import Record
from crawler.loading.assets import read_together


class Rank(Record):
    """How somebody of at least this threat is armed."""

    threat: int
    damage: str
    armour: Literal["none", "light", "medium", "heavy"]
    blows: int = 1


class Rewards(Record):
    """Each is so many times the treasure of an ordinary room."""

    errand: float
    warning: float
    climax: float
    just_xp: float


class Standings(Record):
    deed: int
    warned: int
    betrayed: int


class JobTerms(Record):
    size: str
    levels: int
    above: int
    """How many levels of experience above the company's own it is made for."""
    pay: float


class StoryTables(Record):
    ranks: list[Rank]
    rewards: Rewards
    standing: Standings
    jobs: list[JobTerms]
    job_days: int
    most_guards: int
    guard_morale: int
    words: dict[str, str]


@cache
def tables() -> StoryTables:
    return read_together([FOLDER / "stories.toml"], StoryTables)


def phrase(key: str, **blanks: str) -> str:
    return tables().words[key].format(**blanks)


@cache
def shipped_stories() -> dict[str, Story]:
    return read_together(sorted((FOLDER / "stories").glob("*.toml")), Pack).stories
