"""Working out a whole attack, walk and all, and then making it."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from crawler.core.geometry import Pos
from crawler.core.records import Tagged
from crawler.engine.combat import fights, movement
from crawler.engine.creatures import traits
from crawler.engine.lessons import reminders
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.engine.monsters import routines
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_steps, phases, walking, weapons
from crawler.rules.d12.combat.attack_odds import Swing
from crawler.rules.d12.combat.weapons import Weapon
from crawler.rules.d12.tables import tables_of


class AttackPlan(NamedTuple):
    swing: Swing
    weapons: list[Weapon]
    path: list[Pos]
    actions: int
    """All that it costs: the walk, the weapon and the focus."""


def plan_attack(
    ctx: Context,
    who: Creature,
    target: Creature,
    weapon: Weapon,
    focus: int = 0,
    skill_actions: int = 0,
    *,
    where: Callable[[Pos], bool] | None = None,
) -> AttackPlan:
    """Rule `d12.strike`: one a round, for the weapon's actions. Raises `Refused` if it cannot be made.

    The walk into range ends only on a cell that `where` allows.
    """
    state = sheets.round_state(who)
    if state.attacked:
        raise Refused("attacked_already")
    if focus < 0:
        raise Refused("no_such_choice")
    if weapon.stats.missile and weapons.is_too_dark_to_shoot(ctx, who, target.at):
        raise Refused("too_dark")
    wielded = weapons.striking_with(ctx, who, weapon)
    cost = max(each.stats.actions for each in wielded) + focus + skill_actions
    phases.need_actions(who, cost)

    def is_in_range(at: Pos) -> bool:
        return all(weapons.in_range(ctx, each, at, target.at) for each in wielded) and (
            not where or where(at)
        )

    path: list[Pos] | None = []
    if not is_in_range(who.at):
        spare = min(state.actions - cost, walking.actions_for_moving(ctx, who))
        path = movement.way_into_range(
            ctx, who, walking.routes, spare, is_in_range, target=target.at, reach_feet=wielded[0].stats.reach
        )
    if path is None:
        raise Refused("too_far")
    swing = Swing(who.id, target.id, [each.id for each in wielded], focus=focus)
    return AttackPlan(swing, wielded, path, cost + walking.path_cost(ctx, who, path))


def plan_if_possible(
    ctx: Context, who: Creature, target: Creature, weapon: Weapon, where: Callable[[Pos], bool] | None = None
) -> AttackPlan | None:
    try:
        return plan_attack(ctx, who, target, weapon, where=where)
    except Refused:
        return None


def possible_plans(ctx: Context, who: Creature, targets: list[Creature]) -> list[AttackPlan]:
    """Every attack that they could make now on any of these, without focus."""
    usable = weapons.usable(ctx, who)
    plans = [plan_if_possible(ctx, who, target, weapon) for target in targets for weapon in usable]
    return [plan for plan in plans if plan]


def spare_actions(who: Creature, plan: AttackPlan) -> int:
    """What they would have left after it, to add as focus or to keep."""
    return sheets.round_state(who).actions - plan.actions


def spare_for_focus(who: Creature, plan: AttackPlan) -> int:
    """The spare actions, less those that a second attack will need."""
    spare = spare_actions(who, plan)
    if sheets.round_state(who).extra_attack:
        spare -= max(weapon.stats.actions for weapon in plan.weapons)
    return max(0, spare)


def carry_out(ctx: Context, plan: AttackPlan, *, more_focus: int = 0, skill: str = "") -> None:
    swing = replace(plan.swing, focus=plan.swing.focus + more_focus, skill=skill)
    ctx.push(walking.MoveAlongPath(swing.attacker, plan.path), BeginAttack(swing))


def _routine_in_range(ctx: Context, monster: Creature, first: int, target: Creature) -> list[int]:
    """Rule `monster.routines`: a whole routine is the round's one attack, less the parts that fall short."""
    routine = [weapons.by_id(ctx, monster, number) for number in ctx.species(monster).routines[first]]
    return [weapon.id for weapon in routine if weapons.in_range(ctx, weapon, monster.at, target.at)]


class BeginAttack(Tagged, Step, tag="d12.assault"):
    """Pays for the round's one attack, with as much of its focus as the walk has left actions for."""

    swing: Swing

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.swing.attacker)
        target = ctx.creature(self.swing.target)
        wielded = [weapons.by_id(ctx, who, weapon_id) for weapon_id in self.swing.weapons]
        state = sheets.round_state(who)
        cost = max(weapon.stats.actions for weapon in wielded)
        if state.actions < cost or not weapons.in_range(ctx, wielded[0], who.at, target.at):
            return
        swing = replace(self.swing, focus=min(self.swing.focus, state.actions - cost))
        if not who.is_hero:
            routines.announce(ctx, who, wielded[0].id)
            swing.weapons = _routine_in_range(ctx, who, wielded[0].id, target)
        state.actions -= cost + swing.focus
        state.attacked = not state.extra_attack
        state.extra_attack = False
        if who.is_hero and reminders.is_news(ctx, "strike"):
            ctx.emit("d12.strikes", rule="d12.strike", tone="quiet", who=who.name, n=cost)
        strike = tables_of(ctx).skills[swing.skill].strike if swing.skill else None
        is_an_army = traits.has(ctx, who, "sweeps") and not wielded[0].stats.missile
        if is_an_army or (strike and strike.sweep):
            for foe in fights.enemies(ctx, who):
                if foe is not target and weapons.in_range(ctx, wielded[0], who.at, foe.at):
                    attack_steps.declare(ctx, replace(swing, target=foe.id))
        # The last attack to be declared is the first to be rolled.
        attack_steps.declare(ctx, swing)
