"""What stands between the terminal and every screen: its size, its mouse, and its way with emoji."""

import re
from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual import events
from textual.color import Color
from textual.filter import LineFilter

from crawler.tui import textual_internals
from crawler.tui.input import key_gate

SMALLEST = (80, 24)
LEFT_BUTTON, RIGHT_BUTTON = 1, 3
QUIT_KEYS = ("ctrl+c", "ctrl+q")

_TRIMMINGS = "\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
_COMPOUND = re.compile(f"([^\u200d{_TRIMMINGS}]?)(?:[{_TRIMMINGS}]|\u200d.?)+")
_IS_COMPOUND = re.compile(f"[\u200d{_TRIMMINGS}]")


def simple_emoji(text: str) -> str:
    """Terminals disagree on the width of a compound emoji, so its first part stands in for it."""
    if not _IS_COMPOUND.search(text):
        return text
    return _COMPOUND.sub(lambda found: set_cell_size(found[1], cell_len(found[0])), text)


class SimpleEmoji(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        if not _IS_COMPOUND.search("".join([segment.text for segment in segments])):
            return segments
        return [segment._replace(text=simple_emoji(segment.text)) for segment in segments]


class GuardedApp(textual_internals.PatchedApp):
    """Keeps from the screens all input while they cannot be seen, and the clicks that were not meant."""

    def __init__(self) -> None:
        self._simple_emoji = SimpleEmoji()
        super().__init__()
        self.gate = key_gate.KeyGate()
        self._raised_at = 0.0
        self._ignoring = False
        """The button that is down makes no click."""
        self._last_click: tuple[object, int, float] = (None, 0, 0.0)
        """Its cell, the identity of its screen, and its time."""

    @property
    def too_small(self) -> bool:
        return self.size.width < SMALLEST[0] or self.size.height < SMALLEST[1]

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self._simple_emoji]

    def press(self, key: str) -> None:
        """As if it had been typed. A message goes no higher than its sender, which must be the app."""
        self.post_message(events.Key(key, " " if key == "space" else None).set_sender(self))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.AppFocus) and not self.app_focus:
            self._raised_at = event.time
        if isinstance(event, events.InputEvent) and event.is_forwarded:
            pass
        elif isinstance(event, events.InputEvent | events.Paste) and self.too_small:
            if not (isinstance(event, events.Key) and event.key in QUIT_KEYS):
                return
        elif isinstance(event, events.MouseDown):
            self._ignoring = self._is_stray(event)
            if (
                not self._ignoring
                and event.button == RIGHT_BUTTON
                and getattr(self.screen, "right_click_closes", False)
            ):
                self._ignoring = True
                self.press(getattr(self.screen, "back_key", "escape"))
            if self._ignoring:
                return
        elif isinstance(event, events.MouseUp) and self._ignoring:
            return
        await super().on_event(event)

    def _is_stray(self, event: events.MouseDown) -> bool:
        """It only raised the window, came before a danger was seen, or doubles one on another screen."""
        at, screen, time = self._last_click
        doubled = at == event.screen_offset and event.time - time < key_gate.QUIET_SECONDS
        if doubled and screen != id(self.screen):
            return True
        self._last_click = (event.screen_offset, id(self.screen), event.time)
        return (
            event.button not in (LEFT_BUTTON, RIGHT_BUTTON)
            or event.time - self._raised_at < key_gate.QUIET_SECONDS
            or not self.gate.admits("click", event.time, is_step=True)
        )
