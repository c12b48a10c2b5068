"""Reading an adventure and its packs past every fault, noting where each one is."""

from collections.abc import Sequence
from pathlib import Path

from crawler.core.errors import InputError
from crawler.loading import adventure_records, bundles, content_checks, needed_packs, pack_files
from crawler.loading.bundles import MAIN_FILE, Bundle
from crawler.loading.faults import Fault, FaultError
from crawler.loading.load_result import LoadResult
from crawler.loading.text_files import decode, read_bytes
from crawler.loading.toml_file import TomlFile
from crawler.text.catalogue import t


def read(path: Path | None, packs: Sequence[Path] = ()) -> LoadResult:
    """Reads a file, folder or bundle, with packs laid over it. The faults are in the result.

    Raises `InputError` only if a folder or zip cannot be a pack at all, or the files are too large together.
    """
    bundle = bundles.read(path) if path and bundles.is_bundle(path) else None
    if bundle:
        path = bundle.entry()
        files = [*pack_files.open_all([path], bundle), *pack_files.open_all(packs)]
        pack_files.check_size_together(files)
    else:
        files = pack_files.open_all([path, *packs] if path else packs)
    main = _main_file(path, files) if path else None
    result = LoadResult(main or TomlFile(path or Path()), packs=[file for file in files if file is not main])
    if main and main.path != path and not adventure_records.has_only_content(main):
        beside = [file for file in result.packs if file.path.parent == path]
        result.level_files = [file for file in beside if _has_levels(file, bundle)]
    if main and not main.is_unreadable:
        adventure_records.read_main_file(result)
    if path and result.adventure:
        needed_packs.open_needed(result, path, bundle, packs)
    if bundle:
        _warn_of_unused_members(result, bundle)
    pack_texts = [*result.needed_files, *result.packs]
    read_packs = [(file, adventure_records.read_pack(result, file)) for file in pack_texts]
    content_checks.combine_and_check(result, [(file, pack) for file, pack in read_packs if pack])
    return result


def read_embedded(file: TomlFile) -> LoadResult:
    """Reads an adventure that is written out inside another file, and so has no packs."""
    result = LoadResult(file, packs=[])
    adventure_records.read_main_file(result)
    content_checks.combine_and_check(result, [])
    return result


def _main_file(path: Path, files: list[TomlFile]) -> TomlFile | None:
    """None if the path is a folder of packs, with no adventure."""
    for file in files:
        if file.path in (path, path / MAIN_FILE):
            return file
    if any("title" in file.data for file in files):
        raise InputError(t("bad_file.no_main_file", path=str(path), name=MAIN_FILE))
    return None


def _warn_of_unused_members(result: LoadResult, bundle: Bundle) -> None:
    for member in sorted(bundle.members.keys() - {file.path for file in result.files}):
        result.warnings.append(Fault(str(member), 0, t("bad_bundle.unused")))


def _has_levels(file: TomlFile, bundle: Bundle | None) -> bool:
    if not file.is_unreadable:
        return "levels" in file.data
    # A file that is text, though not TOML, is known by its look.
    try:
        data = bundle.members[file.path] if bundle else read_bytes(file.path)
        return file.faults[0].line > 0 and "[[levels]]" in decode(file.path, data)
    except FaultError:
        return False
