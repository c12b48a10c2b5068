"""The web server: textual-serve's terminal and downloads, with our own page and checks on who connects."""

import asyncio
import socket
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import Server, to_int

from crawler.files.locations import ASSETS
from crawler.serving import visitors
from crawler.serving.address import Address
from crawler.serving.seat import Seat
from crawler.text.catalogue import fill, t

COOKIE_SECONDS = 365 * 24 * 3600
LONGEST_MESSAGE = 64 * 1024
HEARTBEAT_SECONDS = 15
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def _page() -> str:
    """The page is our own, because textual-serve's fetches its font from the internet."""
    words = {name: escape(t(f"serve.{name}")) for name in ("loading", "closed", "again", "no_script")}
    page = (ASSETS / "web" / "play.html").read_text("utf-8")
    return fill(page, words | {"title": escape(t("title.name"))})


class GameServer(Server):
    def __init__(self, arguments: Sequence[str], address: Address, root: Path, most_games: int) -> None:
        """`arguments` are those of the `crawler` command that each visitor gets."""
        super().__init__("crawler")
        self.arguments = arguments
        self.address = address
        self.root = root
        self.most_games = most_games
        self.games: dict[str, Seat] = {}
        """By token. A visitor has one at most, so that two games never write the same save."""

    def application(self) -> web.Application:
        @web.middleware
        async def check_host(request: web.Request, handler: Handler) -> web.StreamResponse:
            if not self.address.answers_to(request.host):
                raise web.HTTPForbidden(text=t("serve.wrong_address"))
            return await handler(request)

        async def script(request: web.Request) -> web.FileResponse:
            return web.FileResponse(ASSETS / "web" / "play.js")

        app = web.Application(middlewares=[check_host])
        app.add_routes(
            [
                web.get("/", self._welcome),
                web.get("/play.js", script),
                web.get("/ws", self.handle_websocket),
                web.get("/download/{key}", self.handle_download, allow_head=False),
                web.static("/static", self.statics_path),
            ]
        )
        app.on_shutdown.append(self.on_shutdown)
        return app

    def serve_on(self, listener: socket.socket) -> None:
        web.run_app(self.application(), sock=listener, print=None, access_log=None)

    async def on_shutdown(self, app: web.Application) -> None:
        for game in self.games.values():
            await game.leave()

    def _token(self, request: web.Request) -> str:
        token = request.cookies.get(visitors.COOKIE, "")
        return token if visitors.is_token(token) else ""

    def _check_room(self, token: str) -> None:
        if token not in self.games and len(self.games) >= self.most_games:
            raise web.HTTPServiceUnavailable(text=t("serve.full"))

    async def _welcome(self, request: web.Request) -> web.Response:
        token = self._token(request) or visitors.new_token()
        self._check_room(token)
        response = web.Response(
            text=_page(), content_type="text/html", headers=HEADERS | {"Cache-Control": "no-store"}
        )
        secure = self.address.url.startswith("https:")
        response.set_cookie(
            visitors.COOKIE, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure
        )
        return response

    async def handle_download(self, request: web.Request) -> web.StreamResponse:
        with suppress(KeyError):
            download = await self.download_manager.get_download_metadata(request.match_info["key"])
            if download.app_service is self.games.get(self._token(request)):
                return await super().handle_download(request)
        raise web.HTTPNotFound(text=t("serve.no_download"))

    async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        origin = request.headers.get("Origin")
        if origin and not self.address.is_own_page(origin, request.host):
            raise web.HTTPForbidden(text=t("serve.wrong_address"))
        browser = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, max_msg_size=LONGEST_MESSAGE)
        await browser.prepare(request)
        # A page can read why its socket was closed, but not why it was refused.
        token = self._token(request)
        if not token:
            await browser.close(message=t("serve.no_cookie").encode())
            return browser
        while earlier := self.games.get(token):
            await earlier.leave()
            await earlier.ended.wait()
        if len(self.games) >= self.most_games:
            await browser.close(message=t("serve.full").encode())
            return browser
        folder = visitors.folder_of(self.root, token)
        game = Seat(self.arguments, folder, browser, self.download_manager)
        self.games[token] = game
        try:
            query = request.query
            await self._play(game, to_int(query.get("width", ""), 80), to_int(query.get("height", ""), 24))
        finally:
            del self.games[token]
            game.ended.set()
        await browser.close(message=t("serve.unsaved").encode() if game.left_unsaved else b"")
        return browser

    async def _play(self, game: Seat, width: int, height: int) -> None:
        async def relay() -> None:
            try:
                # A message that the browser's terminal would never send ends the game, which is saved.
                with suppress(ValueError, LookupError, TypeError, AttributeError, AssertionError, OSError):
                    await self._process_messages(game.browser, game)
            finally:
                await game.leave()

        await game.start(width, height)
        relaying = asyncio.create_task(relay())
        try:
            await game.until_over()
        finally:
            relaying.cancel()
            await game.stop()
