"""Wrestling: opposed rolls to hold, disarm, pin or break free."""

from typing import Literal

from crawler.core.records import Tagged
from crawler.core.rolls import Check, amount, terms
from crawler.engine.combat import fights, movement
from crawler.engine.creatures import damage
from crawler.engine.magic import wards
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.engine.monsters.monsters import known_as
from crawler.rules.lotfp.characters import checks, sheets
from crawler.rules.lotfp.combat import attack_plans, attack_steps, wrestling_holds
from crawler.rules.lotfp.tables import tables_of

Aim = Literal["hold", "disarm", "escape"]


def strength(ctx: Context, who: Creature, opponent: Creature) -> Check:
    """Friends who already have hold of the same opponent lend a point."""
    tables = tables_of(ctx)
    natural = not who.is_hero and "grappler" in ctx.species(who).behaviour
    bonus = terms(
        attack=sheets.attack_bonus(tables, who),
        str=sheets.modifier(tables, who, "str"),
        grappler=sheets.monster(who).hit_dice if natural else 0,
        helper=sheets.standing(opponent).held_by not in (0, who.id),
    )
    return amount(
        "fight.wrestle", known_as(ctx, who), "d20", bonus + damage.condition_terms(ctx.things, who, "attack")
    )


def tie_share(ctx: Context, who: Creature, opponent: Creature) -> float:
    ours, theirs = (sheets.modifier(tables_of(ctx), each, "dex") for each in (who, opponent))
    return 0.5 if ours == theirs else float(ours > theirs)


def _wins_tie(ctx: Context, who: Creature, opponent: Creature) -> bool:
    share = tie_share(ctx, who, opponent)
    return share == 1 or (share > 0 and ctx.state.dice.die(2, "rules", "fight.wrestle.tie") == 1)


def can_be_disarmed(ctx: Context, foe: Creature) -> bool:
    return ctx.species(foe).hands and not sheets.standing(foe).disarmed


def begin(ctx: Context, who: Creature, opponent: Creature, aim: Aim) -> None:
    """An armed defender who has yet to act strikes first."""
    sheets.spend_round(who)
    ctx.push(Grapple(who.id, opponent.id, aim))
    armed = opponent.is_hero or can_be_disarmed(ctx, opponent)
    if (
        aim != "escape"
        and armed
        and attack_steps.may_parry(ctx, opponent)
        and (blow := attack_plans.ready_blow(ctx, opponent, who, melee=True))
    ):
        ctx.push(attack_steps.Strike(blow, offered=True))
    if not who.is_hero:
        attack_plans.spring_held_actions(ctx, who)


class Grapple(Tagged, Step, tag="lotfp.grapple"):
    who: int
    opponent: int
    aim: Aim

    def run(self, ctx: Context) -> None:
        who, opponent = ctx.creature(self.who), ctx.creature(self.opponent)
        if (
            not ctx.is_able(who)
            or not ctx.is_able(opponent)
            or not movement.can_touch(ctx, who.at, opponent.at)
        ):
            return
        fights.reveal_attacker(ctx, who)
        if self.aim != "escape" and wards.turns_aside(ctx, who, opponent, missile=False):
            return
        damage.cure_all_with(ctx, who, "peaceful")
        rolls = [
            ctx.roll(strength(ctx, who, opponent), by=who),
            ctx.roll(strength(ctx, opponent, who), by=opponent),
        ]
        margin = rolls[0].total - rolls[1].total
        won = margin > 0 if margin else _wins_tie(ctx, who, opponent)
        key = "wrestle.loses" if not won else f"wrestle.{self.aim}"
        ctx.emit(key, "fight.wrestle", rolls, who=known_as(ctx, who), foe=known_as(ctx, opponent))
        held = sheets.standing(opponent)
        if self.aim == "escape":
            if won:
                wrestling_holds.release(ctx, who)
        elif not won:
            if held.held_by == who.id:
                wrestling_holds.release(ctx, opponent)
        elif self.aim == "disarm":
            self._disarm(ctx, opponent)
        else:
            held.held_by, held.holds = held.held_by or who.id, held.holds + 1
            if held.holds >= tables_of(ctx).combat.pins:
                damage.afflict(
                    ctx,
                    opponent,
                    wrestling_holds.PINNED,
                    fights.name_of_killer(ctx, who),
                    rule="fight.wrestle",
                )

    def _disarm(self, ctx: Context, opponent: Creature) -> None:
        roll = ctx.roll(checks.saving_throw(ctx, opponent, "paralyze", []))
        sheets.standing(opponent).disarmed = not roll.passed
        ctx.emit(
            "wrestle.keeps" if roll.passed else "wrestle.disarmed",
            "fight.wrestle",
            [roll],
            foe=known_as(ctx, opponent),
        )
