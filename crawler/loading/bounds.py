"""What is well formed, and yet too much: huge numbers, and tables and triggers without end."""

from collections.abc import Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from typing import Any

from msgspec import Struct
from msgspec.structs import astuple

from crawler.content import effects as fx
from crawler.content import limits
from crawler.content.adventure import Adventure, Trigger
from crawler.content.effects import lots
from crawler.content.things import Pack
from crawler.loading.positions import Key

Faults = Iterator[tuple[Key, str]]


def numbers(value: Any, key: Key = ()) -> Faults:
    if isinstance(value, dict | list):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if not isinstance(inner, str):
                yield from numbers(inner, (*key, name))
    elif isinstance(value, int | float) and not abs(value) <= limits.NUMBER and key[:1] != ("rules",):
        yield key, f"a number may be at most {limits.NUMBER:,}"


def parts(value: Any, key: Key) -> Iterator[tuple[Key, Any]]:
    """Every record inside a value, with its key."""
    if isinstance(value, Struct):
        yield key, value
        value = dict(zip(value.__struct_encode_fields__, astuple(value), strict=True))
    for name, inner in (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    ):
        if inner and not isinstance(inner, str | int | tuple):
            yield from parts(inner, (*key, name))


def table_graph(things: Pack) -> dict[str, list[str]]:
    """For each table, the tables that its lines name."""
    return {
        name: [lot.kind for lot in lots(lines) if lot.kind in things.tables]
        for name, lines in things.tables.items()
    }


def looping_tables(pack: Pack, things: Pack) -> Faults:
    try:
        TopologicalSorter(table_graph(things)).prepare()
    except CycleError as loop:
        names = loop.args[1]
        for name in [name for name in names if name in pack.tables][:1]:
            yield ("tables", name), f"a table may not lead back to itself: {' > '.join(reversed(names))}"


def trigger_chains(adventure: Adventure) -> Faults:
    """One trigger sets off another by setting or clearing its flag."""
    triggers = {key: part for key, part in parts(adventure.levels, ("levels",)) if isinstance(part, Trigger)}
    causes: dict[Key, set[Key]] = {}
    for key, trigger in triggers.items():
        if trigger.on == "flag" and not trigger.flag and not trigger.unless:
            yield key, "a trigger on a flag needs `flag` or `unless`"
        for effect in fx.walk(trigger.effects):
            if isinstance(effect, fx.SetFlag | fx.ClearFlag):
                causes.setdefault(
                    ("set" if isinstance(effect, fx.SetFlag) else "clear", effect.flag), set()
                ).add(key)
        if trigger.on == "flag":
            causes[key] = {("set", trigger.flag), ("clear", trigger.unless)}
    yield from _too_long(causes, triggers)


def _too_long(causes: dict[Key, set[Key]], triggers: dict[Key, Trigger]) -> Faults:
    sorter, depth = TopologicalSorter(causes), dict[Key, int]()
    with suppress(CycleError):
        sorter.prepare()
    while ready := sorter.get_ready():
        for key in ready:
            depth[key] = max((depth[cause] for cause in causes.get(key, ())), default=0) + (key in triggers)
            if depth[key] > limits.TRIGGER_CHAIN:
                yield key, f"triggers may set each other off at most {limits.TRIGGER_CHAIN} in a row"
                return
        sorter.done(*ready)
    repeating = {
        key: {c for c in before if c not in triggers or not triggers[c].once}
        for key, before in causes.items()
    }
    try:
        TopologicalSorter(repeating).prepare()
    except CycleError as loop:
        first = min(key for key in loop.args[1] if key in triggers)
        yield first, "this trigger sets itself off again, without end: let one in the loop have `once = true`"
