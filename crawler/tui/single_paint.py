"""A screen that is painted once as it comes to the top, where Textual would paint it four to six times.

Textual paints after each step of opening a screen: its first layout, its breakpoint classes, each widget's
answer to its size, each scroll. Here those steps are run straight through, and only the result is painted.
Like `textual_internals.py`, this uses what is private in Textual, and needs checking with each new version.
"""

import asyncio
from collections.abc import Callable
from typing import Any

from textual import events
from textual.app import App
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import Widget

QUIET_TURNS = 3
"""Of the event loop with nothing to do, after which no message can still be on its way."""
MOST_TURNS = 200
"""A screen that is still busy after so many is painted as it is."""


class SinglePaintScreen(Screen[None]):
    def __init__(self, *, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.is_painted = False
        """False from when it comes to the top until the terminal shows it."""
        self._when_painted: list[Callable[[], object]] = []

    def call_when_painted(self, callback: Callable[[], object]) -> None:
        """For slow work that the player should see the screen before. `call_after_refresh` is too soon."""
        if self.is_painted:
            self.call_after_refresh(callback)
        else:
            self._when_painted.append(callback)

    def _post_register(self, app: App[Any]) -> None:
        """Takes its breakpoint classes before it is first styled, rather than after its first layout."""
        super()._post_register(app)
        wide = self._get_breakpoint_classes(app.size.width, app.HORIZONTAL_BREAKPOINTS or [])
        tall = self._get_breakpoint_classes(app.size.height, app.VERTICAL_BREAKPOINTS or [])
        self.add_class(*wide, *tall, *self.first_classes(), update=False)

    def first_classes(self) -> list[str]:
        """Those that it can tell it will need. A class that is added later has all of it styled again."""
        return []

    def _screen_resized(self, size: Size) -> None:
        """Opening a screen counts as a resize, of it and of those beneath it."""
        if size != self._compositor.size:
            super()._screen_resized(size)

    def _on_screen_resume(self, event: events.ScreenResume) -> None:
        if not self.stack_updates:
            event.refresh_styles = False  # It has only just been styled.
        self.is_painted = False
        self.run_worker(self._settle_and_paint, group="paint", exclusive=True)  # type: ignore[arg-type]

    def _compositor_refresh(self) -> None:
        if self.is_painted:
            super()._compositor_refresh()

    async def _settle_and_paint(self) -> None:
        quiet_turns = 0
        for _ in range(MOST_TURNS):
            await asyncio.sleep(0)
            quiet_turns = 0 if self._has_messages() or self._hurry_updates() else quiet_turns + 1
            if quiet_turns == QUIET_TURNS:
                break
        self.is_painted = True
        if self.is_current:
            self._compositor._dirty_regions.add(self.size.region)
            self._compositor_refresh()
        for callback in self._when_painted:
            self.call_later(callback)
        self._when_painted = []

    def _in_sight(self) -> list[Screen[Any]]:
        return [*self.app._background_screens, self] if self.is_active else [self]

    def _has_messages(self) -> bool:
        widgets = (
            each for screen in self._in_sight() for each in screen.walk_children(Widget, with_self=True)
        )
        return any(each.message_queue_size or each._next_callbacks or not each.is_mounted for each in widgets)

    def _hurry_updates(self) -> bool:
        """Does now what would wait for the next frame. Returns whether there was anything."""
        is_any = False
        for screen in self._in_sight():
            is_stale = screen._layout_required or screen._scroll_required or screen._repaint_required
            if screen.is_current and (is_stale or screen._dirty_widgets or screen._callbacks):
                is_any = True
                screen._on_timer_update()
                # All of it is about to be painted. These marks would have it painted again.
                screen._dirty_widgets.clear()
                screen._repaint_required = False
        return is_any
