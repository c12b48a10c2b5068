"""One level or region, ready to be drawn. What is not in a plan cannot leak into a picture."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from crawler.core.geometry import Pos
from crawler.documents.module.entries import KeyEntry
from crawler.text.catalogue import capital, t
from crawler.world import terrain
from crawler.world.level import Site
from crawler.world.region import COUNTRY, WATER

REGION_TILES: Mapping[str, str] = {**COUNTRY, WATER: "deep_water"}


class Mark(NamedTuple):
    """Something drawn over the terrain. `look` names it as a theme does; `letter` is a monster's own."""

    look: str
    letter: str = ""


@dataclass
class Plan:
    """A picture of the terrain, with the marks, labels and key that go on it."""

    name: str
    rows: list[str]
    """Terrain glyphs, blank where nothing is to be shown."""
    marks: dict[Pos, Mark] = field(default_factory=dict)
    labels: dict[Pos, str] = field(default_factory=dict)
    key: list[KeyEntry] = field(default_factory=list)
    miles: int = 0
    """The width of a region's cell. It is 0 for a dungeon level."""
    room_labels: set[str] = field(default_factory=set)
    """Any other label is taken for a room's only if it is a plain number."""

    def is_room(self, at: Pos) -> bool:
        label = self.labels[at]
        return at not in self.marks and (label.isdigit() or label in self.room_labels)

    @property
    def tiles(self) -> Mapping[str, str]:
        return REGION_TILES if self.miles else terrain.NAMES

    @property
    def scale(self) -> str:
        return t("drawing.scale_miles", n=self.miles) if self.miles else t("drawing.scale_feet")

    def cropped(self) -> "Plan":
        """A copy without blank margins, whose size would tell how much more there is."""
        drawn = [y for y, row in enumerate(self.rows) if row.strip()]
        if not drawn:
            return Plan(self.name, [], miles=self.miles)
        top = drawn[0]
        rows = self.rows[top : drawn[-1] + 1]
        left = min(len(row) - len(row.lstrip()) for row in rows)
        right = max(len(row.rstrip()) for row in rows)
        return Plan(
            self.name,
            [row[left:right].ljust(right - left) for row in rows],
            {(x - left, y - top): mark for (x, y), mark in self.marks.items()},
            {(x - left, y - top): label for (x, y), label in self.labels.items()},
            self.key,
            self.miles,
            self.room_labels,
        )

    def looks(self) -> list[str]:
        """Every symbol in use that is not plain wall or floor."""
        glyphs = set().union(*self.rows)
        ground = [name for glyph, name in self.tiles.items() if glyph in glyphs]
        marks = sorted({mark.look for mark in self.marks.values()})
        return [look for look in dict.fromkeys([*ground, *marks]) if look not in ("wall", "floor")]


def level_heading(site: Site) -> str:
    return site.level.name or capital(t("name.level", id=site.id))
