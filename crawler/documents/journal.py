"""An expedition's journal."""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from crawler.core.clock import DAY, span
from crawler.documents import as_markdown
from crawler.documents.document import Block, Document, DocumentItem, Heading, ItemList, Paragraph, bullets
from crawler.documents.exports import Export
from crawler.engine import view
from crawler.engine.clock import chronicle
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import Event
from crawler.engine.town import succession
from crawler.text import formatting
from crawler.text.catalogue import sentence, t

FOLDER = "journals"


def obituary(ctx: Context, who: Creature) -> list[str]:
    """The sentences that say what killed a character, where, and what warning they had."""
    death = who.death
    assert death
    time = formatting.time_of_day(death.clock)
    title = view.title_in_prose(ctx, who)
    lines = [t("ending.death", name=who.name, title=title, cause=death.cause, time=time)]
    if death.where:
        lines.append(t("ending.where", where=death.where))
    lines.append(t("ending.clue", text=death.clue) if death.clue else t("ending.no_clue"))
    return lines


def roll_call(ctx: Context, party: list[Creature]) -> ItemList:
    return bullets([t("journal.member", name=who.name, title=view.title_in_prose(ctx, who)) for who in party])


def _day_by_day(events: list[Event]) -> Iterator[Block]:
    for day, of_the_day in groupby(events, key=lambda event: event.clock // DAY):
        yield Heading(t("journal.day", n=day + 1), 3)
        entries = [
            DocumentItem(sentence(event.phrase), formatting.hour(event.clock), tone=event.tone)
            for event in of_the_day
        ]
        yield ItemList(entries, "log")


def document(ctx: Context) -> Document:
    """The journal of the expedition under way, or else of the last one."""
    state = ctx.state
    dead = succession.latest_dead(ctx)
    blocks: list[Block] = [
        Paragraph(t("journal.set_out", time=formatting.time_of_day(state.set_out))),
        Heading(t("journal.party")),
        roll_call(ctx, [*(who for who in state.party if not who.death), *dead]),
        Heading(t("journal.account")),
        *_day_by_day(state.chronicle),
    ]
    if tally := state.tally:
        figures = [
            t("journal.away", time=span(tally.seconds)),
            t("journal.treasure", n=tally.treasure),
            t("journal.foes", n=tally.foes),
        ]
        if tally.deeds:
            figures.append(t("journal.deeds", n=tally.deeds))
        for row in tally.rows:
            progress = t("home.gained" if row.gained else "home.row", xp=row.xp, level=row.level)
            figures.append(f"{row.name}: {progress}")
        blocks += [Heading(t("journal.tally")), bullets(figures)]
    if dead:
        blocks += [Heading(t("journal.dead")), bullets([" ".join(obituary(ctx, who)) for who in dead])]
    return Document(t("journal.title", adventure=ctx.adventure.title, n=state.expeditions), blocks)


def markdown(ctx: Context) -> str:
    return as_markdown.render(document(ctx))


def _export(ctx: Context, save: Path, text: str = "") -> Export:
    path = save.parent / FOLDER / t("journal.file", game=save.stem, n=ctx.state.expeditions)
    return Export(path, text, path.stem)


def find(ctx: Context, save: Path) -> Path | None:
    """The file that the latest expedition's journal went to, if it has been written."""
    return _export(ctx, save).last_written()


def keep(ctx: Context, events: list[Event], save: Path) -> None:
    """Writes the journal if these events have ended an expedition. If its name is taken, it gets another."""
    if chronicle.closes_an_expedition(events):
        _export(ctx, save, markdown(ctx)).under_spare_name().write_among_saves()
