"""What a monster does with its turn: taking position, picking a target, and how much to put into the blow."""

from crawler.core.geometry import distance
from crawler.core.records import Tagged
from crawler.engine.combat import movement
from crawler.engine.creatures import traits
from crawler.engine.magic import enemy_casters
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.engine.monsters import behaviour
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_plans, monster_stats, walking, wounds
from crawler.rules.d12.combat.attack_plans import AttackPlan
from crawler.rules.d12.tables import tables_of


def play_monster(ctx: Context, who: Creature) -> None:
    """Finish a spell, or else take up its position and then attack."""
    if enemy_casters.finish_chant(ctx, who):
        sheets.round_state(who).actions = 0
        return
    may_attack = not traits.loses_turn(ctx, who)
    actions = walking.actions_for_moving(ctx, who)
    if may_attack:
        actions -= tables_of(ctx).monsters.attack_actions
    first_move = walking.MoveAlongPath(who.id, behaviour.take_position(ctx, who, walking.routes, actions))
    if may_attack:
        ctx.push(first_move, ChooseMonsterAttack(who.id))
    else:
        ctx.push(first_move)


class ChooseMonsterAttack(Tagged, Step, tag="d12.monster-attack"):
    """The monster picks its target and attacks. If it can reach nobody, it advances."""

    who: int

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        intent = behaviour.intent(ctx, who)
        taunting = [hero for hero in intent.targets if sheets.round_state(hero).taunting]
        # Its routes are then found once, however many attacks it weighs.
        with ctx.unchanging():
            plans = attack_plans.possible_plans(ctx, who, taunting)
            if not plans:
                plans = attack_plans.possible_plans(ctx, who, intent.targets)
            plans = [
                plan
                for plan in plans
                if behaviour.may_go(ctx, intent, plan.path[-1] if plan.path else who.at)
            ]
            if intent.goal and not plans:
                actions = walking.actions_for_moving(ctx, who)
                path = behaviour.advance(ctx, who, intent, walking.routes, actions)
                ctx.push(walking.MoveAlongPath(who.id, path))
        if plans:
            plan = _pick_attack(ctx, who, plans)
            if sheets.round_state(who).extra_attack:
                ctx.push(self)
            attack_plans.carry_out(ctx, plan, more_focus=_focus_for(ctx, who, plan))


def _pick_attack(ctx: Context, who: Creature, plans: list[AttackPlan]) -> AttackPlan:
    """The attack that suits its range, on the target it likes best, for the least effort. Dice break ties."""
    engaged = bool(movement.engaged_with(ctx, who))

    def rank(plan: AttackPlan) -> tuple[bool, int, int, int, int]:
        weapon = plan.weapons[0]
        target = ctx.creature(plan.swing.target)
        return (
            behaviour.is_wrong_range(ctx, who, missile=weapon.stats.missile, engaged=engaged),
            behaviour.target_rank(ctx, who, target),
            ctx.species(who).preference(weapon.id),
            plan.actions,
            distance(who.at, target.at),
        )

    best = min(map(rank, plans))
    equals = [plan for plan in plans if rank(plan) == best]
    return equals[ctx.state.dice.die(len(equals), "monsters") - 1]


def _focus_for(ctx: Context, who: Creature, plan: AttackPlan) -> int:
    """The reckless put every spare action into the blow and beasts half. Those with hands keep them all."""
    species = ctx.species(who)
    spare = attack_plans.spare_for_focus(who, plan)
    if monster_stats.is_reckless(species) or plan.weapons[0].stats.missile or wounds.will_fall(ctx, who):
        return spare
    return 0 if species.hands else spare // 2
