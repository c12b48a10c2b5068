"""What can be named from where the party stands: exits, things, creatures, other rooms and distant sites."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from crawler.core.geometry import DIRECTIONS, Pos, bearing, distance, nearest_first, step
from crawler.core.phrase import listed, say
from crawler.frontend import known_level, maps
from crawler.frontend.known_level import KnownThing
from crawler.headless.plain.floor_plan import Doorway, MapArea, clusters
from crawler.headless.plain.game import PlainGame
from crawler.text.catalogue import capital, t, words
from crawler.world import terrain

_HAZARDS = terrain.OBSTACLES + terrain.CLIMBABLE + terrain.ARROW_SLIT
MOST_ONWARD_NAMES = 3
"""Of the rooms that a passage leads to."""

LandmarkKind = Literal["exit", "edge", "stairs", "thing", "ground", "creature", "room", "site", "cell"]


class Landmark(NamedTuple):
    kind: LandmarkKind
    name: str
    at: Pos
    """Its nearest cell."""
    text: str = ""
    """Its name and where it is."""
    anchor: Pos = (0, 0)
    """A cell that is the same from wherever it is seen."""
    wall: str = ""
    """The direction of the wall that an exit is in."""


def _landmark(game: PlainGame, kind: LandmarkKind, name: str, cells: list[Pos], more: str = "") -> Landmark:
    at = nearest_first(game.now.actor.at, cells)[0]
    where = maps.direction_to(game.session, at)
    text = t("plain.area.entry_and" if more else "plain.area.entry", name=name, where=where, more=more)
    return Landmark(kind, name, at, text, min(cells))


def _by_distance(game: PlainGame, landmarks: list[Landmark]) -> list[Landmark]:
    origin = game.now.actor.at
    return sorted(landmarks, key=lambda landmark: (distance(origin, landmark.at), landmark.at))


def terrain_name(glyph: str) -> str:
    return t(f"terrain.{terrain.NAMES[glyph]}")


def area_name(game: PlainGame, area: MapArea) -> str:
    level = game.now.level
    if area.key:
        return level.rooms[area.key].name
    if level.outdoors:
        return t("plain.area.open")
    if not area.is_room:
        return t("plain.area.passage")
    cave_cells = [at for at in area.cells if level.glyph(at) == terrain.CAVE]
    return t("plain.area.cave" if len(cave_cells) * 2 > len(area.cells) else "plain.area.room")


def door_name(game: PlainGame, at: Pos) -> str:
    level = game.now.level
    # A door's own name can give away what is wrong with it, so it waits until the door has been tried.
    if door := level.fastened.get(at):
        return t("name.one", name=t("plain.exit.door", state=say(f"look.{door.state}"), name=door.name))
    if level.glyph(at) in terrain.HINGED_DOORS + terrain.LIFTED_DOORS:
        return t("name.one", name=t("plain.exit.door", state=say("look.shut"), name=say("name.door")))
    return terrain_name(level.glyph(at))


# Exits


def exits(game: PlainGame) -> list[Landmark]:
    area = game.now.area
    stairs = [_stairs(game, at) for at in sorted(area.cells) if at in game.now.level.stairs]
    return _by_distance(game, [*_exits_of(game, area), *stairs])


def _exits_of(game: PlainGame, area: MapArea) -> Iterator[Landmark]:
    plan = game.now.plan
    for doorway in plan.doorways(area):
        if plan.glyph(doorway.cells[0]) in terrain.THRESHOLDS:
            name = door_name(game, nearest_first(game.now.actor.at, doorway.cells)[0])
        else:
            name = t("plain.exit.opening")
        wall = _wall_of(area, doorway)
        if wall:
            name = t("plain.exit.in_wall", name=name, way=say(f"compass.{wall}"))
        leads = _where_it_leads(game, area, doorway)
        yield _landmark(game, "exit", name, doorway.cells, leads)._replace(wall=wall)
    edges = plan.unexplored_edges(area)
    if not area.is_room:
        yield from (_landmark(game, "edge", t("plain.exit.onward"), edge) for edge in edges)
    elif edges:
        # The rim of the torchlight breaks into many pieces, which are all one thing to do.
        rim = [at for edge in edges for at in edge]
        yield _landmark(game, "edge", t("plain.exit.edge"), rim)._replace(anchor=area.key or (0, 0))


def _wall_of(area: MapArea, doorway: Doorway) -> str:
    """Which of a room's walls a doorway is in, if that is plain."""
    straight = [way for way in DIRECTIONS if len(way) == 1]
    inward = [way for way in straight if any(step(at, way) in area.cells for at in doorway.cells)]
    if not area.is_room or len(inward) != 1:
        return ""
    return bearing(step((0, 0), inward[0]), (0, 0))


def _where_it_leads(game: PlainGame, area: MapArea, doorway: Doorway) -> str:
    plan = game.now.plan
    beyond = doorway.beyond
    if not beyond:
        return t("plain.exit.unexplored")
    its_doorways = plan.doorways(beyond)
    if not beyond.key and plan.unexplored_edges(beyond) and len(its_doorways) == 1:
        return t("plain.exit.unexplored")
    to = t("plain.exit.to", name=area_name(game, beyond))
    if not beyond.is_room:
        onward = [each.beyond for each in its_doorways if each.beyond and each.beyond is not area]
        names = listed(dict.fromkeys(area_name(game, each) for each in onward))
        if names:
            to = t("plain.exit.by_passage", names=names[:MOST_ONWARD_NAMES])
        elif len(its_doorways) == 1:
            to = t("plain.exit.to_dead_end")
    if beyond is plan.area_before(area, game.now.level.footsteps):
        return t("plain.exit.came", to=to)
    return to if plan.is_explored(beyond) else t("plain.exit.partly", to=to)


def _stairs(game: PlainGame, at: Pos) -> Landmark:
    level = game.now.level
    stairs = level.stairs[at]
    if stairs.is_way_out:
        return _landmark(game, "stairs", t("terrain.exit"), [at])
    leads = t("plain.exit.to", name=stairs.leads_to) if stairs.leads_to else t("plain.exit.untaken")
    return _landmark(game, "stairs", terrain_name(level.glyph(at)), [at], leads)


# Things and creatures


def _thing_name(thing: KnownThing) -> str:
    if thing.kind == "named":
        return words(thing.name)
    return t(f"plain.thing.{thing.kind}", name=thing.name, what=thing.name, state=thing.state)


def _grouped_things(game: PlainGame) -> list[tuple[str, list[Pos]]]:
    """Things with one name on touching cells, such as a web, are one thing."""
    cells_by_name: dict[str, list[Pos]] = {}
    for thing in known_level.known_things(game.session):
        cells_by_name.setdefault(_thing_name(thing), []).append(thing.at)
    return [(name, group) for name, cells in cells_by_name.items() for group in clusters(cells)]


def _cells_in_and_around(game: PlainGame) -> set[Pos]:
    return game.now.area.cells | game.now.plan.rim(game.now.area)


def things_here(game: PlainGame) -> list[Landmark]:
    """Those in this room or passage, or in its walls and doors."""
    here = _cells_in_and_around(game)
    found = [
        _landmark(game, "thing", name, cells) for name, cells in _grouped_things(game) if here & set(cells)
    ]
    for glyph in _HAZARDS:
        for cells in clusters(at for at in here if game.now.plan.glyph(at) == glyph):
            found.append(_landmark(game, "thing", terrain_name(glyph), cells))
    return _by_distance(game, found)


def things_anywhere(game: PlainGame) -> list[Landmark]:
    return _by_distance(
        game, [_landmark(game, "thing", name, cells) for name, cells in _grouped_things(game)]
    )


def rough_ground(game: PlainGame) -> list[Landmark]:
    """What slows or shelters here. It is told only when asked for."""
    here = _cells_in_and_around(game)
    found = []
    for glyph in terrain.DIFFICULT + terrain.PILLAR:
        if cells := [at for at in here if game.now.plan.glyph(at) == glyph]:
            found.append(_landmark(game, "ground", t(f"terrain.{game.now.scene.tiles[glyph]}"), cells))
    return _by_distance(game, found)


def creatures(game: PlainGame) -> list[Landmark]:
    now = game.now
    others = [who for who in now.foes + now.walkers if who.id != now.actor.id]
    return _by_distance(game, [_landmark(game, "creature", game.name_of(who), [who.at]) for who in others])


# Farther off


def elsewhere(game: PlainGame) -> list[Landmark]:
    """The level's other named rooms and its stairs, and then the ways that nobody has tried."""
    areas = [area for area in game.now.plan.areas() if area is not game.now.area]
    # A room that is known in several pieces is named once, by its largest.
    named = {area.key: area for area in sorted(areas, key=lambda area: len(area.cells)) if area.key}
    rooms = [
        _landmark(game, "room", area_name(game, area), [_safe_middle(game, area)]) for area in named.values()
    ]
    stairs = [_stairs(game, at) for at in game.now.level.stairs]
    untried = [landmark for area in areas for landmark in _untried_exits(game, area)]
    return _by_distance(game, rooms + stairs) + _by_distance(game, untried)


def _safe_middle(game: PlainGame, area: MapArea) -> Pos:
    level = game.now.level
    clear = [at for at in area.cells if level.glyph(at) in terrain.WALKABLE and at not in level.noted]
    return nearest_first(area.middle(), clear or area.cells)[0]


def _untried_exits(game: PlainGame, area: MapArea) -> Iterator[Landmark]:
    plan = game.now.plan
    for landmark in _exits_of(game, area):
        is_unopened_door = landmark.at not in plan.area_at and len(plan.areas_beside([landmark.at])) == 1
        if landmark.kind != "edge" and not is_unopened_door:
            continue
        if area.key:
            yield landmark._replace(
                text=t("plain.pair", name=capital(area_name(game, area)), text=landmark.text)
            )
        else:
            yield landmark


def sites(game: PlainGame) -> list[Landmark]:
    """The places of the region, from where the party believes itself to be."""
    region = game.now.region
    if not region:
        return []
    found = []
    for at in nearest_first(region.at, region.destinations.keys() - {region.at}):
        name = words(region.destinations[at].name)
        miles = distance(region.at, at) * region.miles_per_cell
        text = t("plain.region.place", name=name, miles=miles, way=say(f"compass.{bearing(region.at, at)}"))
        found.append(Landmark("site", name, at, text, at))
    return found
