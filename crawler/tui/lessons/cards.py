"""What the coach says at length, and the choice of lessons."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.widgets import Static

from crawler.core.phrase import Word
from crawler.frontend import new_game
from crawler.frontend.coach import Explanation
from crawler.frontend.new_game import InstalledLesson, Unplayable
from crawler.session import slots
from crawler.text import coaching
from crawler.text.catalogue import clean, sentence, t
from crawler.tui.input import keymap
from crawler.tui.lessons import directions
from crawler.tui.start.new_game import unplayable_entry
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, ListScreen, styled
from crawler.tui.widgets.row_list import RowList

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
        if entry.local:
            ListScreen.choose(self, entry)
        else:
            super().choose(entry)

    def pressed(self, key: str) -> bool:
        action = keymap.action_in("browsing", key)
        if action == "page_up":
            self.query_one("#words").scroll_page_up(animate=False)
        elif action == "page_down":
            self.query_one("#words").scroll_page_down(animate=False)
        elif action == "back" or key == "space":
            self.choose(self.rows[0])
        else:
            return False
        return True


def go_on(then: Callable[[], object] = lambda: None) -> Entry:
    return Entry([(f"{directions.key_name('choose')} ", "bold key"), (t("coach.go_on"), "plain")], [], then)


def prose(text: str, figures: Mapping[str, Word]) -> list[Line]:
    lines: list[Line] = []
    for paragraph in coaching.paragraphs(text):
        if lines:
            lines.append([])
        lines.append(directions.worded(paragraph, figures, "prose"))
    return lines


def explanation_lines(explanation: Explanation) -> list[Line]:
    """What really happened, with its dice, and then what the coach says of it."""
    lines = [
        [(sentence(event.phrase), "plain"), (f" {coaching.dice_of(event)}", "magic")]
        for event in explanation.events
    ]
    lines += [styled(note, "magic") for note in explanation.notes]
    if explanation.dice_were_loaded:
        lines.append(styled(t("coach.loaded"), "quiet"))
    if lines:
        lines.append([])
    return lines + prose(explanation.text, explanation.figures)


def lesson_menu(app: CrawlerApp) -> Menu:
    launch = replace(app.launch, load=None, quick=False, rules=None)

    def begin(lesson: InstalledLesson) -> None:
        app.play(launch, lesson.start())

    entries = []
    for lesson in new_game.installed_lessons():
        if isinstance(lesson, Unplayable):
            entries.append(unplayable_entry(app, lesson))
        else:
            size = styled(lesson.size, "quiet")
            about = [styled(clean(lesson.summary), "prose")]
            entries.append(Entry(styled(clean(lesson.title)), size, partial(begin, lesson), detail=about))
    if (saved := slots.latest_lesson(launch.save_dir)) and saved.header:
        resume = partial(app.begin, replace(launch, load=str(saved.path)))
        entries.append(Entry(styled(t("coach.carry_on", title=saved.header.lesson)), [], resume, key="c"))
    return Menu(t("coach.lessons"), entries, "opaque")


def open_lessons(app: CrawlerApp) -> None:
    app.push_screen(lesson_menu(app))
