"""What can be named from where the party stands: exits, things, creatures and other rooms."""

from collections.abc import Iterator
from typing import NamedTuple

from crawler.core.geometry import DIRECTIONS, Pos, bearing, distance, nearest_first, step
from crawler.core.phrase import listed, say
from crawler.engine import scene
from crawler.engine.map import lighting, mapping
from crawler.engine.model.chart import Note
from crawler.engine.model.context import Context
from crawler.engine.wilderness import geography
from crawler.headless.plain import layout
from crawler.headless.plain.layout import Area, Layout, Way, clusters
from crawler.headless.plain.seat import Seat
from crawler.text.catalogue import capital, t, words
from crawler.world import grid

_HAZARDS = grid.OBSTACLES + grid.ROPE + grid.SLIT


class Sight(NamedTuple):
    kind: str
    """exit, edge, stairs, thing, ground, creature, room or site."""
    name: str
    at: Pos
    text: str
    anchor: Pos
    """The same from wherever it is seen, unlike `at`, which is its nearest cell."""
    wall: str = ""


def _sight(ctx: Context, kind: str, name: str, cells: list[Pos], more: str = "") -> Sight:
    at = nearest_first(ctx.actor.at, cells)[0]
    key = "plain.area.entry_and" if more else "plain.area.entry"
    return Sight(kind, name, at, t(key, name=name, where=mapping.whither(ctx, at), more=more), min(cells))


def _nearest_first(ctx: Context, sights: list[Sight]) -> list[Sight]:
    return sorted(sights, key=lambda sight: (distance(ctx.actor.at, sight.at), sight.at))


def area_name(ctx: Context, chart: Layout, area: Area) -> str:
    if area.key and (room := ctx.site.room(area.key)):
        return room.name
    if ctx.site.outdoors:
        return t("plain.area.open")
    if not area.roomy:
        return t("plain.area.passage")
    rough = sum(chart.glyph(at) == grid.CAVE for at in area.cells) * 2 > len(area.cells)
    return t("plain.area.cave" if rough else "plain.area.room")


def _leads(ctx: Context, chart: Layout, area: Area, way: Way) -> str:
    beyond = way.beyond
    if not beyond or (not beyond.key and chart.edges(beyond) and len(chart.ways(beyond)) == 1):
        return t("plain.exit.unexplored")
    to = t("plain.exit.to", name=area_name(ctx, chart, beyond))
    if not beyond.roomy:
        onward = [each.beyond for each in chart.ways(beyond) if each.beyond and each.beyond is not area]
        if names := listed(dict.fromkeys(area_name(ctx, chart, each) for each in onward)):
            to = t("plain.exit.by_passage", names=names[:3])
        elif len(chart.ways(beyond)) == 1:
            to = t("plain.exit.to_dead_end")
    if beyond is layout.came_from(ctx, chart, area):
        return t("plain.exit.came", to=to)
    return to if chart.is_explored(beyond) else t("plain.exit.partly", to=to)


def door_name(ctx: Context, at: Pos) -> str:
    glyph, note = mapping.known(ctx, at), mapping.note(ctx, at)
    if glyph not in (grid.DOOR, grid.GATE) and not note.fastening:
        return t(f"terrain.{grid.TERRAIN[glyph]}")
    # A door's own name can give away what is wrong with it, so it waits until the door has been tried.
    name = mapping.closure_name(ctx, at) if note.fastening else say("name.door")
    return t("name.one", name=t("plain.exit.door", state=say(f"look.{note.fastening or 'shut'}"), name=name))


def _stairs(ctx: Context, at: Pos) -> Sight:
    if not (landing := ctx.site.stairs.get(at)):
        return _sight(ctx, "stairs", t("terrain.exit"), [at])
    there = ctx.sites[landing[0]].level.name or t("name.level", id=landing[0])
    leads = t("plain.exit.to", name=there) if mapping.note(ctx, at).travelled else t("plain.exit.untaken")
    return _sight(ctx, "stairs", t(f"terrain.{grid.TERRAIN[mapping.known(ctx, at)]}"), [at], leads)


def _wall(area: Area, cells: list[Pos]) -> str:
    """Which of a room's walls an exit is in, if that is plain."""
    inward = {way for at in cells for way in DIRECTIONS if len(way) == 1 and step(at, way) in area.cells}
    return bearing(step((0, 0), inward.pop()), (0, 0)) if area.roomy and len(inward) == 1 else ""


def _exits_of(ctx: Context, chart: Layout, area: Area) -> Iterator[Sight]:
    for way in chart.ways(area):
        cells = way.cells
        if chart.glyph(cells[0]) in grid.THRESHOLDS:
            name = door_name(ctx, nearest_first(ctx.actor.at, cells)[0])
        else:
            name = t("plain.exit.opening")
        if side := _wall(area, cells):
            name = t("plain.exit.in_wall", name=name, way=say(f"compass.{side}"))
        yield _sight(ctx, "exit", name, cells, _leads(ctx, chart, area, way))._replace(wall=side)
    edges = chart.edges(area)
    if not area.roomy:
        yield from (_sight(ctx, "edge", t("plain.exit.onward"), edge) for edge in edges)
    elif edges:
        # The rim of the torchlight breaks into many pieces, which are all one thing to do.
        rim = [at for edge in edges for at in edge]
        yield _sight(ctx, "edge", t("plain.exit.edge"), rim)._replace(anchor=area.key or (0, 0))


def exits(ctx: Context) -> list[Sight]:
    chart = layout.layout(ctx)
    area = layout.here(ctx, chart)
    flights = [_stairs(ctx, at) for at in sorted(area.cells) if chart.glyph(at) in grid.STAIRS]
    return _nearest_first(ctx, [*_exits_of(ctx, chart, area), *flights])


def _noted(ctx: Context, at: Pos, note: Note) -> Iterator[str]:
    if note.trap:
        yield t("plain.thing.trap" if note.trap == "armed" else "plain.thing.safe_trap", what=note.trap_text)
    elif mapping.is_suspect(note):
        yield t("plain.thing.clue")
    if note.feature and (feature := ctx.site.place(at).feature):
        yield feature.name
    if note.guise:
        yield note.guise.name
    if note.chest:
        yield t("plain.thing.chest", name=mapping.closure_name(ctx, at), state=say(f"look.{note.chest}"))
    if note.pile:
        yield words(listed(note.pile))


def _all_things(ctx: Context) -> list[tuple[str, list[Pos]]]:
    cells: dict[str, list[Pos]] = {}
    named = [(name, at) for at, note in sorted(ctx.chart.notes.items()) for name in _noted(ctx, at, note)]
    named += [(t("plain.thing.body", name=who.name), who.at) for who in scene.bodies(ctx)]
    named += [
        (t("plain.thing.body" if who.death else "plain.thing.fallen", name=who.name), who.at)
        for who in ctx.state.party
        if not ctx.is_able(who) and not who.carried_by and who.site == ctx.state.site
    ]
    lit, in_line = lighting.vision(ctx).lit, lighting.field_of_view(ctx)
    named += [(t("plain.thing.snare"), at) for at in ctx.here.snares]
    named += [(t("plain.thing.fire"), at) for at in ctx.here.fires if at in lit]
    named += [(zone.name, at) for zone in ctx.here.zones for at in zone.cells if in_line.covers(at)]
    for name, at in named:
        if mapping.known(ctx, at) != grid.UNKNOWN:
            cells.setdefault(name, []).append(at)
    return [(name, group) for name, spots in cells.items() for group in clusters(spots)]


def _around(chart: Layout, area: Area) -> set[Pos]:
    return area.cells | {near for at in area.cells for near in chart.steps_from(at)}


def things(ctx: Context) -> list[Sight]:
    """Those in this room or passage, or in its walls and doors."""
    chart = layout.layout(ctx)
    near = _around(chart, layout.here(ctx, chart))
    found = [_sight(ctx, "thing", name, cells) for name, cells in _all_things(ctx) if near & set(cells)]
    for glyph in _HAZARDS:
        groups = clusters(at for at in near if chart.glyph(at) == glyph)
        found += [_sight(ctx, "thing", t(f"terrain.{grid.TERRAIN[glyph]}"), group) for group in groups]
    return _nearest_first(ctx, found)


def footing(ctx: Context) -> list[Sight]:
    """What slows or shelters, and is told only when asked for."""
    chart = layout.layout(ctx)
    near = _around(chart, layout.here(ctx, chart))
    names = {glyph: t(f"terrain.{grid.TERRAIN[glyph]}") for glyph in grid.DIFFICULT + grid.PILLAR}
    if ctx.site.outdoors:
        names |= {grid.PILLAR: t("terrain.tree"), grid.RUBBLE: t("terrain.scrub")}
    spots = {name: [at for at in near if chart.glyph(at) == glyph] for glyph, name in names.items()}
    return _nearest_first(ctx, [_sight(ctx, "ground", name, cells) for name, cells in spots.items() if cells])


def creatures(seat: Seat) -> list[Sight]:
    ctx = seat.ctx
    others = [who for who in (*seat.foes(), *ctx.walkers) if who is not ctx.actor]
    return _nearest_first(ctx, [_sight(ctx, "creature", seat.name(who), [who.at]) for who in others])


def _heart(ctx: Context, chart: Layout, area: Area) -> Pos:
    left, top, right, bottom = area.bounds()
    firm = [at for at in area.cells if chart.glyph(at) in grid.WALKABLE and at not in ctx.chart.notes]
    return nearest_first(((left + right) // 2, (top + bottom) // 2), firm or area.cells)[0]


def elsewhere(ctx: Context) -> list[Sight]:
    """The level's named rooms and its stairs, and then the ways that nobody has tried."""
    chart = layout.layout(ctx)
    here = layout.here(ctx, chart)
    areas = [area for area in chart.areas() if area is not here]
    named = {area.key: area for area in sorted(areas, key=lambda area: len(area.cells)) if area.key}
    rooms = [
        _sight(ctx, "room", area_name(ctx, chart, area), [_heart(ctx, chart, area)])
        for area in named.values()
    ]
    untried = [
        sight._replace(text=t("plain.pair", name=capital(area_name(ctx, chart, area)), text=sight.text))
        if area.key
        else sight
        for area in areas
        for sight in _exits_of(ctx, chart, area)
        if sight.kind == "edge" or (sight.at not in chart.area_at and len(chart.beside([sight.at])) == 1)
    ]
    flights = [_stairs(ctx, at) for at in grid.find(chart.rows, grid.STAIRS)]
    return [*_nearest_first(ctx, [*rooms, *flights]), *_nearest_first(ctx, untried)]


def far_things(ctx: Context) -> list[Sight]:
    return _nearest_first(ctx, [_sight(ctx, "thing", name, cells) for name, cells in _all_things(ctx)])


def sites(ctx: Context) -> list[Sight]:
    """In the region, from where the party believes itself to be."""
    land, origin, found = geography.land_of(ctx), geography.reckoning(ctx), []
    for at in nearest_first(origin, {land.town, *geography.known_sites(ctx)} - {origin}):
        name, way = geography.place_name(ctx, at), say(f"compass.{bearing(origin, at)}")
        text = t("plain.region.place", name=name, miles=distance(origin, at) * land.region.miles, way=way)
        found.append(Sight("site", name, at, text, at))
    return found
