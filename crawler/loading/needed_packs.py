"""Finding the packs that an adventure names in its `packs` key."""

import os
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from crawler.content import limits
from crawler.files.locations import adventure_folders
from crawler.loading import pack_files
from crawler.loading.bundles import SUFFIX, Bundle
from crawler.loading.load_result import LoadResult
from crawler.text.catalogue import t

FOLDER = "packs"
"""Where a bundle keeps them."""
_ENDING = re.compile(r"\.(toml|zip)$", re.IGNORECASE)
_NOT_A_NAME = re.compile(r"^$|^/|[:\x00-\x1f]|(^|/)\.")


def plain_name(written: str) -> str:
    """`packs\\beasts.toml`, `./beasts/` and `beasts` are all `beasts`."""
    name = unicodedata.normalize("NFC", written).strip().replace("\\", "/").rstrip("/")
    return _ENDING.sub("", name).removeprefix("./").removeprefix(f"{FOLDER}/")


def open_needed(result: LoadResult, entry: Path, bundle: Bundle | None, given: Sequence[Path]) -> None:
    """Fills `result.needed`. A pack that has been `given` by a flag is not looked for."""
    main = result.main
    written = main.data.get("packs")
    if not isinstance(written, list):
        return
    if len(written) > limits.NEEDED_PACKS:
        main.complain(("packs",), t("bad_pack.too_many", most=limits.NEEDED_PACKS))
        result.lacks_a_pack = True
        return
    open_already = {plain_name(path.name) for path in (*given, *(file.path for file in result.level_files))}
    for each in written:
        name = plain_name(each) if isinstance(each, str) else None
        if name is None or name in open_already or name in result.needed:
            continue
        if _NOT_A_NAME.search(name):
            meant = name.rpartition("/")[2].strip(".") or "beasts"
            problem = t("bad_pack.not_a_name", name=each, meant=meant)
        elif found := _find(name, entry, main.path, bundle):
            inside = bundle if bundle and bundle.holds(found) else None
            result.needed[name] = pack_files.open_all([found], inside)
            # A file in the adventure's own folder has been opened once already.
            result.packs = [file for file in result.packs if file.path != found]
            pack_files.check_size_together(result.files)
            continue
        else:
            problem = t("bad_pack.missing", name=each, folder=str(adventure_folders()[-1]))
        main.complain(("packs",), problem)
        result.lacks_a_pack = True


def _find(name: str, entry: Path, main: Path, bundle: Bundle | None) -> Path | None:
    """Looks in the adventure's `packs` folder, then in its own, then beside it, then in the maps folder."""
    mine = adventure_folders()[-1]
    for folder in (main.parent / FOLDER, main.parent, entry.parent, mine):
        for path in (folder / f"{name}.toml", folder / name, folder / f"{name}{SUFFIX}"):
            if path in (entry, main):
                continue
            if bundle and folder != mine:
                if bundle.holds(path):
                    return path
            elif _is_pack_on_disk(path, name) and (folder == mine or _stays_in(path, entry.parent)):
                return path
    return None


def _is_pack_on_disk(path: Path, name: str) -> bool:
    """Unlike the methods of `Path`, these functions never raise."""
    is_folder_name = path.name == name.rpartition("/")[2]
    return os.path.isdir(path) if is_folder_name else os.path.isfile(path)  # noqa: PTH112, PTH113


def _stays_in(path: Path, folder: Path) -> bool:
    """Whether the path leads to somewhere inside the folder.

    A link in a folder that came from someone else could lead anywhere.
    """
    return path.resolve().is_relative_to(folder.resolve())
