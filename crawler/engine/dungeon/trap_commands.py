"""Commands that deal with traps: probing, wedging, disarming, swapping a weight, and setting a snare."""

from collections.abc import Iterable
from typing import ClassVar, Self

from msgspec.structs import replace

from crawler.content.traps import TrapKind
from crawler.core.geometry import Pos, distance
from crawler.core.phrase import listed, say
from crawler.engine.base_commands import AtCell, need_light
from crawler.engine.clock import timekeeping
from crawler.engine.creatures import traits
from crawler.engine.dungeon import secrets, tinkering, traps
from crawler.engine.items import inventory
from crawler.engine.map import lighting, mapping
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.events import EventType
from crawler.engine.party.skill_checks import best_at_sleight

POLE_CELLS = 2


class Probe(Command, tag="probe"):
    """Sets off, from a safe distance, whatever a pole can set off."""

    at: Pos

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [
            cls(at)
            for at, note in sorted(ctx.chart.notes.items())
            if mapping.is_suspect(note) and not note.prodded
        ]

    def check(self, ctx: Context) -> None:
        if not inventory.find_tool(ctx, "pole") and not traits.anyone_has(ctx, "pole"):
            raise Refused("no_pole")
        if distance(self.at, ctx.leader.at) > POLE_CELLS or not lighting.field_of_view(ctx).covers(self.at):
            raise Refused("out_of_reach")

    def quote(self, ctx: Context) -> Quote:
        label = say("option.probe", what=mapping.landmark(ctx, self.at), where=mapping.whither(ctx, self.at))
        return Quote(label, ctx.tuning.seconds["probe"], at=self.at, rule="trap.clue")

    def run(self, ctx: Context) -> None:
        trap = secrets.trap_at(ctx, self.at)
        if trap and "pole" in trap.answers and traps.is_armed(ctx, self.at):
            traps.discharge(ctx, self.at)
            key = "trap.probed_resets" if trap.resets else "trap.probed"
            event_type = EventType.TRAP_RESETTING if trap.resets else EventType.OTHER
            ctx.emit(key, rule="trap.clue", event_type=event_type, tone="good", alert=True, text=trap.text)
        else:
            known = mapping.annotate(ctx, self.at)
            known.prodded = not known.trap
            ctx.emit("trap.probed_nothing", rule="trap.clue")
        timekeeping.spend(ctx, ctx.tuning.seconds["probe"])


class AtKnownTrap(AtCell):
    """A command about a trap within reach that the party has found."""

    def trap(self, ctx: Context) -> TrapKind:
        super().check(ctx)
        trap = secrets.trap_at(ctx, self.at)
        if not trap or mapping.note(ctx, self.at).trap != "armed":
            raise Refused("no_known_trap")
        return trap


class Wedge(AtKnownTrap, tag="wedge"):
    """Jams a known trap with an iron spike. It needs no roll."""

    def check(self, ctx: Context) -> None:
        if "wedge" not in self.trap(ctx).answers:
            raise Refused("cannot_wedge")
        tinkering.need_spike(ctx)

    def quote(self, ctx: Context) -> Quote:
        label = say("option.wedge", what=mapping.landmark(ctx, self.at))
        return Quote(label, ctx.tuning.seconds["spike"], at=self.at, rule="trap.clue")

    def run(self, ctx: Context) -> None:
        ctx.emit("trap.wedged", rule="trap.clue", tone="good", what=mapping.landmark(ctx, self.at))
        traps.make_safe(ctx, self.at)
        tinkering.use_spike(ctx)


class Disarm(AtKnownTrap, tag="disarm"):
    """Tinkers with a known trap. Each character has one try."""

    def _job(self, ctx: Context) -> tinkering.Job:
        return tinkering.Job(self.at, "disarm", self.trap(ctx).difficulty, "trap.disarm")

    def check(self, ctx: Context) -> None:
        trap = self.trap(ctx)
        if trap.magical or not trap.reachable:
            raise Refused("works_out_of_reach")
        need_light(ctx)
        if not inventory.find_tool(ctx, "tools"):
            raise Refused("no_tools_to_disarm")
        self._job(ctx).tinkerer(ctx)

    def quote(self, ctx: Context) -> Quote:
        return self._job(ctx).quote(ctx, say("option.disarm", what=mapping.landmark(ctx, self.at)))

    def run(self, ctx: Context) -> None:
        what = mapping.landmark(ctx, self.at)
        if self._job(ctx).roll(ctx, success="trap.disarmed", failure="trap.not_disarmed", what=what):
            traps.make_safe(ctx, self.at)
        timekeeping.spend(ctx, ctx.tuning.seconds["tinker"])


class SwapWeight(AtCell, tag="swap"):
    """Lifts a thing while leaving as much weight in its place. A fumble sets off whatever is under it."""

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        known = mapping.note(ctx, self.at)
        if not known.pile or not mapping.is_suspect(known) or ctx.was_done(self.at, "swapped"):
            raise Refused("nothing_to_take")
        best_at_sleight(ctx)

    def quote(self, ctx: Context) -> Quote:
        who, check = best_at_sleight(ctx)
        label = say("option.swap", what=listed(mapping.note(ctx, self.at).pile))
        return Quote(
            label,
            ctx.tuning.seconds["probe"],
            check.chance(),
            [say("detail.by", who=who.name)],
            self.at,
            "skill.sleight",
        )

    def run(self, ctx: Context) -> None:
        who, check = best_at_sleight(ctx)
        roll = ctx.roll(check)
        trap = secrets.trap_at(ctx, self.at)
        ctx.first_time(self.at, "swapped")
        ctx.emit(
            "sleight.swaps" if roll.passed else "sleight.fumbles",
            rule="skill.sleight",
            rolls=[roll],
            who=who.name,
        )
        if roll.passed and trap and "swap" in trap.answers:
            mapping.annotate(ctx, self.at).trap_text = trap.mechanism
            traps.make_safe(ctx, self.at)
        else:
            traps.disturb(ctx, self.at, "take", who)
        timekeeping.spend(ctx, ctx.tuning.seconds["probe"])


class SetSnare(Command, tag="snare"):
    """Rigs a spike where the leader stands, for the first monster to come this way."""

    group: ClassVar[str] = "party"

    def check(self, ctx: Context) -> None:
        need_light(ctx)
        tinkering.need_spike(ctx)
        if not inventory.find_tool(ctx, "tools"):
            raise Refused("no_lockpicks")
        if ctx.leader.at in ctx.here.snares:
            raise Refused("already_in_slot")
        self._job(ctx).tinkerer(ctx)

    def _job(self, ctx: Context) -> tinkering.Job:
        return tinkering.Job(ctx.leader.at, "tinker", "normal", "skill.tinker")

    def quote(self, ctx: Context) -> Quote:
        return replace(self._job(ctx).quote(ctx, say("option.snare")), at=None)

    def run(self, ctx: Context) -> None:
        if self._job(ctx).roll(ctx, success="snare.set", failure="snare.botched"):
            ctx.here.snares.append(ctx.leader.at)
        tinkering.use_spike(ctx, "tinker")
