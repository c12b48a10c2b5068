"""Giving the party its orders, and a member their role. Neither takes any time."""

from collections.abc import Iterable
from typing import ClassVar, Literal, Self, get_args

from crawler.core.geometry import CELL_FEET, Pos, feet, within
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.base_commands import member
from crawler.engine.combat import battle_lines, danger_zones, fights, forming_up, movement, orders, roles
from crawler.engine.map import mapping
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.order_state import BattleLine, BattleRole, Drill, Order, OrderKind
from crawler.world import terrain

RULE = "fight.orders"
ABOUT_A_FOE = ("all_on", "keep_clear")
FIND_LINE = {
    "hold_door": battle_lines.doorway_at_hand,
    "hold_line": battle_lines.line_here,
    "fall_back": battle_lines.last_door,
}


class GiveOrder(Command, tag="orders"):
    """Sets the plan that `auto` follows until it is changed. The plan `none` lifts every order."""

    group: ClassVar[str] = "party"
    keeps_decision: ClassVar[bool] = True
    plan: OrderKind | Literal["none"]
    target: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        for kind in get_args(OrderKind):
            if kind in ABOUT_A_FOE:
                yield from (cls(kind, foe.id) for foe in fights.targets(ctx))
            else:
                yield cls(kind)
        yield cls("none")

    def _order(self, ctx: Context) -> Order | None:
        if self.plan == "none":
            return None
        if self.plan in ABOUT_A_FOE:
            if all(foe.id != self.target for foe in fights.targets(ctx)):
                raise Refused("no_such_target")
            return Order(self.plan, self.target)
        if self.plan not in FIND_LINE:
            return Order(self.plan)
        line = FIND_LINE[self.plan](ctx)
        if not line:
            raise Refused(f"cannot_{self.plan}")
        return Order(self.plan, line=line)

    def check(self, ctx: Context) -> None:
        order = self._order(ctx)
        if not order:
            if not orders.standing(ctx):
                raise Refused("no_orders")
        elif any(_is_same(order, old) for old in orders.standing(ctx)):
            raise Refused("order_stands")
        elif not _makes_sense(ctx, order):
            raise Refused(f"cannot_{order.kind}")

    def quote(self, ctx: Context) -> Quote:
        order = self._order(ctx)
        if not order:
            label = say("order.none")
            return Quote(label, detail=[say("order_detail.none")], rule=RULE, topic=label)
        return Quote(
            _label(ctx, order),
            detail=_details(ctx, order),
            at=_place_of(ctx, order),
            rule=RULE,
            path=_cells_to_show(ctx, order),
            topic=say(f"order_topic.{order.kind}") if order.target else orders.name_of(ctx, order),
            posts=orders.places(ctx, order),
            drawbacks={Drawback.FOES_STAY_AWAY}
            if order.line and forming_up.why_foes_stay_away(ctx)
            else set(),
        )

    def run(self, ctx: Context) -> None:
        order = self._order(ctx)
        if order:
            orders.give(ctx, order)
            ctx.emit("orders.given", rule=RULE, order=orders.name_of(ctx, order))
        else:
            fights.current(ctx).orders = []
            ctx.emit("orders.lifted", rule=RULE)


def _is_same(new: Order, old: Order) -> bool:
    if new.line and old.line:
        return set(new.line.front) == set(old.line.front)
    return new == old


def _makes_sense(ctx: Context, order: Order) -> bool:
    foes = fights.targets(ctx)
    match order.kind:
        case "all_on":
            return len(foes) > 1
        case "keep_clear":
            return len(foes) > 1 or bool(roles.shooters(ctx) or danger_zones.known(ctx))
        case "dodge":
            return any(zone.is_imminent for zone in danger_zones.known(ctx))
        case "shoot":
            return bool(foes and roles.shooters(ctx))
        case "spread":
            places = orders.places(ctx, order)
            return any(places[who.id] != who.at for who in ctx.walkers)
    return True


def _place_of(ctx: Context, order: Order) -> Pos | None:
    if order.line:
        return order.line.at
    return ctx.creature(order.target).at if order.target else None


def _label(ctx: Context, order: Order) -> Phrase:
    name = orders.name_of(ctx, order)
    at = _place_of(ctx, order)
    if at and order.kind != "hold_line":
        return say("name.placed", what=name, where=mapping.whither(ctx, at))
    return name


def _cells_to_show(ctx: Context, order: Order) -> list[Pos]:
    """The foe to go for, the ground to keep off, or the cells where the party would stand."""
    if order.kind == "keep_clear":
        foe = ctx.creature(order.target)
        near = within(foe.at, orders.clearance(ctx, foe) // CELL_FEET - 1)
        return [at for at in near if mapping.known(ctx, at) in terrain.WALKABLE]
    if order.kind == "all_on":
        return [ctx.creature(order.target).at]
    return list(orders.places(ctx, order).values())


def _details(ctx: Context, order: Order) -> list[str | Phrase]:
    numbers = ctx.tuning.orders
    if order.line:
        return _line_details(ctx, order, order.line)
    match order.kind:
        case "shoot":
            return [say("order_detail.shoot", who=listed(who.name for who in roles.shooters(ctx)))]
        case "spread":
            return [say("order_detail.spread", feet=numbers.spread_feet)]
        case "keep_clear":
            return [say("order_detail.keep_clear", feet=orders.clearance(ctx, ctx.creature(order.target)))]
        case "dodge":
            return [say("order_detail.dodge")]
        case "press" | "defend":
            return [say(f"order_detail.{ctx.rules.id}.{order.kind}")]
    return [say("order_detail.all_on")]


def _line_details(ctx: Context, order: Order, line: BattleLine) -> list[str | Phrase]:
    in_front = battle_lines.front_rank(ctx, line)
    details: list[str | Phrase] = [say("order_detail.in_front", who=listed(who.name for who in in_front))]
    others = [who for who in roles.fighters(ctx) if who not in in_front]
    if spears := [who.name for who in others if ctx.rules.combat_profile(who).long_weapon]:
        details.append(say("order_detail.spears", who=listed(spears)))
    if order.kind == "hold_line":
        details.append(say("order_detail.let_them_come"))
    elif len(in_front) < len(line.front):
        details.append(say("order_detail.gap_left"))
    else:
        details.append(say("order_detail.one_at_a_time"))
    if warning := forming_up.why_foes_stay_away(ctx):
        details.append(warning)
    if order.kind == "fall_back":
        furthest = max(feet(who.at, line.at) for who in ctx.walkers)
        details.append(say("order_detail.walk", feet=furthest))
    if order.kind != "hold_line":
        seen = fights.targets(ctx)
        outside = [who for who in ctx.walkers if who.at not in line.front + line.behind]
        engaged = [who for who in outside if any(foe in seen for foe in movement.engaged_with(ctx, who))]
        if engaged:
            names = listed(who.name for who in engaged)
            details.append(say(f"order_detail.{ctx.rules.id}.breaks_off", who=names))
    return details


class SetRole(Command, tag="role"):
    """Gives a member a standing role. `usual` goes back to the one that suits their class and gear."""

    group: ClassVar[str] = "order"
    keeps_decision: ClassVar[bool] = True
    who: int
    role: BattleRole | Literal["usual"]

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        for who in ctx.state.party:
            yield from (cls(who.id, role) for role in roles.ROLES)
            if who.battle_role:
                yield cls(who.id, "usual")

    def check(self, ctx: Context) -> None:
        who = member(ctx, self.who, [who for who in ctx.state.party if not who.death])
        if not ctx.takes_orders(who):
            raise Refused("takes_no_orders", who=who.name)

    def quote(self, ctx: Context) -> Quote:
        who = ctx.creature(self.who)
        role = roles.usual_role(ctx, who) if self.role == "usual" else self.role
        key = "option.usual_role" if self.role == "usual" else "option.role"
        label = say(key, who=who.name, role=say(f"battle_role.{role}"))
        return Quote(label, detail=[say(f"role_detail.{role}")], rule=RULE)

    def run(self, ctx: Context) -> None:
        ctx.creature(self.who).battle_role = None if self.role == "usual" else self.role


class SetDrill(Command, tag="drill"):
    """Agrees what the party will do as each fight opens, from the next one on."""

    group: ClassVar[str] = "order"
    keeps_decision: ClassVar[bool] = True
    plan: Drill

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(plan) for plan in forming_up.DRILLS]

    def check(self, ctx: Context) -> None:
        if self.plan == ctx.state.drill:
            raise Refused("order_stands")

    def quote(self, ctx: Context) -> Quote:
        label = say("option.drill", drill=say(f"drill.{self.plan}"))
        meaning = say(f"drill_detail.{self.plan}", feet=ctx.tuning.orders.form_up_feet)
        return Quote(label, detail=[meaning], rule=forming_up.RULE)

    def run(self, ctx: Context) -> None:
        ctx.state.drill = self.plan
