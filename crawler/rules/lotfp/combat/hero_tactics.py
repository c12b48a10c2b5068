"""What a hero does when the player leaves the round to the game, or when a follower takes no orders."""

from crawler.core.dice import parse_dice
from crawler.core.geometry import Pos
from crawler.core.records import Tagged
from crawler.engine.combat import fights, foe_choice, movement, orders, roles
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.characters.sheets import AttackStyle
from crawler.rules.lotfp.combat import (
    action_costs,
    attack_odds,
    attack_plans,
    parrying,
    weapons,
    wounds,
    wrestling,
    wrestling_holds,
)
from crawler.rules.lotfp.combat.attack_plans import AttackPlan, MoveAlongPath
from crawler.rules.lotfp.tables import tables_of


def play_hero(ctx: Context, who: Creature) -> None:
    """Goes on with what they were doing, or else goes where the orders put them and fights from there."""
    state = sheets.round_state(who)
    wrestler = ctx.find(state.held_by) or wrestling_holds.victim_of(ctx, who)
    if wrestler and ctx.is_able(wrestler):
        wrestling.begin(ctx, who, wrestler, "escape" if state.held_by else "hold")
        return
    if state.rummaging:
        action_costs.rummage(ctx, who)
        return

    with ctx.unchanging():
        move = orders.first_move(ctx, who, movement.routes, attack_plans.steps_left(ctx, who))
    ctx.push(ChooseHeroAttack(who.id))
    if move:
        swaps = MoveAlongPath(who.id, move.swaps, swaps=True)
        ctx.push(MoveAlongPath(who.id, move.walk, logged=True), swaps)


class ChooseHeroAttack(Tagged, Step, tag="lotfp.hero-attack"):
    """Makes the best safe attack, or reloads, advances or parries."""

    who: int

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        if not ctx.is_able(who):
            return
        state = sheets.round_state(who)
        with ctx.unchanging():
            plans = [plan for plan in _possible_attacks(ctx, who) if _is_prudent(ctx, who, plan)]
            best = max(plans, key=lambda plan: _merit(ctx, who, plan), default=None)
        if best and not _should_parry_instead(ctx, who):
            best.blow.style = _style_for(ctx, who, best)
            attack_plans.carry_out(ctx, best)
        elif state.reloading:
            action_costs.reload(ctx, who)
        elif path := _way_forward(ctx, who):
            ctx.push(MoveAlongPath(who.id, path))
        elif parrying.has_whole_round(ctx, who) and movement.engaged_with(ctx, who):
            parrying.parry(ctx, who)
        else:
            # With no foe at hand, they stand on guard without a line in the log.
            state.parrying = parrying.has_whole_round(ctx, who)


def _possible_attacks(ctx: Context, who: Creature) -> list[AttackPlan]:
    """Each weapon against each foe, and fists as well if a foe is upon them."""
    weapon_ids = weapons.ids_at_hand_without_flasks(ctx, who) or [weapons.FISTS]
    if movement.engaged_with(ctx, who):
        weapon_ids = [*weapon_ids, weapons.FISTS]
    plans = []
    for foe in fights.targets(ctx):
        for weapon_id in weapon_ids:
            missile = not weapons.by_id(ctx, who, weapon_id).stats.melee
            where = orders.may_attack_from(ctx, who, foe, missile=missile)
            plans.append(attack_plans.plan_if_possible(ctx, who, foe, weapon_id, where=where))
    return [plan for plan in plans if plan]


def _is_prudent(ctx: Context, who: Creature, plan: AttackPlan) -> bool:
    """It may do some good, drops no light or map, throws nothing, and sends no shot into a melee."""
    target = ctx.creature(plan.blow.target)
    if foe_choice.is_futile(ctx, who, target, plan.weapon.item):
        return False
    if any(item.lit_until or item.leaf for item in attack_plans.items_to_drop(ctx, who, plan)):
        return False
    if plan.blow.missile:
        return bool(plan.weapon.stats.ammo) and len(attack_odds.possible_victims(ctx, who, target)) == 1
    return True


def _should_parry_instead(ctx: Context, who: Creature) -> bool:
    """Told to defend, the badly hurt parry, if someone else can get a blow in."""
    if not orders.stands(ctx, "defend") or not wounds.is_below_half(who):
        return False
    others = [other for other in roles.fighters(ctx) if not wounds.is_below_half(other)]
    return parrying.has_whole_round(ctx, who) and any(
        attack_plans.immediate_blow(ctx, other, foe, melee_only=True)
        for other in others
        for foe in movement.engaged_with(ctx, who)
    )


def _style_for(ctx: Context, who: Creature, plan: AttackPlan) -> AttackStyle:
    """Rules `fight.press` and `fight.defensive`, for those who may use them. Fighting defensively costs
    more than it saves against a single foe.
    """
    if plan.blow.missile or not sheets.class_of(tables_of(ctx), who).warrior:
        return ""
    if orders.stands(ctx, "press") or orders.is_sheltered(ctx, plan.origin):
        return "press"
    upon_them = sum(movement.can_touch(ctx, plan.origin, foe.at) for foe in fights.targets(ctx))
    return "defensive" if orders.stands(ctx, "defend") and upon_them > 1 else ""


def _merit(ctx: Context, who: Creature, plan: AttackPlan) -> tuple[bool, int, float, int]:
    """Higher is better: a foe who can still fight, then the orders, the likely damage, a short walk."""
    target = ctx.creature(plan.blow.target)
    chance = attack_odds.chance_to_hit(ctx, plan.blow, plan.origin)
    likely_damage = chance * parse_dice(plan.weapon.stats.damage or 1).mean
    likely_damage *= foe_choice.blow_worth(ctx, who, target, plan.weapon.item, plan.origin)
    if target.hp < target.max_hp:
        likely_damage *= tables_of(ctx).tactics.wounded_weight
    asked_for = orders.preference(ctx, who, target, missile=plan.blow.missile)
    return ctx.is_able(target), asked_for, round(likely_damage, 2), -len(plan.path)


def _way_forward(ctx: Context, who: Creature) -> list[Pos]:
    """Unless the orders say otherwise, the first round is spent letting the foe come."""
    if fights.current(ctx).round <= 1 and not orders.is_eager(ctx):
        return []
    with ctx.unchanging():
        return orders.advance(ctx, who, movement.routes(ctx, who), attack_plans.steps_left(ctx, who))
