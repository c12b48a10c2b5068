"""Guards that apply to every screen: against a tiny terminal, stray clicks and compound emoji."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment
from textual import events
from textual.color import Color
from textual.filter import LineFilter
from textual.geometry import Offset

from crawler.tui import textual_internals
from crawler.tui.input import key_gate, phone_keyboard

SMALLEST = (80, 24)
LEFT_BUTTON = 1
RIGHT_BUTTON = 3
QUIT_KEYS = ("ctrl+c", "ctrl+q")

_EMOJI_MODIFIERS = "\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
"""Variation selectors, the keycap, skin tones and tags. `\\u200d` joins two emoji into one."""
_COMPOUND = re.compile(f"([^\u200d{_EMOJI_MODIFIERS}]?)(?:[{_EMOJI_MODIFIERS}]|\u200d.?)+")
_IS_COMPOUND = re.compile(f"[\u200d{_EMOJI_MODIFIERS}]")


def has_compound_emoji(text: str) -> bool:
    return bool(_IS_COMPOUND.search(text))


def simple_emoji(text: str) -> str:
    """Terminals disagree on the width of a compound emoji, so its first part stands in for it."""
    if not has_compound_emoji(text):
        return text
    return _COMPOUND.sub(lambda found: set_cell_size(found[1], cell_len(found[0])), text)


class SimpleEmoji(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        if not has_compound_emoji("".join([segment.text for segment in segments])):
            return segments
        return [segment._replace(text=simple_emoji(segment.text)) for segment in segments]


class LastClick(NamedTuple):
    at: Offset | None = None
    screen_id: int = 0
    time: float = 0.0


class GuardedApp(textual_internals.PatchedApp):
    """Keeps from the screens all input while they cannot be seen, and the clicks that were not meant."""

    def __init__(self) -> None:
        self._simple_emoji = SimpleEmoji()
        super().__init__()
        self.gate = key_gate.KeyGate()
        self._raised_at = 0.0
        """When the terminal's window last came to the front."""
        self._dropping_click = False
        """The press of the button that is down was dropped, so its release must be too."""
        self._last_click = LastClick()

    @property
    def too_small(self) -> bool:
        return self.size.width < SMALLEST[0] or self.size.height < SMALLEST[1]

    def on_mount(self) -> None:
        if self.is_web:
            phone_keyboard.follow_screens(self)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [self._simple_emoji]

    def press(self, key: str) -> None:
        """Sends a key as if it had been typed."""
        # A message bubbles no higher than its sender, so the sender must be the app.
        self.post_message(events.Key(key, " " if key == "space" else None).set_sender(self))

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.AppFocus) and not self.app_focus:
            self._raised_at = event.time
        if self._lets_through(event):
            await super().on_event(event)

    def _lets_through(self, event: events.Event) -> bool:
        if isinstance(event, events.InputEvent) and event.is_forwarded:
            return True
        if isinstance(event, events.InputEvent | events.Paste) and self.too_small:
            return isinstance(event, events.Key) and event.key in QUIT_KEYS
        if isinstance(event, events.MouseDown):
            self._dropping_click = self._is_stray(event) or self._close_by_right_click(event)
        if isinstance(event, events.MouseDown | events.MouseUp):
            return not self._dropping_click
        return True

    def _close_by_right_click(self, event: events.MouseDown) -> bool:
        """On most screens a right click presses the key that goes back. Returns whether it did."""
        if event.button != RIGHT_BUTTON or not getattr(self.screen, "right_click_closes", False):
            return False
        self.press(getattr(self.screen, "back_key", "escape"))
        return True

    def _is_stray(self, event: events.MouseDown) -> bool:
        """Whether the player cannot have meant this click for what is now under the mouse."""
        last = self._last_click
        is_double = last.at == event.screen_offset and event.time - last.time < key_gate.QUIET_SECONDS
        if is_double and last.screen_id != id(self.screen):
            return True
        self._last_click = LastClick(event.screen_offset, id(self.screen), event.time)
        only_raised_window = event.time - self._raised_at < key_gate.QUIET_SECONDS
        if only_raised_window or event.button not in (LEFT_BUTTON, RIGHT_BUTTON):
            return True
        return not self.gate.admits("click", event.time, is_step=True)
