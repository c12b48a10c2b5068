"""A whole game from its first moment, with every roll worked out."""

from collections.abc import Iterator
from itertools import groupby

from crawler.core.clock import DAY
from crawler.core.rolls import Roll, Term
from crawler.documents import journal, sheets
from crawler.documents.document import Block, Document, Group, Heading, Item, Items, Paragraph, Table
from crawler.documents.rulebook import Book
from crawler.engine.model.context import Context
from crawler.engine.model.events import Event
from crawler.engine.town import facilities
from crawler.session import log
from crawler.session.playback import Playback
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import sentence, t, words

LONGEST_TABLE = 13
"""Rows. A longer one, such as a price list, is left to the rulebook."""

Told = list[tuple[str, Event]]
"""Events, each with the title of its chapter."""


def _terms(terms: list[Term], signed: bool = True) -> list[str]:
    return [f"{term.value:{'+' if signed or n else ''}d} {words(term.label)}" for n, term in enumerate(terms)]


def worked(roll: Roll) -> str:
    """The whole working on one line: the dice, each term on both sides, the outcome and its odds."""
    check, parts = roll.check, []
    if roll.faces:
        faces = ", ".join(map(str, roll.faces))
        key = "working.lowest" if check.keep_lowest else "working.dice"
        parts.append(t(key, dice=formatting.notation(check), faces=faces))
    parts += _terms(check.bonus, signed=bool(parts)) + [f"x{check.times}"] * (check.times != 1)
    if len(parts) > 1 or len(roll.faces) > 1:
        parts.append(f"= {roll.total}")
    line = [t("transcript.roll", label=sentence(check.label), sum=" ".join(parts) or roll.total)]
    if check.goal != "none":
        needs = t(f"transcript.{check.goal}", n=check.needed)
        alone = len(check.target) == 1
        target = words(check.target[0].label) if alone else ", ".join(_terms(check.target, signed=False))
        line.append(f"{needs} ({target})." if target else f"{needs}.")
        line += [t("working.step", n=step.value, what=step.label) for step in check.steps]
        odds = formatting.percent(check.chance())
        line.append(t("working.passed" if roll.passed else "working.failed", odds=odds))
        if check.naturals and roll.faces[0] in (1, check.sides):
            line.append(t("working.natural", n=roll.faces[0]))
    return " ".join(line)


def _chapter_title(ctx: Context, chapter: int) -> str:
    if chapter == log.TOWN:
        return t("transcript.town", town=facilities.name(ctx))
    if chapter == log.UNKNOWN_CHAPTER:
        return t("transcript.latest")
    return t("transcript.expedition", n=chapter)


def best_log(saved: Session) -> log.Log:
    """A save of format 1 or 2 kept only the end of its log. Playing it again may give the rest."""
    if saved.full_log.whole:
        return saved.full_log
    playback = Playback(saved, saved.journal, rewindable=False)
    playback.seek(playback.total)
    return playback.session.full_log if playback.reaches(saved) else saved.full_log


def _item(event: Event) -> Item:
    text = sentence(event.phrase)
    text = t("transcript.secret", text=text) if event.secret else text
    return Item(text, formatting.hour(event.clock), list(map(worked, event.rolls)), event.tone, event.rule)


def _account(told: Told) -> Iterator[Block]:
    for chapter, pairs in groupby(told, key=lambda pair: pair[0]):
        yield Heading(chapter)
        for day, events in groupby((event for _, event in pairs), key=lambda event: event.clock // DAY):
            yield Heading(t("journal.day", n=day + 1), 3)
            yield Items(list(map(_item, events)), "log")


def _rules_cited(ctx: Context, told: Told) -> list[Block]:
    cited = {event.rule for _, event in told} | {r.check.rule for _, event in told for r in event.rolls}
    book = Book.of_game(ctx).pages
    rules = [book[name] for name in sorted(cited & set(book))]
    blocks: list[Block] = []
    for rule in rules:
        blocks.append(Items([Item(rule.text, t("transcript.rule", title=rule.title, id=rule.id))], "terms"))
        blocks += [Table(grid.columns, grid.rows) for grid in rule.tables if len(grid.rows) <= LONGEST_TABLE]
    return [Heading(t("transcript.rules")), Group("columns", blocks)] if blocks else []


def document(saved: Session) -> Document:
    ctx, state = saved.ctx, saved.ctx.state
    time = formatting.time_of_day(state.clock)
    blocks: list[Block] = [
        Paragraph(
            t("transcript.about", rules=ctx.rules.tables.name, n=len(saved.journal), time=time), "aside"
        ),
        *sheets.assistance(saved),
    ]
    if saved.referee:
        blocks.append(Paragraph(t("transcript.referee"), "notice"))
    shortfall = ""
    record = best_log(saved)
    told = [
        (_chapter_title(ctx, entry.chapter), entry.event)
        for entry in record.entries()
        if saved.referee or not entry.event.secret
    ]
    if not record.whole:
        shortfall = t("transcript.partial", n=len(told))
        blocks.append(Paragraph(shortfall, "notice"))
    if living := [who for who in state.party if not who.death]:
        blocks += [Heading(t("transcript.party")), journal.roll_call(ctx, living)]
    blocks += _account(told)
    if dead := [who for who in (*state.fallen, *state.party) if who.death]:
        obituaries = [Item(" ".join(journal.obituary(ctx, who))) for who in dead]
        blocks += [Heading(t("journal.dead")), Items(obituaries)]
    blocks += _rules_cited(ctx, told)
    return Document(t("transcript.title", adventure=ctx.adventure.title), blocks, "transcript", shortfall)
