"""Maps made in other tools, as adventures.

Start at `convert` below. `formats.py` picks a reader, which makes a `ForeignMap` in the source's own cells.
From there every format goes the same way: `repairs.py` makes it playable, `scaling.py` enlarges it, and
`level_builder.py` draws the grid and its legend.
"""

from pathlib import Path
from typing import NamedTuple

from crawler.authoring.importing import formats, level_builder, repairs, scaling
from crawler.authoring.importing.foreign_map import UnreadableMapError, tidy
from crawler.authoring.importing.formats import is_foreign
from crawler.content.adventure import Adventure
from crawler.core.errors import InputError
from crawler.text.catalogue import t

__all__ = ["Imported", "convert", "is_foreign"]


class Imported(NamedTuple):
    adventure: Adventure
    notes: list[str]
    """What was guessed, and what could not be carried."""
    source: str
    """The name of the format."""
    scale: int
    remarks: list[str]
    """The source's words for its referee, which the players should not be shown."""


def convert(path: Path | str, scale: int | None = None, legend: dict[str, str] | None = None) -> Imported:
    """Imports a map. `scale` is how many of our cells go to one of its own; at 1, no cell is added."""
    path = Path(path)
    try:
        foreign = formats.read(path, legend or {}, scale)
        chosen = scaling.choose_scale(foreign, scale)
        repairs.make_playable(foreign, chosen, may_dig=scale != 1 and not foreign.drawn_at)
    except UnreadableMapError as fault:
        raise InputError(f"{path}:{fault.line}: {fault}" if fault.line else f"{path}: {fault}") from None
    scaling.enlarge(foreign, chosen)
    adventure = Adventure(
        title=foreign.title or _title_from(path),
        levels=[level_builder.build_level(foreign)],
        intro=foreign.intro,
        items=foreign.items,
        traps=foreign.traps,
    )
    source = t(f"import.format.{foreign.format}")
    return Imported(adventure, foreign.notes, source, foreign.drawn_at or chosen, foreign.remarks)


def _title_from(path: Path) -> str:
    words = tidy(path.stem.removesuffix("(tsv)").replace("_", " ").replace("-", " "))
    if not words:
        return t("import.name.untitled")
    return words.title() if words.islower() else words
