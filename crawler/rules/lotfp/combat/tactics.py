"""What a combatant does when nobody tells it: monsters always, heroes in a sensible round."""

from crawler.core.dice import parse_dice
from crawler.core.geometry import Pos, distance
from crawler.core.records import Tagged
from crawler.core.rolls import sum_of
from crawler.engine.combat import fights, movement
from crawler.engine.creatures import resistances, traits
from crawler.engine.magic import enemy_casters
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.engine.monsters import behaviour
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.characters.sheets import Style
from crawler.rules.lotfp.combat import (
    attack_odds,
    attack_plans,
    attack_steps,
    rummaging,
    wrestling,
    wrestling_holds,
)
from crawler.rules.lotfp.combat.attack_plans import Plan
from crawler.rules.lotfp.tables import tables_of


def close_in(ctx: Context, who: Creature, goal: Pos) -> None:
    path = movement.way_toward(ctx, who, movement.routes(ctx, who), attack_plans.steps_left(ctx, who), goal)
    ctx.push(attack_plans.Advance(who.id, path))


def play_monster(ctx: Context, who: Creature) -> None:
    """Use the first listed attack that can reach, on whoever it most wants; otherwise close in."""
    standing, ways = sheets.standing(who), ctx.species(who).behaviour
    if enemy_casters.finish_chant(ctx, who):
        sheets.spend_round(who)
    elif traits.loses_turn(ctx, who):
        ctx.push(
            attack_plans.Advance(
                who.id, behaviour.give_ground(ctx, who, movement.routes, attack_plans.steps_left(ctx, who))
            )
        )
    elif standing.held_by and ctx.species(who).hands:
        wrestling.begin(ctx, who, ctx.creature(standing.held_by), "escape")
    elif victim := wrestling_holds.victim_of(ctx, who):
        wrestling.begin(ctx, who, victim, "hold")
    elif retreat := behaviour.give_ground(ctx, who, movement.routes, attack_plans.steps_left(ctx, who)):
        ctx.push(attack_plans.Advance(who.id, retreat), MonsterAttack(who.id))
    elif "grappler" in ways and (near := movement.engaged_with(ctx, who)):
        wrestling.begin(ctx, who, near[0], "hold")
    else:
        ctx.push(MonsterAttack(who.id))


class MonsterAttack(Tagged, Step, tag="lotfp.monster-attack"):
    who: int

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        if not ctx.is_able(who):
            return
        wish, species = behaviour.intent(ctx, who), ctx.species(who)
        engaged = bool(movement.engaged_with(ctx, who))
        styles: list[Style] = ["charge", ""] if "charger" in species.behaviour and not engaged else [""]
        # Its routes are then found once, however many attacks it weighs.
        with ctx.unchanging():
            options = [
                plan
                for target in wish.targets
                for weapon in range(len(species.attacks))
                for style in styles
                if (plan := attack_plans.possible(ctx, who, target, weapon, style=style))
                and behaviour.may_go(ctx, wish, plan.origin)
            ]

        def effort(plan: Plan) -> tuple[bool, int, int, bool, int, int]:
            blow, target = plan.blow, ctx.creature(plan.blow.target)
            wrong_range = behaviour.is_wrong_range(ctx, who, missile=blow.missile, engaged=engaged)
            return (
                wrong_range,
                behaviour.target_rank(ctx, who, target),
                blow.weapon,
                not blow.style,
                len(plan.path),
                distance(plan.origin, target.at),
            )

        if options:
            least = min(map(effort, options))
            equals = [plan for plan in options if effort(plan) == least]
            attack_plans.carry_out(ctx, equals[ctx.state.dice.die(len(equals), "monsters") - 1])
        elif wish.goal:
            close_in(ctx, who, wish.goal)


def _is_bold(ctx: Context, who: Creature) -> bool:
    tables = tables_of(ctx)
    guard = sum_of(attack_odds.defence(ctx.rules, tables, who))
    return not attack_steps.is_in_peril(who) and guard > tables.combat.bare_ac + 1


def _is_prudent(ctx: Context, who: Creature, plan: Plan, bold: bool) -> bool:
    """No shot into a melee, no light or map let fall, and no charge by the frail."""
    target = ctx.creature(plan.blow.target)
    if any(item.lit_until or item.leaf for item in attack_plans.to_be_dropped(ctx, who, plan)):
        return False
    if plan.blow.missile:
        return bool(plan.arm.weapon.ammo) and len(attack_odds.melee_around(ctx, who, target)) == 1
    return bold or not plan.path or distance(plan.origin, target.at) > 1


def _merit(ctx: Context, plan: Plan) -> tuple[bool, float, int]:
    """The likeliest damage, a wounded foe counting for more."""
    target = ctx.creature(plan.blow.target)
    damage = (
        attack_odds.chance_to_hit(ctx, plan.blow, plan.origin) * parse_dice(plan.arm.weapon.damage or 1).mean
    )
    damage *= resistances.blow_multiplier(
        ctx, ctx.creature(plan.blow.attacker), target, plan.arm.item, missile=plan.blow.missile
    )
    return ctx.is_able(target), round(damage * (1.25 if target.hp < target.max_hp else 1), 2), -len(plan.path)


def _should_advance(ctx: Context, who: Creature, bold: bool) -> bool:
    """The first round is spent letting the foe come. After that the light follows the fighters."""
    brings_light = not fights.targets(ctx) and any(item.lit_until for item in who.items)
    return fights.current(ctx).round > 1 and (bold or brings_light)


def play_hero(ctx: Context, who: Creature) -> None:
    bold = _is_bold(ctx, who) or not any(_is_bold(ctx, other) for other in ctx.walkers)
    bold &= ctx.takes_orders(who)
    foes, standing = fights.targets(ctx), sheets.standing(who)
    grappler = ctx.find(standing.held_by) or wrestling_holds.victim_of(ctx, who)
    if grappler and ctx.is_able(grappler):
        wrestling.begin(ctx, who, grappler, "escape" if standing.held_by else "hold")
        return
    if standing.rummaging:
        rummaging.rummage(ctx, who)
        return
    weapons = [item.id for item in attack_plans.weapons_at_hand(ctx, who) if ctx.kind_of(item).weapon]
    options = [
        plan
        for foe in foes
        for weapon in weapons or [0]
        if (plan := attack_plans.possible(ctx, who, foe, weapon))
    ]
    if movement.engaged_with(ctx, who):
        options += [plan for foe in foes if (plan := attack_plans.possible(ctx, who, foe, 0))]
    if prudent := [plan for plan in options if _is_prudent(ctx, who, plan, bold)]:
        attack_plans.carry_out(ctx, max(prudent, key=lambda plan: _merit(ctx, plan)))
    elif standing.reloading:
        reload(ctx, who)
    elif (goal := fights.rallying_point(ctx, who)) and _should_advance(ctx, who, bold):
        close_in(ctx, who, goal)
    elif attack_steps.may_parry(ctx, who) and movement.engaged_with(ctx, who):
        attack_steps.parry(ctx, who)
    else:
        standing.parrying = attack_steps.may_parry(ctx, who)


def reload(ctx: Context, who: Creature) -> None:
    sheets.standing(who).reloading -= 1
    sheets.spend_round(who)
    ctx.emit("fight.reloads", "gear.tables", tone="quiet", who=who.name)


class EndTurn(Tagged, Step, tag="lotfp.end-turn"):
    who: int

    def run(self, ctx: Context) -> None:
        sheets.standing(ctx.creature(self.who)).acted = True
