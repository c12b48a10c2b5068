"""Everything that is wrong with an adventure: what stops it loading, and what would spoil its play."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from crawler.authoring import checking, lessons
from crawler.content.adventure import Adventure
from crawler.core.geometry import Pos
from crawler.loading import reading
from crawler.loading.documents import Fault
from crawler.loading.lessons import is_lesson
from crawler.loading.positions import Key


class CheckReport(NamedTuple):
    errors: list[Fault]
    warnings: list[Fault]
    levels: list[dict[str, int]]


def check(path: Path, packs: Sequence[Path] = ()) -> CheckReport:
    if is_lesson(path):
        return CheckReport(*lessons.check(path), [])
    found = reading.read(path, packs)
    report = CheckReport(found.faults, list(found.doubts), [])
    if found.adventure and found.whole:
        _add_play(report, found.adventure, found.place)
    return report


def check_imported(adventure: Adventure, source: Path) -> CheckReport:
    """For one that has no TOML of its own yet, and so no lines."""
    report = CheckReport([], [], [])
    _add_play(
        report, adventure, lambda key, message, cell: Fault(str(source), 0, message, *(cell or (0, 0))[::-1])
    )
    return report


def _add_play(
    report: CheckReport, adventure: Adventure, place: Callable[[Key, str, Pos | None], Fault]
) -> None:
    report.levels.extend(checking.figures(adventure))
    for finding in checking.examine(adventure):
        faults = report.errors if finding.severity == "error" else report.warnings
        faults.append(place(finding.key, finding.message, finding.cell))
