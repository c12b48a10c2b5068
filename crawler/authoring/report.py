"""Everything that is wrong with an adventure: what stops it loading, and what would spoil its play."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from crawler.authoring import checking, lessons
from crawler.content.adventure import Adventure
from crawler.core.geometry import Pos
from crawler.engine.monsters import routines
from crawler.loading import loader
from crawler.loading.faults import Fault, Key
from crawler.loading.lessons import is_lesson
from crawler.text.catalogue import words


class CheckReport(NamedTuple):
    errors: list[Fault]
    warnings: list[Fault]
    levels: list[dict[str, int]]
    routines: dict[str, str]
    """The attacks, in words, of each of the adventure's own monsters that makes several a round."""


def check(path: Path, packs: Sequence[Path] = ()) -> CheckReport:
    """Checks an adventure, pack or lesson. Its play is examined only if the whole of it loads."""
    if is_lesson(path):
        errors, warnings = lessons.check(path)
        return CheckReport(errors, warnings, levels=[], routines={})
    found = loader.read(path, packs)
    report = CheckReport(found.faults, list(found.warnings), levels=[], routines={})
    if found.adventure and found.can_lay_out:
        _add_findings(report, found.adventure, found.fault_at)
    return report


def check_imported(adventure: Adventure, source: Path) -> CheckReport:
    """Checks an adventure that has no TOML file yet, so that its faults have cells but no lines."""

    def locate(key: Key, message: str, cell: Pos | None) -> Fault:
        column, row = cell or (0, 0)
        return Fault(str(source), 0, message, row, column)

    report = CheckReport(errors=[], warnings=[], levels=[], routines={})
    _add_findings(report, adventure, locate)
    return report


def _add_findings(
    report: CheckReport, adventure: Adventure, locate: Callable[[Key, str, Pos | None], Fault]
) -> None:
    report.levels.extend(checking.measure_levels(adventure))
    for name, kind in adventure.monsters.items():
        if kind.most_attacks > 1:
            dice = [str(attack.damage) for attack in kind.attacks]
            report.routines[name] = words(routines.in_words(kind, dice))
    for finding in checking.examine(adventure):
        faults = report.errors if finding.severity == "error" else report.warnings
        faults.append(locate(finding.key, finding.message, finding.cell))
