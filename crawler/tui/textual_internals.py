"""Uses of what is private in Textual and Rich: crash reports, direct drawing and the Unix driver.

`single_paint.py` has the only others. Check both whenever Textual's version changes.
"""

import errno
import os
import select
import sys
from collections.abc import Iterable, Iterator
from typing import Any, cast

from rich.color import ColorSystem
from rich.console import RenderableType
from textual import constants, events
from textual._compositor import CompositorUpdate
from textual._styles_cache import StylesCache
from textual._xterm_parser import _MAX_SEQUENCE_SEARCH_THRESHOLD, XTermParser
from textual.app import App
from textual.driver import Driver
from textual.message import Message
from textual.screen import Screen
from textual.strip import Strip

from crawler.tui.input.terminal_input import InputSplitter, Piece
from crawler.tui.single_paint import SinglePaintScreen
from crawler.tui.theme import terminal

READ_SIZE = 4096


class PatchedApp(App[None]):
    """Textual's app with the game's own driver, a short crash report, and colours left as they are."""

    def __init__(self) -> None:
        super().__init__()
        self.crashed = False
        self.detected_colours = self.console.color_system
        # `ColourFilter` fits the colours to the terminal, so Textual and Rich must leave them alone.
        self.no_color = False
        self.console._color_system = ColorSystem.TRUECOLOR
        # The game shows neither, and every screen would have to mount a widget for each.
        self._disable_tooltips = True
        self._disable_notifications = True

    def get_driver_class(self) -> type[Driver]:
        return _replacement_driver(super().get_driver_class())

    def panic(self, *renderables: RenderableType) -> None:
        """Every crash comes this way, and Textual sets a failing status for only some of them."""
        self.crashed = True
        super().panic(*renderables)

    def _fatal_error(self) -> None:
        """Textual's own report prints every local variable, which with a game among them takes a minute."""
        from rich.traceback import Traceback

        self.panic(Traceback())


class DirectUpdate(CompositorUpdate):
    """Goes to the terminal without a pass through the compositor. `render_segments` gives the text."""

    def write_over(self, screen: Screen[None]) -> None:
        screen.app._display(screen, cast("RenderableType", self))


def is_settled(screen: SinglePaintScreen) -> bool:
    """False while Textual is holding back its drawing, or is about to move the screen's widgets."""
    return screen.is_painted and not (screen.app._batch_count or screen._layout_required)


def lay_out_now(screen: Screen[None]) -> None:
    """Gives a screen's widgets their sizes without waiting for the next frame."""
    screen._refresh_layout()


def lines_of(screen: Screen[Any]) -> list[Strip]:
    return screen._compositor.render_strips()


def write_to_terminal(app: App[None], sequence: str) -> None:
    if app._driver:
        app._driver.write(sequence)


def forget_closed_screens() -> None:
    """This cache of Textual's holds on to all the lines of the last thousand widgets that were drawn."""
    StylesCache.get_inner_outer.cache_clear()


class PieceParser:
    """Textual's parser, which is never left waiting for the rest of a piece."""

    def __init__(self) -> None:
        self._parser = XTermParser()

    def messages(self, pieces: Iterable[Piece]) -> Iterator[Message]:
        for kind, characters in pieces:
            if kind == "text":
                yield events.Paste(characters)
            elif kind == "keys":
                yield from self._parser.feed(characters)
                yield from self._leftover_keys()
            elif self._can_parse(characters):
                yield from self._parser.feed(characters)
                self._leftover_keys()  # A sequence that it does not know is dropped.

    def _can_parse(self, sequence: str) -> bool:
        """The parser turns a long sequence into keys, and does not survive a key with a bad number."""
        if len(sequence) > _MAX_SEQUENCE_SEARCH_THRESHOLD:
            return False
        try:
            self._parser._parse_extended_key(sequence)
        except (ValueError, OverflowError):
            return False
        return True

    def _leftover_keys(self) -> list[Message]:
        """Has the parser time out now, and give up as keys whatever it still holds."""
        if self._parser._timeout_time is not None:
            self._parser._timeout_time = float("-inf")
        return list(self._parser.tick())


def _replacement_driver(driver_class: type[Driver]) -> type[Driver]:
    """The driver to use in place of Textual's choice. Those for Windows and a browser are kept."""
    if driver_class.__name__ != "LinuxDriver":
        return driver_class
    # It cannot be imported on Windows.
    from textual.drivers.linux_driver import LinuxDriver

    class UnixDriver(LinuxDriver):
        def start_application_mode(self) -> None:
            # Textual draws on stderr, which may have been sent to a file.
            self._file = terminal.Output()
            super().start_application_mode()  # type: ignore[no-untyped-call]

        def run_input_thread(self) -> None:
            assert sys.__stdin__
            splitter = InputSplitter(sys.__stdin__.encoding)
            parser = PieceParser()
            while not self.exit_event.is_set():
                ready, _, _ = select.select([self.fileno], [], [], constants.ESCAPE_DELAY)
                if not ready:
                    pieces = splitter.pause()
                elif data := self._read():
                    pieces = splitter.feed(data)
                else:
                    self._app.call_later(self._app.exit)
                    return
                for message in parser.messages(pieces):
                    self.process_message(message)

        def _read(self) -> bytes:
            """Empty once the terminal has closed, which some systems report as an error."""
            try:
                return os.read(self.fileno, READ_SIZE)
            except OSError as fault:
                if fault.errno != errno.EIO:
                    raise
                return b""

    return UnixDriver
