"""The country round the town, as a plan."""

from collections import Counter
from collections.abc import Collection

from crawler.authoring.drawing.plan import KeyEntry, Mark, Plan
from crawler.core.geometry import Pos, neighbours
from crawler.text.catalogue import t
from crawler.world import grid, terrain
from crawler.world.region import COUNTRY, RegionMap


def plan(land: RegionMap, town: str, known: Collection[Pos], *, with_text: bool) -> Plan:
    """Only the `known` sites are shown."""
    rows = [terrain.UNKNOWN * len(land.rows[0]), *(f" {row[1:-1]} " for row in land.rows[1:-1])]
    drawn = Plan(land.region.name or t("drawing.region"), rows, miles=land.region.miles)
    drawn.marks[land.town] = Mark("town")
    for at, site in land.sites.items():
        if at in known:
            drawn.marks[at] = Mark("site")
        else:
            grid.put(rows, at, _surroundings(land, at))
        if at in known and with_text:
            label = str(len(drawn.key) + 1)
            drawn.labels[at] = label
            drawn.key.append(KeyEntry(label, site.name or t("name.level", id=site.level), site.text))
    if with_text and town:
        drawn.key.append(KeyEntry("", t("drawing.town", name=town)))
    return drawn.cropped()


def _surroundings(land: RegionMap, at: Pos) -> str:
    """The commonest country round a hidden site. A lone square of road would give the site away."""
    near = Counter(grid.cell(land.rows, each) for each in neighbours(at) if each not in land.sites)
    return next((glyph for glyph, _ in near.most_common() if glyph in COUNTRY), grid.cell(land.rows, at))
