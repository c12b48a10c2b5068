"""Every kind of cell, with its properties.

A level is stored as rows of glyphs, so each name below stands for a glyph, and `of(glyph)` gives its record.
The groups at the end are worked out from the records: to ask whether a cell has a property, write
`glyph in terrain.WALKABLE`. A new kind of cell joins its groups by itself.
"""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from crawler.content.adventure import Material


class Terrain(Struct, frozen=True):
    glyph: str
    name: str
    """Its id in legends and themes, and its key under `terrain` in `assets/text/`."""
    walkable: bool = False
    transparent: bool = False
    solid: bool = False
    """It fills its cell: nobody can stand in it, or slip diagonally between two such cells."""
    rock: bool = False
    """It is solid stone, with nothing to open."""
    ground: bool = False
    """It is the floor of a room or passage, where things can be put."""
    difficult: bool = False
    """It is slow to cross in a fight."""
    wet: bool = False
    obstacle: bool = False
    """It has to be swum, climbed or dug through."""
    climbable: bool = False
    """Anyone with hands can cross it, without a roll."""
    stairs: bool = False
    threshold: bool = False
    """It is a doorway, with or without a door, and so is no part of the rooms that it joins."""
    opens: Literal["", "hinge", "lift", "catch"] = ""
    """How a shut door opens: with a push, by heaving it up, or once its catch has been worked out."""
    material: Material | None = None
    """What a door is always made of, whatever its legend entry says."""
    cover: float = 0
    """How much it hides a target behind it, if it is solid and yet can be shot through."""
    drawable: bool = True
    """An adventure's grid may show it."""


KINDS: dict[str, Terrain] = {}
"""Every record, by its glyph."""


def _add(kind: Terrain) -> str:
    assert kind.glyph not in KINDS, kind
    KINDS[kind.glyph] = kind
    return kind.glyph


UNKNOWN = " "
"""Not a kind of cell: it is what a chart shows where the party has not been."""

WALL = _add(Terrain("#", "wall", solid=True, rock=True))
PILLAR = _add(Terrain("*", "pillar", solid=True, rock=True))
FLOOR = _add(Terrain(".", "floor", walkable=True, transparent=True, ground=True))
CAVE = _add(Terrain(",", "cave", walkable=True, transparent=True, ground=True))
WATER = _add(Terrain("~", "water", walkable=True, transparent=True, ground=True, difficult=True, wet=True))
RUBBLE = _add(Terrain("%", "rubble", walkable=True, transparent=True, ground=True, difficult=True))
DEEP_WATER = _add(Terrain("=", "deep_water", transparent=True, obstacle=True, wet=True))
DROP = _add(Terrain("_", "drop", transparent=True, obstacle=True))
ROPE = _add(Terrain('"', "rope", transparent=True, climbable=True))
CAVE_IN = _add(Terrain("&", "cave_in", solid=True, rock=True, obstacle=True))
PORTCULLIS = _add(
    Terrain(
        "|",
        "portcullis",
        transparent=True,
        solid=True,
        threshold=True,
        opens="lift",
        material="iron",
        cover=0.75,
    )
)
ARROW_SLIT = _add(Terrain(";", "arrow_slit", transparent=True, solid=True, rock=True, cover=0.9))
ARCH = _add(Terrain(":", "arch", walkable=True, transparent=True, threshold=True))
DOOR = _add(Terrain("+", "door", solid=True, threshold=True, opens="hinge"))
OPEN_DOOR = _add(Terrain("'", "open_door", walkable=True, transparent=True, threshold=True))
SECRET_DOOR = _add(Terrain("S", "secret_door", solid=True, threshold=True))
FOUND_DOOR = _add(
    Terrain("$", "found_door", solid=True, threshold=True, opens="catch", material="stone", drawable=False)
)
UP = _add(Terrain("<", "up", walkable=True, transparent=True, stairs=True))
DOWN = _add(Terrain(">", "down", walkable=True, transparent=True, stairs=True))


def of(glyph: str) -> Terrain:
    return KINDS[glyph]


def glyphs_where(test: Callable[[Terrain], object]) -> str:
    return "".join(kind.glyph for kind in KINDS.values() if test(kind))


NAMES = {kind.glyph: kind.name for kind in KINDS.values()}
GLYPHS_BY_NAME = {kind.name: kind.glyph for kind in KINDS.values() if kind.drawable}
"""The kinds that an adventure may ask for."""

ALL = "".join(KINDS)
WALKABLE = glyphs_where(lambda kind: kind.walkable)
TRANSPARENT = glyphs_where(lambda kind: kind.transparent)
SOLID = glyphs_where(lambda kind: kind.solid)
ROCK = glyphs_where(lambda kind: kind.rock)
WALLS = glyphs_where(lambda kind: kind.rock and not kind.obstacle)
"""Rock that cannot be dug through."""
GROUND = glyphs_where(lambda kind: kind.ground)
CLEAR_GROUND = glyphs_where(lambda kind: kind.ground and not kind.difficult)
DIFFICULT = glyphs_where(lambda kind: kind.difficult)
WET = glyphs_where(lambda kind: kind.wet)
OBSTACLES = glyphs_where(lambda kind: kind.obstacle)
CLIMBABLE = glyphs_where(lambda kind: kind.climbable)
STAIRS = glyphs_where(lambda kind: kind.stairs)
THRESHOLDS = glyphs_where(lambda kind: kind.threshold)

SHUT_DOORS = glyphs_where(lambda kind: kind.opens)
"""A secret door is not among them until it is found."""
HINGED_DOORS = glyphs_where(lambda kind: kind.opens == "hinge")
LIFTED_DOORS = glyphs_where(lambda kind: kind.opens == "lift")
DOORS = SHUT_DOORS + OPEN_DOOR
PASSABLE = WALKABLE + HINGED_DOORS + CLIMBABLE
"""What anyone with hands can get through without a roll, unless it is fastened."""
