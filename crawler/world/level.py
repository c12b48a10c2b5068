"""The fixed facts of one level, in the form that the game looks them up in. The code calls this a site."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from crawler.content.adventure import Door, DoorOrChest, Dousing, FlameHazard, Level, Place, Room, Trigger
from crawler.content.shop import Shop
from crawler.core.geometry import Pos
from crawler.world import grid, terrain
from crawler.world.rooms import spread_keys
from crawler.world.spatial_index import SpatialIndex

START = "@"
_LAIR_CELLS = 24
_NOTHING = Place()
_HEADINGS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}

Landing = tuple[str, Pos]
"""The level and the cell that a flight of stairs leads to."""


def _as_table(douses: FlameHazard | Dousing) -> Dousing:
    return douses if isinstance(douses, Dousing) else Dousing(by=douses)


@dataclass
class Site:
    """The unchanging facts of one level. A rim of wall is added, so cell (1, 1) is the grid's first."""

    id: str
    level: Level
    cells: list[str]
    places: dict[Pos, Place]
    marks: dict[str, list[Pos]]
    """The cells of each legend entry, by its name."""
    stairs: dict[Pos, Landing | None] = field(default_factory=dict)
    """Where each flight leads. None is out of the dungeon."""
    start: Pos = (0, 0)
    outdoors: bool = False

    def place(self, pos: Pos) -> Place:
        """The legend entry at a cell, or an empty one."""
        return self.places.get(pos, _NOTHING)

    def closure(self, pos: Pos) -> DoorOrChest:
        """The door or chest at a cell: what its legend entry says, and what its terrain adds."""
        place = self.place(pos)
        kind = terrain.of(grid.cell(self.cells, pos))
        if kind.opens == "lift":
            # Its weight holds it shut, so it always has to be forced.
            door = replace(place.door or Door(difficulty="hard"), stuck=True, portcullis=True)
        elif place.chest:
            return place.chest
        else:
            door = place.door or Door()
        return replace(door, material=kind.material) if kind.material else door

    def shut_glyph(self, pos: Pos) -> str:
        """What an open door here becomes when it is shut again. A secret door stays an ordinary one."""
        drawn = grid.cell(self.cells, pos)
        return drawn if drawn in terrain.SHUT_DOORS else terrain.DOOR

    def room(self, pos: Pos) -> Room | None:
        return self.places[self.rooms[pos]].room if pos in self.rooms else None

    @cached_property
    def rooms(self) -> dict[Pos, Pos]:
        """For each cell of a keyed room, the cell that holds its key."""
        first_cells = {pos: cells[0] for name, cells in self.marks.items() if name != START for pos in cells}
        keys = {pos: first_cells.get(pos, pos) for pos, place in self.places.items() if place.room}
        spread_keys(self.cells, keys)
        return keys

    @cached_property
    def noticeable(self) -> set[Pos]:
        """The keyed cells that hold something for the party to catch sight of."""
        return {
            at
            for at, place in self.places.items()
            if place.chest or place.items or place.feature or place.clue or place.trap
        }

    @cached_property
    def dousings(self) -> dict[Pos, tuple[Pos, Dousing]]:
        """For each cell of a draught or falling water: one cell that stands for them all, and its entry."""
        found: dict[Pos, tuple[Pos, Dousing]] = {}
        for key, place in self.places.items():
            if place.douses and key not in found:
                found |= dict.fromkeys(self._stretch_of(key), (key, _as_table(place.douses)))
        if any(place.room and place.room.douses for place in self.places.values()):
            for at, key in self.rooms.items():
                room = self.places[key].room
                if room and room.douses:
                    found.setdefault(at, (key, _as_table(room.douses)))
        return found

    def _stretch_of(self, start: Pos) -> list[Pos]:
        """The unbroken cells of one legend entry."""
        return list(grid.flood(self.cells, [start], lambda at: self.places.get(at) is self.places[start]))

    @cached_property
    def one_way_doors(self) -> dict[Pos, Pos]:
        """Each one-way door, with the step that takes someone through it."""
        doors = ((at, place.door) for at, place in self.places.items())
        return {at: _HEADINGS[door.one_way] for at, door in doors if door and door.one_way}

    def side_of(self, door: Pos, pos: Pos) -> int:
        """-1 on the side where a one-way door has its handle, 1 beyond it, and 0 in line with it."""
        dx, dy = self.one_way_doors[door]
        ahead = (pos[0] - door[0]) * dx + (pos[1] - door[1]) * dy
        return max(-1, min(1, ahead))

    @cached_property
    def shops(self) -> dict[Pos, Shop]:
        return {at: place.shop for at, place in self.places.items() if place.shop}

    @cached_property
    def lamps(self) -> dict[Pos, int]:
        """Each fixed light, and how many feet it shines."""
        return {pos: place.light for pos, place in self.places.items() if place.light}

    @cached_property
    def lamp_index(self) -> SpatialIndex:
        return SpatialIndex(self.lamps)

    @cached_property
    def lairs(self) -> dict[Pos, list[Pos]]:
        """Each cell keyed with monsters, and the floor round it that they may be standing on."""

        def ground(lair: Pos) -> list[Pos]:
            cells = grid.flood(self.cells, [lair], lambda at: grid.is_open_ground(self.cells, at))
            return list(islice(cells, _LAIR_CELLS))

        return {pos: ground(pos) for pos, place in self.places.items() if place.monsters}

    @cached_property
    def lair_index(self) -> SpatialIndex:
        return SpatialIndex(self.lairs)

    def lairs_at(self, cells: list[Pos]) -> list[Pos]:
        """These cells if monsters are keyed there, or else the lairs in their rooms."""
        if self.place(cells[0]).monsters:
            return cells
        rooms = {self.rooms[at] for at in cells if at in self.rooms}
        return [at for at in self.lairs if self.rooms.get(at) in rooms]

    @cached_property
    def triggers(self) -> list[tuple[list[Pos], int, Trigger]]:
        """Every trigger, with the cells of its legend entry and its number within that entry."""
        found = []
        for name, place in sorted(self.level.legend.items()):
            for number, trigger in enumerate(place.triggers):
                found.append((self.marks[name], number, trigger))
        return found
