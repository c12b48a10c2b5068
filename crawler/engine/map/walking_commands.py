"""Leading the party: single steps, travel, exploring, stairs and going home."""

from collections.abc import Iterable
from itertools import islice
from typing import ClassVar, Literal, Self

from crawler.core.clock import TURN
from crawler.core.geometry import CELL_FEET, DIRECTIONS, Direction, Pos, feet, nearest_first, neighbours, step
from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Tagged
from crawler.engine.after_action import TakeStock
from crawler.engine.clock import timekeeping
from crawler.engine.combat import movement
from crawler.engine.dungeon import door_commands, rivals, traps, unrest
from crawler.engine.items import encumbrance
from crawler.engine.items.money import money
from crawler.engine.lessons import reminders
from crawler.engine.map import lighting, mapping, routes, way_home
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.events import EventType
from crawler.engine.model.steps import Activity
from crawler.engine.party import expedition, formation
from crawler.engine.wilderness import travel
from crawler.world import grid, paths, terrain

_RULE_FOR_OBSTACLE = {terrain.DEEP_WATER: "move.swim", terrain.DROP: "skill.climb"}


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
    if not encumbrance.party_speed(ctx):
        encumbrance.tell_who_cannot_move(ctx)
        return
    ticks, exposure = routes.walking_ticks(ctx, [to], ctx.state.site)
    if reminders.is_news(ctx, "step"):
        ctx.emit(
            "pace.step", rule="move.grid", tone="quiet", feet=CELL_FEET, speed=encumbrance.party_speed(ctx)
        )
    fresh = to not in ctx.state.trail
    formation.advance(ctx, to)
    mapping.tread(ctx, to)
    if fresh:
        traps.disturb(ctx, to, "step", ctx.leader)
    if ctx.state.hurrying:
        unrest.stir(ctx, unrest.for_a_hurried_step(ctx))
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
        return Quote(say("option.move", way=way), rule="move.grid")

    def run(self, ctx: Context) -> None:
        if at_door := self._door_command(ctx):
            at_door.run(ctx)
        else:
            take_step(ctx, self._goal(ctx))


class Walk(Tagged, Activity, tag="walk"):
    """Follows a path a step at a time. Exploring and going home find their next path when it ends."""

    purpose: Literal["travel", "explore", "home"]
    path: list[Pos] = []
    taken: int = 0

    def run(self, ctx: Context) -> None:
        path = self.path if self._path_is_still_good(ctx) else self._replan(ctx)
        if not path:
            self._finish(ctx)
        elif routes.is_barred(ctx, path[0]):
            rule = _RULE_FOR_OBSTACLE.get(mapping.known(ctx, path[0]), "trap.clue")
            ctx.emit("stop.wary", rule=rule, tone="warning", what=mapping.landmark(ctx, path[0]))
        elif not encumbrance.party_speed(ctx):
            encumbrance.tell_who_cannot_move(ctx)
        elif self.taken >= ctx.tuning.longest_walk:
            ctx.emit("stop.tired")
        elif self.purpose == "explore" and path[0] not in lighting.vision(ctx).lit:
            ctx.emit("stop.dark", rule="light.radius", tone="warning")
        elif self.purpose == "explore" and routes.nears_danger(ctx, path):
            # One warning is enough: asked again, the party goes.
            ctx.chart.shunned.clear()
            ctx.emit("stop.danger", rule="meet.reaction", tone="warning", alert=True)
        else:
            opens = grid.cell(ctx.here.cells, path[0]) in terrain.SHUT_DOORS
            ctx.push(TakeStock(), Walk(self.purpose, path if opens else path[1:], self.taken + 1))
            take_step(ctx, path[0])

    def _path_is_still_good(self, ctx: Context) -> bool:
        if not self.path or routes.is_barred(ctx, self.path[0]):
            return False
        if mapping.known(ctx, self.path[0]) in terrain.ROCK:
            return False
        # An explorer turns away as soon as the end of the path has nothing left to show.
        return self.purpose != "explore" or routes.is_unexplored(ctx, self.path[-1])

    def _replan(self, ctx: Context) -> list[Pos]:
        if self.purpose == "explore":
            return routes.next_unexplored(ctx)
        if self.purpose == "home":
            return routes.way_home(ctx)
        return (routes.path_to(ctx, self.path[-1]) or []) if self.path else []

    def _finish(self, ctx: Context) -> None:
        if self.purpose == "explore":
            ctx.emit("stop.explore", rule="move.pace", rest=what_is_left(ctx))
        elif self.purpose == "travel":
            if self.path:
                ctx.emit("stop.barred")
            else:
                ctx.emit("stop.arrived", rule="move.pace", tone="quiet")
        elif routes.seconds_home(ctx) is None:
            ctx.emit("stop.barred")
        elif ctx.site.stairs[ctx.leader.at]:
            ctx.push(TakeStock(), Walk("home", taken=self.taken))
            TakeStairs().run(ctx)
        else:
            ctx.emit("stop.home")


def obstacles(ctx: Context) -> list[Pos]:
    """What stands between the party and the rest of the level, nearest first."""
    rows = mapping.known_rows(ctx)
    edges = set(paths.frontier(rows, terrain.SHUT_DOORS))
    barred = [at for at, note in ctx.chart.notes.items() if mapping.blocks_walking(ctx, at, note)]
    ways = routes.known_routes(ctx, {ctx.leader.at: 0})
    beyond = [at for at in barred if at in edges or routes.hides_ground(rows, ways, at)]
    found = [at for at in edges if grid.cell(rows, at) == terrain.FOUND_DOOR]
    for glyph in terrain.OBSTACLES:
        brink = [at for at in grid.find(rows, glyph) if ways.nearest(neighbours(at))]
        hiding = (at for at in nearest_first(ctx.leader.at, brink) if routes.hides_ground(rows, ways, at))
        found += islice(hiding, 1)
    return nearest_first(ctx.leader.at, {*beyond, *found})


def what_is_left(ctx: Context) -> Phrase:
    """What exploring has had to leave: the obstacles, counted by kind, and the stairs not yet taken."""

    def kind(at: Pos) -> str:
        known = mapping.note(ctx, at)
        if mapping.is_suspect(known):
            return "trap" if known.trap else "clue"
        glyph = mapping.known(ctx, at)
        if known.fastening and glyph not in terrain.LIFTED_DOORS:
            return known.fastening
        return terrain.NAMES[glyph]

    kinds = [kind(at) for at in obstacles(ctx)]
    left = [say(f"obstacle.{name}", n=kinds.count(name)) for name in dict.fromkeys(kinds)]
    rest = say("obstacle.some", what=listed(left)) if left else say("obstacle.none")
    flights = []
    for at, landing in ctx.site.stairs.items():
        note = ctx.chart.notes.get(at)
        if landing and note and not note.travelled and mapping.known(ctx, at) != terrain.UNKNOWN:
            flights.append(say("name.placed", what=mapping.landmark(ctx, at), where=mapping.whither(ctx, at)))
    return say("obstacle.and_stairs", rest=rest, stairs=listed(flights)) if flights else rest


class Travel(Command, tag="travel"):
    """Walks to a charted cell by the best known route."""

    to: Pos

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        stairs = [at for at in ctx.site.stairs if at in ctx.chart.notes and ctx.site.stairs[at]]
        loot = [at for at, note in sorted(ctx.chart.notes.items()) if note.treasure]
        far = [at for at in (*obstacles(ctx), *loot) if not mapping.within_reach(ctx, at)]
        return [cls(at) for at in dict.fromkeys([*stairs, *far])]

    def path(self, ctx: Context) -> list[Pos]:
        if mapping.known(ctx, self.to) == terrain.UNKNOWN:
            raise Refused("uncharted")
        path = routes.path_to(ctx, self.to)
        if path is None:
            if obstacle := routes.obstacle_toward(ctx, self.to):
                raise Refused("way_barred", obstacle, what=mapping.landmark(ctx, obstacle))
            raise Refused("no_known_way")
        if not path:
            raise Refused("already_there", self.to)
        return path

    def check(self, ctx: Context) -> None:
        self.path(ctx)
        check_can_move(ctx)

    def quote(self, ctx: Context) -> Quote:
        path = self.path(ctx)
        label = say("option.travel", what=mapping.landmark(ctx, self.to), where=mapping.whither(ctx, self.to))
        return Quote(label, routes.seconds_to_walk(ctx, path), at=self.to, rule="move.pace", path=path)

    def run(self, ctx: Context) -> None:
        ctx.push(Walk("travel", self.path(ctx)))


class Explore(Command, tag="explore"):
    """Walks toward the nearest unexplored place, until something of note turns up."""

    def check(self, ctx: Context) -> None:
        check_can_move(ctx)
        if not lighting.can_see(ctx):
            raise Refused("too_dark")
        path = routes.next_unexplored(ctx)
        if not path:
            raise Refused("all_explored", rest=what_is_left(ctx))
        if path[0] not in lighting.vision(ctx).lit:
            raise Refused("too_dark")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.explore"), rule="move.pace")

    def run(self, ctx: Context) -> None:
        ctx.push(Walk("explore"))


class GoHome(Command, tag="home"):
    """Walks to the way out and stops there. Leaving is a decision of its own."""

    def check(self, ctx: Context) -> None:
        check_can_move(ctx)
        if any(who.waiting for who in ctx.state.party):
            raise Refused("scouting")
        if ctx.leader.at in ctx.site.stairs and not ctx.site.stairs[ctx.leader.at]:
            raise Refused("at_the_exit", ctx.leader.at)
        if routes.seconds_home(ctx) is None:
            raise Refused("no_way_home")
        path = routes.way_home(ctx)
        if path and routes.is_barred(ctx, path[0]):
            raise Refused("way_home_barred", path[0], what=mapping.landmark(ctx, path[0]))

    def quote(self, ctx: Context) -> Quote:
        seconds = routes.seconds_home(ctx) or 0
        return Quote(say("option.home"), seconds, detail=listed(way_home.odds(ctx)), rule="move.pace")

    def run(self, ctx: Context) -> None:
        ctx.push(Walk("home"))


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
            return Quote(say(f"option.stairs_{way}"), ctx.tuning.seconds["stairs"], at=at)
        left = [who.name for who in ctx.state.party if not who.death and who not in ctx.company]
        label = say(
            "option.come_up" if ctx.state.journey.at else "option.leave",
            xp=expedition.treasure_xp(ctx) + ctx.state.foe_xp,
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
            return Quote(say("option.hurry", feet=encumbrance.party_combat_speed(ctx)), rule="move.pace")
        return Quote(say("option.slow_down", feet=encumbrance.party_speed(ctx)), rule="move.pace")

    def run(self, ctx: Context) -> None:
        ctx.state.hurrying = self._will_hurry(ctx)
        ctx.emit("pace.hurry" if ctx.state.hurrying else "pace.explore", rule="move.pace")
