"""Saves that visitors take away and bring back, and the words that they are given in place of the host's."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest

from crawler.serving import visitor_saves, visitors
from crawler.serving.address import Address
from crawler.text import catalogue
from tests.support.paths import ROOT

pytest.importorskip("textual_serve")

from aiohttp.test_utils import TestClient, TestServer

from crawler.serving.server import GameServer

SAVE = (ROOT / "tests" / "released" / "format-2-lotfp.toml").read_bytes()
ANN = {"Cookie": f"{visitors.COOKIE}={'a' * 64}"}
BO = {"Cookie": f"{visitors.COOKIE}={'b' * 64}"}


@asynccontextmanager
async def served(root):
    server = GameServer([], Address("127.0.0.1", 0), root, 1)
    async with TestClient(TestServer(server.application(), host="127.0.0.1")) as http:
        yield http


def upload(root, data, headers=ANN):
    async def script():
        async with served(root) as http:
            reply = await http.post("/saves?name=mine.toml", data=data, headers=headers)
            return reply.status, await reply.text()

    return asyncio.run(script())


def test_a_save_comes_back_byte_for_byte_and_only_to_its_owner(tmp_path):
    assert upload(tmp_path, SAVE) == (200, "It is among your saves as mine.")

    async def script():
        async with served(tmp_path) as http:
            assert [save["name"] for save in await (await http.get("/saves", headers=ANN)).json()] == ["mine"]
            assert await (await http.get("/saves/mine.toml", headers=ANN)).read() == SAVE
            assert await (await http.get("/saves", headers=BO)).json() == []
            assert (await http.get("/saves/mine.toml", headers=BO)).status == 404
            assert (await http.get("/saves/..%2Fsaves%2Fmine.toml", headers=ANN)).status == 404

    asyncio.run(script())


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"\xff\xd8 a photograph", "not a saved game"),
        (SAVE[: len(SAVE) // 2], "damaged"),
        (SAVE.replace(b"format = 2", b"format = 99", 1), "newer version of the game than this server has"),
    ],
    ids=["foreign", "cut short", "newer"],
)
def test_what_will_not_open_is_refused_with_the_reason(tmp_path, data, why):
    status, text = upload(tmp_path, data)
    assert status == 422 and why in text and visitors.UPLOAD_NAME not in text
    assert not list(tmp_path.iterdir())


def test_an_upload_is_refused_if_large_slow_or_from_another_page(tmp_path, monkeypatch):
    assert upload(tmp_path, SAVE, {})[0] == 403
    assert upload(tmp_path, SAVE, ANN | {"Origin": "https://other.example.org"})[0] == 403
    monkeypatch.setattr(visitor_saves, "OPENING_SECONDS", 0)
    assert "did not open within" in upload(tmp_path, SAVE)[1]
    monkeypatch.setattr(visitor_saves, "MOST_BYTES", len(SAVE) - 1)
    assert upload(tmp_path, SAVE)[0] == 413
    assert not list(tmp_path.iterdir())


def test_a_save_keeps_its_name_if_it_can_and_replaces_nothing(tmp_path):
    brought = [
        ("crypt.toml", b"first", "crypt"),
        ("crypt.toml", b"first", "crypt"),
        ("CRYPT.toml", b"second", "returned CRYPT"),
        ("crypt.toml", b"third", "returned 1"),
        ("../../out.toml", b"fourth", "returned 2"),
        ("autosave-1.toml", b"fifth", "returned autosave-1"),
    ]
    for name, data, _ in brought:
        visitor_saves.keep(tmp_path, name, data)
    kept = {path.stem: path.read_bytes() for path in (tmp_path / "saves").iterdir()}
    assert kept == {expected: data for _, data, expected in brought}


def test_a_visitor_s_settings_speak_of_no_file_or_command(monkeypatch):
    usual = catalogue.templates()
    spoken = dict(usual)
    monkeypatch.setattr(catalogue, "templates", lambda: spoken)
    catalogue.speak_to_a_visitor()
    assert set(spoken) == set(usual)
    shown = [text for key, text in spoken.items() if re.fullmatch(r"(settings|help|window)\.\w+", key)]
    assert [text for text in shown if re.search(r"`crawler|\.toml|NO_COLOR|SSH|Ctrl-C quits", text)] == []


def test_each_reason_for_closing_fits_in_a_socket_s_last_message():
    for name in ("unsaved", "crashed", "taken_over", "idle", "stopped", "save_brought", "full", "no_cookie"):
        assert len(catalogue.t(f"serve.{name}").encode()) <= 123
