"""Handing a file to the player: written beside the saves, or downloaded if they are in a browser."""

from __future__ import annotations

import io
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.documents.exports import Export
from crawler.text.catalogue import t
from crawler.tui.theme import spans
from crawler.tui.widgets.dialogs import Menu, Notice
from crawler.tui.widgets.list_screen import Entry, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

_TYPES = {".html": "text/html", ".md": "text/markdown", ".svg": "image/svg+xml", ".toml": "application/toml"}


def download(app: CrawlerApp, name: str, text: str) -> str:
    # The name goes into a header unquoted.
    name = re.sub(r"[^A-Za-z0-9.]+", "-", name).strip("-")
    kind = _TYPES[Path(name).suffix]
    app.deliver_text(io.StringIO(text), save_filename=name, encoding="utf-8", mime_type=kind)
    return t("takeaway.downloaded", name=name)


def hand_over(app: CrawlerApp, export: Export, title: str, warning: str = "") -> None:
    """Asks first if a file is in the way, and then says where it went."""

    def tell(where: str) -> None:
        lines = [styled(where, "good")]
        if warning:
            lines.append(styled(warning, "warning"))
        app.push_screen(Notice(title, spans.rich(app.look, *lines)))

    def write(chosen: Export) -> None:
        try:
            chosen.write_among_saves()
        except InputError as fault:
            app.report(fault)
        else:
            tell(t("takeaway.written", path=str(chosen.path.absolute())))

    def answer(name: str, then: Callable[[], object]) -> Entry:
        why = styled(t("takeaway.in_the_way_text", name=export.path.name), "warning")
        outcome = styled(t(f"takeaway.{name}_text", name=export.under_spare_name().path.name), "prose")
        return Entry(styled(t(f"takeaway.{name}")), [], then, detail=[why, outcome])

    if app.is_web:
        tell(download(app, export.path.name, export.text))
    elif export.is_blocked():
        answers = [
            answer("keep_both", lambda: write(export.under_spare_name())),
            answer("replace", partial(write, export)),
            answer("cancel", lambda: None),
        ]
        app.push_screen(Menu(t("takeaway.in_the_way"), answers))
    else:
        write(export)
