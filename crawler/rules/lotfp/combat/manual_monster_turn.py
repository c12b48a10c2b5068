"""What a monster can do with its moment, when the referee plays it."""

from functools import partial

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, say
from crawler.engine.combat import movement
from crawler.engine.model.command import Quote
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import routines
from crawler.engine.referee import manual_monsters
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.characters.sheets import AttackStyle
from crawler.rules.lotfp.combat import action_costs, attack_odds, attack_plans, monster_tactics, weapons
from crawler.rules.lotfp.combat.attack_plans import AttackPlan

_STYLES: tuple[AttackStyle, ...] = ("", "charge")


class ManualMonsterTurn(manual_monsters.MonstersMove, tag="lotfp.monsters-turn"):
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
