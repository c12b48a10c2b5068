"""Lairs that pass for furniture or treasure until somebody stands beside them."""

from crawler.content.monsters import Disguise
from crawler.core.geometry import CELL_FEET, Pos, distance, feet
from crawler.core.phrase import say
from crawler.engine.map import mapping
from crawler.engine.model.context import Context
from crawler.engine.monsters import monsters
from crawler.world import grid

RULE = "monster.guises"


def _spring(ctx: Context, lair: Pos, disguise: Disguise) -> None:
    """The disguise is dropped. A party that noticed its clue is not taken by surprise."""
    known = mapping.annotate(ctx, lair)
    forewarned = bool(known.clue)
    known.guise = None
    known.clue = ""
    if band := monsters.wake_lair(ctx, lair):
        band.heard = forewarned
        ctx.emit("nature.unmasked", rule=RULE, tone="danger", alert=True, what=disguise.name)


def _notice(ctx: Context, lair: Pos, disguise: Disguise) -> None:
    """Chart the lair as what it seems to be, and give its clue to a party that is near and unhurried."""
    known = mapping.annotate(ctx, lair)
    if not known.guise and not ctx.state.fight:
        ctx.emit("notice.thing", what=say("name.one", name=disguise.name))
    known.guise = disguise
    attentive = not ctx.state.hurrying and not ctx.state.fight
    if attentive and not known.clue and feet(lair, ctx.leader.at) <= ctx.tuning.clue_feet:
        known.clue = disguise.clue
        ctx.emit("notice.clue", rule="trap.clue", tone="warning", alert=True, text=disguise.clue)


def notice_or_spring(ctx: Context, lit: dict[Pos, int]) -> None:
    """Spring the disguised lairs that someone stands beside, and notice those that are in the light."""
    for lair in ctx.site.lair_index.near(ctx.leader.at, ctx.tuning.sight_feet // CELL_FEET):
        if not (disguise := monsters.disguise_at(ctx, lair)):
            continue
        beside = (who.at for who in ctx.walkers if distance(who.at, lair) <= 1)
        if any(not grid.squeezes(ctx.here.cells, at, lair) for at in beside):
            _spring(ctx, lair, disguise)
        elif lair in lit:
            _notice(ctx, lair, disguise)
