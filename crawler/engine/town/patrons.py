"""Rule `town.patron`: the price that an adventure's patron pays for having it brought to an end."""

from crawler.content.items import COPPER_A_SILVER
from crawler.engine.items.money import money
from crawler.engine.model.context import Context

PAID = "patron-paid"


def pay_if_earned(ctx: Context) -> None:
    """At the first homecoming after any ending."""
    state = ctx.state
    patron = ctx.adventure.patron
    if not patron or not state.endings or PAID in state.flags:
        return
    state.flags = sorted({*state.flags, PAID})
    copper = patron.price * COPPER_A_SILVER
    state.bank += copper
    if patron.thanks:
        ctx.emit("prose", tone="prose", text=patron.thanks)
    ctx.emit("patron.paid", rule="town.patron", tone="good", patron=patron.name, price=money(copper))
