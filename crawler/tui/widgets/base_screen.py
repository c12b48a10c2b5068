"""The class that all of the game's screens descend from."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import takewhile
from typing import TYPE_CHECKING, ClassVar, cast

from rich.console import RenderableType
from textual import events
from textual.widgets import Static

from crawler.text.catalogue import t
from crawler.tui.input import keymap
from crawler.tui.input.hints import clicked_key, hint_line
from crawler.tui.single_paint import SinglePaintScreen
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.widgets.too_small import TooSmall

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp
    from crawler.tui.widgets.list_screen import Entry
    from crawler.tui.widgets.menu_placing import MenuPlace


class BaseScreen(SinglePaintScreen):
    """Every screen has hints that can be clicked, and warns of a failed save or a small terminal."""

    follows_back_key: ClassVar[bool] = False
    """Otherwise it is Escape that closes it, however the keys are bound."""

    style_files: ClassVar[tuple[str, ...]] = ("map.tcss", "styles.tcss")
    """What it needs besides `title.tcss`. Parsing is slow, so the first screens ask for no more than that."""

    right_click_closes: ClassVar[bool] = False
    _too_small_cover: TooSmall | None = None
    _unsaved_warning: Static | None = None

    @property
    def crawler(self) -> CrawlerApp:
        """`self.app`, with its own type."""
        return cast("CrawlerApp", self.app)

    @property
    def look(self) -> Look:
        return self.crawler.look

    @property
    def back_key(self) -> str:
        """What a right click, or one outside a box, stands for. Screens that take text have fixed keys."""
        return keymap.tables()["browsing"]["back"][0] if self.follows_back_key else "escape"

    def hint_bar(self, key: str) -> Static:
        self._hint_key = key
        return Static(self._hint_text(), classes="hints", id="hints")

    def _hint_text(self) -> RenderableType:
        return spans.rich(self.look, hint_line(f"hint.{self._hint_key}"))

    def restyle(self) -> None:
        """The settings have changed: draw again whatever is drawn only once."""
        for bar in self.query("#hints").results(Static):
            bar.update(self._hint_text())

    def palette_entries(self) -> Iterable[Entry]:
        """What Ctrl-P offers while this screen is open, even under others. A key is shown in `right`.

        Only the first rows are read before it opens, so those that are slow to work out should come last.
        """
        return []

    def short_names(self) -> dict[str, str]:
        """Those of the party whose game lies beneath this screen, if one does."""
        beneath = takewhile(lambda screen: screen is not self, self.app.screen_stack)
        ours = [screen for screen in beneath if isinstance(screen, BaseScreen)]
        return ours[-1].short_names() if ours else {}

    def menu_place(self, wanted: int, *, prefers_top: bool) -> MenuPlace | None:
        """Where a menu of this height may stand over this screen. None if it may stand anywhere."""
        return None

    def make_room(self, wanted: int, *, prefers_top: bool) -> MenuPlace | None:
        """Gets ready for such a menu, and returns its place."""
        return None

    def close(self) -> None:
        if self.app.screen is self:
            self.app.pop_screen()

    def show_save_failure(self) -> None:
        """While the game cannot be saved, the top line of every screen says so."""
        why = self.crawler.save_failure
        if why and not self._unsaved_warning and self.is_attached:
            self._unsaved_warning = Static(id="unsaved")
            self.mount(self._unsaved_warning)
        if self._unsaved_warning:
            self._unsaved_warning.update(
                spans.rich(self.look, [(t("saves.unsaved", why=why), "bold danger")])
            )
            self._unsaved_warning.display = bool(why)

    def on_resize(self) -> None:
        if self.crawler.save_failure:
            self.show_save_failure()
        if self.crawler.too_small and not self._too_small_cover and self.is_attached:
            self._too_small_cover = TooSmall()
            self.mount(self._too_small_cover)
        if self._too_small_cover:
            self._too_small_cover.display = self.crawler.too_small

    def on_click(self, event: events.Click) -> None:
        if self.app.screen is not self:
            return
        if key := clicked_key(event.style):
            self.crawler.press(key)
        else:
            self.clicked(event)

    def clicked(self, event: events.Click) -> None:
        """A click that is on no hint, row or tab."""
