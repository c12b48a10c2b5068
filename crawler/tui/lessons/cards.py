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
from crawler.tui.input import keymap
from crawler.tui.input.mouse import RowList
from crawler.tui.lessons import directions
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, ListScreen, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


class LessonCard(Menu):
    """Hangs from the top of the screen, so that the log of what it explains stays in view."""

    def __init__(self, title: str, lines: Sequence[Line], entries: Sequence[Entry]) -> None:
        super().__init__(title, entries, "card")
        self.lines = lines

    def compose(self) -> ComposeResult:
        with Vertical(id="box", classes="frame"):
            with VerticalScroll(id="words", can_focus=False):
                yield Static(spans.rich(self.look, *self.lines))
            yield RowList(id="list")
            yield Static(id="detail")

    def choose(self, entry: Entry) -> None:
        """It stays open under a rule that is being read."""
        (ListScreen.choose if entry.local else Menu.choose)(self, entry)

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
    lines += [styled(odds, "magic") for odds in [coaching.odds_of(remark.events)] if odds]
    lines += [styled(t("coach.loaded"), "quiet")] * remark.loaded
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
            why = [styled(app.explain(fault), "warning")]
            broken = styled(t("new.broken"), "danger")
            entries.append(Entry(styled(clean(name)), broken, partial(app.report, fault), detail=why))
        else:
            lesson = found.lesson
            size = styled(t("coach.size", rules=schooling.rules_of(lesson), n=len(lesson.beats)), "quiet")
            about = [styled(clean(lesson.summary), "prose")]
            entries.append(Entry(styled(clean(lesson.title)), size, partial(begin, found), detail=about))
    if (saved := slots.latest_lesson(launch.save_dir)) and saved.header:
        resume = partial(app.begin, replace(launch, load=str(saved.path)))
        entries.append(Entry(styled(t("coach.carry_on", title=saved.header.lesson)), [], resume, key="c"))
    return Menu(t("coach.lessons"), entries, "opaque")
