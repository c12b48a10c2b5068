"""The company's money: board, wages and shares."""

from crawler.core.clock import DAY
from crawler.engine.items.money import money
from crawler.engine.model.command import Unaffordable
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Service
from crawler.engine.party import followers
from crawler.engine.town import facilities
from crawler.engine.town.facilities import copper


def check_affordable(ctx: Context, price: int) -> None:
    """Refuse whatever the company cannot afford."""
    if price > ctx.state.bank:
        raise Unaffordable("cannot_afford", price=money(price), purse=money(ctx.state.bank))


def board(ctx: Context) -> int:
    """The price of one day at the inn and its stable. Retainers keep themselves."""
    beds = copper(facilities.building(ctx, "inn").price or 0) * len(ctx.adventurers)
    return beds + copper(ctx.tuning.wilds.stabling) * len(ctx.state.journey.animals)


def hirelings(ctx: Context) -> list[Service]:
    """The terms of all who serve for pay, in the party or in town."""
    below = [who.service for who in ctx.state.party if who.service and not who.death]
    return [service for service in (*below, *ctx.state.town.staff) if not service.spell]


def employs(ctx: Context, role: str) -> bool:
    return any(service.role == role for service in ctx.state.town.staff)


def daily_cost(ctx: Context) -> int:
    """Board and wages for one day."""
    return board(ctx) + sum(service.wage for service in hirelings(ctx))


def pay_wages(ctx: Context) -> int:
    """Pay wages up to today, and return the sum. Whoever cannot be paid takes what there is, and leaves."""
    state = ctx.state
    today = state.clock // DAY
    days = today - state.town.paid_day
    state.town.paid_day = today
    before = state.bank
    for service in hirelings(ctx):
        owed = service.wage * days
        if owed > state.bank:
            ctx.emit("retainer.unpaid", rule="town.retainers", tone="warning", who=service.name)
            followers.discharge(ctx, service)
        state.bank -= min(owed, state.bank)
    return before - state.bank


def pay_shares(ctx: Context, takings: int) -> int:
    """Rule `town.retainers`: pay the hirelings their shares of the takings, and return the sum."""
    shares = sum(ctx.tuning.town.roles[service.role].share for service in hirelings(ctx))
    cut = round(takings * shares / (shares + len(ctx.adventurers))) if shares else 0
    ctx.state.bank -= cut
    return cut


def pay_for_the_dead(ctx: Context, lost: list[Creature]) -> int:
    """Rule `town.retainers`: the kin of one dead hireling in two claim wages. Returns the sum paid."""
    paid = 0
    for who in lost:
        if who.service and who.service.wage and ctx.state.dice.die(2, "town", "town.retainers.kin") == 1:
            claim = min(ctx.state.bank, who.service.wage * ctx.tuning.town.hiring.benefit_days)
            ctx.emit("retainer.kin", rule="town.retainers", tone="warning", who=who.name, price=money(claim))
            ctx.state.bank -= claim
            paid += claim
    return paid
