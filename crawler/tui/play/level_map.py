"""The party's whole map of a level, at half size if that is what it takes."""

from __future__ import annotations

from itertools import chain
from typing import TYPE_CHECKING

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import Static

from crawler.core.errors import InputError
from crawler.core.geometry import Pos
from crawler.engine.game import Option, Rejected, Request
from crawler.frontend import maps
from crawler.frontend.places import Place, places
from crawler.frontend.situation import situation
from crawler.text import formatting
from crawler.text.catalogue import sentence, t
from crawler.tui.input import keymap
from crawler.tui.input.mouse import Wheel, pan, turned
from crawler.tui.play import map_key, pinning
from crawler.tui.play.command_menus import Send
from crawler.tui.play.export_menu import export_map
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
        last_visited = (level for level in self.levels if level.id == self.situation.level_id)
        self.level = next(last_visited, self.levels[0])
        self.cursor = self.situation.actor_at
        self.map = MapView("map")
        self.place_list = map_key.PlaceList("places")
        self._zoom: bool | None = None
        """Whether it is drawn small, once the player has said."""
        self._chosen: Place | None = None
        self._read_level()

    def _read_level(self) -> None:
        self.places = places(self.session, self.level)
        self.scene = map_key.with_one_party_mark(maps.scene_of(self.session, self.level))
        self._marked = self.scene
        """With the notes and leads on it."""

    def compose(self) -> ComposeResult:
        yield Pane("heading")
        with Horizontal(id="middle"):
            yield self.map
            yield self.place_list
        yield Static(id="legend")
        yield Pane("about")
        yield self.hint_bar("own_map" if self.situation.on_a_map else "own_map_in_town")

    @property
    def is_here(self) -> bool:
        return self.situation.on_a_map and self.level.id == self.situation.level_id

    def on_screen_resume(self) -> None:
        self.call_after_refresh(self._frame)

    def on_resize(self) -> None:
        self.call_after_refresh(self._frame)

    def _frame(self) -> None:
        """Centres everything that is charted, shrinking it unless told which size to use."""
        if self not in self.app.screen_stack:
            return
        rows = self.scene.rows
        charted = [
            (x, y) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph != terrain.UNKNOWN
        ]
        xs, ys = zip(*charted or [self.cursor], strict=True)
        width, height = self.map.size
        is_too_large = max(xs) - min(xs) >= width // 2 or max(ys) - min(ys) >= height
        self.map.small = is_too_large if self._zoom is None else self._zoom
        middle = ((min(xs) + max(xs) + 1) // 2, (min(ys) + max(ys) + 1) // 2)
        self.map.centre_on(middle)
        self._marked = map_key.with_notes_and_leads(self.look, self.scene, self.places)
        self.map.labels = map_key.RoomLabels(self._marked, self.places, small=self.map.small).letters
        legend = map_key.legend(self.look, self.scene, self.places, self.size.width, small=self.map.small)
        self.query_one("#legend", Static).update(legend)
        if not self.is_here and not self._chosen:
            self.cursor = middle
        self._draw()

    @property
    def _place_at_cursor(self) -> Place | None:
        if self._chosen and self._chosen.at == self.cursor:
            return self._chosen
        exactly = (place for place in self.places if place.at == self.cursor)
        around = (place for place in self.places if self.cursor in place.cells)
        return next(chain(exactly, around), None)

    def _draw(self) -> None:
        look = self.look
        path: list[Pos] = []
        cost = ""
        if self.situation.on_a_map:
            journey = self.session.consider(self._journey(self.cursor))
            if isinstance(journey, Option):
                path = journey.quote.path if self.is_here else []
                cost = formatting.price(journey.quote)
        self.map.draw(look, self._marked, self.cursor, path)
        self.place_list.draw(look, self.places, self._place_at_cursor)
        width = self.size.width - 2
        heading = spans.spread(look, [(f" {self.level.name}", "bold title")], [(cost, "magic")], width)
        self.query_one("#heading", Pane).show(look, [heading])
        self._say(self._about_cursor(), "prose")

    def _about_cursor(self) -> str:
        place = self._place_at_cursor
        if self.is_here and not (place and place.at == self.cursor):
            return " ".join(maps.describe_cell(self.session, self.cursor))
        if not place:
            return ""
        return t("look.feature", name=place.name, text=place.text) if place.text else place.name

    def _say(self, text: str, style: str) -> None:
        pane = self.query_one("#about", Pane)
        width = self.size.width - 2
        rows = spans.cut_short(self.look, spans.wrap([(text, style)], width), width, pane.size.height)
        pane.show(self.look, [[(" ", "plain"), *row] for row in rows])

    def _choose(self, place: Place) -> None:
        self._chosen = place
        self.cursor = place.at
        self._draw()

    def _choose_next(self, by: int) -> None:
        if not self.places:
            return
        if self._chosen and self._chosen.at == self.cursor:
            self._choose(self.places[(self.places.index(self._chosen) + by) % len(self.places)])
        else:
            self._choose(self.places[0 if by > 0 else -1])

    def _change_level(self, by: int) -> None:
        wanted = self.levels.index(self.level) + by
        if 0 <= wanted < len(self.levels):
            self.level = self.levels[wanted]
        self.cursor = self.situation.actor_at
        self._zoom = None
        self._chosen = None
        self._read_level()
        self._frame()

    def _journey(self, to: Pos) -> Request:
        request: Request = {"do": "travel", "to": to}
        return request if self.is_here else {**request, "level": self.level.id}

    def _travel(self, to: Pos) -> None:
        """On this level a refusal is left to the main screen, which offers the ways past an obstacle."""
        if not self.situation.on_a_map:
            return
        reply = self.session.consider(self._journey(to))
        if isinstance(reply, Rejected) and not self.is_here:
            self._say(sentence(reply.phrase), "warning")
        else:
            self.close()
            self.send(self._journey(to))

    def _pin(self, request: Request) -> None:
        self.game.send(request)
        self._read_level()
        self._chosen = next((place for place in self.places if place.at == self.cursor), None)
        self._frame()

    def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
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
        elif own in ("next", "previous"):
            self._choose_next(1 if own == "next" else -1)
        elif own == "zoom":
            self._zoom = not self.map.small
            self._frame()
        elif own == "pin":
            if reason := pinning.ask_for_note(self.app, self.session, self.cursor, self.level.id, self._pin):
                self._say(reason, "warning")
        elif own == "export":
            export_map(self.crawler, self.game)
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

    def clicked(self, event: events.Click) -> None:
        if event.widget is not self.place_list:
            return
        place = self.place_list.place_at(event.screen_y - self.place_list.region.y)
        if place and place == self._chosen and place.at == self.cursor:
            self._travel(place.at)
        elif place:
            self._choose(place)

    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def _pan(self, event: Wheel) -> None:
        if self.app.screen is not self:
            return
        if self.place_list.region.contains_point(event.screen_offset):
            self._choose_next(1 if turned(event) > 0 else -1)
        else:
            self.cursor = pan(self.map, self.cursor, self.scene.rows, event)
            self._draw()


def open_level_map(app: CrawlerApp) -> None:
    """On the road the key looks round the region instead."""
    session = app.game.session
    if not situation(session).travelling and maps.visited_levels(session):
        app.push_screen(LevelMapScreen(app.game, app.game_screen.send))
    elif situation(session).in_town:
        app.report(InputError(t("places.none")))
    else:
        app.game_screen.open("look")
