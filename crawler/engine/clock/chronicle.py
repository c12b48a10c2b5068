"""The events that an expedition's journal is written from."""

from msgspec.structs import replace

from crawler.engine.model.context import Context
from crawler.engine.model.events import Event, EventType


def closes_an_expedition(events: list[Event]) -> bool:
    return any(event.type in (EventType.CAME_HOME, EventType.PARTY_WIPED) for event in events)


def record(ctx: Context) -> None:
    """Keep what is worth telling of the last command. A very long trip loses its middle."""
    if ctx.state.home and not closes_an_expedition(ctx.events):
        return
    settings = ctx.tuning.town
    kept = ctx.state.chronicle
    # The journal needs only the words.
    kept += [
        replace(event, rolls=[], type=EventType.OTHER)
        for event in ctx.events
        if event.is_listed(settings.journal) and not event.secret
    ]
    half = settings.journal_length // 2
    del kept[half : max(0, len(kept) - half)]
