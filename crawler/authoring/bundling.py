"""Making a bundle to share, and installing one in the player's maps folder."""

import io
import os
import re
import zipfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from crawler.content.adventure import Adventure
from crawler.core.errors import InputError
from crawler.files import portable
from crawler.files.locations import adventure_folders
from crawler.loading import adventures, bundles, needed_packs
from crawler.loading.load_result import LoadResult
from crawler.loading.text_files import read_bytes
from crawler.session import path_checks
from crawler.text.catalogue import system_reason, t

REPLACED = "replaced"
"""The folder, within the maps folder, that keeps each bundle which a newer one has replaced."""
_PAPERS = re.compile(r"(readme|licen[cs]e|copying|credits|changelog)(\.(md|txt))?", re.IGNORECASE)
_COPY_NUMBER = re.compile(r" ?\(\d+\)$")
"""What a browser adds to the name of a second download."""
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^[.~#-]|^__MACOSX|[. ]$')
_LONGEST_NAME = 60


class Installed(NamedTuple):
    name: str
    path: Path
    adventure: Adventure | None
    """None for a pack."""
    notes: list[str]
    """What the player should know: a name that was taken, or where the older bundle went."""


def members_of(path: Path, found: LoadResult) -> dict[str, bytes]:
    """What goes into the bundle of a file, folder or zip, by its name there."""
    members = {file.path.name: file.text.encode() for file in found.packs}
    if found.adventure:
        members = {bundles.MAIN_FILE: found.main.text.encode()} | members
    for name, files in found.needed.items():
        for file in files:
            members[f"{needed_packs.FOLDER}/{name}/{file.path.name}"] = file.text.encode()
    for paper in sorted(path.iterdir()) if path.is_dir() else []:
        if _PAPERS.fullmatch(paper.name) and paper.is_file() and not paper.is_symlink():
            members[paper.name] = read_bytes(paper)
    return members


def zipped(members: dict[str, bytes], path: Path) -> bytes:
    """The same members always give the same bytes. Raises `InputError` if the game would refuse them."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in members.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = 0o644 << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    bundles.of_bytes(path, buffer.getvalue())
    return buffer.getvalue()


def write(path: Path, data: bytes, *, force: bool) -> None:
    path_checks.check_not_reserved(path.name)
    path_checks.check_not_link(path)
    try:
        if path.exists() and not force and path.read_bytes() != data:
            raise InputError(t("bundle.exists", out=str(path)))
        portable.write_atomically(path, data)
    except (OSError, ValueError) as fault:
        raise InputError(t("cli.unwritable", out=str(path), why=system_reason(fault))) from None


def install(source: Path, name: str | None = None, found: LoadResult | None = None) -> Installed:
    """Puts a bundle in the maps folder. A loose file or folder is bundled first, with its packs.

    `found` is the source, if it has been read already.
    """
    found = found or adventures.read_whole(source)
    data = read_bytes(source) if bundles.is_bundle(source) else zipped(members_of(source, found), source)
    wanted = name or _COPY_NUMBER.sub("", adventures.name_of(source.resolve()))[:_LONGEST_NAME]
    if not wanted or _NOT_IN_A_NAME.search(wanted) or len(wanted) > _LONGEST_NAME:
        raise InputError(t("install.bad_name", name=wanted, most=_LONGEST_NAME))
    path_checks.check_not_reserved(wanted)
    path = next(_places_for(wanted, found.adventure, data))
    notes = []
    if path.stem.casefold() != wanted.casefold():
        key = "install.shipped_name" if wanted.casefold() in adventures.shipped() else "install.taken_name"
        notes.append(t(key, name=wanted, instead=path.stem))
    try:
        if not path.exists():
            portable.write_atomically(path, data)
        elif path.read_bytes() == data:
            notes.append(t("install.already"))
        else:
            notes.append(t("install.replaced", kept=str(_keep_copy(path))))
            portable.write_atomically(path, data)
    except (OSError, ValueError) as fault:
        raise InputError(t("cli.unwritable", out=str(path), why=system_reason(fault))) from None
    return Installed(path.stem, path, found.adventure, notes)


def _places_for(wanted: str, adventure: Adventure | None, data: bytes) -> Iterator[Path]:
    """Those of NAME, NAME-2, NAME-3 and so on that are free, or hold another edition of the same thing."""
    owners = {name.casefold(): path for name, path in adventures.installed().items()}
    for number in count(1):
        name = wanted if number == 1 else f"{wanted}-{number}"
        path = portable.namesake(adventure_folders()[-1] / f"{name}{bundles.SUFFIX}")
        if owners.get(name.casefold(), path) != path:
            continue
        if not os.path.lexists(path) or _is_an_edition(path, adventure, data):
            yield path


def _is_an_edition(path: Path, adventure: Adventure | None, data: bytes) -> bool:
    """An adventure is known by its title and author. A pack has neither, and is known by its name."""
    if path.is_symlink() or not path.is_file():
        return False
    try:
        if read_bytes(path) == data:
            return True
        there = adventures.read_whole(path).adventure
    except InputError:
        return False
    if there and adventure:
        return there.title == adventure.title and there.author in ("", adventure.author)
    return there is adventure


def _keep_copy(path: Path) -> Path:
    folder = path.parent / REPLACED
    path_checks.check_not_link(folder)
    names = (folder / f"{path.stem}-{number}{bundles.SUFFIX}" for number in count(1))
    kept = next(name for name in names if not os.path.lexists(name))
    portable.write_atomically(kept, path.read_bytes())
    return kept
