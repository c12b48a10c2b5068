"""Finding the newest edition of the adventure that a game is being played on."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from crawler.content.adventure import Adventure
from crawler.core.errors import InputError
from crawler.loading import adventures
from crawler.session.session import Session
from crawler.text.catalogue import t


class Source(NamedTuple):
    path: Path
    adventure: Adventure


def find(session: Session, asked: str = "") -> Source:
    """What was asked for. Else the latest saved of the game's own file and those installed with its title."""
    playing = session.ctx.adventure
    packs = [Path(pack) for pack in session.origin.packs]
    if asked:
        return _read_edition(adventures.locate(asked), packs, playing)
    installed = adventures.installed()
    own = installed.get(session.origin.adventure, Path(session.origin.adventure))
    paths = list(installed.values())
    if session.origin.adventure and _last_saved(own):
        paths.insert(0, own)
    for path in sorted(paths, key=_last_saved, reverse=True):
        # Once the company has moved on, the game's own file may be of another adventure.
        if path == own and not session.ctx.state.adventure:
            return _read_edition(path, packs, playing)
        with suppress(InputError):
            adventure = adventures.load(path, packs)
            if adventure.title == playing.title and playing.author in ("", adventure.author):
                return Source(path, adventure)
    raise InputError(t("update.not_found", title=playing.title))


def _read_edition(path: Path, packs: list[Path], playing: Adventure) -> Source:
    """The title itself may have been corrected, but then some map must be the same."""
    adventure = adventures.load(path, packs)
    grids = {level.grid for level in playing.levels}
    if adventure.title != playing.title and not any(level.grid in grids for level in adventure.levels):
        raise InputError(t("update.other", path=str(path), other=adventure.title, title=playing.title))
    return Source(path, adventure)


def _last_saved(path: Path) -> int:
    """0 for a file that is not there."""
    try:
        return max(file.stat().st_mtime_ns for file in (path, *path.glob("*.toml")))
    except (OSError, ValueError):
        return 0
