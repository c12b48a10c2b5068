"""Deciding what each part of a level is for, and keying its rooms."""

import re
from itertools import chain, cycle, islice

from msgspec.structs import replace

from crawler.authoring.stocking.descriptions import measurements, with_hints
from crawler.authoring.stocking.furnishing import Furnisher, RoomPart
from crawler.authoring.stocking.survey import VAST_CELLS, Survey, SurveyedRoom, sectors
from crawler.authoring.stocking.tables import RoomRole, tables
from crawler.content.adventure import Level, Place, Room
from crawler.core.geometry import Pos
from crawler.world import terrain

_SMALLEST_ROOM = 6
_CELLS_A_ROOM = 25
"""A level of closets holds no more treasure than if its rooms were this size."""
_MAZE_CELLS = 30
"""A level with more cells of passage than this for each room is stocked in its passages too."""
_NUMBERED = re.compile(r"(room|area|chamber|cave)?\W*\d*\W*", re.IGNORECASE)


def room_parts(survey: Survey) -> list[RoomPart]:
    parts = [
        RoomPart(cells, area)
        for area in survey.areas
        for cells in (sectors(area.cells) if len(area.cells) > VAST_CELLS else [area.cells])
        if len(cells) >= _SMALLEST_ROOM or area.keys
    ]
    if len(survey.passages) > _MAZE_CELLS * len(parts):
        parts += [RoomPart(cells, None) for cells in sectors(survey.passages) or [survey.passages]]
    return parts


def stock_level(furnisher: Furnisher, survey: Survey, parts: list[RoomPart], entrance: bool) -> Level:
    """A plot that already has a role or words keeps them."""
    safe_steps = tables().safe_steps["entrance" if entrance else "stairs"]

    def beyond_safety(cells: list[Pos]) -> list[Pos]:
        return [at for at in cells if survey.steps[at] >= safe_steps]

    for part in parts:
        if all(survey.steps[at] for at in part.cells):
            part.risky = beyond_safety(part.cells)
    _deal_roles(furnisher, survey, parts)
    rng = furnisher.resources.rng
    percent = tables().percent
    rooms = min(len(parts), max(1, len(survey.steps) / _CELLS_A_ROOM))
    there_already = sum(map(furnisher.resources.treasure.silver_at, furnisher.editor.site.places.values()))
    to_add = furnisher.danger.silver * rooms - there_already
    if to_add < furnisher.danger.silver * rooms / 4:
        for part in parts:
            if part.role in tables().shares:
                part.role = "lair" if part.role == "hoard" else "empty"
    shares = [tables().shares.get(part.role or "empty", 0) for part in parts]
    silver_a_share = to_add / (sum(shares) or 1)
    last_keyed = None
    for part, share in zip(parts, shares, strict=True):
        # The parts of one cavern follow each other, and share the first one's key.
        key = _reserve_key(furnisher, part) if part.area is not last_keyed else None
        last_keyed = part.area
        silver = round(min(silver_a_share, 2 * furnisher.danger.silver) * share * rng.between(75, 125) / 100)
        furnisher.fill(part, silver)
        if part.role in ("loot", "supplies") and rng.percent(percent["trapped_room"]):
            furnisher.floor_trap(part.risky)
        if key and part.area:
            _describe(furnisher, part, part.area, key)
    for stretch in sectors(beyond_safety(survey.passages), least=3):
        if rng.percent(percent["trapped_passage"]):
            furnisher.floor_trap(stretch)
        elif rng.percent(percent["harmless_clue"]):
            furnisher.harmless_clue(stretch)
    for at, steps in sorted(survey.steps.items()):
        if steps >= safe_steps and furnisher.editor.glyph(at) in terrain.HINGED_DOORS:
            furnisher.door_trap(at)
    level = furnisher.editor.level()
    return level if level.wandering else replace(level, wandering=furnisher.monsters.wandering())


def _deal_roles(furnisher: Furnisher, survey: Survey, parts: list[RoomPart]) -> None:
    """Dealt rather than rolled, so that even a small map has its share of everything."""
    rng = furnisher.resources.rng
    quiet_roles = tables().quiet_roles
    quiet = chain(quiet_roles[:1] if len(parts) < len(quiet_roles) else (), rng.deck(quiet_roles))
    far: list[RoomPart] = []
    for part in parts:
        if part.role:
            continue
        if _is_already_stocked(furnisher, part):
            part.role = "empty"
        elif promised := _promised_role(furnisher, part):
            part.role = promised
        elif part.risky:
            far.append(part)
        else:
            part.role = next(quiet)
    hand = list(islice(cycle(tables().roles), len(far)))
    far.sort(key=lambda part: -survey.steps[part.cells[0]])
    for part, role in zip(far, [*hand[:1], *rng.shuffled(hand[1:])], strict=True):
        shut_away = part.cells[0] not in survey.open_ground
        part.role = "chest" if shut_away and role == "empty" else role


def _is_already_stocked(furnisher: Furnisher, part: RoomPart) -> bool:
    """The map's author has stocked it, or promised that it is safe."""
    site = furnisher.editor.site
    places = [site.place(at) for at in (*part.cells, *(part.area.keys if part.area else ()))]
    return any(place.monsters or place.items or (place.room and place.room.refuge) for place in places)


def _promised_role(furnisher: Furnisher, part: RoomPart) -> RoomRole | None:
    """A room that is said to hold a chest should have one."""
    if not part.area or len(part.cells) < len(part.area.cells):
        return None
    rooms = (furnisher.editor.site.place(at).room for at in part.area.keys)
    said = {word for room in rooms if room for word in re.findall(r"\w+", room.text.lower())}
    role = next(
        (role for role, description in tables().promises.items() if said.intersection(description)), None
    )
    if role == "chest":
        part.chest = next(word for word in tables().promises[role] if word in said)
    return role


def _reserve_key(furnisher: Furnisher, part: RoomPart) -> Pos | None:
    """Where the room's key stands, unless it has its words already."""
    editor = furnisher.editor
    area = part.area
    if not area:
        return None
    if area.keys:
        key = area.keys[0]
        room = editor.place(key).room
        if not room or room.text or len(area.keys) > 1:
            return None
        if not _NUMBERED.fullmatch(room.name):
            return key
    elif free := [at for at in part.cells if editor.is_free(at)]:
        editor.put(key := min(free, key=lambda at: at[::-1]), Place(room=Room("")))
    else:
        return None
    part.description = part.description or furnisher.resources.describer.room(area, furnisher.theme)
    return key


def _describe(furnisher: Furnisher, part: RoomPart, area: SurveyedRoom, key: Pos) -> None:
    editor = furnisher.editor
    place = editor.place(key)
    assert place.room
    flights = sorted(
        {terrain.NAMES[editor.glyph(at)] for at in part.cells if editor.glyph(at) in terrain.STAIRS}
    )
    hints = [*part.hints, *(tables().hints.stairs[flight] for flight in flights)]
    text = part.description.text if part.description else measurements(area)
    room = replace(
        place.room,
        name=place.room.name or (part.description.name if part.description else ""),
        text=with_hints(text, hints if len(area.cells) <= VAST_CELLS else []),
        refuge="safe" if part.role == "refuge" else place.room.refuge,
    )
    editor.amend(key, replace(place, room=room))
