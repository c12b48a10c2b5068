"""The latest lines of the log. What the last command brought is bright, and the rest is dim."""

from msgspec.structs import replace
from textual import events
from textual.message import Message

from crawler.engine.model.events import Event
from crawler.text import formatting
from crawler.text.catalogue import sentence
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line, wrap
from crawler.tui.widgets.pane import Pane

_MOST_A_LINE = 8


def event_line(look: Look, event: Event, fresh: bool) -> Line:
    line: Line = [(sentence(event.phrase), event.tone if fresh else "faint")]
    if look.workings and (rolls := formatting.inline_rolls(event)):
        line.append((f" {rolls}", "quiet" if fresh else "faint"))
    return [*line, (f" [{event.rule}]", "faint")] if event.rule and fresh and look.rule_ids else line


def _digest(look: Look, news: list[Event], width: int, height: int) -> tuple[list[Line], int]:
    """Too much for a line each: run the sentences together, dropping asides and then workings."""
    told = [event for event in news if event.tone != "quiet" or event.phrase.key.endswith(".misses")] or news
    worked = wrap(
        [
            span
            for event in told
            for span in (*event_line(look, replace(event, rule=""), True), (" ", "plain"))
        ],
        width,
    )
    if len(worked) <= height:
        return worked, 0
    for skipped in range(max(0, len(told) - height * _MOST_A_LINE), len(told)):
        lines = wrap([(f"{sentence(event.phrase)} ", event.tone) for event in told[skipped:]], width)
        if len(lines) <= height:
            break
    return lines[-height:], skipped


class LogView(Pane):
    class Opened(Message):
        def __init__(self, event: Event | None) -> None:
            super().__init__()
            self.event = event

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._events: list[Event] = []
        self._drawn: tuple[tuple[object, ...], int] = ((), 0)

    def draw(self, look: Look, log: list[Event], fresh: int) -> int:
        """Returns how many of the `fresh` last events did not fit."""
        what = (look, self.size, log[-1:], id(log[-1]) if log else 0, fresh, self._rows)
        if what != self._drawn[0]:
            unread = self._draw(look, log, fresh)
            self._drawn = ((*what[:-1], self._rows), unread)
        return self._drawn[1]

    def _draw(self, look: Look, log: list[Event], fresh: int) -> int:
        width, height = self.size
        news = log[len(log) - fresh :]
        aged = [(event, n >= len(log) - fresh) for n, event in enumerate(log)][-height:]
        rows = [(e, line, new) for e, new in aged for line in wrap(event_line(look, e, new), width - 2, 2)]
        if fresh <= height and sum(new for _, _, new in rows) <= height:
            self._events, lines, unread = (
                [row[0] for row in rows[-height:]],
                [row[1] for row in rows[-height:]],
                0,
            )
        else:
            self._events, (lines, unread) = [], _digest(look, news, width - 2, height)
        self.show(look, [[(" ", "plain"), *line] for line in lines])
        return unread

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Opened(self._events[event.y] if event.y < len(self._events) else None))
