"""Everything that is wrong with an adventure: what stops it loading, and what would spoil its play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from crawler.authoring import checking, lessons, monster_report
from crawler.authoring.vaults import faults as vault_faults
from crawler.content.adventure import Adventure
from crawler.core.geometry import Pos
from crawler.loading import loader
from crawler.loading.faults import Fault, Key
from crawler.loading.lessons import is_lesson
from crawler.loading.load_result import LoadResult


@dataclass
class CheckReport:
    errors: list[Fault] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
    levels: list[dict[str, int]] = field(default_factory=list)
    monsters: dict[str, dict[str, int]] = field(default_factory=dict)
    """The numbers of each of the adventure's own monsters."""
    routines: dict[str, str] = field(default_factory=dict)
    """The attacks, in words, of each that makes several a round."""
    stat_lines: dict[str, dict[str, Any]] = field(default_factory=dict)
    """What was understood and what was ignored, for each that has a `stat_line`."""


def check(path: Path, packs: Sequence[Path] = ()) -> CheckReport:
    """Checks an adventure, pack or lesson. Its play is examined only if the whole of it loads."""
    if is_lesson(path):
        errors, warnings = lessons.check(path)
        return CheckReport(errors, warnings)
    found = loader.read(path, packs)
    report = CheckReport(found.faults, list(found.warnings))
    _add_monsters(report, found)
    if found.content.vaults and not report.errors:
        errors, warnings = vault_faults.in_files(found)
        report.errors += errors
        report.warnings += warnings
    if found.adventure and found.can_lay_out:
        _add_findings(report, found.adventure, found.fault_at)
    return report


def check_imported(adventure: Adventure, source: Path) -> CheckReport:
    """Checks an adventure that has no TOML file yet, so that its faults have cells but no lines."""

    def locate(key: Key, message: str, cell: Pos | None) -> Fault:
        column, row = cell or (0, 0)
        return Fault(str(source), 0, message, row, column)

    report = CheckReport()
    _add_findings(report, adventure, locate)
    return report


def _add_monsters(report: CheckReport, found: LoadResult) -> None:
    report.monsters = monster_report.numbers(found.content)
    tables = [file.data.get("monsters") for file in found.files]
    written = {name: keys for table in tables if isinstance(table, dict) for name, keys in table.items()}
    for name, kind in found.content.monsters.items():
        if kind.most_attacks > 1:
            report.routines[name] = monster_report.attacks_in_words(kind)
        if kind.stat_line and isinstance(written.get(name), dict):
            report.stat_lines[name] = monster_report.stat_line(
                name, kind, report.monsters[name], written[name]
            )


def _add_findings(
    report: CheckReport, adventure: Adventure, locate: Callable[[Key, str, Pos | None], Fault]
) -> None:
    report.levels.extend(checking.measure_levels(adventure))
    for finding in checking.examine(adventure):
        faults = report.errors if finding.severity == "error" else report.warnings
        faults.append(locate(finding.key, finding.message, finding.cell))
