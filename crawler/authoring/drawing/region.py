"""The country round the town, as a plan."""

from collections import Counter
from collections.abc import Collection

from crawler.authoring.drawing.plan import Mark, Plan
from crawler.core.geometry import Pos, neighbours
from crawler.documents.module import background
from crawler.documents.module.source import Source
from crawler.text.catalogue import t
from crawler.world import grid, terrain
from crawler.world.region import COUNTRY, RegionMap


def plan(land: RegionMap, known: Collection[Pos], source: Source | None) -> Plan:
    """Only the `known` sites are shown. With no `source` it has no key."""
    rows = [terrain.UNKNOWN * len(land.rows[0]), *(f" {row[1:-1]} " for row in land.rows[1:-1])]
    drawn = Plan(land.region.name or t("drawing.region"), rows, miles=land.region.miles)
    drawn.marks[land.town] = Mark("town")
    for at, site in land.sites.items():
        if at in known:
            drawn.marks[at] = Mark("site")
        else:
            grid.put(rows, at, _surroundings(land, at))
        if at in known and source:
            label = str(len(drawn.key) + 1)
            drawn.labels[at] = label
            drawn.key.append(background.region_site(source, site, label))
    if source and land.region.encounters:
        drawn.key.append(background.region_encounters(source, land.region))
    return drawn.cropped()


def _surroundings(land: RegionMap, at: Pos) -> str:
    """The commonest country round a hidden site. A lone square of road would give the site away."""
    near = Counter(grid.cell(land.rows, each) for each in neighbours(at) if each not in land.sites)
    return next((glyph for glyph, _ in near.most_common() if glyph in COUNTRY), grid.cell(land.rows, at))
