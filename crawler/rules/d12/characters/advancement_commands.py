"""Commands that spend what a character gained with a level."""

from collections.abc import Iterable
from typing import Self

from crawler.content.items import ItemKind
from crawler.core.phrase import say
from crawler.engine.base_commands import member
from crawler.engine.model.command import Command, Quote
from crawler.engine.model.context import Context
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.characters.advancement import check_can_learn, check_can_raise, learn, learnable
from crawler.rules.d12.combat import wounds
from crawler.rules.d12.tables import Feat, Power, tables_of


class Train(Command, tag="train"):
    """Rule `d12.scale`: spends the attribute point that a level brings."""

    who: int
    attribute: str

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id, attribute) for who in ctx.state.party for attribute in tables_of(ctx).attributes]

    def check(self, ctx: Context) -> None:
        check_can_raise(tables_of(ctx), member(ctx, self.who, ctx.state.party), self.attribute)

    def quote(self, ctx: Context) -> Quote:
        who = ctx.creature(self.who)
        attribute = tables_of(ctx).attributes[self.attribute]
        raised = sheets.character(who).scores[self.attribute] + 1
        label = say("option.train", who=who.name, what=attribute.name, n=raised)
        return Quote(label, detail=[attribute.text], rule="d12.scale")

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        name = tables_of(ctx).attributes[self.attribute].name
        scores = sheets.character(who).scores
        scores[self.attribute] += 1
        wounds.update_max_hp(ctx, who)
        ctx.emit("xp.trained", rule="d12.scale", who=who.name, what=name, n=scores[self.attribute])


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
            for name in (*learnable(tables, sheets.character(who).path), *tables.weapons)
        ]

    def check(self, ctx: Context) -> None:
        check_can_learn(tables_of(ctx), member(ctx, self.who, ctx.state.party), self.name)

    def _entry(self, ctx: Context) -> ItemKind | Feat | Power:
        tables = tables_of(ctx)
        if self.name in tables.weapons:
            return ctx.things.items[self.name]
        return tables.feats.get(self.name) or tables.power(self.name)

    def quote(self, ctx: Context) -> Quote:
        entry = self._entry(ctx)
        label = say("option.learn", who=ctx.creature(self.who).name, what=entry.name)
        return Quote(label, detail=[entry.text], rule="d12.advance")

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        learn(tables_of(ctx), who, self.name)
        wounds.update_max_hp(ctx, who)
        ctx.emit("d12.learns", rule="d12.advance", who=who.name, what=self._entry(ctx).name)
