"""Choosing something to take away from the game, and its format."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.widgets import Static

from crawler.frontend import exports, maps
from crawler.text.catalogue import t
from crawler.tui.play.export_files import hand_over
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.theme import spans
from crawler.tui.widgets.dialogs import Dialog, Menu
from crawler.tui.widgets.list_screen import Entry, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

KEYS = {"transcript": "t", "sheets": "s", "handout": "h", "journal": "e", "notebook": "n"}
MAP_KEY = "m"
FORMAT_KEYS = {"html": "p", "md": "m"}


def _entry(name: str, key: str, then: Callable[[], object]) -> Entry:
    about = styled(t(f"takeaway.{name}_text"), "prose")
    return Entry(styled(t(f"takeaway.{name}")), [], then, key=key, detail=[about])


def offer(app: CrawlerApp, game: GameOnScreen) -> None:
    def write(kind: str, suffix: str) -> None:
        app.push_screen(ExportingDialog(game, kind, f".{suffix}"))

    def ask_format(kind: str) -> None:
        formats = [_entry(suffix, key, partial(write, kind, suffix)) for suffix, key in FORMAT_KEYS.items()]
        app.push_screen(Menu(t(f"takeaway.{kind}"), formats))

    kinds = [_entry(kind, key, partial(ask_format, kind)) for kind, key in KEYS.items()]
    if maps.visited_levels(game.session):
        kinds.append(_entry("map", MAP_KEY, partial(export_map, app, game)))
    app.push_screen(Menu(t("takeaway.title"), kinds))


def export_map(app: CrawlerApp, game: GameOnScreen) -> None:
    hand_over(app, exports.map_export(game).file, t("drawing.own_map"))


class ExportingDialog(Dialog):
    """On the screen while the file is made: a long game takes a while to play again."""

    def __init__(self, game: GameOnScreen, kind: str, suffix: str) -> None:
        super().__init__()
        self.game = game
        self.kind = kind
        self.suffix = suffix

    def compose(self) -> ComposeResult:
        with Vertical(id="box", classes="frame"):
            yield Static(spans.rich(self.look, styled(t("takeaway.writing"), "quiet")), id="words")

    def on_mount(self) -> None:
        self.call_when_painted(self._write)

    def _write(self) -> None:
        app = self.crawler
        export = exports.document_export(self.game, self.kind, self.suffix)
        self.close()
        app.gate.sound_alarm()
        hand_over(app, export.file, t(f"takeaway.{self.kind}"), export.warning)
