"""One visitor's game: a process of its own, working in their folder and joined to their browser."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import monotonic

from aiohttp import web
from textual_serve.app_service import AppService
from textual_serve.download_manager import DownloadManager

from crawler.serving import visitor_process
from crawler.serving.visitors import UNSAVED_STATUS
from crawler.text.catalogue import t

IDLE_SECONDS = 30 * 60
CLOSING_SECONDS = 10
"""How long a game has to write its save and go."""
MOST_COLUMNS = 400
MOST_ROWS = 200


def _limit_size(width: int, height: int) -> tuple[int, int]:
    return max(1, min(int(width), MOST_COLUMNS)), max(1, min(int(height), MOST_ROWS))


class Seat(AppService):
    def __init__(
        self,
        arguments: Sequence[str],
        folder: Path,
        browser: web.WebSocketResponse,
        downloads: DownloadManager,
        *,
        may_idle: bool = False,
    ) -> None:
        super().__init__(
            "", write_bytes=self._send, write_str=self._send, close=self.leave, download_manager=downloads
        )
        self.arguments = arguments
        self.folder = folder
        self.browser = browser
        self.ended = asyncio.Event()
        self._leaving = asyncio.Event()
        self._why_left = ""
        self._last_input = monotonic()
        self._may_idle = may_idle

    async def _send(self, data: bytes | str) -> None:
        """With the browser gone the game's output must still be read, or it would block before it saved."""
        with suppress(ConnectionError):
            if isinstance(data, bytes):
                await self.browser.send_bytes(data)
            else:
                await self.browser.send_str(data)

    async def _open_app_process(self, width: int = 80, height: int = 24) -> asyncio.subprocess.Process:
        environment = self._build_environment(*_limit_size(width, height))
        self._process = await visitor_process.start(self.folder, environment, "crawler", *self.arguments)
        self._stdin = self._process.stdin
        return self._process

    async def run(self) -> None:
        """A traceback goes to the server's console, and the browser learns only that the game has closed."""
        try:
            await super().run()
        finally:
            await self.leave()

    async def send_bytes(self, data: bytes) -> bool:
        self._last_input = monotonic()
        # An empty packet would stop the game reading its input for good.
        return not data or await super().send_bytes(data)

    async def set_terminal_size(self, width: int, height: int) -> None:
        await super().set_terminal_size(*_limit_size(width, height))

    @property
    def parting_words(self) -> str:
        """Why the game ended, if the visitor did not end it. A socket's last message holds only 123 bytes."""
        if self._process and self._process.returncode == UNSAVED_STATUS:
            return t("serve.unsaved")
        if self._process and self._process.returncode and not self._why_left:
            return t("serve.crashed")
        return self._why_left

    async def leave(self, why: str = "") -> None:
        if not self._leaving.is_set():
            self._why_left = why
        self._leaving.set()

    async def until_over(self) -> None:
        """Waits until the game ends, is told to, or has been left alone for too long."""
        if self._may_idle:
            await self._leaving.wait()
        while not self._leaving.is_set():
            left = self._last_input + IDLE_SECONDS - monotonic()
            if left <= 0:
                await self.leave(t("serve.idle"))
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(self._leaving.wait(), left)

    async def stop(self) -> None:
        process = self._process
        if not process:
            return
        stopping = asyncio.gather(super().stop(), process.wait())
        await asyncio.wait([stopping], timeout=CLOSING_SECONDS)
        if process.returncode is None:
            with suppress(ProcessLookupError):
                process.kill()
        await stopping
