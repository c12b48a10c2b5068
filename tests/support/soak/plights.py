"""Hard states that random play seldom walks into, and the requests that put a party in each.

They are all commands, so a game's history still repeats it.
"""

import random
from collections.abc import Callable, Iterator

from crawler.core.clock import DAY, MINUTE
from crawler.engine.items import encumbrance
from crawler.engine.model.context import Context
from crawler.engine.model.item import Item
from crawler.session.session import Session
from crawler.sim.bots import make_bot
from crawler.sim.seat import BotSeat
from tests.support.soak.ledger import Request

HEAVY = "rope"
MOST_HEAVY = 100
LATE_FLAGS = 40
"""A game counts as late once so many flags are set, which takes the careful bot to the campaign's depths."""
MOST_BOT_COMMANDS = 2500


def _take_to_the_road(ctx: Context, rng: random.Random) -> Iterator[Request]:
    if ctx.on_a_map:
        first = next(iter(ctx.sites.values()))
        yield {"do": "ref.teleport", "level": first.id, "at": first.start}
        yield {"do": "stairs"}
    if ctx.state.home:
        yield {"do": "roam"}
    if ctx.land:
        yield {"do": "travel", "to": rng.choice(list(ctx.land.sites))}


def _starve(ctx: Context, rng: random.Random) -> Iterator[Request]:
    """They keep their water, or not: thirst kills long before hunger."""
    wants = rng.choice([("food",), ("food", "water")])
    for who in list(ctx.state.party):
        for item in [item for item in who.items if ctx.kind_of(item).sustains in wants]:
            yield {"do": "drop", "item": item.id}
    for _ in range(rng.randint(2, 6)):
        yield {"do": "ref.clock", "minutes": DAY // MINUTE}


def _wound(ctx: Context, rng: random.Random) -> Iterator[Request]:
    """The leader is left standing, with one hit point."""
    for number, who in enumerate(ctx.walkers):
        left = rng.choice([1, 0, -1]) if number else 1
        if who.hp > left:
            yield {"do": "ref.wound", "who": who.id, "points": who.hp - left}


def _overload(ctx: Context, rng: random.Random) -> Iterator[Request]:
    """Most can just walk, so that one thing more stops them. Sometimes one of them cannot."""
    for who in ctx.walkers:
        more = [Item(0, HEAVY, count) for count in range(1, MOST_HEAVY)]
        room = sum(bool(encumbrance.load_of(ctx, who, {who.id: [*who.items, item]}).explore) for item in more)
        if count := room + rng.choice([0, 0, 0, 1]):
            yield {"do": "ref.give", "kind": HEAVY, "who": who.id, "count": count}


PLIGHTS: dict[str, Callable[[Context, random.Random], Iterator[Request]]] = {
    "on the road": _take_to_the_road,
    "overloaded": _overload,
    "starving": _starve,
    "wounded": _wound,
}


def play_until_late(session: Session, rng: random.Random) -> None:
    """A bot plays some expeditions first, which leaves flags set, lairs emptied and a long history."""
    bot = make_bot("careful", BotSeat(session), rng.getrandbits(32))
    flags = rng.randint(LATE_FLAGS, 2 * LATE_FLAGS)
    for _ in range(MOST_BOT_COMMANDS):
        if session.over or len(session.ctx.state.flags) >= flags or not bot.act():
            return


def suffered(ctx: Context) -> list[str]:
    """The hard states that a game is in now, however it came by them."""
    living = [who for who in ctx.state.party if not who.death]
    states = {
        "on the road": ctx.state.abroad,
        "overloaded": ctx.walkers and not encumbrance.party_speed(ctx),
        "starving": any(who.needs.wasted for who in living),
        "wounded": any(who.hp <= 0 for who in living),
        "late": len(ctx.state.flags) >= LATE_FLAGS,
    }
    return [name for name, holds in states.items() if holds]
