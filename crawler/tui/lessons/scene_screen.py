"""A scene of the rulebook: a small lesson that lies over whatever was open, and leaves it untouched."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.frontend.coach import Explanation
from crawler.frontend.talk import Talk
from crawler.session.scratch_game import ScratchSaver
from crawler.session.session import Session
from crawler.text import coaching
from crawler.text.catalogue import clean, t
from crawler.tui.input import keymap
from crawler.tui.lessons import cards, directions
from crawler.tui.lessons.cards import LessonCard, go_on
from crawler.tui.lessons.lesson_screen import LessonScreen
from crawler.tui.lessons.scene_numbers import NumbersMenu
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.list_screen import Entry, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

INDENT = "  "
WIDEST_CARD = 140
CARD_MARGINS = 10
"""Its border, its padding, a scroll bar and the indent."""


class LastCard(LessonCard):
    """Escape leaves the scene from here, as it does from the map."""

    def __init__(
        self, title: str, lines: list[Line], entries: list[Entry], leave: Callable[[], None]
    ) -> None:
        super().__init__(title, lines, entries)
        self.leave = leave

    def pressed(self, key: str) -> bool:
        if keymap.action_in("browsing", key) == "back":
            self.leave()
            return True
        return super().pressed(key)


class SceneScreen(LessonScreen):
    buttons = {"back": "scene.leave", "coach": "scene.numbers"}

    def __init__(self, app: CrawlerApp, talk: Talk, session: Session) -> None:
        super().__init__(ScratchSaver(session, app.launch.save_dir / "scene"))
        self.talk = talk
        self.coach.heading = talk.heading

    def open(self, name: str) -> None:
        if name == "pause":
            self.leave()
        elif name == "save":
            self.message = styled(t("scene.not_saved"), "warning")
            self.draw()
        else:
            super().open(name)

    def obey(self, action: str) -> None:
        if action == "back":
            self.leave()
        elif action == "show" and isinstance(self.app.screen, LastCard):
            # One press too many must not start the scene again before its card has been read.
            return
        else:
            super().obey(action)

    def leave(self) -> None:
        while self in self.app.screen_stack:
            self.app.pop_screen()

    def _play(self, position: int | None = None) -> None:
        """Starts afresh, at another scene of the talk if one is given."""
        app = self.crawler
        try:
            if position is not None:
                self.talk.go_to(position)
            session = self.talk.start()
        except InputError as fault:
            app.report(fault)
            return
        self.leave()
        app.push_screen(SceneScreen(app, self.talk, session))

    def _steps_of_talk(self) -> list[Entry]:
        talk = self.talk
        entries = []
        if talk.upcoming:
            label = styled(t("scene.next", title=talk.upcoming.title))
            entries.append(Entry(label, [], partial(self._play, talk.position + 1), key="n"))
        if talk.position:
            label = styled(t("scene.previous", title=talk.files[talk.position - 1].title))
            entries.append(Entry(label, [], partial(self._play, talk.position - 1), key="p"))
        return entries

    def list_steps(self, at: int | None) -> None:
        ways_on = [*self._steps_of_talk(), Entry(styled(t("scene.back")), [], self.leave, key="b")]
        self.app.push_screen(NumbersMenu(self.talk, self._play, ways_on))

    def _show_explanation(self, explanation: Explanation) -> None:
        width = min(self.app.size.width, WIDEST_CARD) - CARD_MARGINS
        lines = _workings(explanation, width) + cards.prose(explanation.text, explanation.figures)
        title = clean(explanation.title)
        if self.suggestion or self.coach.has_more_to_say():
            self.app.push_screen(LessonCard(title, lines, [go_on(partial(self.call_later, self._catch_up))]))
            return
        entries = [entry for entry in self._steps_of_talk() if entry.key == "n"]
        if self.talk.numbers():
            entries.append(Entry(styled(t("scene.change")), [], partial(self.list_steps, None), key="c"))
        entries += [
            Entry(styled(t("scene.again")), [], self._play, key="a"),
            Entry(styled(t("scene.play_on")), [], lambda: None, key="o"),
            Entry(styled(t("scene.back")), styled(directions.key_name("back"), "key"), self.leave, key="b"),
        ]
        self.app.push_screen(LastCard(title, lines, entries, self.leave))

    def _show_farewell(self) -> None:
        """The last card has said all that there is to say."""


def _workings(explanation: Explanation, width: int) -> list[Line]:
    """Each event, with its rolls set in under it."""
    lines: list[Line] = []
    for text, is_roll in coaching.worked_out(explanation.events):
        if is_roll:
            lines += [[(INDENT, "plain"), *part] for part in spans.wrap(styled(text, "magic"), width)]
        else:
            lines.append(styled(text))
    return [*lines, []] if lines else []
