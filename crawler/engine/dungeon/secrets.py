"""What is hidden at a cell, and what the party learns by finding it."""

from typing import Literal, NamedTuple

from crawler.content.effects import Difficulty
from crawler.content.things import TrapKind
from crawler.core.geometry import Pos
from crawler.core.phrase import listed, say
from crawler.core.rolls import Roll
from crawler.engine.items import inventory
from crawler.engine.map import mapping
from crawler.engine.model.condition import FOREVER
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.world import grid


class Secret(NamedTuple):
    at: Pos
    kind: Literal["door", "cache", "trap", "magic"]
    difficulty: Difficulty


def trap_at(ctx: Context, at: Pos) -> TrapKind | None:
    """The trap here, unless it has been put out of action for good."""
    gone = ctx.here.safe_until.get(at) == FOREVER
    return None if gone else ctx.things.traps.get(ctx.site.place(at).trap)


def hidden_at(ctx: Context, at: Pos) -> list[Secret]:
    place = ctx.site.place(at)
    found = []
    if grid.cell(ctx.here.cells, at) == grid.SECRET_DOOR:
        secret = place.door.secret if place.door else None
        return [Secret(at, "door", secret.difficulty if secret else "normal")]
    if place.hidden and not ctx.was_done(at, "cache"):
        found.append(Secret(at, "cache", place.hidden.difficulty))
    if (trap := trap_at(ctx, at)) and not mapping.note(ctx, at).trap:
        found.append(Secret(at, "magic" if trap.magical else "trap", trap.difficulty))
    return found


def reveal(ctx: Context, secret: Secret, finder: Creature, *rolls: Roll) -> None:
    """A roll that found something is a secret no longer."""
    at, place, who = secret.at, ctx.site.place(secret.at), finder.name
    if secret.kind == "door":
        grid.put(ctx.here.cells, at, grid.FOUND_DOOR)
        mapping.record(ctx, [at], [])
        mapping.annotate(ctx, at).tested = True
        text = place.door.secret.text if place.door and place.door.secret else ""
        ctx.emit("search.door", "search.secret-door", rolls, "good", True, who=who, text=text)
    elif secret.kind == "cache" and place.hidden:
        ctx.first_time(at, "cache")
        items = inventory.conjure(ctx, place.hidden.items)
        names = listed(inventory.names_of(ctx, items))
        ctx.emit(
            "search.cache", "search.area", rolls, "good", True, who=who, text=place.hidden.text, items=names
        )
        for item in items:
            inventory.put_down(ctx, at, item)
        known = mapping.annotate(ctx, at)
        known.tested |= not trap_at(ctx, at)
        known.pile, known.visited = (
            inventory.names_of(ctx, ctx.here.piles.get(at, [])),
            False,
        )
    elif trap := trap_at(ctx, at):
        known = mapping.annotate(ctx, at)
        known.trap, known.trap_text = "armed", trap.mechanism
        known.firm = trap.trigger != "step"
        key, rule = ("search.magic", "trap.magic") if trap.magical else ("search.trap", "trap.find")
        trigger = say(f"trigger.{trap.trigger}")
        ctx.emit(key, rule, rolls, "warning", True, who=who, what=trap.mechanism, trigger=trigger)
