"""Everywhere that the party can get to, everything that it can find, and how much luck each takes."""

from typing import NamedTuple

from crawler.authoring.checking import deadly_traps, facts
from crawler.authoring.checking.checked_adventure import CheckedAdventure, LegendEntry, SourceLocation
from crawler.authoring.checking.scripts import Scripts
from crawler.authoring.checking.solver import Barrier, Effort, Fact, Solver
from crawler.authoring.checking.zones import LevelZones, WalkZone
from crawler.content.adventure import DoorOrChest
from crawler.content.effects import Difficulty
from crawler.core.geometry import DIRECTIONS, Pos, neighbours
from crawler.loading import assets
from crawler.world import grid, terrain
from crawler.world.level import Site

_OBSTACLES = {terrain.DEEP_WATER: "deep_water", terrain.CAVE_IN: "cave_in", terrain.DROP: "drop"}
_FOOTING = terrain.WALKABLE + terrain.HINGED_DOORS


class KeyedLock(NamedTuple):
    """A door or chest that is meant to be opened by something in particular: a key, or an effect."""

    barrier: Barrier
    closure: DoorOrChest
    opener: Fact
    """The party has the key, or the effect has happened."""
    beside: Fact
    """The party has reached the lock."""
    open: Fact
    """The party has got through it."""


class Reachability:
    """Tells the solver how the ground connects, and keeps what it proves in `proofs`."""

    def __init__(self, checked: CheckedAdventure) -> None:
        self.checked = checked
        self.solver = Solver()
        self.scripts = Scripts(checked, self.solver)
        self.locks: list[KeyedLock] = []
        self.deadly = {
            name for name, trap in checked.things.traps.items() if deadly_traps.can_kill(checked, trap)
        }
        self.level_zones = {
            site.id: LevelZones(site.cells, self._cells_to_isolate(site)) for site in checked.sites.values()
        }
        for site in checked.sites.values():
            self._add_level(site)
        for entry in checked.entries():
            self._add_entry(entry)
        self._add_entrances()
        self.proofs = self.solver.solve()

    def zone(self, level: str, at: Pos) -> WalkZone:
        zone = self.level_zones[level].at(at)
        assert zone, (level, at)
        return zone

    def _cells_to_isolate(self, site: Site) -> list[Pos]:
        """The cells that need their own zone: special doors, deadly traps, and ground that may change."""
        walled = self.scripts.walled[site.id]
        cells = []
        for at, place in site.places.items():
            glyph = grid.cell(site.cells, at)
            deadly = place.trap in self.deadly and glyph in terrain.PASSABLE
            may_give_way = self._may_change(site, at) and glyph not in _FOOTING
            may_be_walled = self.checked.name_at(site, at) in walled and glyph not in terrain.WALLS
            if place.door or deadly or may_be_walled or may_give_way:
                cells.append(at)
        return cells

    def _may_change(self, site: Site, at: Pos) -> bool:
        return (site.id, self.checked.name_at(site, at)) in self.scripts.reshaped

    def landing(self, site: Site, entry: str) -> WalkZone | None:
        """Where a `move` effect sets the party down, or None if that is in solid rock."""
        cells = site.marks[entry]
        for at in cells:
            if grid.cell(site.cells, at) in terrain.WALKABLE:
                return self.zone(site.id, at)
        if self._may_change(site, cells[0]):
            return self.zone(site.id, cells[0])
        return None

    def _add_entrances(self) -> None:
        sites = self.checked.sites
        region = self.checked.adventure.region
        first = next(iter(sites.values()))
        self.solver.add(facts.outside())
        self.solver.add(self.zone(first.id, first.start), facts.outside())
        if not region:
            return
        for name, way_in in region.sites.items():
            start = self.zone(way_in.level, sites[way_in.level].start)
            self.solver.add(start, facts.outside(), self.scripts.ways_in[name])

    def _add_level(self, site: Site) -> None:
        for zone in self.level_zones[site.id].zones:
            self.solver.add(facts.visited(site.id), zone)
            beside = facts.anonymous()
            for other in zone.beside:
                self.solver.add(beside, other)
            self._add_crossing(site, zone, beside)
        for at, landing in site.stairs.items():
            if landing:
                self.solver.add(self.zone(*landing), self.zone(site.id, at))

    def _add_crossing(self, site: Site, zone: WalkZone, beside: Fact) -> None:
        """Adds the ways of getting into a zone from beside it."""
        at = zone.first
        glyph = grid.cell(site.cells, at)
        location = self.checked.location(site, at)
        if self._may_change(site, at):
            self.solver.add(zone, beside, facts.reshaped(site.id, self.checked.name_at(site, at) or ""))
        if at in site.one_way_doors:
            beside = self._add_one_way(site, zone, beside, location)
        if glyph in _OBSTACLES:
            if glyph != terrain.DROP or _can_be_climbed(site, at):
                self.solver.add(zone, beside, barrier=Barrier(_OBSTACLES[glyph], location))
        elif glyph in terrain.SECRET_DOOR + terrain.LIFTED_DOORS or site.place(at).door:
            self._add_door(site, zone, beside, location)
        elif glyph in _FOOTING + terrain.ROPE:
            self.solver.add(zone, beside)

    def beside_door(self, site: Site, door: Pos, *, handle_side: bool) -> list[WalkZone]:
        """The zones that touch a one-way door, on one side of it."""
        zones = self.level_zones[site.id]
        side = (at for at in neighbours(door) if site.side_of(door, at) == (-1 if handle_side else 1))
        return [zone for zone in map(zones.at, side) if zone and zone in self.zone(site.id, door).beside]

    def _add_one_way(self, site: Site, zone: WalkZone, beside: Fact, location: SourceLocation) -> Fact:
        """Adds the ways through from the wrong side, and returns the fact of being on the right one."""
        opened = facts.opened(site.id, self.checked.name_at(site, zone.first) or "")
        self.solver.add(zone, beside, opened)
        barrier = Barrier("one_way", location, Effort.FORCE)
        self._add_breaking(site.closure(zone.first).material, zone, beside, barrier)
        at_the_handle = facts.anonymous()
        for other in self.beside_door(site, zone.first, handle_side=True):
            self.solver.add(at_the_handle, other)
        return at_the_handle

    def _add_door(self, site: Site, zone: WalkZone, beside: Fact, location: SourceLocation) -> None:
        at = zone.first
        name = self.checked.name_at(site, zone.first) or ""
        closure = site.closure(at)
        door = site.place(at).door
        opened = facts.opened(site.id, name)
        self.solver.add(zone, beside, opened)
        if self._may_change(site, at):
            self.solver.add(opened, facts.reshaped(site.id, name))
        if grid.cell(site.cells, at) != terrain.SECRET_DOOR:
            self._add_closure(closure, "portcullis" if _is_gate(site, at) else "door", zone, beside, location)
        elif door and door.secret and door.secret.remote:
            barrier = Barrier("remote", location, Effort.FORCE)
            self.locks.append(KeyedLock(barrier, closure, opened, beside, zone))
            self._add_breaking("stone", zone, beside, barrier)
        else:
            # Its catch opens it, whatever else holds it, and can be tried for again and again.
            self.solver.add(zone, beside, facts.revealed(site.id, name))
            self.solver.add(zone, beside, barrier=Barrier("secret_door", location))

    def _add_entry(self, entry: LegendEntry) -> None:
        site, name, place, location = entry
        near = facts.near(site.id, name)
        for at in entry.cells:
            for zone in self.level_zones[site.id].within_reach(at):
                self.solver.add(near, zone)
            underfoot = self.level_zones[site.id].at(at)
            if place.triggers and underfoot:
                self.solver.add(facts.stepped_on(site.id, name), underfoot)
        landed = facts.landed(site.id, name)
        landing = self.landing(site, name) if landed in self.solver.possible else None
        if landing:
            self.solver.add(landing, landed)
        if place.chest:
            chest_opened = facts.chest_opened(site.id, name)
            self.solver.add(chest_opened, near, facts.opened(site.id, name))
            self._add_closure(place.chest, "chest", chest_opened, near, location)

    def _add_closure(
        self, closure: DoorOrChest, what: str, done: Fact, beside: Fact, location: SourceLocation
    ) -> None:
        """Adds the ways of opening a door or chest: its key, picking, forcing and breaking."""
        unlocked = facts.anonymous() if closure.locked else beside
        held = Barrier("portcullis" if what == "portcullis" else f"stuck_{what}", location)
        if not closure.stuck or self._all_can("force", closure.difficulty):
            self.solver.add(done, unlocked, barrier=held if what == "portcullis" else None)
        else:
            self._add_breaking(closure.material, done, unlocked, held)
        if not closure.locked:
            return
        key = facts.item(closure.key)
        effort = Effort.FORCE if closure.key and key in self.solver.possible else Effort.LUCK
        lock_barrier = Barrier("locked_chest" if what == "chest" else "locked_door", location, effort)
        if closure.key:
            self.solver.add(unlocked, beside, key)
            self.locks.append(KeyedLock(lock_barrier, closure, key, beside, done))
        if self._all_can("lock", closure.difficulty):
            self.solver.add(
                unlocked if closure.stuck else done, beside, facts.tool("tools"), barrier=lock_barrier
            )
        self._add_breaking(closure.material, done, beside, lock_barrier)

    def _add_breaking(self, material: str, done: Fact, beside: Fact, barrier: Barrier) -> None:
        for tool in assets.tuning().break_tools[material]:
            self.solver.add(done, beside, facts.tool(tool), barrier=barrier)

    def _all_can(self, challenge: str, difficulty: Difficulty) -> bool:
        """Whether a usual party has any chance, under every rule set."""
        return all(party.can(challenge, difficulty) for party in self.checked.typical_parties)


def _is_gate(site: Site, at: Pos) -> bool:
    return grid.cell(site.cells, at) in terrain.LIFTED_DOORS


def _can_be_climbed(site: Site, at: Pos) -> bool:
    """A drop is crossed in a straight line, so it needs footing on two opposite sides."""
    x, y = at
    return any(
        grid.cell(site.cells, (x + dx, y + dy)) in _FOOTING
        and grid.cell(site.cells, (x - dx, y - dy)) not in terrain.WALLS + terrain.DROP
        for dx, dy in DIRECTIONS.values()
    )
