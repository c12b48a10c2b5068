"""An expedition's journal, as Markdown."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from crawler.core.clock import DAY, span
from crawler.core.errors import InputError
from crawler.engine import chronicle, view
from crawler.engine.context import Context
from crawler.engine.events import Event
from crawler.engine.state import Creature
from crawler.engine.town import succession
from crawler.text import workings
from crawler.text.catalogue import clean, sentence, t

FOLDER = "journals"
_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]|^[-+=]")
_NUMBERED = re.compile(r"^(\d+)([.)])")


def _text(plain: str) -> str:
    """Whatever is in a name or a room's text, it stays text."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", plain.strip()))


def obituary(ctx: Context, who: Creature) -> list[str]:
    """What killed them, where, and what warning they had."""
    death = who.death
    assert death
    time, title = workings.time_of_day(death.clock), view.title_of(ctx, who)
    return [
        t("ending.death", name=who.name, title=title, cause=death.cause, time=time),
        *[t("ending.where", where=death.where)] * bool(death.where),
        t("ending.clue", text=death.clue) if death.clue else t("ending.no_clue"),
    ]


def _account(events: list[Event]) -> Iterator[str]:
    for day, told in groupby(events, key=lambda event: event.clock // DAY):
        yield from (f"### {t('journal.day', n=day + 1)}", "")
        yield from (f"- **{workings.hour(event.clock)}** {_text(sentence(event.phrase))}" for event in told)
        yield ""


def markdown(ctx: Context) -> str:
    """Of the expedition under way, or else the last."""
    state = ctx.state
    dead = succession.latest_dead(ctx)
    party = [*(who for who in state.party if not who.death), *dead]
    lines = [
        f"# {_text(t('journal.title', adventure=ctx.adventure.title, n=state.expeditions))}",
        "",
        t("journal.set_out", time=workings.time_of_day(state.set_out)),
        "",
        f"## {t('journal.party')}",
        "",
        *(f"- {_text(t('journal.member', name=who.name, title=view.title_of(ctx, who)))}" for who in party),
        "",
        f"## {t('journal.account')}",
        "",
        *_account(state.chronicle),
    ]
    if tally := state.tally:
        figures = [
            t("journal.away", time=span(tally.seconds)),
            t("journal.treasure", n=tally.treasure),
            t("journal.foes", n=tally.foes),
        ]
        figures += [
            f"{clean(row.name)}: {t('home.gained' if row.gained else 'home.row', xp=row.xp, level=row.level)}"
            for row in tally.rows
        ]
        lines += [f"## {t('journal.tally')}", "", *(f"- {_text(figure)}" for figure in figures), ""]
    if dead:
        lines += [
            f"## {t('journal.dead')}",
            "",
            *(f"- {_text(' '.join(obituary(ctx, who)))}" for who in dead),
            "",
        ]
    return "\n".join(lines)


def path_beside(save: Path, ctx: Context) -> Path:
    return save.parent / FOLDER / t("journal.file", game=save.stem, n=ctx.state.expeditions)


def keep(ctx: Context, events: list[Event], save: Path) -> None:
    """Write the journal, if these events have ended an expedition."""
    if chronicle.closes_an_expedition(events):
        path = path_beside(save, ctx)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(markdown(ctx), "utf-8")
        except OSError as fault:
            raise InputError(f"cannot write the journal {path}: {fault.strerror}") from None
