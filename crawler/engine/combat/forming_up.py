"""Rule `fight.form-up`: a party that has agreed a drill takes its ground as a fight opens."""

from collections.abc import Iterable
from typing import ClassVar, Self, get_args

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import say
from crawler.core.records import Tagged
from crawler.engine.combat import battle_lines, fights, movement, order_commands, orders
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.order_state import BattleLine, Drill, Order
from crawler.engine.model.steps import Step

RULE = "fight.form-up"
DRILLS: tuple[Drill, ...] = get_args(Drill)


class SetDrill(Command, tag="drill"):
    """Agrees what the party will do as each fight opens, from the next one on."""

    group: ClassVar[str] = "order"
    keeps_decision: ClassVar[bool] = True
    plan: Drill

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(plan) for plan in DRILLS]

    def check(self, ctx: Context) -> None:
        if self.plan == ctx.state.drill:
            raise Refused("order_stands")

    def quote(self, ctx: Context) -> Quote:
        label = say("option.drill", drill=say(f"drill.{self.plan}"))
        meaning = say(f"drill_detail.{self.plan}", feet=ctx.tuning.orders.form_up_feet)
        return Quote(label, detail=[meaning], rule=RULE)

    def run(self, ctx: Context) -> None:
        ctx.state.drill = self.plan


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


def _why_not(ctx: Context) -> str:
    if any(movement.engaged_with(ctx, who) for who in ctx.walkers):
        return "too_late"
    return "stay_away" if order_commands.why_foes_stay_away(ctx) else ""


def _order_for_the_ground(ctx: Context) -> Order | None:
    if ctx.state.drill == "door":
        if line := battle_lines.doorway_at_hand(ctx):
            return Order("hold_door", line=line)
        line = battle_lines.last_door(ctx)
        if line and _is_within_a_move(ctx, line):
            return Order("fall_back", line=line)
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
