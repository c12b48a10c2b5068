"""One dungeon in the making: each level is planned, given its part of the story, and stocked."""

from collections import Counter

from crawler.authoring.generating.digging import DugRoom
from crawler.authoring.generating.doors import DoorPlacer
from crawler.authoring.generating.layout import LevelLayout, LevelSpec, lay_out
from crawler.authoring.generating.rumours import RumourTopic
from crawler.authoring.generating.tables import Omen, Story, StoryRoom, tables
from crawler.authoring.stocking.furnishing import DungeonResources, Furnisher, RoomPart
from crawler.authoring.stocking.level_editor import LevelEditor
from crawler.authoring.stocking.levels import room_parts, stock_level
from crawler.authoring.stocking.placeholders import fill_in
from crawler.authoring.stocking.survey import survey
from crawler.authoring.stocking.tables import LevelTheme
from crawler.authoring.stocking.tables import tables as stocking_tables
from crawler.content.adventure import Adventure, Level, Place
from crawler.content.effects import lots
from crawler.content.things import ItemKind
from crawler.world.site import build_sites

WAYS_DOWN = 2
_CLIMAX_ROOMS_OF_SILVER = 3


class DungeonBuilder:
    def __init__(self, resources: DungeonResources, story: Story, levels: int, party_level: int) -> None:
        self._resources = resources
        self._story = story
        self._levels = levels
        self._party_level = party_level
        self._rng = rng = resources.rng
        self._themes = rng.deck(list(stocking_tables().themes.values()))
        self._key_kinds = rng.deck(tables().ways.keys)
        self._door_placer = DoorPlacer(rng)
        self._used: Counter[str] = Counter()
        self.keys: dict[str, ItemKind] = {}
        self.rumour_topics: list[RumourTopic] = []

    def level(self, depth: int) -> Level:
        theme = next(self._themes)
        key = f"vault-key-{depth + 1}"
        self.keys[key] = next(self._key_kinds)
        plan = lay_out(self._level_spec(theme, depth), self._rng)
        self._used.update(room.description.name for room in plan.rooms)
        doors = self._door_placer.place_doors(plan, key)
        name = self._resources.describer.one_of(theme.names)
        bare = Level(plan.digger.picture(), name=name, text=theme.text)
        # By itself a level's stairs all lead out, which is all that stocking needs to know of them.
        ((site_id, site),) = build_sites(Adventure(title=name, levels=[bare])).items()
        ground = survey({site_id: site}, [site_id])[site_id]
        site.id = str(depth + 1)
        danger = stocking_tables().danger(self._party_level, depth)
        furnisher = Furnisher(self._resources, LevelEditor(site), theme, danger)
        for at, door in doors.items():
            furnisher.editor.put(at, door)
        all_parts = [part for part in room_parts(ground) if part.area]
        parts = _part_of_each_room(plan, all_parts)
        key_room = self._place_story(furnisher, plan, parts, depth, key)
        level = stock_level(furnisher, ground, all_parts, entrance=not depth)
        self._note_rumour_topics(name, plan, parts, key_room)
        return level

    def _level_spec(self, theme: LevelTheme, depth: int) -> LevelSpec:
        rooms = sorted(self._rng.shuffled(theme.rooms), key=lambda room: self._used[room.name])
        last = self._levels - 1
        every = tables().layout.refuge_every
        reserved = [scene.room for scene in self._story_rooms(depth)]
        first, *others = [*reserved, *rooms] if depth == last else [rooms[0], *reserved, *rooms[1:]]
        return LevelSpec(
            first,
            others,
            self._rng.shuffled(theme.vaults)[:2],
            theme.refuge if depth % every == min(1, last) else None,
            WAYS_DOWN if depth else 1,
            WAYS_DOWN if depth < last else 0,
            reserved,
        )

    def _story_rooms(self, depth: int) -> list[StoryRoom]:
        last = self._levels - 1
        return [self._story.climax] * (depth == last) + [self._story.token] * (depth == max(0, last - 1))

    def _omens(self, depth: int) -> list[Omen]:
        """Spread over the levels, in the order that they were written."""
        omens = self._story.omens
        return [omen for n, omen in enumerate(omens) if n * self._levels // len(omens) == depth]

    def _place_story(
        self, furnisher: Furnisher, plan: LevelLayout, parts: dict[DugRoom, RoomPart], depth: int, key: str
    ) -> DugRoom:
        """Places what cannot be left to the table of contents, and says where the key went."""
        editor = furnisher.editor
        for way in plan.vaults:
            parts[way.end].role = "vault"
        if plan.refuge:
            parts[plan.refuge].role = "refuge"
        for scene in self._story_rooms(depth):
            self._place_story_room(
                furnisher, scene, next(part for part in parts.values() if part.description is scene.room)
            )
        ordinary = [room for room in self._rng.shuffled(plan.rooms) if not parts[room].role]
        ordinary.sort(key=lambda room: room in plan.landings or room is plan.vaults[1].start)
        key_room = ordinary.pop(0)
        if (part := parts[key_room]).area and (at := furnisher.by_a_wall(part.cells)):
            editor.put(at, Place(items=[key]))
            part.hints.append(
                self._resources.describer.direction_hint(tables().ways.key_hints, part.area, at)
            )
        # The first omen is where it cannot be missed.
        for omen, room in zip(
            self._omens(depth), ordinary if depth else [*plan.landings, *ordinary], strict=False
        ):
            if at := furnisher.by_a_wall(parts[room].cells):
                editor.put(at, Place(feature=omen.feature))
                parts[room].hints.append(omen.hint)
        return key_room

    def _place_story_room(self, furnisher: Furnisher, scene: StoryRoom, part: RoomPart) -> None:
        part.role = "empty"
        is_climax = scene is self._story.climax
        silver = furnisher.danger.silver * (_CLIMAX_ROOMS_OF_SILVER if is_climax else 1)
        at = furnisher.middle(part.cells)
        assert at
        furnisher.editor.put(at, fill_in(scene.place, furnisher.fillers(silver), "story"))
        if is_climax:
            furnisher.place_band(part, part.cells, furnisher.monsters.bosses())

    def _note_rumour_topics(
        self, level: str, plan: LevelLayout, parts: dict[DugRoom, RoomPart], key_room: DugRoom
    ) -> None:
        def note(sort: str, room: DugRoom, thing: str = "") -> None:
            self.rumour_topics.append(RumourTopic(sort, level, room.description.name, thing))

        note("secret", plan.vaults[0].start)
        note("key", key_room, plan.vaults[1].end.description.name.removeprefix("The "))
        for room, part in parts.items():
            if part.role == "refuge":
                note("refuge", room)
            elif part.band and part.role == "hoard":
                note("hoard", room, self._resources.things.monsters[lots(part.band)[0].kind].names)
            elif part.band and part.role == "lair":
                note("false_safety", room)
            elif part.role == "cache":
                note("cache", room)
            elif part.role == "empty" and room.description is self._story.token.room:
                note("token", room, next(iter(self._story.items.values())).name)
            elif part.role in ("empty", "supplies") and not part.band:
                note("false_cache", room)


def _part_of_each_room(plan: LevelLayout, parts: list[RoomPart]) -> dict[DugRoom, RoomPart]:
    """Each room was drawn to fit its words, so it is given them."""
    rooms = [*plan.rooms, *(way.end for way in plan.vaults), *filter(None, [plan.refuge])]
    owners = {at: room for room in rooms for at in room.cells}
    matched = {owners[part.cells[0]]: part for part in parts}
    for room, part in matched.items():
        part.description = room.description
    return matched
