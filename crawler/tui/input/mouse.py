"""The mouse wheel, which pans a map and counts a number up or down."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual import events
from textual.widgets import Input

if TYPE_CHECKING:
    from crawler.core.geometry import Pos
    from crawler.tui.widgets.map_view import MapView

Wheel = events.MouseScrollUp | events.MouseScrollDown

WHEEL_CELLS = 3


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
    """The wheel counts a number up or down. Only one that shows a sign can go below 0."""
    text = box.value.strip() or "0"
    if text.isdecimal():
        box.value = str(max(0, int(text) - turned(event)))
    elif text[0] in "+-" and text[1:].isdecimal():
        box.value = f"{int(text) - turned(event):+d}"
