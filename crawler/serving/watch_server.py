"""The web server for `serve --watch`: every tab is a players' screen, and none can reach a save."""

from pathlib import Path
from tempfile import TemporaryDirectory

from aiohttp import web

from crawler.serving import visitors
from crawler.serving.seat import Seat
from crawler.serving.server import GameServer, page
from crawler.text.catalogue import t


class WatchServer(GameServer):
    def routes(self) -> list[web.AbstractRouteDef]:
        return []

    async def on_shutdown(self, app: web.Application) -> None:
        for seat in self.games.values():
            await seat.leave(t("watch.stopped"))

    async def _welcome(self, request: web.Request) -> web.Response:
        return self.page_response(page(watching=True), has_room=len(self.games) < self.most_games)

    async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        browser = await self.accept(request)
        if len(self.games) >= self.most_games:
            await browser.close(message=t("watch.full", n=self.most_games).encode())
            return browser
        # A watcher keeps nothing, and may sit for hours without touching a key.
        with TemporaryDirectory(prefix="torch-and-ink-") as folder:
            seat = Seat(self.arguments, Path(folder), browser, self.download_manager, may_idle=True)
            await self.seat_until_over(visitors.new_token(), seat, request)
        return browser
