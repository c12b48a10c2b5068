"""A whole game from its first moment, with every roll worked out."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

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
from crawler.session.stages import Stages, result_of
from crawler.text import formatting
from crawler.text.catalogue import sentence, t

LONGEST_TABLE = 13
"""Rows. A longer one, such as a price list, is left to the rulebook."""


class _Told(NamedTuple):
    chapter: str
    event: Event
    item: DocumentItem


def _chapter_title(ctx: Context, chapter: int) -> str:
    if chapter == log.TOWN:
        return t("transcript.town", town=facilities.name(ctx))
    if chapter == log.UNKNOWN_CHAPTER:
        return t("transcript.latest")
    return t("transcript.expedition", n=chapter)


def best_log(saved: Session) -> Stages[log.Log]:
    """The fullest log to be had. A save of format 1 or 2 kept only its end, so the game is played again."""
    if saved.full_log.whole:
        return saved.full_log
    playback = Playback(saved, saved.commands, rewindable=False)
    yield from playback.play_to_the_end()
    return playback.session.full_log if playback.reaches(saved) else saved.full_log


def _item(event: Event) -> DocumentItem:
    text = sentence(event.phrase)
    if event.secret:
        text = t("transcript.secret", text=text)
    rolls = [formatting.roll_in_full(roll) for roll in event.rolls]
    return DocumentItem(text, formatting.hour(event.clock), rolls, event.tone, event.rule)


def _put_into_words(saved: Session, record: log.Log) -> Stages[list[_Told]]:
    told = []
    for done, entry in enumerate(record.entries(), 1):
        if saved.referee or not entry.event.secret:
            told.append(_Told(_chapter_title(saved.ctx, entry.chapter), entry.event, _item(entry.event)))
        yield done / len(record.lines)
    return told


def _chapters(told: list[_Told]) -> Iterator[Block]:
    for chapter, of_the_chapter in groupby(told, key=lambda each: each.chapter):
        yield Heading(chapter)
        for day, of_the_day in groupby(of_the_chapter, key=lambda each: each.event.clock // DAY):
            yield Heading(t("journal.day", n=day + 1), 3)
            yield ItemList([each.item for each in of_the_day], "log")


def _rules_cited(ctx: Context, told: list[_Told]) -> list[Block]:
    cited = {each.event.rule for each in told}
    cited |= {roll.check.rule for each in told for roll in each.event.rolls}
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
    return result_of(by_stages(saved))


def by_stages(saved: Session) -> Stages[Document]:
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
    record = yield from best_log(saved)
    words = _put_into_words(saved, record)
    # After a replay, which takes a hundred times as long, the count does not begin again.
    told = (yield from words) if saved.full_log.whole else result_of(words)
    if not record.whole:
        shortfall = t("transcript.partial", n=len(told))
        blocks.append(Paragraph(shortfall, "notice"))
    if living := [who for who in state.party if not who.death]:
        blocks += [Heading(t("transcript.party")), journal.roll_call(ctx, living)]
    blocks += _chapters(told)
    if dead := [who for who in (*state.fallen, *state.party) if who.death]:
        obituaries = [DocumentItem(" ".join(journal.obituary(ctx, who))) for who in dead]
        blocks += [Heading(t("journal.dead")), ItemList(obituaries)]
    blocks += _rules_cited(ctx, told)
    return Document(t("transcript.title", adventure=ctx.adventure.title), blocks, "transcript", shortfall)
