"""What the coach says at length, and the choice of lessons."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Static

from crawler.authoring import lessons as lesson_files
from crawler.core.errors import InputError
from crawler.engine.model.lesson_state import Remark
from crawler.loading import lessons
from crawler.session import schooling, slots
from crawler.text import coaching
from crawler.text.catalogue import clean, sentence, t
from crawler.tui import directions, keymap, spans
from crawler.tui.screens.base import Entry, Listing, plain
from crawler.tui.screens.dialogs import Menu
from crawler.tui.screens.pointing import Rows
from crawler.tui.spans import Line

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


class Card(Menu):
    """Hangs from the top of the screen, so that the log of what it explains stays in view."""

    def __init__(self, title: str, lines: Sequence[Line], entries: Sequence[Entry]) -> None:
        super().__init__(title, entries, "card")
        self.lines = lines

    def compose(self) -> ComposeResult:
        with Vertical(id="box", classes="frame"):
            with VerticalScroll(id="words", can_focus=False):
                yield Static(spans.rich(self.look, *self.lines))
            yield Rows(id="list")
            yield Static(id="detail")

    def choose(self, entry: Entry) -> None:
        """It stays open under a rule that is being read."""
        (Listing.choose if entry.local else Menu.choose)(self, entry)

    def pressed(self, key: str) -> bool:
        words, action = self.query_one("#words"), keymap.action_in("browsing", key)
        if action in ("page_up", "page_down"):
            (words.scroll_page_up if action == "page_up" else words.scroll_page_down)(animate=False)
        elif action == "back" or key == "space":
            self.choose(self.rows[0])
        return action in ("page_up", "page_down", "back") or key == "space"


def go_on(then: Callable[[], object] = lambda: None) -> Entry:
    return Entry([(f"{directions.key_name('choose')} ", "bold key"), (t("coach.go_on"), "plain")], [], then)


def prose(remark: Remark) -> list[Line]:
    parts = [directions.worded(part, remark.figures, "prose") for part in coaching.paragraphs(remark.text)]
    return [line for part in parts for line in ([], part)][1:]


def evidence(remark: Remark) -> list[Line]:
    """What really happened, with its dice."""
    lines = [
        [(sentence(event.phrase), "plain"), (f" {coaching.dice_of(event)}", "magic")]
        for event in remark.events
    ]
    lines += [plain(odds, "magic") for odds in [coaching.odds_of(remark.events)] if odds]
    lines += [plain(t("coach.loaded"), "quiet")] * remark.loaded
    return [*lines, []] if lines else []


def lesson_menu(app: CrawlerApp) -> Menu:
    launch = replace(app.launch, load=None, quick=False, rules=None)

    def begin(found: lesson_files.LoadedLesson) -> None:
        session = schooling.start(*found)
        session.referee = launch.referee
        app.play(launch, session)

    entries = []
    for name in lessons.installed():
        try:
            found = lesson_files.load(name)
        except InputError as fault:
            why = [plain(app.explain(fault), "warning")]
            broken = plain(t("new.broken"), "danger")
            entries.append(Entry(plain(clean(name)), broken, partial(app.report, fault), detail=why))
        else:
            lesson = found.lesson
            size = plain(t("coach.size", rules=schooling.rules_of(lesson), n=len(lesson.beats)), "quiet")
            about = [plain(clean(lesson.summary), "prose")]
            entries.append(Entry(plain(clean(lesson.title)), size, partial(begin, found), detail=about))
    if (saved := slots.latest_lesson(launch.save_dir)) and saved.header:
        resume = partial(app.begin, replace(launch, load=str(saved.path)))
        entries.append(Entry(plain(t("coach.carry_on", title=saved.header.lesson)), [], resume, key="c"))
    return Menu(t("coach.lessons"), entries, "opaque")
