"""Finding adventures and packs, and loading them whole or not at all."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

from crawler.content.adventure import Adventure
from crawler.content.pack import Pack
from crawler.core.errors import InputError
from crawler.files.locations import MAPS, adventure_folders
from crawler.files.shipped import made_once, stamp
from crawler.loading import assets, bundles, lessons
from crawler.loading.faults import FaultError
from crawler.loading.pack_files import is_toml
from crawler.loading.toml_file import TomlFile
from crawler.loading.validation import did_you_mean
from crawler.text.catalogue import system_reason, t

if TYPE_CHECKING:
    from crawler.loading.load_result import LoadResult

DEFAULT = "starter"
_OFFERED_FIRST = (DEFAULT, "campaign")
"""What a newcomer should be offered first, in this order."""


def name_of(path: Path) -> str:
    return path.name if path.is_dir() else path.stem


def _playable_in(folder: Path) -> list[Path]:
    found = []
    with suppress(OSError):
        for path in sorted(folder.iterdir()):
            with suppress(OSError):
                is_bundle = bundles.is_bundle(path) and not path.name.startswith(bundles.LITTER)
                is_loose = is_toml(path) and (folder == MAPS or not lessons.is_lesson(path))
                if is_bundle or is_loose or (path / bundles.MAIN_FILE).is_file():
                    found.append(path)
    # Of two with one name, a file that its owner can edit keeps it.
    return sorted(found, key=bundles.is_bundle)


def shipped() -> list[str]:
    return [name_of(path) for path in _playable_in(MAPS)]


def installed() -> dict[str, Path]:
    """By name: the shipped adventures, then the user's own. One whose name is taken is NAME-2, and so on."""
    paths = [path for folder in adventure_folders() for path in _playable_in(folder)]
    own_names = {name_of(path) for path in paths}
    found: dict[str, Path] = {}
    for path in paths:
        name = name_of(path)
        if name in found:
            spares = (f"{name_of(path)}-{number}" for number in count(2))
            name = next(spare for spare in spares if spare not in found and spare not in own_names)
        found[name] = path
    return {name: found[name] for name in _OFFERED_FIRST if name in found} | found


def name_clashes(asked: str) -> list[str]:
    """In words, whatever else the name or path that was asked for might have meant, or be mistaken for."""
    known = installed()
    clashes = []
    for instead, path in known.items():
        name = name_of(path)
        if name != instead and (asked == name or path.absolute() == Path(asked).absolute()):
            key = "name_clash.shipped" if known[name].parent == MAPS else "name_clash.own"
            clashes.append(t(key, name=name, first=str(known[name]), path=str(path), instead=instead))
    here = in_this_folder(asked) if asked in known else None
    if here and not here.samefile(known[asked]):
        clashes.append(t("name_clash.here", name=asked, here=str(here)))
    return clashes


def in_this_folder(name: str) -> Path | None:
    """The adventure in the working directory that would have this name if it were installed."""
    with suppress(OSError, ValueError):
        if (Path(name) / bundles.MAIN_FILE).is_file():
            return Path(name)
        if Path(f"{name}.toml").is_file():
            return Path(f"{name}.toml")
    return None


def locate(name: str) -> Path:
    """The path of an installed adventure, or the name itself if that is a path."""
    known = installed()
    path = known.get(name, Path(name))
    try:
        exists = path.exists()
    except (OSError, ValueError) as error:
        raise InputError(f"{name}: {system_reason(error)}") from None
    if not exists:
        hint = did_you_mean(name, known)
        raise InputError(t("loading.no_adventure", name=name, hint=hint, known=list(known)))
    return path


def _read(path: Path | None, packs: Sequence[Path] = ()) -> LoadResult:
    # Imported late, because a shipped adventure that has been checked before does without it.
    from crawler.loading import loader

    return loader.read(path, packs)


def _without_faults(result: LoadResult) -> LoadResult:
    if faults := result.faults:
        raise FaultError(faults[0], len(faults) - 1)
    return result


def read_whole(path: Path) -> LoadResult:
    """An adventure or pack with its files. Raises `InputError` at any fault."""
    return _without_faults(_read(path))


class PackError(InputError):
    """A sound pack, where an adventure was wanted."""


def load(name: str | Path, packs: Sequence[Path] = ()) -> Adventure:
    """An adventure by name or path. Packs replace its content, and travel with it into saves."""
    path = name if isinstance(name, Path) else locate(name)
    if path.parent == MAPS and not packs:
        return _load_shipped(path)
    return _adventure_in(_read(path, packs), path)


def _adventure_in(result: LoadResult, path: Path) -> Adventure:
    if not (adventure := _without_faults(result).adventure):
        raise PackError(t("bad_file.is_pack", path=str(path)))
    return adventure


def _load_shipped(path: Path) -> Adventure:
    """Checking it would be a tenth of starting a game, so it is checked again only after a change."""
    files: list[TomlFile] = []

    def read() -> Adventure:
        result = _read(path)
        files.extend(result.files)
        return _adventure_in(result, path)

    def has_only_shipped_files() -> bool:
        return all(file.path.is_relative_to(MAPS) for file in files)

    source = assets.stamp() + stamp([MAPS])
    return made_once(f"adventure.{path.name}", source, read, may_keep=has_only_shipped_files)


def load_packs(packs: Sequence[Path]) -> Pack:
    """Loads packs with no adventure under them. If the first is an adventure, only its content is kept."""
    return _without_faults(_read(packs[0] if packs else None, packs[1:])).content


def with_packs(adventure: Adventure, packs: Sequence[Path]) -> Adventure:
    return replace(adventure, **asdict(adventure.plus(load_packs(packs))))
