"""Magical work in town: scrolls, potions, wands, holy water, and adding to a spellbook."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import product
from math import ceil
from typing import Annotated, ClassVar, Literal, NamedTuple, Self, get_args

from msgspec import Meta
from msgspec.structs import replace

from crawler.content import effects as fx
from crawler.content.spells import SpellKind
from crawler.content.town import Facility
from crawler.core.clock import DAY
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.core.records import Tagged
from crawler.core.rolls import Check, Roll, amount, terms
from crawler.engine.base_commands import member
from crawler.engine.items import identification, inventory
from crawler.engine.items.money import money
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature, Project
from crawler.engine.model.item import Charm, Item
from crawler.engine.model.steps import Step
from crawler.engine.town import expenses, facilities
from crawler.engine.town.facilities import copper
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.magic import spellbooks
from crawler.rules.lotfp.tables import Task, tables_of

Job = Literal["scroll", "copy", "research", "level", "invent", "potion", "wand"]


class Venture(NamedTuple):
    who: Creature
    task: Task
    level: int
    helper: Creature | None = None


def _free_casters(ctx: Context, school: str = "") -> list[Creature]:
    schools = ((who, sheets.class_of(tables_of(ctx), who).magic) for who in ctx.walkers)
    return [who for who, own in schools if own and school in ("", own) and not who.project]


def _scribe(ctx: Context, who_id: int, school: str = "") -> Creature:
    if (who := member(ctx, who_id)).project:
        raise Refused("work_in_hand", who=who.name)
    return member(ctx, who_id, _free_casters(ctx, school))


def _exemplar(ctx: Context, who: Creature, spell: str) -> tuple[str, inventory.Carried | None]:
    """The task of copying a spell, and the scroll that it would erase. A book, if any, is used first."""
    legible = [
        pair
        for pair in inventory.carried(ctx.company)
        if (charm := pair[1].charm) and spell in charm.spells and who.id in charm.readers
    ]
    shared = any(spell in sheets.character(other).book for other in ctx.walkers)
    if shared or any(identification.form_of(ctx, item) == "book" for _, item in legible):
        return "copy-book", None
    if not legible:
        raise Refused("nothing_to_copy", who=who.name)
    return "copy-scroll", legible[0]


def _is_healing(spell: SpellKind) -> bool:
    return spell.target in ("ally", "fallen") and any(
        isinstance(e, fx.Heal | fx.Lift) for e in fx.walk(spell.effects)
    )


class Work(Command, tag="work"):
    """Declares `days` for a `job` on a `spell`. The job `level` names a spell `level` instead."""

    group: ClassVar[str] = "town"
    who: int
    job: Job
    days: Annotated[int, Meta(ge=1, le=10_000)]
    spell: str = ""
    level: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        for who in _free_casters(ctx):
            forms = [
                cls(who.id, "level", 1, level=n)
                for n in range(1, len(sheets.spell_slots(tables_of(ctx), who)) + 1)
            ]
            forms += [
                cls(who.id, job, 1, name)
                for job in get_args(Job)
                if job != "level"
                for name in ctx.things.spells
            ]
            for form in forms:
                with suppress(Refused):
                    yield from (replace(form, days=days) for days in form._worth_declaring(ctx))

    def _worth_declaring(self, ctx: Context) -> list[int]:
        needs = sorted(self._needs(ctx))
        return list(dict.fromkeys(needs[ceil(odds * len(needs)) - 1] for odds in tables_of(ctx).works.odds))

    def venture(self, ctx: Context) -> Venture:
        tables, who = tables_of(ctx), _scribe(ctx, self.who)
        school, sheet, task = sheets.class_of(tables, who).magic, sheets.character(who), str(self.job)
        if self.job == "level":
            fits = sheet.owed and self.level <= len(sheets.spell_slots(tables, who))
            if not fits or not spellbooks.unlearned(ctx.rules, sheet.book, self.level):
                raise Refused("no_such_choice")
            return Venture(who, tables.works.tasks[task], self.level)
        spell, helper = ctx.things.spells.get(self.spell), None
        if not spell or not spell.school:
            raise Refused("no_such_choice")
        if self.job == "potion" and spell.school == "cleric" and _is_healing(spell) and school != "cleric":
            helper = next(
                (one for one in _free_casters(ctx, "cleric") if self.spell in spellbooks.castable(ctx, one)),
                None,
            )
            if not helper:
                raise Refused("needs_cleric")
        elif spell.school != school:
            raise Refused("not_their_list", who=who.name)
        else:
            self._check_knowledge(ctx, who, spell)
        task = _exemplar(ctx, who, self.spell)[0] if self.job == "copy" else task
        if school not in tables.works.tasks[task].silver:
            raise Refused("not_their_list", who=who.name)
        return Venture(who, tables.works.tasks[task], spell.level, helper)

    def _check_knowledge(self, ctx: Context, who: Creature, spell: SpellKind) -> None:
        tables, castable = tables_of(ctx), spellbooks.castable(ctx, who)
        known = self.spell in spellbooks.known(ctx.rules, tables, who, ctx.state.town.invented)
        within_power = spell.level <= len(sheets.spell_slots(tables, who))
        allowed = {
            "scroll": self.spell in castable or (known and spell.school == "magic-user"),
            "copy": not known,
            "research": not known and not spell.unlisted,
            "invent": not known and spell.unlisted and within_power,
            "potion": self.spell in castable and spell.target in ("self", "ally") and not spell.needs,
            "wand": self.spell in castable and not spell.needs,
        }
        if not allowed[self.job]:
            raise Refused("no_such_choice")
        if self.job == "wand" and tables.works.wand_spell not in castable:
            raise Refused("needs", item=ctx.things.spells[tables.works.wand_spell].name)

    def _lacking(self, ctx: Context) -> list[Facility]:
        return [
            place for place in self._places(ctx) if facilities.level(ctx, place) < self.venture(ctx).level
        ]

    def _places(self, ctx: Context) -> list[Facility]:
        """A cleric works in a temple, whatever a magic-user would need."""
        who, task, _, _ = self.venture(ctx)
        return ["temple"] if sheets.class_of(tables_of(ctx), who).magic == "cleric" else task.needs

    def need(self, ctx: Context) -> tuple[Check, Callable[[int], int]]:
        """The roll, and how its total becomes days."""
        who, task, level, _ = self.venture(ctx)
        tables = tables_of(ctx)
        wits = sheets.modifier(
            tables, who, "wis" if sheets.class_of(tables, who).magic == "cleric" else "int"
        )
        times = 2 if self._lacking(ctx) else 1
        return amount(
            task.rule, say("roll.days_needed"), task.dice, times=level
        ), lambda total: max(1, total - wits) * times

    def _needs(self, ctx: Context) -> list[int]:
        check, days_for = self.need(ctx)
        return [
            days_for(check.total(faces)) for faces in product(range(1, check.sides + 1), repeat=check.number)
        ]

    def _price(self, ctx: Context) -> int:
        who, task, _, _ = self.venture(ctx)
        return copper(task.silver[sheets.class_of(tables_of(ctx), who).magic] * self.days)

    def check(self, ctx: Context) -> None:
        expenses.need(ctx, self._price(ctx))

    def title(self, ctx: Context) -> Phrase:
        subject = ctx.things.spells[self.spell].name if self.job != "level" else self.level
        return say(f"work.{self.job}", what=subject)

    def quote(self, ctx: Context) -> Quote:
        (who, task, _, helper), needs = self.venture(ctx), self._needs(ctx)
        topic = say("option.power_by", who=who.name, what=self.title(ctx))
        detail: list[str | Phrase] = [say("detail.work_days", least=min(needs), most=max(needs))]
        detail += [say("detail.lacking", what=say(f"name.{place}")) for place in self._lacking(ctx)]
        detail += [say("detail.helped_by", who=helper.name)] if helper else []
        detail += [ctx.things.spells[self.spell].text] if self.job != "level" else []
        chance = sum(need <= self.days for need in needs) / len(needs)
        label = say("option.work", what=topic, n=self.days)
        return Quote(
            label,
            self.days * DAY,
            chance,
            detail,
            rule=task.rule,
            cost=money(self._price(ctx)),
            topic=topic,
            venue=self._places(ctx)[-1],
        )

    def run(self, ctx: Context) -> None:
        (who, task, _, helper), (check, days_for), title = self.venture(ctx), self.need(ctx), self.title(ctx)
        price, roll = self._price(ctx), ctx.roll(check, "secrets")
        needed = days_for(roll.total)
        if self.job == "copy" and (scroll := _exemplar(ctx, who, self.spell)[1]):
            identification.use_up(ctx, *scroll, self.spell)
        ctx.state.bank -= price
        ctx.emit("work.begins", task.rule, who=who.name, what=title, n=self.days, price=money(price))
        ctx.emit("work.rolled", "work.time", [roll], "quiet", secret=True, n=needed)
        until, level = ctx.state.clock + self.days * DAY, (helper or who).level
        who.project = Project(title, until, Finish(self, task.rule, title, roll, needed, level))
        if helper:
            helper.project = Project(title, until)


def _make(ctx: Context, who: Creature, product: str, charm: Charm | None, rule: str, *rolls: Roll) -> None:
    item = Item(ctx.new_id(), tables_of(ctx).works.products[product], charm=charm)
    ctx.emit("work.made", rule, rolls, "good", who=who.name, item=inventory.name_of(ctx, item))
    inventory.give(ctx.rules, who, item)


class Finish(Tagged, Step, tag="lotfp.work"):
    work: Work
    rule: str
    title: Word
    roll: Roll
    needed: int
    level: int

    def run(self, ctx: Context) -> None:
        work, who = self.work, ctx.creature(self.work.who)
        sheet, spell = sheets.character(who), work.spell
        if self.needed > work.days:
            ctx.emit(
                "work.fails",
                "work.time",
                [self.roll],
                "warning",
                who=who.name,
                what=self.title,
                n=self.needed,
            )
        elif work.job in ("scroll", "potion", "wand"):
            charges = tables_of(ctx).works.wand_charges if work.job == "wand" else 1
            _make(
                ctx, who, work.job, Charm([spell], self.level, charges, True, [who.id]), self.rule, self.roll
            )
        else:
            if work.job == "level":
                choices = spellbooks.unlearned(ctx.rules, sheet.book, work.level)
                spell = choices[ctx.state.dice.die(len(choices), "spells", "magic.level-spell.which") - 1]
                sheet.owed -= 1
            (
                sheet.book if ctx.things.spells[spell].school == "magic-user" else ctx.state.town.invented
            ).append(spell)
            ctx.emit(
                "work.learns",
                self.rule,
                [self.roll],
                "good",
                who=who.name,
                spell=ctx.things.spells[spell].name,
            )


class Consecrate(Command, tag="consecrate"):
    """A cleric blesses the font each day, and bottles its water on the last."""

    group: ClassVar[str] = "town"
    who: int

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id) for who in _free_casters(ctx, "cleric")]

    def check(self, ctx: Context) -> None:
        if tables_of(ctx).works.font_spell not in spellbooks.castable(ctx, _scribe(ctx, self.who, "cleric")):
            raise Refused("no_such_choice")
        if not facilities.level(ctx, "temple"):
            raise Refused("needs", item=say("name.temple"))

    def quote(self, ctx: Context) -> Quote:
        label = say("option.power_by", who=ctx.creature(self.who).name, what=say("work.font"))
        return Quote(label, tables_of(ctx).works.font_days * DAY, rule="work.holy-water")

    def run(self, ctx: Context) -> None:
        who, days = ctx.creature(self.who), tables_of(ctx).works.font_days
        who.project = Project(say("work.font"), ctx.state.clock + days * DAY, Bottle(who.id))
        ctx.emit(
            "work.begins", "work.holy-water", who=who.name, what=say("work.font"), n=days, price=money(0)
        )


class Bottle(Tagged, Step, tag="lotfp.bottle"):
    who: int

    def run(self, ctx: Context) -> None:
        _make(ctx, ctx.creature(self.who), "font", None, "work.holy-water")


class WriteWard(Command, tag="ward"):
    """A cleric offers up all that were slain of one `kind`, for a scroll that keeps that kind off."""

    group: ClassVar[str] = "town"
    who: int
    kind: str

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id, kind) for who in _free_casters(ctx, "cleric") for kind in sorted(ctx.state.slain)]

    def _terms(self, ctx: Context) -> tuple[Check, int, int]:
        """The roll, the days and the price."""
        works, offered = tables_of(ctx).works, ctx.state.slain.get(self.kind)
        if not offered:
            raise Refused("none_slain")
        days = -(-min(offered, 100) // works.ward_hit_dice) * (1 if facilities.level(ctx, "temple") else 2)
        check = Check(
            "work.protection-scroll",
            say("roll.offering"),
            100,
            goal="at_most",
            target=terms(hit_dice=offered),
        )
        return check, days, copper(works.ward_silver * days)

    def _title(self, ctx: Context) -> Phrase:
        return say("work.ward", what=ctx.things.monsters[self.kind].names)

    def check(self, ctx: Context) -> None:
        _scribe(ctx, self.who, "cleric")
        expenses.need(ctx, self._terms(ctx)[2])

    def quote(self, ctx: Context) -> Quote:
        check, days, price = self._terms(ctx)
        label = say("option.power_by", who=ctx.creature(self.who).name, what=self._title(ctx))
        detail: list[str | Phrase] = [
            say("detail.offering", n=check.needed),
            ctx.things.spells[tables_of(ctx).works.ward_spell].text,
        ]
        return Quote(label, days * DAY, check.chance(), listed(detail), rule=check.rule, cost=money(price))

    def run(self, ctx: Context) -> None:
        who, (check, days, price) = ctx.creature(self.who), self._terms(ctx)
        ctx.state.bank -= price
        del ctx.state.slain[self.kind]
        who.project = Project(
            self._title(ctx), ctx.state.clock + days * DAY, Offering(who.id, self.kind, check)
        )
        ctx.emit("work.begins", check.rule, who=who.name, what=self._title(ctx), n=days, price=money(price))


class Offering(Tagged, Step, tag="lotfp.offering"):
    who: int
    kind: str
    check: Check

    def run(self, ctx: Context) -> None:
        who, roll = ctx.creature(self.who), ctx.roll(self.check)
        if roll.passed:
            charm = Charm([tables_of(ctx).works.ward_spell], known=True, about=self.kind)
            _make(ctx, who, "scroll", charm, self.check.rule, roll)
        else:
            ctx.emit("work.spurned", rolls=[roll], tone="warning", who=who.name)
