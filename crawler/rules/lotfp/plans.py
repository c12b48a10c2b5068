"""Working out how a combatant would get an attack in: which weapon, and from where."""

from typing import NamedTuple

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import listed
from crawler.core.records import Tagged
from crawler.engine import battlefield, burden, inventory
from crawler.engine.command import Refused
from crawler.engine.context import Context
from crawler.engine.state import Creature, Item, Step
from crawler.rules.lotfp import attacks, blows, sheets
from crawler.rules.lotfp.attacks import Arm, Blow
from crawler.rules.lotfp.tables import tables_of


def steps_left(ctx: Context, who: Creature) -> int:
    speed = burden.load_of(ctx, who).combat if who.is_hero else sheets.monster(who).speed
    return max(0, speed // CELL_FEET - sheets.standing(who).moved)


class Advance(Tagged, Step, tag="lotfp.advance"):
    who: int
    path: list[Pos]
    logged: bool = False

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        if self.logged and self.path:
            ctx.emit("fight.moves", "fight.move", tone="quiet", who=who.name, feet=len(self.path) * CELL_FEET)
        for at in self.path:
            blocker = battlefield.occupant(ctx, at)
            if not ctx.is_able(who) or (blocker and blocker.is_hero != who.is_hero):
                break
            sheets.standing(who).moved += 1
            if not battlefield.place(ctx, who, at):
                break
        battlefield.make_room(ctx, who)


class Plan(NamedTuple):
    blow: Blow
    arm: Arm
    path: list[Pos]
    origin: Pos


def weapons_at_hand(ctx: Context, who: Creature) -> list[Item]:
    """Those held, then those on the belt, one of each kind."""
    ready = [*inventory.held(who), *inventory.in_slot(who, "belt")]
    usable = [i for i in ready if attacks.weapon_of(ctx, i) and ctx.rules.hands_needed(who, ctx.kind_of(i))]
    return [item for item in usable if item is next(first for first in usable if first.kind == item.kind)]


def _check_weapon(ctx: Context, who: Creature, target: Creature, arm: Arm, missile: bool) -> None:
    weapon = arm.weapon
    if missile and not weapon.ranges:
        raise Refused("cannot_throw")
    if who.is_hero and weapon.ammo and not inventory.find_kind([who], weapon.ammo):
        raise Refused("no_ammo", ammo=ctx.things.items[weapon.ammo].names)
    if weapon.reload and sheets.standing(who).reloading:
        raise Refused("not_loaded")
    if missile and not attacks.is_seen(ctx, who, target):
        raise Refused("too_dark")
    if weapon.needs_surprise and not attacks.is_from_behind(ctx, who, target):
        raise Refused("needs_surprise")
    if 0 < weapon.useless_from <= attacks.armour_ac(ctx.rules, tables_of(ctx), target):
        raise Refused("armour_too_good")


def plan_attack(ctx: Context, who: Creature, target: Creature, weapon: int, throw: bool = False) -> Plan:
    """Moves only as far as it must. Raises `Refused` if the attack cannot be made this round."""
    arm = attacks.arm_of(ctx, who, weapon)
    missile = throw or not arm.weapon.melee
    _check_weapon(ctx, who, target, arm, missile)
    path = battlefield.way_to(
        ctx,
        who,
        battlefield.routes(ctx, who),
        steps_left(ctx, who),
        lambda at: blows.in_range(ctx, arm, missile, at, target.at),
    )
    if path is None:
        raise Refused("too_far")
    drawn = arm.item is not None and arm.item.slot != "hands"
    return Plan(Blow(who.id, target.id, weapon, missile, drawn), arm, path, path[-1] if path else who.at)


def possible(ctx: Context, who: Creature, target: Creature, weapon: int, throw: bool = False) -> Plan | None:
    try:
        return plan_attack(ctx, who, target, weapon, throw)
    except Refused:
        return None


def to_be_dropped(ctx: Context, who: Creature, plan: Plan) -> list[Item]:
    item = plan.arm.item
    return inventory.in_the_way(ctx.rules, who, ctx.kind_of(item)) if item and plan.blow.drawn else []


def carry_out(ctx: Context, plan: Plan) -> None:
    who, blow = ctx.creature(plan.blow.attacker), plan.blow
    if blow.drawn and plan.arm.item:
        dropped = to_be_dropped(ctx, who, plan)
        names = listed(inventory.name_of(ctx, item) for item in dropped)
        for item in dropped:
            inventory.drop(ctx, who, item)
        blow.weapon = inventory.take_in_hand(ctx, who, who.items, plan.arm.item).id
        key = "fight.drops_and_draws" if dropped else "fight.draws"
        ctx.emit(key, "fight.draw", tone="quiet", who=who.name, dropped=names, arm=plan.arm.name)
    ctx.push(Advance(who.id, plan.path, logged=who.is_hero), blows.Strike(blow))
