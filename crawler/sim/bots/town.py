"""Between trips: selling, training, healing, recruiting, and choosing where to go next."""

from collections.abc import Callable, Generator

from crawler.sim.bots import packing, planning, shopping
from crawler.sim.bots.bot_state import BotState, TripState, Urgency
from crawler.sim.seat import Option
from crawler.sim.settings import settings


def prepare_trip(bot: BotState) -> Generator[bool, None, bool]:
    """Gives the commands of one visit to town, and yields after each.

    Returns whether the party is ready to set out for `bot.trip.site`.
    """
    bot.trip = TripState()
    bot.urgency = Urgency.ROUTINE
    for chore in _CHORES:
        while chore(bot):
            yield True
    while not (trips := bot.seat.options("delve")):
        if not (bot.do("rest") or packing.share_out_load(bot)):
            return False
        yield True
    entrances = {option.command.get("site", ""): option.quote.at for option in trips}
    destination = _choose_site(bot, list(entrances))
    if not destination:
        yield bot.do("retire")
        return False
    site, urgency = destination
    if site and bot.do("provision", site=site):
        yield True
    bot.trips_to_site[site] += 1
    bot.trip = TripState(site, entrances[site], urgency)
    return True


def _choose_site(bot: BotState, sites: list[str]) -> tuple[str, Urgency] | None:
    """The site with the easiest goal, and that goal's urgency. None if it is time to retire."""
    for site in sites:
        bot.trips_to_site.setdefault(site, 0)
    while True:
        urgencies = {site: planning.site_urgency(bot, site) for site in sites}
        easiest = min(sites, key=lambda site: urgencies[site])
        if urgencies[easiest] < Urgency.NEVER:
            return easiest, urgencies[easiest]
        if not planning.start_afresh(bot):
            return None


def _sell_spoils(bot: BotState) -> bool:
    return bot.do("sell_spoils")


def _train(bot: BotState) -> bool:
    """Spends points on its favourite skills and attributes in turn, and then learns spells."""
    favourites = settings().shopping.training

    def subject(option: Option) -> tuple[int, str]:
        return option.command["who"], option.command.get("skill") or option.command["attribute"]

    def rank(option: Option) -> tuple[bool, int]:
        who, what = subject(option)
        return what not in favourites, bot.trained[who, what]

    if best := min(bot.seat.options("train"), key=rank, default=None):
        bot.trained[subject(best)] += 1
        return bot.seat.send(best.command)
    return bot.do_first("learn")


def _recover(bot: BotState) -> bool:
    if bot.may_try("rest", settings().tries.rest) and bot.do("rest"):
        return True
    return shopping.is_rich(bot) and bot.may_try("cure", len(bot.view.party)) and bot.do_first("cure")


def _recruit(bot: BotState) -> bool:
    """Fills an empty place in the party with the hardiest who is waiting."""
    if len(bot.members) >= bot.party_size:
        return False
    options = bot.seat.options("recruit")
    best = max(options, key=lambda option: int(str(option.quote.label.params["hp"])), default=None)
    return best is not None and bot.seat.send(best.command)


def _hire_porter(bot: BotState) -> bool:
    shop = settings().shopping
    if not bot.has_habit("load") or not shopping.is_rich(bot) or len(bot.seat.retainers()) >= shop.porters:
        return False
    return bot.may_try("hire", settings().tries.hire) and bot.do("hire", role=shop.porter)


def _identify(bot: BotState) -> bool:
    for gear in bot.seat.packs:
        if not gear.magic or not bot.may_try(("identify", gear.id), settings().tries.identify):
            continue
        if bot.do("decipher", item=gear.id) or (shopping.is_rich(bot) and bot.do("consult", item=gear.id)):
            return True
    return False


def _buy_rumour(bot: BotState) -> bool:
    return shopping.is_rich(bot) and bot.may_try("rumour") and bot.do("rumour")


def _restock(bot: BotState) -> bool:
    return bot.may_try("restock") and bot.do("restock")


def _set_marching_order(bot: BotState) -> bool:
    """Puts the hardiest in front."""
    party = bot.view.party
    retainers = bot.seat.retainers()
    for rank, who in enumerate(sorted(party, key=lambda who: (who.id in retainers, -who.max_hp))):
        if who is not party[rank] and bot.do("order", who=who.id, rank=rank + 1):
            return True
    return False


def _prepare_spells(bot: BotState) -> bool:
    return bot.may_try("prepare") and bot.do("prepare")


_CHORES: tuple[Callable[[BotState], bool], ...] = (
    _sell_spoils,
    _train,
    _recover,
    _recruit,
    _identify,
    _buy_rumour,
    _restock,
    shopping.buy_light,
    shopping.buy_gear,
    _hire_porter,
    packing.store_surplus,
    packing.share_out_load,
    shopping.improve_armour,
    packing.share_out_load,
    _set_marching_order,
    _prepare_spells,
)
"""In this order. Each is repeated until it has nothing more to do."""
