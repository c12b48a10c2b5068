"""Gathering a notebook for a save from before one was kept, out of its log and the state of its levels."""

from collections.abc import Iterator

from msgspec.structs import replace

from crawler.content import effects as fx
from crawler.content.adventure import text_now
from crawler.core.phrase import Word, say
from crawler.engine.model.band import BandMemory
from crawler.engine.model.context import Context
from crawler.engine.model.events import Event
from crawler.engine.model.notebook_state import Clue, Person, Spot
from crawler.engine.notebook import recording, spots


def gather(ctx: Context, log: list[Event]) -> None:
    """The levels know where things are, and the log when they were met, so the levels go first."""
    book = ctx.state.notebook
    _gather_people(ctx)
    for level in ctx.state.charts:
        if level in ctx.sites and not ctx.sites[level].outdoors:
            _gather_from_level(ctx, level)
    origins = dict(_origins(ctx))
    for event in [*ctx.state.chronicle, *log]:
        text = event.phrase.params.get("text")
        origin = origins.get(text) if isinstance(text, str) else None
        source, spot = origin or ("", Spot())
        if clue := recording.clue_in(ctx, event, replace(spot, clock=event.clock), source):
            recording.write_down(book, clue)
    for rumour in ctx.state.rumours:
        recording.write_down(book, Clue("rumour", rumour, say("notebook.source.meet_rumour")))


def _gather_people(ctx: Context) -> None:
    talks = (BandMemory.PARLEYING, BandMemory.PASSED_BY, BandMemory.TALKED_TO, BandMemory.ASKED_FOR_NEWS)
    for one in ctx.state.monsters:
        band = ctx.band(one.band)
        species = ctx.species(one)
        was_seen = band.remembers(BandMemory.KIND_DESCRIBED, one.kind)
        if was_seen and (species.speaks or species.topics) and any(map(band.remembers, talks)):
            # Where it is now may not be where the party met it.
            name = one.name if species.proper else say("name.the", name=one.name)
            ctx.state.notebook.people.setdefault(one.kind, Person(name, Spot(level=one.site)))


def _origins(ctx: Context) -> Iterator[tuple[str, tuple[Word, Spot]]]:
    """An old log has only the words. This finds whose they are, among the known people and features."""
    for kind, person in ctx.state.notebook.people.items():
        for topic in ctx.things.monsters[kind].topics:
            yield from ((text, (person.name, person.spot)) for text in _texts(topic.effects))
    for level, chart in ctx.state.charts.items():
        for at, note in chart.notes.items():
            if note.feature and (feature := ctx.sites[level].place(at).feature):
                origin = feature.as_a_cause, spots.on_level(ctx, level, at)
                for choice in feature.choices:
                    yield from ((text, origin) for text in _texts(choice.effects))


def _texts(effects: list[fx.Effect]) -> list[str]:
    return [effect.text for effect in fx.walk(effects) if isinstance(effect, fx.Message | fx.Ask)]


def _gather_from_level(ctx: Context, level: str) -> None:
    for at, done in ctx.state.sites[level].done.items():
        place = ctx.sites[level].place(at)
        spot = spots.on_level(ctx, level, at)
        spot.clock = 0
        found = []
        for thing, happening in ((place.room, "described"), (place.feature, "feature")):
            if thing and happening in done:
                # A text that a flag has changed is known only if the party has been back to see it.
                seen = [flag for flag in thing.after if f"{happening}:{flag}" in done]
                found.append(Clue("seen", text_now(thing, seen), thing.name, spot))
        if place.feature and place.feature.writing and "read" in done:
            source = say("name.the", name=place.feature.name)
            found.append(Clue("read", place.feature.writing.text, source, spot))
        if "masonry" in done:
            found.append(Clue("learnt", place.masonry, say("notebook.source.study_finds"), spot))
        for clue in found:
            if clue.text:
                recording.write_down(ctx.state.notebook, clue)
