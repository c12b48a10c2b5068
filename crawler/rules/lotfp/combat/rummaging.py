"""Digging an item out of a pouch or pack during a fight."""

from crawler.engine.items import inventory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.lotfp.characters import sheets


def rummage(ctx: Context, who: Creature) -> None:
    standing = sheets.standing(who)
    standing.acted, standing.aiming = True, 0
    standing.rummaging -= 1
    if not standing.rummaging and (found := inventory.find_item([who], standing.seeking)):
        item = inventory.take_in_hand(ctx, who, who.items, found[1])
        ctx.emit("fight.finds", "fight.item", who=who.name, item=inventory.name_of(ctx, item))
