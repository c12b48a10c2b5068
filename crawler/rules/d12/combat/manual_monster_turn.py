"""What a monster can do with its actions, when the referee plays it."""

from functools import partial

from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.model.command import Quote
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.referee import manual_monsters
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_odds, attack_plans, phases, tactics, walking


class MonstersTurn(manual_monsters.MonstersMove, tag="d12.monsters-turn"):
    def prompt(self, ctx: Context) -> Phrase:
        return say("prompt.actions", who=ctx.name(ctx.actor), n=sheets.standing(ctx.actor).actions)

    def blows(self, ctx: Context, target: Creature) -> list[manual_monsters.Blow]:
        who, found = ctx.actor, []
        for arm in attack_odds.arms(ctx, who):
            bare = attack_plans.possible(ctx, who, target, arm)
            for focus in range(sheets.standing(who).actions - bare.actions + 1) if bare else ():
                plan = attack_plans.plan_attack(ctx, who, target, arm, focus)
                chance, grades = attack_odds.spread(ctx, plan.swing)
                name = listed([arm.name, *[say("detail.focus", n=focus)] * bool(focus)])
                label = say("option.monster_attack", arm=name, foe=target.name)
                quote = Quote(
                    label,
                    0,
                    chance,
                    [grades],
                    target.at,
                    "d12.attack",
                    plan.path,
                    phases.actions(plan.actions),
                )
                found.append(
                    manual_monsters.Blow(
                        manual_monsters.Attack(target.id, arm.id, focus),
                        quote,
                        partial(attack_plans.carry_out, ctx, plan),
                    )
                )
        return found

    def path(self, ctx: Context, to: Pos) -> list[Pos]:
        return walking.routes(ctx, ctx.actor).path(to)[1:]

    def walk(self, ctx: Context, path: list[Pos]) -> None:
        ctx.push(walking.Stride(self.who, path))

    def play(self, ctx: Context) -> None:
        self.finish(ctx)
        tactics.play_monster(ctx, ctx.actor)

    def finish(self, ctx: Context) -> None:
        sheets.standing(ctx.actor).done = True
