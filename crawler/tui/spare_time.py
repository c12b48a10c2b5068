"""Work that is done just after something has been shown, so that no key has to wait for it."""

from __future__ import annotations

import asyncio
import gc
from importlib import import_module
from typing import TYPE_CHECKING

from crawler.tui import screens, textual_internals
from crawler.tui.single_paint import SinglePaintScreen
from crawler.tui.widgets.base_screen import BaseScreen

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

BREATH_SECONDS = 0.01
"""Left between two jobs, for any key that has been pressed."""
LATE_MODULES = (
    "play.actions_menu",
    "play.choice_menus",
    "play.orders_menu",
    "play.palette_rows",
    "play.pinning",
    "play.word_prompt",
    "referee.table_dice",
    "town.home",
    "town.dungeon_shop",
)
"""Those that the map imports when it needs them, other than the screens that are opened by name."""
COLLECTING_SECONDS = 0.2
MANY_NEW_OBJECTS = 10_000
"""An opening makes fewer than would take this past the collector's own threshold."""


async def prepare_screens(app: CrawlerApp) -> None:
    """Makes the first opening of each screen as quick as the next."""
    from crawler.loading.rulebook import rulebook

    await asyncio.sleep(BREATH_SECONDS)
    app.read_styles(BaseScreen.style_files)
    app.stylesheet.parse()
    await asyncio.sleep(BREATH_SECONDS)
    rulebook()
    await asyncio.sleep(BREATH_SECONDS)
    app.book().look_up("")
    for name in screens.SCREENS:
        await asyncio.sleep(BREATH_SECONDS)
        screens.opener(name)
    for name in LATE_MODULES:
        await asyncio.sleep(BREATH_SECONDS)
        import_module(f"crawler.tui.{name}")
    gc.freeze()


def collect_garbage_between_screens(app: CrawlerApp) -> None:
    """A closed screen leaves much behind. Python would otherwise clear it up during an opening."""

    def collect() -> None:
        if any(
            isinstance(screen, SinglePaintScreen) and not screen.is_painted for screen in app.screen_stack
        ):
            return
        timer.pause()
        if gc.get_count()[0] > MANY_NEW_OBJECTS:
            textual_internals.forget_closed_screens()
            gc.collect()

    timer = app.set_interval(COLLECTING_SECONDS, collect, pause=True)
    app.screen_change_signal.subscribe(app, lambda _: timer.reset())
