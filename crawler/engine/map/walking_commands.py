"""Leading the party by hand: single steps, stairs, waiting and the pace."""

from collections.abc import Iterable
from typing import ClassVar, Self

from crawler.core.clock import TURN
from crawler.core.geometry import CELL_FEET, DIRECTIONS, Direction, Pos, feet, step
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.clock import timekeeping
from crawler.engine.combat import movement
from crawler.engine.dungeon import door_commands, rivals, traps, unrest
from crawler.engine.items import encumbrance
from crawler.engine.items.money import money
from crawler.engine.lessons import reminders
from crawler.engine.map import (
    light_hazards,
    light_loss,
    mapping,
    routes,
    stair_warnings,
    stumbling,
)
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.events import EventType
from crawler.engine.party import expedition, formation
from crawler.engine.wilderness import travel
from crawler.world import grid, terrain


def check_can_move(ctx: Context) -> None:
    if not encumbrance.party_speed(ctx):
        raise Refused("overloaded", who=encumbrance.slowest(ctx).name)


def out_of_earshot(ctx: Context, to: Pos) -> bool:
    """Whether a step would take a scout too far for the others to come running."""
    waiting = [who for who in ctx.state.party if who.waiting]
    return bool(waiting) and all(feet(who.at, to) > ctx.tuning.scout_feet for who in waiting)


def take_step(ctx: Context, to: Pos) -> None:
    """Lead the party one cell on. A step at a shut door tries the door instead."""
    if grid.cell(ctx.here.cells, to) in terrain.SHUT_DOORS:
        door_commands.Open(to).run(ctx)
        return
    blocker = next((monster for monster in ctx.monsters if monster.at == to and ctx.is_able(monster)), None)
    if blocker:
        band = ctx.band(blocker.band)
        if not band.met or band.unaware:
            band.met = band.unaware = False
            ctx.emit("stop.creature", alert=True)
            return
        # Those at peace with the party stand aside, to the back of the file.
        blocker.at = ctx.walkers[-1].at
    if grid.cell(ctx.here.cells, to) in terrain.CLIMBABLE and to not in ctx.state.trail:
        ctx.emit("climb.rope", rule="skill.climb", tone="quiet")
        timekeeping.spend(ctx, ctx.tuning.seconds["climb"])
    if out_of_earshot(ctx, to):
        ctx.emit("stop.earshot", rule="skill.stealth", tone="warning", alert=True)
        return
    # A swim or a climb takes its toll between the command's check and the step.
    with ctx.unchanging():
        if not encumbrance.party_speed(ctx):
            encumbrance.tell_who_cannot_move(ctx)
            return
        ticks, exposure = routes.walking_ticks(ctx, [to], ctx.state.site)
    if reminders.is_news(ctx, "step"):
        ctx.emit(
            "pace.step", rule="move.grid", tone="quiet", feet=CELL_FEET, speed=encumbrance.party_speed(ctx)
        )
    # The file may have formed up over a trap that nobody knows of, without treading on it.
    fresh = to not in ctx.state.trail or not mapping.note(ctx, to).trap
    formation.advance(ctx, to)
    mapping.tread(ctx, to)
    if fresh:
        traps.disturb(ctx, to, "step", ctx.leader)
    if ctx.state.hurrying:
        unrest.stir(ctx, unrest.for_a_hurried_step(ctx))
        light_loss.hurry_a_step(ctx)
    stumbling.risk_a_step(ctx)
    timekeeping.spend_ticks(ctx, ticks, exposure)


class Move(Command, tag="move"):
    """One step. At a door it becomes whatever the door calls for."""

    group: ClassVar[str] = "step"
    dir: Direction
    risk: bool = False

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        for direction in DIRECTIONS:
            plain = cls(direction)
            trapped = mapping.note(ctx, plain._goal(ctx)).trap == "armed"
            yield cls(direction, risk=True) if trapped and not plain.allowed(ctx) else plain

    def _goal(self, ctx: Context) -> Pos:
        return step(ctx.leader.at, self.dir)

    def _door_command(self, ctx: Context) -> Command | None:
        goal = self._goal(ctx)
        return door_commands.bump(ctx, goal) if mapping.known(ctx, goal) in terrain.SHUT_DOORS else None

    def check(self, ctx: Context) -> None:
        movement.check_step(ctx, ctx.leader, self._goal(ctx), risk=self.risk)
        if at_door := self._door_command(ctx):
            at_door.check(ctx)
        else:
            check_can_move(ctx)

    def quote(self, ctx: Context) -> Quote:
        if at_door := self._door_command(ctx):
            return at_door.quote(ctx)
        way = say(f"compass.{self.dir}")
        if self.risk:
            return Quote(
                say("option.risk", way=way),
                at=self._goal(ctx),
                rule="trap.trigger",
                drawbacks={Drawback.MAY_SPRING_TRAP},
            )
        goal = self._goal(ctx)
        if routes.is_barred(ctx, goal):
            return Quote(
                say("option.dare", way=way),
                detail=[say("detail.suspect")],
                at=goal,
                rule="trap.clue",
                drawbacks={Drawback.MAY_SPRING_TRAP},
            )
        if hazard := light_loss.unheeded_hazard(ctx, goal):
            risks = listed(light_loss.risks_of(ctx, hazard))
            return Quote(say("option.move", way=way), detail=risks, rule=light_hazards.RULE)
        return Quote(say("option.move", way=way), rule="move.grid")

    def run(self, ctx: Context) -> None:
        if at_door := self._door_command(ctx):
            at_door.run(ctx)
        else:
            take_step(ctx, self._goal(ctx))


class TakeStairs(Command, tag="stairs"):
    """Takes the stairs that the leader stands on, to another level or out of the dungeon."""

    def check(self, ctx: Context) -> None:
        if ctx.leader.at not in ctx.site.stairs:
            raise Refused("no_stairs")
        if any(who.waiting for who in ctx.state.party):
            raise Refused("scouting")
        check_can_move(ctx)

    def quote(self, ctx: Context) -> Quote:
        at = ctx.leader.at
        if ctx.site.stairs[at]:
            way = terrain.NAMES[grid.cell(ctx.here.cells, at)]
            needed = stair_warnings.level_needed(ctx, at)
            warning = listed([say("detail.outmatched", n=needed)] if needed else [])
            return Quote(say(f"option.stairs_{way}"), ctx.tuning.seconds["stairs"], detail=warning, at=at)
        left = [who.name for who in ctx.state.party if not who.death and who not in ctx.company]
        label = say(
            "option.come_up" if ctx.state.journey.at else "option.leave",
            xp=expedition.treasure_xp(ctx) + ctx.state.foe_xp + ctx.state.deed_xp,
        )
        detail: list[str | Phrase] = []
        drawbacks = set()
        if left:
            detail.append(say("detail.abandons", who=listed(left)))
            drawbacks.add(Drawback.ABANDONS_COMPANIONS)
        if copper := rivals.copper_at_risk(ctx):
            detail.append(say("detail.left_in_sight", price=money(copper)))
        return Quote(label, detail=detail, at=at, rule="xp.award", drawbacks=drawbacks)

    def run(self, ctx: Context) -> None:
        landing = ctx.site.stairs[ctx.leader.at]
        if not landing:
            travel.return_to_region(ctx)
            return
        mapping.annotate(ctx, ctx.leader.at).travelled = True
        came_from = ctx.state.site
        level, foot = landing
        ctx.emit(
            "stairs",
            event_type=EventType.STAIRS_TAKEN,
            level=ctx.sites[level].level.name or say("name.level", id=level),
        )
        expedition.arrive(ctx, level, foot)
        way_back = ctx.site.stairs.get(foot)
        if way_back and way_back[0] == came_from:
            mapping.annotate(ctx, foot).travelled = True
        traps.disturb(ctx, foot, "step", ctx.leader)
        timekeeping.spend(ctx, ctx.tuning.seconds["stairs"])


class Wait(Command, tag="wait"):
    """Lets one turn pass."""

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.wait"), TURN, rule="time.units")

    def run(self, ctx: Context) -> None:
        ctx.emit("waits", rule="time.units", tone="quiet")
        timekeeping.spend(ctx, TURN)


class Pace(Command, tag="pace"):
    """Changes between exploring and hurrying. With no `hurry`, it changes to the other pace."""

    group: ClassVar[str] = "party"
    hurry: bool | None = None

    def _will_hurry(self, ctx: Context) -> bool:
        return not ctx.state.hurrying if self.hurry is None else self.hurry

    def quote(self, ctx: Context) -> Quote:
        if self._will_hurry(ctx):
            label = say("option.hurry", feet=encumbrance.party_combat_speed(ctx))
            if not light_loss.bare_flames(ctx):
                return Quote(label, rule="move.pace")
            mishaps = ctx.tuning.mishaps
            risk = say("detail.hurried_flame", chance=mishaps.hurry, feet=mishaps.hurry_feet)
            return Quote(label, detail=[risk], rule="move.pace")
        return Quote(say("option.slow_down", feet=encumbrance.party_speed(ctx)), rule="move.pace")

    def run(self, ctx: Context) -> None:
        ctx.state.hurrying = self._will_hurry(ctx)
        ctx.emit("pace.hurry" if ctx.state.hurrying else "pace.explore", rule="move.pace")
