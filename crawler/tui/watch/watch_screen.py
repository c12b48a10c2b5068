"""The map, party and log of a game that someone else is playing."""

from textual import events
from textual.app import ComposeResult
from textual.widgets import Static

from crawler.core.geometry import Pos
from crawler.engine.view import Member
from crawler.frontend import maps
from crawler.frontend.watching import POLL_SECONDS, Watcher
from crawler.session.session import Session
from crawler.text import story
from crawler.text.catalogue import sentence, t
from crawler.tui.input import keymap
from crawler.tui.input.hints import hint_line
from crawler.tui.play import map_input, story_pages
from crawler.tui.play.log_screen import LogScreen
from crawler.tui.play.map_screen import MapScreen
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.watch.pages import WatchedNotebook, WatchedSheets
from crawler.tui.widgets.base_screen import BaseScreen
from crawler.tui.widgets.list_screen import styled
from crawler.tui.widgets.map_view import MapView

PROMPTED_MODES = ("question", "dice", "step")


class WaitingScreen(BaseScreen):
    """Stands in until there is a game to follow."""

    def __init__(self, watcher: Watcher) -> None:
        super().__init__()
        self.watcher = watcher

    def compose(self) -> ComposeResult:
        yield Static(id="waiting")
        yield self.hint_bar("waiting")

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self._look_for_a_game)

    def _look_for_a_game(self) -> None:
        if self.app.screen is not self:
            return
        self.watcher.catch_up()
        if self.watcher.session:
            self.app.switch_screen(WatchScreen(self.watcher, self.watcher.session))
            return
        words = spans.rich(self.look, styled(t("watch.stuck" if self.watcher.is_stuck else "watch.waiting")))
        label = self.query_one("#waiting", Static)
        if label.content != words:
            label.update(words)

    def on_key(self, event: events.Key) -> None:
        if keymap.action_in("watch", keymap.name_of(event)) == "quit":
            self.app.exit()


class WatchScreen(MapScreen):
    def __init__(self, watcher: Watcher, session: Session) -> None:
        super().__init__(session)
        self.watcher = watcher
        self.cursor: Pos | None = None
        self._was_stuck = False

    def on_mount(self) -> None:
        self.set_interval(POLL_SECONDS, self.catch_up)

    def catch_up(self) -> None:
        watcher = self.watcher
        has_news = watcher.catch_up()
        self.session = watcher.session or self.session
        if not has_news and watcher.is_stuck == self._was_stuck:
            return
        self._was_stuck = watcher.is_stuck
        self.cursor = None
        self.read_game()
        self.draw()
        for page in self.app.screen_stack:
            if isinstance(page, WatchedSheets | WatchedNotebook) and page.is_mounted:
                page.follow(self.session)

    # Drawing

    def draw(self) -> None:
        self.draw_map(self.scene, self.cursor)
        if self.cursor:
            about = maps.describe_cell(self.session, self.cursor)
            self.draw_instead_of_log([styled(line, "prose") for line in about])
        else:
            self.draw_log(len(self.watcher.news))
        if self.situation.in_town:
            self.draw_town()
        self.draw_line("prompt", self._state_of_play())
        self.draw_line("footer", hint_line("watch.hint"))

    def _state_of_play(self) -> Line:
        view = self.view
        line = styled(f"{t('watch.title')}  ", "bold good")
        if self.watcher.is_stuck:
            return styled(t("watch.stuck"), "danger")
        if self.watcher.went_back:
            return line + styled(t("watch.went_back"), "warning")
        if view.ending:
            return line + styled(t(f"ending.{view.ending}"), "title")
        if view.mode in PROMPTED_MODES:
            return line + styled(sentence(view.prompt), "prose")
        return line

    # Input

    def on_key(self, event: events.Key) -> None:
        if self.app.screen is not self:
            return
        event.stop()
        table, direction = keymap.action_for(event)
        action = keymap.action_in("watch", keymap.name_of(event))
        if action == "party":
            self.app.push_screen(WatchedSheets(self.session))
        elif action == "notebook":
            self.app.push_screen(WatchedNotebook(self.session, "clues"))
        elif action == "log":
            self.app.push_screen(LogScreen(self.session))
        elif action == "zoom":
            self.map.small = not self.map.small
            self.map.corner = None
            self.draw()
        elif action == "quit":
            self.app.exit()
        elif table == "moves":
            self._look_at(map_input.next_cell(self.cursor or self.scene.focus, direction))
        elif event.key == "escape":
            self._look_at(None)

    def _look_at(self, at: Pos | None) -> None:
        if not self.situation.in_town:
            self.cursor = at
            self.draw()

    def on_map_view_cell_pointed(self, event: MapView.CellPointed) -> None:
        if event.button and self.app.screen is self:
            self._look_at(None if event.at == self.cursor else event.at)

    def clicked(self, event: events.Click) -> None:
        if event.widget is self.side_panel:
            who = self.side_panel.creature_at(event.screen_y - self.side_panel.region.y)
            row = self.view.party.index(who) if isinstance(who, Member) else 0
            self.app.push_screen(WatchedSheets(self.session, row))
        elif event.widget is self.panes["story"]:
            self.on_log_view_panel_clicked()

    def on_log_view_panel_clicked(self) -> None:
        if self.app.screen is self:
            self.app.push_screen(story_pages.reading(self.crawler, story.passages(self.watcher.news)))
