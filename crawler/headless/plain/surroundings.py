"""The lie of the land in sentences: a room's shape, a passage's run, the light, and the country."""

from itertools import groupby

from crawler.core.clock import span
from crawler.core.geometry import CELL_FEET, Direction, Pos, bearing, distance, step
from crawler.core.phrase import listed, say
from crawler.frontend import maps, region, town
from crawler.headless.plain import landmarks
from crawler.headless.plain.floor_plan import FOOTING
from crawler.headless.plain.game import PlainGame
from crawler.text.catalogue import t
from crawler.world import grid, terrain

REGULAR_SHARE = 0.7
"""A room that fills less of its bounding box is called irregular."""


def whereabouts(game: PlainGame) -> str:
    """The town, the place in the region, or the room or passage. Nothing in a fight."""
    now = game.now
    if now.situation.in_town:
        return f"{town.affairs(game.session).name}."
    if now.situation.travelling and now.region:
        return t("plain.region.here", name=now.region.place_name)
    return "" if now.situation.in_fight else room_or_passage(game)


def room_or_passage(game: PlainGame) -> str:
    area = game.now.area
    name = landmarks.area_name(game, area)
    if area.is_room:
        return f"{t('plain.area.sized', name=name, size=_room_size(game))} {_place_in_room(game)}"
    at = game.now.actor.at
    runs = []
    for way in game.now.plan.ways_onward(at, []):
        # From a doorway, only the passage ahead is described.
        if at in area.cells or step(at, way) in area.cells:
            steps, end = _straight_ahead(game, way)
            if steps:
                runs.append(t("plain.area.run", feet=steps * CELL_FEET, way=say(f"compass.{way}"), end=end))
    return t("plain.area.runs" if runs else "plain.area.cramped", name=name, runs=listed(runs))


def _room_size(game: PlainGame) -> str:
    area = game.now.area
    left, top, right, bottom = area.bounds()
    width = right - left + 1
    length = bottom - top + 1
    shape = "plain.area.square" if width == length else "plain.area.oblong"
    size = t(shape, wide=width * CELL_FEET, long=length * CELL_FEET)
    if game.now.plan.unexplored_edges(area):
        return t("plain.area.so_far", size=size)
    if len(area.cells) < REGULAR_SHARE * width * length:
        return t("plain.area.irregular", size=size)
    return size


def _place_in_room(game: PlainGame) -> str:
    area = game.now.area
    at = game.now.actor.at
    way = say(f"compass.{bearing(area.middle(), at)}")
    if at not in area.cells:
        return t("plain.area.doorway", way=way)
    return t("plain.area.middle") if distance(area.middle(), at) <= 1 else t("plain.area.side", way=way)


def _straight_ahead(game: PlainGame, way: Direction) -> tuple[int, str]:
    """How many steps lead straight on, and what is at their end."""
    plan = game.now.plan
    start = game.now.area
    at = behind = game.now.actor.at
    steps = 0
    while True:
        ahead = step(at, way)
        glyph = plan.glyph(ahead)
        if glyph in terrain.THRESHOLDS:
            return steps + 1, landmarks.door_name(game, ahead)
        if glyph == terrain.UNKNOWN:
            return steps, t("plain.area.darkness")
        if glyph == terrain.WALL and steps and not start.is_room:
            return steps, _end_of_passage(game, at, behind)
        if glyph not in FOOTING:
            return steps, t(f"terrain.{game.now.scene.tiles[glyph]}")
        if grid.squeezes(plan.rows, at, ahead):
            return steps, t(f"terrain.{game.now.scene.tiles[terrain.WALL]}")
        area = plan.area_at.get(ahead)
        if area and area is not start:
            return steps + 1, landmarks.area_name(game, area)
        behind = at
        at = ahead
        steps += 1
        if not start.is_room and len(plan.ways_onward(at, [behind])) > 1:
            return steps, t("plain.area.junction")


def _end_of_passage(game: PlainGame, at: Pos, behind: Pos) -> str:
    plan = game.now.plan
    if plan.ways_onward(at, [behind]):
        return t("plain.area.corner")
    return t("plain.area.darkness" if plan.borders_unknown(at) else "plain.area.dead_end")


def toward(game: PlainGame, way: Direction, *, after_a_step: bool = False) -> str:
    """What lies in one direction."""
    steps, end = _straight_ahead(game, way)
    compass = say(f"compass.{way}")
    if not steps:
        return t("plain.area.blocked" if after_a_step else "plain.area.right_there", way=compass, end=end)
    run = t("plain.area.run", feet=steps * CELL_FEET, way="", end=end)
    return t("plain.area.ahead" if after_a_step else "plain.area.that_way", way=compass, run=run)


def light(game: PlainGame) -> str:
    view = game.now.view
    if view.light:
        return t("plain.area.lit", name=view.light.name, left=span(view.light.seconds), n=view.spare_lights)
    if dropped := view.dropped_light:
        return t("plain.area.dropped_light", name=dropped.name, left=span(dropped.seconds))
    if not maps.can_see(game.session):
        return t("plain.area.dark", n=view.spare_lights)
    return "" if view.outdoors else t("plain.area.ambient")


def country_toward(game: PlainGame, way: Direction, most_stretches: int) -> str:
    """The stretches of terrain in one direction, nearest first."""
    assert game.now.region
    stretches = [
        t("plain.region.stretch", name=name, miles=len(list(cells)) * game.now.region.miles_per_cell)
        for name, cells in groupby(region.terrain_toward(game.session, way))
    ]
    stretches.append(t("plain.region.water"))
    return t("plain.area.right_there", way=say(f"compass.{way}"), end=listed(stretches[:most_stretches]))
