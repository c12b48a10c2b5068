"""The Textual application: it applies the settings, starts and leaves games, and reports errors."""

from __future__ import annotations

import asyncio
import gc
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

import msgspec
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.filter import LineFilter
from textual.widget import Widget

from crawler.core.errors import InputError
from crawler.files.locations import without_folders
from crawler.session import signals
from crawler.session.launch import Launch
from crawler.text.catalogue import clean, t
from crawler.tui import screens, spare_time
from crawler.tui.input import keymap
from crawler.tui.input.input_guard import GuardedApp
from crawler.tui.single_paint import SinglePaintScreen
from crawler.tui.start.preloading import Preloader
from crawler.tui.start.title import TitleScreen
from crawler.tui.theme import look, settings, spans, terminal, themes
from crawler.tui.theme.colour_filter import ColourFilter
from crawler.tui.widgets.base_screen import BaseScreen
from crawler.tui.widgets.list_screen import styled

if TYPE_CHECKING:
    from crawler.documents.rulebook import Book
    from crawler.frontend.talk import Talk
    from crawler.loading.scenes import SceneFile
    from crawler.session.autosave import Autosaver
    from crawler.session.session import Session
    from crawler.tui.play.game_on_screen import GameOnScreen
    from crawler.tui.play.game_screen import GameScreen


class CrawlerApp(GuardedApp):
    """The screens that need the engine are imported when first opened, to keep the title quick."""

    CSS_PATH = "title.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (104, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]
    BINDINGS = [
        Binding("ctrl+c", "quit", priority=True),
    ]
    _theme_worked_out: object = None

    def __init__(self, launch: Launch, opening: Callable[[CrawlerApp], object] | None = None) -> None:
        super().__init__()
        self.launch = launch
        self.opening = opening
        """Opens the first screen, where that is not the title."""
        self.autosaver: Autosaver | None = None
        """The autosaver of the game on the screen."""
        self.save_failure = ""
        """Why that game is not saved. Every screen shows it for as long as it is so."""
        self.unsaved_messages: list[str] = []
        """What became of games that were left unsaved, to be printed once the screen has closed."""
        self.talk: list[SceneFile] = []
        """The scenes that have been lined up in the rulebook."""
        self._preloader = Preloader(launch)
        self.last_input = monotonic()
        self.title = t("title.name")
        self._colour_depth = terminal.colour_depth(self.detected_colours)
        self._settings_faults = self._load_settings()

    # Settings

    def _load_settings(self) -> list[str]:
        """Applies the saved settings and this run's flags. Returns what is wrong in the player's files."""
        saved, faults = settings.read()
        faults += keymap.load()
        chosen = msgspec.structs.replace(saved, **self.launch.settings)
        try:
            self.apply_settings(chosen)
        except InputError as fault:
            if "theme" in self.launch.settings:
                raise
            faults.append(str(fault) if chosen.theme in themes.files() else f"{settings.path()}: {fault}")
            self.apply_settings(msgspec.structs.replace(chosen, theme=themes.DEFAULT))
        return faults

    def apply_settings(self, chosen: settings.Settings) -> None:
        """Puts the settings in force, and redraws every open screen with them."""
        self.look = look.make_look(chosen, self._colour_depth, needs_ascii=terminal.needs_ascii())
        self.settings = chosen
        colour_filter = ColourFilter(self.look)
        self._colour_filters = [colour_filter] if colour_filter.enabled else []
        name = f"{chosen.theme}-{self.look.depth}"
        self.register_theme(self.look.textual_theme(name))
        self.theme = name
        if not self.is_running:
            self._styled_with = self.get_css_variables()
            self.stylesheet.set_variables(self._styled_with)
        self.set_class(self.look.border == "ascii", "ascii")
        self.set_class(self.look.depth in ("16", "none"), "few-colours")
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.restyle()
            for widget in screen.walk_children(Widget, with_self=True):
                widget.refresh()

    @property
    def is_watched(self) -> bool:
        """With no terminal, as in a test, there is nobody to play a round out for."""
        return not self.is_headless

    @property
    def animates(self) -> bool:
        return self.settings.animation and self.is_watched

    def get_css_variables(self) -> dict[str, str]:
        """Starting asks for them three times, and they are slow to work out."""
        if self.current_theme is not self._theme_worked_out:
            self._theme_worked_out = self.current_theme
            super().get_css_variables()
        return self.theme_variables

    def refresh_css(self, animate: bool = True) -> None:
        """Setting the first theme would otherwise have the stylesheet parsed twice."""
        if (variables := self.get_css_variables()) != self._styled_with:
            self._styled_with = variables
            super().refresh_css(animate)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*self._colour_filters, *super().get_line_filters()]

    def _show_notice(self, title: str, body: Text) -> None:
        from crawler.tui.widgets.dialogs import Notice

        self.push_screen(Notice(title, body))

    def report_faults(self, faults: list[str]) -> None:
        lines = [styled(self.explain(InputError(fault)), "warning") for fault in faults]
        body = spans.rich(self.look, *lines, [], styled(t("settings.faults_text"), "quiet"))
        self._show_notice(t("settings.faults"), body)

    # Keys

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.MouseDown):
            self.last_input = monotonic()
        if isinstance(event, events.Key) and not event.is_forwarded:
            is_step = keymap.action_for(event)[0] == "moves"
            if not self.gate.admits(event.key, event.time, is_step=is_step):
                return
            # A letter that opens the palette is first offered to the screen, which may be taking text.
            if self._opens_palette(event) and not event.is_printable and not self.too_small:
                self.open_screen("palette")
                return
        await super().on_event(event)

    def _opens_palette(self, event: events.Key) -> bool:
        return keymap.action_for(event) == ("screens", "palette")

    def on_key(self, event: events.Key) -> None:
        if self._opens_palette(event):
            self.open_screen("palette")
        elif takers := [screen for screen in self.screen_stack if hasattr(screen, "unused_key")]:
            # A lesson's keys work on every screen that lies over it.
            takers[-1].unused_key(event)

    # Starting and leaving

    def get_default_screen(self) -> SinglePaintScreen:
        """It is covered at once, and so is never painted."""
        return SinglePaintScreen(id="_default")

    def get_screen(self, screen: Any, *_: Any) -> Any:
        """Every screen comes this way before it is styled."""
        if isinstance(screen, BaseScreen):
            self.read_styles(screen.style_files)
        return super().get_screen(screen)

    def read_styles(self, names: Sequence[str]) -> None:
        for name in names:
            path = Path(__file__).with_name(name)
            self.stylesheet.add_source(path.read_text("utf-8"), (str(path), ""))

    def on_mount(self) -> None:
        if not (self.opening and (self.launch.quick or self.launch.load)):
            self.push_screen(TitleScreen())
        if not self.is_headless:
            loop = asyncio.get_running_loop()
            signals.on_being_ended(lambda: loop.call_soon_threadsafe(self._end_at_once))
            spare_time.collect_garbage_between_screens(self)
        if self.opening:
            self.opening(self)
        if len(self.screen_stack) == 1:
            self.to_title()
        if self._settings_faults:
            self.report_faults(self._settings_faults)

    def on_unmount(self) -> None:
        self._preloader.wait_for_imports()

    def preload(self, launch: Launch) -> None:
        """Starts to load the engine, and the game that this launch would open, unless that is in hand."""
        if self.is_watched and not self._preloader.is_for(launch):
            self._preloader.wait_for_imports()
            self._preloader = Preloader(launch)
            self._preloader.start()

    def _end_at_once(self) -> None:
        """Saves first, since closing the screen may never finish once the terminal has gone."""
        if self.autosaver:
            self.close_game(self.autosaver)
        self.exit()

    async def action_quit(self) -> None:
        self.leave_game(self.exit)

    def leave_game(self, leave: Callable[[], object]) -> None:
        """Does `leave` if the game on the screen is saved, and otherwise asks what to do."""
        if self.autosaver:
            self.autosaver.write_snapshot()
            self.show_save_failure(announce=False)
        if not (self.autosaver and self.autosaver.failure):
            leave()
            return
        from crawler.tui.play.unsaved import UnsavedMenu

        if not isinstance(self.screen, UnsavedMenu):
            self.push_screen(UnsavedMenu(self, self.autosaver, leave))

    def close_game(self, autosaver: Autosaver) -> None:
        if autosaver is not self.autosaver:
            return
        self.autosaver = None
        try:
            autosaver.close()
        except InputError as fault:
            self.unsaved_messages.append(clean(str(fault)))
        self.show_save_failure()

    def show_save_failure(self, *, announce: bool = True) -> None:
        """Puts the warning on every screen, or takes it off. A new failure also gets a box of its own."""
        failure = self.autosaver.failure if self.autosaver else None
        why = self.explain(failure) if failure else ""
        if why == self.save_failure:
            return
        if why and announce and not self.save_failure:
            body = spans.rich(self.look, styled(why, "warning"), [], styled(t("saves.failing_text")))
            self._show_notice(t("saves.failing"), body)
        self.save_failure = why
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.show_save_failure()

    def _close_screens(self) -> None:
        while len(self.screen_stack) > 1 and not isinstance(self.screen, TitleScreen):
            self.pop_screen()

    def to_title(self) -> None:
        """Closes the game and goes to the title, which a game started from the command line lacks."""
        if self.autosaver:
            self.close_game(self.autosaver)
        self._close_screens()
        if not isinstance(self.screen, TitleScreen):
            self.push_screen(TitleScreen())

    def explain(self, fault: InputError) -> str:
        """The error as text to show. A visitor in a browser is told nothing of the host's folders."""
        return clean(without_folders(str(fault)) if self.is_web else str(fault))

    def show_over_title_or_game(self, box: BaseScreen) -> None:
        """A start from the command line may have neither yet, and closing the box must leave something."""
        if len(self.screen_stack) == 1:
            self.to_title()
        self.push_screen(box)

    def report(self, fault: InputError) -> None:
        from crawler.tui.widgets.dialogs import Notice

        body = spans.rich(self.look, styled(self.explain(fault), "warning"))
        self.show_over_title_or_game(Notice(t("error.title"), body))

    def new_game(self) -> None:
        self._preloader.wait_for_imports()
        from crawler.tui.start.new_game import NewGame

        self.to_title()
        NewGame(self, self._fresh_launch()).start()

    def random_dungeon(self) -> None:
        self._preloader.wait_for_imports()
        from crawler.tui.start.random_dungeon import DungeonQuestion

        self.push_screen(DungeonQuestion(self._fresh_launch()))

    def _fresh_launch(self) -> Launch:
        """A copy of the command line's choices, which the questions of a new game may change."""
        return replace(self.launch, load=None, options=dict(self.launch.options))

    def begin(self, launch: Launch) -> None:
        """Opens the game that the launch describes, or reports why it cannot be opened."""
        self._preloader.wait_for_imports()
        from crawler.tui.widgets import long_task

        def load() -> Session:
            return preloader.take(launch) or launch.open()

        preloader = self._preloader
        long_task.run_in_background(self, t("long_task.loading"), load, partial(self.play, launch))

    def play(self, launch: Launch, session: Session) -> None:
        from crawler.frontend.situation import game_info
        from crawler.session.autosave import Autosaver
        from crawler.tui.play.game_screen import GameScreen

        self._close_screens()
        # The screen may be shared with players, so secret rolls wait to be asked for.
        session.referee = False
        introduce = not (launch.quick or launch.load)
        screen = GameScreen
        if game_info(session).is_lesson:
            from crawler.tui.lessons.lesson_screen import LessonScreen

            screen = LessonScreen
        try:
            autosaver = Autosaver.for_game(session, launch.save_dir)
        except InputError as fault:
            self.report(fault)
            return
        self._preloader = Preloader(launch)  # Lets go of a save that was not wanted.
        game_screen = screen(autosaver, introduce=introduce)
        self.push_screen(game_screen)
        if self.is_watched:
            game_screen.call_when_painted(lambda: game_screen.run_worker(spare_time.prepare_screens(self)))
        if session.notices:
            lines = [styled(line, "prose") for line in session.notices]
            self._show_notice(t("update.title"), spans.rich(self.look, *lines))
        if session.source and session.source.warning:
            body = spans.rich(self.look, styled(session.source.warning, "warning"))
            self._show_notice(t("saves.inexact"), body)
        # What is loaded by now is never freed. Keeping the garbage collector off it keeps every key quick.
        gc.freeze()
        gc.set_threshold(50_000)

    def give_talk(self, talk: Talk) -> None:
        """Opens its scene over whatever is on the screen. Raises `InputError` if the scene will not start."""
        from crawler.tui.lessons.scene_screen import SceneScreen

        self.push_screen(SceneScreen(self, talk, talk.start()))

    # Other screens

    def open_screen(self, name: str) -> None:
        """Opens one of the screens that `screens.py` lists."""
        self._preloader.wait_for_imports()
        screens.opener(name)(self)

    @property
    def game_screen(self) -> GameScreen:
        """The map of the game that is being played, whatever lies over it. A scene counts as one."""
        from crawler.tui.play.game_screen import GameScreen

        return next(screen for screen in self.screen_stack[::-1] if isinstance(screen, GameScreen))

    @property
    def game(self) -> GameOnScreen:
        return self.game_screen.game

    def book(self) -> Book:
        """The rules of the game on the screen, or all of them outside a game."""
        from crawler.documents.rulebook import whole_book
        from crawler.frontend.situation import rulebook_of
        from crawler.tui.play.map_screen import MapScreen

        game = next((screen for screen in self.screen_stack[::-1] if isinstance(screen, MapScreen)), None)
        return rulebook_of(game.session) if game else whole_book()
