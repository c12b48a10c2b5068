"""Finding adventures and packs, and loading them whole or not at all."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import asdict, replace

from crawler.content.adventure import Adventure
from crawler.content.pack import Pack
from crawler.core.errors import InputError
from crawler.files.locations import adventure_folders
from crawler.loading import lessons, loader
from crawler.loading.faults import FaultError
from crawler.loading.load_result import LoadResult
from crawler.loading.pack_files import MAIN_FILE, is_toml
from crawler.loading.validation import did_you_mean
from crawler.text.catalogue import system_reason, t

DEFAULT = "starter"
_OFFERED_FIRST = (DEFAULT, "campaign")
"""What a newcomer should be offered first, in this order."""


def installed() -> dict[str, Path]:
    """By name: the shipped adventures, then the user's own."""
    found: dict[str, Path] = {}
    for folder in adventure_folders():
        with suppress(OSError):
            for path in sorted(folder.iterdir()):
                with suppress(OSError):
                    if (is_toml(path) and not lessons.is_lesson(path)) or (path / MAIN_FILE).is_file():
                        found.setdefault(path.stem if path.is_file() else path.name, path)
    return {name: found[name] for name in _OFFERED_FIRST if name in found} | found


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


def _without_faults(result: LoadResult) -> LoadResult:
    if faults := result.faults:
        raise FaultError(faults[0], len(faults) - 1)
    return result


class PackError(InputError):
    """A sound pack, where an adventure was wanted."""


def load(name: str, packs: Sequence[Path] = ()) -> Adventure:
    """An adventure by name or path. Packs replace its content, and travel with it into saves."""
    path = locate(name)
    if not (adventure := _without_faults(loader.read(path, packs)).adventure):
        raise PackError(t("bad_file.is_pack", path=str(path)))
    return adventure


def load_packs(packs: Sequence[Path]) -> Pack:
    """Loads packs with no adventure under them. If the first is an adventure, only its content is kept."""
    return _without_faults(loader.read(packs[0] if packs else None, packs[1:])).content


def with_packs(adventure: Adventure, packs: Sequence[Path]) -> Adventure:
    return replace(adventure, **asdict(adventure.plus(load_packs(packs))))
