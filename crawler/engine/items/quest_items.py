"""The items that an adventure cannot do without, which are never sold unasked or carried off."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from crawler.content import effects as fx
from crawler.content.adventure import Choice, DoorOrChest
from crawler.content.requirements import Requirement
from crawler.engine.model.context import Context
from crawler.engine.town import facilities


def kinds_asked_for(part: object) -> Iterator[str]:
    """The items that the locks, choices, answers and tests in a part of an adventure ask for."""
    match part:
        case DoorOrChest():
            yield part.key
        case Choice() | fx.Answer():
            yield part.needs
    if isinstance(part, Requirement):
        yield part.carrying
    if isinstance(part, Struct):
        part = astuple(part)
    elif isinstance(part, dict):
        part = list(part.values())
    if isinstance(part, list | tuple):
        for inner in part:
            yield from kinds_asked_for(inner)


def is_needed(ctx: Context, kind_id: str) -> bool:
    """Whether something in the adventure asks for it, and the town has no more to offer."""
    if kind_id in ctx.state.luggage.needed:
        return True
    if ctx.kinds_asked_for is None:
        ctx.kinds_asked_for = set(kinds_asked_for(ctx.adventure))
    if kind_id not in ctx.kinds_asked_for:
        return False
    kind = ctx.things.items[kind_id]
    return kind.bulk != "coin" and not kind.plentiful and not facilities.sells(ctx, kind_id)
