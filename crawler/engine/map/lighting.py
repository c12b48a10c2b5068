"""Flames: who carries them, how long they last, and what can be seen by them."""

from crawler.content.adventure import prevails
from crawler.content.things import Flame
from crawler.core.clock import TURN, span
from crawler.core.geometry import CELL_FEET, Pos, distance
from crawler.engine.creatures import traits
from crawler.engine.items import inventory
from crawler.engine.items.inventory import Carried
from crawler.engine.magic import zones
from crawler.engine.model.context import Context, steady
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.world import sight


def flame_of(ctx: Context, item: Item) -> Flame:
    flame = ctx.kind_of(item).light
    assert flame, item
    return flame


@steady
def carried_lights(ctx: Context) -> list[Carried]:
    return [(who, item) for who in ctx.state.party for item in who.items if item.lit_until]


def _glows(ctx: Context) -> list[tuple[Pos, int]]:
    bearers = (
        who for who in ctx.state.party if who.conditions and not who.waiting and who.site == ctx.state.site
    )
    return [(who.at, reach) for who in bearers if (reach := traits.total(ctx.things, who, "glow"))]


def _carries_a_flame(ctx: Context) -> bool:
    return any(not who.waiting for who, _ in carried_lights(ctx))


def shows_a_light(ctx: Context) -> bool:
    """Whether those who are on the move carry one. The lights of those who wait for a scout do not count."""
    return _carries_a_flame(ctx) or bool(_glows(ctx))


def floor_lights(ctx: Context) -> list[tuple[Pos, Item]]:
    lit = [(at, item) for at, pile in ctx.here.piles.items() for item in pile if item.lit_until]
    return sorted(lit, key=lambda pair: pair[0])


@steady
def vision(ctx: Context) -> sight.Vision:
    here, site, reach = ctx.here, ctx.site, ctx.tuning.sight_feet // CELL_FEET
    walkers, carried = ctx.walkers, carried_lights(ctx)
    eyes = tuple(dict.fromkeys([who.at for who in walkers or [ctx.leader]]))
    flames = [(who.at, item) for who, item in carried if not who.waiting] + floor_lights(ctx)
    feet = [(at, flame_of(ctx, item).feet) for at, item in flames]
    if site.lamps:
        around = reach + max([distance(eye, eyes[0]) for eye in eyes])
        feet += [(at, site.lamps[at]) for at in site.lamp_spots.near(eyes[0], around)]
    # Those who wait for a scout shade their lights, so as not to show the scout up.
    feet += [(who.at, CELL_FEET) for who, _ in carried if who.waiting]
    if here.fires or here.zones:
        feet += [(at, ctx.tuning.hardships.fire_feet) for at in sorted(here.fires)]
        feet += [(at, CELL_FEET * 2) for zone in here.zones if zone.look == "blaze" for at in zone.cells]
    touched = [one for one in ctx.state.monsters if one.conditions and one.site == ctx.state.site]
    feet += [
        (one.at, 0) for one in touched if not (one.death or one.away) and traits.has(ctx, one, "outlined")
    ]
    feet += _glows(ctx)
    lights = (
        [sight.Light(at, far // CELL_FEET) for at, far in feet]
        + _spill(ctx, walkers, carried)
        + _daylight(ctx)
    )
    return sight.look(zones.sight_rows(ctx), eyes, tuple(lights), reach)


def _daylight(ctx: Context) -> list[sight.Light]:
    """A light at each pair of eyes, so that nothing in view is in shadow."""
    reach = 4 * ctx.tuning.sight_feet // CELL_FEET
    return [sight.Light(who.at, reach) for who in ctx.walkers or [ctx.leader]] if ctx.site.outdoors else []


def _spill(ctx: Context, walkers: list[Creature], carried: list[Carried]) -> list[sight.Light]:
    """A light further back in the file glimmers round corners, so the leader never walks blind."""
    left = 0
    for rank, walker in enumerate(walkers[1:] if not ctx.state.fight else (), 1):
        for who, item in carried:
            if who is walker:
                left = max(
                    left, flame_of(ctx, item).feet // CELL_FEET - max(rank, distance(who.at, walkers[0].at))
                )
    return [sight.Light(walkers[0].at, min(left, ctx.tuning.clue_feet // CELL_FEET), 1)] if left else []


@steady
def field_of_view(ctx: Context) -> sight.Field:
    """The party's line of sight, for when the light does not matter."""
    eyes = [who.at for who in ctx.walkers or [ctx.leader]]
    return sight.field_from(zones.sight_rows(ctx), eyes, ctx.tuning.sight_feet // CELL_FEET)


def line_of_sight(ctx: Context, eye: Pos) -> sight.Field:
    return sight.field_from(zones.sight_rows(ctx), [eye], ctx.tuning.sight_feet // CELL_FEET)


def can_see(ctx: Context) -> bool:
    """Whether there is light to work by where the leader stands."""
    return ctx.leader.at in vision(ctx).lit


def has_flame(ctx: Context) -> bool:
    """A tinderbox, or something burning close by."""
    burning = [at for at, _ in floor_lights(ctx)] + list(ctx.site.lamps)
    close = any(distance(at, who.at) <= 1 for at in burning for who in ctx.walkers)
    flames = any(not who.waiting and not ctx.kind_of(item).fleeting for who, item in carried_lights(ctx))
    return close or bool(flames or inventory.find_tool(ctx, "fire"))


def seconds_in(ctx: Context, item: Item) -> int:
    return (
        item.lit_until - ctx.state.clock if item.lit_until else flame_of(ctx, item).turns * TURN - item.burnt
    )


def is_windy(ctx: Context, at: Pos) -> bool:
    if not ctx.on_a_map or not prevails(ctx.site.level.wind, ctx.state.flags):
        return False
    room = ctx.site.room(at)
    return not (room and room.calm)


def would_blow_out(ctx: Context, item: Item, at: Pos) -> bool:
    """A conjured light is no flame."""
    kind = ctx.kind_of(item)
    return bool(kind.light and not (kind.light.shielded or kind.fleeting)) and is_windy(ctx, at)


def blow(ctx: Context) -> None:
    """The wind takes every bare flame once the leader is out in it. A shielded one is lit instead."""
    if not ctx.site.level.wind:
        return
    for at, item in floor_lights(ctx):
        if would_blow_out(ctx, item, at):
            snuff(ctx, item)
    bare = [
        (who, item)
        for who, item in carried_lights(ctx)
        if would_blow_out(ctx, item, who.at if who.waiting else ctx.leader.at)
    ]
    if not bare:
        return
    can_light = has_flame(ctx)
    for who, item in bare:
        snuff(ctx, item)
        name = inventory.name_of(ctx, item)
        inventory.stow(ctx, who, item)
        ctx.emit("light.blown", "light.wind", tone="warning", alert=True, who=who.name, item=name)
    if ctx.state.options["relight"] == "on":
        relight(ctx, can_light)
    if not shows_a_light(ctx):
        ctx.emit("light.wind_advice", "light.wind", tone="warning")


def can_burn(ctx: Context, item: Item) -> bool:
    flame = ctx.kind_of(item).light
    if not flame or item.lit_until or would_blow_out(ctx, item, ctx.leader.at):
        return False
    return not _needs_fuel(item, flame) or bool(inventory.find_kind(ctx.company, flame.fuel))


def _needs_fuel(item: Item, flame: Flame) -> bool:
    """A lantern is empty when new, and again when its flask has burnt away."""
    return bool(flame.fuel) and not item.burnt


def spare_light(ctx: Context, like: str = "") -> Carried | None:
    """The best unlit light: of the kind just used, else the brightest, part-burnt ones first."""
    spares = [pair for pair in inventory.carried(ctx.company) if can_burn(ctx, pair[1])]

    def merit(pair: Carried) -> tuple[bool, int, int, int]:
        item, flame = pair[1], flame_of(ctx, pair[1])
        return item.kind == like, flame.feet, flame.turns, item.burnt

    return max(spares, key=merit, default=None)


def spares(ctx: Context) -> int:
    """How many more times a light could be lit or filled."""
    lights = [item for _, item in inventory.carried(ctx.company) if ctx.kind_of(item).light]
    lights = [item for item in lights if not would_blow_out(ctx, item, ctx.leader.at)]
    fuels = {flame_of(ctx, item).fuel for item in lights} - {""}
    unlit = [item for item in lights if not item.lit_until and not _needs_fuel(item, flame_of(ctx, item))]
    return sum(item.count for item in unlit) + sum(inventory.count_kind(ctx.company, fuel) for fuel in fuels)


def best_holder(ctx: Context, item: Item) -> Creature:
    """Who gives up least by holding this, the front rank last."""

    def sacrifice(who: Creature) -> tuple[int, bool, bool]:
        leaving = inventory.in_the_way(ctx.rules, who, ctx.kind_of(item))
        loss = max((inventory.keeping_order(ctx.rules, other) + 1 for other in leaving), default=0)
        needed = inventory.free_hands(ctx.rules, who) <= ctx.rules.wants_hands(who) > 0 and bool(who.spells)
        fickle = bool(who.service and who.service.spell)
        return max(loss, 3 * needed, 6 * fickle), ctx.takes_orders(who), who is ctx.leader

    return min(ctx.walkers, key=sacrifice)


def kindle(ctx: Context, bearer: Creature, owner: Creature, item: Item) -> Item:
    if owner is not bearer or item.slot != "hands":
        item = inventory.take_in_hand(ctx, bearer, owner.items, item)
    if _needs_fuel(item, flame := flame_of(ctx, item)):
        inventory.use_up(ctx, flame.fuel)
    item.lit_until, item.burnt = ctx.state.clock + seconds_in(ctx, item), 0
    return item


def snuff(ctx: Context, item: Item) -> None:
    item.burnt = max(1, flame_of(ctx, item).turns * TURN - seconds_in(ctx, item))
    item.lit_until = 0


def put_out(ctx: Context, who: Creature, item: Item) -> None:
    """A conjured light does not come back."""
    if ctx.kind_of(item).fleeting:
        who.items.remove(item)
    else:
        snuff(ctx, item)


def douse_all(ctx: Context) -> None:
    for who, item in carried_lights(ctx):
        if not who.waiting:
            put_out(ctx, who, item)


def relight(ctx: Context, from_a_spark: bool = False) -> None:
    """Light the best light at hand, if none is burning and there is a flame to do it with."""
    dark = not ctx.site.outdoors and not _carries_a_flame(ctx)
    if dark and (from_a_spark or has_flame(ctx)) and (spare := spare_light(ctx)):
        owner, item = spare
        bearer = owner if item.slot == "hands" and ctx.is_able(owner) else best_holder(ctx, item)
        light = inventory.name_of(ctx, kindle(ctx, bearer, owner, item))
        ctx.emit("light.lit", "light.radius", who=bearer.name, item=light)


def next_flicker(ctx: Context) -> int | None:
    """When the next carried light goes out."""
    return min((item.lit_until for _, item in carried_lights(ctx)), default=None)


def burn(ctx: Context, since: int) -> None:
    """Put out what has burnt away, replacing a carried light from its own last flame."""
    now = ctx.state.clock
    ctx.here.fires = {at: until for at, until in ctx.here.fires.items() if until > now}
    for at, item in floor_lights(ctx):
        if item.lit_until <= now:
            if item.lit_until > since and ctx.on_a_map and at in vision(ctx).lit:
                dark = not carried_lights(ctx)
                name = inventory.name_of(ctx, item)
                ctx.emit("light.dies", "light.burn", (), "warning" if dark else "quiet", dark, item=name)
            item.lit_until = 0
            if not flame_of(ctx, item).fuel:
                inventory.pick_up(ctx, at, item)
    for who, item in carried_lights(ctx):
        name = inventory.name_of(ctx, item)
        if item.lit_until > now:
            warning = item.lit_until - ctx.tuning.low_light_turns * TURN
            if since < warning <= now and not spares(ctx):
                left = span(item.lit_until - now)
                ctx.emit("light.last", "light.burn", tone="warning", alert=True, item=name, left=left)
            continue
        item.lit_until = 0
        if not flame_of(ctx, item).fuel:
            who.items.remove(item)
        spare = spare_light(ctx, item.kind) if ctx.state.options["relight"] == "on" else None
        if spare and ctx.kind_of(item).fleeting:
            ctx.emit("light.out", "light.burn", who=who.name, item=name)
            relight(ctx)
        elif spare and ctx.is_able(who):
            if spare[1] is not item and item in who.items:
                inventory.stow(ctx, who, item)
            fresh = inventory.name_of(ctx, kindle(ctx, who, *spare))
            ctx.emit("light.replaced", "light.burn", who=who.name, item=name, fresh=fresh, n=spares(ctx))
        else:
            ctx.emit("light.out", "light.burn", tone="warning", alert=True, who=who.name, item=name)
