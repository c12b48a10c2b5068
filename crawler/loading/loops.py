"""Tables that lead back to themselves, and triggers that set each other off without end."""

from collections.abc import Iterator
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter

from crawler.content import effects as fx
from crawler.content import limits
from crawler.content.adventure import Adventure, Trigger
from crawler.content.pack import Pack
from crawler.content.requirements import Requirement, as_requirement
from crawler.loading import nested_records
from crawler.loading.faults import Complaints, Key
from crawler.text.catalogue import t


def table_graph(things: Pack) -> dict[str, list[str]]:
    """For each table, the tables that its lines name."""
    return {
        name: [lot.kind for lot in fx.with_retinues(lines) if lot.kind in things.tables]
        for name, lines in things.tables.items()
    }


def check_tables(pack: Pack, things: Pack) -> Complaints:
    """Blames a loop among all the `things` on the first of its tables that is in this pack."""
    try:
        TopologicalSorter(table_graph(things)).prepare()
    except CycleError as error:
        loop = error.args[1]
        if own := [name for name in loop if name in pack.tables]:
            yield ("tables", own[0]), t("too_much.table_loop", loop=" > ".join(reversed(loop)))


def check_triggers(adventure: Adventure) -> Complaints:
    triggers = dict(nested_records.find_all(Trigger, adventure.levels, ("levels",)))
    for key, trigger in triggers.items():
        if trigger.on == "flag" and not trigger.is_conditional:
            yield key, t("bad_trigger.no_flag")
    causes = _causes(triggers)
    if last := _end_of_long_chain(causes, triggers):
        yield last, t("too_much.trigger_chain", most=limits.TRIGGER_CHAIN)
    elif first := _start_of_endless_loop(causes, triggers):
        yield first, t("too_much.trigger_loop")


def _causes(triggers: dict[Key, Trigger]) -> dict[Key, set[Key]]:
    """The graph of what sets off what. A node is a trigger's key, `("set", flag)` or `("clear", flag)`."""
    causes: dict[Key, set[Key]] = {}
    for key, trigger in triggers.items():
        for effect in _at_once(trigger.effects):
            if isinstance(effect, fx.SetFlag):
                causes.setdefault(("set", effect.flag), set()).add(key)
            elif isinstance(effect, fx.ClearFlag):
                causes.setdefault(("clear", effect.flag), set()).add(key)
        if trigger.on == "flag":
            causes[key] = set(_changes_awaited(trigger))
    return causes


def _at_once(effects: list[fx.Effect]) -> Iterator[fx.Effect]:
    """Every effect but those behind a timer. Triggers may take turns for ever, if time passes between."""
    for effect in effects:
        yield effect
        if not isinstance(effect, fx.Timer):
            for _, inner in fx.branches(effect):
                yield from _at_once(inner)


def _changes_awaited(test: Requirement, wanted: str = "set", unwanted: str = "clear") -> Iterator[Key]:
    """The changes to flags that could make a requirement hold."""
    yield wanted, test.flag
    yield unwanted, test.unless
    for part in (*test.all_of, *test.any_of):
        yield from _changes_awaited(as_requirement(part), wanted, unwanted)
    if test.negated is not None:
        yield from _changes_awaited(as_requirement(test.negated), unwanted, wanted)


def _end_of_long_chain(causes: dict[Key, set[Key]], triggers: dict[Key, Trigger]) -> Key | None:
    sorter = TopologicalSorter(causes)
    # The sorter still gives every node that is not behind a loop.
    with suppress(CycleError):
        sorter.prepare()
    chain_length: dict[Key, int] = {}
    while ready := sorter.get_ready():
        for node in ready:
            chain_length[node] = max((chain_length[cause] for cause in causes.get(node, ())), default=0)
            if node in triggers:
                chain_length[node] += 1
            if chain_length[node] > limits.TRIGGER_CHAIN:
                return node
        sorter.done(*ready)
    return None


def _start_of_endless_loop(causes: dict[Key, set[Key]], triggers: dict[Key, Trigger]) -> Key | None:
    fire_once = {key for key, trigger in triggers.items() if trigger.once}
    try:
        TopologicalSorter({node: its_causes - fire_once for node, its_causes in causes.items()}).prepare()
    except CycleError as error:
        loop: list[Key] = error.args[1]
        return min(node for node in loop if node in triggers)
    return None
