"""What a monster can do with its moment, when the referee plays it."""

from collections.abc import Iterable
from functools import partial
from typing import Literal, Self

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, say
from crawler.engine.combat import movement
from crawler.engine.creatures import traits
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import routines
from crawler.engine.referee import manual_monsters
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.characters.sheets import AttackStyle
from crawler.rules.lotfp.combat import (
    action_costs,
    attack_odds,
    attack_plans,
    monster_tactics,
    weapons,
    wrestling,
    wrestling_holds,
)
from crawler.rules.lotfp.combat.attack_plans import AttackPlan

_STYLES: tuple[AttackStyle, ...] = ("", "charge")


class ManualMonsterTurn(manual_monsters.MonstersMove, tag="lotfp.monsters-turn"):
    def commands(self, ctx: Context) -> list[type[Command]]:
        return [*super().commands(ctx), WrestleAsMonster]

    def prompt(self, ctx: Context) -> Phrase:
        feet_left = attack_plans.steps_left(ctx, ctx.actor) * CELL_FEET
        return say("prompt.turn", who=ctx.name(ctx.actor), feet=feet_left)

    def blows(self, ctx: Context, target: Creature) -> list[manual_monsters.MonsterAttackOption]:
        choices = []
        for weapon_id in weapons.ids_in_hand(ctx, ctx.actor):
            for style in _STYLES:
                if plan := attack_plans.plan_if_possible(ctx, ctx.actor, target, weapon_id, style):
                    command = manual_monsters.AttackAsMonster(target.id, weapon_id, style=style)
                    quote = _quote_attack(ctx, plan, target)
                    choices.append(
                        manual_monsters.MonsterAttackOption(command, quote, partial(self._attack, ctx, plan))
                    )
        return choices

    def _attack(self, ctx: Context, plan: AttackPlan) -> None:
        ctx.push(action_costs.EndTurn(self.who))
        attack_plans.carry_out(ctx, plan)

    def path(self, ctx: Context, to: Pos) -> list[Pos]:
        return movement.routes(ctx, ctx.actor).path(to)[1:]

    def walk(self, ctx: Context, path: list[Pos]) -> None:
        ctx.push(attack_plans.MoveAlongPath(self.who, path))

    def play(self, ctx: Context) -> None:
        ctx.push(action_costs.EndTurn(self.who))
        monster_tactics.play_monster(ctx, ctx.actor)

    def finish(self, ctx: Context) -> None:
        sheets.spend_round(ctx.actor)


class WrestleAsMonster(Command, tag="wrestle"):
    """Rule `fight.wrestle`: the monster takes or tightens a hold, or tries to break one."""

    target: int
    aim: Literal["hold", "escape"] = "hold"

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        aim: Literal["hold", "escape"] = "escape" if sheets.round_state(ctx.actor).held_by else "hold"
        return [cls(who.id, aim) for who in ctx.walkers]

    def check(self, ctx: Context) -> None:
        manual_monsters.check_can_fight(ctx)
        who = ctx.actor
        target = next((member for member in ctx.walkers if member.id == self.target), None)
        if not target or traits.is_warded_off(ctx, who, target):
            raise Refused("no_such_target")
        if not movement.can_touch(ctx, who.at, target.at):
            raise Refused("out_of_reach")
        holder = sheets.round_state(who).held_by
        if holder and not (self.aim == "escape" and holder == target.id):
            raise Refused("held_fast")
        if self.aim == "escape" and not holder:
            raise Refused("no_such_choice")

    def quote(self, ctx: Context) -> Quote:
        target = ctx.creature(self.target)
        return Quote(
            say(f"option.wrestle_{self.aim}", foe=target.name),
            chance=wrestling.chance_to_win(ctx, ctx.actor, target),
            at=target.at,
            rule="fight.wrestle",
        )

    def run(self, ctx: Context) -> None:
        manual_monsters.give_up_spell(ctx)
        target = ctx.creature(self.target)
        if wrestling_holds.victim_of(ctx, ctx.actor) is not target:
            wrestling_holds.let_go(ctx, ctx.actor)
        wrestling.begin(ctx, ctx.actor, target, self.aim)


def _quote_attack(ctx: Context, plan: AttackPlan, target: Creature) -> Quote:
    how = [plan.weapon.name]
    if not sheets.round_state(ctx.actor).disarmed:
        how = routines.attack_names(ctx.species(ctx.actor), plan.blow.weapon)
    if plan.blow.style == "charge":
        how.append(say("detail.charging"))
    return Quote(
        say("option.monster_attack", arm=how, foe=target.name),
        chance=attack_odds.chance_to_hit(ctx, plan.blow, plan.origin),
        detail=[say("detail.damage", dice=plan.weapon.stats.damage)],
        at=target.at,
        rule="fight.attack",
        path=plan.path,
    )
