"""A visitor's saves, to take away and bring back, so that losing the cookie does not lose the game."""

import asyncio
import os
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from crawler.core.errors import InputError
from crawler.files import portable
from crawler.serving import visitor_process, visitors
from crawler.session import save_header, slots
from crawler.text.catalogue import clean, t

MOST_MEGABYTES = 16
MOST_BYTES = MOST_MEGABYTES * 2**20
OPENING_SECONDS = 30
LONGEST_REASON = 300


def files(folder: Path) -> list[Path]:
    """The saves in a visitor's folder, newest first."""
    return slots.files(folder / "saves")


def listing(folder: Path) -> list[dict[str, str]]:
    """What the page shows of each save."""
    return [{"file": path.name, "name": clean(path.stem), "about": _about(path)} for path in files(folder)]


def _about(path: Path) -> str:
    header = save_header.read(path)
    if not header:
        return t("saves.damaged")
    title = header.lesson or header.title
    return t("upload.about", title=title, party=", ".join(header.party)) if header.party else clean(title)


async def check(data: bytes) -> None:
    """Raises `InputError`, with the reason, unless the game can open this as a save."""
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / visitors.UPLOAD_NAME).write_bytes(data)
        process = await visitor_process.start(Path(scratch), os.environ, "crawler.serving.try_save")
        try:
            why, _ = await asyncio.wait_for(process.communicate(), OPENING_SECONDS)
        except TimeoutError:
            raise InputError(t("upload.too_slow", n=OPENING_SECONDS)) from None
        finally:
            with suppress(ProcessLookupError):
                process.kill()
            await process.wait()
    if process.returncode == visitors.REFUSED_STATUS:
        raise InputError(why.decode(errors="replace")[:LONGEST_REASON])
    if process.returncode:
        raise InputError(t("upload.unreadable"))


def _places(saves: Path, file_name: str) -> Iterator[Path]:
    """Where a save might go: under its own name if a player could have typed that, and then under others."""
    name = file_name.removesuffix(".toml")
    for wanted in (name, t("upload.returned", name=name)):
        with suppress(InputError):
            yield slots.slot_path(saves, wanted)
    for number in count(1):
        yield slots.slot_path(saves, t("upload.numbered", n=number))


def keep(folder: Path, file_name: str, data: bytes) -> Path:
    """Makes a checked upload the visitor's newest save. It never takes the place of another."""
    folder.mkdir(mode=0o700, exist_ok=True)
    places = _places(folder / "saves", file_name)
    path = next(place for place in places if not place.exists() or place.read_bytes() == data)
    portable.write_atomically(path, data)
    return path
