"""All the plans of an adventure."""

from crawler.authoring.drawing import players, referee, region
from crawler.authoring.drawing.plan import Plan
from crawler.core.errors import InputError
from crawler.documents.module import appendices
from crawler.documents.module.source import Source
from crawler.loading.validation import did_you_mean
from crawler.text.catalogue import t
from crawler.world.region import read_land


def plans(source: Source, *, for_players: bool = False, level: str | None = None) -> list[Plan]:
    """Every level and then the region, or one level alone."""
    adventure = source.adventure
    sites = source.sites
    if level is not None and level not in sites:
        hint = did_you_mean(level, sites)
        raise InputError(t("drawing.no_such_level", id=level, hint=hint, known=", ".join(sites)))
    land = read_land(adventure.region) if adventure.region else None
    known = dict(land.sites) if land else {}
    if for_players:
        known = {at: site for at, site in known.items() if not site.is_earned}
        first_level = next(iter(sites))
        levels = players.plans(sites, entrances=[first_level, *(site.level for site in known.values())])
    else:
        wanted = sites if level is None else [level]
        levels = {each: referee.plan(source, each) for each in wanted}
    if level is not None:
        if level not in levels:
            raise InputError(t("drawing.secret_level", id=level))
        return [levels[level]]
    drawn = list(levels.values())
    if land:
        drawn.append(region.plan(land, known, None if for_players else source))
    return drawn


def with_appendices(source: Source, drawn: list[Plan]) -> list[Plan]:
    """The plans, and after them one with no map for each appendix that their keys call for."""
    return [*drawn, *(Plan(title, [], key=key) for title, key in appendices.appendices(source).items())]
