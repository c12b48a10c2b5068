"""The command that gets a caster's hands ready for a spell."""

from crawler.core.phrase import Phrase, listed, say
from crawler.engine.items import identification, inventory
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import wrestling_holds
from crawler.rules.lotfp.magic import casting_limits


class FreeHands(Command, tag="free_hands"):
    """Rule `magic.hands`: drops what is in the way and takes up a holy symbol, to cast next round."""

    def check(self, ctx: Context) -> None:
        who = ctx.actor
        has_magic = who.spells or any(identification.form_of(ctx, item) == "scroll" for item in who.items)
        is_hindered = casting_limits.items_in_the_way(ctx, who) or casting_limits.symbol_to_take(ctx, who)
        if not has_magic or not is_hindered:
            raise Refused("hands_ready")
        wrestling_holds.check_not_held(who)

    def quote(self, ctx: Context) -> Quote:
        detail: list[str | Phrase] = []
        if dropped := casting_limits.items_in_the_way(ctx, ctx.actor):
            detail.append(say("detail.drops", items=listed(inventory.name_of(ctx, item) for item in dropped)))
        detail.append(say("detail.cast_next_round"))
        drawbacks = {Drawback.DROPS_ITEMS} if dropped else set()
        return Quote(say("option.free_hands"), detail=detail, rule="magic.hands", drawbacks=drawbacks)

    def run(self, ctx: Context) -> None:
        who = ctx.actor
        for item in casting_limits.items_in_the_way(ctx, who):
            inventory.drop(ctx, who, item)
        if symbol := casting_limits.symbol_to_take(ctx, who):
            inventory.take_in_hand(ctx, who, who.items, symbol)
        sheets.round_state(who).fumbled = True
        ctx.emit("magic.frees_hands", rule="magic.hands", who=who.name)
