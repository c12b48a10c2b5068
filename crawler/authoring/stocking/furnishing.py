"""Putting things in rooms and passages."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from crawler.authoring.stocking.descriptions import Describer
from crawler.authoring.stocking.level_editor import Sheet
from crawler.authoring.stocking.monsters import Bands
from crawler.authoring.stocking.placeholders import Fillers, fill_in
from crawler.authoring.stocking.rng import Chance
from crawler.authoring.stocking.survey import Area
from crawler.authoring.stocking.tables import Danger, Role, RoomText, Theme, tables
from crawler.authoring.stocking.traps import Hazards
from crawler.authoring.stocking.treasure import Hoards
from crawler.content.adventure import Cache, Closure, Door, Place
from crawler.content.effects import Lot, lots
from crawler.content.things import Pack
from crawler.core.geometry import Pos, distance, neighbours, sides
from crawler.world import grid

_WAYS = grid.THRESHOLDS + grid.STAIRS
_DRY = grid.FLOOR + grid.CAVE


class Stores:
    """What all the levels of one dungeon draw on."""

    def __init__(self, things: Pack, chance: Chance) -> None:
        self.things, self.chance = things, chance
        self.hoards = Hoards(things, chance)
        self.describer = Describer(chance)
        self.pieces = chance.deck(list(tables().pieces))


@dataclass
class Plot:
    """The ground for one roll on the table of contents: a room, or part of a cavern or maze."""

    cells: list[Pos]
    area: Area | None
    role: Role | None = None
    words: RoomText | None = None
    risky: list[Pos] = field(default_factory=list)
    """The cells far enough from a way in to hold a monster or a trap."""
    chest: str = ""
    """What the map's own text calls the chest here."""
    hints: list[str] = field(default_factory=list)
    band: list[str | Lot] = field(default_factory=list)


class Furnisher:
    """Works on one level."""

    def __init__(self, stores: Stores, sheet: Sheet, theme: Theme, danger: Danger) -> None:
        self.stores, self.sheet, self.theme, self.danger = stores, sheet, theme, danger
        self.bands = Bands(stores.things.monsters, theme, danger, stores.chance)
        self.hazards = Hazards(stores.things, danger, stores.chance)
        self._chance, self._describer = stores.chance, stores.describer

    def fill(self, plot: Plot, silver: int) -> None:
        match plot.role:
            case "hoard":
                self.lair(plot, plot.risky, self._band(plot, 70, 100))
                (self._chest if self._rolls("hoard_in_chest") else self._loot)(plot, silver)
            case "lair":
                self.lair(plot, plot.risky, self._band(plot, 40, 75))
            case "piece":
                self._set_piece(plot, silver)
            case "chest":
                self._chest(plot, silver)
            case "vault":
                self._chest(plot, silver, self._magic())
            case "loot":
                self._loot(plot, silver)
            case "cache":
                self._cache(plot, silver)
            case "supplies" | "refuge":
                self._supplies(plot)

    def lair(self, plot: Plot, ground: list[Pos], band: list[str | Lot]) -> None:
        if band and "waterbound" in self.bands.kinds[lots(band)[0].kind].quirks:
            ground = [at for at in ground if self.sheet.glyph(at) == grid.WATER] or ground
        if band and (at := self.middle(ground)):
            self.sheet.put(at, Place(monsters=band))
            name, plot.band = lots(band)[0].kind, band
            plot.hints.append(self._describer.spoor(name, self.bands.kinds[name]))

    def floor_trap(self, cells: list[Pos]) -> None:
        """Only in paving. A trap that nothing answers goes only where it can be walked round."""
        paved = [at for at in cells if self.sheet.glyph(at) == grid.FLOOR and self._has_elbow_room(at)]
        if paved:
            at = self._chance.pick(paved)
            in_the_open = all(self.sheet.glyph(near) in _DRY for near in neighbours(at))
            if trap := self.hazards.trap_with_a_way_round() if in_the_open else self.hazards.trap("step"):
                self.sheet.put(at, Place(trap=trap))

    def door_trap(self, at: Pos) -> None:
        if (
            not self.sheet.holds_something(at)
            and self._rolls("trapped_door")
            and (trap := self.hazards.door_trap())
        ):
            self.sheet.put(at, Place(door=Door(), trap=trap))

    def harmless_clue(self, cells: list[Pos]) -> None:
        if ground := [at for at in cells if self.sheet.glyph(at) in _DRY and self._has_elbow_room(at)]:
            clue = self._describer.one_of(tables().harmless_clues)
            self.sheet.put(self._chance.pick(ground), Place(clue=clue))

    def middle(self, cells: list[Pos]) -> Pos | None:
        free = self._free(cells)
        if not free:
            return None
        centre = sum(x for x, _ in cells) // len(cells), sum(y for _, y in cells) // len(cells)
        return min(free, key=lambda at: distance(at, centre))

    def by_a_wall(self, cells: list[Pos]) -> Pos | None:
        free = self._free(cells)
        walled = [at for at in free if any(self.sheet.glyph(near) == grid.WALL for near in sides(at))]
        return self._chance.pick(walled or free) if free else None

    def fillers(self, silver: int) -> Fillers:
        hoards = self.stores.hoards
        return {
            "$hoard": lambda: hoards.worth(silver, small=True),
            "$great-hoard": lambda: hoards.worth(silver * 2),
            "$magic": self._magic,
            "$guardians": lambda: self.bands.band(70),
        }

    def _free(self, cells: list[Pos]) -> list[Pos]:
        """Dry ground clear of doors and other things, or failing that whatever there is."""
        free = [at for at in cells if self.sheet.is_free(at)]
        dry = [at for at in free if self.sheet.glyph(at) in _DRY]
        return [at for at in dry if self._has_elbow_room(at)] or dry or free

    def _has_elbow_room(self, at: Pos) -> bool:
        sheet = self.sheet
        crowded = any(sheet.glyph(near) in _WAYS or sheet.holds_something(near) for near in neighbours(at))
        return sheet.is_free(at) and not crowded

    def _rolls(self, what: str) -> bool:
        return self._chance.percent(tables().percent[what])

    def _band(self, plot: Plot, least: int, most: int) -> list[str | Lot]:
        wet = bool(plot.area and "water" in plot.area.traits)
        return self.bands.band(self._chance.between(least, most), wet)

    def _magic(self) -> list[str | Lot]:
        relic = (
            self.stores.hoards.relic(self.danger.silver * tables().relic_rooms)
            if self._rolls("relic")
            else []
        )
        return relic or self.stores.hoards.magic(int(self.danger.strongest))

    def _treasure(self, silver: int, small: bool) -> list[str | Lot]:
        return self.stores.hoards.worth(silver, small) + (self._magic() if self._rolls("magic") else [])

    def _point_out(self, plot: Plot, lines: list[str], at: Pos, thing: str = "") -> None:
        if plot.area:
            plot.hints.append(self._describer.pointer(lines, plot.area, at, thing))

    def _chest(self, plot: Plot, silver: int, besides: Sequence[str | Lot] = ()) -> None:
        if at := self.by_a_wall(plot.cells):
            name = plot.chest or (plot.words and plot.words.chest) or self._describer.one_of(tables().chests)
            trapped = at in plot.risky and not plot.band and self._rolls("trapped_chest")
            trap = self.hazards.trap("open") if trapped else ""
            chest = Closure(name=name, locked=self._rolls("locked_chest"))
            items = [*self._treasure(silver, small=True), *besides]
            self.sheet.put(at, Place(chest=chest, trap=trap, items=items))
            self._point_out(plot, tables().hints.chest, at, name)

    def _loot(self, plot: Plot, silver: int) -> None:
        if not (at := self.by_a_wall(plot.cells)):
            return
        may_be_bait = at in plot.risky and not plot.band and self.sheet.glyph(at) == grid.FLOOR
        trap = self.hazards.trap("take") if may_be_bait and self._rolls("trapped_loot") else ""
        bait = self.stores.hoards.centrepiece(silver) if trap else []
        self.sheet.put(
            at, Place(trap=trap, items=bait) if bait else Place(items=self._treasure(silver, False))
        )
        self._point_out(plot, tables().hints.loot, at)

    def _cache(self, plot: Plot, silver: int) -> None:
        if at := self.by_a_wall(plot.cells):
            clue = (plot.words and plot.words.nook) or self._describer.one_of(tables().nooks)
            hidden = Cache(self._treasure(silver, small=True), difficulty="easy")
            self.sheet.put(at, Place(clue=clue, hidden=hidden))

    def _supplies(self, plot: Plot) -> None:
        if at := self.by_a_wall(plot.cells):
            self.sheet.put(at, Place(items=list(self._chance.pick(tables().supplies))))
            self._point_out(plot, tables().hints.supplies, at)

    def _set_piece(self, plot: Plot, silver: int) -> None:
        if at := self.middle(plot.cells):
            name = next(self.stores.pieces)
            piece = tables().pieces[name]
            feature = fill_in(
                piece.feature, self.fillers(silver), f"{name}-{self.sheet.site.id}-{at[0]}-{at[1]}"
            )
            self.sheet.put(at, Place(feature=feature, light=piece.light))
            plot.hints.append(piece.hint)
