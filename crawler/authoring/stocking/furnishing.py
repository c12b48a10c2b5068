"""Putting things in rooms and passages."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from crawler.authoring.stocking.descriptions import RoomDescriber
from crawler.authoring.stocking.level_editor import LevelEditor
from crawler.authoring.stocking.monsters import MonsterPicker
from crawler.authoring.stocking.named_loot import NamedLoot, named_loot
from crawler.authoring.stocking.placeholders import Fillers, as_record, fill_plain
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.survey import SurveyedRoom
from crawler.authoring.stocking.tables import DangerLevel, LevelTheme, RoomRole, RoomText, tables
from crawler.authoring.stocking.theme_content import theme_things, without_shared_dangers
from crawler.authoring.stocking.traps import TrapPicker
from crawler.authoring.stocking.treasure import TreasurePicker
from crawler.authoring.vaults.tables import SetPiece, Written, one_cell
from crawler.authoring.vaults.tables import tables as vault_tables
from crawler.content.adventure import Cache, Door, DoorOrChest, Place
from crawler.content.effects import Lot, lots
from crawler.content.pack import Pack
from crawler.core.geometry import Pos, distance, neighbours, sides
from crawler.world import terrain

_WAYS = terrain.THRESHOLDS + terrain.STAIRS


class DungeonResources:
    """What all the levels of one dungeon draw on."""

    def __init__(self, things: Pack, rng: Rng) -> None:
        self.things = theme_things().plus(things)
        self.dangers = without_shared_dangers(self.things)
        self.rng = rng
        self.treasure = TreasurePicker(self.things, rng)
        self.describer = RoomDescriber(rng)
        self.traps_used: Counter[str] = Counter()
        pieces = one_cell(vault_tables().vaults | things.vaults).items()
        self.pieces = rng.deck([(name, written) for name, written in pieces if not written.get("bait")])
        self.baits = rng.deck([(name, written) for name, written in pieces if written.get("bait")])


@dataclass
class RoomPart:
    """The ground for one roll on the table of contents: a room, or part of a cavern or maze."""

    cells: list[Pos]
    area: SurveyedRoom | None
    role: RoomRole | None = None
    description: RoomText | None = None
    risky: list[Pos] = field(default_factory=list)
    """The cells far enough from a way in to hold a monster or a trap."""
    chest: str = ""
    """What the map's own text calls the chest here."""
    empty_chests: list[Pos] = field(default_factory=list)
    """Where the map draws a chest and says nothing of what is in it."""
    note: str = ""
    """The map's own text for the room."""
    named: NamedLoot | None = None
    """What that text tells of, until it has been placed."""
    hints: list[str] = field(default_factory=list)
    band: list[str | Lot] = field(default_factory=list)


class Furnisher:
    """Puts monsters, treasure, traps and set pieces on one level."""

    def __init__(
        self, resources: DungeonResources, editor: LevelEditor, theme: LevelTheme, danger: DangerLevel
    ) -> None:
        self.resources = resources
        self.editor = editor
        self.theme = theme
        self.danger = danger
        self.monsters = MonsterPicker(resources.dangers.monsters, theme, danger, resources.rng)
        self.traps = TrapPicker(resources.dangers, theme, danger, resources.rng, resources.traps_used)
        resources.treasure.favour(theme.items)
        self._rng = resources.rng
        self._describer = resources.describer

    def fill(self, part: RoomPart, silver: int) -> None:
        """Gives a room what its role calls for, with treasure worth about so much silver."""
        named = named_loot(part.note, silver, self.resources.things.items, self._rng)
        if named.valuables or named.things:
            part.named = named
        match part.role:
            case "trove":
                self.place_band(part, part.risky, self._band(part, tables().bands.hoard_percent))
                self._trove(part, silver)
            case "hoard":
                self.place_band(part, part.risky, self._band(part, tables().bands.hoard_percent))
                if self._rolls("hoard_in_chest"):
                    self._chest(part, silver)
                else:
                    self._loot(part, silver)
            case "lair":
                self.place_band(part, part.risky, self._band(part, tables().bands.lair_percent))
            case "piece":
                self._set_piece(part, silver, self.resources.pieces)
            case "bait":
                self._set_piece(part, silver, self.resources.baits)
            case "chest":
                self._chest(part, silver)
            case "vault":
                self._chest(part, silver, self._magic())
            case "loot":
                self._loot(part, silver)
            case "cache":
                self._cache(part, silver)
            case "supplies" | "refuge":
                self._supplies(part)
        if part.named and (at := self.by_a_wall(part.cells)):
            self.editor.put(at, Place(items=[*named.valuables, *named.things]))

    def place_band(self, part: RoomPart, ground: list[Pos], band: list[str | Lot]) -> None:
        if not band:
            return
        name = lots(band)[0].kind
        kind = self.monsters.kinds[name]
        if "waterbound" in kind.quirks:
            ground = [at for at in ground if self.editor.glyph(at) == terrain.WATER] or ground
        if at := self.middle(ground):
            self.editor.put(at, Place(monsters=band))
            part.band = band
            part.hints += self._describer.lair_hint(band, self.monsters.kinds, self.theme)

    def floor_trap(self, cells: list[Pos]) -> None:
        """Traps one cell. A trap that no tool answers goes only where it can be walked round."""
        ground = [
            at for at in cells if self.editor.glyph(at) in terrain.CLEAR_GROUND and self._has_space_around(at)
        ]
        if not ground:
            return
        at = self._rng.pick(ground)
        in_the_open = all(self.editor.glyph(near) in terrain.CLEAR_GROUND for near in neighbours(at))
        trap = self.traps.floor_trap(
            has_way_round=in_the_open, is_paved=self.editor.glyph(at) == terrain.FLOOR
        )
        if trap:
            self.editor.put(at, Place(trap=trap))

    def door_trap(self, at: Pos) -> None:
        """Now and then, traps a plain door."""
        if self.editor.holds_something(at) or not self._rolls("trapped_door"):
            return
        if trap := self.traps.door_trap():
            self.editor.put(at, Place(door=Door(), trap=trap))

    def harmless_clue(self, cells: list[Pos]) -> None:
        """Leaves a clue with no trap under it, so that a clue is not proof of one."""
        ground = [
            at for at in cells if self.editor.glyph(at) in terrain.CLEAR_GROUND and self._has_space_around(at)
        ]
        if ground:
            clue = self._describer.one_of(tables().harmless_clues)
            self.editor.put(self._rng.pick(ground), Place(clue=clue))

    def middle(self, cells: list[Pos]) -> Pos | None:
        """The free cell nearest the centre, if any is free."""
        free = self._free(cells)
        if not free:
            return None
        centre = sum(x for x, _ in cells) // len(cells), sum(y for _, y in cells) // len(cells)
        return min(free, key=lambda at: distance(at, centre))

    def by_a_wall(self, cells: list[Pos]) -> Pos | None:
        """A random free cell, against a wall if possible."""
        free = self._free(cells)
        walled = [at for at in free if any(self.editor.glyph(near) == terrain.WALL for near in sides(at))]
        return self._rng.pick(walled or free) if free else None

    def fillers(self, silver: int) -> Fillers:
        """What each blank in a written set piece is filled with."""
        treasure = self.resources.treasure
        numbers = vault_tables()
        gold = tables().coins[-1]
        gold_price = self.resources.things.items[gold].price or 1
        return {
            "$purse": lambda: [Lot(gold, max(1, round(numbers.share("purse", silver) / gold_price)))],
            "$worth": lambda: numbers.share("worth", silver),
            "$fee": lambda: numbers.share("fee", silver),
            "$xp": lambda: numbers.share("xp", silver),
            "$harm": lambda: numbers.harm(self.danger.trap_damage),
            "$threat": lambda: self.danger.strongest + numbers.extra_threat,
            "$trap": lambda: self.traps.trap("step"),
            "$hoard": lambda: treasure.hoard(silver, small=True),
            "$great-hoard": lambda: treasure.hoard(silver * 2),
            "$magic": self._magic,
            "$guardians": lambda: self.monsters.band(tables().bands.guardian_percent),
            "$crowd": self.monsters.crowd,
        }

    def _free(self, cells: list[Pos]) -> list[Pos]:
        """Dry ground clear of doors and other things, or failing that whatever there is."""
        free = [at for at in cells if self.editor.is_free(at)]
        dry = [at for at in free if self.editor.glyph(at) in terrain.CLEAR_GROUND]
        return [at for at in dry if self._has_space_around(at)] or dry or free

    def _has_space_around(self, at: Pos) -> bool:
        editor = self.editor
        crowded = any(editor.glyph(near) in _WAYS or editor.holds_something(near) for near in neighbours(at))
        return editor.is_free(at) and not crowded

    def _rolls(self, what: str) -> bool:
        return self._rng.percent(tables().percent[what])

    def _band(self, part: RoomPart, percent: tuple[int, int]) -> list[str | Lot]:
        wet = bool(part.area and "water" in part.area.traits)
        return self.monsters.band(self._rng.between(*percent), wet=wet)

    def _magic(self) -> list[str | Lot]:
        treasure = self.resources.treasure
        if self._rolls("relic"):
            relic = treasure.relic(self.danger.silver * tables().relic_rooms)
            if relic:
                return relic
        return treasure.magic(int(self.danger.strongest))

    def _treasure(self, silver: int, *, small: bool, heavy: bool = False) -> list[str | Lot]:
        items = self.resources.treasure.hoard(silver, small=small, heavy=heavy)
        if self._rolls("magic"):
            items += self._magic()
        return items

    def _named_treasure(self, part: RoomPart, silver: int, *, small: bool) -> list[str | Lot]:
        """What the room's text tells of, and random treasure if it tells of nothing valuable."""
        named = part.named or NamedLoot([], [])
        part.named = None
        if named.valuables:
            return [*named.valuables, *named.things]
        return [*named.things, *self._treasure(silver, small=small, heavy=part.role != "vault")]

    def _point_out(self, part: RoomPart, lines: list[str], at: Pos, thing: str = "") -> None:
        if part.area:
            part.hints.append(self._describer.direction_hint(lines, part.area, at, thing))

    def _chest(self, part: RoomPart, silver: int, besides: Sequence[str | Lot] = ()) -> None:
        for drawn in part.empty_chests:
            contents = self._named_treasure(part, silver // len(part.empty_chests), small=True)
            self.editor.amend(drawn, replace(self.editor.place(drawn), items=contents))
        at = None if part.empty_chests else self.by_a_wall(part.cells)
        if not at:
            return
        written_name = part.description.chest if part.description else ""
        name = part.chest or written_name or self._describer.one_of(tables().chests)
        trapped = at in part.risky and not part.band and self._rolls("trapped_chest")
        trap = self.traps.trap("open") if trapped else ""
        chest = DoorOrChest(name=name, locked=self._rolls("locked_chest"))
        items = [*self._named_treasure(part, silver, small=True), *besides]
        self.editor.put(at, Place(chest=chest, trap=trap, items=items))
        self._point_out(part, tables().hints.chest, at, name)

    def _loot(self, part: RoomPart, silver: int) -> None:
        at = self.by_a_wall(part.cells)
        if not at:
            return
        may_be_bait = (
            at in part.risky and not (part.band or part.named) and self.editor.glyph(at) == terrain.FLOOR
        )
        trap = self.traps.trap("take") if may_be_bait and self._rolls("trapped_loot") else ""
        bait = self.resources.treasure.centrepiece(silver) if trap else []
        if bait:
            self.editor.put(at, Place(trap=trap, items=bait))
        else:
            self.editor.put(at, Place(items=self._named_treasure(part, silver, small=False)))
        self._point_out(part, tables().hints.loot, at)

    def _trove(self, part: RoomPart, silver: int) -> None:
        if at := self.by_a_wall(part.cells):
            self.editor.put(at, Place(items=self.resources.treasure.trove(silver)))
            self._point_out(part, tables().hints.loot, at)

    def _cache(self, part: RoomPart, silver: int) -> None:
        if at := self.by_a_wall(part.cells):
            written_clue = part.description.nook if part.description else ""
            clue = written_clue or self._describer.one_of(tables().nooks)
            hidden = Cache(self._treasure(silver, small=True), difficulty="easy")
            self.editor.put(at, Place(clue=clue, hidden=hidden))

    def _supplies(self, part: RoomPart) -> None:
        if at := self.by_a_wall(part.cells):
            self.editor.put(at, Place(items=list(self._rng.pick(tables().supplies))))
            self._point_out(part, tables().hints.supplies, at)

    def _set_piece(self, part: RoomPart, silver: int, deck: Iterator[tuple[str, Written]]) -> None:
        if at := self.middle(part.cells):
            name, written = next(deck)
            flag_prefix = f"{name}-{self.editor.site.id}-{at[0]}-{at[1]}"
            piece = as_record(fill_plain(written, self.fillers(silver), flag_prefix), SetPiece)
            self.editor.put(at, Place(feature=piece.feature, light=piece.light))
            part.hints.append(piece.hint)
