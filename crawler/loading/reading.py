"""Reading an adventure and its packs past every fault, noting where each one is."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import asdict, astuple, replace

from crawler.content import limits
from crawler.content.adventure import FORMAT, Adventure, Level
from crawler.content.things import Pack
from crawler.core.errors import InputError
from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.loading import assets, bounds, crowds, house_rules, references, syntax, validation
from crawler.loading.documents import Document, Fault, FaultError, read_text
from crawler.loading.positions import Key, Spot
from crawler.loading.syntax import BACKSLASH
from crawler.loading.validation import did_you_mean
from crawler.rules.registry import RULE_SETS
from crawler.text.catalogue import reason
from crawler.world.land import check_levels, read_land
from crawler.world.site import SiteError, blank_lines_above, build_sites, cell_count

MAIN_FILE = "adventure.toml"
T = TypeVar("T")
_BASIC_GRID = re.compile(r'grid"?\s*=\s*"""')


def is_toml(path: Path) -> bool:
    """Not the hidden copies that editors and other systems leave about."""
    return path.suffix.lower() == ".toml" and not path.name.startswith((".", "~", "#")) and not path.is_dir()


def _most_telling_first(fault: Fault) -> tuple[bool, bool, int]:
    """A line that could not be read at all may be the cause of the rest."""
    return not fault.message.startswith(syntax.PREFIX), not fault.line, fault.line


@dataclass
class Reading:
    """An adventure or pack with its faults. What was faulty is left out, so that the rest can be checked."""

    main: Document
    flat: bool = False
    """Its one level's keys stand at the top of the file."""
    packs: list[Document] = field(default_factory=list)
    chapters: list[Document] = field(default_factory=list)
    """The packs in the adventure's own folder that hold further levels."""
    origins: list[tuple[Document, Key]] = field(default_factory=list)
    """For each level, its file and its key there."""
    adventure: Adventure | None = None
    content: Pack = field(default_factory=Pack)
    whole: bool = True
    """Its levels can be laid out, and so its play can be checked."""
    doubts: list[Fault] = field(default_factory=list)

    @property
    def faults(self) -> list[Fault]:
        each = (
            sorted(dict.fromkeys(document.faults), key=_most_telling_first)
            for document in (self.main, *self.packs)
        )
        return [fault for faults in each for fault in faults]

    def source(self, key: Key) -> tuple[Document, Key]:
        """The file that a key of the adventure is written in, and the key as it is written there."""
        if key[:1] == ("levels",) and len(key) > 1 and isinstance(key[1], int) and key[1] < len(self.origins):
            document, level = self.origins[key[1]]
            return document, (*level, *key[2:])
        return self.main, key

    def complain(self, key: Key, message: str) -> None:
        document, written = self.source(key)
        document.complain(written, message)

    def place(self, key: Key, message: str, cell: Pos | None = None) -> Fault:
        """Where a fault is. With a `cell`, and no legend entry to point to, that is its row of the grid."""
        document, written = self.source(key)
        if key[:1] != ("levels",):
            document = next((pack for pack in reversed(self.packs) if key[:2] in pack.spots), document)
        if not cell:
            return document.fault(written, message)
        grid_key = (*(key[:1] if key[0] == "region" else self.source(key[:2])[1]), "grid")
        fault = document.fault(written, message)
        if "legend" not in key and grid_key in document.spots:
            drawing = reduce(getitem, grid_key, cast("Any", document.data))
            fault = document.fault(grid_key, message, blank_lines_above(str(drawing)) + cell[1] - 1)
        return fault._replace(row=cell[1], column=cell[0])


def _open(path: Path, folder: Path | None) -> Document:
    try:
        if folder and not path.resolve().is_relative_to(folder.resolve()):
            raise FaultError(
                Fault(str(path), 0, "this is a link out of its folder, which a pack may not read")
            )
        return Document.read_past_faults(path)
    except FaultError as error:
        return Document(path, "", {}, [error.fault])
    except (OSError, RuntimeError) as error:
        return Document(path, "", {}, [Fault(str(path), 0, str(error))])


def _pack_documents(packs: Sequence[Path]) -> list[Document]:
    wanted: list[tuple[Path, Path | None]] = []
    for pack in packs:
        try:
            files = sorted(filter(is_toml, pack.iterdir())) if pack.is_dir() else None
        except OSError as fault:
            raise InputError(f"{pack}: {fault.strerror}") from None
        if files is not None and not 0 < len(files) <= limits.FILES:
            raise InputError(f"{pack}: a pack needs at least one .toml file, and at most {limits.FILES}")
        wanted += [(file, pack) for file in files] if files else [(pack, None)]
    _check_total_size([file for file, _ in wanted])
    return [_open(file, folder) for file, folder in wanted]


def _check_total_size(files: list[Path]) -> None:
    """A save holds them all. One that is too large by itself, or unreadable, is blamed as it is opened."""
    total = 0
    for file in files:
        with suppress(OSError, ValueError):
            if (size := file.stat().st_size) <= limits.FILE_BYTES:
                total += size
        if total > limits.FILE_BYTES:
            most = limits.FILE_BYTES // 2**20
            raise InputError(f"{file}: an adventure and its packs may be at most {most} MB together")


def _fit(document: Document, data: dict[str, Any], model: type[T]) -> T | None:
    fitted = validation.sift(data, model, (), document.complain)
    return None if fitted is validation.MISFIT else msgspec.convert(fitted, model)


def _read_main(reading: Reading) -> None:
    """A file with one level may give that level's keys at the top. A file with only content is a pack."""
    document, data = reading.main, reading.main.data
    if {"state", "setup"} <= set(data):
        document.complain((), "this is a saved game, not an adventure; open it with --load")
    elif "beats" in data:
        document.complain((), "this is a lesson, not an adventure; start it with `crawler demo`")
    elif isinstance(version := data.get("format"), int) and version > FORMAT:
        document.complain(("format",), f"written for format {version}; this game reads up to {FORMAT}")
    elif data and set(data) <= set(Pack.__struct_fields__):
        reading.packs.insert(0, document)
        reading.main = Document(document.path, "", {})
    else:
        reading.flat = "levels" not in data and ("grid" in data or not reading.chapters)
        reading.adventure = _fit_adventure(reading, _with_keys_put_right(reading))


def _with_keys_put_right(reading: Reading) -> dict[str, Any]:
    """A misspelt key at the top is one fault, and not a second for the key that is then missing."""
    known = [*Adventure.__struct_fields__, *Level.__struct_fields__ * reading.flat]
    data = {}
    for key, value in reading.main.data.items():
        if key in known:
            data[key] = value
            continue
        hint = did_you_mean(key, known)
        if key in Level.__struct_fields__:
            hint, reading.whole = f": with [[levels]] it is written levels.{key}, after its level", False
        reading.main.complain((key,), f"unknown key {key[:60]!r}{hint}")
        data |= {
            name: value for name in ("title", "grid") if repr(name) in hint and name not in reading.main.data
        }
    return data


def _fit_adventure(reading: Reading, data: dict[str, Any]) -> Adventure | None:
    level_keys = Level.__struct_fields__ * reading.flat
    levels = (
        [{key: data[key] for key in level_keys if key in data}] if reading.flat else data.get("levels", [])
    )
    if isinstance(levels, list):
        levels = [
            _fit_level(reading, reading.main, level, ("levels", n) * (not reading.flat))
            for n, level in enumerate(levels)
        ]
        levels += [level for chapter in reading.chapters for level in _fit_chapter(reading, chapter)]
    if not isinstance(data.get("title"), str):
        reading.main.complain(("title",), "the file needs the key 'title', as text")
    rest = {key: value for key, value in data.items() if key not in level_keys}
    return _fit(reading.main, rest | {"title": str(data.get("title", "")), "levels": levels}, Adventure)


def _fit_chapter(reading: Reading, chapter: Document) -> list[Any]:
    levels = chapter.data.get("levels")
    if isinstance(levels, list):
        return [_fit_level(reading, chapter, level, ("levels", n)) for n, level in enumerate(levels)]
    if chapter.text:
        chapter.complain(("levels",), "each level begins with the line [[levels]], in double brackets")
    reading.whole = False
    return [_fit_level(reading, chapter, {"grid": "<>"}, ())]


def _fit_level(reading: Reading, document: Document, level: Any, key: Key) -> Any:
    reading.origins.append((document, key))
    _doubt_backslashes(reading, document, (*key, "grid"))
    legend = level.get("legend") if isinstance(level, dict) else None
    fitted = validation.sift(level, Level, key, document.complain)
    if fitted is validation.MISFIT:
        reading.whole = False
        return {"grid": "<>"}
    # An entry that could not be read still accounts for its character in the grid.
    return (
        fitted | {"legend": {name: {} for name in legend} | fitted.get("legend", {})}
        if isinstance(legend, dict)
        else fitted
    )


def _doubt_backslashes(reading: Reading, document: Document, key: Key) -> None:
    """Between double quotes a backslash may join two rows or swallow a cell, and TOML says nothing."""
    if not _BASIC_GRID.search(document.text) or not (
        written := document.spots.get(key, Spot(0)).written
    ).startswith('"""'):
        return
    for escape in re.finditer(r'(?<!^""")\\(?s:.)', written):
        if escape[0] != '\\"':
            fault = Fault(
                str(document.path),
                document.spots[key].line + written.count("\n", 0, escape.start()),
                BACKSLASH,
            )
            (reading.doubts if escape[0] == "\\\\" else document.faults).append(fault)
            return


def _fit_pack(reading: Reading, document: Document) -> Pack | None:
    """A chapter's levels have been read already."""
    is_chapter = any(document is chapter for chapter in reading.chapters)
    data = {key: value for key, value in document.data.items() if not (is_chapter and key == "levels")}
    return _fit(document, data, Pack)


def _assemble(reading: Reading) -> None:
    """Lay the packs over the adventure, and check each part against the whole."""
    adventure = reading.adventure
    parts = [(document, pack) for document in reading.packs if (pack := _fit_pack(reading, document))]
    parts = [(reading.main, adventure), *parts] if adventure else parts
    for document, pack in parts:
        house_rules.check(pack, reading.content, document.complain)
        reading.content = reading.content.plus(pack)
    tables = (table for document in (reading.main, *reading.packs) for table in document.data.values())
    written = {name for table in tables if isinstance(table, dict) for name in table}
    # Where a file could not be read at all, any id might have been in it.
    blind = any(document.faults and not document.text for document in (reading.main, *reading.packs))
    for rules in [assets.rule_set(rules_id, reading.content) for rules_id in RULE_SETS]:
        excused = (
            written
            - {name for table in astuple(reading.content) for name in table}
            - set(Level.__struct_fields__)
        )
        for document, pack in parts:
            faults = [*bounds.looping_tables(pack, rules.things), *house_rules.unbuildable(pack, rules)]
            faults += references.resolve(pack, rules, adventure, excused) * (not blind)
            for key, message in [*faults, *crowds.large_entries(pack, rules.things)]:
                (reading if pack is adventure else document).complain(key, message)
            for key, message in bounds.numbers(document.data):
                document.complain(key, message)
    if adventure:
        # With a file of levels unread, every stair that leads there would be blamed as well.
        if all(chapter.text for chapter in reading.chapters):
            _lay_out(reading, adventure)
        reading.adventure = replace(adventure, **asdict(reading.content))


def _check_cell_count(adventure: Adventure) -> None:
    """This limit is for adventure files only. The adventure inside a save opens whatever its size."""
    if sum(cell_count(level.grid) for level in adventure.levels) > limits.CELLS:
        raise SiteError(say("bad_map.too_many_cells", most=f"{limits.CELLS:,}"), ("levels",))


def _lay_out(reading: Reading, adventure: Adventure) -> None:
    faults: list[SiteError] = []
    try:
        _check_cell_count(adventure)
        if adventure.region:
            check_levels(adventure, adventure.region)
        sites = build_sites(adventure, faults.append)
        for rules_id in RULE_SETS:
            for key, message in crowds.overstocked(
                sites.values(), assets.rule_set(rules_id, reading.content).things
            ):
                reading.complain(key, message)
        if adventure.region:
            read_land(adventure.region)
    except SiteError as last:
        faults.append(last)
    reading.whole &= all(fault.mend for fault in faults)
    for key, message in bounds.trigger_chains(adventure):
        reading.source(key)[0].faults.append(reading.place(key, message))
    # A character is not blamed for the lack of an entry that is there, but could not be read.
    misplaced = "legend" in reading.main.data and not reading.flat
    for fault in faults[: limits.FAULTS]:
        document, written = reading.source(fault.key)
        if fault.missing_entry and (misplaced or fault.missing_entry in document.unread):
            reading.whole = False
            continue
        placed = reading.place(fault.key, reason(fault), fault.cell)
        if fault.row is not None:
            placed = document.fault(written, reason(fault), fault.row)
        # A missing level has been named already, with a suggestion.
        if not any(
            told.line == placed.line and told.message.startswith(reason(fault)) for told in document.faults
        ):
            document.faults.append(
                placed._replace(row=fault.cell[1], column=fault.cell[0]) if fault.cell else placed
            )
    for fault in faults:
        if fault.mend:
            fault.mend()


def _is_chapter(document: Document) -> bool:
    """One that could not be read at all is known by its look."""
    if document.text or not document.faults:
        return "levels" in document.data
    try:
        return bool(document.faults[0].line) and "[[levels]]" in read_text(document.path)
    except FaultError:
        return False


def read(path: Path | None, packs: Sequence[Path] = ()) -> Reading:
    """Raises `InputError` only if a folder cannot be a pack at all, or the files are too large together."""
    documents = _pack_documents([path, *packs] if path else packs)
    main = next((each for each in documents if path and each.path in (path, path / MAIN_FILE)), None)
    reading = Reading(
        main or Document(path or Path(), "", {}), packs=[each for each in documents if each is not main]
    )
    if path and not main and any("title" in each.data for each in documents):
        raise InputError(f"{path}: a folder's adventure must be in a file called {MAIN_FILE}")
    if main and main.path != path:
        beside = [each for each in reading.packs if each.path.parent == path]
        holds_levels = not set(main.data) <= set(Pack.__struct_fields__)
        reading.chapters = [each for each in beside if holds_levels and _is_chapter(each)]
    if main and (main.text or not main.faults):
        _read_main(reading)
    _assemble(reading)
    return reading
