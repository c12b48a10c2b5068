"""Wrestling: opposed rolls to hold, disarm, pin or break free."""

from collections.abc import Iterable
from typing import Literal, Self

from crawler.core.phrase import listed, say
from crawler.core.records import Tagged
from crawler.core.rolls import Check, amount, chance_to_beat, terms
from crawler.engine import battlefield, fights, harm, inventory
from crawler.engine.actions import in_combat
from crawler.engine.command import Command, Quote, Refused
from crawler.engine.context import Context
from crawler.engine.magic import wards
from crawler.engine.monsters import known_as
from crawler.engine.state import Creature, Step
from crawler.rules.lotfp import blows, challenges, holds, plans, sheets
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
        "fight.wrestle", known_as(ctx, who), "d20", bonus + harm.condition_terms(ctx.things, who, "attack")
    )


def _tie_share(ctx: Context, who: Creature, opponent: Creature) -> float:
    ours, theirs = (sheets.modifier(tables_of(ctx), each, "dex") for each in (who, opponent))
    return 0.5 if ours == theirs else float(ours > theirs)


def _wins_tie(ctx: Context, who: Creature, opponent: Creature) -> bool:
    share = _tie_share(ctx, who, opponent)
    return share == 1 or (share > 0 and ctx.state.dice.die(2, "rules", "fight.wrestle.tie") == 1)


def _can_be_disarmed(ctx: Context, foe: Creature) -> bool:
    return ctx.species(foe).hands and not sheets.standing(foe).disarmed


def begin(ctx: Context, who: Creature, opponent: Creature, aim: Aim) -> None:
    """An armed defender who has yet to act strikes first."""
    sheets.spend_round(who)
    ctx.push(Grapple(who.id, opponent.id, aim))
    armed = opponent.is_hero or _can_be_disarmed(ctx, opponent)
    if (
        aim != "escape"
        and armed
        and blows.may_parry(ctx, opponent)
        and (blow := plans.ready_blow(ctx, opponent, who, melee=True))
    ):
        ctx.push(blows.Strike(blow, offered=True))
    if not who.is_hero:
        plans.spring_held_actions(ctx, who)


class Grapple(Tagged, Step, tag="lotfp.grapple"):
    who: int
    opponent: int
    aim: Aim

    def run(self, ctx: Context) -> None:
        who, opponent = ctx.creature(self.who), ctx.creature(self.opponent)
        if (
            not ctx.is_able(who)
            or not ctx.is_able(opponent)
            or not battlefield.can_touch(ctx, who.at, opponent.at)
        ):
            return
        fights.betray(ctx, who)
        if self.aim != "escape" and wards.turns_aside(ctx, who, opponent, missile=False):
            return
        harm.end_all(ctx, who, "peaceful")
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
                holds.release(ctx, who)
        elif not won:
            if held.held_by == who.id:
                holds.release(ctx, opponent)
        elif self.aim == "disarm":
            self._disarm(ctx, opponent)
        else:
            held.held_by, held.holds = held.held_by or who.id, held.holds + 1
            if held.holds >= tables_of(ctx).combat.pins:
                harm.afflict(ctx, opponent, holds.PINNED, fights.culprit(ctx, who), rule="fight.wrestle")

    def _disarm(self, ctx: Context, opponent: Creature) -> None:
        roll = ctx.roll(challenges.saving_throw(ctx, opponent, "paralyze", []))
        sheets.standing(opponent).disarmed = not roll.passed
        ctx.emit(
            "wrestle.keeps" if roll.passed else "wrestle.disarmed",
            "fight.wrestle",
            [roll],
            foe=known_as(ctx, opponent),
        )


class Wrestle(Command, tag="wrestle"):
    """Takes both hands, so whatever is in them is dropped."""

    target: int
    aim: Aim = "hold"

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(foe.id, aim) for foe in fights.targets(ctx) for aim in ("escape", "hold", "disarm")]

    def check(self, ctx: Context) -> None:
        who, target = ctx.actor, in_combat.target(ctx, self.target)
        holder = sheets.standing(who).held_by
        if not battlefield.can_touch(ctx, who.at, target.at) or not ctx.is_able(target):
            raise Refused("out_of_reach")
        if holder != (target.id if self.aim == "escape" else 0):
            raise Refused("held_fast" if holder else "no_such_choice")
        if self.aim == "disarm" and not _can_be_disarmed(ctx, target):
            raise Refused("no_such_choice")

    def quote(self, ctx: Context) -> Quote:
        who, target = ctx.actor, ctx.creature(self.target)
        chance = chance_to_beat(
            strength(ctx, who, target), strength(ctx, target, who), _tie_share(ctx, who, target)
        )
        dropped = (
            [inventory.name_of(ctx, item) for item in inventory.held(who)] if self.aim != "escape" else []
        )
        detail = [say("detail.drops", items=listed(dropped))] * bool(dropped)
        if self.aim == "hold":
            detail.append(say("detail.pins", n=tables_of(ctx).combat.pins - sheets.standing(target).holds))
        return Quote(
            say(f"option.wrestle_{self.aim}", foe=ctx.name(target)),
            0,
            chance,
            listed(detail),
            target.at,
            "fight.wrestle",
        )

    def run(self, ctx: Context) -> None:
        for item in inventory.held(ctx.actor) if self.aim != "escape" else ():
            inventory.drop(ctx, ctx.actor, item)
        target = ctx.creature(self.target)
        if holds.victim_of(ctx, ctx.actor) is not target:
            holds.let_go(ctx, ctx.actor)
        begin(ctx, ctx.actor, target, self.aim)
