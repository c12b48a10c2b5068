"""The parts of a screen that answer to the mouse: hints, rows and tabs."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.geometry import Offset
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input, OptionList

from crawler.text.catalogue import clean
from crawler.tui.input import keymap
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line

if TYPE_CHECKING:
    from crawler.core.geometry import Pos
    from crawler.tui.app import CrawlerApp
    from crawler.tui.widgets.map_view import MapView

Wheel = events.MouseScrollUp | events.MouseScrollDown

_KEY_NAMES = {short: key for key, short in keymap.SHORT_NAMES.items()} | {"Arrows": "right", "Type": ""}
WHEEL_CELLS = 3


def key_in(hints: str, column: int) -> str:
    """The key of the hint at a column. Where it has several, the one pointed at, or else the last."""
    for hint in re.finditer(r"\S+(?: \S+)*", hints):
        start = cell_len(hints[: hint.start()])
        if not start <= column < start + cell_len(hint[0]):
            continue
        key = ""
        for word in hint[0].split():
            if start > column or (key and len(word) > 1 and not word[0].isupper()):
                break
            key = word
            start += cell_len(word) + 1
        return key if len(key) == 1 else _KEY_NAMES.get(key, key.lower().replace("-", "+"))
    return ""


def hinted_key(widget: Widget | None, at: Offset) -> str:
    """Hints are read off the screen, so that a click always does what the footer says."""
    if widget is None or not (widget.has_class("hints") or widget.id == "footer"):
        return ""
    return key_in(widget.render_line(0).text, at.x - widget.content_region.x)


def turned(event: Wheel) -> int:
    """1 for a notch down, and -1 for a notch up."""
    return 1 if isinstance(event, events.MouseScrollDown) else -1


def pan(view: MapView, cursor: Pos, rows: Sequence[str], event: Wheel) -> Pos:
    """Scrolls a map, sideways with Shift or Ctrl, and returns the cursor that has gone with it."""
    by = turned(event) * WHEEL_CELLS
    dx, dy = (by, 0) if event.shift or event.ctrl else (0, by)
    x = max(0, min(len(rows[0]) - 1, cursor[0] + dx))
    y = max(0, min(len(rows) - 1, cursor[1] + dy))
    if view.corner:
        view.corner = (view.corner[0] + x - cursor[0], view.corner[1] + y - cursor[1])
    return x, y


def dial(box: Input, event: Wheel) -> None:
    """The wheel counts a number up or down."""
    if (text := box.value.strip() or "0").isdecimal():
        box.value = str(max(0, int(text) - turned(event)))


class RowList(OptionList):
    """Leaves to its screen what a click or a hover means."""

    class Pointed(Message):
        """`row` is None when the mouse is on no row."""

        def __init__(self, row: int | None, *, clicked: bool = False) -> None:
            super().__init__()
            self.row = row
            self.clicked = clicked

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        event.stop()
        self.post_message(self.Pointed(event.style.meta.get("option"), clicked=True))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.post_message(self.Pointed(event.style.meta.get("option")))

    def on_leave(self) -> None:
        self.post_message(self.Pointed(None))

    def on_resize(self) -> None:
        self.call_after_refresh(self.scroll_to_highlight)


class Tabs(Widget):
    """A line of tabs, whose names are cut as far as they must be to fit, and perhaps a line under it."""

    def __init__(self, turn_to: Callable[[int], object]) -> None:
        super().__init__(id="tabs", classes="caption")
        self.turn_to = turn_to
        self._names: list[str] = []
        self._chosen = 0
        self._beside: Line = []
        self._under: list[Line] = []

    @property
    def look(self) -> Look:
        return cast("CrawlerApp", self.app).look

    def show(self, names: Sequence[str], chosen: int, *under: Line, beside: Line | None = None) -> None:
        self._names = [clean(name) for name in names]
        self._chosen = chosen
        self._under = list(under)
        self._beside = beside or []
        self.refresh(layout=True)

    def _tabs(self) -> Line:
        widths = [cell_len(name) for name in self._names]
        room = self.size.width - spans.width_of(self._beside) - 2 * len(widths)
        longest = min(max(widths, default=0), 20)
        while longest > 2 and sum(min(width, longest) for width in widths) > room:
            longest -= 1
        return [
            (
                f" {spans.fit(self.look, name, min(width, longest))} ",
                "bold title on chosen" if n == self._chosen else "quiet",
            )
            for n, (name, width) in enumerate(zip(self._names, widths, strict=True))
        ]

    def render(self) -> Text:
        top = spans.clip(self.look, [*self._tabs(), *self._beside], self.size.width)
        return spans.rich(self.look, top, *self._under)

    def on_click(self, event: events.Click) -> None:
        """What stands beside the tabs is numbered after them."""
        edge = self.gutter.left
        for number, part in enumerate([*([tab] for tab in self._tabs()), self._beside]):
            edge += spans.width_of(part)
            if event.y == 0 and event.x < edge:
                self.turn_to(number)
                return

    def on_mouse_scroll_up(self) -> None:
        self.turn_to(max(0, self._chosen - 1))

    def on_mouse_scroll_down(self) -> None:
        self.turn_to(max(0, min(len(self._names) - 1, self._chosen + 1)))
