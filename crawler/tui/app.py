"""The application: the chosen look, and the way from one game to the next."""

from __future__ import annotations

import asyncio
import gc
import signal
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import App
from textual.binding import Binding

from crawler.core.errors import InputError
from crawler.loading.locations import without_folders
from crawler.session.launch import Launch
from crawler.text.catalogue import clean, t
from crawler.tui import keymap, look, spans
from crawler.tui.gate import KeyGate
from crawler.tui.screens.base import Ask, Base, Entry, Menu, Notice, plain
from crawler.tui.screens.title import TitleScreen

if TYPE_CHECKING:
    from crawler.engine.state import Creature
    from crawler.session.session import Session
    from crawler.text.rulebook import Book


class CrawlerApp(App[None]):
    """The screens that need the engine are imported when first opened, to keep the title quick."""

    CSS_PATH = "styles.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (104, "-wide")]
    VERTICAL_BREAKPOINTS = [(0, "-short"), (34, "-tall")]
    BINDINGS = [
        Binding("ctrl+c", "quit", priority=True),
        Binding(",".join(keymap.keys_for("palette")), "palette", priority=True),
    ]

    def __init__(self, launch: Launch, opening: Callable[[CrawlerApp], object] | None = None) -> None:
        super().__init__()
        self.launch = launch
        self.opening = opening
        self.gate = KeyGate()
        self.spare_keys: Callable[[events.Key], None] | None = None
        """Is given the keys that no screen has a use for."""
        self.title = t("title.name")
        self.wear(look.preferred())

    def wear(self, name: str) -> None:
        self.look = look.looks()[name]
        self.register_theme(self.look.textual_theme(name))
        self.theme = name
        self.set_class(self.look.border == "ascii", "ascii")

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            is_step = keymap.action_for(event)[0] == "moves"
            if not self.gate.admits(event.key, event.time, is_step):
                return
        await super().on_event(event)

    def on_key(self, event: events.Key) -> None:
        if self.spare_keys:
            self.spare_keys(event)

    def on_mount(self) -> None:
        self.push_screen(TitleScreen())
        if not self.is_headless:
            # Every move is on disk already. This is so that the terminal is left as it was found.
            loop = asyncio.get_running_loop()
            signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(self.exit))
        if self.opening:
            self.opening(self)

    def to_title(self) -> None:
        while not isinstance(self.screen, TitleScreen):
            self.pop_screen()

    def explain(self, fault: InputError) -> str:
        """A visitor in a browser is told nothing of the host's folders."""
        return clean(without_folders(str(fault)) if self.is_web else str(fault))

    def report(self, fault: InputError) -> None:
        self.push_screen(
            Notice(t("error.title"), spans.rich(self.look, plain(self.explain(fault), "warning")))
        )

    def new_game(self) -> None:
        from crawler.tui.screens.new_game import NewGame

        NewGame(self, replace(self.launch, load=None, options=dict(self.launch.options))).ask()

    def random_dungeon(self) -> None:
        from crawler.authoring.generating import generate
        from crawler.tui.screens.new_game import NewGame

        seed = self.launch.pick_seed()
        NewGame(
            self,
            replace(
                self.launch, load=None, options=dict(self.launch.options), seed=seed, made=generate(seed)
            ),
        ).ask()

    def begin(self, launch: Launch, party: list[Creature] | None = None) -> None:
        try:
            session = launch.open(party)
        except InputError as fault:
            self.report(fault)
        else:
            self.play(launch, session)

    def play(self, launch: Launch, session: Session) -> None:
        from crawler.session.autosave import Autosaver
        from crawler.tui.screens.game import GameScreen
        from crawler.tui.screens.lesson import LessonScreen

        self.to_title()
        # The screen may be shared with players, so secret rolls wait to be asked for.
        session.referee = False
        introduce = not (launch.quick or launch.load)
        screen = LessonScreen if session.ctx.state.course else GameScreen
        try:
            autosaver = Autosaver(session, launch.autosave_path(session.ironman))
        except InputError as fault:
            self.report(fault)
            return
        self.push_screen(screen(autosaver, introduce))
        # What is loaded by now lives for good; sparing the collector from it keeps every key quick.
        gc.freeze()

    def show_lessons(self) -> None:
        from crawler.tui.screens.lesson_cards import lesson_menu

        self.push_screen(lesson_menu(self))

    def book(self) -> Book:
        """The rules of the game on the screen, or all of them outside a game."""
        from crawler.text.rulebook import Book
        from crawler.tui.screens.board import Board

        board = next((screen for screen in self.screen_stack if isinstance(screen, Board)), None)
        return Book.of_game(board.session.ctx) if board else Book.shipped()

    def show_rules(self, book: Book | None = None, rule: str = "") -> None:
        from crawler.tui.screens.rulebook import RulebookScreen

        self.push_screen(RulebookScreen(book or self.book(), rule))

    def action_palette(self) -> None:
        from crawler.tui.screens.palette import PaletteScreen

        if not isinstance(self.screen, PaletteScreen | Ask):
            screens = (screen for screen in reversed(self.screen_stack) if isinstance(screen, Base))
            offered = [entry for screen in screens for entry in screen.palette_entries()]
            self.push_screen(PaletteScreen(offered, self.book()))

    def show_settings(self) -> None:
        def choose(name: str) -> None:
            self.wear(name)
            try:
                look.prefer(name)
            except InputError as fault:
                self.report(fault)

        entries = [
            Entry(
                plain(each.name, "good" if each is self.look else "plain"),
                plain(t("settings.current") * (each is self.look), "good"),
                partial(choose, name),
                detail=[plain(each.text, "quiet")],
            )
            for name, each in look.looks().items()
        ]
        self.push_screen(Menu(t("settings.title"), entries))
