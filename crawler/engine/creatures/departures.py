"""What becomes of the things that someone holds when they leave play. Every way of leaving comes here.

Whatever they do not take with them goes on the floor, or where there is none, to the strongbox or a
companion. The log says which.
"""

from collections.abc import Iterable
from enum import Enum, auto

from crawler.core.phrase import Phrase, Word, listed
from crawler.engine.items import inventory, quest_items
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.world.region import WILDS

RULE = "load.leaving"


class Leaving(Enum):
    """How monsters leave play, which decides what they take with them."""

    EMPTY_HANDED = auto()
    """They have surrendered, or were sent away."""
    RUNNING = auto()
    """They keep what is their own, except for what the adventure needs."""
    PASSING = auto()
    """They were only passing through, and keep what is their own."""


def _names(ctx: Context, items: Iterable[Item]) -> list[str | Phrase]:
    return listed(inventory.names_of(ctx, items))


def _empty_pockets(ctx: Context, who: Creature) -> list[Item]:
    """Take everything from them. What a spell made is gone, and the rest is returned."""
    items = [item for item in who.items if not ctx.kind_of(item).fleeting]
    who.items = []
    for item in items:
        item.slot = "pack"
    return items


def _lay_down(ctx: Context, who: Creature, items: list[Item]) -> None:
    """Put things on the floor where someone is, which need not be on the party's level."""
    for item in items:
        inventory.add(ctx.state.sites[who.site].piles.setdefault(who.at, []), item)


def _takes_along(ctx: Context, monster: Creature, item: Item, how: Leaving) -> bool:
    if how is Leaving.EMPTY_HANDED:
        return False
    if item.id in monster.plunder:
        # The party never comes back to the ground of an encounter in open country.
        return how is Leaving.PASSING and monster.site == WILDS
    return how is Leaving.PASSING or not quest_items.is_needed(ctx, item.kind)


def monsters_leave(
    ctx: Context, leavers: list[Creature], how: Leaving, name: Word, *, secret: bool = False
) -> None:
    """Settle what some monsters hold, with one line in the log for what is left and one for what is gone."""
    left = []
    gone = []
    for monster in leavers:
        for item in _empty_pockets(ctx, monster):
            if _takes_along(ctx, monster, item, how):
                gone.append(item)
            else:
                left.append((monster, item))
    if left:
        names = _names(ctx, (item for _, item in left))
        ctx.emit("gear.left", rule=RULE, secret=secret, who=name, items=names)
    for monster, item in left:
        _lay_down(ctx, monster, [item])
    # Nobody knows what a passer-by has in their pockets, unless they stole it.
    unseen = how is Leaving.PASSING and not any(monster.plunder for monster in leavers)
    tell_what_is_gone(ctx, name, gone, secret=secret or unseen)


def tell_what_is_gone(ctx: Context, name: Word, items: list[Item], *, secret: bool = False) -> None:
    """Log the things that have left the game with someone."""
    if items:
        ctx.emit("gear.gone", rule=RULE, secret=secret, who=name, items=_names(ctx, items))


def _heir(ctx: Context, leaver: Creature) -> Creature | None:
    """Who takes over a leaver's things: the foremost who is standing, and whom no spell can take away."""

    def unfitness(who: Creature) -> tuple[bool, bool]:
        return bool(who.service and who.service.spell), not ctx.is_able(who)

    living = [who for who in ctx.state.party if who is not leaver and not who.death]
    return min(living, key=unfitness, default=None)


def hand_over(ctx: Context, who: Creature) -> None:
    """Pass all that a member holds to a companion. With nobody left alive, it is lost."""
    items = _empty_pockets(ctx, who)
    heir = _heir(ctx, who)
    if not heir:
        tell_what_is_gone(ctx, who.name, items)
    elif items:
        ctx.emit("gear.handed_over", rule=RULE, who=who.name, heir=heir.name, items=_names(ctx, items))
        for item in items:
            inventory.give(ctx.rules, heir, item)


def leave_everything(ctx: Context, who: Creature) -> None:
    """Find a place for all that someone holds, who has died or is leaving the party."""
    if ctx.state.abroad and who.is_hero:
        hand_over(ctx, who)
        return
    items = _empty_pockets(ctx, who)
    if not items:
        return
    if ctx.state.home and who.is_hero:
        ctx.emit("gear.stored", rule=RULE, who=who.name, items=_names(ctx, items))
        for item in items:
            inventory.add(ctx.state.town.strongbox, item)
        return
    if not who.death:
        names = _names(ctx, items)
        ctx.emit("gear.left", rule=RULE, tone="warning", alert=True, who=who.name, items=names)
    elif who.is_hero:
        ctx.emit("gear.with_the_body", rule=RULE, tone="quiet", who=who.name)
        # Whoever picks their gear up has found it, and can sell it with the other spoils.
        for item in items:
            item.loot = item.loot or not ctx.kind_of(item).treasure
    elif any(quest_items.is_needed(ctx, item.kind) for item in items):
        # The usual spoils are seen on the map, and would only crowd the log of a fight.
        ctx.emit("gear.left", rule=RULE, who=ctx.name(who), items=_names(ctx, items))
    _lay_down(ctx, who, items)
