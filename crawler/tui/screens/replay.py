"""Watching a saved game's commands played again."""

from textual import events

from crawler.core.errors import InputError
from crawler.session.session import Session
from crawler.text.catalogue import t
from crawler.tui import keymap, spans
from crawler.tui.screens.board import Board
from crawler.tui.screens.log import LogScreen

PAUSES = (2.0, 1.0, 0.5, 0.2, 0.05)
"""Seconds between commands, slowest first."""


class ReplayScreen(Board):
    def __init__(self, session: Session, journal: list[str]) -> None:
        super().__init__(session)
        self.total, self.replies = len(journal), session.follow(journal)
        self.fresh, self.speed, self.paused = len(session.log), 2, False

    def on_mount(self) -> None:
        self.set_timer(PAUSES[self.speed], self._tick)

    def _tick(self) -> None:
        if not self.paused and self.app.screen is self:
            self._step()
        self.set_timer(PAUSES[self.speed], self._tick)

    def _step(self) -> None:
        try:
            reply = next(self.replies, None)
        except InputError as fault:
            self.crawler.report(fault)
            return
        if reply:
            self.fresh = len(reply.events)
            self.take_in()
            self.draw()

    def draw(self) -> None:
        self.draw_board(self.fresh)
        self.draw_line("prompt", [(t("hud.replay", n=len(self.session.journal), total=self.total), "prose")])
        self.draw_line("footer", spans.hints(t("hint.replay")))

    def on_key(self, event: events.Key) -> None:
        key = keymap.name_of(event)
        if key == "space":
            self.paused = not self.paused
        elif key == "right":
            self.paused = True
            self._step()
        elif key in ("+", "=", "-"):
            self.speed = max(0, min(len(PAUSES) - 1, self.speed + (-1 if key == "-" else 1)))
        elif key in keymap.keys_for("log"):
            self.app.push_screen(LogScreen(self.session))
        elif key in ("escape", "q"):
            self.app.exit()
