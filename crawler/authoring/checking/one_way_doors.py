"""One-way doors that face a wall, or that shut the party in."""

from collections.abc import Iterator
from itertools import islice

from crawler.authoring.checking import facts
from crawler.authoring.checking.aftermath import MOST_TRIED, Aftermath
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.findings import Finding
from crawler.core.geometry import Pos
from crawler.world import grid, terrain
from crawler.world.level import Site


def check(reach: Reachability, aftermath: Aftermath) -> Iterator[Finding]:
    doors = ((site, at) for site in reach.checked.sites.values() for at in site.one_way_doors)
    for site, at in islice(doors, MOST_TRIED):
        location = reach.checked.location(site, at).within("door")
        if _faces_a_wall(site, at):
            yield location.finding("error", "one-way.sideways")
        elif _shuts_the_party_in(reach, aftermath, site, at):
            yield location.finding("warning", "one-way.no_way_out")


def _faces_a_wall(site: Site, at: Pos) -> bool:
    x, y = at
    dx, dy = site.one_way_doors[at]
    return any(grid.cell(site.cells, side) in terrain.WALLS for side in ((x + dx, y + dy), (x - dx, y - dy)))


def _shuts_the_party_in(reach: Reachability, aftermath: Aftermath, site: Site, at: Pos) -> bool:
    """Whether a party that goes through this door has no sure way out.

    Supposes that the party has done only what it had to on its way through the door.
    """
    door = reach.zone(site.id, at)
    if door not in reach.proofs or reach.proofs[door].forced:
        return False
    kept = [fact for fact in aftermath.steps.backward(door) if facts.sort_of(fact) in facts.LASTING]
    after = aftermath.solve([*kept, *reach.beside_door(site, at, handle_side=False)], lambda _: True)
    way_out = after.get(facts.outside())
    return way_out is None or way_out.forced is not None
