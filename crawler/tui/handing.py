"""Handing a file to the player: written beside the saves, or downloaded if they are in a browser."""

from __future__ import annotations

import io
import re
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.text.catalogue import t

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

_TYPES = {".html": "text/html", ".md": "text/markdown", ".svg": "image/svg+xml"}


def download(app: CrawlerApp, name: str, text: str) -> str:
    # The name goes into a header unquoted.
    name = re.sub(r"[^A-Za-z0-9.]+", "-", name).strip("-")
    kind = _TYPES[Path(name).suffix]
    app.deliver_text(io.StringIO(text), save_filename=name, encoding="utf-8", mime_type=kind)
    return t("takeaway.downloaded", name=name)


def hand_over(app: CrawlerApp, path: Path, text: str) -> str:
    """Returns the words that say where it went."""
    if app.is_web:
        return download(app, path.name, text)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
    except OSError as fault:
        raise InputError(t("cli.unwritable", out=str(path), why=fault.strerror or "")) from None
    return t("takeaway.written", path=str(path.absolute()))
