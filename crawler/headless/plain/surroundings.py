"""The lie of the land in sentences: a room's shape, a passage's run, the light, and the country."""

from itertools import groupby

from crawler.core.clock import span
from crawler.core.geometry import CELL_FEET, DIRECTIONS, Direction, Pos, bearing, distance, sides, step
from crawler.core.phrase import listed, say
from crawler.engine import scene
from crawler.engine.map import lighting
from crawler.engine.model.context import Context
from crawler.engine.view import View
from crawler.engine.wilderness import geography
from crawler.headless.plain import layout, sights
from crawler.headless.plain.layout import Area, Layout
from crawler.text.catalogue import sentence, t
from crawler.world import grid

REGULAR_SHARE = 0.7
"""A room that fills less of its bounding box is called irregular."""


def _size(chart: Layout, area: Area) -> str:
    left, top, right, bottom = area.bounds()
    wide, long = right - left + 1, bottom - top + 1
    size = t(
        "plain.area.square" if wide == long else "plain.area.oblong",
        wide=wide * CELL_FEET,
        long=long * CELL_FEET,
    )
    if chart.edges(area):
        return t("plain.area.so_far", size=size)
    return t("plain.area.irregular", size=size) if len(area.cells) < REGULAR_SHARE * wide * long else size


def _standpoint(area: Area, at: Pos) -> str:
    left, top, right, bottom = area.bounds()
    middle = ((left + right) // 2, (top + bottom) // 2)
    way = say(f"compass.{bearing(middle, at)}")
    if at not in area.cells:
        return t("plain.area.doorway", way=way)
    return t("plain.area.middle") if distance(middle, at) <= 1 else t("plain.area.side", way=way)


def _straight(ctx: Context, chart: Layout, way: Direction) -> tuple[int, str]:
    """How many steps lead straight on, and what is at their end."""
    at, steps = ctx.actor.at, 0
    start = layout.here(ctx, chart)
    while True:
        ahead = step(at, way)
        glyph, area = chart.glyph(ahead), chart.area_at.get(ahead)
        if glyph in grid.THRESHOLDS:
            return steps + 1, sights.door_name(ctx, ahead)
        if glyph == grid.UNKNOWN:
            return steps, t("plain.area.darkness")
        if glyph not in layout.TRODDEN or grid.squeezes(chart.rows, at, ahead):
            if start.roomy or glyph != grid.WALL or not steps:
                return steps, _obstacle(ctx, glyph)
            turns = chart.onward(at, [(2 * at[0] - ahead[0], 2 * at[1] - ahead[1])])
            unseen = any(chart.glyph(near) == grid.UNKNOWN for near in sides(at))
            return steps, t(
                "plain.area.corner" if turns else "plain.area.darkness" if unseen else "plain.area.dead_end"
            )
        if area and area is not start:
            return steps + 1, sights.area_name(ctx, chart, area)
        behind, at, steps = at, ahead, steps + 1
        if not start.roomy and len(chart.onward(at, [behind])) > 1:
            return steps, t("plain.area.junction")


def _obstacle(ctx: Context, glyph: str) -> str:
    return t(f"terrain.{scene.scene(ctx).tiles[glyph if glyph not in layout.TRODDEN else grid.WALL]}")


def _run(steps: int, way: Direction, end: str) -> str:
    return t("plain.area.run", feet=steps * CELL_FEET, way=say(f"compass.{way}"), end=end)


def place(ctx: Context) -> str:
    chart = layout.layout(ctx)
    area, at = layout.here(ctx, chart), ctx.actor.at
    name = sights.area_name(ctx, chart, area)
    if area.roomy:
        return f"{t('plain.area.sized', name=name, size=_size(chart, area))} {_standpoint(area, at)}"
    ways = [way for way in chart.onward(at, []) if at in area.cells or step(at, way) in area.cells]
    runs = [_run(steps, way, end) for way in ways for steps, end in [_straight(ctx, chart, way)] if steps]
    return t("plain.area.runs" if runs else "plain.area.cramped", name=name, runs=listed(runs))


def toward(ctx: Context, way: Direction, stepped: bool = False) -> str:
    steps, end = _straight(ctx, layout.layout(ctx), way)
    compass = say(f"compass.{way}")
    if not steps:
        return t("plain.area.blocked" if stepped else "plain.area.right_there", way=compass, end=end)
    run = t("plain.area.run", feet=steps * CELL_FEET, way="", end=end)
    return t("plain.area.ahead" if stepped else "plain.area.that_way", way=compass, run=run)


def light(ctx: Context, view: View) -> str:
    if view.light:
        return t("plain.area.lit", name=view.light.name, left=span(view.light.seconds), n=view.spare_lights)
    if lighting.can_see(ctx):
        return "" if view.outdoors else t("plain.area.ambient")
    return t("plain.area.dark", n=view.spare_lights)


def cell(ctx: Context, at: Pos) -> list[str]:
    return [sentence(line) for line in scene.describe(ctx, at)]


def country_toward(ctx: Context, way: Direction, stretches: int) -> str:
    land, at, names = geography.land_of(ctx), geography.reckoning(ctx), []
    while land.country(at := step(at, way)):
        names.append(geography.terrain(ctx, at).name)
    runs = [
        t("plain.region.stretch", name=name, miles=len(list(cells)) * land.region.miles)
        for name, cells in groupby(names)
    ]
    told = listed([*runs, t("plain.region.water")][:stretches])
    return t("plain.area.right_there", way=say(f"compass.{way}"), end=told)


def country_around(ctx: Context) -> list[str]:
    return [country_toward(ctx, way, 1) for way in DIRECTIONS]
