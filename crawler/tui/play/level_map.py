"""The party's whole map of a level, at half size if that is what it takes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual import events, on
from textual.app import ComposeResult

from crawler.core.geometry import Pos
from crawler.engine.game import Option
from crawler.frontend import exports, maps
from crawler.frontend.situation import situation
from crawler.text.catalogue import t
from crawler.tui.input import keymap
from crawler.tui.input.mouse import Wheel, pan
from crawler.tui.play.command_menus import Send
from crawler.tui.play.export_files import hand_over
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.play.map_input import next_cell
from crawler.tui.theme import spans
from crawler.tui.widgets.base_screen import BaseScreen
from crawler.tui.widgets.map_view import MapView
from crawler.tui.widgets.pane import Pane
from crawler.world import terrain

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


class LevelMapScreen(BaseScreen):
    right_click_closes = True

    def __init__(self, game: GameOnScreen, send: Send) -> None:
        super().__init__()
        self.game = game
        self.session = game.session
        self.send = send
        self.situation = situation(self.session)
        self.levels = maps.visited_levels(self.session)
        self.level = next(level for level in self.levels if level.id == self.situation.level_id)
        self.cursor = self.situation.actor_at
        self.map = MapView("map")
        self._zoom: bool | None = None
        """Whether it is drawn small, once the player has said."""

    def compose(self) -> ComposeResult:
        yield Pane("heading")
        yield self.map
        yield Pane("prompt")
        yield self.hint_bar("own_map")

    @property
    def is_here(self) -> bool:
        return self.level.id == self.situation.level_id

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._frame)

    def on_resize(self) -> None:
        self.call_after_refresh(self._frame)

    def _frame(self) -> None:
        """Centres everything that is charted, shrinking it unless told which size to use."""
        if self not in self.app.screen_stack:
            return
        rows = maps.scene_of(self.session, self.level).rows
        charted = [
            (x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph != terrain.UNKNOWN
        ]
        xs, ys = zip(*charted or [self.cursor], strict=True)
        width, height = self.map.size
        is_too_large = max(xs) - min(xs) >= width // 2 or max(ys) - min(ys) >= height
        self.map.small = is_too_large if self._zoom is None else self._zoom
        middle = ((min(xs) + max(xs) + 1) // 2, (min(ys) + max(ys) + 1) // 2)
        self.map.centre_on(middle)
        if not self.is_here:
            self.cursor = middle
        self._draw()

    def _draw(self) -> None:
        look = self.look
        path: list[Pos] = []
        about = ""
        if self.is_here:
            about = " ".join(maps.describe_cell(self.session, self.cursor))
            journey = self.session.consider({"do": "travel", "to": self.cursor})
            if isinstance(journey, Option):
                path = journey.quote.path
        self.map.draw(look, maps.scene_of(self.session, self.level), self.cursor, path)
        self.query_one("#heading", Pane).show(look, [[(f" {self.level.name}", "bold title")]])
        prompt = spans.clip(look, [(f" {about}", "prose")], self.size.width)
        self.query_one("#prompt", Pane).show(look, [prompt])

    def _change_level(self, by: int) -> None:
        wanted = self.levels.index(self.level) + by
        if 0 <= wanted < len(self.levels):
            self.level = self.levels[wanted]
        self.cursor = self.situation.actor_at
        self._zoom = None
        self._frame()

    def _travel(self, to: Pos) -> None:
        if self.is_here:
            self.close()
            self.send({"do": "travel", "to": to})

    def _export(self) -> None:
        hand_over(self.crawler, exports.map_export(self.game).file, t("drawing.own_map"))

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if self.app.screen is not self:
            return
        key = keymap.name_of(event)
        table, name = keymap.action_for(event)
        own = keymap.action_in("level_map", key)
        if table == "moves":
            self.cursor = next_cell(self.cursor, name)
            self._draw()
        elif own == "above":
            self._change_level(-1)
        elif own == "below":
            self._change_level(1)
        elif own == "zoom":
            self._zoom = not self.map.small
            self._frame()
        elif own == "export":
            self._export()
        elif name == "menu":
            self._travel(self.cursor)
        elif key == "escape" or name in ("level_map", "pause"):
            self.close()

    def on_map_view_cell_pointed(self, event: MapView.CellPointed) -> None:
        """A click travels only once the way there has been shown."""
        if not event.at or self.app.screen is not self:
            return
        if event.button and event.at == self.cursor:
            self._travel(event.at)
        else:
            self.cursor = event.at
            self._draw()

    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def _pan(self, event: Wheel) -> None:
        if self.app.screen is self:
            self.cursor = pan(self.map, self.cursor, maps.scene_of(self.session, self.level).rows, event)
            self._draw()


def open_level_map(app: CrawlerApp) -> None:
    """Where there is no level to show, the key looks round instead."""
    if situation(app.game.session).on_a_map:
        app.push_screen(LevelMapScreen(app.game, app.game_screen.send))
    else:
        app.game_screen.open("look")
