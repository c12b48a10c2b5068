"""The web server: textual-serve's terminal and downloads, with our own page and checks on who connects."""

import asyncio
import socket
from collections.abc import Sequence
from contextlib import suppress
from html import escape
from http import HTTPStatus
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler
from textual_serve.server import Server, to_int

from crawler.core.errors import InputError
from crawler.files.locations import ASSETS
from crawler.serving import visitor_saves, visitors
from crawler.serving.address import Address
from crawler.serving.seat import Seat
from crawler.text.catalogue import fill, system_reason, t, templates

COOKIE_SECONDS = 365 * 24 * 3600
LONGEST_MESSAGE = 64 * 1024
HEARTBEAT_SECONDS = 15
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache, private",
}


def page(*, watching: bool = False) -> str:
    """The page is our own, because textual-serve's fetches its font from the internet."""
    names = [key.removeprefix("page.") for key in templates() if key.startswith("page.")]
    words = {name: escape(t(f"page.{name}", n=visitor_saves.MOST_MEGABYTES)) for name in names}
    if watching:
        words |= {
            name: escape(t(f"watch.page.{name}")) for name in names if f"watch.page.{name}" in templates()
        }
    words["title"] = escape(t("title.name"))
    words["most_bytes"] = str(visitor_saves.MOST_BYTES)
    words["purpose"] = "watching" if watching else "playing"
    return fill((ASSETS / "web" / "play.html").read_text("utf-8"), words)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)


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
        self._checking_upload = asyncio.Lock()
        """Each check is a process, so they take turns."""

    def application(self) -> web.Application:
        @web.middleware
        async def check_host(request: web.Request, handler: Handler) -> web.StreamResponse:
            if not self.address.answers_to(request.host):
                raise web.HTTPForbidden(text=t("serve.wrong_address"))
            return await handler(request)

        app = web.Application(middlewares=[check_host], client_max_size=visitor_saves.MOST_BYTES + 1)
        app.add_routes(
            [
                web.get("/", self._welcome),
                web.get("/ws", self.handle_websocket),
                *self.routes(),
                web.static("/web", ASSETS / "web"),
                web.static("/static", self.statics_path),
            ]
        )
        app.on_response_prepare.append(_add_headers)
        app.on_shutdown.append(self.on_shutdown)
        return app

    def routes(self) -> list[web.AbstractRouteDef]:
        """The ways to a visitor's files."""
        return [
            web.get("/download/{key}", self.handle_download, allow_head=False),
            web.get("/saves", self._list_saves),
            web.get("/saves/{file:.+}", self._give_save),
            web.post("/saves", self._take_save),
        ]

    def serve_on(self, listener: socket.socket) -> None:
        web.run_app(self.application(), sock=listener, print=None, access_log=None)

    async def on_shutdown(self, app: web.Application) -> None:
        for game in self.games.values():
            await game.leave(t("serve.stopped"))

    def _token(self, request: web.Request) -> str:
        token = request.cookies.get(visitors.COOKIE, "")
        return token if visitors.is_token(token) else ""

    def _folder(self, request: web.Request) -> Path:
        if token := self._token(request):
            return visitors.folder_of(self.root, token)
        raise web.HTTPForbidden(text=t("serve.no_cookie"))

    def _check_origin(self, request: web.Request) -> None:
        origin = request.headers.get("Origin")
        if origin and not self.address.is_own_page(origin, request.host):
            raise web.HTTPForbidden(text=t("serve.wrong_address"))

    async def _close_game(self, token: str, why: str) -> None:
        while game := self.games.get(token):
            await game.leave(why)
            await game.ended.wait()

    def page_response(self, text: str, *, has_room: bool) -> web.Response:
        return web.Response(
            status=HTTPStatus.OK if has_room else HTTPStatus.SERVICE_UNAVAILABLE,
            text=text,
            content_type="text/html",
            headers={"Cache-Control": "no-store"},
        )

    async def _welcome(self, request: web.Request) -> web.Response:
        """A full server sends the page too, which says so and still gives the visitor their saves."""
        token = self._token(request) or visitors.new_token()
        has_room = token in self.games or len(self.games) < self.most_games
        response = self.page_response(page(), has_room=has_room)
        secure = self.address.url.startswith("https:")
        response.set_cookie(
            visitors.COOKIE, token, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax", secure=secure
        )
        return response

    async def _list_saves(self, request: web.Request) -> web.Response:
        return web.json_response(await asyncio.to_thread(visitor_saves.listing, self._folder(request)))

    async def _give_save(self, request: web.Request) -> web.Response:
        for path in visitor_saves.files(self._folder(request)):
            if path.name == request.match_info["file"]:
                headers = {"Content-Disposition": "attachment"}
                return web.Response(body=path.read_bytes(), content_type="application/toml", headers=headers)
        raise web.HTTPNotFound(text=t("upload.gone"))

    async def _take_save(self, request: web.Request) -> web.Response:
        self._check_origin(request)
        folder = self._folder(request)
        if request.content_length is None:
            raise web.HTTPLengthRequired
        if request.content_length > visitor_saves.MOST_BYTES:
            too_large = t("page.too_large", n=visitor_saves.MOST_MEGABYTES)
            return web.Response(status=HTTPStatus.REQUEST_ENTITY_TOO_LARGE, text=too_large)
        data = await request.read()
        try:
            async with self._checking_upload:
                await visitor_saves.check(data)
            # A game saves as it closes, which would leave it newer than the save that was brought.
            await self._close_game(self._token(request), t("serve.save_brought"))
            path = visitor_saves.keep(folder, request.query.get("name", ""), data)
        except InputError as fault:
            raise web.HTTPUnprocessableEntity(text=t("upload.refused", why=str(fault))) from None
        except OSError as fault:
            raise web.HTTPInsufficientStorage(text=t("upload.no_room", why=system_reason(fault))) from None
        return web.Response(text=t("upload.taken", name=path.stem))

    async def handle_download(self, request: web.Request) -> web.StreamResponse:
        with suppress(KeyError):
            download = await self.download_manager.get_download_metadata(request.match_info["key"])
            if download.app_service is self.games.get(self._token(request)):
                return await super().handle_download(request)
        raise web.HTTPNotFound(text=t("serve.no_download"))

    async def accept(self, request: web.Request) -> web.WebSocketResponse:
        self._check_origin(request)
        browser = web.WebSocketResponse(heartbeat=HEARTBEAT_SECONDS, max_msg_size=LONGEST_MESSAGE)
        await browser.prepare(request)
        return browser

    async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        browser = await self.accept(request)
        # A page can read why its socket was closed, but not why it was refused.
        token = self._token(request)
        if not token:
            await browser.close(message=t("serve.no_cookie").encode())
            return browser
        await self._close_game(token, t("serve.taken_over"))
        if len(self.games) >= self.most_games:
            await browser.close(message=t("serve.full").encode())
            return browser
        folder = visitors.folder_of(self.root, token)
        await self.seat_until_over(
            token, Seat(self.arguments, folder, browser, self.download_manager), request
        )
        return browser

    async def seat_until_over(self, token: str, game: Seat, request: web.Request) -> None:
        self.games[token] = game
        try:
            query = request.query
            await self._play(game, to_int(query.get("width", ""), 80), to_int(query.get("height", ""), 24))
        finally:
            del self.games[token]
            game.ended.set()
        await game.browser.close(message=game.parting_words.encode())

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
