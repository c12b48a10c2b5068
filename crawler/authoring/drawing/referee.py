"""A level as its referee sees it: everything on the map, and a key to it."""

from crawler.authoring.drawing import masks
from crawler.authoring.drawing.plan import Mark, Plan, level_heading
from crawler.content import effects as fx
from crawler.content.adventure import Place
from crawler.content.pack import Pack
from crawler.documents.module import rooms
from crawler.documents.module.source import Source
from crawler.world import grid, terrain
from crawler.world.room_labels import middle, room_cells


def plan(source: Source, level: str) -> Plan:
    site = source.sites[level]
    drawn = Plan(level_heading(site), masks.without_deep_rock(site.cells))
    for at, place in site.places.items():
        mark = _mark(place, source.things)
        if mark:
            drawn.marks[at] = mark
    cells = room_cells(site, site.rooms)
    taken = {*drawn.marks, *site.stairs, *source.letters[level]}
    for key_cell, number in source.numbers[level].items():
        drawn.labels[middle(cells[key_cell], taken)] = number
        drawn.room_labels.add(number)
    drawn.labels |= source.letters[level]
    notes = rooms.level_notes(source, level)
    drawn.key = [notes] if notes.text or notes.details else []
    drawn.key += rooms.level_key(source, level)
    # A mark deep in the rock must not be cropped off.
    for at in (*drawn.marks, *drawn.labels):
        if grid.cell(drawn.rows, at) == terrain.UNKNOWN:
            grid.put(drawn.rows, at, terrain.WALL)
    return drawn.cropped()


def _mark(place: Place, things: Pack) -> Mark | None:
    """The symbol for the most important thing at a place."""
    if place.monsters:
        kind = things.monsters.get(fx.lots(place.monsters)[0].kind)
        return Mark("foe", kind.glyph if kind else "?")
    if place.trap:
        return Mark("trap")
    if place.douses and not (place.chest or place.feature):
        return Mark("douses")
    if place.chest:
        return Mark("chest_shut")
    if place.feature:
        return Mark(place.feature.look)
    if place.hidden:
        return Mark("cache")
    if place.items:
        kinds = [things.items.get(lot.kind) for lot in fx.lots(place.items)]
        return Mark("treasure" if any(kind and kind.treasure for kind in kinds) else "items")
    door = place.door
    if door and not (door.secret or door.portcullis) and (door.locked or door.stuck):
        return Mark("door_locked" if door.locked else "door_stuck")
    return None
