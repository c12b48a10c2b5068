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


def enter_region(ctx: Context) -> None:
    """Leave town for the region map."""
    animals.unload_excess(ctx)
    expedition.leave_town(ctx)
    ctx.state.abroad = True
    ctx.state.journey.at = ctx.state.journey.believed = geography.land_of(ctx).town
    ctx.state.journey.astray = 0
    ctx.emit("wild.sets_out", rule="wild.travel", town=facilities.name(ctx), n=geography.miles_a_day(ctx))
    daily_routine.begin_day(ctx)


def return_to_region(ctx: Context) -> None:
    """Leave a dungeon or an encounter for the region map. A dungeon at the town's door lets out into town."""
    state = ctx.state
    entrance = ctx.land.door_of(state.site) if ctx.land else None
    if entrance:
        state.journey.at = state.journey.believed = entrance
        state.journey.astray = 0
    is_at_the_towns_door = state.site == next(iter(ctx.sites)) and not entrance
    if not state.journey.at or is_at_the_towns_door:
        expedition.come_home(ctx)
        return
    expedition.leave_the_map(ctx)
    state.abroad = True
    for who in state.party:
        who.conditions = [condition for condition in who.conditions if condition.kind != animals.MOUNTED]
    succession.bury(ctx)
    animals.load_treasure(ctx)
    ctx.emit("wild.emerges", rule="wild.travel", tone="quiet", n=geography.miles_a_day(ctx))
    daily_routine.begin_day(ctx)


def go_in(ctx: Context) -> None:
    """Enter the town or the site at which the party stands."""
    at = geography.position(ctx)
    ctx.state.journey.goal = None
    if at == geography.land_of(ctx).town:
        expedition.come_home(ctx)
    else:
        expedition.leave_stragglers(ctx)
        succession.bury(ctx)
        expedition.enter(ctx, geography.known_sites(ctx)[at].level)


def head_for(ctx: Context, goal: Pos, *, go_in: bool = False) -> None:
    ctx.state.journey.goal = goal
    ctx.push(FollowRoute(geography.route(ctx, goal), go_in=go_in))


class CampOvernight(Tagged, Activity, tag="tarry"):
    """Camps until the morning, with the day's chance of an encounter."""

    def run(self, ctx: Context) -> None:
        daily_routine.camp(ctx)
        random_encounters.check(ctx)


class FollowRoute(Tagged, Activity, tag="trek"):
    """Follows a path from where the party believes it is, camping each night."""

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
        at = geography.believed_position(ctx)
        if at == ctx.state.journey.goal:
            ctx.state.journey.goal = None
        site = geography.known_sites(ctx).get(at)
        if site or at == geography.land_of(ctx).town:
            name = geography.place_name(ctx, at)
            ctx.emit(
                "wild.arrives", rule="wild.travel", tone="prose", name=name, text=site.text if site else ""
            )
            if self.go_in:
                go_in(ctx)

    def _walk(self, ctx: Context) -> None:
        """March toward the next cell, for as long as it takes or the day lasts."""
        journey = ctx.state.journey
        land = geography.land_of(ctx)
        meant = self.path[0]
        expedition.leave_stragglers(ctx)
        succession.bury(ctx)
        # The morning's water, or the kit of the dead, may have been too much for someone.
        if not geography.miles_a_day(ctx):
            encumbrance.tell_who_cannot_move(ctx)
            return
        if land.country(meant) != "road" or journey.at != journey.believed:
            daily_routine.roll_to_get_lost(ctx)
        else:
            journey.astray = 0
        ahead = _cell_ahead(ctx, meant)
        if not land.country(ahead):
            _take_bearings(ctx, "wild.astray_water")
            return
        miles = geography.miles_a_day(ctx) * Fraction(*geography.weather(ctx).pace)
        march = geography.march(ctx, ahead, miles, journey.covered, geography.daylight_left(ctx))
        journey.covered = march.covered
        geography.spend_daylight(ctx, march.seconds)
        if not march.arrives:
            ctx.push(self)
            random_encounters.check(ctx)
            return
        ctx.push(TakeStock(), FollowRoute(self.path[1:], go_in=self.go_in))
        _enter_cell(ctx, ahead, meant)


def _cell_ahead(ctx: Context, meant: Pos) -> Pos:
    """Rule `wild.lost`: where the next step really leads. The lost follow a shore without noticing it."""
    way = bearing(geography.believed_position(ctx), meant)
    course = _COMPASS.index(way) + ctx.state.journey.astray
    veering = step(geography.position(ctx), _COMPASS[course % len(_COMPASS)])
    return veering if geography.land_of(ctx).country(veering) else step(geography.position(ctx), way)


def _trusts_its_course(ctx: Context) -> bool:
    """Rule `wild.lost`: for the first days, a lost party blames its map for country that looks wrong."""
    journey = ctx.state.journey
    return bool(journey.astray) and journey.day - journey.strayed_on < ctx.tuning.wilds.unaware_days


def _is_landmark(ctx: Context, at: Pos) -> bool:
    return geography.land_of(ctx).country(at) == "road" or at in geography.known_sites(ctx)


def _enter_cell(ctx: Context, ahead: Pos, meant: Pos) -> None:
    """Rule `wild.lost`: a landmark gives a wrong course away at once, and strange country in the end."""
    journey = ctx.state.journey
    ground = geography.terrain(ctx, ahead)
    if ground is not geography.terrain(ctx, geography.position(ctx)):
        ctx.emit("wild.enters", rule="wild.travel", tone="quiet", terrain=ground.name)
    journey.at = ahead
    journey.believed = meant
    looks_wrong = ground is not geography.terrain(ctx, meant)
    if _is_landmark(ctx, ahead):
        journey.believed = ahead
        journey.astray = 0
        if ahead != meant:
            name = geography.place_name(ctx, ahead)
            ctx.emit("wild.astray_found", rule="wild.lost", tone="warning", alert=True, name=name)
    elif _is_landmark(ctx, meant) or (looks_wrong and not _trusts_its_course(ctx)):
        _take_bearings(ctx, "wild.astray_missing")
    random_encounters.check(ctx)


def _take_bearings(ctx: Context, why: str) -> None:
    """The party sees that it is lost, and spends the rest of the day finding out where it is."""
    journey = ctx.state.journey
    name = geography.place_name(ctx, geography.believed_position(ctx))
    ctx.emit(why, rule="wild.lost", tone="warning", alert=True, name=name)
    geography.spend_daylight(ctx, geography.daylight_left(ctx))
    journey.believed = journey.at
    journey.astray = 0
    journey.covered = 0
