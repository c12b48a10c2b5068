"""Rule `fight.advice`: an order that would plainly help is pointed out, once a fight. It is never given.

Like the orders themselves, this goes only by what the party has seen and been told.
"""

from collections.abc import Iterator

from crawler.core.phrase import Phrase, say
from crawler.engine.combat import (
    battle_lines,
    fights,
    foe_choice,
    forming_up,
    movement,
    orders,
    perils,
    roles,
)
from crawler.engine.model.band import BandMemory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.once_only import entry
from crawler.engine.model.order_state import Order

RULE = "fight.advice"

Advice = tuple[Order, Phrase]
"""An order, and why it would help."""


def offer(ctx: Context) -> None:
    """Call this as the player is about to be asked for a move. One piece of advice is enough for a round."""
    fight = fights.current(ctx)
    if fight.advice:
        return
    with ctx.unchanging():
        fresh = (each for each in _candidates(ctx) if _name(each[0]) not in fight.stopped_for)
        found = next(fresh, None)
    if found:
        order, why = found
        fight.stopped_for.append(_name(order))
        fight.advice = order
        ctx.emit("orders.advice", rule=RULE, tone="warning", order=orders.name_of(ctx, order), why=why)


def _name(order: Order) -> str:
    """Holding a door and falling back to one are the same advice."""
    return entry("advice", "door" if order.line else order.kind)


def _candidates(ctx: Context) -> Iterator[Advice]:
    """The most pressing first. A player who has given orders is told only of a blow that is about to fall."""
    if not orders.stands(ctx, "keep_clear", "shoot"):
        yield from _against_a_warned_blow(ctx)
    if not orders.standing(ctx):
        yield from _against_a_burst(ctx)
        yield from _against_a_shooter(ctx)
        yield from _against_numbers(ctx)


def _against_a_warned_blow(ctx: Context) -> Iterator[Advice]:
    for peril in perils.known(ctx):
        if peril.is_imminent and any(peril.covers(who.at) for who in ctx.walkers):
            yield Order("keep_clear", peril.foe.id), say("advice.warned_blow")


def _against_a_burst(ctx: Context) -> Iterator[Advice]:
    bursting = [peril.foe for peril in perils.known(ctx) if not peril.is_imminent]
    if not bursting:
        return
    if len(bursting) < len(foe_choice.standing_foes(ctx)):
        yield Order("keep_clear", bursting[0].id), say("advice.burst")
    elif roles.shooters(ctx):
        yield Order("shoot"), say("advice.burst_from_afar")


def _is_known_as(ctx: Context, foe: Creature, behaviour: str) -> bool:
    was_told = ctx.band(foe.band).remembers(BandMemory.BEHAVIOUR_DESCRIBED, behaviour)
    return was_told and behaviour in ctx.species(foe).behaviour


def _strikes_from_afar(ctx: Context, foe: Creature) -> bool:
    return bool(foe.chanting) or _is_known_as(ctx, foe, "archer")


def _against_a_shooter(ctx: Context) -> Iterator[Advice]:
    foes = foe_choice.standing_foes(ctx)
    behind = [foe for foe in foes if _strikes_from_afar(ctx, foe)]
    if behind and any(foe.kind != behind[0].kind and foe not in behind for foe in foes):
        yield Order("all_on", behind[0].id), say("advice.caster" if behind[0].chanting else "advice.shooter")


def _against_numbers(ctx: Context) -> Iterator[Advice]:
    foes = foe_choice.standing_foes(ctx)
    # One of a pack is never alone.
    are_many = len(foes) >= ctx.tuning.orders.many_foes or any(_is_known_as(ctx, foe, "pack") for foe in foes)
    if not are_many or forming_up.why_foes_stay_away(ctx):
        return
    if any(_strikes_from_afar(ctx, foe) for foe in foes):
        return
    # In a passage only one of the party could strike, and the fight would be longer but no safer.
    at_hand = battle_lines.doorway_at_hand(ctx)
    if at_hand and len(at_hand.front) > 1:
        yield Order("hold_door", line=at_hand), say("advice.door")
    elif not any(movement.engaged_with(ctx, who) for who in ctx.walkers):
        behind = battle_lines.last_door(ctx)
        if behind and len(behind.front) > 1:
            yield Order("fall_back", line=behind), say("advice.door")
