"""Reading an adventure and its packs past every fault, noting where each one is."""

from collections.abc import Sequence
from pathlib import Path

from crawler.core.errors import InputError
from crawler.loading import adventure_records, content_checks, pack_files
from crawler.loading.faults import FaultError
from crawler.loading.load_result import LoadResult
from crawler.loading.pack_files import MAIN_FILE
from crawler.loading.text_files import read_text
from crawler.loading.toml_file import TomlFile
from crawler.text.catalogue import t


def read(path: Path | None, packs: Sequence[Path] = ()) -> LoadResult:
    """Reads a file or folder, with packs laid over it. The faults are in the result.

    Raises `InputError` only if a folder cannot be a pack at all, or the files are too large together.
    """
    files = pack_files.open_all([path, *packs] if path else packs)
    main = _main_file(path, files) if path else None
    result = LoadResult(main or TomlFile(path or Path()), packs=[file for file in files if file is not main])
    if main and main.path != path and not adventure_records.has_only_content(main):
        result.level_files = [file for file in result.packs if file.path.parent == path and _has_levels(file)]
    if main and not main.is_unreadable:
        adventure_records.read_main_file(result)
    read_packs = [(file, adventure_records.read_pack(result, file)) for file in result.packs]
    content_checks.combine_and_check(result, [(file, pack) for file, pack in read_packs if pack])
    return result


def _main_file(path: Path, files: list[TomlFile]) -> TomlFile | None:
    """None if the path is a folder of packs, with no adventure."""
    for file in files:
        if file.path in (path, path / MAIN_FILE):
            return file
    if any("title" in file.data for file in files):
        raise InputError(t("bad_file.no_main_file", path=str(path), name=MAIN_FILE))
    return None


def _has_levels(file: TomlFile) -> bool:
    if not file.is_unreadable:
        return "levels" in file.data
    # A file that is text, though not TOML, is known by its look.
    try:
        return file.faults[0].line > 0 and "[[levels]]" in read_text(file.path)
    except FaultError:
        return False
