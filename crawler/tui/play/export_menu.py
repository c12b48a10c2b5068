"""Choosing something to take away from the game, and its format."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from crawler.frontend import exports, maps
from crawler.text.catalogue import t
from crawler.tui.play.export_files import hand_over
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.widgets import long_task
from crawler.tui.widgets.dialogs import Menu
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
        stages = exports.document_export(game, kind, f".{suffix}")
        long_task.run(app, t("long_task.exporting"), stages, partial(tell, kind))

    def tell(kind: str, export: exports.ReadyExport) -> None:
        app.gate.sound_alarm()
        hand_over(app, export.file, t(f"takeaway.{kind}"), export.warning)

    def ask_format(kind: str) -> None:
        formats = [_entry(suffix, key, partial(write, kind, suffix)) for suffix, key in FORMAT_KEYS.items()]
        app.push_screen(Menu(t(f"takeaway.{kind}"), formats))

    kinds = [_entry(kind, key, partial(ask_format, kind)) for kind, key in KEYS.items()]
    if maps.visited_levels(game.session):
        kinds.append(_entry("map", MAP_KEY, partial(export_map, app, game)))
    app.push_screen(Menu(t("takeaway.title"), kinds))


def export_map(app: CrawlerApp, game: GameOnScreen) -> None:
    hand_over(app, exports.map_export(game).file, t("drawing.own_map"))
