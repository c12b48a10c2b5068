"""Rule `magic.prepare`: the commands that choose a caster's spells and prepare them."""

from collections import Counter
from collections.abc import Iterable
from typing import ClassVar, Self

from crawler.core.clock import HOUR, TICKS_A_SECOND, TURN, span
from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Tagged
from crawler.engine.after_action import TakeStock
from crawler.engine.base_commands import member, need_light
from crawler.engine.clock import timekeeping
from crawler.engine.items import encumbrance
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.rule_answers import Study
from crawler.engine.model.steps import Activity, Step
from crawler.engine.town import days
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.magic import spellbooks
from crawler.rules.lotfp.tables import tables_of


class PlanSpells(Command, tag="plan"):
    """Sets the `spells` that a caster will prepare next. Slots left empty are filled sensibly."""

    group: ClassVar[str] = "order"
    keeps_decision: ClassVar[bool] = True
    who: int
    spells: list[str]

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        """Adds each spell to the plan, in place of the oldest of its level if that level is full."""
        for who in spellbooks.party_casters(ctx):
            slots = sheets.spell_slots(tables_of(ctx), who)
            for name in spellbooks.castable(ctx, who):
                plan = list(sheets.character(who).plan)
                level = ctx.things.spells[name].level
                same_level = spellbooks.of_level(ctx.rules, plan, level)
                if same_level and len(same_level) >= slots[level - 1]:
                    plan.remove(same_level[0])
                yield cls(who.id, [*plan, name])

    def check(self, ctx: Context) -> None:
        living = [who for who in ctx.state.party if not who.death]
        who = member(ctx, self.who, living)
        castable = spellbooks.castable(ctx, who)
        for name in self.spells:
            if name not in castable:
                raise Refused("not_in_book", who=who.name, spell=name)
        slots = sheets.spell_slots(tables_of(ctx), who)
        for level, count in Counter(ctx.things.spells[name].level for name in self.spells).items():
            if count > slots[level - 1]:
                raise Refused("no_slot", n=slots[level - 1], level=level)

    def quote(self, ctx: Context) -> Quote:
        label = say("option.plan", who=ctx.creature(self.who).name, spells=_spell_names(ctx, self.spells))
        return Quote(label, rule="magic.prepare")

    def run(self, ctx: Context) -> None:
        sheets.character(ctx.creature(self.who)).plan = list(self.spells)


def _spell_names(ctx: Context, spells: list[str]) -> list[str | Phrase]:
    return listed(ctx.things.spells[name].name for name in spells)


def _allowed_from(ctx: Context, who: Creature) -> int:
    last_prepared = sheets.character(who).prepared_at
    return last_prepared + tables_of(ctx).spellcraft.hours_between * HOUR if last_prepared else 0


def _study(ctx: Context, casters: list[Creature]) -> Study:
    """It takes an hour for each level of the highest spell."""
    gains = [spellbooks.gained_by_preparing(ctx, who) for who in casters]
    highest_level = max(ctx.things.spells[name].level for spells in gains for name in spells)
    words = listed(
        say("sheet.member_figure", who=who.name, figure=_spell_names(ctx, spells))
        for who, spells in zip(casters, gains, strict=True)
    )
    return Study(highest_level * HOUR, words)


def _begin(ctx: Context, casters: list[Creature], start: int) -> None:
    until = start + _study(ctx, casters).seconds
    finish = FinishPreparing([who.id for who in casters], began=start)
    if ctx.state.home:
        ctx.push(days.Stay(until), finish)
    else:
        ctx.push(Studying(until, then=finish))


def _earliest_start(ctx: Context, who: Creature) -> int:
    """Spells are prepared once a day, soon after a long rest. In town they would sleep first if need be."""
    spellcraft = tables_of(ctx).spellcraft
    now = ctx.state.clock
    last_prepared = sheets.character(who).prepared_at
    allowed_from = _allowed_from(ctx, who)
    is_rested = who.needs.rested > last_prepared and now - who.needs.rested <= spellcraft.fresh_hours * HOUR
    if is_rested and allowed_from <= now:
        return now
    if not ctx.state.home:
        reason = "prepared_today" if allowed_from > now else "not_rested"
        raise Refused(reason, who=who.name, time=span(max(1, allowed_from - now)))
    return max(allowed_from, days.morning_after(ctx, now + ctx.tuning.magic.rest_hours * HOUR))


def _check_can_prepare(ctx: Context, who: Creature) -> None:
    if not spellbooks.gained_by_preparing(ctx, who):
        raise Refused("nothing_to_prepare")
    if spellbooks.lacks_a_book(ctx, who):
        raise Refused("no_book", who=who.name)
    _earliest_start(ctx, who)


class PrepareSpells(Command, tag="prepare"):
    """Every caster who can, or only `who`, prepares their list: the same as last time, unless changed."""

    who: int = 0

    def _casters(self, ctx: Context) -> list[Creature]:
        """Those who will prepare. If nobody can, raises the first reason that tells the player something."""
        candidates = spellbooks.party_casters(ctx)
        if self.who:
            candidates = [member(ctx, self.who, candidates)]
        casters = []
        reasons = []
        for who in candidates:
            try:
                _check_can_prepare(ctx, who)
            except Refused as refusal:
                if refusal.code != "nothing_to_prepare":
                    reasons.append(refusal)
            else:
                casters.append(who)
        if casters:
            return casters
        if reasons:
            raise reasons[0]
        raise Refused("nothing_to_prepare")

    def _start(self, ctx: Context) -> int:
        return max(_earliest_start(ctx, who) for who in self._casters(ctx))

    def check(self, ctx: Context) -> None:
        self._casters(ctx)
        if ctx.on_a_map:
            need_light(ctx)

    def quote(self, ctx: Context) -> Quote:
        study = _study(ctx, self._casters(ctx))
        end = self._start(ctx) + study.seconds
        key = "option.prepare_same"
        for who in self._casters(ctx):
            if sorted(sheets.character(who).usual) != sorted(spellbooks.after_preparing(ctx, who)):
                key = "option.prepare"
        cost = days.bill(ctx, end) if ctx.state.home and days.nights(ctx, end) else ""
        return Quote(
            say(key), seconds=end - ctx.state.clock, detail=study.spells, rule="magic.prepare", cost=cost
        )

    def run(self, ctx: Context) -> None:
        _begin(ctx, self._casters(ctx), self._start(ctx))


def study_after_rest(ctx: Context, until: int) -> Study | None:
    """In town even those who are bedridden now are counted, since they will be up by then."""
    if until - ctx.state.clock < ctx.tuning.magic.rest_hours * HOUR:
        return None
    sleepers = [who for who in ctx.state.party if not who.death] if ctx.state.home else ctx.walkers
    casters = [
        who
        for who in sleepers
        if sheets.spell_slots(tables_of(ctx), who)
        and _allowed_from(ctx, who) <= until
        and spellbooks.gained_by_preparing(ctx, who)
        and not spellbooks.lacks_a_book(ctx, who)
    ]
    return _study(ctx, casters) if casters else None


class PrepareOnWaking(Tagged, Activity, tag="lotfp.waking"):
    """Follows a rest. Whoever can begin at once prepares, and nobody waits for the others."""

    def run(self, ctx: Context) -> None:
        casters = [
            who
            for who in spellbooks.party_casters(ctx)
            if PrepareSpells(who.id).allowed(ctx) and _earliest_start(ctx, who) == ctx.state.clock
        ]
        if casters:
            _begin(ctx, casters, ctx.state.clock)
            return
        try:
            PrepareSpells().check(ctx)
        except Refused as refusal:
            if refusal.code != "nothing_to_prepare":
                ctx.emit("magic.not_prepared", rule="magic.prepare", tone="warning", why=refusal.phrase)


class Studying(Tagged, Activity, tag="lotfp.studying"):
    """Passes the time a turn at a time, since anything that comes upon the party ends the study."""

    until: int
    then: Step

    def run(self, ctx: Context) -> None:
        if ctx.state.clock >= self.until:
            ctx.push(self.then)
        else:
            ctx.push(TakeStock(), self)
            timekeeping.spend_ticks(ctx, TURN * TICKS_A_SECOND, exposure=0)


class FinishPreparing(Tagged, Step, tag="lotfp.prepared"):
    who: list[int]
    began: int

    def run(self, ctx: Context) -> None:
        for who in ctx.walkers:
            if who.id not in self.who:
                continue
            who.spells = spellbooks.after_preparing(ctx, who)
            sheet = sheets.character(who)
            sheet.usual = list(who.spells)
            sheet.prepared_at = self.began
            names = _spell_names(ctx, who.spells)
            ctx.emit("magic.prepares", rule="magic.prepare", tone="good", who=who.name, spells=names)
            if encumbrance.load_of(ctx, who).stops_magic:
                ctx.emit("magic.too_laden", rule="magic.load", tone="warning", who=who.name)
