"""The pause menu, and saving under a name."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.frontend.situation import game_info, situation
from crawler.session import slots
from crawler.text.catalogue import t
from crawler.tui.input import keymap
from crawler.tui.play import export_menu, update_menu
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.screens import SCREENS
from crawler.tui.theme import spans
from crawler.tui.widgets.dialogs import Menu, Notice, TextPrompt
from crawler.tui.widgets.list_screen import Entry, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


def open_pause_menu(app: CrawlerApp) -> None:
    game = app.game
    choices: list[tuple[str, Callable[[], object]]] = [
        ("resume", lambda: None),
        ("save", partial(game.open_screen, "save")),
        ("screens", partial(_screens, app, game)),
        ("takeaways", partial(export_menu.offer, app, game)),
        ("rulebook", partial(game.open_screen, "rulebook")),
        ("help", partial(game.open_screen, "help")),
    ]
    if not game_info(game.session).is_lesson:
        choices.append(("update", partial(update_menu.offer, app, game)))
    if not game.session.ironman:
        choices.append(("referee", partial(game.open_screen, "referee")))
    choices += [
        ("settings", partial(app.open_screen, "settings")),
        ("to_title", partial(app.leave_game, app.to_title)),
        ("quit", partial(app.leave_game, app.exit)),
    ]
    entries = [
        Entry(styled(t(f"pause.{name}")), [], act, key=keymap.letter("pause", name)) for name, act in choices
    ]
    app.push_screen(Menu(t("pause.unsaved" if app.save_failure else "pause.title"), entries))


def _screens(app: CrawlerApp, game: GameOnScreen) -> None:
    """The footer has no room for them all, and the mouse needs a way to each."""
    names = [name for name, screen in SCREENS.items() if screen.in_pause_menu]
    if situation(game.session).travelling:
        names.remove("level_map")
    entries = [
        Entry(
            styled(t(f"help.key.{name}")),
            [],
            partial(game.open_screen, name),
            key=keymap.letter("screens", name),
        )
        for name in names
    ]
    app.push_screen(Menu(t("pause.screens").rstrip("."), entries))


def open_save_prompt(app: CrawlerApp) -> None:
    game = app.game
    if game.session.ironman:
        app.report(InputError(t("saves.ironman")))
        return

    def write(path: Path) -> None:
        try:
            game.save_as(path)
        except InputError as fault:
            app.report(fault)
        else:
            saved = styled(t("saves.saved", name=path.stem), "good")
            app.push_screen(Notice(t("saves.name"), spans.rich(app.look, saved)))

    def named(name: str) -> None:
        try:
            path = slots.slot_path(app.launch.save_dir, name)
        except InputError as fault:
            app.report(fault)
            return
        if not game.would_overwrite(path):
            write(path)
            return
        answers = [
            Entry(styled(t("saves.keep")), [], lambda: None),
            Entry(styled(t("saves.replace")), [], partial(write, path)),
        ]
        app.push_screen(Menu(t("saves.overwrite", name=path.stem), answers))

    app.push_screen(TextPrompt(t("saves.name"), game.save_name, slots.LONGEST_NAME, named))
