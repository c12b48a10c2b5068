"""Commands that choose a caster's spells and prepare them."""

from collections import Counter
from collections.abc import Iterable
from typing import ClassVar, Self

from crawler.core.clock import HOUR, TICKS_A_SECOND, TURN, span
from crawler.core.phrase import listed, say
from crawler.core.records import Tagged
from crawler.engine.after_action import TakeStock
from crawler.engine.base_commands import member, need_light
from crawler.engine.clock import timekeeping
from crawler.engine.items import encumbrance, identification, inventory
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.steps import Activity, Step
from crawler.engine.town import days
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.magic.spellbooks import castable, outcome, party_casters
from crawler.rules.lotfp.tables import tables_of


def _check_list(ctx: Context, who: Creature, spells: list[str]) -> None:
    choices, slots = castable(ctx, who), sheets.spell_slots(tables_of(ctx), who)
    for name in spells:
        if name not in choices:
            raise Refused("not_in_book", who=who.name, spell=name)
    for level, count in Counter(ctx.things.spells[name].level for name in spells).items():
        if count > slots[level - 1]:
            raise Refused("no_slot", n=slots[level - 1], level=level)


class Plan(Command, tag="plan"):
    """Sets the `spells` that a caster will prepare next. Slots left empty are filled sensibly."""

    group: ClassVar[str] = "order"
    keeps_decision: ClassVar[bool] = True
    who: int
    spells: list[str]

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        """Each spell, in place of the oldest of its level."""
        for who in party_casters(ctx):
            plan, spells = sheets.character(who).plan, ctx.things.spells
            for name in castable(ctx, who):
                rivals = [n for n, other in enumerate(plan) if spells[other].level == spells[name].level]
                full = len(rivals) >= sheets.spell_slots(tables_of(ctx), who)[spells[name].level - 1]
                yield cls(
                    who.id, [*(other for n, other in enumerate(plan) if not (full and n == rivals[0])), name]
                )

    def check(self, ctx: Context) -> None:
        _check_list(
            ctx, member(ctx, self.who, [who for who in ctx.state.party if not who.death]), self.spells
        )

    def quote(self, ctx: Context) -> Quote:
        names = listed(ctx.things.spells[name].name for name in self.spells)
        return Quote(say("option.plan", who=ctx.creature(self.who).name, spells=names), rule="magic.prepare")

    def run(self, ctx: Context) -> None:
        sheets.character(ctx.creature(self.who)).plan = list(self.spells)


def _has_book(ctx: Context, who: Creature) -> bool:
    """Someone brought back from death finds their own book signed as a dead caster's."""
    own = set(sheets.character(who).book)

    def serves(item: Item) -> bool:
        signed = item.charm and identification.form_of(ctx, item) == "book" and item.charm.known
        return identification.is_own_book(ctx, item) or bool(
            signed and item.charm and own >= set(item.charm.spells)
        )

    return any(serves(item) for _, item in inventory.carried(ctx.company))


def _ready_at(ctx: Context, who: Creature) -> int:
    """When they could begin. In town they would sleep first if need be."""
    craft, since, now = tables_of(ctx).spellcraft, sheets.character(who).prepared_at, ctx.state.clock
    due = since + craft.hours_between * HOUR if since else 0
    fresh = who.needs.rested > since and now - who.needs.rested <= craft.fresh_hours * HOUR
    if fresh and due <= now:
        return now
    if not ctx.state.home:
        raise Refused(
            "prepared_today" if due > now else "not_rested", who=who.name, time=span(max(1, due - now))
        )
    return max(due, days.morning_after(ctx, now + ctx.tuning.magic.rest_hours * HOUR))


class Prepare(Command, tag="prepare"):
    """Every caster who can, or only `who`, prepares their list: the same as last time, unless changed."""

    who: int = 0

    def _new_spells(self, ctx: Context, who: Creature) -> list[str]:
        return list((Counter(outcome(ctx, who)) - Counter(who.spells)).elements())

    def _check_one(self, ctx: Context, who: Creature) -> None:
        if not self._new_spells(ctx, who):
            raise Refused("nothing_to_prepare")
        if sheets.class_of(tables_of(ctx), who).magic == "magic-user" and not _has_book(ctx, who):
            raise Refused("no_book", who=who.name)
        _ready_at(ctx, who)

    def _students(self, ctx: Context) -> list[Creature]:
        students, refusals = [], []
        for who in [member(ctx, self.who, party_casters(ctx))] if self.who else party_casters(ctx):
            try:
                self._check_one(ctx, who)
                students.append(who)
            except Refused as refusal:
                refusals.append(refusal)
        if not students:
            raise min(
                refusals, key=lambda r: r.code == "nothing_to_prepare", default=Refused("nothing_to_prepare")
            )
        return students

    def _timetable(self, ctx: Context) -> tuple[int, int]:
        """When the study begins, and how long it takes."""
        students = self._students(ctx)
        hours = max(ctx.things.spells[name].level for who in students for name in self._new_spells(ctx, who))
        return max(_ready_at(ctx, who) for who in students), hours * HOUR

    def check(self, ctx: Context) -> None:
        self._students(ctx)
        if ctx.on_a_map:
            need_light(ctx)

    def quote(self, ctx: Context) -> Quote:
        students, (start, seconds) = self._students(ctx), self._timetable(ctx)
        lists = [
            say(
                "sheet.member_figure",
                who=who.name,
                figure=listed(ctx.things.spells[name].name for name in self._new_spells(ctx, who)),
            )
            for who in students
        ]
        same = all(sorted(sheets.character(who).usual) == sorted(outcome(ctx, who)) for who in students)
        cost = days.bill(ctx, start + seconds) if ctx.state.home and days.nights(ctx, start + seconds) else ""
        label = say("option.prepare_same" if same else "option.prepare")
        return Quote(
            label, start + seconds - ctx.state.clock, detail=listed(lists), rule="magic.prepare", cost=cost
        )

    def run(self, ctx: Context) -> None:
        start, seconds = self._timetable(ctx)
        done = Prepared([who.id for who in self._students(ctx)], start)
        if ctx.state.home:
            ctx.push(days.Stay(start + seconds), done)
        else:
            ctx.push(Studying(ctx.state.clock + seconds, done))


class Studying(Tagged, Activity, tag="lotfp.studying"):
    """A turn at a time, since anything that comes upon the party ends it."""

    until: int
    then: Step

    def run(self, ctx: Context) -> None:
        if ctx.state.clock >= self.until:
            ctx.push(self.then)
        else:
            ctx.push(TakeStock(), self)
            timekeeping.spend_ticks(ctx, TURN * TICKS_A_SECOND, exposure=0)


class Prepared(Tagged, Step, tag="lotfp.prepared"):
    who: list[int]
    began: int

    def run(self, ctx: Context) -> None:
        for who in [who for who in ctx.walkers if who.id in self.who]:
            sheet, who.spells = sheets.character(who), outcome(ctx, who)
            sheet.usual, sheet.prepared_at = list(who.spells), self.began
            names = listed(ctx.things.spells[name].name for name in who.spells)
            ctx.emit("magic.prepares", "magic.prepare", tone="good", who=who.name, spells=names)
            if encumbrance.load_of(ctx, who).stops_magic:
                ctx.emit("magic.too_laden", "magic.load", tone="warning", who=who.name)
