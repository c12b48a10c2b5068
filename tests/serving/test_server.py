"""The server, over real sockets on loopback, with a scripted browser and real games behind it."""

import asyncio
import json
import re
import socket
import sys
import tomllib
from contextlib import asynccontextmanager

import pytest

from crawler.cli import serve
from crawler.files import locations
from crawler.serving import visitors
from crawler.serving.address import Address
from crawler.session import restoring

pytest.importorskip("textual_serve")

import aiohttp
from aiohttp.test_utils import TestServer

from crawler.serving import seat
from crawler.serving.server import GameServer
from tests.support.paths import ROOT

PATIENCE = 60
_STEERING = re.compile(r"\x1b\[[0-9;?<>$]*[a-zA-Z]")


class Browser:
    def __init__(self, http, token=None):
        self.http, self.token = http, token
        self.seen, self.downloads = b"", []

    def get(self, path, **headers):
        return self.http.get(path, headers=self._cookie | headers)

    @property
    def _cookie(self):
        return {"Cookie": f"{visitors.COOKIE}={self.token}"} if self.token else {}

    async def arrive(self):
        self.token = (await self.get("/")).cookies[visitors.COOKIE].value
        return self

    async def connect(self, **headers):
        self.socket = await self.http.ws_connect("/ws?width=100&height=30", headers=self._cookie | headers)
        return self

    async def _receive(self, deadline):
        try:
            async with asyncio.timeout_at(deadline):
                return await self.socket.receive()
        except TimeoutError:
            pytest.fail(" ".join(_STEERING.sub("", self.seen.decode(errors="replace")).split())[-1000:])

    async def type(self, keys, until):
        start, deadline = len(self.seen), asyncio.get_running_loop().time() + PATIENCE
        await self.socket.send_json(["stdin", keys])
        while until not in _STEERING.sub("", self.seen[start:].decode(errors="replace")):
            message = await self._receive(deadline)
            if message.type == aiohttp.WSMsgType.TEXT:
                self.downloads.append(json.loads(message.data)[1])
            else:
                assert message.type == aiohttp.WSMsgType.BINARY, self.seen[start:]
                self.seen += message.data

    async def closing_words(self):
        deadline = asyncio.get_running_loop().time() + PATIENCE
        while (message := await self._receive(deadline)).type == aiohttp.WSMsgType.BINARY:
            self.seen += message.data
        assert message.type == aiohttp.WSMsgType.CLOSE
        return message.extra


@asynccontextmanager
async def served(root, *arguments, games=8, public_url=""):
    root.mkdir(exist_ok=True)
    game = GameServer(["serve", serve.VISITOR, *arguments], Address("127.0.0.1", 0, public_url), root, games)
    async with (
        TestServer(game.application(), host="127.0.0.1") as server,
        aiohttp.ClientSession(server.make_url(""), cookie_jar=aiohttp.DummyCookieJar()) as http,
    ):
        yield http


def test_a_visitor_plays_downloads_and_comes_back_to_their_own_saves(tmp_path):
    root, cellar = tmp_path / "visitors", tmp_path / "cellar.toml"
    cellar.write_text('title = "Cellar"\ngrid = "<...."\n')

    async def script():
        async with served(root, "--quick", str(cellar), games=1) as http:
            ann, bo = await Browser(http).arrive(), await Browser(http).arrive()
            folder = visitors.folder_of(root, ann.token)
            await (await ann.connect()).type("", "Turn 1")
            assert (await bo.get("/")).status == 503
            assert "Every seat" in await (await bo.connect()).closing_words()

            await ann.type("lS", "Save as")
            await ann.type("../../out\r", "a save needs a name")
            await ann.type("\r", "Turn 1")
            await ann.type("Q", "Take-aways")
            await ann.type("a", "Transcript")
            await ann.type("t", "Markdown")
            await ann.type("m", "downloading autosave-1-transcript.md")
            assert (await bo.get(f"/download/{ann.downloads[0]}")).status == 404
            download = await ann.get(f"/download/{ann.downloads[0]}")
            assert download.headers["Content-Disposition"] == "attachment; filename=autosave-1-transcript.md"
            assert (await download.text()).startswith("# Cellar: transcript")

            # A second tab takes the seat over, and finds the game where it was left.
            again = await Browser(http, ann.token).connect()
            assert "another tab" in await ann.closing_words()
            await again.type("", "Continue")
            await again.type("c", "Turn 1")
            await again.type("m", "export")
            await again.type("e", "downloading cellar-autosave-1.svg")
            assert "<svg" in await (await again.get(f"/download/{again.downloads[0]}")).text()
            assert str(tmp_path) not in (ann.seen + again.seen).decode()
        assert list(root.iterdir()) == [folder] and not list(tmp_path.rglob("out.*"))
        assert restoring.load(folder / "saves" / "autosave-1.toml").commands == ['{"do":"move","dir":"e"}']

    asyncio.run(script())


def test_a_reload_offers_the_party_that_was_being_made(tmp_path):
    async def script():
        async with served(tmp_path / "visitors", "demo", "--rules", "d12") as http:
            ann = await Browser(http).arrive()
            await (await ann.connect()).type("", "Who goes down?")
            await ann.type("j\r", "Marching order")
            await ann.type("m", "Attributes")
            await ann.type("n", "Name")
            await ann.type("Zed\r", "Attributes")
            await ann.socket.close()
            again = await Browser(http, ann.token).connect()
            await again.type("", "Zed (d12)")
            await again.type("\r", "Attributes")

    asyncio.run(script())


def test_a_game_that_cannot_start_or_is_left_idle_frees_its_seat(tmp_path, capsys, monkeypatch):
    async def script():
        async with served(tmp_path / "visitors", str(tmp_path / "gone.toml"), games=1) as http:
            ann = await (await Browser(http).arrive()).connect()
            assert "Something went wrong" in await ann.closing_words() and not ann.seen
            assert (await Browser(http).get("/")).status == 200
        assert "gone.toml" in capsys.readouterr().out
        monkeypatch.setattr(seat, "IDLE_SECONDS", 0)
        async with served(tmp_path / "visitors", games=1) as http:
            ann = await (await Browser(http).arrive()).connect()
            assert "while you were away" in await ann.closing_words()
            assert (await Browser(http).get("/")).status == 200

    asyncio.run(script())


def test_the_door(tmp_path):
    async def script():
        async with served(tmp_path / "visitors", public_url="https://games.example.org/torch") as http:
            reply = await Browser(http).get("/")
            cookie, page = reply.cookies[visitors.COOKIE], await reply.text()
            assert cookie["httponly"] and cookie["secure"] and cookie["samesite"] == "Lax"
            links = re.findall(r'(?:src=|href=|url\()"([^"]+)"', page)
            assert len(links) == 5 and "//" not in page
            for link in set(links) - {"data:,"}:
                assert (await Browser(http).get(f"/{link}")).status == 200

            assert (await Browser(http, cookie.value).arrive()).token == cookie.value
            for bad in ("../../elsewhere", "a" * 63, "A" * 64):
                assert visitors.is_token((await Browser(http, bad).arrive()).token)
                assert "cookie" in await (await Browser(http, bad).connect()).closing_words()

            ann = await Browser(http).arrive()
            assert ann.token != cookie.value
            assert (await ann.get("/", Host="games.example.org")).status == 200
            assert (await ann.get("/", Host="other.example.org")).status == 403
            assert (await ann.get("/download/nothing")).status == 404
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await ann.connect(Origin="https://other.example.org")
        assert not list((tmp_path / "visitors").iterdir())

    asyncio.run(script())


def test_it_listens_on_loopback_and_warns_if_others_can_reach_it(crawler, monkeypatch):
    bound = []
    monkeypatch.setattr(GameServer, "serve_on", lambda self, listener: bound.append(listener.getsockname()))
    result = crawler("serve --port 0")
    assert bound[0][0] == "127.0.0.1" and f"http://127.0.0.1:{bound[0][1]}/" in result.out and not result.err
    assert "no login" in crawler("serve --port 0 --public-url https://games.example.org").err
    assert not Address("0.0.0.0", 8000).is_private and not Address("", 8000).is_private
    assert Address("::1", 8000).is_private and Address("::1", 8000).url == "http://[::1]:8000/"


def test_what_stops_it_starting_is_named(crawler, monkeypatch, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is already in use" in crawler(f"serve --port {port}").err
    (tmp_path / "file").touch()
    assert "cannot keep visitors' saves" in crawler("serve --port 0 --save-dir file").err
    assert "is not an address" in crawler("serve --public-url games.example.org").err
    assert "did you mean 'starter'" in crawler("serve startr").err
    monkeypatch.setattr(serve, "find_spec", lambda name: None)
    result = crawler("serve")
    assert result.status == 1 and "serving needs one more package" in result.err


@pytest.mark.parametrize(
    ("installer", "advice"),
    [
        ("pip", "'/my games/python' -m pip install"),
        ("uv", "uv pip install --python '/my games/python'"),
        ("pipx", "pipx inject crawler"),
    ],
)
def test_the_advice_to_add_the_server_fits_the_installer(installer, advice, crawler, tmp_path, monkeypatch):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    (requirement,) = project["optional-dependencies"]["serve"]
    (environment := tmp_path / "crawler").mkdir()
    if installer == "pipx":
        (environment / "pipx_metadata.json").touch()
    monkeypatch.setattr(serve, "find_spec", lambda name: name == "pip" and installer != "uv")
    monkeypatch.setattr(sys, "prefix", str(environment))
    monkeypatch.setattr(sys, "executable", "/my games/python")
    assert crawler("serve").err.endswith(f"run: {advice} '{requirement}'\n")


def test_a_visitor_s_errors_name_no_folder_of_the_host(home):
    message = f"{locations.MAPS / 'starter'}: broken; cannot save to {home / 'saves' / 'a.toml'}"
    assert locations.without_folders(message) == "maps/starter: broken; cannot save to saves/a.toml"
