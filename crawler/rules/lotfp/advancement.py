"""Hit dice, experience and levels."""

from collections.abc import Iterable
from typing import Self

from crawler.core.phrase import say
from crawler.core.rolls import Check, amount, terms
from crawler.engine import harm
from crawler.engine.actions.base import member
from crawler.engine.command import Command, Quote, Refused
from crawler.engine.context import Context
from crawler.engine.state import Creature
from crawler.rules.lotfp import sheets, wounds
from crawler.rules.lotfp.tables import Tables, tables_of


def hit_die(tables: Tables, who: Creature, level: int) -> Check:
    """The roll for the hit points that a level brings. Past the last hit die it is a fixed number."""
    calling, con = sheets.class_of(tables, who), terms(con=sheets.modifier(tables, who, "con"))
    label = say("roll.hit_points")
    if level > tables.making.dice_levels:
        return amount("xp.level", label, calling.flat_hp, con if calling.con_after_dice else ())
    if level == 1:
        return amount("make.hit-points", label, f"d{calling.first_die}", con)
    return amount("xp.level", label, f"d{calling.die}", con)


def least_gain(tables: Tables, who: Creature, level: int) -> int:
    return sheets.class_of(tables, who).least_hp if level == 1 else 1


def award(ctx: Context, who: Creature, xp: int) -> None:
    tables = tables_of(ctx)
    calling = sheets.class_of(tables, who)
    who.xp += xp
    if who.level >= tables.making.top_level or who.xp < sheets.xp_for(calling, who.level + 1):
        return
    who.level += 1
    roll = ctx.roll(hit_die(tables, who, who.level), by=who)
    gain = max(roll.total, least_gain(tables, who, who.level))
    who.hp, who.max_hp = who.hp + gain, who.max_hp + gain
    ctx.emit("xp.level", "xp.level", [roll], "good", who=who.name, level=who.level, n=gain)
    if calling.magic == "magic-user":
        sheets.character(who).owed += 1
        ctx.emit("magic.owed", "magic.level-spell", tone="good", who=who.name)
    if (wasted := who.xp - (sheets.xp_for(calling, who.level + 1) - 1)) > 0:
        who.xp -= wasted
        ctx.emit("xp.wasted", "xp.level", who=who.name, n=wasted)
    if who.level < tables.making.top_level:
        ctx.emit("xp.next", calling.rule, tone="quiet", who=who.name, n=sheets.xp_for(calling, who.level + 1))
    if who.hp > 0:
        harm.cure(ctx, who, wounds.UNCONSCIOUS, "harm.damage")


class Train(Command, tag="train"):
    """Spends one of a specialist's new skill points."""

    who: int
    skill: str

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id, skill) for who in ctx.state.party for skill in tables_of(ctx).skills.names]

    def check(self, ctx: Context) -> None:
        tables, who = tables_of(ctx), member(ctx, self.who, ctx.state.party)
        if self.skill not in tables.skills.names or not sheets.can_raise(tables, who, self.skill):
            raise Refused("cannot_raise")

    def quote(self, ctx: Context) -> Quote:
        tables, who = tables_of(ctx), ctx.creature(self.who)
        rating = sheets.skill(tables, who, self.skill) + 1
        label = say("option.train", who=who.name, what=tables.skills.names[self.skill], n=rating)
        return Quote(label, rule="class.specialist")

    def run(self, ctx: Context) -> None:
        tables, who = tables_of(ctx), ctx.creature(self.who)
        points = sheets.character(who).points
        points[self.skill] = points.get(self.skill, 0) + 1
        rating = sheets.skill(tables, who, self.skill)
        ctx.emit(
            "xp.trained", "class.specialist", who=who.name, what=tables.skills.names[self.skill], n=rating
        )
