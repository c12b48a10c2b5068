"""A cleric's work in the temple: holy water, and scrolls of protection."""

from collections.abc import Iterable
from math import ceil
from typing import ClassVar, Self

from crawler.core.clock import DAY
from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.core.rolls import Check, terms
from crawler.engine.items.money import money
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Project
from crawler.engine.model.item import ItemMagic
from crawler.engine.model.steps import Step
from crawler.engine.town import expenses, facilities
from crawler.engine.town.facilities import copper
from crawler.rules.lotfp.magic import crafting, spellbooks
from crawler.rules.lotfp.magic.crafting_commands import idle_caster
from crawler.rules.lotfp.tables import tables_of

PERCENTILE_DIE = 100


class MakeHolyWater(Command, tag="consecrate"):
    """Rule `work.holy-water`: a cleric blesses the font each day, and bottles its water on the last."""

    group: ClassVar[str] = "town"
    who: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id) for who in crafting.idle_casters(ctx, "cleric")]

    def check(self, ctx: Context) -> None:
        cleric = idle_caster(ctx, self.who, "cleric")
        if tables_of(ctx).works.font_spell not in spellbooks.castable(ctx, cleric):
            raise Refused("no_such_choice")
        if not facilities.level(ctx, "temple"):
            raise Refused("needs", item=say("name.temple"))

    def quote(self, ctx: Context) -> Quote:
        label = say("option.power_by", who=ctx.creature(self.who).name, what=say("work.font"))
        return Quote(label, seconds=tables_of(ctx).works.font_days * DAY, rule="work.holy-water")

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        days = tables_of(ctx).works.font_days
        title = say("work.font")
        who.project = Project(title, ctx.state.clock + days * DAY, BottleHolyWater(who.id))
        ctx.emit("work.begins", rule="work.holy-water", who=who.name, what=title, n=days, price=money(0))


class BottleHolyWater(Tagged, Step, tag="lotfp.bottle"):
    who: int

    def run(self, ctx: Context) -> None:
        crafting.give_product(ctx, ctx.creature(self.who), "font", contents=None, rule="work.holy-water")


class WriteProtectionScroll(Command, tag="ward"):
    """Rule `work.protection-scroll`: a cleric offers up the slain of one `kind`, to ward that kind off."""

    group: ClassVar[str] = "town"
    who: int
    kind: str

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        clerics = crafting.idle_casters(ctx, "cleric")
        return [cls(who.id, kind) for who in clerics for kind in sorted(ctx.state.slain)]

    def _offering_roll(self, ctx: Context) -> Check:
        """Each hit die offered is one chance in a hundred."""
        chance = terms(hit_dice=ctx.state.slain[self.kind])
        return Check(
            "work.protection-scroll",
            say("roll.offering"),
            sides=PERCENTILE_DIE,
            goal="at_most",
            target=chance,
        )

    def _days(self, ctx: Context) -> int:
        works = tables_of(ctx).works
        useful_hit_dice = min(ctx.state.slain[self.kind], PERCENTILE_DIE)
        days = ceil(useful_hit_dice / works.ward_hit_dice)
        return days if facilities.level(ctx, "temple") else days * works.lacking_times

    def _price(self, ctx: Context) -> int:
        return copper(tables_of(ctx).works.ward_silver * self._days(ctx))

    def _title(self, ctx: Context) -> Phrase:
        return say("work.ward", what=ctx.things.monsters[self.kind].plural)

    def check(self, ctx: Context) -> None:
        idle_caster(ctx, self.who, "cleric")
        if not ctx.state.slain.get(self.kind):
            raise Refused("none_slain")
        expenses.check_affordable(ctx, self._price(ctx))

    def quote(self, ctx: Context) -> Quote:
        check = self._offering_roll(ctx)
        spell = ctx.things.spells[tables_of(ctx).works.ward_spell]
        return Quote(
            say("option.power_by", who=ctx.creature(self.who).name, what=self._title(ctx)),
            seconds=self._days(ctx) * DAY,
            chance=check.chance(),
            detail=[say("detail.offering", n=check.needed), spell.text],
            rule=check.rule,
            cost=money(self._price(ctx)),
        )

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        check = self._offering_roll(ctx)
        days = self._days(ctx)
        price = self._price(ctx)
        title = self._title(ctx)
        ctx.state.bank -= price
        del ctx.state.slain[self.kind]
        who.project = Project(
            title, ctx.state.clock + days * DAY, FinishProtectionScroll(who.id, self.kind, check)
        )
        ctx.emit("work.begins", rule=check.rule, who=who.name, what=title, n=days, price=money(price))


class FinishProtectionScroll(Tagged, Step, tag="lotfp.offering"):
    who: int
    kind: str
    check: Check

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        roll = ctx.roll(self.check)
        if roll.passed:
            contents = ItemMagic([tables_of(ctx).works.ward_spell], known=True, about=self.kind)
            crafting.give_product(ctx, who, "scroll", contents, self.check.rule, [roll])
        else:
            ctx.emit("work.spurned", rolls=[roll], tone="warning", who=who.name)
