"""What shines on a level, and what the party can see by it. `torches.py` lights and burns the flames."""

from operator import itemgetter

from crawler.content.items import Flame
from crawler.core.geometry import CELL_FEET, Pos, distance
from crawler.engine.creatures import traits
from crawler.engine.items.inventory import Carried
from crawler.engine.magic import zones
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.world import sight


def flame_of(ctx: Context, item: Item) -> Flame:
    """How an item burns. It must be a light."""
    flame = ctx.kind_of(item).light
    assert flame, item
    return flame


@cached_query
def carried_lights(ctx: Context) -> list[Carried]:
    return [Carried(who, item) for who in ctx.state.party for item in who.items if item.lit_until]


def _glows(ctx: Context) -> list[tuple[Pos, int]]:
    """Where each member who is lit by a spell stands, and how many feet it shines."""
    glows = []
    for who in ctx.state.party:
        if who.conditions and not who.waiting and who.site == ctx.state.site:
            feet = traits.total(ctx.things, who, "glow")
            if feet:
                glows.append((who.at, feet))
    return glows


def carries_a_flame(ctx: Context) -> bool:
    for who in ctx.state.party:
        for item in who.items:
            if item.lit_until and not who.waiting:
                return True
    return False


def shows_a_light(ctx: Context) -> bool:
    """Whether those who are on the move carry one. The lights of those who wait for a scout do not count."""
    return carries_a_flame(ctx) or bool(_glows(ctx))


def floor_lights(ctx: Context) -> list[tuple[Pos, Item]]:
    """The lights that lie burning on the floor."""
    lit = [(at, item) for at, pile in ctx.here.piles.items() for item in pile if item.lit_until]
    return sorted(lit, key=itemgetter(0)) if lit else lit


@cached_query
def vision(ctx: Context) -> sight.Vision:
    """What the party sees, and how brightly each cell of it is lit."""
    reach = ctx.tuning.sight_feet // CELL_FEET
    walkers = ctx.walkers
    carried = carried_lights(ctx)
    eyes = tuple(dict.fromkeys([who.at for who in walkers or [ctx.leader]]))
    lights = [
        sight.LightSource(at, feet // CELL_FEET) for at, feet in _light_sources(ctx, carried, eyes, reach)
    ]
    lights += _glimmer_from_behind(ctx, walkers, carried)
    lights += _daylight(ctx)
    return sight.look(zones.sight_rows(ctx), eyes, tuple(lights), reach)


def _light_sources(
    ctx: Context, carried: list[Carried], eyes: tuple[Pos, ...], reach: int
) -> list[tuple[Pos, int]]:
    """Everything that shines on this level, and how many feet it reaches."""
    here = ctx.here
    site = ctx.site
    flames = [(who.at, item) for who, item in carried if not who.waiting] + floor_lights(ctx)
    sources = [(at, flame_of(ctx, item).feet) for at, item in flames]
    if site.lamps:
        around = reach + max([distance(eye, eyes[0]) for eye in eyes])
        sources += [(at, site.lamps[at]) for at in site.lamp_index.near(eyes[0], around)]
    # Those who wait for a scout shade their lights, so as not to show the scout up.
    sources += [(who.at, CELL_FEET) for who, _ in carried if who.waiting]
    if here.fires or here.zones:
        sources += [(at, ctx.tuning.hardships.fire_feet) for at in sorted(here.fires)]
        sources += [(at, CELL_FEET * 2) for zone in here.zones if zone.look == "blaze" for at in zone.cells]
    for monster in [monster for monster in ctx.state.monsters if monster.conditions]:
        if monster.site != ctx.state.site or monster.death or monster.away:
            continue
        if traits.has(ctx, monster, "outlined"):
            sources.append((monster.at, 0))
    return sources + _glows(ctx)


def _daylight(ctx: Context) -> list[sight.LightSource]:
    """Outdoors there is a light at each pair of eyes, so that nothing in view is in shadow."""
    if not ctx.site.outdoors:
        return []
    reach = 4 * ctx.tuning.sight_feet // CELL_FEET
    return [sight.LightSource(who.at, reach) for who in ctx.walkers or [ctx.leader]]


def _glimmer_from_behind(
    ctx: Context, walkers: list[Creature], carried: list[Carried]
) -> list[sight.LightSource]:
    """A light further back in the file glimmers round corners, so the leader never walks blind."""
    if ctx.state.fight:
        return []
    radius = 0
    for who, item in carried:
        for rank, walker in enumerate(walkers):
            if rank and who is walker:
                behind = max(rank, distance(who.at, walkers[0].at))
                radius = max(radius, flame_of(ctx, item).feet // CELL_FEET - behind)
    if not radius:
        return []
    return [sight.LightSource(walkers[0].at, min(radius, ctx.tuning.clue_feet // CELL_FEET), brightest=1)]


@cached_query
def field_of_view(ctx: Context) -> sight.Field:
    """The party's line of sight, for when the light does not matter."""
    eyes = [who.at for who in ctx.walkers or [ctx.leader]]
    return sight.field_from(zones.sight_rows(ctx), eyes, ctx.tuning.sight_feet // CELL_FEET)


def line_of_sight(ctx: Context, eye: Pos) -> sight.Field:
    """What is in line of sight from one cell, lit or not."""
    return sight.field_from(zones.sight_rows(ctx), [eye], ctx.tuning.sight_feet // CELL_FEET)


def can_see(ctx: Context) -> bool:
    """Whether there is light to work by where the leader stands."""
    return ctx.leader.at in vision(ctx).lit


def unlit_cells(ctx: Context, cells: list[Pos], site_id: str) -> list[Pos]:
    """Rule `light.dark`: those of these cells that the party would have to feel its way over."""
    site = ctx.sites[site_id]
    if site.outdoors or shows_a_light(ctx):
        return []
    lamps = dict(site.lamps)
    if site_id == ctx.state.site:
        lamps |= {at: flame_of(ctx, item).feet for at, item in floor_lights(ctx)}
    unlit = cells
    for lamp, reach in lamps.items():
        radius = reach // CELL_FEET
        if near := {at for at in unlit if distance(at, lamp) <= radius}:
            glow = sight.field_from(tuple(ctx.state.sites[site_id].cells), [lamp], max(1, radius))
            unlit = [at for at in unlit if not (at in near and glow.covers(at))]
    return unlit
