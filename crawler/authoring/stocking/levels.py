"""Deciding what each part of a level is for, and keying its rooms."""

import re
from itertools import chain, cycle, islice

from msgspec.structs import replace

from crawler.authoring.stocking import obstacles
from crawler.authoring.stocking.descriptions import measurements, with_hints
from crawler.authoring.stocking.furnishing import Furnisher, RoomPart
from crawler.authoring.stocking.named_loot import affirmed
from crawler.authoring.stocking.survey import Survey, SurveyedRoom, sectors
from crawler.authoring.stocking.tables import RoomRole, tables
from crawler.content.adventure import Level, Place, Room
from crawler.core.geometry import Pos
from crawler.world import terrain


def room_parts(survey: Survey) -> list[RoomPart]:
    """The pieces of a level that are each stocked as one room."""
    sizes = tables().sizes
    parts = []
    for area in survey.areas:
        pieces = sectors(area.cells) if len(area.cells) > sizes.vast_room else [area.cells]
        parts += [RoomPart(cells, area) for cells in pieces if len(cells) >= sizes.smallest_room or area.keys]
    if len(survey.passages) > sizes.maze * len(parts):
        parts += [RoomPart(cells, None) for cells in sectors(survey.passages) or [survey.passages]]
    return parts


def stock_level(furnisher: Furnisher, survey: Survey, parts: list[RoomPart], *, entrance: bool) -> Level:
    """Stocks one level. A part that already has a role or a description keeps it."""
    safe_steps = tables().safe_steps["entrance" if entrance else "stairs"]
    risky = {at for at, steps in survey.steps.items() if steps >= safe_steps}
    for part in parts:
        has_way_in = any(survey.steps[at] == 0 for at in part.cells)
        if not has_way_in:
            part.risky = [at for at in part.cells if at in risky]
    _deal_roles(furnisher, survey, parts)
    _stock_rooms(furnisher, parts, _silver_to_add(furnisher, survey, parts))
    _stock_passages(furnisher, [at for at in survey.passages if at in risky])
    for at in sorted(risky):
        if furnisher.editor.glyph(at) in terrain.HINGED_DOORS:
            furnisher.door_trap(at)
    obstacles.stick_doors(furnisher, survey, parts)
    obstacles.place_dousers(furnisher, survey, len(parts), risky)
    level = furnisher.editor.level()
    return level if level.wandering else replace(level, wandering=furnisher.monsters.wandering())


def _silver_to_add(furnisher: Furnisher, survey: Survey, parts: list[RoomPart]) -> float:
    """The treasure that the level still lacks. If it has most of it already, no room is given more."""
    rooms = min(len(parts), max(1, len(survey.steps) / tables().sizes.usual_room))
    wanted = furnisher.danger.silver * rooms
    there_already = sum(map(furnisher.resources.treasure.silver_at, furnisher.editor.site.places.values()))
    lacking = wanted - there_already
    if lacking < wanted / 4:
        for part in parts:
            if part.role in tables().shares:
                part.role = "lair" if part.role in ("hoard", "trove") else "empty"
    return lacking


def _stock_rooms(furnisher: Furnisher, parts: list[RoomPart], silver: float) -> None:
    rng = furnisher.resources.rng
    shares = [tables().shares.get(part.role or "empty", 0) for part in parts]
    silver_a_share = min(silver / (sum(shares) or 1), 2 * furnisher.danger.silver)
    last_keyed = None
    for part, share in zip(parts, shares, strict=True):
        # The parts of one cavern follow each other, and share the first one's key.
        key = _reserve_key(furnisher, part) if part.area is not last_keyed else None
        last_keyed = part.area
        percent = rng.between(*tables().hoards.percent_of_share)
        furnisher.fill(part, round(silver_a_share * share * percent / 100))
        if part.role in ("loot", "supplies") and rng.percent(tables().percent["trapped_room"]):
            furnisher.floor_trap(part.risky)
        if key and part.area:
            _describe(furnisher, part, part.area, key)


def _stock_passages(furnisher: Furnisher, cells: list[Pos]) -> None:
    rng = furnisher.resources.rng
    for stretch in sectors(cells, least=3):
        if rng.percent(tables().percent["trapped_passage"]):
            furnisher.floor_trap(stretch)
        elif rng.percent(tables().percent["harmless_clue"]):
            furnisher.harmless_clue(stretch)


def _deal_roles(furnisher: Furnisher, survey: Survey, parts: list[RoomPart]) -> None:
    """Gives each part a role. They are dealt, not rolled, so even a small map has some of everything."""
    rng = furnisher.resources.rng
    quiet_roles = tables().quiet_roles
    quiet = rng.deck(quiet_roles)
    if len(parts) < len(quiet_roles):
        quiet = chain(quiet_roles[:1], quiet)
    far: list[RoomPart] = []
    for index, part in enumerate(parts):
        if part.role:
            continue
        # A vast room keeps its promises once, and not in each of its parts.
        first_of_room = not index or parts[index - 1].area is not part.area
        if _is_already_stocked(furnisher, part):
            part.role = "empty"
        elif promised := _promised_role(furnisher, part, first_of_room=first_of_room):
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
    """Whether the map's author has stocked the room, or promised that it is safe."""
    site = furnisher.editor.site
    places = [site.place(at) for at in (*part.cells, *(part.area.keys if part.area else ()))]
    return any(place.monsters or place.items or (place.room and place.room.refuge) for place in places)


def _promised_role(furnisher: Furnisher, part: RoomPart, *, first_of_room: bool) -> RoomRole | None:
    """The role that a room's own text calls for: one that is said to hold a chest should have one."""
    site = furnisher.editor.site
    part.empty_chests = [at for at in part.cells if site.place(at).chest]
    keys = part.area.keys if part.area and first_of_room else []
    part.note = " ".join(room.text for at in keys if (room := site.place(at).room))
    if part.empty_chests:
        return "chest"
    said = set(re.findall(r"\w+", affirmed(part.note)))
    for role, promising_words in tables().promises.items():
        found = [word for word in promising_words if word in said]
        if found:
            if role == "chest":
                part.chest = found[0]
            return role
    return None


def _reserve_key(furnisher: Furnisher, part: RoomPart) -> Pos | None:
    """The cell for a room's key, before anything else takes it. None if it needs no description."""
    editor = furnisher.editor
    area = part.area
    if not area:
        return None
    if area.keys:
        key = area.keys[0]
        room = editor.place(key).room
        if not room or room.text or len(area.keys) > 1:
            return None
        if not re.fullmatch(tables().numbered_room, room.name, re.IGNORECASE):
            return key
    elif free := [at for at in part.cells if editor.is_free(at)]:
        key = min(free, key=lambda at: (at[1], at[0]))
        editor.put(key, Place(room=Room("")))
    else:
        return None
    part.description = part.description or furnisher.resources.describer.room(area, furnisher.theme)
    return key


def _describe(furnisher: Furnisher, part: RoomPart, area: SurveyedRoom, key: Pos) -> None:
    """Writes a room's name and text, with hints at what has been put in it."""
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
        text=with_hints(text, hints if len(area.cells) <= tables().sizes.vast_room else []),
        refuge="safe" if part.role == "refuge" else place.room.refuge,
    )
    editor.amend(key, replace(place, room=room))
