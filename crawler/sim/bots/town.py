"""Between trips: selling, healing, training, recruiting and buying."""

from collections.abc import Callable, Iterator

from crawler.core.clock import HOUR
from crawler.sim.bots import upkeep
from crawler.sim.bots.bot_state import Mind, details, is_keepsake
from crawler.sim.seat import Gear, Member, Option
from crawler.sim.settings import settings


def _train(mind: Mind) -> bool:
    """Points go round its favourites in turn."""
    wishes = settings().shopping.training

    def subject(option: Option) -> tuple[int, str]:
        return option.command["who"], option.command.get("skill") or option.command["attribute"]

    def rank(option: Option) -> tuple[bool, int]:
        return subject(option)[1] not in wishes, mind.trained[subject(option)]

    if best := min(mind.seat.options("train"), key=rank, default=None):
        mind.trained[subject(best)] += 1
        return mind.seat.send(best.command)
    return mind.do_first("learn")


def _recruit(mind: Mind) -> bool:
    """The hardiest who is waiting."""
    options = mind.seat.options("recruit") if len(mind.view.party) < mind.company else []
    best = max(options, key=lambda option: int(str(option.quote.label.params["hp"])), default=None)
    return bool(best and mind.seat.send(best.command))


def _is_rich(mind: Mind) -> bool:
    return mind.view.bank >= settings().shopping.rich


def _mend(mind: Mind) -> bool:
    if mind.may("rest", 2) and mind.do("rest"):
        return True
    return _is_rich(mind) and mind.may("cure", len(mind.view.party)) and mind.do_first("cure")


def _identify(mind: Mind) -> bool:
    return any(
        mind.do("decipher", item=gear.id) or (_is_rich(mind) and mind.do("consult", item=gear.id))
        for gear in mind.seat.packs
        if gear.magic and mind.may(("identify", gear.id), 2)
    )


def _buy(mind: Mind, kind: str, lacking: int = 1) -> bool:
    """One at a time, so that each goes to whoever it slows least."""
    most = settings().shopping.first_lights
    return lacking > 0 and mind.may(("buy", kind), most) and mind.do("buy", kind=kind, count=1)


def _buy_light(mind: Mind) -> bool:
    """A lantern, when flames keep blowing out or once there is money, since oil is lighter than torches."""
    shop = settings().shopping
    if lantern := next((gear for gear in mind.seat.packs if gear.fuel), None):
        return _buy(mind, lantern.fuel, shop.light_hours * HOUR - upkeep.light_left(mind))
    if (mind.blowouts >= shop.blowouts or _is_rich(mind)) and _buy(mind, shop.lantern):
        return True
    return _buy(mind, shop.torch, shop.first_lights - mind.count(shop.torch))


def _buy_gear(mind: Mind) -> bool:
    shop = settings().shopping
    tools = shop.tools | (shop.later_tools if _is_rich(mind) else {})
    if any(not mind.has_tool(tool) and _buy(mind, kind) for tool, kind in tools.items()):
        return True
    if _buy(mind, shop.food, shop.rations - _rations(mind)):
        return True
    spare = mind.view.bank > shop.reserve and mind.temper.wary
    return spare and any(_buy(mind, kind, count - mind.count(kind)) for kind, count in shop.remedies.items())


def _rations(mind: Mind) -> int:
    return sum(gear.number for gear in mind.seat.packs if gear.food)


def _improve_armour(mind: Mind, who: Member) -> bool:
    """The next suit up, unless it would slow the party too much or stop a spell."""
    shop, own = settings().shopping, [g for g in mind.seat.packs if g.owner == who.id and g.armour]
    worn = next((gear.armour for gear in own if gear.slot == "worn"), "")
    better = (
        shop.armour[shop.armour.index(worn) + 1 :] if worn in shop.armour else [] if worn else shop.armour
    )
    for gear in (gear for gear in own if gear.slot != "worn" and gear.common):
        if gear.armour in better and mind.do("stow", item=gear.id, slot="worn"):
            return True
        if mind.do("sell", item=gear.id):
            return True
    option = mind.quote("buy", kind=better[0], who=who.id) if better and _is_rich(mind) else None
    if not option or not mind.may(("armour", who.id)):
        return False
    facts = details(option)
    speed = (facts.get("speed") or facts["speed_same"])["after"]
    return "stops_magic" not in facts and speed >= shop.brisk and mind.seat.send(option.command)


def _line_up(mind: Mind) -> bool:
    """The hardiest in front."""
    party = mind.view.party
    wanted = sorted(party, key=lambda who: -who.max_hp)
    return any(
        who is not party[rank] and mind.do("order", who=who.id, rank=rank + 1)
        for rank, who in enumerate(wanted)
    )


def _surplus(mind: Mind, gear: Gear) -> int:
    """How many of a stack would only take up room."""
    shop = settings().shopping
    if gear.slot in ("worn", "hands") or gear.bulk == "none" or is_keepsake(gear) or gear.book:
        return 0
    if gear.magic:
        wanted = any(mind.is_for(spell, use) for spell in gear.spells for use in ("heal", "attack"))
        return 0 if wanted else gear.number
    if gear.food:
        return _rations(mind) - shop.rations
    if gear.kind == shop.torch and any(other.fuel for other in mind.seat.packs):
        return mind.count(gear.kind) - shop.spare_torches
    single = gear.fuel or (gear.tools and not (gear.supply or gear.weapon or "fire" in gear.tools))
    return (
        mind.count(gear.kind) - shop.remedies.get(gear.kind, 1) if single or gear.kind in shop.remedies else 0
    )


def _put_by(mind: Mind) -> bool:
    spare = ((gear, min(gear.number, _surplus(mind, gear))) for gear in mind.seat.packs)
    return any(count > 0 and mind.do("store", item=gear.id, count=count) for gear, count in spare)


def unburden(mind: Mind) -> bool:
    """Hands things from the slowest to whoever has room, and stores what still holds the party back."""
    speeds, shop = mind.seat.speeds(), settings().shopping
    slowest = min(speeds.values(), default=shop.brisk)
    if slowest >= shop.brisk:
        return False
    loose = [gear for gear in mind.seat.packs if gear.slot not in ("worn", "hands") and gear.bulk != "none"]
    loose = [gear for gear in loose if speeds.get(gear.owner) == slowest and not gear.book]
    loose.sort(key=lambda gear: gear.bulk != "oversized")
    for gear in (gear for gear in loose if not (gear.weapon or gear.ammunition)):
        for who in sorted((who for who in speeds if speeds[who] > slowest), key=lambda who: -speeds[who]):
            option = mind.quote("give", item=gear.id, to=who, count=1)
            if option and "stops_magic" not in details(option) and mind.may(("give", gear.kind, who), 2):
                return mind.seat.send(option.command)
    idle = [gear for gear in loose if not slowest or not (is_keepsake(gear) or gear.tools or gear.light_feet)]
    return slowest < mind.temper.slowest and any(mind.do("store", item=gear.id) for gear in idle)


def chores(mind: Mind) -> Iterator[bool]:
    """Yields after each command."""
    round_of_town: tuple[Callable[[], bool], ...] = (
        lambda: mind.do("sell_spoils"),
        lambda: _train(mind),
        lambda: _mend(mind),
        lambda: _recruit(mind),
        lambda: _identify(mind),
        lambda: _is_rich(mind) and mind.may("rumour") and mind.do("rumour"),
        lambda: mind.may("restock") and mind.do("restock"),
        lambda: _buy_light(mind),
        lambda: _buy_gear(mind),
        lambda: _put_by(mind),
        lambda: unburden(mind),
        lambda: mind.temper.wary and any(_improve_armour(mind, who) for who in mind.view.party),
        lambda: unburden(mind),
        lambda: _line_up(mind),
        lambda: mind.may("prepare") and mind.do("prepare"),
    )
    for chore in round_of_town:
        while chore():
            yield True
