"""Finding adventures and packs, and reading them whole or not at all."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import asdict, replace

from crawler.content.adventure import FORMAT, Adventure, Level
from crawler.content.things import Pack
from crawler.core.errors import InputError
from crawler.loading import assets, references
from crawler.loading.documents import Document, Key, did_you_mean
from crawler.loading.locations import adventure_folders
from crawler.rules.registry import RULE_SETS
from crawler.world.land import lay_out
from crawler.world.site import SiteError

DEFAULT = "starter"
MAIN_FILE = "adventure.toml"


def installed() -> dict[str, Path]:
    """By name: the shipped adventures, then the user's own."""
    found: dict[str, Path] = {}
    for folder in adventure_folders():
        for path in sorted(folder.iterdir()) if folder.is_dir() else ():
            if path.suffix.lower() == ".toml" or (path / MAIN_FILE).is_file():
                found.setdefault(path.stem, path)
    return dict(sorted(found.items(), key=lambda entry: entry[0] != DEFAULT))


def locate(name: str) -> Path:
    known = installed()
    path = known.get(name, Path(name))
    try:
        exists = path.exists()
    except OSError as fault:
        raise InputError(f"{name}: {fault.strerror}") from None
    if not exists:
        hint = did_you_mean(name, known)
        raise InputError(
            f"there is no adventure or file called {name!r}{hint}; installed: {', '.join(known)}"
        )
    return path


def load(name: str, packs: Sequence[Path] = ()) -> Adventure:
    """An adventure by name or path. Packs replace its content, and travel with it into saves."""
    path = locate(name)
    main = path / MAIN_FILE if path.is_dir() else path
    beside = [file for file in sorted(path.glob("*.toml")) if file != main] if path.is_dir() else []
    document = Document.read(main)
    adventure, flat = _decode(document)
    parts = [(doc, doc.decode(Pack)) for doc in map(Document.read, [*beside, *_pack_files(packs)])]
    content: Pack = adventure
    for _, pack in parts:
        content = content.plus(pack)

    def as_written(key: Key) -> Key:
        return key[2:] if flat and key[0] == "levels" else key

    rule_sets = [assets.rule_set(rules_id, content) for rules_id in RULE_SETS]
    for source, pack in [(document, adventure), *parts]:
        for key, message in references.dangling(pack, rule_sets):
            raise source.fault(as_written(key), message)
    try:
        lay_out(adventure)
    except SiteError as fault:
        raise document.fault(as_written(fault.key), str(fault), fault.row) from None
    return replace(adventure, **asdict(Pack().plus(content)))


def _pack_files(packs: Sequence[Path]) -> list[Path]:
    files = []
    for pack in packs:
        found = sorted(pack.glob("*.toml")) if pack.is_dir() else [pack]
        if not found:
            raise InputError(f"{pack}: a pack needs at least one .toml file")
        files += found
    return files


def _decode(document: Document) -> tuple[Adventure, bool]:
    """A file with one level may give that level's keys at the top. Says whether it did."""
    data = document.data
    if {"state", "setup"} <= set(data):
        raise InputError(f"{document.path}: this is a saved game, not an adventure; open it with --load")
    if isinstance(version := data.get("format"), int) and version > FORMAT:
        raise document.fault(("format",), f"written for format {version}; this game reads up to {FORMAT}")
    if "levels" in data:
        return document.decode(Adventure), False
    level_keys = {key: value for key, value in data.items() if key in Level.__struct_fields__}
    others = {key: value for key, value in data.items() if key not in level_keys}
    adventure = Document(document.path, document.text, others | {"levels": [{"grid": ""}]}).decode(Adventure)
    return replace(adventure, levels=[Document(document.path, document.text, level_keys).decode(Level)]), True
