"""A whole game from its first moment, with every roll worked out."""

from collections.abc import Callable, Iterator
from itertools import groupby

from crawler.core.clock import DAY
from crawler.documents import journal, sheets
from crawler.documents.document import (
    Block,
    Document,
    DocumentItem,
    Group,
    Heading,
    ItemList,
    Paragraph,
    Table,
)
from crawler.documents.rulebook import Book
from crawler.engine.model.context import Context
from crawler.engine.model.events import Event
from crawler.engine.town import facilities
from crawler.session import log
from crawler.session.playback import Playback
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import sentence, t

LONGEST_TABLE = 13
"""Rows. A longer one, such as a price list, is left to the rulebook."""

ChapteredEvents = list[tuple[str, Event]]
"""Events, each with the title of its chapter."""


def _chapter_title(ctx: Context, chapter: int) -> str:
    if chapter == log.TOWN:
        return t("transcript.town", town=facilities.name(ctx))
    if chapter == log.UNKNOWN_CHAPTER:
        return t("transcript.latest")
    return t("transcript.expedition", n=chapter)


def best_log(saved: Session, run: Callable[[Iterator[float]], object] = list) -> log.Log:
    """The fullest log to be had. A save of format 1 or 2 kept only its end, so the game is played again.

    `run` is given the steps of that to go through, each of which tells the share done.
    """
    if saved.full_log.whole:
        return saved.full_log
    playback = Playback(saved, saved.commands, rewindable=False)
    run(playback.play_to_the_end())
    return playback.session.full_log if playback.reaches(saved) else saved.full_log


def _item(event: Event) -> DocumentItem:
    text = sentence(event.phrase)
    if event.secret:
        text = t("transcript.secret", text=text)
    rolls = [formatting.roll_in_full(roll) for roll in event.rolls]
    return DocumentItem(text, formatting.hour(event.clock), rolls, event.tone, event.rule)


def _chapters(events: ChapteredEvents) -> Iterator[Block]:
    for chapter, pairs in groupby(events, key=lambda pair: pair[0]):
        yield Heading(chapter)
        for day, of_the_day in groupby((event for _, event in pairs), key=lambda event: event.clock // DAY):
            yield Heading(t("journal.day", n=day + 1), 3)
            yield ItemList(list(map(_item, of_the_day)), "log")


def _rules_cited(ctx: Context, events: ChapteredEvents) -> list[Block]:
    cited = {event.rule for _, event in events}
    cited |= {roll.check.rule for _, event in events for roll in event.rolls}
    book = Book.of_game(ctx).pages
    rules = [book[name] for name in sorted(cited & set(book))]
    blocks: list[Block] = []
    for rule in rules:
        blocks.append(
            ItemList([DocumentItem(rule.text, t("transcript.rule", title=rule.title, id=rule.id))], "terms")
        )
        blocks += [Table(grid.columns, grid.rows) for grid in rule.tables if len(grid.rows) <= LONGEST_TABLE]
    return [Heading(t("transcript.rules")), Group("columns", blocks)] if blocks else []


def document(saved: Session) -> Document:
    ctx = saved.ctx
    state = ctx.state
    time = formatting.time_of_day(state.clock)
    blocks: list[Block] = [
        Paragraph(
            t("transcript.about", rules=ctx.rules.tables.name, n=len(saved.commands), time=time), "aside"
        ),
        *sheets.assistance(saved),
    ]
    if saved.referee:
        blocks.append(Paragraph(t("transcript.referee"), "notice"))
    shortfall = ""
    record = best_log(saved)
    events = [
        (_chapter_title(ctx, entry.chapter), entry.event)
        for entry in record.entries()
        if saved.referee or not entry.event.secret
    ]
    if not record.whole:
        shortfall = t("transcript.partial", n=len(events))
        blocks.append(Paragraph(shortfall, "notice"))
    if living := [who for who in state.party if not who.death]:
        blocks += [Heading(t("transcript.party")), journal.roll_call(ctx, living)]
    blocks += _chapters(events)
    if dead := [who for who in (*state.fallen, *state.party) if who.death]:
        obituaries = [DocumentItem(" ".join(journal.obituary(ctx, who))) for who in dead]
        blocks += [Heading(t("journal.dead")), ItemList(obituaries)]
    blocks += _rules_cited(ctx, events)
    return Document(t("transcript.title", adventure=ctx.adventure.title), blocks, "transcript", shortfall)
