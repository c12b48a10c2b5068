"""What is hidden at a cell, and what the party learns by finding it."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from crawler.content.adventure import Cache
from crawler.content.effects import Difficulty
from crawler.content.traps import TrapKind
from crawler.core.geometry import Pos
from crawler.core.phrase import listed, say
from crawler.core.rolls import Roll
from crawler.engine.items import inventory
from crawler.engine.map import mapping
from crawler.engine.model.condition import FOREVER
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType
from crawler.world import grid, terrain


class Findable(NamedTuple):
    """Something that a search could find."""

    at: Pos
    kind: Literal["door", "cache", "trap", "magic"]
    difficulty: Difficulty


def trap_at(ctx: Context, at: Pos) -> TrapKind | None:
    """The trap here, unless it has been put out of action for good."""
    gone = ctx.here.safe_until.get(at) == FOREVER
    return None if gone else ctx.things.traps.get(ctx.site.place(at).trap)


def hidden_at(ctx: Context, at: Pos) -> list[Findable]:
    """What is still to be found at a cell. A secret door hides everything else there."""
    place = ctx.site.place(at)
    found = []
    if grid.cell(ctx.here.cells, at) == terrain.SECRET_DOOR:
        secret = place.door.secret if place.door else None
        return [Findable(at, "door", secret.difficulty if secret else "normal")]
    if place.hidden and not ctx.was_done(at, "cache"):
        found.append(Findable(at, "cache", place.hidden.difficulty))
    if (trap := trap_at(ctx, at)) and not mapping.note(ctx, at).trap:
        found.append(Findable(at, "magic" if trap.magical else "trap", trap.difficulty))
    return found


def reveal(ctx: Context, secret: Findable, finder: Creature, *rolls: Roll) -> None:
    """Put a find on the party's chart, and log it with the roll that found it, which is secret no longer."""
    cache = ctx.site.place(secret.at).hidden
    if secret.kind == "door":
        _reveal_door(ctx, secret.at, finder, rolls)
    elif secret.kind == "cache" and cache:
        _reveal_cache(ctx, secret.at, cache, finder, rolls)
    elif trap := trap_at(ctx, secret.at):
        _reveal_trap(ctx, secret.at, trap, finder, rolls)


def _reveal_door(ctx: Context, at: Pos, finder: Creature, rolls: Iterable[Roll]) -> None:
    grid.put(ctx.here.cells, at, terrain.FOUND_DOOR)
    mapping.record(ctx, [at], [])
    mapping.annotate(ctx, at).tested = True
    door = ctx.site.place(at).door
    text = door.secret.text if door and door.secret else ""
    ctx.emit(
        "search.door",
        event_type=EventType.SECRET_FOUND,
        rule="search.secret-door",
        rolls=rolls,
        tone="good",
        alert=True,
        who=finder.name,
        text=text,
    )


def _reveal_cache(ctx: Context, at: Pos, cache: Cache, finder: Creature, rolls: Iterable[Roll]) -> None:
    ctx.first_time(at, "cache")
    items = inventory.create_loot(ctx, cache.items)
    names = listed(inventory.names_of(ctx, items))
    ctx.emit(
        "search.cache",
        event_type=EventType.SECRET_FOUND,
        rule="search.area",
        rolls=rolls,
        tone="good",
        alert=True,
        who=finder.name,
        text=cache.text,
        items=names,
    )
    for item in items:
        inventory.put_down(ctx, at, item)
    known = mapping.annotate(ctx, at)
    if not trap_at(ctx, at):
        known.tested = True
    known.pile = inventory.names_of(ctx, ctx.here.piles.get(at, []))
    known.visited = False


def _reveal_trap(ctx: Context, at: Pos, trap: TrapKind, finder: Creature, rolls: Iterable[Roll]) -> None:
    known = mapping.annotate(ctx, at)
    known.trap = "armed"
    known.trap_text = trap.mechanism
    known.firm = trap.trigger != "step"
    key, rule = ("search.magic", "trap.magic") if trap.magical else ("search.trap", "trap.find")
    trigger = say(f"trigger.{trap.trigger}")
    ctx.emit(
        key,
        rule=rule,
        rolls=rolls,
        tone="warning",
        alert=True,
        who=finder.name,
        what=trap.mechanism,
        trigger=trigger,
    )
