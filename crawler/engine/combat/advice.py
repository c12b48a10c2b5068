"""Rule `fight.advice`: an order that would plainly help is pointed out, once a fight. It is never given.

Like the orders themselves, this goes only by what the party has seen and been told.
"""

from collections.abc import Iterator

from crawler.core.geometry import distance
from crawler.core.phrase import Phrase, say
from crawler.engine.combat import (
    battle_lines,
    danger_zones,
    fights,
    foe_choice,
    forming_up,
    movement,
    orders,
    roles,
)
from crawler.engine.lessons import reminders
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.once_only import entry
from crawler.engine.model.order_state import BattleLine, Order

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
    _mention_the_drill(ctx)


def _mention_the_drill(ctx: Context) -> None:
    """A door is worth most if it is taken before the first blow, as only a drill can. Said once a game."""
    if ctx.state.drill != "none" or fights.current(ctx).round > 1 or reminders.has_happened(ctx, "drill"):
        return
    with ctx.unchanging():
        would_help = _are_many(ctx) and (battle_lines.doorway_at_hand(ctx) or battle_lines.last_door(ctx))
    # Guards come on once one is hurt, but a drill is over by then.
    if would_help and not forming_up.all_are_known_as(ctx, "guard") and reminders.is_news(ctx, "drill"):
        ctx.emit("orders.drill_advice", rule=forming_up.RULE, tone="warning")


def _name(order: Order) -> str:
    """Holding a door and falling back to one are the same advice."""
    return entry("advice", "door" if order.line else order.kind)


def _candidates(ctx: Context) -> Iterator[Advice]:
    """The most pressing first. A player who has given orders is told only of a blow that is about to fall."""
    if not orders.stands(ctx, "keep_clear", "shoot", "dodge"):
        yield from _against_a_warned_blow(ctx)
    if not orders.standing(ctx):
        yield from _against_a_burst(ctx)
        yield from _against_a_shooter(ctx)
        yield from _against_numbers(ctx)


def _against_a_warned_blow(ctx: Context) -> Iterator[Advice]:
    imminent = [zone for zone in danger_zones.known(ctx) if zone.is_imminent]
    if any(zone.covers(who.at) for zone in imminent for who in ctx.walkers):
        yield Order("dodge"), say("advice.warned_blow")


def _against_a_burst(ctx: Context) -> Iterator[Advice]:
    bursting = [zone.foe for zone in danger_zones.known(ctx) if not zone.is_imminent]
    if not bursting:
        return
    if len(bursting) < len(foe_choice.standing_foes(ctx)):
        yield Order("keep_clear", bursting[0].id), say("advice.burst")
    elif roles.shooters(ctx):
        yield Order("shoot"), say("advice.burst_from_afar")


def _strikes_from_afar(ctx: Context, foe: Creature) -> bool:
    return bool(foe.chanting) or fights.is_known_as(ctx, foe, "archer")


def _against_a_shooter(ctx: Context) -> Iterator[Advice]:
    foes = foe_choice.standing_foes(ctx)
    behind = [foe for foe in foes if _strikes_from_afar(ctx, foe)]
    # To chase a shooter past its leader costs more than to fell the leader and shake them all.
    leaders = [foe for foe in foes if _is_plainly_the_leader(ctx, foe, foes) and foe not in behind]
    if behind and leaders:
        yield Order("all_on", leaders[0].id), say("advice.leader")
        return
    for shooter in behind:
        has_a_front = any(foe.kind != shooter.kind and foe not in behind for foe in foes)
        if has_a_front and _can_be_got_at(ctx, shooter):
            yield Order("all_on", shooter.id), say("advice.caster" if shooter.chanting else "advice.shooter")


def _is_plainly_the_leader(ctx: Context, foe: Creature, foes: list[Creature]) -> bool:
    return ctx.band(foe.band).leader == foe.id and sum(other.kind == foe.kind for other in foes) == 1


def _can_be_got_at(ctx: Context, foe: Creature) -> bool:
    """Whether a fighter who is free to go could be beside it in one move."""
    free = [who for who in roles.fighters(ctx) if not movement.engaged_with(ctx, who)]
    return any(distance(at, foe.at) <= 1 for who in free for at in ctx.rules.reach(ctx, who))


def _are_many(ctx: Context) -> bool:
    """Whether there are several foes, or one of a pack, and they would all come to a door."""
    foes = foe_choice.standing_foes(ctx)
    if forming_up.why_foes_stay_away(ctx) or any(_strikes_from_afar(ctx, foe) for foe in foes):
        return False
    return len(foes) >= ctx.tuning.orders.many_foes or _is_a_pack(ctx)


def _is_a_pack(ctx: Context) -> bool:
    return any(fights.is_known_as(ctx, foe, "pack") for foe in foe_choice.standing_foes(ctx))


def _against_numbers(ctx: Context) -> Iterator[Advice]:
    """In a passage only one of the party could strike, and the fight would be longer but no safer."""
    if not _are_many(ctx):
        return
    at_hand = battle_lines.doorway_at_hand(ctx)
    if at_hand and len(at_hand.front) > 1:
        yield Order("hold_door", line=at_hand), say("advice.door")
        return
    # To be caught on the way to a door is worse than to stand and fight.
    behind = battle_lines.last_door(ctx)
    if behind and len(behind.front) > 1 and all(_can_slip_behind(ctx, who, behind) for who in ctx.walkers):
        yield Order("fall_back", line=behind), say("advice.door")


def _can_slip_behind(ctx: Context, who: Creature, line: BattleLine) -> bool:
    """Whether they are free to go, and one move would bring them behind the line."""
    ground = {*line.front, *line.behind}
    return not movement.engaged_with(ctx, who) and not ground.isdisjoint(ctx.rules.reach(ctx, who))
