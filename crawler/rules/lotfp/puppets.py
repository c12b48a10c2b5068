"""What a monster can do with its moment, when the referee plays it."""

from functools import partial

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine import battlefield
from crawler.engine.command import Quote
from crawler.engine.context import Context
from crawler.engine.referee import puppets
from crawler.engine.state import Creature
from crawler.rules.lotfp import attacks, plans, sheets, tactics
from crawler.rules.lotfp.sheets import Style

_STYLES: tuple[Style, ...] = ("", "charge")


class MonstersTurn(puppets.MonstersMove, tag="lotfp.monsters-turn"):
    def prompt(self, ctx: Context) -> Phrase:
        return say("prompt.turn", who=ctx.name(ctx.actor), feet=plans.steps_left(ctx, ctx.actor) * CELL_FEET)

    def blows(self, ctx: Context, target: Creature) -> list[puppets.Blow]:
        found = []
        for weapon in range(len(ctx.species(ctx.actor).attacks)):
            for style in _STYLES:
                if plan := plans.possible(ctx, ctx.actor, target, weapon, style=style):
                    arm = listed([plan.arm.name, *[say("detail.charging")] * bool(style)])
                    quote = Quote(
                        say("option.monster_attack", arm=arm, foe=target.name),
                        chance=attacks.chance_to_hit(ctx, plan.blow, plan.origin),
                        detail=[say("detail.damage", dice=plan.arm.weapon.damage)],
                        at=target.at,
                        rule="fight.attack",
                        path=plan.path,
                    )
                    command = puppets.Attack(target.id, weapon, style=style)
                    found.append(puppets.Blow(command, quote, partial(self._strike, ctx, plan)))
        return found

    def _strike(self, ctx: Context, plan: plans.Plan) -> None:
        ctx.push(tactics.EndTurn(self.who))
        plans.carry_out(ctx, plan)

    def path(self, ctx: Context, to: Pos) -> list[Pos]:
        return battlefield.routes(ctx, ctx.actor).path(to)[1:]

    def walk(self, ctx: Context, path: list[Pos]) -> None:
        ctx.push(plans.Advance(self.who, path))

    def play(self, ctx: Context) -> None:
        ctx.push(tactics.EndTurn(self.who))
        tactics.play_monster(ctx, ctx.actor)

    def finish(self, ctx: Context) -> None:
        sheets.spend_round(ctx.actor)
