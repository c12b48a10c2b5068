"""Walks of many steps: travelling to a place, exploring, and going home."""

from collections.abc import Iterable
from typing import Literal, Self

from msgspec.structs import replace

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Tagged
from crawler.engine.after_action import TakeStock
from crawler.engine.clock import timekeeping
from crawler.engine.dungeon import forcing
from crawler.engine.dungeon.door_commands import Forcing
from crawler.engine.items import encumbrance, loot_commands
from crawler.engine.map import (
    explore_chores,
    far_routes,
    keeping_clear,
    light_hazards,
    light_loss,
    lighting,
    loose_ends,
    mapping,
    perception,
    routes,
    shortcuts,
    torches,
    way_home,
)
from crawler.engine.map.lighting_commands import Light
from crawler.engine.map.walking_commands import TakeStairs, check_can_move, take_step
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context, Leg
from crawler.engine.model.steps import Activity
from crawler.world import grid, terrain

_RULE_FOR_OBSTACLE = {terrain.DEEP_WATER: "move.swim", terrain.DROP: "skill.climb"}


class Walk(Tagged, Activity, tag="walk"):
    """Follows a path a step at a time. Exploring and going home find their next path when it ends."""

    purpose: Literal["travel", "explore", "home"]
    path: list[Pos] = []
    taken: int = 0
    steps_made: list[tuple[Pos, Pos]] = []
    """While exploring: where each step went from, and to."""
    goal: tuple[str, Pos] | None = None
    """While travelling by way of stairs: the level and the cell to be reached."""
    tends_light: bool = False
    """It has just carried a shielded light into a hazard, and will strike it again if it has gone out."""

    def errand(self) -> str:
        return self.purpose

    def run(self, ctx: Context) -> None:
        if self.tends_light and self._tend_the_light(ctx):
            return
        if self.purpose == "explore" and self._do_a_chore(ctx):
            return
        with ctx.unchanging():
            path = self.path if self._path_is_still_good(ctx) else self._replan(ctx)
            if path and self._stop_before(ctx, path):
                return
        if path:
            self._step(ctx, path)
        else:
            self._finish(ctx)

    def _tend_the_light(self, ctx: Context) -> bool:
        """Rule `light.hazards`: strikes a lost light, or stops for want of one. True if it did either."""
        if lighting.shows_a_light(ctx):
            self.tends_light = False
            return False
        if Light().allowed(ctx):
            ctx.push(TakeStock(), replace(self, tends_light=False))
            Light().run(ctx)
            return True
        hazard = light_hazards.at_cell(ctx, ctx.leader.at)
        is_under_water = hazard and light_hazards.rules_of(ctx, hazard).drowns_lanterns
        if is_under_water and self.path and torches.has_dry_tinder(ctx):
            # It can be struck once the party has felt its way clear.
            return False
        ctx.emit("stop.unlit", rule=light_hazards.RULE, tone="warning", alert=True)
        return True

    def _stop_before(self, ctx: Context, path: list[Pos]) -> bool:
        """Says why the walk should not go on, if there is a reason. True if it did."""
        if routes.is_barred(ctx, path[0]):
            rule = _RULE_FOR_OBSTACLE.get(mapping.known(ctx, path[0]), "trap.clue")
            ctx.emit("stop.wary", rule=rule, tone="warning", what=mapping.landmark(ctx, path[0]))
        elif not encumbrance.party_speed(ctx):
            encumbrance.tell_who_cannot_move(ctx)
        elif self.taken >= ctx.tuning.longest_walk:
            ctx.emit("stop.tired")
        elif hazard := self._hazard_to_stop_for(ctx, path[0]):
            name = say(f"hazard.name.{hazard.sort}")
            ctx.emit("stop.hazard", rule=light_hazards.RULE, tone="warning", alert=True, hazard=name)
        elif self._would_leave_borrowed_light(ctx, path[0]):
            ctx.emit("stop.dark_ahead", rule="light.dark", tone="warning", alert=True)
        elif self.purpose == "explore" and not self.tends_light:
            return explore_chores.stop_before(ctx, path, self.taken, self.steps_made)
        else:
            return False
        return True

    def _would_leave_borrowed_light(self, ctx: Context, ahead: Pos) -> bool:
        """Whether a party that lost its light, and could strike another, is about to walk into the dark.

        The first step is never stopped, so that it may go on in the dark if it means to.
        """
        if self.purpose == "explore" or not self.taken or ctx.state.light == "doused":
            return False
        if not lighting.unlit_cells(ctx, [ahead], ctx.state.site):
            return False
        return lighting.can_see(ctx) and ahead not in lighting.vision(ctx).lit and Light().allowed(ctx)

    def _step(self, ctx: Context, path: list[Pos]) -> None:
        if forcing.has_stuck_again(ctx, path[0]):
            self._force(ctx, path)
            return
        opens = grid.cell(ctx.here.cells, path[0]) in terrain.SHUT_DOORS
        rest = replace(self, path=path if opens else path[1:], taken=self.taken + 1)
        if self.purpose == "explore" and not opens:
            rest.steps_made = [*self.steps_made, (ctx.leader.at, path[0])]
        hazard = light_loss.heeded_hazard(ctx, path[0])
        if hazard:
            rest.tends_light = True
        ctx.push(TakeStock(), rest)
        take_step(ctx, path[0])
        if hazard and ctx.state.hurrying and ctx.walkers and ctx.leader.at == path[0]:
            name = say(f"hazard.name.{hazard.sort}")
            ctx.emit("light.slows_to_shield", rule=light_hazards.RULE, hazard=name)
            timekeeping.spend(ctx, ctx.tuning.mishaps.shield_seconds)

    def _force(self, ctx: Context, path: list[Pos]) -> None:
        """One heave at a door that has stuck again. Exploring quotes nothing beforehand, so it asks."""
        if self.purpose == "explore" and self.steps_made:
            what = mapping.closure_name(ctx, path[0])
            ctx.emit("stop.stuck_again", rule="door.swings", tone="warning", what=what)
        else:
            ctx.push(Forcing(path[0], tries=1), TakeStock(), replace(self, path=path, taken=self.taken + 1))

    def _do_a_chore(self, ctx: Context) -> bool:
        """True if an explorer has something to do or say before the next step."""
        with ctx.unchanging():
            at = explore_chores.pile_to_gather(ctx)
            if not at and explore_chores.pause_at_the_untried(ctx):
                return True
        if at:
            self._gather(ctx, at)
            return True
        return not self.taken and explore_chores.pause_at_a_found_door(ctx)

    def _gather(self, ctx: Context, at: Pos) -> None:
        """Takes a pile of plain treasure if that costs no speed, and stops at it if it would."""
        take = loot_commands.Take(at)
        if take.count(ctx) == sum(item.count for item in ctx.here.piles[at]):
            ctx.push(TakeStock(), self)
            take.run(ctx)
        else:
            ctx.emit("stop.heavy", rule="load.speed", tone="good", what=mapping.landmark(ctx, at))
        mapping.annotate(ctx, at).passed_over = True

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
            ctx.emit("stop.explore", rule="move.pace", rest=loose_ends.what_is_left(ctx))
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


def _quote_walk(ctx: Context, label: Phrase, legs: list[Leg], path: list[Pos]) -> Quote:
    detail = listed(forcing.in_words(ctx, legs))
    return Quote(label, routes.seconds_of(legs), detail=detail, rule="move.pace", path=path)


class Travel(Command, tag="travel"):
    """Walks to a charted cell by the best known route. With a `level`, that may lead over stairs."""

    to: Pos
    level: str = ""

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        stairs = [at for at in ctx.site.stairs if at in ctx.chart.notes and ctx.site.stairs[at]]
        loot = [at for at, note in sorted(ctx.chart.notes.items()) if note.treasure]
        sights = [at for at, note in sorted(ctx.chart.notes.items()) if note.feature and not note.visited]
        places = [*loose_ends.obstacles(ctx), *loot, *sights, *loose_ends.untried_and_untaken(ctx)]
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
            label = say("lead.travel", level=level)
            return _quote_walk(ctx, label, far_routes.legs(ctx, stages), stages[0].path)
        path = self.path(ctx)
        label = say(
            "option.travel", what=loose_ends.name_of(ctx, self.to), where=mapping.whither(ctx, self.to)
        )
        return replace(_quote_walk(ctx, label, [routes.leg_for(ctx, path, ctx.state.site)], path), at=self.to)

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
            raise Refused("all_explored", rest=loose_ends.what_is_left(ctx))
        if path[0] not in lighting.vision(ctx).lit:
            raise Refused("too_dark")

    def quote(self, ctx: Context) -> Quote:
        return Quote(say("option.explore"), rule="move.pace")

    def run(self, ctx: Context) -> None:
        explore_chores.take_out_the_map(ctx)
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
            if untried := shortcuts.off_the_chart(ctx):
                what, level = shortcuts.in_words(ctx, untried[0])
                raise Refused("only_a_shortcut", untried[0], what=what, level=level)
            if at := way_home.where_the_map_lies(ctx):
                raise Refused("map_left_behind", at, where=mapping.whither(ctx, at))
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
        if not self._offer_a_shortcut(ctx):
            ctx.push(Walk("home"))

    def _offer_a_shortcut(self, ctx: Context) -> bool:
        """Tells, once, of stairs that may be quicker but that no route can count on. True if it did."""
        for at in shortcuts.off_the_chart(ctx):
            if not mapping.note(ctx, at).reminded:
                mapping.annotate(ctx, at).reminded = True
                what, level = shortcuts.in_words(ctx, at)
                ctx.emit("stop.shortcut", tone="good", alert=True, what=what, level=level)
                return True
        return False
