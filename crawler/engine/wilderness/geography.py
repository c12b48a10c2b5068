"""The region as it bears on the party: where it is, how fast it goes, and how far things are."""

from fractions import Fraction
from math import ceil, lcm
from typing import NamedTuple

from crawler.content.region import CountryKind, RegionSite, Weather
from crawler.core.clock import DAY, HOUR
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.clock import timekeeping
from crawler.engine.effects import requirements
from crawler.engine.items import encumbrance, inventory
from crawler.engine.model.command import Drawback, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.town import facilities
from crawler.engine.wilderness import animals
from crawler.world.region import RegionMap


def land_of(ctx: Context) -> RegionMap:
    assert ctx.land
    return ctx.land


def known_sites(ctx: Context) -> dict[Pos, RegionSite]:
    """The sites that are on the party's map, by their cells."""
    sites = ctx.land.sites if ctx.land else {}
    return {at: site for at, site in sites.items() if requirements.holds(ctx, site)}


def known_entrance(ctx: Context, level: str) -> Pos | None:
    """The cell at which a level is entered, if that is on the party's map."""
    return next((at for at, site in known_sites(ctx).items() if site.level == level), None)


def position(ctx: Context) -> Pos:
    """Where the party really is."""
    return ctx.state.journey.at or land_of(ctx).town


def believed_position(ctx: Context) -> Pos:
    """Where the party takes itself to be. Everything that it is shown or quoted starts from here."""
    return ctx.state.journey.believed or land_of(ctx).town


def terrain(ctx: Context, at: Pos) -> CountryKind:
    return ctx.tuning.wilds.terrains[land_of(ctx).country(at) or "plain"]


def place_name(ctx: Context, at: Pos) -> str:
    if site := known_sites(ctx).get(at):
        return site.name or ctx.sites[site.level].level.name or site.level
    return facilities.name(ctx) if at == land_of(ctx).town else terrain(ctx, at).name


def fair_weather(ctx: Context) -> Weather:
    return next(iter(ctx.tuning.wilds.weather.values()))


def weather(ctx: Context) -> Weather:
    return ctx.tuning.wilds.weather.get(ctx.state.journey.weather) or fair_weather(ctx)


def miles_a_day(ctx: Context) -> int:
    """Rule `wild.travel`: the pace of the slowest walker or mount, on a road in fair weather."""
    on_foot = []
    for who in ctx.walkers:
        speed = encumbrance.load_of(ctx, who).explore
        if not speed:
            return 0
        on_foot.append(speed // ctx.tuning.wilds.feet_a_mile + ctx.rules.edge(who, "constitution"))
    if not on_foot:
        return 0
    return max(1, min(on_foot), animals.riding_miles(ctx))


def march_seconds(ctx: Context) -> int:
    """The seconds of a whole day's march."""
    return ctx.tuning.wilds.march_hours * HOUR


def route(ctx: Context, goal: Pos) -> list[Pos]:
    """The quickest way from where the party believes it is. Raises `Refused` if there is none."""
    land = land_of(ctx)
    terrains = ctx.tuning.wilds.terrains
    # The pathfinder wants whole numbers, so the costs are scaled until none is a fraction.
    scale = lcm(*(kind.pace[0] for kind in terrains.values()))
    costs = {country: int(scale / Fraction(*kind.pace)) for country, kind in terrains.items()}
    way = land.route(believed_position(ctx), goal, costs) if land.country(goal) else None
    if way is None:
        raise Refused("no_known_way")
    return way


def days_for(ctx: Context, path: list[Pos]) -> int:
    """The days of marching that a path takes in fair weather."""
    miles = sum(land_of(ctx).region.miles / Fraction(*terrain(ctx, at).pace) for at in path)
    return ceil(miles / max(1, miles_a_day(ctx)))


class March(NamedTuple):
    seconds: int
    covered: float
    """The miles made toward the next cell, or 0 if it was reached."""
    arrives: bool


def march(ctx: Context, into: Pos, miles: Fraction, covered: float, daylight: int) -> March:
    """Rule `wild.travel`: the walk into a cell, at so many `miles` a day by road, while the day lasts."""
    miles_a_second = miles * Fraction(*terrain(ctx, into).pace) / march_seconds(ctx)
    needed = max(1, int((land_of(ctx).region.miles - covered) / miles_a_second))
    if needed <= daylight:
        return March(needed, 0, arrives=True)
    return March(daylight, round(covered + float(miles_a_second * daylight), 4), arrives=False)


class Forecast(NamedTuple):
    seconds: int
    nights: int
    assumes_fair_weather: bool
    """Some of the march is on a day whose weather has yet to be rolled."""


def forecast(ctx: Context, path: list[Pos]) -> Forecast:
    """How long a path takes from now, with its camps: in today's weather, and in fair weather after."""
    journey = ctx.state.journey
    road_miles = max(1, miles_a_day(ctx))
    clock = ctx.state.clock
    covered = journey.covered
    daylight = daylight_left(ctx)
    nights = 0
    assumes_fair_weather = False
    for at in path:
        arrived = False
        while not arrived:
            if not daylight:
                clock += until_morning(ctx, clock)
                daylight = _daylight_at(ctx, clock)
                nights += 1
            if not daylight:
                # House rules can leave a day with no hours to march in.
                return Forecast(0, 0, assumes_fair_weather=False)
            is_rolled = journey.day == clock // DAY
            if not is_rolled and clock >= journey.fair_until:
                assumes_fair_weather = True
            sky = weather(ctx) if is_rolled else fair_weather(ctx)
            seconds, covered, arrived = march(ctx, at, road_miles * Fraction(*sky.pace), covered, daylight)
            clock += seconds
            daylight -= seconds
    return Forecast(clock - ctx.state.clock, nights, assumes_fair_weather)


def _nights_and_weather(ctx: Context, trip: Forecast) -> list[Phrase]:
    words = []
    if trip.nights:
        words.append(say("detail.nights_out", n=trip.nights))
    is_today = ctx.state.journey.day == ctx.state.clock // DAY
    if trip.seconds and is_today and daylight_left(ctx) and Fraction(*weather(ctx).pace) < 1:
        words.append(say("detail.slowed_by", weather=weather(ctx).name))
    if trip.assumes_fair_weather:
        words.append(say("detail.if_fair"))
    return words


def _risks(ctx: Context, path: list[Pos]) -> list[Phrase]:
    land = land_of(ctx)
    countries = {land.country(at) for at in path}
    risks = []
    if countries != {"road"}:
        risks.append(say("detail.may_stray"))
    if any(land.region.encounters.get(country) for country in countries if country):
        risks.append(say("detail.may_meet"))
    return risks or [say("detail.safe_road")]


def who_is_left_behind(ctx: Context) -> list[str | Phrase]:
    """Words for the living members who neither walk nor are carried, if there are any."""
    names = [who.name for who in ctx.state.party if not who.death and who not in ctx.company]
    return [say("detail.abandons", who=listed(names))] if names else []


def quote_trip(ctx: Context, label: Phrase, goal: Pos, path: list[Pos] | None = None) -> Quote:
    """The time, risks and food of a journey, by the quickest way unless a `path` is given."""
    if path is None:
        path = route(ctx, goal)
    days_of_food = inventory.count_sustenance(ctx, "food") // max(1, len(ctx.company))
    left_behind = who_is_left_behind(ctx)
    trip = forecast(ctx, path)
    detail = [
        *left_behind,
        say("detail.miles", n=len(path) * land_of(ctx).region.miles),
        *_nights_and_weather(ctx, trip),
        *_risks(ctx, path),
        say("detail.food_for", n=days_of_food),
    ]
    drawbacks = {Drawback.ABANDONS_COMPANIONS} if left_behind else set()
    return Quote(
        label, trip.seconds, detail=detail, at=goal, rule="wild.travel", path=path, drawbacks=drawbacks
    )


def until_morning(ctx: Context, clock: int) -> int:
    """The seconds from then until it is next time to set off."""
    return (ctx.tuning.wilds.set_off_hour * HOUR - clock) % DAY or DAY


def daylight_left(ctx: Context) -> int:
    """Seconds of marching that today still allows."""
    return _daylight_at(ctx, ctx.state.clock)


def _daylight_at(ctx: Context, clock: int) -> int:
    journey = ctx.state.journey
    today, time_of_day = divmod(clock, DAY)
    if time_of_day < ctx.tuning.magic.dawn_hour * HOUR:
        return 0
    marched = {journey.day: journey.marched, journey.day + 1: journey.owed}.get(today, 0)
    until_dusk = ctx.tuning.wilds.dusk_hour * HOUR - time_of_day
    return max(0, min(march_seconds(ctx) - marched, until_dusk))


def spend_daylight(ctx: Context, seconds: int) -> None:
    ctx.state.journey.marched += seconds
    timekeeping.spend(ctx, seconds)
