"""Levels as they may be shown to players: the ground that can be walked without finding a secret."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from crawler.authoring.checking.zones import LevelZones, WalkZone
from crawler.authoring.drawing import masks
from crawler.authoring.drawing.plan import Plan, level_heading
from crawler.core.geometry import Pos
from crawler.world import terrain
from crawler.world.level import Site


def plans(sites: Mapping[str, Site], entrances: Iterable[str]) -> dict[str, Plan]:
    """A level that only a secret leads to is left out."""
    walled = {
        level: [row.replace(terrain.SECRET_DOOR, terrain.WALL) for row in site.cells]
        for level, site in sites.items()
    }
    zones = {level: LevelZones(rows) for level, rows in walled.items()}
    known = _walk(sites, zones, entrances)
    shown = {level: _open_ground(level_zones, known) for level, level_zones in zones.items()}
    return {
        level: Plan(level_heading(sites[level]), _with_walls(walled[level], ground)).cropped()
        for level, ground in shown.items()
        if any(ground)
    }


def _walk(
    sites: Mapping[str, Site], zones: Mapping[str, LevelZones], entrances: Iterable[str]
) -> set[WalkZone]:
    """The zones that can be walked to from the entrances, taking stairs."""

    def zone(level: str, at: Pos) -> WalkZone | None:
        return zones[level].at(at)

    beyond_stairs = defaultdict(list)
    for level, site in sites.items():
        for at, landing in site.stairs.items():
            if landing:
                beyond_stairs[zone(level, at)].append(zone(*landing))
    waiting = [zone(level, sites[level].start) for level in entrances]
    known = set()
    while waiting:
        here = waiting.pop()
        if here and here not in known:
            known.add(here)
            waiting += (*here.beside, *beyond_stairs[here])
    return known


def _open_ground(level_zones: LevelZones, known: set[WalkZone]) -> masks.Mask:
    mask = []
    for row in level_zones.spans():
        bits = 0
        for start, end, zone in row:
            if zone in known:
                bits |= (1 << end) - (1 << start)
        mask.append(bits)
    return mask


def _with_walls(rows: list[str], ground: masks.Mask) -> list[str]:
    """Hidden floor that touches the open ground at a corner is drawn as wall."""
    edge = masks.grown(ground)
    fixtures = masks.of(rows, terrain.PILLAR + terrain.ARROW_SLIT)
    seen = [bits | (near & fixed) for bits, near, fixed in zip(ground, edge, fixtures, strict=True)]
    return masks.without_deep_rock(masks.only(rows, seen, terrain.WALL))
