"""The tables and words in `assets/generation/` that only a whole new dungeon needs."""

from functools import cache
from typing import Literal

from crawler.authoring.stocking.tables import FOLDER, LevelTheme, RoomText, RoomTrait
from crawler.content.adventure import Dousing, Drop, Place
from crawler.content.items import ItemKind
from crawler.core.records import Record
from crawler.loading.assets import read_together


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
    least_walk: int
    """From the way in to the farthest room, in cells."""


class LayoutStyle(Record):
    """The numbers and words of one layout. `layouts.toml` explains them."""

    passages: list[int]
    loops: tuple[int, int]
    ground: Literal["", "cave", "masonry"] = ""
    avoids: list[RoomTrait] = []
    weight: int = 1
    family: str = ""
    texts: list[str] = []
    landmarks: list[list[RoomText]] = []
    tolls: list[Dousing] = []
    drop: Drop | None = None

    def choose_from(self, rooms: list[RoomText]) -> list[RoomText]:
        """The rooms whose texts fit this ground."""
        return [
            room
            for room in rooms
            if self.ground in ("", "cave" if "cave" in room.shape else "masonry")
            and set(self.avoids).isdisjoint(room.shape)
        ]

    def suits(self, theme: LevelTheme) -> bool:
        return 2 * len(self.choose_from(theme.rooms)) > len(theme.rooms)


class LayoutLimits(Record):
    longest_passage: int
    refuge_every: int
    ways_down: int
    two_door_passage: int
    two_door_percent: int
    turned_percent: int


class GeneratorTables(Record):
    article: str
    sizes: dict[str, LevelSize]
    layout: LayoutLimits
    layouts: dict[str, LayoutStyle]
    ways: DoorTables
    rumours: dict[str, list[str]]


@cache
def tables() -> GeneratorTables:
    return read_together([FOLDER / "dungeons.toml", FOLDER / "layouts.toml"], GeneratorTables)
