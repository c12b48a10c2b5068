"""Crossing the region, a cell and a day at a time."""

from fractions import Fraction

from crawler.core.geometry import Direction, Pos, bearing, step
from crawler.core.records import Tagged
from crawler.engine.after_action import TakeStock
from crawler.engine.items import encumbrance
from crawler.engine.model.context import Context
from crawler.engine.model.steps import Activity
from crawler.engine.party import expedition
from crawler.engine.town import facilities, succession
from crawler.engine.wilderness import animals, daily_routine, geography, random_encounters

_COMPASS: list[Direction] = ["n", "ne", "e", "se", "s", "sw", "w", "nw"]


def take_the_road(ctx: Context) -> None:
    animals.shed_excess(ctx)
    expedition.leave_town(ctx)
    ctx.state.abroad = True
    ctx.state.journey.at = ctx.state.journey.believed = geography.land_of(ctx).town
    ctx.emit("wild.sets_out", "wild.travel", town=facilities.name(ctx), n=geography.miles_a_day(ctx))
    daily_routine.begin_day(ctx)


def come_up(ctx: Context) -> None:
    """Out of a dungeon, or on from an encounter. A dungeon at the town's door lets out into the town."""
    state, door = ctx.state, ctx.land.door_of(ctx.state.site) if ctx.land else None
    if door:
        state.journey.at = state.journey.believed = door
    if not state.journey.at or (state.site == next(iter(ctx.sites)) and not door):
        expedition.come_home(ctx)
        return
    expedition.leave_the_map(ctx)
    state.abroad = True
    for who in state.party:
        who.conditions = [condition for condition in who.conditions if condition.kind != animals.MOUNTED]
    succession.bury(ctx)
    animals.take_the_haul(ctx)
    ctx.emit("wild.emerges", "wild.travel", tone="quiet", n=geography.miles_a_day(ctx))
    daily_routine.begin_day(ctx)


def go_in(ctx: Context) -> None:
    at = geography.position(ctx)
    ctx.state.journey.goal = None
    if at == geography.land_of(ctx).town:
        expedition.come_home(ctx)
    else:
        expedition.leave_stragglers(ctx)
        succession.bury(ctx)
        expedition.enter(ctx, geography.known_sites(ctx)[at].level)


def head_for(ctx: Context, goal: Pos, go_in: bool = False) -> None:
    ctx.state.journey.goal = goal
    ctx.push(Trek(geography.route(ctx, goal), go_in))


class Tarry(Tagged, Activity, tag="tarry"):
    """Camps until the morning. Staying put is no way to avoid what lives here."""

    def run(self, ctx: Context) -> None:
        daily_routine.camp(ctx)
        random_encounters.check(ctx)


class Trek(Tagged, Activity, tag="trek"):
    """Follows a path on the party's own reckoning, camping each night."""

    path: list[Pos]
    go_in: bool = False

    def run(self, ctx: Context) -> None:
        if not self.path:
            self._arrive(ctx)
        elif not geography.miles_a_day(ctx):
            encumbrance.tell_who_cannot_move(ctx)
        elif not geography.daylight_left(ctx):
            ctx.push(TakeStock(), self)
            daily_routine.camp(ctx)
        else:
            daily_routine.begin_day(ctx)
            self._walk(ctx)

    def _arrive(self, ctx: Context) -> None:
        at = geography.reckoning(ctx)
        if at == ctx.state.journey.goal:
            ctx.state.journey.goal = None
        if at == geography.land_of(ctx).town or at in geography.known_sites(ctx):
            text = geography.known_sites(ctx)[at].text if at in geography.known_sites(ctx) else ""
            ctx.emit(
                "wild.arrives", "wild.travel", tone="prose", name=geography.place_name(ctx, at), text=text
            )
            if self.go_in:
                go_in(ctx)

    def _walk(self, ctx: Context) -> None:
        journey, land, meant = ctx.state.journey, geography.land_of(ctx), self.path[0]
        expedition.leave_stragglers(ctx)
        succession.bury(ctx)
        # The morning's water, or the kit of the dead, may have been too much for someone.
        if not geography.miles_a_day(ctx):
            encumbrance.tell_who_cannot_move(ctx)
            return
        if land.country(meant) != "road" or journey.at != journey.believed:
            daily_routine.keep_course(ctx)
        course = _COMPASS.index(bearing(geography.reckoning(ctx), meant)) + journey.astray
        ahead = step(geography.position(ctx), _COMPASS[course % len(_COMPASS)])
        if not land.country(ahead):
            _take_bearings(ctx, "wild.astray_water")
            return
        rate = (
            geography.miles_a_day(ctx)
            * Fraction(*geography.terrain(ctx, ahead).pace)
            * Fraction(*geography.weather(ctx).pace)
            / geography.march(ctx)
        )
        needed = max(1, int((land.region.miles - journey.covered) / rate))
        seconds = min(needed, geography.daylight_left(ctx))
        journey.covered = 0 if seconds == needed else round(journey.covered + float(rate * seconds), 4)
        geography.spend_daylight(ctx, seconds)
        if seconds < needed:
            ctx.push(self)
            random_encounters.check(ctx)
            return
        ctx.push(TakeStock(), Trek(self.path[1:], self.go_in))
        _step(ctx, ahead, meant)


def _is_landmark(ctx: Context, at: Pos) -> bool:
    return geography.land_of(ctx).country(at) == "road" or at in geography.known_sites(ctx)


def _step(ctx: Context, ahead: Pos, meant: Pos) -> None:
    """A party that has strayed is none the wiser for as long as the country looks as its map says."""
    journey, ground = ctx.state.journey, geography.terrain(ctx, ahead)
    if ground is not geography.terrain(ctx, geography.position(ctx)):
        ctx.emit("wild.enters", "wild.travel", tone="quiet", terrain=ground.name)
    journey.at, journey.believed = ahead, meant
    if _is_landmark(ctx, ahead):
        journey.believed, journey.astray = ahead, 0
        if ahead != meant:
            name = geography.place_name(ctx, ahead)
            ctx.emit("wild.astray_found", "wild.lost", tone="warning", alert=True, name=name)
    elif _is_landmark(ctx, meant) or ground is not geography.terrain(ctx, meant):
        _take_bearings(ctx, "wild.astray_missing")
    random_encounters.check(ctx)


def _take_bearings(ctx: Context, why: str) -> None:
    """The party sees that it is lost, and spends the rest of the day finding out where it is."""
    journey = ctx.state.journey
    ctx.emit(
        why, "wild.lost", tone="warning", alert=True, name=geography.place_name(ctx, geography.reckoning(ctx))
    )
    geography.spend_daylight(ctx, geography.daylight_left(ctx))
    journey.believed, journey.astray, journey.covered = journey.at, 0, 0
