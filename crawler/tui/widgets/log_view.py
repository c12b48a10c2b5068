"""The latest lines of the log. What the last command brought is bright, and the rest is dim."""

from msgspec.structs import replace
from textual import events
from textual.message import Message

from crawler.engine.model.events import Event, EventType
from crawler.text import formatting
from crawler.text.catalogue import sentence
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line, wrap
from crawler.tui.widgets.pane import Pane

_MOST_EVENTS_A_LINE = 8
_MARGINS = 2
_INDENT = 2


def event_line(look: Look, event: Event, *, fresh: bool) -> Line:
    """An event's sentence, with its rolls and its rule if the settings ask for them."""
    line: Line = [(sentence(event.phrase), event.tone if fresh else "faint")]
    if look.workings and (rolls := formatting.inline_rolls(event)):
        line.append((f" {rolls}", "quiet" if fresh else "faint"))
    if look.rule_ids and event.rule and fresh:
        line.append((f" [{event.rule}]", "faint"))
    return line


def _run_together(look: Look, news: list[Event], width: int, height: int) -> tuple[list[Line], int]:
    """Fits events into one paragraph. Returns its lines, and how many events were left out at the start.

    Quiet events go first, then the rolls, and then the oldest sentences.
    """
    told = [event for event in news if event.tone != "quiet" or event.type is EventType.ATTACK_MISSED] or news
    with_rolls: Line = []
    for event in told:
        with_rolls += [*event_line(look, replace(event, rule=""), fresh=True), (" ", "plain")]
    lines = wrap(with_rolls, width)
    if len(lines) <= height:
        return lines, 0
    for skipped in range(max(0, len(told) - height * _MOST_EVENTS_A_LINE), len(told)):
        lines = wrap([(f"{sentence(event.phrase)} ", event.tone) for event in told[skipped:]], width)
        if len(lines) <= height:
            break
    return lines[-height:], skipped


class LogView(Pane):
    class Opened(Message):
        """The log was clicked. `event` is the one on that line, if the line has only one."""

        def __init__(self, event: Event | None) -> None:
            super().__init__()
            self.event = event

    def __init__(self, id: str) -> None:
        super().__init__(id)
        self._event_of_line: list[Event] = []
        self._drawn_from: tuple[object, ...] = ()
        self._unread = 0

    def draw(self, look: Look, log: list[Event], fresh: int) -> int:
        """Returns how many of the `fresh` last events did not fit."""
        # Two events in a row can be equal, so the last one's identity counts too.
        inputs = (look, self.size, log[-1:], id(log[-1]) if log else 0, fresh)
        # The rows differ if something else has been shown here since.
        if (inputs, self._rows) != self._drawn_from:
            self._unread = self._draw(look, log, fresh)
            self._drawn_from = (inputs, self._rows)
        return self._unread

    def _draw(self, look: Look, log: list[Event], fresh: int) -> int:
        width, height = self.size
        first_fresh = len(log) - fresh
        lines: list[Line] = []
        sources: list[Event] = []
        fresh_lines = 0
        for number, event in list(enumerate(log))[-height:]:
            is_fresh = number >= first_fresh
            wrapped = wrap(event_line(look, event, fresh=is_fresh), width - _MARGINS, _INDENT)
            lines += wrapped
            sources += [event] * len(wrapped)
            if is_fresh:
                fresh_lines += len(wrapped)
        unread = 0
        if fresh > height or fresh_lines > height:
            lines, unread = _run_together(look, log[first_fresh:], width - _MARGINS, height)
            sources = []
        self._event_of_line = sources[-height:]
        self.show(look, [[(" ", "plain"), *line] for line in lines[-height:]])
        return unread

    def on_click(self, event: events.Click) -> None:
        on_an_event = event.y < len(self._event_of_line)
        self.post_message(self.Opened(self._event_of_line[event.y] if on_an_event else None))
