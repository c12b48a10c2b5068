"""An adventure or pack as far as it could be read, with its files and their faults."""

from dataclasses import dataclass, field
from typing import Any

from crawler.content.adventure import Adventure
from crawler.content.pack import Pack
from crawler.core.geometry import Pos
from crawler.loading import syntax_errors
from crawler.loading.faults import Fault, Key
from crawler.loading.toml_file import TomlFile
from crawler.world.level_reading import blank_lines_above


@dataclass
class LoadResult:
    """What was faulty is left out of the adventure and the content, so that the rest can be checked."""

    main: TomlFile
    packs: list[TomlFile] = field(default_factory=list)
    level_files: list[TomlFile] = field(default_factory=list)
    """The packs in the adventure's own folder that hold further levels."""
    needed: dict[str, list[TomlFile]] = field(default_factory=dict)
    """The files of each pack that the adventure names, which lie under its own content."""
    lacks_a_pack: bool = False
    is_flat: bool = False
    """The adventure has one level, whose keys stand at the top of the main file."""
    level_origins: list[tuple[TomlFile, Key]] = field(default_factory=list)
    """For each level, its file and its key there."""
    adventure: Adventure | None = None
    content: Pack = field(default_factory=Pack)
    can_lay_out: bool = True
    """Its levels can be built, and so its play can be checked."""
    warnings: list[Fault] = field(default_factory=list)

    @property
    def files(self) -> list[TomlFile]:
        return [self.main, *self.needed_files, *self.packs]

    @property
    def needed_files(self) -> list[TomlFile]:
        return [file for files in self.needed.values() for file in files]

    @property
    def faults(self) -> list[Fault]:
        """File by file, with none repeated."""
        faults = []
        for file in self.files:
            faults += sorted(dict.fromkeys(file.faults), key=_likeliest_cause_first)
        return faults

    def origin(self, key: Key) -> tuple[TomlFile, Key]:
        """The file that a key of the adventure is written in, and the key as it is written there."""
        match key:
            case ("levels", int(index), *rest) if index < len(self.level_origins):
                file, level_key = self.level_origins[index]
                return file, (*level_key, *rest)
        return self.main, key

    def complain(self, key: Key, message: str) -> None:
        """Notes a fault at a key of the adventure, in whichever file has it."""
        file, written_key = self.origin(key)
        file.complain(written_key, message)

    def fault_at(self, key: Key, message: str, cell: Pos | None = None) -> Fault:
        """A fault on the line of a key. One about a cell with no legend entry is on that row of the grid."""
        file, written_key = self.origin(key)
        if key[:1] != ("levels",):
            # The last pack to define something is the one whose definition is in use.
            layers = [*self.needed_files, self.main, *self.packs]
            file = next((pack for pack in reversed(layers) if key[:2] in pack.positions), file)
        fault = file.fault(written_key, message)
        if not cell:
            return fault
        column, row = cell
        grid_key = self._grid_key(key)
        if "legend" not in key and grid_key in file.positions:
            grid: Any = file.data
            for part in grid_key:
                grid = grid[part]
            fault = file.fault(grid_key, message, rows_below=blank_lines_above(str(grid)) + row - 1)
        return fault._replace(row=row, column=column)

    def _grid_key(self, key: Key) -> Key:
        """The key, as it is written, of the grid of the level or region that a key is in."""
        if key[0] == "region":
            return "region", "grid"
        _, level_key = self.origin(key[:2])
        return (*level_key, "grid")


def _likeliest_cause_first(fault: Fault) -> tuple[bool, bool, int]:
    """A line that could not be read at all may be the cause of the rest."""
    return not syntax_errors.is_syntax_message(fault.message), not fault.line, fault.line
