"""What a member does when the player gives no order: in an automatic round, or as a follower."""

from msgspec.structs import replace

from crawler.core.records import Tagged
from crawler.engine.combat import fights, foe_choice, movement, orders, roles
from crawler.engine.items import inventory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.steps import Step
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_odds, attack_plans, walking, weapons, wounds
from crawler.rules.d12.combat.attack_plans import AttackPlan
from crawler.rules.d12.tables import HEAVY, tables_of


def play_hero(ctx: Context, who: Creature) -> None:
    """Go where the orders put them, and fight from there. Only an order to get away is worth a free blow."""
    _arm_if_unarmed(ctx, who)
    _take_up_missile_weapon(ctx, who)
    _change_to_a_weapon_that_tells(ctx, who)
    with ctx.unchanging():
        move = orders.first_move(ctx, who, walking.routes, _actions_for_first_move(ctx, who))
    ctx.push(ChooseHeroAttack(who.id))
    if not move:
        return
    draws_a_blow = walking.opportunity_warning(ctx, who, move.walk + move.swaps)
    must_move = orders.must_get_clear(ctx, who) or orders.is_short_of_the_door(ctx, who)
    if not draws_a_blow or must_move or orders.stands(ctx, "fall_back", "keep_clear"):
        swaps = [walking.MoveAlongPath(who.id, [at], swaps=True) for at in move.swaps]
        ctx.push(walking.MoveAlongPath(who.id, move.walk), *swaps)


def _actions_for_first_move(ctx: Context, who: Creature) -> int:
    """Those who are to shoot and keep away save enough for the shot."""
    actions = walking.actions_for_moving(ctx, who)
    if not orders.is_shooting(ctx, who) or orders.must_get_clear(ctx, who):
        return actions
    shots = [weapon.stats.actions for weapon in weapons.usable(ctx, who) if weapon.stats.missile]
    return max(0, actions - min(shots, default=0))


class ChooseHeroAttack(Tagged, Step, tag="d12.hero-attack"):
    """Makes the best safe attack on a foe who is not already falling, or else moves toward the fight."""

    who: int

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        with ctx.unchanging():
            foes = [foe for foe in fights.targets(ctx) if not wounds.will_fall(ctx, foe)]
            plans = _safe_attacks(ctx, who, foes)
            best = max(plans, key=lambda plan: _merit(ctx, who, plan), default=None)
        if best:
            if sheets.round_state(who).extra_attack:
                ctx.push(self)
            attack_plans.carry_out(ctx, best, more_focus=_focus_for(ctx, who, best))
            return
        lost_sight = not fights.targets(ctx)
        # In the first round, foes who are in sight are left to come to the party.
        should_wait = fights.current(ctx).round <= 1 and not lost_sight and not orders.is_eager(ctx)
        if (foes or lost_sight) and not sheets.round_state(who).attacked and not should_wait:
            _advance(ctx, who)


def _safe_attacks(ctx: Context, who: Creature, foes: list[Creature]) -> list[AttackPlan]:
    """Those that the orders allow, that may do some good, and that draw no blow on the way."""
    plans = []
    for foe in foes:
        for weapon in weapons.usable(ctx, who):
            if foe_choice.is_futile(ctx, who, foe, weapon.item):
                continue
            where = orders.may_attack_from(ctx, who, foe, missile=weapon.stats.missile)
            plan = attack_plans.plan_if_possible(ctx, who, foe, weapon, where)
            if plan and not walking.opportunity_warning(ctx, who, plan.path):
                plans.append(plan)
    return plans


def _advance(ctx: Context, who: Creature) -> None:
    with ctx.unchanging():
        path = orders.advance(ctx, who, walking.routes(ctx, who), walking.actions_for_moving(ctx, who))
    if not walking.opportunity_warning(ctx, who, path):
        ctx.push(walking.MoveAlongPath(who.id, path))


def _focus_for(ctx: Context, who: Creature, plan: AttackPlan) -> int:
    """Spare actions go into the blow, unless they are wanted for defence."""
    spare = attack_plans.spare_for_focus(who, plan)
    origin = plan.path[-1] if plan.path else who.at
    if orders.stands(ctx, "press") or orders.is_sheltered(ctx, origin):
        return spare
    if orders.stands(ctx, "defend"):
        is_exposed = any(movement.can_touch(ctx, origin, foe.at) for foe in fights.targets(ctx))
        return 0 if is_exposed else spare
    is_threatened = any(foe.id != plan.swing.target for foe in movement.engaged_with(ctx, who))
    if is_threatened or ctx.rules.combat_profile(who).badly_hurt or not ctx.takes_orders(who):
        return 0
    return spare


def _merit(ctx: Context, who: Creature, plan: AttackPlan) -> tuple[int, float]:
    """Higher is better: what the orders ask for, and then the damage."""
    target = ctx.creature(plan.swing.target)
    asked_for = orders.preference(ctx, who, target, missile=plan.weapons[0].stats.missile)
    return asked_for, _worth(ctx, plan, _focus_for(ctx, who, plan))


def _worth(ctx: Context, plan: AttackPlan, focus: int) -> float:
    """The damage to expect, which counts for more against a foe who is already hurt."""
    target = ctx.creature(plan.swing.target)
    worth = attack_odds.expected_damage(ctx, replace(plan.swing, focus=focus))
    who = ctx.creature(plan.swing.attacker)
    origin = plan.path[-1] if plan.path else who.at
    worth *= max(foe_choice.blow_worth(ctx, who, target, weapon.item, origin) for weapon in plan.weapons)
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


def _take_up_missile_weapon(ctx: Context, who: Creature) -> None:
    """Those whose order or role is to shoot get out the bow or sling, unless a foe is upon them."""
    wants_to_shoot = orders.is_shooting(ctx, who) or roles.role_of(ctx, who) == "missiles"
    item = roles.ready_missile_weapon(ctx, who) if wants_to_shoot else None
    if not item or item.slot == "hands" or movement.engaged_with(ctx, who):
        return
    if _best_use(ctx, who, item) and weapons.swap_cost(ctx, who, item) <= sheets.round_state(who).actions:
        weapons.ready(ctx, who, item)


def _best_use(ctx: Context, who: Creature, item: Item | None) -> float:
    """What a weapon is known to be worth against whichever foe in view it suits best."""
    one_of_each = {foe.kind: foe for foe in foe_choice.standing_foes(ctx)}
    return max((foe_choice.weapon_worth(ctx, who, foe, item) for foe in one_of_each.values()), default=1)


def _change_to_a_weapon_that_tells(ctx: Context, who: Creature) -> None:
    with ctx.unchanging():
        item = _weapon_that_tells(ctx, who)
    if item:
        weapons.ready(ctx, who, item)


def _weapon_that_tells(ctx: Context, who: Creature) -> Item | None:
    """A weapon on the belt that is known to suit these foes better, and so would do more."""

    def damage_of(weapon: weapons.Weapon) -> float:
        return _best_use(ctx, who, weapon.item) * attack_odds.base_damage(who, weapon, HEAVY)

    in_use = max(weapons.usable(ctx, who), key=damage_of)
    worth = _best_use(ctx, who, in_use.item)
    if worth and in_use.stats.missile and not movement.engaged_with(ctx, who):
        return None
    better = [
        weapons.by_id(ctx, who, item.id)
        for item in foe_choice.weapons_at_hand(ctx, who)
        if item.slot == "belt"
        and _best_use(ctx, who, item) > worth
        and foe_choice.is_free_to_draw(ctx, who, item)
        and weapons.swap_cost(ctx, who, item) <= sheets.round_state(who).actions
    ]
    best = max([in_use, *better], key=damage_of)
    return None if best is in_use else best.item
