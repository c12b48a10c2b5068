"""Between trips: selling, healing, training, recruiting and buying."""

from collections.abc import Callable, Iterator

from crawler.core.clock import HOUR
from crawler.sim.bots import upkeep
from crawler.sim.bots.mind import Mind, details, is_keepsake
from crawler.sim.seat import Member, Option
from crawler.sim.settings import settings


def _train(mind: Mind) -> bool:
    wishes = settings().shopping.training

    def rank(option: Option) -> tuple[int, int]:
        what = option.command.get("skill") or option.command.get("attribute")
        return mind.trip.tries["train", option.command["who"], what], wishes.index(
            what
        ) if what in wishes else len(wishes)

    if best := min(mind.seat.options("train"), key=rank, default=None):
        mind.may(("train", best.command["who"], best.command.get("skill") or best.command.get("attribute")))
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
    unknown = [gear.id for gear in mind.seat.packs if gear.magic and mind.may(("identify", gear.id), 2)]
    return any(
        mind.do("decipher", item=item) or (_is_rich(mind) and mind.do("consult", item=item))
        for item in unknown
    )


def _buy(mind: Mind, kind: str, count: int = 1) -> bool:
    return (
        count > 0
        and mind.may(("buy", kind), settings().shopping.first_lights)
        and mind.do("buy", kind=kind, count=1)
    )


def _buy_light(mind: Mind) -> bool:
    """A lantern, when flames keep blowing out or once there is money, since oil is lighter than torches."""
    shop = settings().shopping
    lantern = next((gear for gear in mind.seat.packs if gear.fuel), None)
    if not lantern and (mind.blowouts >= shop.blowouts or _is_rich(mind)) and _buy(mind, shop.lantern):
        return True
    if not lantern:
        return _buy(mind, shop.torch, shop.first_lights - mind.count(shop.torch))
    for gear in mind.seat.packs:
        spare = (
            min(gear.number, mind.count(shop.torch) - shop.spare_torches) if gear.kind == shop.torch else 0
        )
        if spare > 0 and mind.do("store", item=gear.id, count=spare):
            return True
    return _buy(mind, lantern.fuel, shop.light_hours * HOUR - upkeep.light_left(mind))


def _buy_gear(mind: Mind) -> bool:
    shop = settings().shopping
    tools = shop.tools | (shop.later_tools if _is_rich(mind) else {})
    if any(not mind.has_tool(tool) and _buy(mind, kind) for tool, kind in tools.items()):
        return True
    spare = mind.view.bank > shop.reserve and mind.temper.wary
    return spare and any(_buy(mind, kind, count - mind.count(kind)) for kind, count in shop.remedies.items())


def _improve_armour(mind: Mind, who: Member) -> bool:
    """Buys the next suit up, and wears it unless it would slow the party too much or stop a spell."""
    suits, own = (
        settings().shopping.armour,
        [gear for gear in mind.seat.packs if gear.owner == who.id and gear.armour],
    )
    worn = next((gear.armour for gear in own if gear.slot == "worn"), "")
    grade = suits.index(worn) if worn in suits else len(suits) if worn else -1
    for gear in (gear for gear in own if gear.slot != "worn" and gear.common):
        option = mind.quote("stow", item=gear.id, slot="worn")
        if option and gear.armour in suits[grade + 1 :]:
            facts = details(option)
            speed = facts.get("speed") or facts["speed_same"]
            if "stops_magic" not in facts and speed["after"] >= settings().shopping.least_speed:
                return mind.seat.send(option.command)
            mind.misfits.add((who.id, gear.armour))
        if mind.do("sell", item=gear.id):
            return True
    better = suits[grade + 1 : grade + 2]
    if not better or (who.id, better[0]) in mind.misfits or not _is_rich(mind):
        return False
    return mind.may(("armour", who.id)) and mind.do("buy", kind=better[0], who=who.id)


def _line_up(mind: Mind) -> bool:
    """The hardiest in front."""
    party = mind.view.party
    wanted = sorted(party, key=lambda who: -who.max_hp)
    return any(
        who is not party[rank] and mind.do("order", who=who.id, rank=rank + 1)
        for rank, who in enumerate(wanted)
    )


def unburden(mind: Mind) -> bool:
    """Puts by the bulkiest thing that is not in use, while the party is too slow to be of any use."""
    if mind.view.speed >= settings().shopping.least_speed:
        return False
    spare = [gear for gear in mind.seat.packs if gear.slot not in ("worn", "hands") and gear.bulk != "none"]
    spare.sort(key=lambda gear: (is_keepsake(gear), bool(gear.tools), gear.bulk != "oversized", -gear.number))
    for gear in spare:
        for who in mind.standing:
            option = mind.quote("give", item=gear.id, to=who.id)
            speed = details(option).get("speed") if option else None
            if option and speed and speed["after"] > speed["before"] and "stops_magic" not in details(option):
                return mind.seat.send(option.command)
    idle = [
        gear
        for gear in spare
        if not (is_keepsake(gear) or gear.tools or gear.light_feet) or not mind.view.speed
    ]
    return any(mind.do("store", item=gear.id) for gear in idle)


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
        lambda: mind.temper.wary and any(_improve_armour(mind, who) for who in mind.view.party),
        lambda: unburden(mind),
        lambda: _line_up(mind),
        lambda: mind.may("prepare") and mind.do("prepare"),
    )
    for chore in round_of_town:
        while chore():
            yield True
