"""Rule `fight.form-up`: a party that has agreed a drill takes its ground as a fight opens."""

from typing import get_args

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.engine.combat import battle_lines, fights, movement, orders
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.order_state import BattleLine, Drill, Order
from crawler.engine.model.steps import Step

RULE = "fight.form-up"
DRILLS: tuple[Drill, ...] = get_args(Drill)


class FormUp(Tagged, Step, tag="form-up"):
    """Carries out the drill. A rule set runs this before the first round, unless the party is caught out."""

    def run(self, ctx: Context) -> None:
        if ctx.state.drill == "none":
            return
        with ctx.unchanging():
            reason = _why_not(ctx)
            order = None if reason else _order_for_the_ground(ctx)
            walks = _walks(ctx, order.line) if order and order.line else []
        if not order:
            ctx.emit(f"drill.{reason or 'no_ground'}", rule=RULE, tone="quiet")
            return
        orders.give(ctx, order)
        ctx.emit("drill.formed", rule=RULE, order=orders.name_of(ctx, order))
        _take_places(ctx, walks)


def all_are_known_as(ctx: Context, behaviour: str) -> bool:
    """Whether there are foes in view, and the log has said of each that it behaves so."""
    foes = fights.targets(ctx)
    return bool(foes) and all(fights.is_known_as(ctx, foe, behaviour) for foe in foes)


def why_foes_stay_away(ctx: Context) -> Phrase | None:
    """What the log has said of the foes in view, if it means that none of them will come at a line."""
    foes = fights.targets(ctx)
    if all_are_known_as(ctx, "archer"):
        return say("order_detail.archers")
    has_lost_any = any(foe.death for foe in ctx.state.monsters if foe.band in fights.current(ctx).bands)
    if all_are_known_as(ctx, "guard") and not has_lost_any and all(foe.hp == foe.max_hp for foe in foes):
        return say("order_detail.guards")
    return None


def _why_not(ctx: Context) -> str:
    if any(movement.engaged_with(ctx, who) for who in ctx.walkers):
        return "too_late"
    return "stay_away" if why_foes_stay_away(ctx) else ""


def _order_for_the_ground(ctx: Context) -> Order | None:
    if ctx.state.drill == "door":
        if line := battle_lines.doorway_at_hand(ctx):
            return Order("hold_door", line=line)
        if near := [line for line in battle_lines.doors_behind(ctx) if _is_within_a_move(ctx, line)]:
            # Three can strike at a door, and only one in a passage.
            return Order("fall_back", line=max(near, key=lambda line: len(line.front)))
    line = battle_lines.line_here(ctx)
    return Order("hold_line", line=line) if line else None


def _most_steps(ctx: Context) -> int:
    return ctx.tuning.orders.form_up_feet // CELL_FEET


def _is_within_a_move(ctx: Context, line: BattleLine) -> bool:
    """Whether all of them can get behind the gap."""
    costs = [movement.routes(ctx, who).cost(line.front[0]) for who in ctx.walkers]
    return all(cost is not None and cost <= _most_steps(ctx) for cost in costs)


def _walks(ctx: Context, line: BattleLine) -> list[tuple[Creature, list[Pos]]]:
    posts = battle_lines.posts(ctx, line)
    movers = [who for who in ctx.walkers if who.id in posts]
    return [(who, movement.routes(ctx, who).path(posts[who.id])[1:]) for who in movers]


def _take_places(ctx: Context, walks: list[tuple[Creature, list[Pos]]]) -> None:
    """They all move at once, so only a foe or a mishap stops anyone short."""
    for who, path in walks:
        for at in path:
            is_barred = any(monster.at == at for monster in ctx.monsters)
            if is_barred or not ctx.is_able(who) or not movement.place(ctx, who, at):
                break
    for who in ctx.walkers:
        movement.make_room(ctx, who)
    # The foes have seen where they went.
    for band in fights.bands_in_fight(ctx):
        band.heading = ctx.leader.at
