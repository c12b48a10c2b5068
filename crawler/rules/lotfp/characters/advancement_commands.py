"""The command that spends a skill point."""

from collections.abc import Iterable
from typing import Self

from crawler.core.phrase import say
from crawler.engine.base_commands import member
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import tables_of


class Train(Command, tag="train"):
    """Rule `class.specialist`: spends a new skill point, for +1 to one skill."""

    who: int
    skill: str

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id, skill) for who in ctx.state.party for skill in tables_of(ctx).skills.names]

    def check(self, ctx: Context) -> None:
        tables = tables_of(ctx)
        who = member(ctx, self.who, ctx.state.party)
        if self.skill not in tables.skills.names or not sheets.can_raise_skill(tables, who, self.skill):
            raise Refused("cannot_raise")

    def quote(self, ctx: Context) -> Quote:
        tables = tables_of(ctx)
        who = ctx.creature(self.who)
        rating = sheets.skill(tables, who, self.skill) + 1
        label = say("option.train", who=who.name, what=tables.skills.names[self.skill], n=rating)
        return Quote(label, rule="class.specialist")

    def run(self, ctx: Context) -> None:
        tables = tables_of(ctx)
        who = ctx.creature(self.who)
        points = sheets.character(who).points
        points[self.skill] = points.get(self.skill, 0) + 1
        name = tables.skills.names[self.skill]
        rating = sheets.skill(tables, who, self.skill)
        ctx.emit("xp.trained", rule="class.specialist", who=who.name, what=name, n=rating)
