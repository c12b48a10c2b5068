"""Changing what an adventure remembers: its doors, its flags, and the party's standing with its factions."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from msgspec import Struct
from msgspec.structs import astuple

from crawler.content import effects as fx
from crawler.content.adventure import Described
from crawler.content.requirements import Requirement
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, say
from crawler.engine.dungeon import doors, one_way_doors
from crawler.engine.encounters import factions
from crawler.engine.map import mapping
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.level_state import Fastening
from crawler.engine.referee.base_commands import Reason, WorldChange
from crawler.world import grid, terrain

DoorState = Literal["open", "shut", "locked", "stuck"]

ANY_DOOR = terrain.DOORS + terrain.SECRET_DOOR


def door_state(ctx: Context, at: Pos) -> DoorState:
    if grid.cell(ctx.here.cells, at) == terrain.OPEN_DOOR:
        return "open"
    fastening = ctx.here.fastenings.get(at, Fastening())
    if fastening.locked:
        return "locked"
    return "stuck" if fastening.stuck or fastening.spiked else "shut"


class SetDoor(WorldChange, tag="ref.door"):
    """Leaves a door open, locked, stuck, or shut with nothing holding it. No trap goes off.

    The party learns of it only by looking, or by trying the door.
    """

    where: ClassVar[Literal["map"]] = "map"
    is_private: ClassVar[bool] = True
    at: Pos
    state: DoorState

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        glyph = grid.cell(ctx.here.cells, self.at)
        if glyph not in ANY_DOOR:
            raise Refused("no_door_there")
        if self.state == "open":
            return
        if self.state != "stuck" and ctx.site.shut_glyph(self.at) in terrain.LIFTED_DOORS:
            raise Refused("portcullis_states")
        present = [who for who in ctx.state.party if who.site == ctx.state.site] + ctx.monsters
        is_blocked = self.at in ctx.here.piles or any(who.at == self.at for who in present)
        if glyph == terrain.OPEN_DOOR and is_blocked:
            raise Refused("doorway_blocked")

    def describe(self, ctx: Context) -> Phrase:
        return say(
            "deed.door",
            what=mapping.closure_name(ctx, self.at),
            where=mapping.whither(ctx, self.at),
            state=say(f"deed.door_state.{self.state}"),
        )

    def act(self, ctx: Context) -> None:
        if self.state == "open":
            doors.swing_open(ctx, self.at)
            one_way_doors.hold_open(ctx, self.at)
            return
        if grid.cell(ctx.here.cells, self.at) == terrain.OPEN_DOOR:
            doors.shut(ctx, self.at)
        ctx.here.fastenings.pop(self.at, None)
        if self.state != "shut":
            ctx.here.fastenings[self.at] = Fastening(
                stuck=self.state == "stuck", locked=self.state == "locked"
            )
        # The party would otherwise go on trying to pick a lock that is no longer there.
        if note := ctx.chart.notes.get(self.at):
            note.fastening = ""


def flags_of(ctx: Context) -> list[str]:
    """Every flag that is set, or that the adventure sets or tests."""
    return sorted({*ctx.state.flags, *_flags_in(ctx.adventure)} - {""})


def _flags_in(thing: object) -> Iterator[str]:
    if isinstance(thing, fx.SetFlag | fx.ClearFlag):
        yield thing.flag
    if isinstance(thing, Requirement):
        yield from (thing.flag, thing.unless)
        yield from _flags_in(thing.parts)
    if isinstance(thing, Described):
        yield from thing.after
    if isinstance(thing, Struct):
        thing = astuple(thing)
    elif isinstance(thing, dict):
        thing = list(thing.values())
    if isinstance(thing, list | tuple):
        for part in thing:
            yield from _flags_in(part)


class SetFlag(WorldChange, tag="ref.flag"):
    """Sets a flag, or with `off` clears it. Whatever was waiting for that then happens."""

    is_private: ClassVar[bool] = True
    flag: str
    off: bool = False

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if self.flag not in flags_of(ctx):
            raise Refused("no_such_flag", name=self.flag)

    def describe(self, ctx: Context) -> Phrase:
        return say("deed.unflag" if self.off else "deed.flag", flag=self.flag)

    def act(self, ctx: Context) -> None:
        others = set(ctx.state.flags) - {self.flag}
        ctx.state.flags = sorted(others if self.off else {*others, self.flag})


class SetStanding(WorldChange, tag="ref.standing"):
    """The party is told of its new standing, as it always is."""

    is_private: ClassVar[bool] = True
    faction: str
    points: int
    reason: Reason = ""

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if self.faction not in ctx.things.factions:
            raise Refused("no_such_faction", name=self.faction)
        if self.faction in ctx.state.departed:
            raise Refused("faction_gone", name=ctx.things.factions[self.faction].name)
        limit = ctx.tuning.factions.limit
        if abs(self.points) > limit:
            raise Refused("standing_range", n=limit)

    def describe(self, ctx: Context) -> Phrase:
        return say("deed.standing", name=ctx.things.factions[self.faction].name, n=f"{self.points:+d}")

    def act(self, ctx: Context) -> None:
        change = self.points - factions.points(ctx, self.faction)
        factions.change(ctx, self.faction, change, self.reason.strip() or say("deed.own_reasons"))
