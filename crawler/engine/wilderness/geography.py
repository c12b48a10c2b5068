"""The region as it bears on the party: where it is, how fast it goes, and how far things are."""

from fractions import Fraction
from math import ceil, lcm

from crawler.content.region import CountryKind, RegionSite, Weather
from crawler.core.clock import DAY, HOUR
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.clock import timekeeping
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
    return {at: site for at, site in sites.items() if not site.flag or site.flag in ctx.state.flags}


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


def weather(ctx: Context) -> Weather:
    kinds = ctx.tuning.wilds.weather
    return kinds.get(ctx.state.journey.weather) or next(iter(kinds.values()))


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


def seconds_for(ctx: Context, path: list[Pos]) -> int:
    """The seconds of marching that a path takes in fair weather."""
    miles = sum(land_of(ctx).region.miles / Fraction(*terrain(ctx, at).pace) for at in path)
    return round(miles * march_seconds(ctx) / max(1, miles_a_day(ctx)))


def days_for(ctx: Context, path: list[Pos]) -> int:
    return ceil(seconds_for(ctx, path) / march_seconds(ctx))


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
    detail = [
        *left_behind,
        say("detail.miles", n=len(path) * land_of(ctx).region.miles),
        *_risks(ctx, path),
        say("detail.food_for", n=days_of_food),
    ]
    days = days_for(ctx, path)
    seconds = days * DAY if days > 1 else seconds_for(ctx, path)
    drawbacks = {Drawback.ABANDONS_COMPANIONS} if left_behind else set()
    return Quote(label, seconds, detail=detail, at=goal, rule="wild.travel", path=path, drawbacks=drawbacks)


def daylight_left(ctx: Context) -> int:
    """Seconds of marching that today still allows."""
    journey = ctx.state.journey
    today, time_of_day = divmod(ctx.state.clock, DAY)
    if time_of_day < ctx.tuning.magic.dawn_hour * HOUR:
        return 0
    marched = journey.marched if journey.day == today else 0
    until_dusk = ctx.tuning.wilds.dusk_hour * HOUR - time_of_day
    return max(0, min(march_seconds(ctx) - marched, until_dusk))


def spend_daylight(ctx: Context, seconds: int) -> None:
    ctx.state.journey.marched += seconds
    timekeeping.spend(ctx, seconds)
