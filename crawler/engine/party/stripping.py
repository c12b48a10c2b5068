"""Taking the gear off someone who is too heavy to carry, and putting it back when they can stand."""

from collections.abc import Iterator

from crawler.core.geometry import neighbours
from crawler.core.phrase import listed
from crawler.engine.items import inventory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item, Stripped

RULE = "load.beyond"


def strip(ctx: Context, body: Creature, bearer: Creature) -> None:
    """Set down all that they have, marked as theirs, and stop the party to decide what to take."""
    names = listed(inventory.names_of(ctx, body.items))
    for item in list(body.items):
        item.stripped = Stripped(body.id, item.slot)
        inventory.set_aside(ctx, bearer.at, inventory.remove(ctx, body.items, item))
    body.stripped = True
    if ctx.on_a_map:
        ctx.emit("carry.stripped", rule=RULE, tone="warning", alert=True, body=body.name)
        ctx.emit("gear.left", rule=RULE, tone="warning", who=body.name, items=names)
    else:
        heir = ctx.leader.name
        ctx.emit("gear.handed_over", rule=RULE, alert=True, who=body.name, heir=heir, items=names)


def _stores_at_hand(ctx: Context) -> Iterator[list[Item]]:
    """The packs of those present, and the piles beside the party or else the baggage and the strongbox."""
    yield from (other.items for other in ctx.company)
    if ctx.on_a_map:
        near = {at for other in ctx.walkers for at in (other.at, *neighbours(other.at))}
        yield from (ctx.here.piles[at] for at in sorted(near) if at in ctx.here.piles)
        return
    yield ctx.state.journey.baggage
    if ctx.state.home:
        yield ctx.state.town.strongbox


def _put_back(ctx: Context, who: Creature, item: Item) -> None:
    """Return an item to where they had it, unless something else has taken its place."""
    assert item.stripped
    slot = item.stripped.slot
    item.stripped = None
    kind = ctx.kind_of(item)
    fits_hands = slot == "hands" and not inventory.in_the_way(ctx.rules, who, kind)
    fits_body = slot == "worn" and not (kind.armour and inventory.armour_worn(ctx.rules, who))
    if item.count == 1 and (fits_hands or fits_body):
        item.slot = slot
        who.items.append(item)
    else:
        inventory.give(ctx.rules, who, item)


def return_gear(ctx: Context) -> None:
    """Give those who are on their feet again whatever of theirs is at hand, and in nobody's use."""
    for who in ctx.walkers:
        if not who.stripped:
            continue
        theirs = [
            (store, item)
            for store in _stores_at_hand(ctx)
            for item in store
            if item.stripped and item.stripped.who == who.id and item.slot not in ("hands", "worn")
        ]
        if not theirs:
            continue
        names = listed(inventory.names_of(ctx, (item for _, item in theirs)))
        ctx.emit("gear.returned", rule=RULE, who=who.name, items=names)
        for store, item in theirs:
            _put_back(ctx, who, inventory.remove(ctx, store, item))
        if ctx.on_a_map:
            ctx.here.piles = {at: pile for at, pile in ctx.here.piles.items() if pile}
