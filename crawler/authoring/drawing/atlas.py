"""All the plans of an adventure."""

from functools import reduce

from crawler.authoring.drawing import players, referee, region
from crawler.authoring.drawing.plan import Plan
from crawler.content.adventure import Adventure
from crawler.content.pack import Pack
from crawler.core.errors import InputError
from crawler.loading import assets
from crawler.loading.validation import did_you_mean
from crawler.rules.registry import RULE_SETS
from crawler.text.catalogue import t
from crawler.world.level_reading import build_sites
from crawler.world.region import read_land


def plans(adventure: Adventure, *, for_players: bool = False, level: str | None = None) -> list[Plan]:
    """Every level and then the region, or one level alone."""
    sites = build_sites(adventure)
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
        things = reduce(Pack.plus, (assets.rule_set(rules, adventure).things for rules in RULE_SETS))
        wanted = sites if level is None else [level]
        levels = {each: referee.plan(sites[each], sites, things) for each in wanted}
    if level is not None:
        if level not in levels:
            raise InputError(t("drawing.secret_level", id=level))
        return [levels[level]]
    drawn = list(levels.values())
    if land:
        town = adventure.town.name if adventure.town else ""
        drawn.append(region.plan(land, town, known, with_text=not for_players))
    return drawn
