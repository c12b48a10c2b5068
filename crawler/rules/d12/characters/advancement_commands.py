"""Commands that spend what a character gained with a level."""

from collections.abc import Iterable
from typing import Self

from crawler.core.phrase import say
from crawler.engine.base_commands import member
from crawler.engine.model.command import Command, Quote
from crawler.engine.model.context import Context
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.characters.advancement import catalogue, check_can_learn, check_can_raise, learn
from crawler.rules.d12.combat import wounds
from crawler.rules.d12.tables import tables_of


class Train(Command, tag="train"):
    """Spends the point that a level brings."""

    who: int
    attribute: str

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id, attribute) for who in ctx.state.party for attribute in tables_of(ctx).attributes]

    def check(self, ctx: Context) -> None:
        check_can_raise(tables_of(ctx), member(ctx, self.who, ctx.state.party), self.attribute)

    def quote(self, ctx: Context) -> Quote:
        who, attribute = ctx.creature(self.who), tables_of(ctx).attributes[self.attribute]
        label = say(
            "option.train",
            who=who.name,
            what=attribute.name,
            n=sheets.character(who).scores[self.attribute] + 1,
        )
        return Quote(label, detail=[attribute.text], rule="d12.scale")

    def run(self, ctx: Context) -> None:
        who, name = ctx.creature(self.who), tables_of(ctx).attributes[self.attribute].name
        scores = sheets.character(who).scores
        scores[self.attribute] += 1
        wounds.resize(ctx, who)
        ctx.emit("xp.trained", "d12.scale", who=who.name, what=name, n=scores[self.attribute])


class Learn(Command, tag="learn"):
    """Spends unspent Knowledge on a feat, skill or spell, or an unspent proficiency on a weapon."""

    who: int
    name: str

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        tables = tables_of(ctx)
        return [
            cls(who.id, name)
            for who in ctx.state.party
            for name in (*catalogue(tables, sheets.character(who).path), *tables.weapons)
        ]

    def check(self, ctx: Context) -> None:
        check_can_learn(tables_of(ctx), member(ctx, self.who, ctx.state.party), self.name)

    def _entry(self, ctx: Context) -> tuple[str, str]:
        tables = tables_of(ctx)
        entry = (
            ctx.things.items[self.name]
            if self.name in tables.weapons
            else tables.feats.get(self.name) or tables.power(self.name)
        )
        return entry.name, entry.text

    def quote(self, ctx: Context) -> Quote:
        name, text = self._entry(ctx)
        return Quote(
            say("option.learn", who=ctx.creature(self.who).name, what=name), detail=[text], rule="d12.advance"
        )

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        learn(tables_of(ctx), who, self.name)
        wounds.resize(ctx, who)
        ctx.emit("d12.learns", "d12.advance", who=who.name, what=self._entry(ctx)[0])
