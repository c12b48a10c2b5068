"""Finding adventures and packs, and loading them whole or not at all."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from msgspec.structs import asdict, replace

from crawler.content.adventure import Adventure
from crawler.content.things import Pack
from crawler.core.errors import InputError
from crawler.files.locations import adventure_folders
from crawler.loading import lessons, reading
from crawler.loading.documents import FaultError
from crawler.loading.reading import MAIN_FILE, Reading, is_toml
from crawler.loading.validation import did_you_mean

DEFAULT = "starter"
_FIRST = (DEFAULT, "campaign")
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
    return dict(sorted(found.items(), key=lambda entry: [entry[0] != name for name in _FIRST]))


def locate(name: str) -> Path:
    known = installed()
    path = known.get(name, Path(name))
    try:
        exists = path.exists()
    except (OSError, ValueError) as fault:
        raise InputError(f"{name}: {getattr(fault, 'strerror', fault)}") from None
    if not exists:
        hint = did_you_mean(name, known)
        raise InputError(
            f"there is no adventure or file called {name!r}{hint}; installed: {', '.join(known)}"
        )
    return path


def _faultless(found: Reading) -> Reading:
    if faults := found.faults:
        raise FaultError(faults[0], len(faults) - 1)
    return found


class PackError(InputError):
    """A sound pack, where an adventure was wanted."""


def load(name: str, packs: Sequence[Path] = ()) -> Adventure:
    """An adventure by name or path. Packs replace its content, and travel with it into saves."""
    path = locate(name)
    if not (adventure := _faultless(reading.read(path, packs)).adventure):
        raise PackError(f"{path}: this is a pack, with no title or grid; add it to a game with --pack")
    return adventure


def load_packs(packs: Sequence[Path]) -> Pack:
    """With no adventure under them, unless the first is one: then its content counts as a pack."""
    return _faultless(reading.read(packs[0] if packs else None, packs[1:])).content


def with_packs(adventure: Adventure, packs: Sequence[Path]) -> Adventure:
    return replace(adventure, **asdict(adventure.plus(load_packs(packs))))
