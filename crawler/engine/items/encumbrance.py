"""How fast the party moves under what it carries, and who should carry what."""

from collections.abc import Mapping, Sequence

from msgspec import msgpack

from crawler.engine.model.context import Context, steady
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.ruleset import Load

Holdings = Mapping[int, Sequence[Item]]
"""Items that members would have instead of their own, by member id."""


def borne_by(ctx: Context, who: Creature) -> list[Creature]:
    return [body for body in ctx.state.party if body.carried_by == who.id]


def load_of(
    ctx: Context, who: Creature, holdings: Holdings | None = None, plus: Creature | None = None
) -> Load:
    holdings = holdings or {}
    bodies = borne_by(ctx, who) + ([plus] if plus else [])
    items = [item for owner in (who, *bodies) for item in holdings.get(owner.id, owner.items)]
    return ctx.rules.load(who, items, bodies)


@steady
def _pace(ctx: Context) -> tuple[bytes, int, int]:
    """Speed is asked for many times a step, and seeing that nothing has changed is quicker than weighing."""
    bearers = [
        (who.id, who.items, who.conditions, who.sheet, who.carried_by, who.waiting, not who.death)
        for who in ctx.state.party
    ]
    if (everything := msgpack.encode(bearers)) != ctx.pace[0]:
        loads = [load_of(ctx, who) for who in ctx.walkers]
        ctx.pace = (
            everything,
            min((load.explore for load in loads), default=0),
            min((load.combat for load in loads), default=0),
        )
    return ctx.pace


def party_speed(ctx: Context, holdings: Holdings | None = None) -> int:
    """Feet a turn, exploring: the slowest member's."""
    if not holdings:
        return _pace(ctx)[1]
    return min((load_of(ctx, who, holdings).explore for who in ctx.walkers), default=0)


def party_hurry(ctx: Context) -> int:
    """Feet a round."""
    return _pace(ctx)[2]


def slowest(ctx: Context) -> Creature:
    return min(ctx.walkers, key=lambda who: load_of(ctx, who).explore)


def tell_who_cannot_move(ctx: Context) -> None:
    """For a party whose speed falls to nothing on the way. If nobody stands, the log has said why."""
    if ctx.walkers:
        ctx.emit("stop.overloaded", "load.speed", tone="warning", who=slowest(ctx).name)


def spare_room(ctx: Context) -> int:
    """How many more ordinary items the party can share out before it slows."""
    speed = party_speed(ctx)
    return sum(ctx.rules.room(who, _everything(ctx, who), borne_by(ctx, who), speed) for who in ctx.walkers)


def _everything(ctx: Context, who: Creature) -> list[Item]:
    return [item for owner in (who, *borne_by(ctx, who)) for item in owner.items]


def warn_if_silenced(ctx: Context, who: Creature, before: Load) -> None:
    if load_of(ctx, who).stops_magic and not before.stops_magic:
        ctx.emit("loot.silenced", "load.points", tone="warning", who=who.name)


def best_bearer(
    ctx: Context, item: Item, holdings: Holdings, least_speed: int, spare_casters: bool = False
) -> Creature | None:
    """Who can take one more item at the least cost: to the party's speed, to magic, then to their own."""
    loads = {who.id: load_of(ctx, who, holdings) for who in ctx.walkers}
    speed = min((load.explore for load in loads.values()), default=0)
    ranked = []
    willing = [who for who in ctx.walkers if not (role := ctx.role_of(who)) or role.carries]
    for who in willing or ctx.walkers:
        before = loads[who.id]
        after = load_of(ctx, who, {**holdings, who.id: [*holdings.get(who.id, who.items), item]})
        silenced = after.stops_magic and not before.stops_magic
        if after.explore >= least_speed and not (silenced and spare_casters):
            slowed = before.explore - after.explore
            ranked.append(((-min(speed, after.explore), silenced, slowed, -after.explore), who))
    return min(ranked, key=lambda entry: entry[0])[1] if ranked else None
