"""Torches, lanterns and candles: who holds one, lighting it, putting it out, and how it burns down."""

from crawler.content.items import Flame
from crawler.core.clock import TURN, span
from crawler.core.geometry import CELL_FEET, Pos, distance
from crawler.engine.effects import requirements
from crawler.engine.items import inventory
from crawler.engine.items.inventory import Carried
from crawler.engine.map import light_hazards, lighting
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType
from crawler.engine.model.item import Item

# These rank beside `inventory.keeping_order`, in choosing who holds a light.
_LOSS_OF_CASTING_HAND = 3
_LOSS_OF_LIGHT_IN_FRONT = 2
_LOSS_IF_SPELL_ENDS = 6


def has_flame(ctx: Context) -> bool:
    """Whether the party can light something: it has dry tinder, or something is burning close by."""
    burning = [at for at, _ in lighting.floor_lights(ctx)] + list(ctx.site.lamps)
    close = any(distance(at, who.at) <= 1 for at in burning for who in ctx.walkers)
    flames = any(
        not who.waiting and not ctx.kind_of(item).fleeting for who, item in lighting.carried_lights(ctx)
    )
    return close or flames or has_dry_tinder(ctx)


def has_dry_tinder(ctx: Context) -> bool:
    items = (item for _, item in inventory.carried(ctx.company))
    return any("fire" in ctx.kind_of(item).tools and not is_wet(ctx, item) for item in items)


def is_wet(ctx: Context, item: Item) -> bool:
    return item.wet_until > ctx.state.clock


def seconds_in(ctx: Context, item: Item) -> int:
    """How much longer a light can burn, whether or not it is lit."""
    if item.lit_until:
        return item.lit_until - ctx.state.clock
    return lighting.flame_of(ctx, item).turns * TURN - item.burnt


def is_windy(ctx: Context, at: Pos) -> bool:
    if not ctx.on_a_map or not requirements.holds(ctx, ctx.site.level.wind):
        return False
    room = ctx.site.room(at)
    return not (room and room.calm)


def would_blow_out(ctx: Context, item: Item, at: Pos) -> bool:
    """Whether the wind at a cell would put this light out. It cannot touch a conjured one."""
    kind = ctx.kind_of(item)
    return bool(kind.light and not (kind.light.shielded or kind.fleeting)) and is_windy(ctx, at)


def blow(ctx: Context) -> None:
    """The wind puts out every bare flame once the leader is out in it. A shielded light is lit instead."""
    if not ctx.site.level.wind:
        return
    for at, item in lighting.floor_lights(ctx):
        if would_blow_out(ctx, item, at):
            snuff(ctx, item)
    bare = [
        (who, item)
        for who, item in lighting.carried_lights(ctx)
        if would_blow_out(ctx, item, who.at if who.waiting else ctx.leader.at)
    ]
    if not bare:
        return
    can_light = has_flame(ctx)
    for who, item in bare:
        snuff(ctx, item)
        name = inventory.name_of(ctx, item)
        inventory.stow(ctx, who, item)
        ctx.emit("light.blown", rule="light.wind", tone="warning", alert=True, who=who.name, item=name)
    if ctx.state.options["relight"] == "on":
        relight(ctx, from_a_spark=can_light)
    if not lighting.shows_a_light(ctx):
        ctx.emit("light.wind_advice", rule="light.wind", tone="warning")


def can_burn(ctx: Context, item: Item) -> bool:
    """Whether this is a light that is out, and could be lit here and now."""
    return not is_wet(ctx, item) and could_burn_when_dry(ctx, item)


def could_burn_when_dry(ctx: Context, item: Item) -> bool:
    flame = ctx.kind_of(item).light
    if not flame or item.lit_until or would_blow_out(ctx, item, ctx.leader.at):
        return False
    if light_hazards.prevents_lighting(ctx, ctx.kind_of(item)):
        return False
    return not _needs_fuel(item, flame) or bool(inventory.find_kind(ctx.company, flame.fuel))


def _needs_fuel(item: Item, flame: Flame) -> bool:
    """A lantern is empty when new, and again when its flask has burnt away."""
    return bool(flame.fuel) and not item.burnt


def spare_light(ctx: Context, like: str = "") -> Carried | None:
    """The best unlit light: of the kind `like`, else the brightest, part-burnt ones first."""
    usable = [spare for spare in inventory.carried(ctx.company) if can_burn(ctx, spare.item)]

    def merit(spare: Carried) -> tuple[bool, int, int, int]:
        _, item = spare
        flame = lighting.flame_of(ctx, item)
        return item.kind == like, flame.feet, flame.turns, item.burnt

    return max(usable, key=merit, default=None)


@cached_query
def _lights_that_would_burn(ctx: Context) -> list[Item]:
    """The company's lights, lit or not, but for those that would blow out here."""
    kinds = ctx.things.items
    lights = [item for who in ctx.company for item in who.items if kinds[item.kind].light]
    return [item for item in lights if not would_blow_out(ctx, item, ctx.leader.at)]


def spares(ctx: Context) -> int:
    """How many more times a light could be lit or filled."""
    lights = _lights_that_would_burn(ctx)
    fuels = {lighting.flame_of(ctx, item).fuel for item in lights} - {""}
    unlit = [
        item for item in lights if not item.lit_until and not _needs_fuel(item, lighting.flame_of(ctx, item))
    ]
    return sum(item.count for item in unlit) + sum(inventory.count_kind(ctx.company, fuel) for fuel in fuels)


def seconds_of_light(ctx: Context) -> int:
    """How long the lights that would burn here could last, one after another, with all their fuel."""
    seconds = 0
    seconds_a_flask: dict[str, int] = {}
    for item in _lights_that_would_burn(ctx):
        flame = lighting.flame_of(ctx, item)
        if flame.fuel:
            seconds_a_flask[flame.fuel] = flame.turns * TURN
        if item.lit_until or not _needs_fuel(item, flame):
            seconds += seconds_in(ctx, item) * item.count
    for fuel, each in seconds_a_flask.items():
        seconds += inventory.count_kind(ctx.company, fuel) * each
    return seconds


def _is_too_far_back(ctx: Context, who: Creature, item: Item) -> bool:
    """Whether this light, at their place in a long file, would leave the leader's foes in the dark."""
    flame = ctx.kind_of(item).light
    role = ctx.role_of(who)
    is_hired_for_it = role and not role.carries
    if not flame or is_hired_for_it or who not in ctx.walkers:
        return False
    return (ctx.walkers.index(who) + 1) * CELL_FEET >= flame.feet > CELL_FEET * 2


def best_holder(ctx: Context, item: Item, among: list[Creature] | None = None) -> Creature:
    """Who gives up least by holding this, of all the walkers or `among` some. The front rank comes last."""

    def sacrifice(who: Creature) -> tuple[int, bool, bool]:
        leaving = inventory.in_the_way(ctx.rules, who, ctx.kind_of(item))
        leaving = [other for other in leaving if not is_wet(ctx, other)]
        loss = max((inventory.keeping_order(ctx.rules, other) + 1 for other in leaving), default=0)
        casting_hands = ctx.rules.wants_hands(who)
        if who.spells and casting_hands and inventory.free_hands(ctx.rules, who) <= casting_hands:
            loss = max(loss, _LOSS_OF_CASTING_HAND)
        if who.service and who.service.spell:
            loss = max(loss, _LOSS_IF_SPELL_ENDS)
        if _is_too_far_back(ctx, who, item):
            loss = max(loss, _LOSS_OF_LIGHT_IN_FRONT)
        return loss, ctx.takes_orders(who), who is ctx.leader

    return min(among or ctx.walkers, key=sacrifice)


def kindle(ctx: Context, bearer: Creature, owner: Creature, item: Item) -> Item:
    """Light an item in the hand of `bearer`, filling it first if it needs fuel."""
    if owner is not bearer or item.slot != "hands":
        item = inventory.take_in_hand(ctx, bearer, owner.items, item)
    flame = lighting.flame_of(ctx, item)
    for other in inventory.held(bearer):
        # A drowned torch is not worth a hand.
        if is_wet(ctx, other):
            inventory.stow(ctx, bearer, other)
    if _needs_fuel(item, flame):
        inventory.use_up(ctx, flame.fuel)
    item.lit_until = ctx.state.clock + seconds_in(ctx, item)
    item.burnt = 0
    return item


def snuff(ctx: Context, item: Item) -> None:
    """Put a flame out, and remember how much of it has burnt."""
    item.burnt = max(1, lighting.flame_of(ctx, item).turns * TURN - seconds_in(ctx, item))
    item.lit_until = 0


def put_out(ctx: Context, who: Creature, item: Item) -> None:
    """Put out a carried light. A conjured one vanishes."""
    if ctx.kind_of(item).fleeting:
        who.items.remove(item)
    else:
        snuff(ctx, item)


def douse_all(ctx: Context) -> None:
    for who, item in lighting.carried_lights(ctx):
        if not who.waiting:
            put_out(ctx, who, item)
    ctx.state.light = "doused"


def bearer_for(ctx: Context, owner: Creature, item: Item) -> Creature:
    """Who will hold a light: its owner if it is in their hand already, or else whoever can best spare one."""
    return owner if item.slot == "hands" and ctx.is_able(owner) else best_holder(ctx, item)


def relight(ctx: Context, *, from_a_spark: bool = False) -> None:
    """Light the best light at hand, if none is burning and there is a flame to do it with."""
    if ctx.site.outdoors or lighting.carries_a_flame(ctx) or not (from_a_spark or has_flame(ctx)):
        return
    if spare := spare_light(ctx):
        owner, item = spare
        bearer = bearer_for(ctx, owner, item)
        light = inventory.name_of(ctx, kindle(ctx, bearer, owner, item))
        ctx.emit(
            "light.lit", rule="light.radius", event_type=EventType.LIGHT_LIT, who=bearer.name, item=light
        )


def next_flicker(ctx: Context) -> int | None:
    """When the next carried light goes out."""
    return min((item.lit_until for _, item in lighting.carried_lights(ctx)), default=None)


def burn(ctx: Context, since: int) -> None:
    """Burn torches, lanterns and oil down from the time `since` until now."""
    now = ctx.state.clock
    ctx.here.fires = {at: until for at, until in ctx.here.fires.items() if until > now}
    for at, item in lighting.floor_lights(ctx):
        if item.lit_until <= now:
            _burn_out_on_floor(ctx, at, item, since)
    for who, item in lighting.carried_lights(ctx):
        if item.lit_until <= now:
            _burn_out_in_hand(ctx, who, item)
        else:
            _warn_of_last_light(ctx, item, since)


def _burn_out_on_floor(ctx: Context, at: Pos, item: Item, since: int) -> None:
    if item.lit_until > since and ctx.on_a_map and at in lighting.vision(ctx).lit:
        dark = not lighting.carried_lights(ctx)
        name = inventory.name_of(ctx, item)
        ctx.emit("light.dies", rule="light.burn", tone="warning" if dark else "quiet", alert=dark, item=name)
    item.lit_until = 0
    if not lighting.flame_of(ctx, item).fuel:
        inventory.pick_up(ctx, at, item)


def _burn_out_in_hand(ctx: Context, who: Creature, item: Item) -> None:
    """If the party has a spare, it is lit from the last of the old flame."""
    name = inventory.name_of(ctx, item)
    item.lit_until = 0
    if not lighting.flame_of(ctx, item).fuel:
        who.items.remove(item)
    spare = spare_light(ctx, item.kind) if ctx.state.options["relight"] == "on" else None
    if spare and ctx.kind_of(item).fleeting:
        ctx.emit("light.out", rule="light.burn", who=who.name, item=name)
        relight(ctx)
    elif spare and ctx.is_able(who):
        owner, next_light = spare
        if next_light is not item and item in who.items:
            inventory.stow(ctx, who, item)
        fresh = inventory.name_of(ctx, kindle(ctx, who, owner, next_light))
        key = "light.refilled" if next_light is item else "light.replaced"
        ctx.emit(key, rule="light.burn", who=who.name, item=name, fresh=fresh, n=spares(ctx))
    else:
        ctx.emit("light.out", rule="light.burn", tone="warning", alert=True, who=who.name, item=name)


def _warn_of_last_light(ctx: Context, item: Item, since: int) -> None:
    now = ctx.state.clock
    warning_time = item.lit_until - ctx.tuning.low_light_turns * TURN
    if since < warning_time <= now and not spares(ctx):
        name = inventory.name_of(ctx, item)
        left = span(item.lit_until - now)
        ctx.emit("light.last", rule="light.burn", tone="warning", alert=True, item=name, left=left)
