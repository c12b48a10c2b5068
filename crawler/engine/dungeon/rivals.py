"""Rivals: while the party is away, others may carry off treasure that it left in plain sight."""

from crawler.core.geometry import Pos
from crawler.core.phrase import listed, say
from crawler.core.rolls import Check, terms
from crawler.engine.dungeon import traps, unrest
from crawler.engine.items import inventory, quest_items
from crawler.engine.map import mapping
from crawler.engine.model.context import Context
from crawler.engine.model.item import Item


def _tempting(ctx: Context, pile: list[Item]) -> list[Item]:
    """Rivals want only treasure, and never what the adventure asks for."""
    return [item for item in pile if ctx.kind_of(item).treasure and not quest_items.is_needed(ctx, item.kind)]


def in_plain_sight(ctx: Context, level: str) -> dict[Pos, list[Item]]:
    """The treasure on a level that the party has been beside, and has left unhidden."""
    if not unrest.can_stir(ctx, level):
        return {}
    here = ctx.state.sites[level]
    found = {}
    for at, note in sorted(ctx.state.charts[level].notes.items()):
        if note.visited and at not in here.stashes and (loot := _tempting(ctx, here.piles.get(at, []))):
            found[at] = loot
    return found


def copper_at_risk(ctx: Context) -> int:
    """The worth of all that lies in plain sight, on every level."""
    piles = [pile for level in ctx.state.sites for pile in in_plain_sight(ctx, level).values()]
    return sum(ctx.kind_of(item).worth * item.count for pile in piles for item in pile)


def plunder(ctx: Context) -> None:
    """Rule `town.rivals`: one secret roll for each pile. What a trap still guards, they leave."""
    chance = terms(chance=ctx.tuning.town.rival_chance)
    check = Check("town.rivals", say("roll.rivals"), 6, goal="at_most", target=chance)
    gone: list[Item] = []
    for at, loot in in_plain_sight(ctx, ctx.state.site).items():
        if traps.is_armed(ctx, at):
            continue
        roll = ctx.roll(check, "monsters")
        ctx.emit("rivals.rolled", rolls=[roll], tone="quiet", secret=True)
        if roll.passed:
            gone += [inventory.pick_up(ctx, at, item) for item in loot]
            mapping.note_pile(ctx, at)
    if gone:
        names = listed(inventory.names_of(ctx, gone))
        ctx.emit("rivals.took", rule="town.rivals", tone="warning", alert=True, items=names)
