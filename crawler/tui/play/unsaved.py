"""Leaving a game that cannot be saved: the question, and another place to save."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.session import saving
from crawler.session.autosave import Autosaver
from crawler.text.catalogue import capital, t
from crawler.tui.play import export_files
from crawler.tui.theme import spans
from crawler.tui.widgets.dialogs import Menu, Notice, TextPrompt
from crawler.tui.widgets.list_screen import Entry, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

LONGEST_FOLDER = 400


class UnsavedMenu(Menu):
    """`leave` is what the player had asked for, and is done once the game is saved or given up."""

    def __init__(self, app: CrawlerApp, autosaver: Autosaver, leave: Callable[[], object]) -> None:
        self._app = app
        self._autosaver = autosaver
        self._leave = leave
        why = [styled(capital(app.explain(autosaver.failure)), "warning")] if autosaver.failure else []
        # A visitor in a browser is offered none of the host's folders.
        elsewhere = ("download", self._download) if app.is_web else ("elsewhere", self._ask_folder)
        choices = [
            ("try_again", lambda: app.leave_game(leave)),
            elsewhere,
            ("leave_anyway", self._give_up),
            ("stay", lambda: None),
        ]
        entries = [Entry(styled(t(f"saves.{name}")), [], act, detail=why) for name, act in choices]
        super().__init__(t("saves.failing"), entries)

    def _give_up(self) -> None:
        self._autosaver.give_up()
        self._leave()

    def _tell(self, text: str, then: Callable[[], object] | None = None) -> None:
        self._app.push_screen(Notice(t("saves.name"), spans.rich(self._app.look, styled(text, "good")), then))

    def _download(self) -> None:
        text = saving.to_toml(self._autosaver.session)
        self._tell(export_files.download(self._app, self._autosaver.path.name, text))

    def _ask_folder(self) -> None:
        self._app.push_screen(
            TextPrompt(t("saves.which_folder"), str(Path.home()), LONGEST_FOLDER, self._move)
        )

    def _move(self, folder: str) -> None:
        try:
            self._autosaver.move_to(folder)
        except InputError as fault:
            self._app.leave_game(self._leave)
            self._app.report(fault)
            return
        self._app.show_save_failure()
        self._tell(t("saves.moved", path=str(self._autosaver.path)), self._leave)
