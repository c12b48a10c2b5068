"""Leading the party: single steps, travel, exploring, stairs and going home."""

from collections.abc import Iterable
from typing import ClassVar, Literal, Self

from msgspec.structs import replace

from crawler.core.clock import TURN
from crawler.core.geometry import CELL_FEET, DIRECTIONS, Direction, Pos, feet, step
from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Tagged
from crawler.engine.after_action import TakeStock
from crawler.engine.clock import timekeeping
from crawler.engine.combat import movement
from crawler.engine.dungeon import door_commands, rivals, traps, unrest
from crawler.engine.items import encumbrance, inventory, loot_commands
from crawler.engine.items.money import money
from crawler.engine.lessons import reminders
from crawler.engine.map import (
    far_routes,
    keeping_clear,
    light_hazards,
    light_loss,
    lighting,
    mapping,
    perception,
    routes,
    unfinished,
    way_home,
)
from crawler.engine.model.command import Command, Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.events import EventType
from crawler.engine.model.steps import Activity
from crawler.engine.monsters import monsters
from crawler.engine.party import expedition, formation
from crawler.engine.wilderness import travel
from crawler.world import grid, terrain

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
        light_loss.hurry_a_step(ctx)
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


def _pause_at_the_untried(ctx: Context) -> bool:
    """Before exploring walks on from a shut chest, an untried feature or treasure, it says so, once."""
    for at in mapping.points_of_interest(ctx):
        known = mapping.note(ctx, at)
        if not known.visited or known.reminded:
            continue
        if unfinished.is_untried(ctx, at):
            known.reminded = True
            ctx.emit("stop.untried", tone="warning", what=unfinished.name_of(ctx, at))
            return True
        if known.treasure and known.pile and not known.passed_over:
            known.reminded = True
            ctx.emit("stop.untaken", tone="warning", what=listed(known.pile))
            return True
    return False


def _pause_at_a_found_door(ctx: Context) -> bool:
    """Before exploring walks away from a secret door that is found but not opened, it says so, once."""
    for at in grid.find(ctx.chart.seen, terrain.FOUND_DOOR):
        if not mapping.note(ctx, at).reminded:
            mapping.annotate(ctx, at).reminded = True
            what = say("name.placed", what=mapping.landmark(ctx, at), where=mapping.whither(ctx, at))
            ctx.emit("stop.untried", rule="search.secret-door", tone="warning", what=what)
            return True
    return False


def _take_out_the_map(ctx: Context) -> None:
    """A mapper who put the map away takes it out again, if they have a hand free for it."""
    found = expedition.best_paper(ctx)
    if not found or mapping.mapper(ctx) or not inventory.find_tool(ctx, "ink"):
        return
    owner, paper = found
    if paper.leaf and owner in ctx.walkers and inventory.free_hands(ctx.rules, owner):
        expedition.name_mapper(ctx, owner)


class Walk(Tagged, Activity, tag="walk"):
    """Follows a path a step at a time. Exploring and going home find their next path when it ends."""

    purpose: Literal["travel", "explore", "home"]
    path: list[Pos] = []
    taken: int = 0
    steps_made: list[tuple[Pos, Pos]] = []
    """While exploring: where each step went from, and to."""
    goal: tuple[str, Pos] | None = None
    """While travelling by way of stairs: the level and the cell to be reached."""

    def errand(self) -> str:
        return self.purpose

    def run(self, ctx: Context) -> None:
        if self.purpose == "explore" and (self._gather_treasure(ctx) or _pause_at_the_untried(ctx)):
            return
        if self.purpose == "explore" and not self.taken and _pause_at_a_found_door(ctx):
            return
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
        elif hazard := self._hazard_to_stop_for(ctx, path[0]):
            name = say(f"hazard.name.{hazard.sort}")
            ctx.emit("stop.hazard", rule=light_hazards.RULE, tone="warning", alert=True, hazard=name)
        elif self.purpose == "explore" and path[0] not in lighting.vision(ctx).lit:
            ctx.emit("stop.dark", rule="light.radius", tone="warning")
        elif self.purpose == "explore" and self._is_circling(ctx):
            ctx.emit("stop.circling", rule="map.memory", tone="warning", alert=True)
        elif self.purpose == "explore" and self._light_runs_short(ctx):
            ctx.emit("stop.turn_back", rule="light.burn", tone="warning", alert=True)
        elif self.purpose == "explore" and routes.nears_danger(ctx, path):
            # One warning is enough: asked again, the party goes.
            ctx.chart.shunned.clear()
            ctx.emit("stop.danger", rule="meet.reaction", tone="warning", alert=True)
        else:
            opens = grid.cell(ctx.here.cells, path[0]) in terrain.SHUT_DOORS
            rest = replace(self, path=path if opens else path[1:], taken=self.taken + 1)
            if self.purpose == "explore" and not opens:
                rest.steps_made = [*self.steps_made, (ctx.leader.at, path[0])]
            ctx.push(TakeStock(), rest)
            take_step(ctx, path[0])

    def _gather_treasure(self, ctx: Context) -> bool:
        """Takes a pile of plain treasure if that costs no speed, and stops at it if it would."""
        for at in loot_commands.piles_in_reach(ctx):
            if not perception.is_plain_treasure(ctx, at) or monsters.perceived(ctx):
                continue
            take = loot_commands.Take(at)
            if take.count(ctx) == sum(item.count for item in ctx.here.piles[at]):
                ctx.push(TakeStock(), self)
                take.run(ctx)
            else:
                ctx.emit("stop.heavy", rule="load.speed", tone="good", what=mapping.landmark(ctx, at))
            mapping.annotate(ctx, at).passed_over = True
            return True
        return False

    def _is_circling(self, ctx: Context) -> bool:
        """Coming back from a dead end retreads cells. Only going round again repeats steps."""
        repeats = len(self.steps_made) - len(set(self.steps_made))
        return repeats >= ctx.tuning.repeated_steps

    def _light_runs_short(self, ctx: Context) -> bool:
        """True once on a trip, when going further would leave too little light for the way home."""
        margin = ctx.tuning.low_light_turns * TURN
        # Working out the way home is slow, so it is done only now and then.
        if self.taken % ctx.tuning.repeated_steps or not lighting.carried_lights(ctx):
            return False
        way_out = routes.seconds_home(ctx) or 0
        is_short = way_out >= TURN and lighting.seconds_of_light(ctx) < way_out + margin
        return is_short and reminders.is_news(ctx, "turn_back", ctx.state.set_out)

    def _hazard_to_stop_for(self, ctx: Context, at: Pos) -> light_hazards.Hazard | None:
        """A walk that began within sight of the warning has been told to go on."""
        if self.taken < ctx.tuning.clue_feet // CELL_FEET:
            return None
        return light_loss.unheeded_hazard(ctx, at)

    def _path_is_still_good(self, ctx: Context) -> bool:
        if not self.path or routes.is_barred(ctx, self.path[0]):
            return False
        if mapping.known(ctx, self.path[0]) in terrain.ROCK:
            return False
        if self.purpose != "explore":
            return True
        # An explorer turns away as soon as the end of the path has nothing left to show.
        return routes.is_unexplored(ctx, self.path[-1]) and self.path[0] not in keeping_clear.cells(ctx)

    def _replan(self, ctx: Context) -> list[Pos]:
        if self.purpose == "explore":
            return routes.next_unexplored(ctx)
        if self.purpose == "home":
            return routes.way_home(ctx)
        if self.goal:
            stages = far_routes.stages_to(ctx, *self.goal)
            return stages[0].path if stages else []
        return (routes.path_to(ctx, self.path[-1]) or []) if self.path else []

    def _finish(self, ctx: Context) -> None:
        if self.purpose == "explore":
            ctx.emit("stop.explore", rule="move.pace", rest=unfinished.what_is_left(ctx))
        elif self.goal:
            self._finish_stage(ctx, self.goal)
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

    def _finish_stage(self, ctx: Context, goal: tuple[str, Pos]) -> None:
        stages = far_routes.stages_to(ctx, *goal)
        if not stages:
            ctx.emit("stop.barred")
        elif len(stages) == 1:
            ctx.emit("stop.arrived", rule="move.pace", tone="quiet")
        else:
            ctx.push(TakeStock(), Walk("travel", goal=goal))
            TakeStairs().run(ctx)


class Travel(Command, tag="travel"):
    """Walks to a charted cell by the best known route. With a `level`, that may lead over stairs."""

    to: Pos
    level: str = ""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        stairs = [at for at in ctx.site.stairs if at in ctx.chart.notes and ctx.site.stairs[at]]
        loot = [at for at, note in sorted(ctx.chart.notes.items()) if note.treasure]
        places = [*unfinished.obstacles(ctx), *loot, *unfinished.unfinished(ctx)]
        far = [at for at in places if not mapping.within_reach(ctx, at)]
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

    def _stages(self, ctx: Context) -> list[far_routes.Stage]:
        """The way by stairs. Empty if the walk is to keep to this level."""
        if not self.level:
            return []
        if self.level not in ctx.state.charts:
            raise Refused("uncharted")
        if grid.cell(mapping.known_rows(ctx, self.level), self.to, terrain.UNKNOWN) == terrain.UNKNOWN:
            raise Refused("uncharted")
        stages = far_routes.stages_to(ctx, self.level, self.to) or []
        if not stages and self.level != ctx.state.site:
            raise Refused("no_known_way")
        return stages if len(stages) > 1 else []

    def check(self, ctx: Context) -> None:
        if not self._stages(ctx):
            self.path(ctx)
        elif any(who.waiting for who in ctx.state.party):
            raise Refused("scouting")
        check_can_move(ctx)

    def quote(self, ctx: Context) -> Quote:
        if stages := self._stages(ctx):
            level = ctx.sites[self.level].level.name or say("name.level", id=self.level)
            seconds = far_routes.seconds_for(ctx, stages)
            return Quote(say("lead.travel", level=level), seconds, rule="move.pace", path=stages[0].path)
        path = self.path(ctx)
        label = say(
            "option.travel", what=unfinished.name_of(ctx, self.to), where=mapping.whither(ctx, self.to)
        )
        return Quote(label, routes.seconds_to_walk(ctx, path), at=self.to, rule="move.pace", path=path)

    def run(self, ctx: Context) -> None:
        if self._stages(ctx):
            ctx.push(Walk("travel", goal=(self.level, self.to)))
        else:
            ctx.push(Walk("travel", self.path(ctx)))


class Explore(Command, tag="explore"):
    """Walks toward the nearest unexplored place, until something of note turns up."""

    def check(self, ctx: Context) -> None:
        check_can_move(ctx)
        if not lighting.can_see(ctx):
            raise Refused("too_dark")
        path = routes.next_unexplored(ctx)
        if not path:
            if any(perception.is_plain_treasure(ctx, at) for at in loot_commands.piles_in_reach(ctx)):
                return
            raise Refused("all_explored", rest=unfinished.what_is_left(ctx))
        if path[0] not in lighting.vision(ctx).lit:
            raise Refused("too_dark")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.explore"), rule="move.pace")

    def run(self, ctx: Context) -> None:
        _take_out_the_map(ctx)
        ctx.push(TakeStock(), Walk("explore"))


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
        detail = way_home.odds(ctx)
        if lighting.unlit_cells(ctx, [ctx.leader.at], ctx.state.site):
            detail.insert(0, say("detail.groping"))
        return Quote(say("option.home"), seconds, detail=listed(detail), rule="move.pace")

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
