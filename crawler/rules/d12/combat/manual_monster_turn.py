"""What a monster can do with its actions, when the referee plays it."""

from functools import partial

from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, say
from crawler.engine.model.command import Quote
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import routines
from crawler.engine.referee import manual_monsters
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_odds, attack_plans, monster_tactics, phases, walking


def _quote(ctx: Context, plan: attack_plans.AttackPlan, target: Creature) -> Quote:
    names = routines.attack_names(ctx.species(ctx.actor), plan.weapons[0].id)
    if plan.swing.focus:
        names.append(say("detail.focus", n=plan.swing.focus))
    odds = attack_odds.odds(ctx, plan.swing)
    return Quote(
        say("option.monster_attack", arm=names, foe=target.name),
        chance=odds.to_hit,
        detail=[odds.grades],
        at=target.at,
        rule="d12.attack",
        path=plan.path,
        cost=phases.actions_phrase(plan.actions),
    )


class ManualMonsterTurn(manual_monsters.MonstersMove, tag="d12.monsters-turn"):
    def prompt(self, ctx: Context) -> Phrase:
        return say("prompt.actions", who=ctx.name(ctx.actor), n=sheets.round_state(ctx.actor).actions)

    def blows(self, ctx: Context, target: Creature) -> list[manual_monsters.MonsterAttackOption]:
        who = ctx.actor
        found = []
        for unfocused in attack_plans.possible_plans(ctx, who, [target]):
            weapon = unfocused.weapons[0]
            for focus in range(attack_plans.spare_actions(who, unfocused) + 1):
                plan = attack_plans.plan_attack(ctx, who, target, weapon, focus)
                command = manual_monsters.AttackAsMonster(target.id, weapon.id, focus)
                strike = partial(attack_plans.carry_out, ctx, plan)
                found.append(manual_monsters.MonsterAttackOption(command, _quote(ctx, plan, target), strike))
        return found

    def path(self, ctx: Context, to: Pos) -> list[Pos]:
        return walking.routes(ctx, ctx.actor).path(to)[1:]

    def walk(self, ctx: Context, path: list[Pos]) -> None:
        ctx.push(walking.MoveAlongPath(self.who, path))

    def play(self, ctx: Context) -> None:
        self.finish(ctx)
        monster_tactics.play_monster(ctx, ctx.actor)

    def finish(self, ctx: Context) -> None:
        sheets.round_state(ctx.actor).done = True

    def spend_round(self, ctx: Context) -> None:
        self.finish(ctx)
        sheets.round_state(ctx.actor).actions = 0
