"""The latest lines of the log, in columns. What the last command brought is bright, and the rest is dim."""

from collections.abc import Sequence

from textual import events
from textual.message import Message

from crawler.engine.model.events import Event
from crawler.text import log_lines
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line
from crawler.tui.widgets import log_rows
from crawler.tui.widgets.pane import Pane

_MARGINS = 2
_MOST_EVENTS_A_LINE = 8


class LogView(Pane):
    class Opened(Message):
        """The log was clicked. `event` is the first of those on that line."""

        def __init__(self, event: Event | None) -> None:
            super().__init__()
            self.event = event

    class PanelClicked(Message):
        """The reading panel was clicked."""

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._event_of_line: list[Event | None] = []
        self._panel_top: int | None = None
        self._drawn_from: tuple[object, ...] = ()

    def draw(
        self,
        look: Look,
        log: list[Event],
        fresh: int,
        *,
        for_referee: bool = False,
        scrolling: bool = False,
        panel: Sequence[Line] = (),
    ) -> None:
        """The `fresh` last events are news. If they do not fit they are summed up, unless `scrolling`.

        The rows of the reading `panel` go at the foot, and leave that much less room.
        """
        # Two events in a row can be equal, so the last one's identity counts too.
        inputs = (look, self.size, log[-1:], id(log[-1]) if log else 0, fresh, for_referee, scrolling, panel)
        # The rows differ if something else has been shown here since.
        if (inputs, self._rows) == self._drawn_from:
            return
        width, height = self.size
        height -= len(panel)
        first_fresh = max(0, len(log) - fresh)
        past = log[:first_fresh]
        earlier = log_lines.lines_of(past[-height * _MOST_EVENTS_A_LINE :])
        news = log_lines.lines_of(log[first_fresh:])
        page = log_rows.LogPage(look, width - _MARGINS, height, log_lines.rules_met(past), for_referee)
        rows: list[log_rows.LogRow] = []
        if height > 0:
            rows = page.latest(earlier, news) if scrolling else page.fitted(earlier, news)
        self._panel_top = height if panel else None
        self._event_of_line = [row.event for row in rows]
        lines: list[Line] = [[(" ", "plain"), *row.spans] for row in rows]
        lines += [[]] * (height - len(rows))
        self.show(look, [*lines, *panel])
        self._drawn_from = (inputs, self._rows)

    def on_click(self, event: events.Click) -> None:
        if self._panel_top is not None and event.y >= self._panel_top:
            self.post_message(self.PanelClicked())
            return
        on_an_event = event.y < len(self._event_of_line)
        self.post_message(self.Opened(self._event_of_line[event.y] if on_an_event else None))
