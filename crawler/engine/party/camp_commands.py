"""Camping below ground: one command for the meal, the watches and the sleep."""

from collections.abc import Iterable
from typing import ClassVar, Self

from crawler.core.clock import DAY, HOUR, TICKS_A_SECOND, TURN, span
from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Tagged
from crawler.engine.clock import timekeeping
from crawler.engine.combat import fights
from crawler.engine.items import inventory
from crawler.engine.map import torches
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.rule_answers import Study
from crawler.engine.model.steps import Activity, Step
from crawler.engine.monsters import monsters, wandering
from crawler.engine.party import survival, waking
from crawler.world import grid, terrain


def _refuge(ctx: Context) -> str:
    """What sort of refuge the party's room is. Blank if it is none."""
    room = ctx.site.room(ctx.leader.at)
    return room.refuge if room else ""


def _campers(ctx: Context) -> list[Creature]:
    return [who for who in ctx.company if not who.death]


def _night_seconds(ctx: Context) -> int:
    return ctx.tuning.hardships.watches * ctx.tuning.hardships.watch_hours * HOUR


def _servings(ctx: Context, what: str) -> int:
    """How many of the campers there is food, or water, for."""
    mouths = len(_campers(ctx))
    if what == "water" and survival.water_at_hand(ctx):
        return mouths
    return min(mouths, inventory.count_sustenance(ctx, what))


class Camp(Command, tag="camp"):
    """Camps for a night. With `day`, in a refuge, it is a whole day of rest.

    With `prepare`, casters prepare their spells on waking.
    """

    group: ClassVar[str] = "party"
    day: bool = False
    prepare: bool = False

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        """Study burns light, so a camp without it is offered too."""
        for day in (False, True):
            if cls(day, prepare=True)._study(ctx):
                yield cls(day, prepare=True)
            yield cls(day)

    def _study(self, ctx: Context) -> Study | None:
        study = waking.study(ctx, ctx.state.clock + self._seconds(ctx), is_wanted=self.prepare)
        if study and inventory.find_tool(ctx, "fire") and torches.seconds_of_light(ctx) >= study.seconds:
            return study
        return None

    def _seconds(self, ctx: Context) -> int:
        return DAY if self.day else _night_seconds(ctx)

    def check(self, ctx: Context) -> None:
        if any(who.waiting for who in ctx.state.party):
            raise Refused("scouting")
        if any(
            grid.cell(ctx.here.cells, who.at) in terrain.DEEP_WATER + terrain.CLIMBABLE for who in ctx.walkers
        ):
            raise Refused("no_footing")
        if self.day and not _refuge(ctx):
            raise Refused("no_refuge")

    def quote(self, ctx: Context) -> Quote:
        mouths = len(_campers(ctx))
        detail: list[str | Phrase] = [
            say("detail.refuge" if _refuge(ctx) else "detail.no_healing", n=ctx.tuning.hardships.watches),
            say("detail.food", n=_servings(ctx, "food"), of=mouths),
            say("detail.water", n=_servings(ctx, "water"), of=mouths),
        ]
        if not inventory.find_tool(ctx, "fire"):
            detail.append(say("detail.wake_in_the_dark"))
        label = say("option.rest_a_day" if self.day else "option.camp")
        if study := self._study(ctx):
            label = say("option.and_prepare", rest=label)
        return waking.with_study(Quote(label, self._seconds(ctx), detail=detail, rule="heal.rest"), study)

    def run(self, ctx: Context) -> None:
        if self._study(ctx):
            waking.study_afterwards(ctx)
        ctx.emit("camp.made" if len(ctx.walkers) > 1 else "camp.alone", rule="time.day")
        fed = min(_servings(ctx, "food"), _servings(ctx, "water")) == len(_campers(ctx))
        # Nobody eats twice because a camp was broken, or because one camp follows another.
        survival.sustain(ctx, _campers(ctx), _night_seconds(ctx))
        torches.douse_all(ctx)
        ctx.state.resting = True
        since = ctx.state.clock
        until = since + self._seconds(ctx)
        ctx.push(CampWatch(since, until), BreakCamp(since, until, fed))


class CampWatch(Tagged, Activity, tag="watch"):
    """A turn of the night. Lying still draws one wandering check a watch, instead of one in two turns."""

    since: int
    until: int

    def run(self, ctx: Context) -> None:
        if ctx.state.clock >= self.until:
            return
        ctx.push(CheckForIntruders(), self)
        new_watch = (ctx.state.clock - self.since) % (ctx.tuning.hardships.watch_hours * HOUR) == 0
        timekeeping.spend_ticks(ctx, TURN * TICKS_A_SECOND, exposure=0)
        if new_watch:
            wandering.check_for_wanderers(ctx)


class CheckForIntruders(Tagged, Activity, tag="stir"):
    """Something near the camp ends it. With two or more, whoever has the watch gives warning."""

    def run(self, ctx: Context) -> None:
        survival.settle_needs(ctx)
        near = [band for band in monsters.bands_here(ctx) if not band.met and fights.is_in_contact(ctx, band)]
        if len(ctx.walkers) > 1:
            for band in near:
                band.heard = True
        if near or not ctx.walkers:
            ctx.interrupt()


class BreakCamp(Tagged, Step, tag="break-camp"):
    """Ends a camp, whether or not it was interrupted, and gives whatever sleep and healing it earned."""

    since: int
    until: int
    fed: bool = True

    def run(self, ctx: Context) -> None:
        ctx.state.resting = False
        if not ctx.walkers:
            return
        slept = ctx.state.clock - self.since
        refuge = _refuge(ctx)
        if slept >= ctx.tuning.hardships.sleep_hours * HOUR:
            for who in _campers(ctx):
                survival.sleep(ctx, who)
                survival.note_rest(ctx, who, slept)
        if ctx.state.clock < self.until:
            ctx.emit("camp.broken", rule="harm.sleep", tone="warning", time=span(slept))
        elif not refuge:
            ctx.emit("camp.unhealed", rule="heal.danger")
        else:
            self._heal(ctx, slept // DAY, comfortable=refuge == "comfortable")
        torches.relight(ctx)

    def _heal(self, ctx: Context, days: int, *, comfortable: bool) -> None:
        before = {who.id: who.hp for who in _campers(ctx)}
        for who in _campers(ctx):
            survival.recover(ctx, who, days, comfortable=comfortable, fed=self.fed)
        gains = [
            say("name.gain", who=who.name, n=who.hp - before[who.id])
            for who in _campers(ctx)
            if who.hp > before[who.id]
        ]
        ctx.emit(
            "camp.healed" if gains else "camp.rested", rule="heal.rest", tone="good", gains=listed(gains)
        )


class FillSkins(Command, tag="fill"):
    """Fills again the skins that were brought."""

    group: ClassVar[str] = "party"

    def check(self, ctx: Context) -> None:
        if not survival.empty_skins(ctx) or not survival.water_at_hand(ctx):
            raise Refused("nothing_to_fill")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.fill"), seconds=ctx.tuning.seconds["take"], rule="harm.thirst")

    def run(self, ctx: Context) -> None:
        for who, kind, count in survival.empty_skins(ctx):
            inventory.give(ctx.rules, who, Item(ctx.new_id(), kind, count))
        ctx.emit("camp.filled", rule="harm.thirst")
        timekeeping.spend(ctx, ctx.tuning.seconds["take"])
