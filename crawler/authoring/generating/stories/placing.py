"""Sharing a story out among the levels of a dungeon, and putting each part in a room."""

from itertools import cycle, islice

from msgspec.structs import replace

from crawler.authoring.generating.digging import DugRoom
from crawler.authoring.generating.layout import LevelLayout
from crawler.authoring.generating.stories import plot
from crawler.authoring.generating.stories.sides import StorySide, both_sides
from crawler.authoring.generating.stories.tables import phrase
from crawler.authoring.generating.stories.telling import Telling
from crawler.authoring.stocking.furnishing import Furnisher, RoomPart
from crawler.authoring.stocking.tables import RoomText
from crawler.authoring.stocking.tables import tables as stocking_tables
from crawler.content import effects as fx
from crawler.content.adventure import Adventure, Level, Place, Trigger, WanderingLine
from crawler.content.pack import Pack
from crawler.core.geometry import Pos, distance
from crawler.text.catalogue import capital
from crawler.world import terrain


class StoryPlacer:
    """Works through a whole dungeon. Every `depth` counts from 0."""

    def __init__(self, telling: Telling, levels: int, party_level: int) -> None:
        self._telling = telling
        self._story = telling.story
        self._levels = levels
        self._last = levels - 1
        self._party_level = party_level
        self._sides = both_sides(telling, stocking_tables().danger(party_level, 0))
        room = self._story.climax.room
        self._climax = RoomText(room.name, room.text, shape=["large"])
        self.clue_rooms: list[DugRoom] = []
        """Those of the level that was placed last."""

    def _camps(self, depth: int) -> list[StorySide]:
        """The camps are at most a level apart, so that an errand is a short walk."""
        first = self._last // 3
        depths = (first, min(first + 1, self._last))
        return [side for side, at in zip(self._sides, depths, strict=True) if at == depth]

    def rooms(self, depth: int) -> list[RoomText]:
        """The rooms that this level must have. The climax comes first."""
        camps = [side.camp for side in self._camps(depth)]
        return [self._climax, *camps] if depth == self._last else camps

    def furnish(
        self, furnisher: Furnisher, plan: LevelLayout, parts: dict[DugRoom, RoomPart], depth: int
    ) -> None:
        """Fills the story's own rooms, and leaves its clues and its greeter in others."""

        def part_for(text: RoomText) -> RoomPart:
            part = next(part for part in parts.values() if part.description is text)
            part.role = "empty"
            return part

        for side in self._camps(depth):
            _place_camp(furnisher, side, part_for(side.camp))
        if depth == self._last:
            self._place_climax(furnisher, plan, part_for(self._climax))
        way_in = None if depth else self._place_greeter(furnisher, parts)
        self._place_clues(furnisher, plan, parts, depth)
        if way_in:
            # Treasure at the foot of the way out would cost nothing to bring home.
            way_in.role = "empty"
            if at := furnisher.by_a_wall(way_in.cells):
                furnisher.editor.put(at, Place(items=list(stocking_tables().doorstep)))
        if not (self.clue_rooms or self.rooms(depth)):
            self._place_picket(furnisher, plan, parts, depth)

    def _place_picket(
        self, furnisher: Furnisher, plan: LevelLayout, parts: dict[DugRoom, RoomPart], depth: int
    ) -> None:
        """A deep dungeon has more levels than clues. On the others, one side has posted people to talk to."""
        side = self._sides[depth % len(self._sides)]
        rooms = [room for room in plan.rooms if room not in plan.landings]
        way_in = plan.landings[0].cells[0]
        part = parts[min(rooms, key=lambda room: distance(room.cells[0], way_in))]
        part.role = "empty"
        part.hints.append(capital(phrase("picket_hint", side=side.written.name)))
        _place_band(furnisher, part, [fx.Lot(side.member_id, side.patrol_size())])

    def _place_greeter(self, furnisher: Furnisher, parts: dict[DugRoom, RoomPart]) -> RoomPart:
        """Returns the room, which is the one with the way in."""
        editor = furnisher.editor
        part = next(part for part in parts.values() if terrain.UP in map(editor.glyph, part.cells))
        editor.put(_needed(furnisher.middle(part.cells)), plot.greeter_place(self._story))
        part.hints.append(capital(phrase("greeter_hint", name=self._story.greeter.name)))
        return part

    def _place_clues(
        self, furnisher: Furnisher, plan: LevelLayout, parts: dict[DugRoom, RoomPart], depth: int
    ) -> None:
        """They are spread over the levels in the order that they were written."""
        clues = self._story.clues
        numbers = [n + 1 for n in range(len(clues)) if n * self._levels // len(clues) == depth]
        rooms = [room for room in furnisher.resources.rng.shuffled(plan.rooms) if not parts[room].role]
        # Rooms with stairs come first, since they are the hardest to miss.
        rooms.sort(key=lambda room: (bool(parts[room].hints), room not in plan.landings))
        chosen = islice(cycle(rooms), len(numbers))
        # The later a clue is, the more it gives away, so the farther it lies from the way in.
        way_in = plan.landings[0].cells[0]
        self.clue_rooms = sorted(chosen, key=lambda room: distance(room.cells[0], way_in))
        for number, room in zip(numbers, self.clue_rooms, strict=True):
            at = _needed(furnisher.by_a_wall(parts[room].cells))
            furnisher.editor.put(at, plot.clue_place(self._story, number))
            parts[room].hints.append(clues[number - 1].hint)

    def _place_climax(self, furnisher: Furnisher, plan: LevelLayout, part: RoomPart) -> None:
        epilogues = {side.rewarded: side.written.errand.epilogue for side in self._sides}
        place = plot.climax_place(self._story, furnisher, epilogues)
        hidden, locked = plan.vaults
        doors = [furnisher.editor.name_at(at) for at in (hidden.cells[0], locked.cells[-1])]
        rooms = [way.end.description.name for way in plan.vaults]
        for side in self._sides:
            if side.written.errand.favour == "door":
                effects: list[fx.Effect] = [side.doors_opened(rooms), *map(fx.OpenWay, doors)]
                place.triggers.append(Trigger("flag", effects, flag=side.rewarded))
        furnisher.editor.put(_needed(furnisher.middle(part.cells)), place)
        _place_band(furnisher, part, plot.guard_band(self._telling, furnisher.danger))

    def with_patrols(self, level: Level) -> Level:
        """The level with each side among its wanderers, so that the party's standing is felt there."""
        if not level.wandering:
            return level
        patrols = [WanderingLine(side.member_id, side.patrol_size()) for side in self._sides]
        return replace(level, wandering=replace(level.wandering, table=[*level.wandering.table, *patrols]))

    def with_story(self, adventure: Adventure) -> Adventure:
        """The adventure with the story's monsters, factions, conclusions and tasks."""
        danger = stocking_tables().danger(self._party_level, self._last)
        cast = Pack(monsters={plot.guard_id(self._telling): plot.guard_kind(self._story, danger)})
        for side in self._sides:
            cast = cast.plus(side.content())
        return replace(
            adventure,
            monsters=adventure.monsters | cast.monsters,
            factions=adventure.factions | cast.factions,
            clues=plot.conclusions(self._story),
            tasks={"story": plot.goal(self._story)} | {side.id: side.task() for side in self._sides},
        )


def _place_camp(furnisher: Furnisher, side: StorySide, part: RoomPart) -> None:
    _place_band(furnisher, part, side.camp_band())
    furnisher.editor.put(_needed(furnisher.by_a_wall(part.cells)), Place(feature=side.rival.target()))


def _place_band(furnisher: Furnisher, part: RoomPart, band: list[str | fx.Lot]) -> None:
    furnisher.editor.put(_needed(furnisher.middle(part.cells)), Place(monsters=band))
    part.band = band


def _needed(at: Pos | None) -> Pos:
    """The story is placed before the stocking, so its rooms still have space."""
    assert at
    return at
