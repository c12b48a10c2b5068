"""The command for magical work in town: scrolls, potions, wands, staves, and adding to a spellbook."""

from collections.abc import Iterable
from math import ceil
from typing import Annotated, ClassVar, Self, get_args

from msgspec import Meta
from msgspec.structs import replace

from crawler.core.clock import DAY
from crawler.core.phrase import Phrase, Word, say
from crawler.core.records import Tagged
from crawler.core.rolls import Roll
from crawler.engine.base_commands import member
from crawler.engine.items import identification, inventory
from crawler.engine.items.money import money
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Project
from crawler.engine.model.item import ItemMagic
from crawler.engine.model.steps import Step
from crawler.engine.town import expenses
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.magic import crafting, spellbooks
from crawler.rules.lotfp.magic.crafting import Job, WorkPlan
from crawler.rules.lotfp.tables import tables_of


def idle_caster(ctx: Context, who_id: int, school: str = "") -> Creature:
    """The member with this id. Raises `Refused` unless they are one of the `idle_casters`."""
    who = member(ctx, who_id)
    if who.project:
        raise Refused("work_in_hand", who=who.name)
    return member(ctx, who_id, crafting.idle_casters(ctx, school))


class MagicalWork(Command, tag="work"):
    """Declares `days` for a `job` on a `spell`. The job `level` names a spell `level` instead.

    Rule `work.time`: the days needed are then rolled in secret, and if too few were declared all is lost.
    """

    group: ClassVar[str] = "town"
    who: int
    job: Job
    days: Annotated[int, Meta(ge=1, le=10_000)]
    spell: str = ""
    level: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        for who in crafting.idle_casters(ctx):
            highest = spellbooks.highest_spell_level(tables_of(ctx), who)
            candidates = [cls(who.id, "level", days=1, level=level) for level in range(1, highest + 1)]
            for job in get_args(Job):
                if job != "level":
                    candidates += [cls(who.id, job, days=1, spell=spell) for spell in ctx.things.spells]
            for work in candidates:
                for days in work._days_worth_declaring(ctx):
                    yield replace(work, days=days)

    def _days_worth_declaring(self, ctx: Context) -> list[int]:
        """The fewest days that give each of the chances that menus list. Empty if the job cannot be done."""
        try:
            outcomes = crafting.possible_days(ctx, self.plan(ctx))
        except Refused:
            return []
        enough = [outcomes[ceil(chance * len(outcomes)) - 1] for chance in tables_of(ctx).works.odds]
        return list(dict.fromkeys(enough))

    def plan(self, ctx: Context) -> WorkPlan:
        who = idle_caster(ctx, self.who)
        if self.job == "level":
            return crafting.plan_level_spell(ctx, who, self.level)
        return crafting.plan_work(ctx, who, self.job, self.spell)

    def _title(self, ctx: Context) -> Phrase:
        subject = self.level if self.job == "level" else ctx.things.spells[self.spell].name
        return say(f"work.{self.job}", what=subject)

    def check(self, ctx: Context) -> None:
        expenses.check_affordable(ctx, crafting.price(ctx, self.plan(ctx), self.days))

    def quote(self, ctx: Context) -> Quote:
        plan = self.plan(ctx)
        outcomes = crafting.possible_days(ctx, plan)
        successes = [needed for needed in outcomes if needed <= self.days]
        detail: list[str | Phrase] = [say("detail.work_days", least=outcomes[0], most=outcomes[-1])]
        for place in crafting.facilities_lacking(ctx, plan):
            detail.append(say("detail.lacking", what=say(f"name.{place}")))
        if plan.helper:
            detail.append(say("detail.helped_by", who=plan.helper.name))
        if self.job != "level":
            detail.append(ctx.things.spells[self.spell].text)
        topic = say("option.power_by", who=plan.who.name, what=self._title(ctx))
        return Quote(
            say("option.work", what=topic, n=self.days),
            seconds=self.days * DAY,
            chance=len(successes) / len(outcomes),
            detail=detail,
            rule=plan.task.rule,
            cost=money(crafting.price(ctx, plan, self.days)),
            topic=topic,
            venue=crafting.facilities_needed(ctx, plan)[-1],
        )

    def run(self, ctx: Context) -> None:
        plan = self.plan(ctx)
        who = plan.who
        title = self._title(ctx)
        price = crafting.price(ctx, plan, self.days)
        roll = ctx.roll(crafting.days_roll(plan), "secrets")
        [needed] = crafting.days_needed(ctx, plan, [roll.total])
        if self.job == "copy" and (scroll := crafting.scroll_to_copy(ctx, who, self.spell)):
            identification.spend_charge(ctx, *scroll, self.spell)
        ctx.state.bank -= price
        ctx.emit(
            "work.begins", rule=plan.task.rule, who=who.name, what=title, n=self.days, price=money(price)
        )
        ctx.emit("work.rolled", rule="work.time", rolls=[roll], tone="quiet", secret=True, n=needed)

        until = ctx.state.clock + self.days * DAY
        caster_level = (plan.helper or who).level
        finish = FinishWork(self, plan.task.rule, title, roll, needed, caster_level)
        if self.job == "recharge" and (item := crafting.item_to_recharge(ctx, self.spell)):
            finish.item = item.id
        who.project = Project(title, until, finish)
        if plan.helper:
            plan.helper.project = Project(title, until)


class FinishWork(Tagged, Step, tag="lotfp.work"):
    """Runs when the declared days are up, and tells whether they were enough."""

    work: MagicalWork
    rule: str
    title: Word
    roll: Roll
    needed: int
    level: int
    """The caster level of what is made."""
    item: int = 0
    """The wand or staff that is being recharged."""

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.work.who)
        if self.needed > self.work.days:
            ctx.emit(
                "work.fails",
                rule="work.time",
                rolls=[self.roll],
                tone="warning",
                who=who.name,
                what=self.title,
                n=self.needed,
            )
        elif self.work.job in ("scroll", "potion", "wand", "staff"):
            self._make_item(ctx, who)
        elif self.work.job == "recharge":
            self._recharge(ctx, who)
        else:
            self._learn_spell(ctx, who)

    def _make_item(self, ctx: Context, who: Creature) -> None:
        charges = crafting.full_charges(ctx, self.work.job)
        contents = ItemMagic(
            [self.work.spell], level=self.level, charges=charges, known=True, readers=[who.id]
        )
        crafting.give_product(ctx, who, self.work.job, contents, self.rule, [self.roll])

    def _recharge(self, ctx: Context, who: Creature) -> None:
        carried = [item for _, item in inventory.carried(ctx.state.party)]
        owned = [*carried, *ctx.state.town.strongbox, *ctx.state.journey.baggage]
        item = next((item for item in owned if item.id == self.item), None)
        if not item or not item.charm:
            ctx.emit("work.nothing_to_recharge", rule=self.rule, tone="warning", who=who.name)
            return
        item.charm.charges = crafting.full_charges(ctx, identification.form_of(ctx, item))
        name = inventory.name_of(ctx, item)
        ctx.emit("work.recharged", rule=self.rule, rolls=[self.roll], tone="good", who=who.name, item=name)

    def _learn_spell(self, ctx: Context, who: Creature) -> None:
        """A magic-user's spell goes into their book. One that a cleric invents joins the list for all."""
        sheet = sheets.character(who)
        spell_id = self.work.spell
        if self.work.job == "level":
            choices = spellbooks.unlearned(ctx.rules, sheet.book, self.work.level)
            spell_id = choices[ctx.state.dice.die(len(choices), "spells", "magic.level-spell.which") - 1]
            sheet.owed -= 1
        spell = ctx.things.spells[spell_id]
        if spell.school == "magic-user":
            sheet.book.append(spell_id)
        else:
            ctx.state.town.invented.append(spell_id)
        ctx.emit(
            "work.learns", rule=self.rule, rolls=[self.roll], tone="good", who=who.name, spell=spell.name
        )
