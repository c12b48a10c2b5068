"""What a monster can do with its moment, when the referee plays it."""

from functools import partial

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.combat import movement
from crawler.engine.model.command import Quote
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.referee import manual_monsters
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.characters.sheets import Style
from crawler.rules.lotfp.combat import attack_odds, attack_plans, tactics

_STYLES: tuple[Style, ...] = ("", "charge")


class MonstersTurn(manual_monsters.MonstersMove, tag="lotfp.monsters-turn"):
    def prompt(self, ctx: Context) -> Phrase:
        return say(
            "prompt.turn", who=ctx.name(ctx.actor), feet=attack_plans.steps_left(ctx, ctx.actor) * CELL_FEET
        )

    def blows(self, ctx: Context, target: Creature) -> list[manual_monsters.Blow]:
        found = []
        for weapon in range(len(ctx.species(ctx.actor).attacks)):
            for style in _STYLES:
                if plan := attack_plans.possible(ctx, ctx.actor, target, weapon, style=style):
                    arm = listed([plan.arm.name, *[say("detail.charging")] * bool(style)])
                    quote = Quote(
                        say("option.monster_attack", arm=arm, foe=target.name),
                        chance=attack_odds.chance_to_hit(ctx, plan.blow, plan.origin),
                        detail=[say("detail.damage", dice=plan.arm.weapon.damage)],
                        at=target.at,
                        rule="fight.attack",
                        path=plan.path,
                    )
                    command = manual_monsters.Attack(target.id, weapon, style=style)
                    found.append(manual_monsters.Blow(command, quote, partial(self._strike, ctx, plan)))
        return found

    def _strike(self, ctx: Context, plan: attack_plans.Plan) -> None:
        ctx.push(tactics.EndTurn(self.who))
        attack_plans.carry_out(ctx, plan)

    def path(self, ctx: Context, to: Pos) -> list[Pos]:
        return movement.routes(ctx, ctx.actor).path(to)[1:]

    def walk(self, ctx: Context, path: list[Pos]) -> None:
        ctx.push(attack_plans.Advance(self.who, path))

    def play(self, ctx: Context) -> None:
        ctx.push(tactics.EndTurn(self.who))
        tactics.play_monster(ctx, ctx.actor)

    def finish(self, ctx: Context) -> None:
        sheets.spend_round(ctx.actor)
