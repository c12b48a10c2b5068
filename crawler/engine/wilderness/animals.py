"""Mules and horses: what they carry, and whom."""

from fractions import Fraction
from math import ceil

from msgspec.structs import replace

from crawler.content.region import Animal
from crawler.core.phrase import listed, say
from crawler.engine.creatures import conditions
from crawler.engine.items import encumbrance, inventory, quest_items
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.item import Item
from crawler.engine.town import expenses

MOUNTED = "mounted"


def owned(ctx: Context) -> list[Animal]:
    return [ctx.tuning.wilds.animals[kind] for kind in ctx.state.journey.animals]


def are_at_hand(ctx: Context) -> bool:
    """Rule `load.animals`: while the party is on a level, they wait at the way out."""
    if not ctx.on_a_map:
        return True
    at = ctx.leader.at
    return at in ctx.site.stairs and not ctx.site.stairs[at] and not ctx.state.fight


def check_at_hand(ctx: Context) -> None:
    if not are_at_hand(ctx):
        raise Refused("animals_outside")


def capacity(ctx: Context) -> int:
    """How many ordinary items the animals can carry."""
    per_cent = 100
    if expenses.employs(ctx, "teamster"):
        per_cent += ctx.tuning.wilds.teamster
    return sum(animal.items for animal in owned(ctx)) * per_cent // 100


def _room_for_one(ctx: Context, item: Item) -> Fraction:
    """The room that one of a stack takes, in ordinary items."""
    kind = ctx.kind_of(item)
    sizes = {
        "none": Fraction(),
        "item": Fraction(1, kind.bundle),
        "coin": Fraction(1, ctx.tuning.coins_a_purse),
    }
    return sizes.get(kind.bulk, Fraction(ctx.tuning.wilds.oversized_items * kind.heft))


def baggage_size(ctx: Context) -> Fraction:
    """How many ordinary items' room the baggage takes."""
    return sum((_room_for_one(ctx, item) * item.count for item in ctx.state.journey.baggage), Fraction())


def fits(ctx: Context, item: Item) -> int:
    """How many of a stack the animals have room for."""
    if not ctx.state.journey.animals:
        return 0
    each = _room_for_one(ctx, item)
    if not each:
        return item.count
    room_left = capacity(ctx) - baggage_size(ctx)
    return max(0, min(item.count, room_left // each))


def load(ctx: Context, item: Item) -> None:
    item.slot = "pack"
    inventory.add(ctx.state.journey.baggage, item)


def stow_anywhere(ctx: Context, kind: str, count: int) -> None:
    """New goods go on the animals, and the rest on whoever each slows least."""
    if loaded := fits(ctx, Item(0, kind, count)):
        load(ctx, Item(ctx.new_id(), kind, loaded))
    for _ in range(count - loaded):
        item = Item(ctx.new_id(), kind)
        inventory.give(ctx.rules, encumbrance.best_bearer(ctx, item, {}, least_speed=0) or ctx.leader, item)


def unload_excess(ctx: Context) -> None:
    """In town: what the animals can no longer carry goes into the strongbox."""
    baggage = ctx.state.journey.baggage
    while baggage and (baggage_size(ctx) > capacity(ctx) or not ctx.state.journey.animals):
        item = baggage[-1]
        each = _room_for_one(ctx, item)
        over = ceil((baggage_size(ctx) - capacity(ctx)) / each) if each else item.count
        part = inventory.remove(ctx, baggage, item, over)
        ctx.emit("home.stored", rule="wild.travel", item=inventory.name_of(ctx, part))
        inventory.add(ctx.state.town.strongbox, part)


def is_heavy_treasure(ctx: Context, item: Item) -> bool:
    """Whether it is for the animals to carry. What the adventure needs stays with the party."""
    is_haul = item.loot and ctx.kind_of(item).treasure and not quest_items.is_needed(ctx, item.kind)
    return is_haul and _room_for_one(ctx, item) > 0


def load_treasure(ctx: Context, rule: str = "wild.travel") -> None:
    """Move the treasure that weighs anything from the party to the animals, the slowest member's first."""
    loaded = []
    for who in sorted(ctx.company, key=lambda who: encumbrance.load_of(ctx, who).explore):
        for item in list(who.items):
            if is_heavy_treasure(ctx, item) and (count := fits(ctx, item)):
                part = inventory.remove(ctx, who.items, item, count)
                loaded.append(part)
                # The baggage gets a copy, since its stacks grow and the log must count each part once.
                load(ctx, replace(part))
    if loaded:
        ctx.emit("wild.loaded", rule=rule, items=listed(inventory.names_of(ctx, loaded)))


def riding_miles(ctx: Context) -> int:
    """Miles a day on the slowest mount that is needed, or 0 unless there is a saddle for everyone."""
    paces = sorted((animal.miles for animal in owned(ctx) if animal.miles), reverse=True)
    return paces[len(ctx.company) - 1] if 0 < len(ctx.company) <= len(paces) else 0


def mount_up(ctx: Context) -> None:
    """The front of the file takes the horses that will stand a fight."""
    warhorses = [animal for animal in owned(ctx) if animal.brave]
    for who in ctx.walkers[: len(warhorses)]:
        conditions.afflict(ctx, who, MOUNTED, say("name.horse"))
