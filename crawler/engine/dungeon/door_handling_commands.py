"""What can be done to a door besides opening it: shutting it, spiking it and listening at it."""

from crawler.core.geometry import CELL_FEET, Pos, distance
from crawler.core.phrase import listed, say
from crawler.core.rolls import Check
from crawler.engine.base_commands import AtCell
from crawler.engine.clock import timekeeping
from crawler.engine.dungeon import one_way_doors, swinging_doors, tinkering
from crawler.engine.dungeon.doors import shut
from crawler.engine.map import mapping
from crawler.engine.model.band import BandMemory
from crawler.engine.model.command import Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.level_state import Fastening
from crawler.engine.model.ruleset import Challenge
from crawler.engine.monsters import monsters
from crawler.engine.party.skill_checks import best_at
from crawler.world import grid, terrain


class Close(AtCell, tag="close"):
    """Shuts an open door. A portcullis falls, and must be lifted again."""

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if mapping.known(ctx, self.at) != terrain.OPEN_DOOR:
            raise Refused("no_open_door")
        standing = (who for who in (*ctx.state.party, *ctx.monsters) if who.site == ctx.state.site)
        if self.at in ctx.here.piles or any(who.at == self.at for who in standing):
            raise Refused("doorway_blocked")

    def quote(self, ctx: Context) -> Quote:
        falls = ctx.site.shut_glyph(self.at) in terrain.LIFTED_DOORS
        detail = listed([say("detail.falls_fast")] if falls else [])
        return Quote(
            say("option.close", what=self.subject(ctx)), detail=detail, at=self.at, rule="door.handling"
        )

    def run(self, ctx: Context) -> None:
        shut(ctx, self.at)
        ctx.emit("door.closed", rule="door.handling", tone="quiet", what=mapping.closure_name(ctx, self.at))
        if not ctx.state.fight:
            timekeeping.spend(ctx, ctx.tuning.seconds["door"])


class AtDoor(AtCell):
    """A command about a shut door within reach."""

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if mapping.known(ctx, self.at) not in terrain.SHUT_DOORS:
            raise Refused("no_shut_door")


class Spike(AtCell, tag="spike"):
    """Holds a shut door against monsters, or holds a forced one open."""

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        glyph = mapping.known(ctx, self.at)
        if glyph not in terrain.SHUT_DOORS and not swinging_doors.is_swinging(ctx, self.at):
            raise Refused("no_shut_door")
        if mapping.note(ctx, self.at).fastening or glyph == terrain.FOUND_DOOR:
            raise Refused("already_fast")
        tinkering.need_spike(ctx)

    def quote(self, ctx: Context) -> Quote:
        seconds = ctx.tuning.seconds["spike"]
        if swinging_doors.is_swinging(ctx, self.at):
            label = say("option.spike_open", what=mapping.closure_name(ctx, self.at))
            if one_way_doors.will_shut(ctx, self.at):
                return Quote(
                    label, seconds, detail=[say("detail.shuts_behind")], at=self.at, rule="door.one-way"
                )
            return Quote(label, seconds, detail=[say("detail.may_swing")], at=self.at, rule="door.swings")
        return Quote(say("option.spike", what=self.subject(ctx)), seconds, at=self.at, rule="door.handling")

    def run(self, ctx: Context) -> None:
        what = mapping.closure_name(ctx, self.at)
        if one_way_doors.will_shut(ctx, self.at):
            one_way_doors.hold_open(ctx, self.at)
            ctx.emit("door.wedged_open", rule="door.one-way", what=what)
        elif swinging_doors.is_swinging(ctx, self.at):
            ctx.here.swinging.remove(self.at)
            ctx.emit("door.wedged_open", rule="door.swings", what=what)
        else:
            ctx.here.fastenings.setdefault(self.at, Fastening()).spiked = True
            mapping.annotate(ctx, self.at).fastening = "spiked"
            ctx.emit("door.spiked", rule="door.handling", what=what)
        tinkering.use_spike(ctx)


class Listen(AtDoor, tag="listen"):
    """Listens at a door. A band that has been heard cannot surprise the party."""

    def _best(self, ctx: Context) -> tuple[Creature, Check]:
        best = best_at(ctx, (Challenge("listen", who) for who in ctx.walkers))
        assert best
        return best

    def quote(self, ctx: Context) -> Quote:
        label = say("option.listen", what=self.subject(ctx))
        chance = self._best(ctx)[1].chance()
        return Quote(label, ctx.tuning.seconds["listen"], chance, at=self.at, rule="door.handling")

    def run(self, ctx: Context) -> None:
        who, check = self._best(ctx)
        roll = ctx.roll(check, secret=True, purpose="listen")
        ctx.emit("door.listened", rule="door.handling", rolls=[roll], tone="quiet", secret=True, who=who.name)
        sounds = self._sounds(ctx) if roll.passed else []
        if sounds:
            mapping.annotate(ctx, self.at).heard = True
            ctx.emit(
                "door.hears",
                rule="door.handling",
                tone="warning",
                alert=True,
                who=who.name,
                sound=listed(sounds),
            )
        else:
            ctx.emit("door.silence", rule="door.handling", who=who.name)
        timekeeping.spend(ctx, ctx.tuning.seconds["listen"])

    def _sounds(self, ctx: Context) -> list[str]:
        """The sounds of the monsters within earshot, which are marked as heard."""
        cells = ctx.here.cells
        reach = ctx.tuning.listen_feet // CELL_FEET

        def carries(at: Pos) -> bool:
            return distance(at, self.at) <= reach and grid.cell(cells, at) in terrain.WALKABLE

        earshot = set(grid.flood(cells, [self.at], carries))
        for lair in monsters.sleeping_lairs(ctx, self.at, reach):
            if lair in earshot:
                monsters.wake_lair(ctx, lair)
        noisy = [monster for monster in ctx.monsters if monster.at in earshot and ctx.species(monster).sound]
        for monster in noisy:
            ctx.band(monster.band).heard = True
            ctx.band(monster.band).remember(BandMemory.HEARD_BY_PARTY)
        return list(dict.fromkeys(ctx.species(monster).sound for monster in noisy))
