"""The items that an adventure cannot do without, which are never sold unasked or carried off."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import astuple

from crawler.content import effects as fx
from crawler.content.adventure import Choice, DoorOrChest
from crawler.content.requirements import Requirement
from crawler.engine.model.context import Context
from crawler.engine.town import facilities


def kinds_asked_for(part: object) -> Iterator[str]:
    """The items that the locks, choices, answers and tests in a part of an adventure ask for."""
    waiting = [part]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Struct):
            yield from _asked_for_by(part)
            inside: Iterable[object] = astuple(part)
        elif isinstance(part, dict):
            inside = part.values()
        elif isinstance(part, list | tuple):
            inside = part
        else:
            continue
        # Most fields are empty or plain words, and are left out at once.
        waiting += [inner for inner in inside if inner and type(inner) is not str]


def _asked_for_by(part: Struct) -> Iterator[str]:
    match part:
        case DoorOrChest():
            yield part.key
        case Choice() | fx.Answer():
            yield part.needs
    if isinstance(part, Requirement):
        yield part.carrying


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
