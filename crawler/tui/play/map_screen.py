"""The map with its heading, side panel and log: what playing, watching and a replay all show."""

from collections.abc import Collection

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.geometry import Region, Size

from crawler.core.geometry import Pos
from crawler.engine.model.events import Event
from crawler.engine.scene import Scene
from crawler.engine.view import View
from crawler.frontend import maps, party, places, town
from crawler.frontend.situation import situation
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import capital, clean, t
from crawler.tui.play import hud
from crawler.tui.play.side_panel import SidePanel
from crawler.tui.play.story_room import StoryRoom, share_out
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets import menu_placing
from crawler.tui.widgets.base_screen import BaseScreen
from crawler.tui.widgets.list_screen import styled
from crawler.tui.widgets.log_view import LogView
from crawler.tui.widgets.map_view import MapView
from crawler.tui.widgets.menu_placing import MenuPlace
from crawler.tui.widgets.pane import Pane, Patches

LEAST_MAP_ROWS = 11
MOST_BORROWED_ROWS = 6


class MapScreen(BaseScreen):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.read_game()
        self.map = MapView("map")
        self.side_panel = SidePanel("panel")
        self.log_view = LogView("log")
        self.panes = {
            name: Pane(name) for name in ("heading", "behind", "track", "story", "prompt", "footer")
        }
        self._borrowed = 0
        """How many rows the reading panel has taken from the map."""
        self._framed: tuple[str, str, bool] | None = None
        """Which map was drawn last. Another is centred afresh."""
        self._sizes_drawn: tuple[Size, Size] | None = None
        self._is_draw_due = False
        self._has_been_sized = False
        self._corner_before_menu: Pos | None = None
        self.patches = Patches(self)
        for pane in (self.map, self.side_panel, self.log_view, *self.panes.values()):
            pane.patches = self.patches

    def compose(self) -> ComposeResult:
        yield self.panes["heading"]
        with Horizontal(id="middle"):
            with Vertical(id="left"):
                yield self.map
                yield self.panes["behind"]
            yield self.side_panel
        yield self.panes["track"]
        yield self.log_view
        yield self.panes["story"]
        yield self.panes["prompt"]
        yield self.panes["footer"]

    def read_game(self, *, hasty: bool = False, same_gear: bool = False, secrets: bool = False) -> None:
        """Takes fresh views. If `hasty`, the time to the way out may be a guess."""
        self.view: View = self.session.view(hasty=hasty, same_gear_as=self.view if same_gear else None)
        self.scene = maps.current_scene(self.session, secrets=secrets)
        self.situation = situation(self.session)

    def draw(self) -> None:
        raise NotImplementedError

    def short_names(self) -> dict[str, str]:
        return party.short_names_of(self.session)

    def on_mount(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, self._draw_if_panes_resized)

    def _draw_if_panes_resized(self, _: object) -> None:
        """The panes can take their new sizes after the screen has been resized and drawn."""
        if not self._sizes_drawn or self._sizes_drawn == (self.map.size, self.side_panel.size):
            return
        map_size, _ = self._sizes_drawn
        if map_size.width != self.map.size.width:
            self._framed = None
        self._draw_if_open()

    def on_resize(self) -> None:
        self._has_been_sized = True
        self._framed = None
        self.draw_after_refresh()

    def show_save_failure(self) -> None:
        """The warning takes a line from the map."""
        super().show_save_failure()
        self.draw_after_refresh()

    def menu_place(self, wanted: int, *, prefers_top: bool) -> MenuPlace | None:
        """Where a menu of so many rows would stand to leave the foes in sight. None if there are none."""
        if not self.view.foes:
            return None
        rows = [self.scene.focus[1], *(foe.at[1] for foe in self.view.foes)]
        area, height = self._room_for_menus()
        return menu_placing.place(height, area, max(rows) - min(rows) + 1, wanted, prefers_top=prefers_top)

    def _room_for_menus(self) -> tuple[Region, int]:
        """The map's area and the screen's height, from the heading, where a menu starts."""
        top = self.panes["heading"].region.y
        return self.map.region.translate((0, -top)), self.size.height - top

    def make_room(self, wanted: int, *, prefers_top: bool) -> MenuPlace | None:
        """Scrolls the map so that the foes, and whoever is to act, are beside the menu and not under it."""
        place = self.menu_place(wanted, prefers_top=prefers_top)
        if not place:
            return None
        area, height = self._room_for_menus()
        if place.at_top:
            self.map.covered = (max(0, place.height - area.y), 0)
        else:
            self.map.covered = (0, max(0, area.bottom - (height - place.height)))
        self._corner_before_menu = self._corner_before_menu or self.map.corner
        self.draw()
        return place

    def on_screen_resume(self) -> None:
        if self.app.screen is self and self._corner_before_menu:
            self.map.covered = (0, 0)
            self.map.corner = self._corner_before_menu
            self._corner_before_menu = None
        self.draw_after_refresh()

    def draw_after_refresh(self) -> None:
        """Opening the screen asks for this three times, and once is enough."""
        self._is_draw_due = True
        self.call_after_refresh(self._draw_if_due)

    def _draw_if_due(self) -> None:
        """Until it has first been told its size, a drawing would only be done again."""
        if self._is_draw_due and self._has_been_sized:
            self._is_draw_due = False
            self._draw_if_open()

    def _draw_if_open(self) -> None:
        """A screen that was uncovered only on the way to the title has gone by now."""
        if self in self.app.screen_stack:
            self.draw()

    def draw_map(
        self, scene: Scene, cursor: Pos | None = None, cells: Collection[Pos] = (), tint: str = "path"
    ) -> None:
        """Draws the map, with `cells` tinted, and the heading and side panel that go with it."""
        which_map = (self.situation.adventure, self.situation.level_id, self.situation.travelling)
        if self._framed != which_map:
            self._framed = which_map
            self.map.corner = None
        self._sizes_drawn = (self.map.size, self.side_panel.size)
        look = self.look
        self.map.draw(look, scene, cursor, cells, tint)
        heading = hud.heading(look, self.view, self.size.width, assisted=self.session.assisted)
        self.panes["heading"].show(look, [heading])
        has_room = self.side_panel.has_room_for_here and not self.view.fight
        self.side_panel.draw(look, self.view, here=places.here(self.session) if has_room else None)

    def draw_town(self) -> None:
        """For an onlooker. A town has no map, so its place is taken by the company's affairs."""
        from crawler.tui.town.home import homecoming_lines

        look = self.look
        affairs = town.affairs(self.session)
        name = styled(f" {capital(clean(affairs.name))}", "bold title")
        time = styled(f"{formatting.time_of_day(affairs.clock)} ", "quiet")
        self.panes["heading"].show(look, [spans.spread(look, name, time, self.size.width)])
        lines = [[], styled(t("replay.funds", money=affairs.bank), "title"), []]
        if homecoming := town.homecoming(self.session):
            lines += homecoming_lines(look, homecoming, self.short_names())
        self.map.show(look, [[("  ", "plain"), *line] for line in lines])
        # In town there is no light to burn or exit to find.
        self.side_panel.draw(look, self.view, with_resources=False)

    @property
    def is_referees(self) -> bool:
        """Whether a referee is at this screen, who is shown the rule behind every line."""
        return self.session.referee

    def draw_log(self, news_count: int, *, untold: int | None = None) -> None:
        """While a round plays out, the last `untold` events of its news are held back."""
        events = self.session.shown(self.session.log)
        if untold:
            del events[-untold:]
            news_count -= untold
        room = self.story_room(events[-news_count:] if news_count and untold is None else [])
        if room.panel:
            events = [*events[:-news_count], *room.other_news]
            news_count = len(room.other_news)
        in_the_log = len(room.panel) - room.borrowed
        self.log_view.draw(
            self.look,
            events,
            news_count,
            for_referee=self.is_referees,
            scrolling=untold is not None,
            panel=room.panel[:in_the_log],
        )
        self._draw_under_log(room.panel[in_the_log:])
        self._draw_track()

    def story_room(self, news: list[Event]) -> StoryRoom:
        spare = self.map.size.height + self.panes["story"].size.height - LEAST_MAP_ROWS
        to_borrow = max(0, min(spare, MOST_BORROWED_ROWS))
        return share_out(self.look, news, self.size.width, self.log_view.size.height, to_borrow)

    def _draw_under_log(self, rows: list[Line]) -> None:
        """The end of a reading panel that the log has no room for. The map gives up as many rows."""
        pane = self.panes["story"]
        if len(rows) != self._borrowed:
            self._borrowed = len(rows)
            pane.styles.height = len(rows)
        if rows:
            pane.show(self.look, rows)

    def draw_instead_of_log(self, lines: list[Line]) -> None:
        rows = [row for line in lines for row in spans.wrap(line, self.size.width - 2)]
        self.log_view.show(self.look, [[(" ", "plain"), *row] for row in rows])
        self._draw_under_log([])
        self._draw_track()

    def _draw_track(self) -> None:
        self.panes["track"].show(self.look, [hud.round_track(self.look, self.view, self.size.width)])

    def draw_line(self, pane: str, line: Line) -> None:
        self.panes[pane].show(self.look, [spans.clip(self.look, [(" ", "plain"), *line], self.size.width)])

    def on_log_view_opened(self, event: LogView.Opened) -> None:
        from crawler.tui.play.log_screen import LogScreen

        self.app.push_screen(LogScreen(self.session, event.event))
