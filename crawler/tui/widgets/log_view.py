"""The latest lines of the log. What the last command brought is bright, and the rest is dim."""

from textual import events
from textual.message import Message

from crawler.engine.events import Event
from crawler.text import workings
from crawler.text.catalogue import sentence
from crawler.tui.look import Look
from crawler.tui.spans import Line, wrap
from crawler.tui.widgets.pane import Pane


def event_line(event: Event, fresh: bool = True, working: bool = True) -> Line:
    line: Line = [(sentence(event.phrase), event.tone if fresh else "faint")]
    if working and (rolls := workings.inline_rolls(event)):
        line.append((f" {rolls}", "quiet" if fresh else "faint"))
    return [*line, (f" [{event.rule}]", "faint")] if event.rule and working else line


class LogView(Pane):
    class Opened(Message):
        def __init__(self, event: Event | None) -> None:
            super().__init__()
            self.event = event

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._rows: list[Event] = []

    def draw(self, look: Look, log: list[Event], fresh: int) -> int:
        """Returns how many of the `fresh` last events did not fit."""
        width, height = self.size
        rows = self._lay_out(log[-height:], fresh, width, working=True)
        if sum(age < fresh for age, _, _ in rows) > height:
            # What happened matters more than how, so the workings and the asides go first.
            news = [
                event
                for event in log[-fresh:]
                if event.tone != "quiet" or (event.rolls and len(event.rolls) < 3)
            ]
            rows, fresh = self._lay_out(news, len(news), width, working=False), len(news)
        rows = rows[-height:]
        self._rows = [event for _, event, _ in rows]
        self.show(look, [[(" ", "plain"), *line] for _, _, line in rows])
        return max(0, fresh - 1 - rows[0][0]) if rows else 0

    @staticmethod
    def _lay_out(log: list[Event], fresh: int, width: int, working: bool) -> list[tuple[int, Event, Line]]:
        aged = zip(range(len(log) - 1, -1, -1), log, strict=True)
        return [
            (age, e, line)
            for age, e in aged
            for line in wrap(event_line(e, age < fresh, working), width - 2, 2)
        ]

    def on_click(self, event: events.Click) -> None:
        self.post_message(self.Opened(self._rows[event.y] if event.y < len(self._rows) else None))
