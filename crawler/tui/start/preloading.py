"""Loading the engine and the newest save on a thread, while the title is being read.

Nothing is locked or written here, and no fault is reported. Whatever fails, or has changed by the time it is
wanted, is simply loaded again in the usual way.
"""

from __future__ import annotations

import threading
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.core.records import MEMBER_IMPORTERS
from crawler.loading.text_files import read_bytes
from crawler.session import save_header
from crawler.session.launch import Launch

if TYPE_CHECKING:
    from crawler.session.session import Session

MODULES = (
    "crawler.session.restoring",
    "crawler.tui.play.game_screen",
    "crawler.tui.start.new_game",
    "crawler.tui.widgets.long_task",
    "filelock",
)


def _contents(save: str) -> bytes:
    return read_bytes(Path(save), save_header.MOST_BYTES)


class Preloader:
    """It does nothing until it is started. `launch` names the save, if there is one to continue."""

    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        self._thread = threading.Thread(target=self._load, name="preloader", daemon=True)
        self._has_imported = threading.Event()
        self._has_read_save = threading.Event()
        self._session: Session | None = None
        self._contents = b""
        self._is_wanted = True

    def start(self) -> None:
        self._thread.start()

    def is_for(self, launch: Launch) -> bool:
        """Whether it has been started for this launch, and has not yet been taken from."""
        return bool(self._thread.ident) and self._is_wanted and launch == self.launch

    def _load(self) -> None:
        with suppress(Exception):
            for name in MODULES:
                import_module(name)
            for import_rule_set in MEMBER_IMPORTERS:
                import_rule_set()
        self._has_imported.set()
        with suppress(Exception):
            if self.launch.load:
                self._contents = _contents(self.launch.load)
                self._session = self.launch.open()
        self._has_read_save.set()
        with suppress(Exception):
            from crawler.documents.rulebook import whole_book

            if self._is_wanted:
                whole_book().look_up("")

    def wait_for_imports(self) -> None:
        """Call it before importing anything: two threads that import one package can each get half of it."""
        if self._thread.is_alive():
            self._has_imported.wait()

    def take(self, launch: Launch) -> Session | None:
        """The game that this launch would open, if it has been loaded and its file is still the same."""
        self._is_wanted = False
        self.wait_for_imports()
        if launch != self.launch:
            return None
        if self._thread.is_alive():
            self._has_read_save.wait()
        session = self._session
        self._session = None
        return session if session and self._is_current(session) else None

    def _is_current(self, session: Session) -> bool:
        source = session.source
        # An older format keeps its latest moves in a second file.
        if not source or source.header.format != save_header.FORMAT or not source.is_unchanged(source.path):
            return False
        try:
            return _contents(str(source.path)) == self._contents
        except InputError:
            return False
