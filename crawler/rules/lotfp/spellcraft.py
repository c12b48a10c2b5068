"""Spellbooks, and preparing spells."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import ClassVar, Self

from crawler.core.clock import HOUR, TICKS_A_SECOND, TURN, span
from crawler.core.dice import Streams
from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Tagged
from crawler.engine import burden, inventory, timekeeping
from crawler.engine.actions.base import member, need_light
from crawler.engine.command import Command, Quote, Refused
from crawler.engine.context import Context
from crawler.engine.magic import vessels
from crawler.engine.ruleset import RuleSet
from crawler.engine.state import Activity, Creature, Item, Step
from crawler.engine.town import days
from crawler.engine.upkeep import TakeStock
from crawler.rules.lotfp import sheets
from crawler.rules.lotfp.tables import Tables, tables_of


def known(rules: RuleSet, tables: Tables, who: Creature, invented: Collection[str] = ()) -> list[str]:
    """What they could prepare, given the slots: a cleric's whole list, or a magic-user's book."""
    school, spells = sheets.class_of(tables, who).magic, rules.things.spells
    if school == "cleric":
        names = [
            name
            for name, spell in spells.items()
            if spell.school == school and (not spell.unlisted or name in invented)
        ]
    else:
        names = sheets.character(who).book
    return sorted(names, key=lambda name: (spells[name].level, spells[name].name))


def castable(ctx: Context, who: Creature) -> list[str]:
    tables = tables_of(ctx)
    highest = len(sheets.spell_slots(tables, who))
    return [
        name
        for name in known(ctx.rules, tables, who, ctx.state.town.invented)
        if ctx.things.spells[name].level <= highest
    ]


def unlearned(rules: RuleSet, book: Collection[str], level: int) -> list[str]:
    spells = rules.things.spells.items()
    return [
        name
        for name, spell in spells
        if (spell.school, spell.level, spell.unlisted) == ("magic-user", level, False) and name not in book
    ]


def first_book(rules: RuleSet, tables: Tables, dice: Streams, who: Creature) -> list[str]:
    """Someone made above first level has also had a spell for each, the highest that they could."""
    calling = sheets.class_of(tables, who)
    if calling.magic != "magic-user":
        return []
    book = [tables.spellcraft.first_spell]
    for level in [1] * calling.first_spells + [
        len(row) for row in tables.slots[calling.magic][1 : who.level]
    ]:
        if choices := unlearned(rules, book, level) or unlearned(rules, book, 1):
            book.append(choices[dice.die(len(choices), "spells", "magic.first-spells") - 1])
    return book


def _filled(
    rules: RuleSet, tables: Tables, who: Creature, chosen: list[str], choices: list[str]
) -> list[str]:
    """The chosen spells, and in each slot left over the favourite that is least there already."""
    favourites, plan = tables.spellcraft.favourites, list(chosen)

    def rank(name: str) -> tuple[bool, int, int]:
        return name not in favourites, plan.count(name), favourites.index(name) if name in favourites else 0

    for level, slots in enumerate(sheets.spell_slots(tables, who), 1):
        options = [name for name in choices if rules.things.spells[name].level == level]
        while options and sum(rules.things.spells[name].level == level for name in plan) < slots:
            plan.append(min(options, key=rank))
    return plan


def begin_with(rules: RuleSet, tables: Tables, who: Creature, book: list[str]) -> None:
    sheet = sheets.character(who)
    sheet.book = list(book)
    sheet.plan = _filled(rules, tables, who, [], known(rules, tables, who))
    who.spells, sheet.usual = list(sheet.plan), list(sheet.plan)


def _check_list(ctx: Context, who: Creature, spells: list[str]) -> None:
    choices, slots = castable(ctx, who), sheets.spell_slots(tables_of(ctx), who)
    for name in spells:
        if name not in choices:
            raise Refused("not_in_book", who=who.name, spell=name)
    for level, count in Counter(ctx.things.spells[name].level for name in spells).items():
        if count > slots[level - 1]:
            raise Refused("no_slot", n=slots[level - 1], level=level)


def _casters(ctx: Context) -> list[Creature]:
    return [who for who in ctx.walkers if sheets.spell_slots(tables_of(ctx), who)]


class Plan(Command, tag="plan"):
    """Sets the `spells` that a caster will prepare next. Slots left empty are filled sensibly."""

    group: ClassVar[str] = "order"
    keeps_decision: ClassVar[bool] = True
    who: int
    spells: list[str]

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        """Each spell, in place of the oldest of its level."""
        for who in _casters(ctx):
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


def outcome(ctx: Context, who: Creature) -> list[str]:
    """What they would have after preparing. A magic-user cannot be rid of what is still uncast."""
    tables, spells = tables_of(ctx), ctx.things.spells
    kept = list(who.spells) if sheets.class_of(tables, who).magic == "magic-user" else []
    slots = sheets.spell_slots(tables, who)
    for name in (Counter(sheets.character(who).plan) - Counter(kept)).elements():
        if sum(spells[other].level == spells[name].level for other in kept) < slots[spells[name].level - 1]:
            kept.append(name)
    return _filled(ctx.rules, tables, who, kept, castable(ctx, who))


def _has_book(ctx: Context, who: Creature) -> bool:
    """Someone brought back from death finds their own book signed as a dead caster's."""
    own = set(sheets.character(who).book)

    def serves(item: Item) -> bool:
        signed = item.charm and vessels.form_of(ctx, item) == "book" and item.charm.known
        return vessels.is_own_book(ctx, item) or bool(signed and item.charm and own >= set(item.charm.spells))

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
        for who in [member(ctx, self.who, _casters(ctx))] if self.who else _casters(ctx):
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
            if burden.load_of(ctx, who).stops_magic:
                ctx.emit("magic.too_laden", "magic.load", tone="warning", who=who.name)


def warnings(ctx: Context) -> list[str | Phrase]:
    casters = _casters(ctx)
    unready = listed(who.name for who in casters if Counter(outcome(ctx, who)) - Counter(who.spells))
    laden = [
        say("detail.stops_magic", who=who.name) for who in casters if burden.load_of(ctx, who).stops_magic
    ]
    return [*[say("detail.unprepared", who=unready)] * bool(unready), *laden]
