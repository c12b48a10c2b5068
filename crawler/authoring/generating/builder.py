"""One dungeon in the making: each level is planned, given its part of the story, and stocked."""

from collections import Counter

from crawler.authoring.generating.digging import DugRoom
from crawler.authoring.generating.doors import DoorPlacer
from crawler.authoring.generating.layout import LevelLayout, LevelSpec
from crawler.authoring.generating.layouts import lay_out
from crawler.authoring.generating.layouts.choosing import LayoutChooser
from crawler.authoring.generating.plots import Plot
from crawler.authoring.generating.rumours import RumourTopic
from crawler.authoring.generating.stories.placing import StoryPlacer
from crawler.authoring.generating.tables import LevelSize, tables
from crawler.authoring.stocking.furnishing import DungeonResources, Furnisher, RoomPart
from crawler.authoring.stocking.level_editor import LevelEditor
from crawler.authoring.stocking.levels import room_parts, stock_level
from crawler.authoring.stocking.survey import Survey, survey
from crawler.authoring.stocking.tables import LevelTheme
from crawler.authoring.stocking.tables import tables as stocking_tables
from crawler.authoring.vaults.dealing import VaultDealer
from crawler.content.adventure import Adventure, Level, Place
from crawler.content.effects import lots
from crawler.content.items import ItemKind
from crawler.content.pack import Pack
from crawler.world.level_reading import build_sites


class DungeonBuilder:
    def __init__(
        self, resources: DungeonResources, story: StoryPlacer, levels: int, party_level: int, size: LevelSize
    ) -> None:
        self._size = size
        self._resources = resources
        self._story = story
        self._levels = levels
        self._party_level = party_level
        rng = resources.rng
        self._rng = rng
        self._themes = rng.deck(list(stocking_tables().themes.values()))
        self._key_kinds = rng.deck(tables().ways.keys)
        self._layouts = LayoutChooser(rng)
        self._door_placer = DoorPlacer(rng)
        self._vault_dealer = VaultDealer(resources.things.vaults, rng)
        self.vault_content = Pack()
        self._used: Counter[str] = Counter()
        self.keys: dict[str, ItemKind] = {}
        self.rumour_topics: list[RumourTopic] = []

    def level(self, depth: int) -> Level:
        """Makes one level. `depth` counts from 0."""
        theme = next(self._themes)
        key = f"vault-key-{depth + 1}"
        self.keys[key] = next(self._key_kinds)
        spec = self._level_spec(theme, depth)
        vaults = self._vault_dealer.deal(self._size.width * self._size.height)
        pictures = [vault.picture for vault in vaults]
        spec.plots = [Plot(picture.width, picture.height, picture.entrances) for picture in pictures]
        plan = lay_out(spec, self._rng)
        self._used.update(room.description.name for room in (*plan.rooms, *plan.landmarks))
        doors = self._door_placer.place_doors(plan, key, theme)
        name = self._resources.describer.one_of(theme.names)
        text = theme.text
        if remarks := tables().layouts[spec.layout].texts:
            text += " " + self._resources.describer.one_of(remarks)
        bare = Level(plan.digger.picture(), name=name, text=text)
        # By itself a level's stairs all lead out, which is all that stocking needs to know of them.
        ((site_id, site),) = build_sites(Adventure(title=name, levels=[bare])).items()
        ground = survey({site_id: site}, [site_id])[site_id]
        site.id = str(depth + 1)
        danger = stocking_tables().danger(self._party_level, depth)
        furnisher = Furnisher(self._resources, LevelEditor(site), theme, danger)
        for at, place in (doors | plan.places).items():
            furnisher.editor.put(at, place)
        all_parts = [part for part in room_parts(ground) if part.area]
        parts = _part_of_each_room(plan, all_parts)
        key_room = self._place_story(furnisher, plan, parts, depth, key)
        if not depth:
            _choose_bait_room(ground, all_parts)
        level = stock_level(furnisher, ground, all_parts, entrance=not depth)
        # Stocking took the plots for rock, so it has left the vaults as they were written.
        for vault, plot in zip(vaults, plan.plots, strict=True):
            level, content = vault.build(level, plot.corner, furnisher)
            self.vault_content = self.vault_content.plus(content)
        self._note_rumour_topics(name, plan, parts, key_room)
        return self._story.with_patrols(level)

    def _level_spec(self, theme: LevelTheme, depth: int) -> LevelSpec:
        layout = tables().layout
        last = self._levels - 1
        rooms = sorted(self._rng.shuffled(theme.rooms), key=lambda room: self._used[room.name])
        reserved = self._story.rooms(depth)
        # The first room is dug at the far end of the level, and so is the last level's climax.
        first, *others = [*reserved, *rooms] if depth == last else [rooms[0], *reserved, *rooms[1:]]
        has_refuge = depth % layout.refuge_every == min(1, last)
        layout_name = self._layouts.choose(theme)
        landmarks = self._rng.shuffled(tables().layouts[layout_name].landmarks)
        return LevelSpec(
            layout=layout_name,
            landmark=min(landmarks, key=lambda texts: self._used[texts[0].name], default=[]),
            size=self._size,
            first=first,
            rooms=others,
            vaults=self._rng.shuffled(theme.vaults)[:2],
            refuge=theme.refuge if has_refuge else None,
            ups=layout.ways_down if depth else 1,
            downs=layout.ways_down if depth < last else 0,
            reserved=reserved,
        )

    def _place_story(
        self, furnisher: Furnisher, plan: LevelLayout, parts: dict[DugRoom, RoomPart], depth: int, key: str
    ) -> DugRoom:
        """Places the vaults, refuge, story and key, and returns the room that has the key."""
        for way in plan.vaults:
            parts[way.end].role = "vault"
        if plan.refuge:
            parts[plan.refuge].role = "refuge"
        self._story.furnish(furnisher, plan, parts, depth)
        ordinary = [room for room in self._rng.shuffled(plan.rooms) if not parts[room].role]
        # If it can be helped, the key is neither by the stairs nor next to its own door.
        ordinary.sort(key=lambda room: room in plan.landings or room is plan.vaults[1].start)
        key_room = ordinary.pop(0)
        self._place_key(furnisher, parts[key_room], key)
        return key_room

    def _place_key(self, furnisher: Furnisher, part: RoomPart, key: str) -> None:
        if not part.area:
            return
        if at := furnisher.by_a_wall(part.cells):
            furnisher.editor.put(at, Place(items=[key]))
            part.hints.append(
                self._resources.describer.direction_hint(tables().ways.key_hints, part.area, at)
            )

    def _note_rumour_topics(
        self, level: str, plan: LevelLayout, parts: dict[DugRoom, RoomPart], key_room: DugRoom
    ) -> None:
        def note(sort: str, room: DugRoom, thing: str = "") -> None:
            self.rumour_topics.append(RumourTopic(sort, level, room.description.name, thing))

        note("secret", plan.vaults[0].start)
        note("key", key_room, plan.vaults[1].end.description.name.removeprefix(tables().article))
        for room in self._story.clue_rooms:
            note("clue", room)
        for room, part in parts.items():
            if part.role == "refuge":
                note("refuge", room)
            elif part.band and part.role in ("hoard", "trove"):
                note("hoard", room, self._resources.things.monsters[lots(part.band)[0].kind].plural)
            elif part.band and part.role == "lair":
                note("false_safety", room)
            elif part.role == "cache":
                note("cache", room)
            elif part.role in ("empty", "supplies") and not part.band:
                note("false_cache", room)


def _part_of_each_room(plan: LevelLayout, parts: list[RoomPart]) -> dict[DugRoom, RoomPart]:
    """Matches the rooms that were dug to those that the survey found, and gives them their texts."""
    rooms = [*plan.rooms, *(way.end for way in plan.vaults), *filter(None, [plan.refuge])]
    owners = {at: room for room in rooms for at in room.cells}
    matched = {owners[part.cells[0]]: part for part in parts if part.cells[0] in owners}
    for room, part in matched.items():
        part.description = room.description
    for landmark in plan.landmarks:
        cells = set(landmark.cells)
        pieces = [part for part in parts if part.area and not cells.isdisjoint(part.area.cells)]
        for index, part in enumerate(pieces):
            part.description = landmark.description
            # Whatever lives in the open hears the rest, so only the second piece is stocked.
            if index != 1:
                part.role = "empty"
    return matched


def _choose_bait_room(ground: Survey, parts: list[RoomPart]) -> None:
    """Gives the bait to the nearest free room that is clear of the way in.

    It should be big enough to be surrounded in, and small enough to fall back from.
    """
    sizes = stocking_tables().sizes
    safe_steps = stocking_tables().safe_steps["entrance"]

    def walk_to(part: RoomPart) -> int:
        return min(ground.steps[at] for at in part.cells)

    def rank(part: RoomPart) -> tuple[bool, bool, int]:
        is_middling = sizes.small_room <= len(part.cells) <= sizes.large_room
        return part.cells[0] not in ground.open_ground, not is_middling, walk_to(part)

    free = [part for part in parts if not part.role and walk_to(part) >= safe_steps]
    if free:
        min(free, key=rank).role = "bait"
