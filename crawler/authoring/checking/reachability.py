"""Everywhere the party can get to and everything it can come by, and at what price in luck."""

from typing import NamedTuple

from crawler.authoring.checking import deadly_traps, facts
from crawler.authoring.checking.checked_adventure import Entry, Spot, Subject
from crawler.authoring.checking.scripts import Scripts, Test
from crawler.authoring.checking.solver import Barrier, Fact, Logic, Means
from crawler.authoring.checking.zones import Zone, Zoning
from crawler.content.adventure import Closure
from crawler.content.effects import Difficulty
from crawler.core.geometry import DIRECTIONS, Pos
from crawler.loading import assets
from crawler.world import grid
from crawler.world.site import Site

_OBSTACLES = {grid.DEEP: "deep_water", grid.CAVE_IN: "cave_in", grid.DROP: "drop"}
_FOOTING = grid.WALKABLE + grid.DOOR


class Seal(NamedTuple):
    """A door or chest that is meant to be opened by something in particular: a key, or an effect."""

    barrier: Barrier
    closure: Closure
    opener: Fact
    beside: Fact
    open: Fact


class Ways:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self.logic = Logic()
        self.scripts = Scripts(subject, self.logic)
        self.seals: list[Seal] = []
        self.deadly = {
            name for name, trap in subject.things.traps.items() if deadly_traps.can_kill(subject, trap)
        }
        self.zonings = {site.id: Zoning(site.cells, self._apart(site)) for site in subject.sites.values()}
        for site in subject.sites.values():
            self._add_level(site)
        for entry in subject.entries():
            self._add_entry(entry)
        self._add_entrances()
        self.proofs = self.logic.solve()

    def zone(self, level: str, at: Pos) -> Zone:
        zone = self.zonings[level].at(at)
        assert zone, (level, at)
        return zone

    def _apart(self, site: Site) -> list[Pos]:
        """Doors with more to them than a latch, ground worth keeping off, and walls that may give way."""
        return [
            at
            for at, place in site.places.items()
            if place.door
            or (place.trap in self.deadly and grid.cell(site.cells, at) in _FOOTING + grid.ROPE)
            or (self._may_change(site, at) and grid.cell(site.cells, at) not in _FOOTING)
        ]

    def _may_change(self, site: Site, at: Pos) -> bool:
        return (site.id, self.subject.name_at(site, at)) in self.scripts.reshaped

    def landing(self, site: Site, entry: str) -> Zone | None:
        """Where a `move` effect sets the party down."""
        cells = site.marks[entry]
        floor = (at for at in cells if grid.cell(site.cells, at) in grid.WALKABLE)
        at = next(floor, cells[0] if self._may_change(site, cells[0]) else None)
        return self.zone(site.id, at) if at else None

    def _add_entrances(self) -> None:
        sites, region = self.subject.sites, self.subject.adventure.region
        first = next(iter(sites.values()))
        self.logic.add(self.zone(first.id, first.start))
        for name, way_in in region.sites.items() if region else ():
            needs = [facts.flag(way_in.flag)] if way_in.flag else []
            self.logic.add(self.zone(way_in.level, sites[way_in.level].start), *needs)
            if way_in.flag:
                spot = Spot(("region", "sites", name, "flag"))
                self.scripts.flag_tests.append(Test(way_in.flag, spot, facts.visited(first.id)))

    def _add_level(self, site: Site) -> None:
        for zone in self.zonings[site.id].zones:
            self.logic.add(facts.visited(site.id), zone)
            beside = facts.fresh()
            for other in zone.beside:
                self.logic.add(beside, other)
            self._add_crossing(site, zone, beside)
        for at, landing in site.stairs.items():
            if landing:
                self.logic.add(self.zone(*landing), self.zone(site.id, at))

    def _add_crossing(self, site: Site, zone: Zone, beside: Fact) -> None:
        at = zone.first
        glyph, spot = grid.cell(site.cells, at), self.subject.spot(site, at)
        if self._may_change(site, at):
            self.logic.add(zone, beside, facts.reshaped(site.id, self.subject.name_at(site, at) or ""))
        if glyph in _OBSTACLES:
            if glyph != grid.DROP or _can_be_climbed(site, at):
                self.logic.add(zone, beside, barrier=Barrier(_OBSTACLES[glyph], spot))
        elif glyph in grid.SECRET_DOOR + grid.GATE or site.place(at).door:
            self._add_door(site, zone, beside, spot)
        elif glyph in _FOOTING + grid.ROPE:
            self.logic.add(zone, beside)

    def _add_door(self, site: Site, zone: Zone, beside: Fact, spot: Spot) -> None:
        at, name = zone.first, self.subject.name_at(site, zone.first) or ""
        closure, door, opened = site.closure(at), site.place(at).door, facts.opened(site.id, name)
        self.logic.add(zone, beside, opened)
        if self._may_change(site, at):
            self.logic.add(opened, facts.reshaped(site.id, name))
        if grid.cell(site.cells, at) != grid.SECRET_DOOR:
            self._add_closure(closure, "portcullis" if _is_gate(site, at) else "door", zone, beside, spot)
        elif door and door.secret and door.secret.remote:
            barrier = Barrier("remote", spot, Means.FORCE)
            self.seals.append(Seal(barrier, closure, opened, beside, zone))
            self._add_breaking("stone", zone, beside, barrier)
        else:
            # Its catch opens it, whatever else holds it, and can be tried for again and again.
            self.logic.add(zone, beside, facts.revealed(site.id, name))
            self.logic.add(zone, beside, barrier=Barrier("secret_door", spot))

    def _add_entry(self, entry: Entry) -> None:
        site, name, place, spot = entry
        near = facts.near(site.id, name)
        for at in entry.cells:
            for zone in self.zonings[site.id].within_reach(at):
                self.logic.add(near, zone)
            if place.triggers and (underfoot := self.zonings[site.id].at(at)):
                self.logic.add(facts.trodden(site.id, name), underfoot)
        if (landed := facts.landed(site.id, name)) in self.logic.possible and (
            landing := self.landing(site, name)
        ):
            self.logic.add(landing, landed)
        if place.chest:
            unpacked = facts.unpacked(site.id, name)
            self.logic.add(unpacked, near, facts.opened(site.id, name))
            self._add_closure(place.chest, "chest", unpacked, near, spot)

    def _add_closure(self, closure: Closure, what: str, done: Fact, beside: Fact, spot: Spot) -> None:
        unlocked = facts.fresh() if closure.locked else beside
        held = Barrier("portcullis" if what == "portcullis" else f"stuck_{what}", spot)
        if not closure.stuck or self._all_can("force", closure.difficulty):
            self.logic.add(done, unlocked, barrier=held if what == "portcullis" else None)
        else:
            self._add_breaking(closure.material, done, unlocked, held)
        if not closure.locked:
            return
        key = facts.item(closure.key)
        means = Means.FORCE if closure.key and key in self.logic.possible else Means.LUCK
        lock = Barrier("locked_chest" if what == "chest" else "locked_door", spot, means)
        if closure.key:
            self.logic.add(unlocked, beside, key)
            self.seals.append(Seal(lock, closure, key, beside, done))
        if self._all_can("lock", closure.difficulty):
            self.logic.add(unlocked if closure.stuck else done, beside, facts.tool("tools"), barrier=lock)
        self._add_breaking(closure.material, done, beside, lock)

    def _add_breaking(self, material: str, done: Fact, beside: Fact, barrier: Barrier) -> None:
        for tool in assets.tuning().break_tools[material]:
            self.logic.add(done, beside, facts.tool(tool), barrier=barrier)

    def _all_can(self, challenge: str, difficulty: Difficulty) -> bool:
        return all(party.can(challenge, difficulty) for party in self.subject.yardsticks)


def _is_gate(site: Site, at: Pos) -> bool:
    return grid.cell(site.cells, at) == grid.GATE


def _can_be_climbed(site: Site, at: Pos) -> bool:
    """A drop is crossed in a straight line, so it needs footing on two opposite sides."""
    x, y = at
    return any(
        grid.cell(site.cells, (x + dx, y + dy)) in _FOOTING
        and grid.cell(site.cells, (x - dx, y - dy)) not in grid.WALL + grid.PILLAR + grid.SLIT + grid.DROP
        for dx, dy in DIRECTIONS.values()
    )
