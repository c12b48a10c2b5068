"""The command that gets a caster's hands ready for a spell."""

from crawler.core.phrase import listed, say
from crawler.engine.items import identification, inventory
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import wrestling_holds
from crawler.rules.lotfp.magic.casting_limits import in_the_way, symbol_to_take


class FreeHands(Command, tag="free_hands"):
    """Drops whatever is in the way of casting, and takes up a holy symbol. They can cast from next round."""

    def check(self, ctx: Context) -> None:
        who = ctx.actor
        has_magic = who.spells or any(identification.form_of(ctx, item) == "scroll" for item in who.items)
        if not has_magic or not (in_the_way(ctx, who) or symbol_to_take(ctx, who)):
            raise Refused("hands_ready")
        wrestling_holds.check_free(who)

    def quote(self, ctx: Context) -> Quote:
        dropped = listed(inventory.name_of(ctx, item) for item in in_the_way(ctx, ctx.actor))
        detail = [say("detail.drops", items=dropped)] * bool(dropped) + [say("detail.cast_next_round")]
        return Quote(say("option.free_hands"), detail=listed(detail), rule="magic.hands")

    def run(self, ctx: Context) -> None:
        who = ctx.actor
        for item in in_the_way(ctx, who):
            inventory.drop(ctx, who, item)
        if symbol := symbol_to_take(ctx, who):
            inventory.take_in_hand(ctx, who, who.items, symbol)
        sheets.standing(who).fumbled = True
        ctx.emit("magic.frees_hands", "magic.hands", who=who.name)
