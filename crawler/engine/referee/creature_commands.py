"""Giving a creature items, wounds, healing and conditions."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from crawler.content.effects import Lot
from crawler.core.clock import ROUND
from crawler.core.phrase import Phrase, say
from crawler.engine.creatures import conditions, damage
from crawler.engine.items import inventory
from crawler.engine.model.command import Refused
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.referee.base_commands import (
    CreatureChange,
    Number,
    WorldChange,
    check_known,
    creature_named,
)


class GiveItem(WorldChange, tag="ref.give"):
    kind: str
    who: int
    count: Number = 1

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        check_known("item", self.kind, ctx.things.items)
        if not creature_named(ctx, self.who).is_hero:
            raise Refused("no_such_target")

    def describe(self, ctx: Context) -> Phrase:
        what = inventory.label_with_article(ctx.things.items[self.kind], self.count)
        return say("deed.give", what=what, who=ctx.name(creature_named(ctx, self.who)))

    def act(self, ctx: Context) -> None:
        for item in inventory.create_loot(ctx, [Lot(self.kind, self.count)]):
            inventory.give(ctx.rules, creature_named(ctx, self.who), item)


class WoundCreature(CreatureChange, tag="ref.wound"):
    where: ClassVar[Literal["out"]] = "out"
    points: Number

    def describe(self, ctx: Context) -> Phrase:
        return say("deed.wound", who=ctx.name(creature_named(ctx, self.who)), n=self.points)

    def act(self, ctx: Context) -> None:
        damage.wound(ctx, creature_named(ctx, self.who), self.points, say("name.referee"))


class HealCreature(CreatureChange, tag="ref.heal"):
    """Heals at once, even in the middle of a round, and even someone whom the rules have given up."""

    points: Number

    def describe(self, ctx: Context) -> Phrase:
        who = creature_named(ctx, self.who)
        return say("deed.heal", who=ctx.name(who), n=min(self.points, who.max_hp - who.hp))

    def act(self, ctx: Context) -> None:
        who = creature_named(ctx, self.who)
        for condition in list(who.conditions):
            if ctx.things.conditions[condition.kind].incurable:
                conditions.cure(ctx, who, condition.kind)
        ctx.rules.settle_hit_points(ctx, who, [Consequence(who.id, "heal", say("name.referee"), self.points)])


class SetCondition(CreatureChange, tag="ref.condition"):
    """Gives a condition for so many `rounds`, or with none until it is ended. With `off`, ends it."""

    condition: str
    rounds: Annotated[int, Meta(ge=0, le=1_000_000)] = 0
    off: bool = False

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        check_known("condition", self.condition, ctx.things.conditions)
        if ctx.state.home and not self.off:
            raise Refused("not_here")

    def describe(self, ctx: Context) -> Phrase:
        who = ctx.name(creature_named(ctx, self.who))
        name = ctx.things.conditions[self.condition].name
        return say("deed.cure" if self.off else "deed.afflict", who=who, name=name)

    def act(self, ctx: Context) -> None:
        who = creature_named(ctx, self.who)
        if self.off:
            conditions.cure(ctx, who, self.condition)
        else:
            conditions.afflict(ctx, who, self.condition, say("name.referee"), self.rounds * ROUND)
