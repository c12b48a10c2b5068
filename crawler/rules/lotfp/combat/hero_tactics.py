"""What a hero does when the player leaves the round to the game, or when a follower takes no orders."""

from itertools import product

from crawler.core.dice import parse_dice
from crawler.core.geometry import distance
from crawler.core.rolls import sum_of
from crawler.engine.combat import fights, movement
from crawler.engine.creatures import resistances
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import (
    action_costs,
    armour_class,
    attack_odds,
    attack_plans,
    parrying,
    weapons,
    wounds,
    wrestling,
    wrestling_holds,
)
from crawler.rules.lotfp.combat.attack_plans import AttackPlan
from crawler.rules.lotfp.tables import tables_of


def play_hero(ctx: Context, who: Creature) -> None:
    """Goes on with what they were doing, or makes the best safe attack, or reloads, advances or parries."""
    state = sheets.round_state(who)
    wrestler = ctx.find(state.held_by) or wrestling_holds.victim_of(ctx, who)
    if wrestler and ctx.is_able(wrestler):
        wrestling.begin(ctx, who, wrestler, "escape" if state.held_by else "hold")
        return
    if state.rummaging:
        action_costs.rummage(ctx, who)
        return

    bold = _is_bold(ctx, who)
    plans = [plan for plan in _possible_attacks(ctx, who) if _is_prudent(ctx, who, plan, bold=bold)]
    if plans:
        attack_plans.carry_out(ctx, max(plans, key=lambda plan: _merit(ctx, who, plan)))
    elif state.reloading:
        action_costs.reload(ctx, who)
    elif (goal := fights.rallying_point(ctx, who)) and _should_advance(ctx, who, bold=bold):
        attack_plans.close_in(ctx, who, goal)
    elif parrying.has_whole_round(ctx, who) and movement.engaged_with(ctx, who):
        parrying.parry(ctx, who)
    else:
        # With no foe at hand, they stand on guard without a line in the log.
        state.parrying = parrying.has_whole_round(ctx, who)


def _is_sturdy(ctx: Context, who: Creature) -> bool:
    """Whether they are armoured, and not badly hurt."""
    tables = tables_of(ctx)
    ac = sum_of(armour_class.ac_terms(ctx.rules, tables, who))
    return not wounds.is_below_half(who) and ac >= tables.combat.bare_ac + tables.tactics.sturdy_armour


def _is_bold(ctx: Context, who: Creature) -> bool:
    """Whether they will walk into melee. The sturdy do, and the frail only if nobody is sturdy."""
    if not ctx.takes_orders(who):
        return False
    return _is_sturdy(ctx, who) or not any(_is_sturdy(ctx, other) for other in ctx.walkers)


def _possible_attacks(ctx: Context, who: Creature) -> list[AttackPlan]:
    """Each weapon against each foe, and fists as well if a foe is upon them."""
    foes = fights.targets(ctx)
    weapon_ids = weapons.ids_at_hand_without_flasks(ctx, who) or [weapons.FISTS]
    choices = list(product(foes, weapon_ids))
    if movement.engaged_with(ctx, who):
        choices += [(foe, weapons.FISTS) for foe in foes]
    plans = [attack_plans.plan_if_possible(ctx, who, foe, weapon_id) for foe, weapon_id in choices]
    return [plan for plan in plans if plan]


def _is_prudent(ctx: Context, who: Creature, plan: AttackPlan, *, bold: bool) -> bool:
    """No light or map is dropped, nothing is thrown, no shot goes into a melee, and the frail keep back."""
    target = ctx.creature(plan.blow.target)
    if any(item.lit_until or item.leaf for item in attack_plans.items_to_drop(ctx, who, plan)):
        return False
    if plan.blow.missile:
        return bool(plan.weapon.stats.ammo) and len(attack_odds.possible_victims(ctx, who, target)) == 1
    return bold or not plan.path or distance(plan.origin, target.at) > 1


def _merit(ctx: Context, who: Creature, plan: AttackPlan) -> tuple[bool, float, int]:
    """Higher is better: a foe who can still fight, then the likeliest damage, then the shortest walk."""
    target = ctx.creature(plan.blow.target)
    chance = attack_odds.chance_to_hit(ctx, plan.blow, plan.origin)
    likely_damage = chance * parse_dice(plan.weapon.stats.damage or 1).mean
    likely_damage *= resistances.blow_multiplier(
        ctx, who, target, plan.weapon.item, missile=plan.blow.missile
    )
    if target.hp < target.max_hp:
        likely_damage *= tables_of(ctx).tactics.wounded_weight
    return ctx.is_able(target), round(likely_damage, 2), -len(plan.path)


def _should_advance(ctx: Context, who: Creature, *, bold: bool) -> bool:
    """The first round is spent letting the foe come. After that the light follows the fighters."""
    brings_light = not fights.targets(ctx) and any(item.lit_until for item in who.items)
    return fights.current(ctx).round > 1 and (bold or brings_light)
