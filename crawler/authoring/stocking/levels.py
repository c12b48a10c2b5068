"""Deciding what each part of a level is for, and keying its rooms."""

import re
from itertools import chain, cycle, islice

from msgspec.structs import replace

from crawler.authoring.stocking.descriptions import measurements, with_hints
from crawler.authoring.stocking.furnishing import Furnisher, Plot
from crawler.authoring.stocking.survey import VAST_CELLS, Area, Survey, sectors
from crawler.authoring.stocking.tables import Role, tables
from crawler.content.adventure import Level, Place, Room
from crawler.core.geometry import Pos
from crawler.world import grid

_SMALLEST_ROOM = 6
_CELLS_A_ROOM = 25
"""A level of closets holds no more treasure than if its rooms were this size."""
_MAZE_CELLS = 30
"""A level with more cells of passage than this for each room is stocked in its passages too."""
_NUMBERED = re.compile(r"(room|area|chamber|cave)?\W*\d*\W*", re.IGNORECASE)


def plots_of(survey: Survey) -> list[Plot]:
    plots = [
        Plot(cells, area)
        for area in survey.areas
        for cells in (sectors(area.cells) if len(area.cells) > VAST_CELLS else [area.cells])
        if len(cells) >= _SMALLEST_ROOM or area.keys
    ]
    if len(survey.passages) > _MAZE_CELLS * len(plots):
        plots += [Plot(cells, None) for cells in sectors(survey.passages) or [survey.passages]]
    return plots


def stock_level(furnisher: Furnisher, survey: Survey, plots: list[Plot], entrance: bool) -> Level:
    """A plot that already has a role or words keeps them."""
    safe_steps = tables().safe_steps["entrance" if entrance else "stairs"]

    def beyond_safety(cells: list[Pos]) -> list[Pos]:
        return [at for at in cells if survey.steps[at] >= safe_steps]

    for plot in plots:
        if all(survey.steps[at] for at in plot.cells):
            plot.risky = beyond_safety(plot.cells)
    _deal_roles(furnisher, survey, plots)
    chance, percent = furnisher.stores.chance, tables().percent
    rooms = min(len(plots), max(1, len(survey.steps) / _CELLS_A_ROOM))
    there_already = sum(map(furnisher.stores.hoards.silver_at, furnisher.sheet.site.places.values()))
    to_add = furnisher.danger.silver * rooms - there_already
    if to_add < furnisher.danger.silver * rooms / 4:
        for plot in plots:
            if plot.role in tables().shares:
                plot.role = "lair" if plot.role == "hoard" else "empty"
    shares = [tables().shares.get(plot.role or "empty", 0) for plot in plots]
    silver_a_share = to_add / (sum(shares) or 1)
    last_keyed = None
    for plot, share in zip(plots, shares, strict=True):
        # The parts of one cavern follow each other, and share the first one's key.
        key = _reserve_key(furnisher, plot) if plot.area is not last_keyed else None
        last_keyed = plot.area
        silver = round(
            min(silver_a_share, 2 * furnisher.danger.silver) * share * chance.between(75, 125) / 100
        )
        furnisher.fill(plot, silver)
        if plot.role in ("loot", "supplies") and chance.percent(percent["trapped_room"]):
            furnisher.floor_trap(plot.risky)
        if key and plot.area:
            _describe(furnisher, plot, plot.area, key)
    for stretch in sectors(beyond_safety(survey.passages), least=3):
        if chance.percent(percent["trapped_passage"]):
            furnisher.floor_trap(stretch)
        elif chance.percent(percent["harmless_clue"]):
            furnisher.harmless_clue(stretch)
    for at, steps in sorted(survey.steps.items()):
        if steps >= safe_steps and furnisher.sheet.glyph(at) == grid.DOOR:
            furnisher.door_trap(at)
    level = furnisher.sheet.level()
    return level if level.wandering else replace(level, wandering=furnisher.bands.wandering())


def _deal_roles(furnisher: Furnisher, survey: Survey, plots: list[Plot]) -> None:
    """Dealt rather than rolled, so that even a small map has its share of everything."""
    chance, quiet_roles = furnisher.stores.chance, tables().quiet_roles
    quiet = chain(quiet_roles[:1] if len(plots) < len(quiet_roles) else (), chance.deck(quiet_roles))
    far: list[Plot] = []
    for plot in plots:
        if plot.role:
            continue
        if _is_spoken_for(furnisher, plot):
            plot.role = "empty"
        elif promised := _promised(furnisher, plot):
            plot.role = promised
        elif plot.risky:
            far.append(plot)
        else:
            plot.role = next(quiet)
    hand = list(islice(cycle(tables().roles), len(far)))
    far.sort(key=lambda plot: -survey.steps[plot.cells[0]])
    for plot, role in zip(far, [*hand[:1], *chance.shuffled(hand[1:])], strict=True):
        shut_away = plot.cells[0] not in survey.open_ground
        plot.role = "chest" if shut_away and role == "empty" else role


def _is_spoken_for(furnisher: Furnisher, plot: Plot) -> bool:
    """The map's author has stocked it, or promised that it is safe."""
    site = furnisher.sheet.site
    places = [site.place(at) for at in (*plot.cells, *(plot.area.keys if plot.area else ()))]
    return any(place.monsters or place.items or (place.room and place.room.refuge) for place in places)


def _promised(furnisher: Furnisher, plot: Plot) -> Role | None:
    """A room that is said to hold a chest should have one."""
    if not plot.area or len(plot.cells) < len(plot.area.cells):
        return None
    rooms = (furnisher.sheet.site.place(at).room for at in plot.area.keys)
    said = {word for room in rooms if room for word in re.findall(r"\w+", room.text.lower())}
    role = next((role for role, words in tables().promises.items() if said.intersection(words)), None)
    if role == "chest":
        plot.chest = next(word for word in tables().promises[role] if word in said)
    return role


def _reserve_key(furnisher: Furnisher, plot: Plot) -> Pos | None:
    """Where the room's key stands, unless it has its words already."""
    sheet, area = furnisher.sheet, plot.area
    if not area:
        return None
    if area.keys:
        key = area.keys[0]
        room = sheet.place(key).room
        if not room or room.text or len(area.keys) > 1:
            return None
        if not _NUMBERED.fullmatch(room.name):
            return key
    elif free := [at for at in plot.cells if sheet.is_free(at)]:
        sheet.put(key := min(free, key=lambda at: at[::-1]), Place(room=Room("")))
    else:
        return None
    plot.words = plot.words or furnisher.stores.describer.room(area, furnisher.theme)
    return key


def _describe(furnisher: Furnisher, plot: Plot, area: Area, key: Pos) -> None:
    sheet = furnisher.sheet
    place = sheet.place(key)
    assert place.room
    flights = sorted({grid.TERRAIN[sheet.glyph(at)] for at in plot.cells if sheet.glyph(at) in grid.STAIRS})
    hints = [*plot.hints, *(tables().hints.stairs[flight] for flight in flights)]
    text = plot.words.text if plot.words else measurements(area)
    room = replace(
        place.room,
        name=place.room.name or (plot.words.name if plot.words else ""),
        text=with_hints(text, hints if len(area.cells) <= VAST_CELLS else []),
        refuge="safe" if plot.role == "refuge" else place.room.refuge,
    )
    sheet.amend(key, replace(place, room=room))
