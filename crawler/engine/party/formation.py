"""The marching order. Each member stands in the leader's footsteps, so no door or dead end can jam them."""

from itertools import islice

from crawler.core.geometry import Pos, distance
from crawler.core.phrase import listed
from crawler.engine.items import encumbrance, inventory
from crawler.engine.map import lighting, mapping, torches
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.party import stripping
from crawler.world import grid, terrain


def advance(ctx: Context, to: Pos) -> None:
    """Move the leader one cell, and the rest after. Stepping onto a companion swaps the two."""
    ctx.state.stepped_from = ctx.leader.at
    trail = [to, *(at for at in ctx.state.trail if at != to)]
    ctx.state.trail = trail[: max(1, len(ctx.walkers))]
    line_up(ctx)


def step_back(ctx: Context, to: Pos) -> None:
    """Take the leader's last step back. Nobody is left standing on the cell that it led to."""
    ctx.state.trail = [to, *(at for at in ctx.state.trail[1:] if at != to)]
    line_up(ctx)


def line_up(ctx: Context) -> None:
    """Stand the party along the trail. Those for whom it is too short share its last cell."""
    trail = ctx.state.trail
    for rank, who in enumerate(ctx.walkers):
        who.site = ctx.state.site
        who.at = trail[min(rank, len(trail) - 1)]
    bring_bodies(ctx)


def bring_bodies(ctx: Context) -> None:
    """Put each of the carried where their bearer is."""
    for body in ctx.state.party:
        if body.carried_by:
            bearer = ctx.creature(body.carried_by)
            body.site = bearer.site
            body.at = bearer.at


def free_cells(ctx: Context, around: Pos, count: int) -> list[Pos]:
    """The nearest cells fit to stand on, beginning with `around` itself."""
    taken = {monster.at for monster in ctx.monsters}

    def fit(at: Pos) -> bool:
        walkable = grid.cell(ctx.here.cells, at) in terrain.WALKABLE
        return walkable and at not in taken and not mapping.is_suspect(mapping.note(ctx, at))

    return list(islice(grid.flood(ctx.here.cells, [around], fit), count))


def gather(ctx: Context, at: Pos) -> None:
    """Form the party up on and around a cell."""
    ctx.state.trail = free_cells(ctx, at, max(1, len(ctx.walkers)))
    line_up(ctx)


def spread_out(ctx: Context) -> None:
    """Give each member a cell of their own, where there is room."""
    taken: set[Pos] = set()
    for who in ctx.walkers:
        if who.at in taken:
            others = taken | {other.at for other in ctx.walkers}
            cells = free_cells(ctx, who.at, len(others) + 1)
            who.at = next((at for at in cells if at not in others), who.at)
        taken.add(who.at)
    bring_bodies(ctx)


def bearer_for(ctx: Context, body: Creature, *, stripped: bool = False) -> Creature | None:
    """Who can bear a companion at least cost: to the party's speed, to magic, then to their own."""
    holdings: encumbrance.Holdings = {body.id: []} if stripped else {}
    speed = encumbrance.party_speed(ctx)

    def merit(who: Creature) -> tuple[int, bool, int]:
        after = encumbrance.load_of(ctx, who, holdings, body)
        keeps_magic = encumbrance.load_of(ctx, who).stops_magic or not after.stops_magic
        return min(speed, after.explore), keeps_magic, after.explore

    able = [who for who in reversed(ctx.walkers) if encumbrance.load_of(ctx, who, holdings, body).explore]
    return max(able, key=merit, default=None)


def lift(ctx: Context, body: Creature, bearer: Creature) -> None:
    before = encumbrance.party_speed(ctx)
    load = encumbrance.load_of(ctx, bearer)
    body.carried_by = bearer.id
    bring_bodies(ctx)
    after = encumbrance.party_speed(ctx)
    key = "carry.lifts" if after != before else "carry.lifts_easily"
    ctx.emit(key, rule="load.beyond", who=bearer.name, body=body.name, before=before, after=after)
    encumbrance.warn_if_silenced(ctx, bearer, load)


def needs_carrying(ctx: Context, who: Creature) -> bool:
    """Whether they are down but alive, and neither carried already nor left on purpose."""
    return not (who.death or who.carried_by or who.abandoned or ctx.is_able(who))


def tend_the_fallen(ctx: Context) -> None:
    """Pick up anyone who has just fallen and still breathes, leaving their gear if need be."""
    for body in ctx.state.party:
        if not needs_carrying(ctx, body):
            continue
        bearer = bearer_for(ctx, body)
        if not bearer and (bearer := bearer_for(ctx, body, stripped=True)):
            stripping.strip(ctx, body, bearer)
        if bearer:
            lift(ctx, body, bearer)
        else:
            body.abandoned = True
            ctx.emit("carry.cannot", rule="load.beyond", tone="warning", alert=True, body=body.name)


def remember_hands(ctx: Context) -> None:
    """Note what each member holds as a fight begins, for `recover_hands`."""
    for who in ctx.walkers:
        who.habit = [item.id for item in inventory.held(who)]


def recover_hands(ctx: Context) -> None:
    """After a fight, take up again what was in hand before it, wherever in view it fell."""
    in_view = lighting.field_of_view(ctx)
    recovered = []
    for who in ctx.walkers:
        for item_id in who.habit:
            if found := inventory.find_item([who], item_id):
                _, stowed = found
                if stowed.slot != "hands":
                    inventory.take_in_hand(ctx, who, who.items, stowed)
                continue
            for at, pile in sorted(ctx.here.piles.items()):
                item = next((item for item in pile if item.id == item_id), None)
                if item and in_view.covers(at):
                    taken = inventory.pick_up(ctx, at, item, 1)
                    inventory.hold(ctx, who, taken)
                    recovered.append(inventory.name_of(ctx, taken))
    for who in ctx.state.party:
        who.habit = []
    if recovered:
        ctx.emit("hands.recovered", tone="quiet", items=listed(recovered))


def rescue_essentials(ctx: Context, reach: int) -> None:
    """Pick up the party's map, or its only light, if it lies in view because its bearer fell."""
    for at, pile in sorted(ctx.here.piles.items()):
        for item in list(pile):
            was_alight = item.lit_until or item.burnt
            needed = item.leaf or (was_alight and not lighting.carried_lights(ctx))
            if needed and distance(at, ctx.leader.at) <= reach and lighting.field_of_view(ctx).covers(at):
                who = torches.best_holder(ctx, item)
                inventory.hold(ctx, who, inventory.pick_up(ctx, at, item, 1))
                ctx.emit("hands.rescued", who=who.name, item=inventory.name_of(ctx, item))
