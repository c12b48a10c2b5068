"""A terminal's keys, mouse and resizes, sent the way a real one sends them and without Pilot's waits."""

import asyncio
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events
from textual.geometry import Size

from crawler.session.launch import Launch
from crawler.tui.app import CrawlerApp
from tests.support.player import Player

QUIET_TURNS = 4
MOST_TURNS = 2000


class Terminal(Player):
    def _busy(self):
        """Does now what the app's timers would do in a moment."""
        app = self.app
        if app._resize_event:
            app._check_resize()
            return True
        nodes = [app, *app._registry]
        if any(
            node.message_queue_size or node._next_callbacks or not node._is_mounted or node._pruning
            for node in nodes[1:]
        ) or (app.message_queue_size or app._next_callbacks):
            return True
        # These show through a dialog. Textual leaves them marked for repainting, so that mark says nothing.
        for below in app._background_screens:
            if below._layout_required or below._scroll_required or below._dirty_widgets:
                below._on_timer_update()
                return True
        screen = app.screen
        wanted = screen._layout_required or screen._scroll_required or screen._repaint_required
        if wanted or screen._dirty_widgets or screen._callbacks:
            screen._on_timer_update()
            return True
        return False

    @property
    def closed(self):
        return self.app._exit or self.app._exception is not None

    async def settle(self):
        quiet = 0
        for _ in range(MOST_TURNS):
            await asyncio.sleep(0)
            quiet = 0 if self.closed or self._busy() else quiet + 1
            if self.closed or quiet == QUIET_TURNS:
                return
        raise AssertionError(f"{self.app.screen} never comes to rest")

    def send_key(self, key):
        self.app.post_message(events.Key(key, " " if key == "space" else None))

    def send_mouse(self, kind, x, y, button=0, shift=False):
        self.app.post_message(kind(None, x, y, 0, 0, button, shift, False, False, x, y))

    def send_click(self, x, y, button=1):
        self.send_mouse(events.MouseDown, x, y, button)
        self.send_mouse(events.MouseUp, x, y, button)

    def send_size(self, width, height):
        self.app.post_message(events.Resize(Size(width, height), Size(width, height)))

    async def press(self, *keys):
        for key in keys:
            self.send_key(key)
            await self.settle()

    async def resize(self, width, height):
        self.send_size(width, height)
        await self.settle()

    def find(self, place):
        """A cell, or the first cell of some words: the lowest row of a list that has them, or else line."""
        if not isinstance(place, str):
            return place
        found = [
            (cell_len(line[: line.index(place)]), y) for y, line in enumerate(self.lines) if place in line
        ]
        assert found, f"no {place!r} in\n{self.screen}"
        rows = [at for at in found if any(at in rows.region for rows in self.app.screen.query("#list"))]
        return (rows or found)[-1]

    async def hover(self, place):
        self.send_mouse(events.MouseMove, *self.find(place))
        await self.settle()

    async def click(self, *places, button=1):
        """The mouse moves there first, as a real one must."""
        for place in places:
            at = self.find(place)
            await self.hover(at)
            self.send_click(*at, button)
            await self.settle()

    async def wheel(self, place, notches):
        """Down, or with a negative number up."""
        at = self.find(place)
        for _ in range(abs(notches)):
            self.send_mouse(events.MouseScrollDown if notches > 0 else events.MouseScrollUp, *at)
            await self.settle()

    def cell(self, at):
        """Where a cell of the map is on the screen."""
        view = self.app.screen.map
        return view.region.x + (at[0] - view.corner[0]) * 2, view.region.y + at[1] - view.corner[1]


@asynccontextmanager
async def opened(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        terminal = Terminal(pilot)
        await terminal.settle()
        yield terminal


def run(script, table=None, size=(80, 24), **settings):
    """From the title screen, or in the game on a table."""

    async def play():
        launch = Launch(quick=bool(table), **settings)
        app = CrawlerApp(launch, (lambda app: app.play(launch, table.session)) if table else None)
        async with opened(app, size) as terminal:
            await script(terminal)

    asyncio.run(play())
