"""Working out a whole attack, walk and all, and then making it."""

from typing import NamedTuple

from msgspec.structs import replace

from crawler.core.geometry import Pos
from crawler.core.records import Tagged
from crawler.engine.combat import fights, movement
from crawler.engine.lessons import reminders
from crawler.engine.map import lighting
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_odds, attack_steps, phases, walking
from crawler.rules.d12.combat.attack_odds import Arm, Swing
from crawler.rules.d12.tables import tables_of


class Plan(NamedTuple):
    swing: Swing
    arms: list[Arm]
    path: list[Pos]
    actions: int
    """All that it costs: the walk, the weapon and the focus."""


def plan_attack(
    ctx: Context, who: Creature, target: Creature, arm: Arm, focus: int = 0, extra: int = 0
) -> Plan:
    """`extra` is what a skill adds to the cost. Raises `Refused` if it cannot be done now."""
    if sheets.standing(who).attacked:
        raise Refused("attacked_already")
    if focus < 0:
        raise Refused("no_such_choice")
    if arm.weapon.missile and who.is_hero and target.at not in lighting.vision(ctx).lit:
        raise Refused("too_dark")
    arms = attack_odds.together_with(ctx, who, arm)
    cost = max(each.weapon.actions for each in arms) + focus + extra
    phases.need_actions(who, cost)
    spare = min(sheets.standing(who).actions - cost, walking.budget(ctx, who))

    def reaches(at: Pos) -> bool:
        return all(attack_odds.in_range(ctx, each, at, target.at) for each in arms)

    path = [] if reaches(who.at) else movement.way_to(ctx, who, walking.routes(ctx, who), spare, reaches)
    if path is None:
        raise Refused("too_far")
    swing = Swing(who.id, target.id, [each.id for each in arms], focus=focus)
    return Plan(swing, arms, path, cost + walking.path_cost(ctx, who, path))


def possible(ctx: Context, who: Creature, target: Creature, arm: Arm) -> Plan | None:
    try:
        return plan_attack(ctx, who, target, arm)
    except Refused:
        return None


def carry_out(ctx: Context, plan: Plan) -> None:
    ctx.push(walking.Stride(plan.swing.attacker, plan.path), Assault(plan.swing))


class Assault(Tagged, Step, tag="d12.assault"):
    """Pays for the round's one attack, with as much of its focus as the walk has left actions for."""

    swing: Swing

    def run(self, ctx: Context) -> None:
        who, target = ctx.creature(self.swing.attacker), ctx.creature(self.swing.target)
        arms = [attack_odds.arm_of(ctx, who, weapon) for weapon in self.swing.weapons]
        standing = sheets.standing(who)
        cost = max(arm.weapon.actions for arm in arms)
        if standing.actions < cost or not attack_odds.in_range(ctx, arms[0], who.at, target.at):
            return
        swing = replace(self.swing, focus=min(self.swing.focus, standing.actions - cost))
        standing.actions -= cost + swing.focus
        standing.attacked = True
        if who.is_hero and reminders.is_news(ctx, "strike"):
            ctx.emit("d12.strikes", "d12.strike", tone="quiet", who=who.name, n=cost)
        strike = tables_of(ctx).skills[swing.skill].strike if swing.skill else None
        near = [foe for foe in fights.enemies(ctx, who) if attack_odds.in_range(ctx, arms[0], who.at, foe.at)]
        others = [foe for foe in near if foe is not target] if strike and strike.sweep else []
        for victim in (*others, target):
            attack_steps.declare(ctx, replace(swing, target=victim.id))
