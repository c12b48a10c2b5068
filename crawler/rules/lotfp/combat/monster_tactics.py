"""What a monster does with its turn, and how it picks its target."""

from itertools import product

from crawler.core.geometry import Pos, distance
from crawler.core.records import Tagged
from crawler.engine.combat import movement
from crawler.engine.creatures import traits
from crawler.engine.magic import enemy_casters
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.engine.monsters import behaviour
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.characters.sheets import AttackStyle
from crawler.rules.lotfp.combat import attack_plans, weapons, wrestling, wrestling_holds
from crawler.rules.lotfp.combat.attack_plans import AttackPlan


def play_monster(ctx: Context, who: Creature) -> None:
    """Finishes its spell or wrestles if it has reason to. Otherwise takes its place and attacks."""
    held_by = sheets.round_state(who).held_by
    species = ctx.species(who)
    if enemy_casters.finish_chant(ctx, who):
        sheets.spend_round(who)
    elif traits.loses_turn(ctx, who):
        ctx.push(attack_plans.MoveAlongPath(who.id, _way_to_position(ctx, who)))
    elif held_by and species.hands:
        wrestling.begin(ctx, who, ctx.creature(held_by), "escape")
    elif victim := wrestling_holds.victim_of(ctx, who):
        wrestling.begin(ctx, who, victim, "hold")
    elif way := _way_to_position(ctx, who):
        ctx.push(attack_plans.MoveAlongPath(who.id, way), ChooseMonsterAttack(who.id))
    elif "grappler" in species.behaviour and (adjacent := movement.engaged_with(ctx, who)):
        wrestling.begin(ctx, who, adjacent[0], "hold")
    else:
        ctx.push(ChooseMonsterAttack(who.id))


def _way_to_position(ctx: Context, who: Creature) -> list[Pos]:
    """Empty if it has no wish to back off or to screen anyone."""
    return behaviour.take_position(ctx, who, movement.routes, attack_plans.steps_left(ctx, who))


class ChooseMonsterAttack(Tagged, Step, tag="lotfp.monster-attack"):
    """Picks the monster's target and attack, with a die between equals. If none can be made, it closes in."""

    who: int

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        if not ctx.is_able(who):
            return
        intent = behaviour.intent(ctx, who)
        engaged = bool(movement.engaged_with(ctx, who))
        # Its routes are then found once, however many attacks it weighs.
        with ctx.unchanging():
            plans = _possible_attacks(ctx, who, intent.targets, engaged=engaged)
            plans = [plan for plan in plans if behaviour.may_go(ctx, intent, plan.origin)]
            if intent.goal and not plans:
                steps = attack_plans.steps_left(ctx, who)
                path = behaviour.advance(ctx, who, intent, movement.routes, steps)
                ctx.push(attack_plans.MoveAlongPath(who.id, path))
        if plans:
            ranks = [_rank(ctx, who, plan, engaged=engaged) for plan in plans]
            best_rank = min(ranks)
            best = [plan for plan, rank in zip(plans, ranks, strict=True) if rank == best_rank]
            attack_plans.carry_out(ctx, best[ctx.state.dice.die(len(best), "monsters") - 1])


def _possible_attacks(
    ctx: Context, who: Creature, targets: list[Creature], *, engaged: bool
) -> list[AttackPlan]:
    may_charge = "charger" in ctx.species(who).behaviour and not engaged
    styles: list[AttackStyle] = ["charge", ""] if may_charge else [""]
    plans = []
    for target, weapon_id, style in product(targets, weapons.ids_in_hand(ctx, who), styles):
        if plan := attack_plans.plan_if_possible(ctx, who, target, weapon_id, style):
            plans.append(plan)
    return plans


def _rank(ctx: Context, who: Creature, plan: AttackPlan, *, engaged: bool) -> tuple[int, ...]:
    """Lower is better, and each line counts only between attacks that tie on the lines above it."""
    target = ctx.creature(plan.blow.target)
    return (
        behaviour.is_wrong_range(ctx, who, missile=plan.blow.missile, engaged=engaged),
        behaviour.target_rank(ctx, who, target),
        ctx.species(who).preference(plan.blow.weapon),
        plan.blow.style != "charge",
        len(plan.path),
        distance(plan.origin, target.at),
    )
