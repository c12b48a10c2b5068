"""Writes a foreign map as one of our levels, with a character for each legend entry while they last."""

from dataclasses import dataclass, field

import msgspec
from msgspec.structs import replace

from crawler.authoring.importing.foreign_map import GROUND, ForeignMap, bounds
from crawler.authoring.importing.settings import settings
from crawler.content.adventure import Level, Place
from crawler.core.geometry import Pos
from crawler.world import terrain
from crawler.world.level import START


@dataclass
class _LetteredPlace:
    place: Place
    letter: str
    cells: list[Pos] = field(default_factory=list)

    @property
    def sort(self) -> str:
        if self.place.room:
            return "room"
        return "door" if self.place.door else "thing"


def build_level(foreign: ForeignMap) -> Level:
    box = bounds(foreign.cells)
    rows = [[terrain.WALL] * (box.width + 2) for _ in range(box.height + 2)]

    def show(pos: Pos, glyph: str) -> None:
        rows[pos[1] - box.y + 1][pos[0] - box.x + 1] = glyph

    for pos, glyph in foreign.cells.items():
        show(pos, glyph)
    entries = _entries(foreign)
    _assign_letters(entries)
    legend: dict[str, Place] = {}
    for number, entry in enumerate(entries, 1):
        if len(entry.letter) == 1:
            legend[entry.letter] = entry.place
            for pos in entry.cells:
                show(pos, entry.letter)
        else:
            at = [(x - box.x + 2, y - box.y + 2) for x, y in entry.cells]
            legend[entry.letter or f"{entry.sort}-{number}"] = replace(entry.place, at=at)
    under_start = foreign.cells[foreign.start]
    ways_up = [pos for pos, glyph in foreign.cells.items() if glyph == terrain.UP]
    # The only way up is where the party starts anyway, and needs no mark.
    if ways_up != [foreign.start]:
        show(foreign.start, START)
        if under_start != terrain.FLOOR:
            legend = {START: Place(terrain=terrain.NAMES[under_start])} | legend
    return Level("".join("".join(row) + "\n" for row in rows), legend=legend)


def _entries(foreign: ForeignMap) -> list[_LetteredPlace]:
    """Places that are alike share an entry. Rooms come first, in order, and then the commonest."""
    entries: dict[tuple[bytes, str, Pos | None], _LetteredPlace] = {}
    for pos, place in foreign.places.items():
        # A character in the grid hides the terrain under it.
        glyph = foreign.cells[pos]
        if glyph in GROUND and glyph != terrain.FLOOR:
            place = replace(place, terrain=terrain.NAMES[glyph])
        letter = foreign.letters.get(pos, "")
        likeness = (msgspec.json.encode(place), letter, pos if place.room or place.chest else None)
        entries.setdefault(likeness, _LetteredPlace(place, letter)).cells.append(pos)
    return sorted(entries.values(), key=lambda entry: (entry.sort != "room", entry.sort, -len(entry.cells)))


def _assign_letters(entries: list[_LetteredPlace]) -> None:
    """First the source's own letters, then each sort from its own set, then whatever is left."""
    letters = settings().letters
    pools = {"room": letters.rooms, "door": letters.doors, "thing": letters.things}
    free = dict.fromkeys("".join(pools.values()))

    def take(wanted: str) -> str:
        letter = next((letter for letter in wanted if letter in free), "")
        free.pop(letter, None)
        return letter

    numbers = set()
    for entry in entries:
        # A room's number is its name in the legend even when it is too long for a cell.
        if len(entry.letter) > 1 and entry.letter not in numbers:
            numbers.add(entry.letter)
        else:
            entry.letter = take(entry.letter) if len(entry.letter) == 1 else ""
    for entry in entries:
        entry.letter = entry.letter or take(pools[entry.sort])
    for entry in entries:
        entry.letter = entry.letter or take("".join(free))
