"""The map with its heading, panel and log: what both playing and watching a replay show."""

from collections.abc import Collection

from textual.app import ComposeResult
from textual.containers import Horizontal

from crawler.core.geometry import Pos
from crawler.engine import scene
from crawler.session.session import Session
from crawler.tui.input import keymap
from crawler.tui.play import hud
from crawler.tui.play.log import LogScreen
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.list_screen import BaseScreen
from crawler.tui.widgets.log_view import LogView
from crawler.tui.widgets.map_view import MapView
from crawler.tui.widgets.pane import Pane, Patches

RECENT_EVENTS = 200


class Board(BaseScreen):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.view = session.view()
        self.scene = scene.scene(session.ctx)
        self.map, self.log_view = MapView("map"), LogView("log")
        self.panes = {name: Pane(name) for name in ("heading", "panel", "track", "prompt", "footer")}
        self._site = ""
        patches = Patches(self)
        for pane in (self.map, self.log_view, *self.panes.values()):
            pane.patches = patches

    def compose(self) -> ComposeResult:
        yield self.panes["heading"]
        with Horizontal(id="middle"):
            yield self.map
            yield self.panes["panel"]
        yield self.panes["track"]
        yield self.log_view
        yield self.panes["prompt"]
        yield self.panes["footer"]

    def draw(self) -> None:
        raise NotImplementedError

    def on_resize(self) -> None:
        self._site = ""
        self.call_after_refresh(self._draw_if_open)

    def show_save_failure(self) -> None:
        """The warning takes a line from the map."""
        super().show_save_failure()
        self.call_after_refresh(self._draw_if_open)

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._draw_if_open)

    def _draw_if_open(self) -> None:
        """A screen that was uncovered only on the way to the title has gone by now."""
        if self in self.app.screen_stack:
            self.draw()

    def take_in(self, hasty: bool = False) -> None:
        """Read the game again, after it has changed. If `hasty`, the time to the way out may be a guess."""
        self.view, self.scene = self.session.view(hasty), scene.scene(self.session.ctx)

    def draw_board(
        self,
        fresh: int,
        cursor: Pos | None = None,
        path: Collection[Pos] = (),
        instead: list[Line] | None = None,
        in_range: frozenset[Pos] | None = None,
    ) -> None:
        """`instead` takes the place of the log, and `in_range` of the cells that can be walked to."""
        look, width, panel = self.look, self.size.width, self.panes["panel"]
        state = self.session.ctx.state
        if self._site != (site := f"{state.site}/{state.abroad}"):
            self._site, self.map.corner = site, None
        shown = self.scene if in_range is None else self.scene._replace(reach=in_range)
        self.map.draw(look, shown, cursor, path, "path" if in_range is None else "area")
        self.panes["heading"].show(look, [hud.heading(look, self.view, width, self.session.assisted)])
        panel.show(look, hud.panel(look, self.view, *panel.size))
        unread = 0
        if instead is None:
            unread = self.log_view.draw(look, self.session.shown(self.session.log[-RECENT_EVENTS:]), fresh)
        else:
            self.log_view.show(
                look, [[(" ", "plain"), *row] for line in instead for row in spans.wrap(line, width - 2)]
            )
        self.panes["track"].show(
            look,
            [
                hud.track(
                    look, self.view, width, keymap.text_with_keys("hud.earlier", n=unread) if unread else ""
                )
            ],
        )

    def draw_line(self, pane: str, line: Line) -> None:
        self.panes[pane].show(self.look, [spans.clip(self.look, [(" ", "plain"), *line], self.size.width)])

    def on_log_view_opened(self, event: LogView.Opened) -> None:
        self.app.push_screen(LogScreen(self.session, event.event))
