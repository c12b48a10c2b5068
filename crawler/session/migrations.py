"""Bringing an older save up to date. Each step only adds, and uses no die or id that play would."""

from crawler.core.clock import DAY
from crawler.engine.model.context import Context
from crawler.engine.model.state import State
from crawler.engine.town import succession


def changes_state(version: int) -> bool:
    """Whether this format needs `upgrade`. Formats 2 and 3 differ only in how the history is stored."""
    return version < 2


def upgrade(ctx: Context, version: int) -> None:
    if version < 2:
        _add_town_and_spells(ctx)
    if version < 3:
        _count_described_rooms_as_entered(ctx.state)


def outline(state: State) -> object:
    """The part of a state that every format records, by which games of different formats are compared."""
    members = [(who.id, who.hp, who.xp, who.site, who.at) for who in state.party]
    return state.clock, state.flags, members, [(one.id, one.hp, one.at) for one in state.monsters]


def _count_described_rooms_as_entered(state: State) -> None:
    """Older saves do not tell the two apart, and exploring would stop again outside each known room."""
    for site in state.sites.values():
        for done in site.done.values():
            if "described" in done and "entered" not in done:
                done.append("entered")


def _add_town_and_spells(ctx: Context) -> None:
    for who in ctx.state.party:
        ctx.rules.upgrade(ctx, who)
    ctx.state.expeditions = max(1, ctx.state.expeditions)
    ctx.state.town.paid_day = ctx.state.clock // DAY
    if ctx.state.home:
        succession.gather_candidates(ctx)
