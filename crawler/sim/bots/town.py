"""Between trips: selling, healing, training, recruiting and buying."""

from collections.abc import Callable, Iterator

from crawler.core.clock import HOUR
from crawler.sim.bots import upkeep
from crawler.sim.bots.bot_state import BotState, may_be_quest_item, quote_details
from crawler.sim.seat import Gear, Member, Option
from crawler.sim.settings import settings


def _train(bot: BotState) -> bool:
    """Points go round its favourites in turn."""
    wishes = settings().shopping.training

    def subject(option: Option) -> tuple[int, str]:
        return option.command["who"], option.command.get("skill") or option.command["attribute"]

    def rank(option: Option) -> tuple[bool, int]:
        return subject(option)[1] not in wishes, bot.trained[subject(option)]

    if best := min(bot.seat.options("train"), key=rank, default=None):
        bot.trained[subject(best)] += 1
        return bot.seat.send(best.command)
    return bot.do_first("learn")


def _recruit(bot: BotState) -> bool:
    """The hardiest who is waiting."""
    options = bot.seat.options("recruit") if len(bot.view.party) < bot.party_size else []
    best = max(options, key=lambda option: int(str(option.quote.label.params["hp"])), default=None)
    return bool(best and bot.seat.send(best.command))


def _is_rich(bot: BotState) -> bool:
    return bot.view.bank >= settings().shopping.rich


def _recover(bot: BotState) -> bool:
    if bot.may_try("rest", 2) and bot.do("rest"):
        return True
    return _is_rich(bot) and bot.may_try("cure", len(bot.view.party)) and bot.do_first("cure")


def _identify(bot: BotState) -> bool:
    return any(
        bot.do("decipher", item=gear.id) or (_is_rich(bot) and bot.do("consult", item=gear.id))
        for gear in bot.seat.packs
        if gear.magic and bot.may_try(("identify", gear.id), 2)
    )


def _buy(bot: BotState, kind: str, lacking: int = 1) -> bool:
    """One at a time, so that each goes to whoever it slows least."""
    most = settings().shopping.first_lights
    return lacking > 0 and bot.may_try(("buy", kind), most) and bot.do("buy", kind=kind, count=1)


def _buy_light(bot: BotState) -> bool:
    """A lantern, when flames keep blowing out or once there is money, since oil is lighter than torches."""
    shop = settings().shopping
    if lantern := next((gear for gear in bot.seat.packs if gear.fuel), None):
        return _buy(bot, lantern.fuel, shop.light_hours * HOUR - upkeep.light_left(bot))
    if (bot.blowouts >= shop.blowouts or _is_rich(bot)) and _buy(bot, shop.lantern):
        return True
    return _buy(bot, shop.torch, shop.first_lights - bot.count(shop.torch))


def _buy_gear(bot: BotState) -> bool:
    shop = settings().shopping
    tools = shop.tools | (shop.later_tools if _is_rich(bot) else {})
    if any(not bot.has_tool(tool) and _buy(bot, kind) for tool, kind in tools.items()):
        return True
    if _buy(bot, shop.food, shop.rations - _rations(bot)):
        return True
    spare = bot.view.bank > shop.reserve and bot.personality.wary
    return spare and any(_buy(bot, kind, count - bot.count(kind)) for kind, count in shop.remedies.items())


def _rations(bot: BotState) -> int:
    return sum(gear.number for gear in bot.seat.packs if gear.food)


def _improve_armour(bot: BotState, who: Member) -> bool:
    """The next suit up, unless it would slow the party too much or stop a spell."""
    shop = settings().shopping
    own = [g for g in bot.seat.packs if g.owner == who.id and g.armour]
    worn = next((gear.armour for gear in own if gear.slot == "worn"), "")
    better = (
        shop.armour[shop.armour.index(worn) + 1 :] if worn in shop.armour else [] if worn else shop.armour
    )
    for gear in (gear for gear in own if gear.slot != "worn" and gear.common):
        if gear.armour in better and bot.do("stow", item=gear.id, slot="worn"):
            return True
        if bot.do("sell", item=gear.id):
            return True
    option = bot.quote("buy", kind=better[0], who=who.id) if better and _is_rich(bot) else None
    if not option or not bot.may_try(("armour", who.id)):
        return False
    facts = quote_details(option)
    speed = (facts.get("speed") or facts["speed_same"])["after"]
    return "stops_magic" not in facts and speed >= shop.brisk and bot.seat.send(option.command)


def _line_up(bot: BotState) -> bool:
    """The hardiest in front."""
    party = bot.view.party
    wanted = sorted(party, key=lambda who: -who.max_hp)
    return any(
        who is not party[rank] and bot.do("order", who=who.id, rank=rank + 1)
        for rank, who in enumerate(wanted)
    )


def _surplus(bot: BotState, gear: Gear) -> int:
    """How many of a stack would only take up room."""
    shop = settings().shopping
    if gear.slot in ("worn", "hands") or gear.bulk == "none" or may_be_quest_item(gear) or gear.book:
        return 0
    if gear.magic:
        wanted = any(bot.is_for(spell, use) for spell in gear.spells for use in ("heal", "attack"))
        return 0 if wanted else gear.number
    if gear.food:
        return _rations(bot) - shop.rations
    if gear.kind == shop.torch and any(other.fuel for other in bot.seat.packs):
        return bot.count(gear.kind) - shop.spare_torches
    single = gear.fuel or (gear.tools and not (gear.supply or gear.weapon or "fire" in gear.tools))
    return (
        bot.count(gear.kind) - shop.remedies.get(gear.kind, 1) if single or gear.kind in shop.remedies else 0
    )


def _store_surplus(bot: BotState) -> bool:
    spare = ((gear, min(gear.number, _surplus(bot, gear))) for gear in bot.seat.packs)
    return any(count > 0 and bot.do("store", item=gear.id, count=count) for gear, count in spare)


def share_out_load(bot: BotState) -> bool:
    """Hands things from the slowest to whoever has room, and stores what still holds the party back."""
    speeds = bot.seat.speeds()
    shop = settings().shopping
    slowest = min(speeds.values(), default=shop.brisk)
    if slowest >= shop.brisk:
        return False
    loose = [gear for gear in bot.seat.packs if gear.slot not in ("worn", "hands") and gear.bulk != "none"]
    loose = [gear for gear in loose if speeds.get(gear.owner) == slowest and not gear.book]
    loose.sort(key=lambda gear: gear.bulk != "oversized")
    for gear in (gear for gear in loose if not (gear.weapon or gear.ammunition)):
        for who in sorted((who for who in speeds if speeds[who] > slowest), key=lambda who: -speeds[who]):
            option = bot.quote("give", item=gear.id, to=who, count=1)
            if (
                option
                and "stops_magic" not in quote_details(option)
                and bot.may_try(("give", gear.kind, who), 2)
            ):
                return bot.seat.send(option.command)
    idle = [
        gear
        for gear in loose
        if not slowest or not (may_be_quest_item(gear) or gear.tools or gear.light_feet)
    ]
    return slowest < bot.personality.slowest and any(bot.do("store", item=gear.id) for gear in idle)


def chores(bot: BotState) -> Iterator[bool]:
    """Yields after each command."""
    round_of_town: tuple[Callable[[], bool], ...] = (
        lambda: bot.do("sell_spoils"),
        lambda: _train(bot),
        lambda: _recover(bot),
        lambda: _recruit(bot),
        lambda: _identify(bot),
        lambda: _is_rich(bot) and bot.may_try("rumour") and bot.do("rumour"),
        lambda: bot.may_try("restock") and bot.do("restock"),
        lambda: _buy_light(bot),
        lambda: _buy_gear(bot),
        lambda: _store_surplus(bot),
        lambda: share_out_load(bot),
        lambda: bot.personality.wary and any(_improve_armour(bot, who) for who in bot.view.party),
        lambda: share_out_load(bot),
        lambda: _line_up(bot),
        lambda: bot.may_try("prepare") and bot.do("prepare"),
    )
    for chore in round_of_town:
        while chore():
            yield True
