"""Legend entries that stand where they cannot work: inside rock, or in a room that already has a key."""

from collections.abc import Iterator

from crawler.authoring.checking.checked_adventure import CheckedAdventure, LegendEntry
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.findings import Finding, Severity
from crawler.core.geometry import Pos, sides
from crawler.text.catalogue import t
from crawler.world import grid, terrain
from crawler.world.level import Site


def check(reach: Reachability) -> Iterator[Finding]:
    for entry in reach.checked.entries():
        if (entry.site.id, entry.name) not in reach.scripts.reshaped:
            yield from _in_rock(reach, entry)
    for site in reach.checked.sites.values():
        yield from _merged_rooms(reach.checked, site)


def _in_rock(reach: Reachability, entry: LegendEntry) -> Iterator[Finding]:
    site = entry.site
    cells = [at for at in entry.cells if grid.cell(site.cells, at) in terrain.WALLS]
    if not cells:
        return
    part = _part_that_needs_floor(reach.checked, entry)
    if not part:
        # A lamp, a lever or a cache may be set in a wall, so long as the wall has a face.
        part = _part_that_needs_a_face(entry)
        cells = [at for at in cells if not reach.level_zones[site.id].within_reach(at)]
    if part and cells:
        x, y = cells[0]
        severity: Severity = "error" if len(cells) == len(entry.cells) else "warning"
        location = reach.checked.location(site, cells[0])
        what = t(f"checking.part.{part}")
        yield location.finding(severity, "in-rock", what=what, name=entry.name, x=x, y=y)


def _part_that_needs_floor(checked: CheckedAdventure, entry: LegendEntry) -> str:
    place = entry.place
    if place.trap:
        guards_something = place.hidden or place.feature
        if checked.things.traps[place.trap].trigger == "step" or not guards_something:
            return "trap"
    if any(trigger.on in ("step", "enter") for trigger in place.triggers):
        return "trigger"
    return "douses" if place.douses else ""


def _part_that_needs_a_face(entry: LegendEntry) -> str:
    parts = ("feature", "hidden", "light", "clue", "masonry")
    return next((part for part in parts if getattr(entry.place, part)), "")


def _merged_rooms(checked: CheckedAdventure, site: Site) -> Iterator[Finding]:
    """Two keys whose rooms have spread until they met. Where an author paints the border, it is meant."""
    if sum(1 for place in site.level.legend.values() if place.room) < 2:
        return
    reported: set[Pos] = set()
    for at, key in site.rooms.items():
        for near in sides(at):
            other = site.rooms.get(near, key)
            if other >= key or key in reported or _is_painted(checked, site, at, near):
                continue
            reported.add(key)
            names = [room.name for room in (site.room(other), site.room(key)) if room]
            yield checked.location(site, key).finding("warning", "merged-rooms", one=names[0], other=names[1])


def _is_painted(checked: CheckedAdventure, site: Site, *border: Pos) -> bool:
    """Whether a cell on either side belongs to a room's entry that covers several."""
    names = (checked.name_at(site, at) for at in border if site.place(at).room)
    return any(name and len(site.marks[name]) > 1 for name in names)
