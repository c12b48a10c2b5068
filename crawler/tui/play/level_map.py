"""The party's whole map of a level, at half size if that is what it takes."""

from textual import events, on
from textual.app import ComposeResult

from crawler.authoring.drawing import party
from crawler.core.geometry import DIRECTIONS, Pos
from crawler.engine import scene
from crawler.engine.game import Option
from crawler.text.catalogue import capital, clean, sentence, t
from crawler.tui.input import keymap
from crawler.tui.input.mouse import Wheel, pan
from crawler.tui.play.command_menus import Send
from crawler.tui.play.export_files import hand_over
from crawler.tui.play.table import Table
from crawler.tui.theme import spans
from crawler.tui.widgets.list_screen import BaseScreen
from crawler.tui.widgets.map_view import MapView
from crawler.tui.widgets.pane import Pane


class LevelMapScreen(BaseScreen):
    right_click_closes = True

    def __init__(self, table: Table, send: Send) -> None:
        super().__init__()
        self.session, self.send = table.session, send
        self.autosaver = table.autosaver
        self.site = self.session.ctx.state.site
        self.cursor = self.session.ctx.actor.at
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
        return self.site == self.session.ctx.state.site

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._frame)

    def on_resize(self) -> None:
        self.call_after_refresh(self._frame)

    def _frame(self) -> None:
        """Centre everything that is charted, shrinking it unless told which size to use."""
        if self not in self.app.screen_stack:
            return
        small = self._zoom
        rows = scene.scene(self.session.ctx, self.site).rows
        drawn = [(x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph != " "] or [
            self.cursor
        ]
        (left, right), (top, bottom) = ((min(axis), max(axis)) for axis in zip(*drawn, strict=True))
        width, height = self.map.size
        self.map.small = (right - left >= width // 2 or bottom - top >= height) if small is None else small
        middle = ((left + right + 1) // 2, (top + bottom + 1) // 2)
        self.map.centre_on(middle)
        self.cursor = self.cursor if self.is_here else middle
        self._draw()

    def _draw(self) -> None:
        ctx, look = self.session.ctx, self.look
        journey = self.session.consider({"do": "travel", "to": self.cursor}) if self.is_here else None
        path = journey.quote.path if isinstance(journey, Option) else []
        self.map.draw(look, scene.scene(ctx, self.site), self.cursor, path)
        name = clean(ctx.sites[self.site].level.name) or capital(t("name.level", id=self.site))
        self.query_one("#heading", Pane).show(look, [[(f" {name}", "bold title")]])
        about = " ".join(map(sentence, scene.describe(ctx, self.cursor))) if self.is_here else ""
        self.query_one("#prompt", Pane).show(
            look, [spans.clip(look, [(f" {about}", "prose")], self.size.width)]
        )

    def _travel(self, to: Pos) -> None:
        if self.is_here:
            self.close()
            self.send({"do": "travel", "to": to})

    def _export(self) -> None:
        hand_over(self.crawler, party.export(self.session.ctx, self.autosaver.path), t("drawing.own_map"))

    def on_key(self, event: events.Key) -> None:
        event.stop()
        if self.app.screen is not self:
            return
        key, (table, name) = keymap.name_of(event), keymap.action_for(event)
        own = keymap.action_in("level_map", key)
        if table == "moves":
            dx, dy = next(offset for direction, offset in DIRECTIONS.items() if direction == name)
            self.cursor = (self.cursor[0] + dx, self.cursor[1] + dy)
            self._draw()
        elif own in ("above", "below"):
            visited = [site for site in self.session.ctx.sites if site in self.session.ctx.state.charts]
            self.site = visited[
                max(0, min(len(visited) - 1, visited.index(self.site) + (1 if own == "below" else -1)))
            ]
            self.cursor, self._zoom = self.session.ctx.actor.at, None
            self._frame()
        elif own == "zoom":
            self._zoom = not self.map.small
            self._frame()
        elif own == "export":
            self._export()
        elif name == "menu":
            self._travel(self.cursor)
        elif key == "escape" or name in ("level_map", "pause"):
            self.close()

    def on_map_view_pointed(self, event: MapView.Pointed) -> None:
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
            self.cursor = pan(self.map, self.cursor, scene.scene(self.session.ctx, self.site).rows, event)
            self._draw()
