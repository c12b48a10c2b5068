"""The warning on stairs that lead to a level which is meant for a much stronger party."""

from statistics import fmean

from crawler.core.geometry import Pos
from crawler.engine.model.context import Context


def level_needed(ctx: Context, at: Pos) -> int:
    """The party level that these stairs call for, if the party is far short of it. Otherwise 0."""
    landing = ctx.site.stairs.get(at)
    if not landing or not ctx.adventurers:
        return 0
    needed = ctx.sites[landing[0]].level.party_level
    if needed <= ctx.site.level.party_level:
        return 0
    party_level = round(fmean(who.level for who in ctx.adventurers))
    return needed if needed - party_level >= ctx.tuning.outmatched_levels else 0
