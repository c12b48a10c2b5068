"""What a caster's hands, load and wounds must allow."""

from crawler.engine.items import encumbrance, identification, inventory
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import tables_of


def in_the_way(ctx: Context, who: Creature) -> list[Item]:
    """What has to leave their hands before they can cast."""
    tables = tables_of(ctx)
    calling = sheets.class_of(tables, who)
    if calling.magic == "cleric":
        symbol = symbol_to_take(ctx, who)
        return inventory.in_the_way(ctx.rules, who, ctx.kind_of(symbol)) if symbol else []
    busy = [item for item in inventory.held(who) if ctx.kind_of(item).weapon != tables.spellcraft.staff]
    busy = [item for item in busy if identification.form_of(ctx, item) != "scroll"]
    busy.sort(key=lambda item: inventory.keeping_order(ctx.rules, item))
    leaving = []
    while (
        inventory.HANDS - sum(ctx.rules.hands_needed(who, ctx.kind_of(item)) for item in busy)
        < calling.casting_hands
    ):
        leaving.append(busy.pop(0))
    return leaving


def symbol_to_take(ctx: Context, who: Creature) -> Item | None:
    symbols = [item for item in who.items if "symbol" in ctx.kind_of(item).tools]
    is_cleric = sheets.class_of(tables_of(ctx), who).magic == "cleric"
    return symbols[0] if is_cleric and symbols and all(item.slot != "hands" for item in symbols) else None


def check_can_cast(ctx: Context, who: Creature) -> None:
    """Outside a fight there is time to put things down and take them up again."""
    if encumbrance.load_of(ctx, who).stops_magic:
        raise Refused("too_laden_to_cast", who=who.name)
    if sheets.class_of(tables_of(ctx), who).magic == "cleric" and not inventory.find_tool(
        ctx, "symbol", among=[who]
    ):
        raise Refused("no_symbol", who=who.name)
    if not (fight := ctx.state.fight):
        return
    standing = sheets.standing(who)
    if who.id in fight.hurt:
        raise Refused("hurt_this_round", who=who.name)
    if standing.moved or standing.fumbled:
        raise Refused("casting_takes_round")
    if in_the_way(ctx, who) or symbol_to_take(ctx, who):
        raise Refused("symbol_not_held" if symbol_to_take(ctx, who) else "hands_full", who=who.name)
