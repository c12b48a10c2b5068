"""The region as it bears on the party: where it is, how fast it goes, and how far things are."""

from fractions import Fraction
from math import lcm

from crawler.content.region import RegionSite, Terrain, Weather
from crawler.core.clock import DAY, HOUR
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.clock import timekeeping
from crawler.engine.items import encumbrance, inventory
from crawler.engine.model.command import Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.town import facilities
from crawler.engine.wilderness import animals
from crawler.world.land import Land


def land_of(ctx: Context) -> Land:
    assert ctx.land
    return ctx.land


def known_sites(ctx: Context) -> dict[Pos, RegionSite]:
    sites = ctx.land.sites if ctx.land else {}
    return {at: site for at, site in sites.items() if not site.flag or site.flag in ctx.state.flags}


def known_door(ctx: Context, level: str) -> Pos | None:
    return next((at for at, site in known_sites(ctx).items() if site.level == level), None)


def position(ctx: Context) -> Pos:
    return ctx.state.journey.at or land_of(ctx).town


def reckoning(ctx: Context) -> Pos:
    """Where the party takes itself to be. Everything that it is shown or quoted starts from here."""
    return ctx.state.journey.believed or land_of(ctx).town


def terrain(ctx: Context, at: Pos) -> Terrain:
    return ctx.tuning.wilds.terrains[land_of(ctx).country(at) or "plain"]


def place_name(ctx: Context, at: Pos) -> str:
    if site := known_sites(ctx).get(at):
        return site.name or ctx.sites[site.level].level.name or site.level
    return facilities.name(ctx) if at == land_of(ctx).town else terrain(ctx, at).name


def weather(ctx: Context) -> Weather:
    kinds = ctx.tuning.wilds.weather
    return kinds.get(ctx.state.journey.weather) or next(iter(kinds.values()))


def miles_a_day(ctx: Context) -> int:
    """On a road in fair weather: the slowest walker's, or the slowest mount's if everyone rides."""
    feet = [(who, encumbrance.load_of(ctx, who).explore) for who in ctx.walkers]
    if not feet or not all(speed for _, speed in feet):
        return 0
    on_foot = min(
        speed // ctx.tuning.wilds.feet_a_mile + ctx.rules.edge(who, "constitution") for who, speed in feet
    )
    return max(1, on_foot, animals.riding_miles(ctx))


def march(ctx: Context) -> int:
    return ctx.tuning.wilds.march_hours * HOUR


def route(ctx: Context, goal: Pos) -> list[Pos]:
    terrains = ctx.tuning.wilds.terrains
    whole = lcm(*(kind.pace[0] for kind in terrains.values()))
    prices = {sort: int(whole / Fraction(*kind.pace)) for sort, kind in terrains.items()}
    way = land_of(ctx).route(reckoning(ctx), goal, prices) if land_of(ctx).country(goal) else None
    if way is None:
        raise Refused("no_known_way")
    return way


def seconds_for(ctx: Context, path: list[Pos]) -> int:
    """Of marching, in fair weather."""
    miles = sum(land_of(ctx).region.miles / Fraction(*terrain(ctx, at).pace) for at in path)
    return round(miles * march(ctx) / max(1, miles_a_day(ctx)))


def days_for(ctx: Context, path: list[Pos]) -> int:
    return -(-seconds_for(ctx, path) // march(ctx))


def quote_trip(ctx: Context, label: Phrase, goal: Pos, path: list[Pos] | None = None) -> Quote:
    path, land = route(ctx, goal) if path is None else path, land_of(ctx)
    seconds, days, countries = seconds_for(ctx, path), days_for(ctx, path), {land.country(at) for at in path}
    risks = [say("detail.may_stray")] * (countries != {"road"})
    risks += [say("detail.may_meet")] * any(land.region.encounters.get(sort) for sort in countries if sort)
    food = inventory.count_sustenance(ctx, "food") // max(1, len(ctx.company))
    detail = [
        say("detail.miles", n=len(path) * land.region.miles),
        *(risks or [say("detail.safe_road")]),
        say("detail.food_for", n=food),
    ]
    if left := [who.name for who in ctx.state.party if not who.death and who not in ctx.company]:
        detail.insert(0, say("detail.abandons", who=listed(left)))
    return Quote(label, days * DAY if days > 1 else seconds, None, listed(detail), goal, "wild.travel", path)


def daylight_left(ctx: Context) -> int:
    """Seconds of marching that today still allows."""
    journey, wilds, now = ctx.state.journey, ctx.tuning.wilds, ctx.state.clock % DAY
    marched = journey.marched if journey.day == ctx.state.clock // DAY else 0
    return (
        0
        if now < ctx.tuning.magic.dawn_hour * HOUR
        else max(0, min(march(ctx) - marched, wilds.dusk_hour * HOUR - now))
    )


def spend_daylight(ctx: Context, seconds: int) -> None:
    ctx.state.journey.marched += seconds
    timekeeping.spend(ctx, seconds)
