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
from crawler.engine.monsters import known_as
from crawler.engine.state import Creature, Step
from crawler.rules.lotfp import blows, challenges, plans, sheets
from crawler.rules.lotfp.tables import tables_of

Aim = Literal["hold", "disarm", "escape"]

PINNED = "pinned"


def victim_of(ctx: Context, who: Creature) -> Creature | None:
    """Whom they have hold of, pinned or not."""
    others = fights.foes(ctx) if who.is_hero else ctx.state.party
    return next(
        (other for other in others if sheets.standing(other).held_by == who.id and not other.death), None
    )


def release_the_free(ctx: Context) -> None:
    """A hold ends when the holder falls, goes or moves off."""
    for who in (*ctx.state.party, *fights.foes(ctx)):
        standing = sheets.standing(who)
        holder = ctx.find(standing.held_by)
        if standing.held_by and not (
            holder and ctx.is_able(holder) and battlefield.can_touch(ctx, holder.at, who.at)
        ):
            standing.held_by = standing.holds = 0
            harm.cure(ctx, who, PINNED, "fight.wrestle")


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


def begin(ctx: Context, who: Creature, opponent: Creature, aim: Aim) -> None:
    """An armed defender who has yet to act strikes first."""
    sheets.standing(who).acted = True
    ctx.push(Grapple(who.id, opponent.id, aim))
    armed = opponent.is_hero or ctx.species(opponent).hands
    if (
        aim != "escape"
        and armed
        and blows.may_parry(ctx, opponent)
        and (blow := plans.ready_blow(ctx, opponent, who, melee=True))
    ):
        ctx.push(blows.Strike(blow, offered=True))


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
        rolls = [ctx.roll(strength(ctx, who, opponent)), ctx.roll(strength(ctx, opponent, who))]
        margin, share = rolls[0].total - rolls[1].total, _tie_share(ctx, who, opponent)
        won = (
            margin > 0
            if margin
            else share == 1 or (share > 0 and ctx.state.dice.die(2, "rules", "fight.wrestle.tie") == 1)
        )
        key = "wrestle.loses" if not won else f"wrestle.{self.aim}"
        ctx.emit(key, "fight.wrestle", rolls, who=known_as(ctx, who), foe=known_as(ctx, opponent))
        held = sheets.standing(who if self.aim == "escape" else opponent)
        if won == (self.aim == "escape"):
            if held.held_by in (who.id, opponent.id):
                held.held_by = held.holds = 0
        elif self.aim == "disarm":
            self._disarm(ctx, opponent)
        elif self.aim == "hold":
            held.held_by, held.holds = held.held_by or who.id, held.holds + 1
            if held.holds >= tables_of(ctx).combat.pins:
                harm.afflict(ctx, opponent, PINNED, fights.culprit(ctx, who), rule="fight.wrestle")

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
        if self.aim == "disarm" and (not ctx.species(target).hands or sheets.standing(target).disarmed):
            raise Refused("no_such_choice")

    def quote(self, ctx: Context) -> Quote:
        who, target = ctx.actor, ctx.creature(self.target)
        chance = chance_to_beat(
            strength(ctx, who, target), strength(ctx, target, who), _tie_share(ctx, who, target)
        )
        dropped = inventory.names_of(ctx, inventory.held(who)) if self.aim != "escape" else []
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
        begin(ctx, ctx.actor, ctx.creature(self.target), self.aim)
