"""Telling a browser's page when text is wanted, so that a phone raises its keyboard then and only then."""

from textual.app import App
from textual.widgets import Input

from crawler.tui import textual_internals

TEXT_WANTED = 7701
"""The OSC code that `assets/web/keyboard.js` listens for."""


def follow_screens(app: App[None]) -> None:
    def report() -> None:
        wanted = "1" if app.screen.query(Input) else "0"
        textual_internals.write_to_terminal(app, f"\x1b]{TEXT_WANTED};{wanted}\a")

    # A screen that has just been opened has no widgets until it is drawn.
    app.screen_change_signal.subscribe(app, lambda screen: screen.call_after_refresh(report))
