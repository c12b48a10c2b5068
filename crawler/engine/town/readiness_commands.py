"""Making ready to set out, in one command."""

from typing import NamedTuple

from crawler.core.phrase import Phrase, listed, say
from crawler.engine.items import encumbrance, inventory
from crawler.engine.items.money import money
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.town import days, expenses, facilities, market_commands, readiness


class Shopping(NamedTuple):
    goods: list[tuple[Creature, Item]]
    price: int
    holdings: encumbrance.Holdings
    """What each member would carry afterwards, with their armour on."""


def _shopping(ctx: Context) -> Shopping:
    """What is short is bought as far as the money goes, each thing for whoever it slows least."""
    holdings = {who.id: list(who.items) for who in ctx.walkers}
    for who, suit in readiness.unworn_armour(ctx):
        holdings[who.id] = readiness.in_armour(ctx, who, suit)
    goods = []
    spent = 0
    for shortage in readiness.shortages(ctx):
        if not shortage.kind:
            continue
        price = facilities.price(ctx, shortage.kind)
        for _ in range(shortage.number):
            item = Item(0, shortage.kind)
            bearer = encumbrance.best_bearer(ctx, item, holdings, least_speed=1)
            if bearer and spent + price <= ctx.state.bank:
                holdings[bearer.id].append(item)
                goods.append((bearer, item))
                spent += price
    return Shopping(goods, spent, holdings)


def _preparing(ctx: Context) -> Command | None:
    command = ctx.rules.prepare_command()
    return command if command and command.allowed(ctx) else None


class MakeReady(Command, tag="make_ready"):
    """Buys the fire, light and food that are lacking, puts on unworn armour, and prepares spells."""

    def check(self, ctx: Context) -> None:
        lacks_armour = readiness.unworn_armour(ctx) or readiness.unheld_shields(ctx)
        if _shopping(ctx).goods or lacks_armour or _preparing(ctx):
            return
        raise Refused("cannot_make_ready" if readiness.warnings(ctx) else "all_ready")

    def quote(self, ctx: Context) -> Quote:
        goods, price, holdings = _shopping(ctx)
        detail: list[str | Phrase] = []
        if goods:
            detail.append(say("detail.buys", items=listed(inventory.names_of(ctx, (x for _, x in goods)))))
        for who, suit in readiness.unworn_armour(ctx):
            detail.append(say("detail.puts_on", who=who.name, item=inventory.name_of(ctx, suit)))
        for who, shield in readiness.unheld_shields(ctx):
            detail.append(say("detail.takes_up", who=who.name, item=inventory.name_of(ctx, shield)))
        seconds = 0
        if preparing := _preparing(ctx):
            study = preparing.quote(ctx)
            seconds = study.seconds
            detail.append(say("detail.prepares", spells=study.detail))
            board = days.nights(ctx, ctx.state.clock + seconds) * expenses.daily_cost(ctx)
            if price + board <= ctx.state.bank:
                price += board
            else:
                detail.append(say("detail.bill_unmet"))
        cost = money(price) if price else ""
        quote = Quote(say("option.make_ready"), seconds, detail=detail, rule="town.ready", cost=cost)
        if encumbrance.party_speed(ctx, holdings) == encumbrance.party_speed(ctx):
            return quote
        return encumbrance.with_load(ctx, quote, holdings)

    def run(self, ctx: Context) -> None:
        goods, price, _ = _shopping(ctx)
        loads = [(who, encumbrance.load_of(ctx, who)) for who in ctx.walkers]
        for who, suit in readiness.unworn_armour(ctx):
            inventory.wear(ctx, who, suit)
            ctx.emit("home.wears", rule="town.ready", who=who.name, item=inventory.name_of(ctx, suit))
        for who, shield in readiness.unheld_shields(ctx):
            inventory.take_in_hand(ctx, who, who.items, shield)
            ctx.emit("home.takes_up", rule="town.ready", who=who.name, item=inventory.name_of(ctx, shield))
        for who, item in goods:
            market_commands.hand_over(ctx, who, item.kind, item.count)
        if goods:
            ctx.state.bank -= price
            names = listed(inventory.names_of(ctx, (item for _, item in goods)))
            ctx.emit("home.restocked", rule="town.ready", items=names, price=money(price))
        for who, before in loads:
            encumbrance.warn_if_silenced(ctx, who, before)
        if preparing := _preparing(ctx):
            preparing.run(ctx)
