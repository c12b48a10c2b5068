"""Adds legend entries to a level, drawing each into the grid for as long as there are characters left."""

from string import ascii_lowercase, ascii_uppercase, digits

from msgspec.json import encode
from msgspec.structs import replace

from crawler.content.adventure import Level, Place
from crawler.core.geometry import Pos
from crawler.world import terrain
from crawler.world.level import START, Site
from crawler.world.level_reading import picture

_SIGNS = "^!?/()[]{}-`"


class LevelEditor:
    def __init__(self, site: Site) -> None:
        self.site = site
        self._rows = [list(row) for row in picture(site.level.grid, ())[0]]
        self._legend = dict(site.level.legend)
        self._names = {at: name for name, cells in site.marks.items() for at in cells}
        self._glyph_by_content: dict[bytes, str] = {}

    def glyph(self, at: Pos) -> str:
        return self.site.cells[at[1]][at[0]]

    def is_free(self, at: Pos) -> bool:
        return self.glyph(at) in terrain.GROUND and at not in self._names

    def holds_something(self, at: Pos) -> bool:
        return at in self._names

    def name_at(self, at: Pos) -> str:
        """The name of the legend entry that a cell has."""
        return self._names[at]

    def place(self, at: Pos) -> Place:
        return self._legend.get(self._names.get(at, START)) or Place()

    def amend(self, at: Pos, place: Place) -> None:
        """Replaces the legend entry that a cell already has."""
        self._legend[self._names[at]] = place

    def put(self, at: Pos, place: Place) -> None:
        """Puts a place at a cell. Places that are alike share an entry, except rooms, which would merge."""
        if not place.door and self.glyph(at) != terrain.FLOOR:
            place = replace(place, terrain=terrain.NAMES[self.glyph(at)])
        content = encode(place)
        name = self._glyph_by_content.get(content) or self._new_name(place)
        if not place.room:
            self._glyph_by_content[content] = name
        self._names[at] = name
        if len(name) == 1:
            self._legend[name] = place
            self._rows[at[1] - 1][at[0] - 1] = name
        else:
            self._legend.setdefault(name, replace(place, at=[])).at.append(at)

    def level(self) -> Level:
        """The level with all that has been added."""
        return replace(self.site.level, grid="\n".join(map("".join, self._rows)) + "\n", legend=self._legend)

    def _new_name(self, place: Place) -> str:
        """Capitals are rooms, digits doors, signs traps, and small letters the rest."""
        if place.room:
            sort = "room"
            glyphs = ascii_uppercase
        elif place.door:
            sort = "door"
            glyphs = digits + _SIGNS
        elif (place.trap or place.clue) and not place.items and not place.hidden:
            sort = "clue"
            glyphs = _SIGNS + digits
        else:
            sort = "thing"
            glyphs = ascii_lowercase + digits
        for glyph in glyphs:
            if glyph not in self._legend and glyph not in terrain.NAMES:
                return glyph
        number = len(self._legend)
        while f"{sort}-{number}" in self._legend:
            number += 1
        return f"{sort}-{number}"
