"""Getting a door or chest open: by its handle, by force, by picking its lock or by breaking it."""

from collections.abc import Iterable
from typing import Self

from msgspec.structs import replace

from crawler.core.clock import TURN, span
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, Word, say
from crawler.core.records import Tagged
from crawler.core.rolls import Check
from crawler.engine.after_action import TakeStock
from crawler.engine.base_commands import AtCell, need_light
from crawler.engine.clock import timekeeping
from crawler.engine.dungeon import doors, forcing, one_way_doors, swinging_doors, tinkering
from crawler.engine.dungeon.door_handling_commands import Spike
from crawler.engine.dungeon.doors import throw_open
from crawler.engine.items import inventory
from crawler.engine.lessons import reminders
from crawler.engine.map import mapping
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType
from crawler.engine.model.level_state import Fastening
from crawler.engine.model.ruleset import Challenge
from crawler.engine.model.steps import Activity
from crawler.engine.party.skill_checks import best_at
from crawler.world import terrain


def bump(ctx: Context, at: Pos) -> Command:
    """The command that walking into a shut door stands for."""
    if mapping.known(ctx, at) == terrain.FOUND_DOOR:
        return FindCatch(at)
    return Force(at) if mapping.note(ctx, at).fastening == "stuck" else Open(at)


def _find_no_handle(ctx: Context, at: Pos) -> None:
    mapping.annotate(ctx, at).one_way = True
    what = mapping.closure_name(ctx, at)
    ctx.emit("door.no_handle", rule="door.one-way", tone="warning", alert=True, what=what)


class AtShut(AtCell):
    """A command about a shut door or chest within reach."""

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if not doors.is_known_shut(ctx, self.at):
            raise Refused("nothing_shut")

    def need_a_handle(self, ctx: Context) -> None:
        """Refuse if the party knows that it is on the wrong side of a one-way door."""
        if mapping.note(ctx, self.at).one_way and one_way_doors.is_on_wrong_side(ctx, self.at):
            raise Refused("one_way", self.at, what=mapping.closure_name(ctx, self.at))

    def need(self, ctx: Context, fastening: str) -> None:
        """Refuse unless the party knows it to be held in this way."""
        if one_way_doors.is_on_wrong_side(ctx, self.at) and mapping.note(ctx, self.at).fastening:
            raise Refused("one_way", self.at, what=mapping.closure_name(ctx, self.at))
        if mapping.note(ctx, self.at).fastening != fastening:
            raise Refused(f"not_{fastening}")


class Open(AtShut, tag="open"):
    """Tries a door or chest, with its key if the party has that, and learns what holds it shut."""

    def _key(self, ctx: Context) -> inventory.Carried | None:
        return inventory.find_kind(ctx.company, ctx.site.closure(self.at).key)

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        fastening = mapping.note(ctx, self.at).fastening
        if mapping.known(ctx, self.at) == terrain.FOUND_DOOR:
            raise Refused("catch_unknown", self.at)
        self.need_a_handle(ctx)
        if fastening == "stuck" or (fastening == "locked" and not self._key(ctx)):
            raise Refused(fastening, self.at, what=mapping.closure_name(ctx, self.at))

    def quote(self, ctx: Context) -> Quote:
        known = mapping.note(ctx, self.at)
        label = say(f"option.open_{known.fastening or 'plain'}", what=self.subject(ctx))
        detail: list[str | Phrase] = [say("detail.suspect")] if mapping.is_suspect(known) else []
        return Quote(label, detail=detail, at=self.at, rule="door.handling")

    def run(self, ctx: Context) -> None:
        at = self.at
        what = mapping.closure_name(ctx, self.at)
        who = ctx.actor
        if one_way_doors.is_on_wrong_side(ctx, at):
            _find_no_handle(ctx, at)
            return
        fastening = ctx.here.fastenings.get(at, Fastening())
        if fastening.spiked:
            doors.loosen(ctx, at, "spiked")
            ctx.emit("door.unspiked", rule="door.handling", what=what)
        if fastening.locked and (key := self._key(ctx)):
            doors.loosen(ctx, at, "locked")
            ctx.emit(
                "door.unlocked", rule="door.locked", tone="good", what=what, key=ctx.kind_of(key[1]).name
            )
        if fastening.locked:
            mapping.annotate(ctx, at).fastening = "locked"
            ctx.emit("door.locked", rule="door.locked", tone="warning", alert=True, what=what)
            ctx.emit("door.ways_past", ways=doors.ways_past_a_lock(ctx, at))
        elif fastening.stuck:
            mapping.annotate(ctx, at).fastening = "stuck"
            who, check, aids = Force(at).team(ctx)
            odds = round(check.chance() * 100)
            message = "door.stuck" if odds else "door.immovable"
            ctx.emit(
                message,
                rule="door.stuck",
                tone="warning",
                alert=True,
                what=what,
                who=who.name,
                aids=aids,
                odds=odds,
            )
        else:
            throw_open(ctx, at, who)
        if not ctx.state.fight:
            timekeeping.spend(ctx, ctx.tuning.seconds["door"])


class Force(AtShut, tag="force"):
    """Forces a stuck door or chest, until it gives, something interrupts, or the tries are used up.

    With `spike`, a door that gives is spiked open at once.
    """

    tries: int = 0
    spike: bool = False

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(at, spike=spike) for at in mapping.points_of_interest(ctx) for spike in (False, True)]

    def team(self, ctx: Context) -> tuple[Creature, Check, Word]:
        was_forced = ctx.was_done(self.at, "forced")
        return forcing.team(ctx, forcing.SECOND_TIME if was_forced else ctx.site.closure(self.at).difficulty)

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        self.need(ctx, "stuck")
        if not self.team(ctx)[1].chance():
            raise Refused("too_heavy", self.at)
        if self.spike:
            if not swinging_doors.could_swing(ctx, self.at):
                raise Refused("cannot_swing")
            tinkering.need_spike(ctx)

    def _tries(self, ctx: Context) -> int:
        most = ctx.tuning.force_tries
        return min(self.tries, most) if self.tries > 0 else most

    def quote(self, ctx: Context) -> Quote:
        who, check, aids = self.team(ctx)
        detail: list[str | Phrase] = [say("detail.force", who=who.name, aids=aids, n=self._tries(ctx))]
        if self.spike:
            detail.append(say("detail.stays_open", time=span(ctx.tuning.seconds["spike"])))
        label = say("option.force_and_spike" if self.spike else "option.force", what=self.subject(ctx))
        return Quote(label, TURN, check.chance(), detail, self.at, "door.stuck")

    def run(self, ctx: Context) -> None:
        ctx.push(Forcing(self.at, self._tries(ctx), spike=self.spike))


class Forcing(Tagged, Activity, tag="forcing"):
    """One turn of forcing. This is where a stuck door is rolled for."""

    at: Pos
    tries: int
    spike: bool = False

    def run(self, ctx: Context) -> None:
        who, check, aids = Force(self.at).team(ctx)
        roll = ctx.roll(check, purpose="force")
        what = mapping.closure_name(ctx, self.at)
        if not roll.passed and self.tries > 1:
            ctx.push(TakeStock(), replace(self, tries=self.tries - 1))
        key = "door.forced" if roll.passed else "door.holds"
        ctx.emit(
            key,
            event_type=EventType.DOOR_FORCED if roll.passed else EventType.OTHER,
            rule="door.stuck",
            rolls=[roll],
            tone="good" if roll.passed else "plain",
            who=who.name,
            aids=aids,
            what=what,
        )
        timekeeping.spend(ctx, TURN)
        timekeeping.make_noise(ctx)
        if roll.passed:
            throw_open(ctx, self.at, who)
            self._hold_or_let_go(ctx)

    def _hold_or_let_go(self, ctx: Context) -> None:
        if not swinging_doors.could_swing(ctx, self.at):
            return
        swinging_doors.note_forced(ctx, self.at)
        if self.spike and Spike(self.at).allowed(ctx):
            Spike(self.at).run(ctx)
        else:
            ctx.emit("door.creeps", rule="door.swings", tone="quiet")


class Pick(AtShut, tag="pick"):
    """Picks a lock. Each character has one try."""

    def _job(self, ctx: Context) -> tinkering.Job:
        return tinkering.Job(self.at, "lock", ctx.site.closure(self.at).difficulty, "skill.tinker")

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        self.need(ctx, "locked")
        need_light(ctx)
        if not inventory.find_tool(ctx, "tools"):
            raise Refused("no_lockpicks", self.at)
        self._job(ctx).tinkerer(ctx)

    def quote(self, ctx: Context) -> Quote:
        return self._job(ctx).quote(ctx, say("option.pick", what=self.subject(ctx)))

    def run(self, ctx: Context) -> None:
        what = mapping.closure_name(ctx, self.at)
        if self._job(ctx).roll(ctx, success="door.picked", failure="door.not_picked", what=what):
            doors.loosen(ctx, self.at, "locked")
        timekeeping.spend(ctx, ctx.tuning.seconds["tinker"])


class Break(AtShut, tag="break"):
    """Breaks a door or chest with a tool. It cannot fail, but it is slow and loud."""

    def _tool(self, ctx: Context) -> inventory.Carried:
        material = doors.material_of(ctx, self.at)
        if tool := inventory.find_tool(ctx, *ctx.tuning.break_tools[material]):
            return tool
        raise Refused("no_breaking_tool", self.at, tools=say(f"name.breaks_{material}"))

    def _seconds(self, ctx: Context) -> int:
        return ctx.tuning.break_turns[doors.material_of(ctx, self.at)] * TURN

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        known = mapping.note(ctx, self.at)
        if not (known.fastening or known.one_way) and mapping.known(ctx, self.at) != terrain.FOUND_DOOR:
            raise Refused("try_it_first")
        self._tool(ctx)

    def quote(self, ctx: Context) -> Quote:
        detail = say("detail.break", tool=ctx.kind_of(self._tool(ctx)[1]).name)
        label = say("option.break", what=self.subject(ctx))
        return Quote(label, self._seconds(ctx), detail=[detail], at=self.at, rule="door.break")

    def run(self, ctx: Context) -> None:
        owner, tool = self._tool(ctx)
        who = owner if ctx.is_able(owner) else ctx.leader
        seconds = self._seconds(ctx)
        what = mapping.closure_name(ctx, self.at)
        ctx.emit(
            "door.broken",
            event_type=EventType.DOOR_FORCED,
            rule="door.break",
            who=who.name,
            what=what,
            tool=ctx.kind_of(tool).name,
            time=span(seconds),
        )
        timekeeping.spend(ctx, seconds)
        timekeeping.make_noise(ctx)
        throw_open(ctx, self.at, who, broken=True)


class FindCatch(AtCell, tag="catch"):
    """A turn spent working out how a secret door opens."""

    def _best(self, ctx: Context) -> tuple[Creature, Check]:
        best = best_at(ctx, (Challenge("catch", who) for who in ctx.walkers))
        assert best
        return best

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if mapping.known(ctx, self.at) != terrain.FOUND_DOOR:
            raise Refused("no_secret_door")
        if mapping.note(ctx, self.at).one_way and one_way_doors.is_on_wrong_side(ctx, self.at):
            raise Refused("one_way", self.at, what=mapping.closure_name(ctx, self.at))
        need_light(ctx)

    def quote(self, ctx: Context) -> Quote:
        who, check = self._best(ctx)
        label = say("option.catch", where=mapping.whither(ctx, self.at))
        return Quote(
            label, TURN, check.chance(), [say("detail.catch", who=who.name)], self.at, "search.secret-door"
        )

    def run(self, ctx: Context) -> None:
        who, check = self._best(ctx)
        door = ctx.site.place(self.at).door
        secret = door.secret if door else None
        reminders.of_skill(ctx, who, check)
        roll = ctx.roll(check)
        timekeeping.spend(ctx, TURN)
        if not roll.passed:
            ctx.emit("door.no_catch", rule="search.secret-door", rolls=[roll], who=who.name)
        elif one_way_doors.is_on_wrong_side(ctx, self.at):
            _find_no_handle(ctx, self.at)
        elif secret and secret.remote:
            ctx.emit("door.remote", rule="search.secret-door", rolls=[roll], alert=True, who=who.name)
        else:
            ctx.emit(
                "door.catch",
                rule="search.secret-door",
                rolls=[roll],
                tone="good",
                who=who.name,
                text=secret.catch if secret else "",
            )
            throw_open(ctx, self.at, who)
