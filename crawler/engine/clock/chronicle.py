"""The events that an expedition's journal is written from."""

from msgspec.structs import replace

from crawler.engine.model.context import Context
from crawler.engine.model.events import Event

ENDINGS = ("event.home.tally", "event.end.wiped")


def closes_an_expedition(events: list[Event]) -> bool:
    return any(event.phrase.key in ENDINGS for event in events)


def record(ctx: Context) -> None:
    """Keep what is worth telling of the last command. A very long trip loses its middle."""
    if ctx.state.home and not closes_an_expedition(ctx.events):
        return
    settings = ctx.tuning.town
    kept = ctx.state.chronicle
    wanted = tuple(f"event.{key}" for key in settings.journal)
    kept += [
        replace(event, rolls=[])
        for event in ctx.events
        if event.phrase.key.startswith(wanted) and not event.secret
    ]
    half = settings.journal_length // 2
    del kept[half : max(0, len(kept) - half)]
