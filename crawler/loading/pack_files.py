"""Finding and opening the files of an adventure and its packs."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from crawler.content import limits
from crawler.core.errors import InputError
from crawler.loading import bundles
from crawler.loading.bundles import LITTER, Bundle
from crawler.loading.faults import Fault, FaultError
from crawler.loading.text_files import MEGABYTE, decode
from crawler.loading.toml_file import TomlFile
from crawler.text.catalogue import system_reason, t


def is_toml(path: Path) -> bool:
    """Whether it is a TOML file, and not one of the hidden copies that editors and systems leave about."""
    return path.suffix.lower() == ".toml" and not path.name.startswith(LITTER) and not path.is_dir()


def open_all(packs: Sequence[Path], bundle: Bundle | None = None) -> list[TomlFile]:
    """Opens each pack, which is a file, or a folder or zip of them. One that cannot be read holds its fault.

    With a `bundle`, the paths are of things inside it.
    """
    if bundle:
        return [file for pack in packs for file in _open_members(bundle, pack)]
    paths = [(path, pack) for pack in packs for path in _files_of(pack)]
    _check_total_size([path for path, _ in paths])
    files = []
    for path, pack in paths:
        if bundles.is_bundle(path):
            zipped = bundles.read(path)
            files += _open_members(zipped, zipped.entry())
            check_size_together(files)
        else:
            files.append(_open(path, pack))
    return files


def check_size_together(files: list[TomlFile]) -> None:
    """For files whose sizes could not be added up beforehand: those in zips, and the packs that one needs."""
    if sum(len(file.text) for file in files) > limits.FILE_BYTES:
        megabytes = limits.FILE_BYTES // MEGABYTE
        raise InputError(t("bad_file.total_size", path=str(files[-1].path), megabytes=megabytes))


def _open_members(bundle: Bundle, pack: Path) -> list[TomlFile]:
    files = []
    for path in [pack] if pack in bundle.members else bundle.files_in(pack):
        try:
            files.append(TomlFile.of_text_past_faults(path, decode(path, bundle.members[path])))
        except FaultError as error:
            files.append(TomlFile(path, faults=[error.fault]))
    return files


def _files_of(pack: Path) -> list[Path]:
    try:
        if not pack.is_dir():
            return [pack]
        paths = sorted(filter(is_toml, pack.iterdir()))
    except OSError as error:
        raise InputError(f"{pack}: {system_reason(error)}") from None
    if not 0 < len(paths) <= limits.FILES:
        raise InputError(t("bad_file.file_count", path=str(pack), most=limits.FILES))
    return paths


def _check_total_size(paths: list[Path]) -> None:
    """A save holds them all. One that is too large by itself, or unreadable, is blamed as it is opened."""
    total = 0
    for path in paths:
        with suppress(OSError, ValueError):
            if (size := path.stat().st_size) <= limits.FILE_BYTES:
                total += size
        if total > limits.FILE_BYTES:
            megabytes = limits.FILE_BYTES // MEGABYTE
            raise InputError(t("bad_file.total_size", path=str(path), megabytes=megabytes))


def _open(path: Path, pack: Path) -> TomlFile:
    try:
        if path == pack or path.resolve().is_relative_to(pack.resolve()):
            return TomlFile.read_past_faults(path)
        fault = Fault(str(path), 0, t("bad_file.link_out"))
    except FaultError as error:
        fault = error.fault
    except (OSError, RuntimeError) as error:
        fault = Fault(str(path), 0, str(error))
    return TomlFile(path, faults=[fault])
