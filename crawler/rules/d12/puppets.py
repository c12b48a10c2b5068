"""What a monster can do with its actions, when the referee plays it."""

from functools import partial

from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.command import Quote
from crawler.engine.context import Context
from crawler.engine.referee import puppets
from crawler.engine.state import Creature
from crawler.rules.d12 import movement, odds, phases, plans, sheets, tactics


class MonstersTurn(puppets.MonstersMove, tag="d12.monsters-turn"):
    def prompt(self, ctx: Context) -> Phrase:
        return say("prompt.actions", who=ctx.name(ctx.actor), n=sheets.standing(ctx.actor).actions)

    def blows(self, ctx: Context, target: Creature) -> list[puppets.Blow]:
        who, found = ctx.actor, []
        for arm in odds.arms(ctx, who):
            bare = plans.possible(ctx, who, target, arm)
            for focus in range(sheets.standing(who).actions - bare.actions + 1) if bare else ():
                plan = plans.plan_attack(ctx, who, target, arm, focus)
                chance, grades = odds.spread(ctx, plan.swing)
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
                    puppets.Blow(
                        puppets.Attack(target.id, arm.id, focus), quote, partial(plans.carry_out, ctx, plan)
                    )
                )
        return found

    def path(self, ctx: Context, to: Pos) -> list[Pos]:
        return movement.routes(ctx, ctx.actor).path(to)[1:]

    def walk(self, ctx: Context, path: list[Pos]) -> None:
        ctx.push(movement.Stride(self.who, path))

    def play(self, ctx: Context) -> None:
        self.finish(ctx)
        tactics.play_monster(ctx, ctx.actor)

    def finish(self, ctx: Context) -> None:
        sheets.standing(ctx.actor).done = True
