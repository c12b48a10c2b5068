"""What a caster's hands, load and wounds must allow."""

from crawler.core.phrase import listed, say
from crawler.engine import burden, inventory
from crawler.engine.command import Command, Quote, Refused
from crawler.engine.context import Context
from crawler.engine.magic import vessels
from crawler.engine.state import Creature, Item
from crawler.rules.lotfp import holds, sheets
from crawler.rules.lotfp.tables import tables_of


def _in_the_way(ctx: Context, who: Creature) -> list[Item]:
    """What has to leave their hands before they can cast."""
    tables = tables_of(ctx)
    calling = sheets.class_of(tables, who)
    if calling.magic == "cleric":
        symbol = _symbol_to_take(ctx, who)
        return inventory.in_the_way(ctx.rules, who, ctx.kind_of(symbol)) if symbol else []
    busy = [item for item in inventory.held(who) if ctx.kind_of(item).weapon != tables.spellcraft.staff]
    busy = [item for item in busy if vessels.form_of(ctx, item) != "scroll"]
    busy.sort(key=lambda item: inventory.keeping_order(ctx.rules, item))
    leaving = []
    while (
        inventory.HANDS - sum(ctx.rules.hands_needed(who, ctx.kind_of(item)) for item in busy)
        < calling.casting_hands
    ):
        leaving.append(busy.pop(0))
    return leaving


def _symbol_to_take(ctx: Context, who: Creature) -> Item | None:
    symbols = [item for item in who.items if "symbol" in ctx.kind_of(item).tools]
    is_cleric = sheets.class_of(tables_of(ctx), who).magic == "cleric"
    return symbols[0] if is_cleric and symbols and all(item.slot != "hands" for item in symbols) else None


def check_can_cast(ctx: Context, who: Creature) -> None:
    """Outside a fight there is time to put things down and take them up again."""
    if burden.load_of(ctx, who).stops_magic:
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
    if _in_the_way(ctx, who) or _symbol_to_take(ctx, who):
        raise Refused("symbol_not_held" if _symbol_to_take(ctx, who) else "hands_full", who=who.name)


class FreeHands(Command, tag="free_hands"):
    """Drops whatever is in the way of casting, and takes up a holy symbol. They can cast from next round."""

    def check(self, ctx: Context) -> None:
        who = ctx.actor
        has_magic = who.spells or any(vessels.form_of(ctx, item) == "scroll" for item in who.items)
        if not has_magic or not (_in_the_way(ctx, who) or _symbol_to_take(ctx, who)):
            raise Refused("hands_ready")
        holds.check_free(who)

    def quote(self, ctx: Context) -> Quote:
        dropped = listed(inventory.name_of(ctx, item) for item in _in_the_way(ctx, ctx.actor))
        detail = [say("detail.drops", items=dropped)] * bool(dropped) + [say("detail.cast_next_round")]
        return Quote(say("option.free_hands"), detail=listed(detail), rule="magic.hands")

    def run(self, ctx: Context) -> None:
        who = ctx.actor
        for item in _in_the_way(ctx, who):
            inventory.drop(ctx, who, item)
        if symbol := _symbol_to_take(ctx, who):
            inventory.take_in_hand(ctx, who, who.items, symbol)
        sheets.standing(who).fumbled = True
        ctx.emit("magic.frees_hands", "magic.hands", who=who.name)
