"""What a combatant does when nobody tells it: monsters always, heroes in a sensible round."""

from msgspec.structs import replace

from crawler.core.geometry import Pos, distance
from crawler.core.records import Tagged
from crawler.engine.combat import fights, movement
from crawler.engine.creatures import traits
from crawler.engine.items import inventory
from crawler.engine.magic import enemy_casters
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.steps import Step
from crawler.engine.monsters import behaviour
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_odds, attack_plans, walking, wounds
from crawler.rules.d12.combat.attack_plans import Plan
from crawler.rules.d12.tables import tables_of


def _close_in(ctx: Context, who: Creature, goal: Pos) -> None:
    path = movement.way_toward(ctx, who, walking.routes(ctx, who), walking.budget(ctx, who), goal)
    if not who.is_hero or not walking.warning(ctx, who, path):
        ctx.push(walking.Stride(who.id, path))


def _plans(ctx: Context, who: Creature, targets: list[Creature]) -> list[Plan]:
    arms = attack_odds.arms(ctx, who)
    return [
        plan for target in targets for arm in arms if (plan := attack_plans.possible(ctx, who, target, arm))
    ]


def _attack(ctx: Context, plan: Plan, focus: int) -> None:
    attack_plans.carry_out(ctx, plan._replace(swing=replace(plan.swing, focus=focus)))


def play_monster(ctx: Context, who: Creature) -> None:
    if enemy_casters.finish_chant(ctx, who):
        sheets.standing(who).actions = 0
        return
    if traits.loses_turn(ctx, who):
        ctx.push(
            walking.Stride(who.id, behaviour.give_ground(ctx, who, walking.routes, walking.budget(ctx, who)))
        )
        return
    retreat = behaviour.give_ground(
        ctx, who, walking.routes, walking.budget(ctx, who) - tables_of(ctx).monsters.attack_actions
    )
    ctx.push(walking.Stride(who.id, retreat), MonsterAttack(who.id))


class MonsterAttack(Tagged, Step, tag="d12.monster-attack"):
    who: int

    def run(self, ctx: Context) -> None:
        _attack_or_advance(ctx, ctx.creature(self.who))


def _attack_or_advance(ctx: Context, who: Creature) -> None:
    """The mindless throw everything into the blow, beasts half, and those who fence keep it all back."""
    wish, species = behaviour.intent(ctx, who), ctx.species(who)
    taunting = [hero for hero in wish.targets if sheets.standing(hero).taunting]
    # Its routes are then found once, however many attacks it weighs.
    with ctx.unchanging():
        options = _plans(ctx, who, taunting) or _plans(ctx, who, wish.targets)
    options = [plan for plan in options if behaviour.may_go(ctx, wish, [who.at, *plan.path][-1])]
    engaged = bool(movement.engaged_with(ctx, who))

    def effort(plan: Plan) -> tuple[bool, int, int, int, int]:
        arm, target = plan.arms[0], ctx.creature(plan.swing.target)
        wrong_range = behaviour.is_wrong_range(ctx, who, missile=arm.weapon.missile, engaged=engaged)
        return (
            wrong_range,
            behaviour.target_rank(ctx, who, target),
            arm.id,
            plan.actions,
            distance(who.at, target.at),
        )

    if not options:
        if wish.goal:
            _close_in(ctx, who, wish.goal)
        return
    least = min(map(effort, options))
    equals = [plan for plan in options if effort(plan) == least]
    plan = equals[ctx.state.dice.die(len(equals), "monsters") - 1]
    spare = sheets.standing(who).actions - plan.actions
    reckless = (
        {"mindless", "charger"} & set(species.behaviour)
        or plan.arms[0].weapon.missile
        or wounds.will_fall(ctx, who)
    )
    _attack(ctx, plan, spare if reckless else 0 if species.hands else spare // 2)


def swap_cost(ctx: Context, who: Creature, item: Item) -> int:
    leaving = inventory.in_the_way(ctx.rules, who, ctx.kind_of(item))
    return (1 + len(leaving)) * tables_of(ctx).combat.swap


def ready(ctx: Context, who: Creature, item: Item) -> None:
    sheets.standing(who).actions -= swap_cost(ctx, who, item)
    taken = inventory.take_in_hand(ctx, who, who.items, item)
    ctx.emit("d12.readies", "d12.swap", tone="quiet", who=who.name, item=inventory.name_of(ctx, taken))


def _arm_if_unarmed(ctx: Context, who: Creature) -> None:
    """Only into a free hand, so that no light or map is put away unasked."""
    if any(arm.item for arm in attack_odds.arms(ctx, who)):
        return
    for item in inventory.in_slot(who, "belt"):
        weapon = sheets.weapon_of(ctx.rules, tables_of(ctx), item)
        hands = ctx.rules.hands_needed(who, ctx.kind_of(item))
        fits = 0 < hands <= inventory.free_hands(ctx.rules, who)
        if weapon and not weapon.missile and fits and sheets.standing(who).actions:
            ready(ctx, who, item)
            return


def play_hero(ctx: Context, who: Creature) -> None:
    """Attack whoever is not already falling. Keep the rest back if a foe is at hand, else add it as focus."""
    _arm_if_unarmed(ctx, who)
    bold = who.hp * 3 > who.max_hp or all(other.hp * 3 <= other.max_hp for other in ctx.walkers)
    bold &= ctx.takes_orders(who)
    foes = [foe for foe in fights.targets(ctx) if not wounds.will_fall(ctx, foe)]
    options = [
        plan
        for plan in _plans(ctx, who, foes)
        if (bold or not plan.path) and not walking.warning(ctx, who, plan.path)
    ]

    def focus_for(plan: Plan) -> int:
        threats = [foe for foe in movement.engaged_with(ctx, who) if foe.id != plan.swing.target]
        return 0 if threats or not bold else sheets.standing(who).actions - plan.actions

    def merit(plan: Plan) -> float:
        target = ctx.creature(plan.swing.target)
        wounded = target.hp + wounds.net_change(wounds.pending(ctx, target)) < target.max_hp
        return attack_odds.expected(ctx, replace(plan.swing, focus=focus_for(plan))) * (
            1.25 if wounded else 1
        )

    if options:
        best = max(options, key=merit)
        _attack(ctx, best, focus_for(best))
        return
    lost_sight = not fights.targets(ctx)
    goal = fights.rallying_point(ctx, who) if foes or lost_sight else None
    if goal and bold and not sheets.standing(who).attacked and (fights.current(ctx).round > 1 or lost_sight):
        _close_in(ctx, who, goal)
