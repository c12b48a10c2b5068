"""What a member does when the player gives no order: in an automatic round, or as a follower."""

from msgspec.structs import replace

from crawler.engine.combat import fights, movement
from crawler.engine.items import inventory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_odds, attack_plans, walking, weapons, wounds
from crawler.rules.d12.combat.attack_plans import AttackPlan
from crawler.rules.d12.tables import tables_of


def play_hero(ctx: Context, who: Creature) -> None:
    """Make the best safe attack on a foe who is not already falling, or else move toward the fight."""
    _arm_if_unarmed(ctx, who)
    bold = _is_bold(ctx, who)
    foes = [foe for foe in fights.targets(ctx) if not wounds.will_fall(ctx, foe)]
    plans = [
        plan
        for plan in attack_plans.possible_plans(ctx, who, foes)
        if (bold or not plan.path) and not walking.opportunity_warning(ctx, who, plan.path)
    ]
    if plans:
        best = max(plans, key=lambda plan: _worth(ctx, plan, _focus_for(ctx, who, plan)))
        attack_plans.carry_out(ctx, best, more_focus=_focus_for(ctx, who, best))
        return
    lost_sight = not fights.targets(ctx)
    goal = fights.rallying_point(ctx, who) if foes or lost_sight else None
    # In the first round, foes who are in sight are left to come to the party.
    should_wait = fights.current(ctx).round <= 1 and not lost_sight
    if goal and bold and not sheets.round_state(who).attacked and not should_wait:
        walking.close_in(ctx, who, goal)


def _is_bold(ctx: Context, who: Creature) -> bool:
    """Those who are not paid to fight hang back, and so do the badly hurt, unless everyone is."""

    def is_badly_hurt(member: Creature) -> bool:
        return member.hp * tables_of(ctx).tactics.cautious_at <= member.max_hp

    return ctx.takes_orders(who) and (not is_badly_hurt(who) or all(map(is_badly_hurt, ctx.walkers)))


def _focus_for(ctx: Context, who: Creature, plan: AttackPlan) -> int:
    """Spare actions go into the blow, unless they are wanted for defence."""
    is_threatened = any(foe.id != plan.swing.target for foe in movement.engaged_with(ctx, who))
    if is_threatened or not _is_bold(ctx, who):
        return 0
    return attack_plans.spare_actions(who, plan)


def _worth(ctx: Context, plan: AttackPlan, focus: int) -> float:
    """The damage to expect, which counts for more against a foe who is already hurt."""
    target = ctx.creature(plan.swing.target)
    worth = attack_odds.expected_damage(ctx, replace(plan.swing, focus=focus))
    if target.hp + wounds.net_change(wounds.pending(ctx, target)) < target.max_hp:
        worth *= tables_of(ctx).tactics.wounded_weight
    return worth


def _arm_if_unarmed(ctx: Context, who: Creature) -> None:
    """Draw a melee weapon, but only into a free hand, so that no light or map is put away unasked."""
    if any(weapon.item for weapon in weapons.usable(ctx, who)):
        return
    for item in inventory.in_slot(who, "belt"):
        stats = sheets.weapon_of(ctx.rules, tables_of(ctx), item)
        hands = ctx.rules.hands_needed(who, ctx.kind_of(item))
        fits = 0 < hands <= inventory.free_hands(ctx.rules, who)
        if stats and not stats.missile and fits and sheets.round_state(who).actions:
            weapons.ready(ctx, who, item)
            return
