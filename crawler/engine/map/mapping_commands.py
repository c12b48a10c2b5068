"""Commands that choose who draws the map."""

from collections.abc import Iterable
from typing import ClassVar, Self

from crawler.core.phrase import say
from crawler.engine.base_commands import member
from crawler.engine.items import inventory
from crawler.engine.map import mapping, torches
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.party import expedition


class NameMapper(Command, tag="mapper"):
    """Hands paper and ink to a member, who maps from then on."""

    group: ClassVar[str] = "order"
    who: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id) for who in ctx.walkers]

    def check(self, ctx: Context) -> None:
        who = member(ctx, self.who)
        mapper = mapping.mapper(ctx)
        if not expedition.best_paper(ctx) or not inventory.find_tool(ctx, "ink"):
            raise Refused("no_paper")
        if mapper and mapper[0] is who:
            raise Refused("already_mapping", who=who.name)

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.mapper", who=ctx.creature(self.who).name), rule="map.mapper")

    def run(self, ctx: Context) -> None:
        expedition.name_mapper(ctx, ctx.creature(self.who))


class ResumeMapping(NameMapper, tag="map"):
    """The same as `mapper`, but offered as an action for the likeliest member, while nobody is mapping."""

    group: ClassVar[str] = "party"

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        paper = expedition.best_paper(ctx)
        if not paper or mapping.mapper(ctx):
            return []
        return [cls(torches.best_holder(ctx, paper[1]).id)]
