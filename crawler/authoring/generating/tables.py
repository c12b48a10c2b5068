"""The tables and words in `assets/generation/` that only a whole new dungeon needs."""

from functools import cache

from crawler.authoring.stocking.tables import FOLDER, RoomText
from crawler.content.adventure import Feature, Place
from crawler.content.items import ItemKind
from crawler.core.records import Record
from crawler.loading.assets import read_together


class StoryRoom(Record):
    """A room that a story needs, and what stands in the middle of it."""

    room: RoomText
    place: Place


class Omen(Record):
    """A feature that foreshadows the story's end, and the sentence that points it out."""

    hint: str
    feature: Feature


class Story(Record):
    titles: list[str]
    summary: str
    intro: str
    rumours: list[str]
    omens: list[Omen]
    items: dict[str, ItemKind]
    token: StoryRoom
    """Where the thing is found that makes the best ending possible."""
    climax: StoryRoom


class DoorTables(Record):
    plain: dict[str, int]
    """How often each glyph stands where a passage meets a built room."""
    secret: list[Place]
    barred: list[Place]
    locked: list[Place]
    keys: list[ItemKind]
    key_hints: list[str]


class LevelSize(Record):
    width: int
    height: int
    rooms: tuple[int, int]


class LayoutLimits(Record):
    loops: tuple[int, int]
    passage_lengths: list[int]
    longest_passage: int
    refuge_every: int
    ways_down: int
    rooms_before_vaults: int
    two_door_passage: int
    two_door_percent: int
    turned_percent: int
    climax_silver: int


class GeneratorTables(Record):
    article: str
    sizes: dict[str, LevelSize]
    layout: LayoutLimits
    ways: DoorTables
    rumours: dict[str, list[str]]
    stories: dict[str, Story]


@cache
def tables() -> GeneratorTables:
    return read_together(
        [FOLDER / "dungeons.toml", *sorted((FOLDER / "stories").glob("*.toml"))], GeneratorTables
    )
