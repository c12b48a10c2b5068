"""A line of tabs, such as one for each member of the party."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, cast

from rich.cells import cell_len
from rich.text import Text
from textual import events
from textual.widget import Widget

from crawler.text.catalogue import clean
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

LONGEST_NAME = 20
SHORTEST_NAME = 2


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
        longest = min(max(widths, default=0), LONGEST_NAME)
        while longest > SHORTEST_NAME and sum(min(width, longest) for width in widths) > room:
            longest -= 1
        tabs = []
        for number, (name, width) in enumerate(zip(self._names, widths, strict=True)):
            text = spans.fit(self.look, name, min(width, longest))
            tabs.append((f" {text} ", "bold title on chosen" if number == self._chosen else "quiet"))
        return tabs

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
