"""What must hold at every decision. Each check raises `Broken`, with the invariant's name."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec
import tomli

from crawler.core.phrase import Phrase
from crawler.engine.game import verbs
from crawler.engine.model.condition import FOREVER
from crawler.engine.model.context import Context
from crawler.engine.model.events import Event
from crawler.session import restoring, saving
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import templates, words
from crawler.world import grid, terrain
from tests.support.soak.ledger import Ledger, holdings

WAYS_ON = {
    "explore": ("move", "stairs", "shed", "set_down", "rejoin", "swim", "climb", "dig"),
    "home": ("delve", "roam", "rest", "store"),
    "region": ("move", "shed", "drop", "stairs"),
}
"""Waiting and shuffling the pack are always legal, so they do not count as getting anywhere."""

_BLANK = re.compile(r"\{\w+(:[^{}]*)?\}")


class Broken(AssertionError):
    def __init__(self, invariant: str, detail: str) -> None:
        super().__init__(f"{invariant}: {detail}")
        self.invariant = invariant


def fingerprint(ctx: Context) -> bytes:
    return msgspec.msgpack.encode(ctx.state)


def check_unchanged(ctx: Context, before: bytes, by: object) -> None:
    if fingerprint(ctx) != before:
        raise Broken("no side effect", f"the state was changed by {by}")


def check_conserved(ledger: Ledger) -> None:
    if faults := list(ledger.faults()):
        raise Broken("conservation", "; ".join(faults))


def check_empty_handed(ctx: Context) -> None:
    """The ledger counts what the dead hold, so it would not miss things that nobody can reach any more."""
    state = ctx.state
    for who in (*state.party, *state.monsters, *state.fallen):
        if who.death and who.items:
            raise Broken("conservation", f"{who.name} is dead, and still holds {who.items}")


def check_clock(ctx: Context, before: int, events: list[Event]) -> None:
    """While a real die is awaited, events have been told that the state has yet to reach."""
    times = [before, *(event.clock for event in events)]
    times += [] if is_awaiting_a_die(ctx) else [ctx.state.clock]
    if times != sorted(times) or ctx.state.clock < before:
        raise Broken("clock", f"it ran backward: {times}, and is now {ctx.state.clock}")


def is_awaiting_a_die(ctx: Context) -> bool:
    return bool(ctx.state.pending and ctx.state.pending.mode() == "dice")


def check_state(ctx: Context) -> None:
    state = ctx.state
    if not state.pending and not state.ending:
        raise Broken("dead end", "the game goes on, but asks nothing")
    items = [item for items in holdings(state) for item in items]
    ids = [one.id for one in (*items, *state.party, *state.monsters, *state.fallen, *state.bands)]
    if len(set(ids)) < len(ids) or not 0 < min(ids) <= max(ids) <= state.last_id:
        wrong = [one for one, n in Counter(ids).items() if n > 1 or not 0 < one <= state.last_id]
        raise Broken("ids", f"{wrong} are shared, or were never given out")
    if state.bank < 0 or any(item.count < 1 for item in items):
        raise Broken("counts", f"a bank of {state.bank}, and {[item for item in items if item.count < 1]}")
    for who in (*state.party, *state.monsters):
        if who.death or who.away:
            continue
        if who.hp > who.max_hp or (who.hp <= 0 and _is_settled(ctx) and ctx.is_able(who)):
            raise Broken("hit points", f"{who.name} is alive with {who.hp} of {who.max_hp}")
        if who.is_hero and not ctx.on_a_map:
            continue
        if (glyph := grid.cell(state.sites[who.site].cells, who.at)) in terrain.SOLID:
            raise Broken("rock", f"{who.name} is inside {terrain.NAMES[glyph]} at {who.at} on {who.site}")


def _is_settled(ctx: Context) -> bool:
    return not ctx.state.deferring and not ctx.state.ledger and not is_awaiting_a_die(ctx)


def check_way_on(ctx: Context) -> None:
    wanted = WAYS_ON.get(ctx.state.pending.mode()) if ctx.state.pending else None
    kinds = verbs(ctx)
    forms = (form for verb in wanted or () if verb in kinds for form in kinds[verb].offers(ctx))
    if wanted and not any(form.allowed(ctx) for form in forms) and not _is_only_delayed(ctx):
        raise Broken("dead end", f"none of {', '.join(wanted)} can be done")


def _is_only_delayed(ctx: Context) -> bool:
    """Fires and most spells can be waited out."""
    return ctx.on_a_map and bool(ctx.here.fires or any(zone.until != FOREVER for zone in ctx.here.zones))


def phrases(value: Any) -> Iterator[Phrase]:
    if isinstance(value, Phrase):
        yield value
        value = list(value.params.values())
    elif isinstance(value, msgspec.Struct):
        value = msgspec.structs.astuple(value)
    for inner in value if isinstance(value, list | tuple) else ():
        if not isinstance(inner, int | str):
            yield from phrases(inner)


def check_words(said: Any) -> None:
    for phrase in phrases(said):
        if phrase.key not in templates():
            raise Broken("words", f"there is no text for {phrase.key}")
        if _BLANK.search(text := words(phrase)):
            raise Broken("words", f"{phrase.key} has an empty blank: {text}")


def check_events(events: list[Event]) -> None:
    check_words(events)
    for event in events:
        if not formatting.log_line(event) or not all(map(formatting.working, event.rolls)):
            raise Broken("words", f"{event.phrase.key} says nothing")
        try:
            msgspec.json.decode(msgspec.json.encode(event), type=Event)
        except msgspec.ValidationError as fault:
            raise Broken("save", f"{event.phrase.key} could not be loaded again: {fault}") from None


def reloaded(session: Session) -> Session:
    text = saving.to_toml(session)
    twin = restoring.from_snapshot(tomli.loads(text))
    check_same(session, twin, "on loading")
    return twin


def check_same(session: Session, twin: Session, when: str) -> None:
    ours, theirs = session.ctx.state, twin.ctx.state
    if differing := [name for name in ours.__struct_fields__ if getattr(ours, name) != getattr(theirs, name)]:
        raise Broken("save", f"a saved game differs {when} in {', '.join(differing)}")
