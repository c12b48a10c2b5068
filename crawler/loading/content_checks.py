"""Laying the packs over the adventure, and checking each part against the whole."""

from msgspec.structs import asdict, astuple, replace

from crawler.content import limits
from crawler.content.adventure import Adventure, Level
from crawler.content.pack import Pack
from crawler.core.phrase import say
from crawler.engine.model.ruleset import RuleSet
from crawler.loading import assets, house_rules, loops, references, size_limits
from crawler.loading.load_result import LoadResult
from crawler.loading.toml_file import TomlFile
from crawler.rules.registry import RULE_SETS
from crawler.text.catalogue import reason
from crawler.world.level_reading import MapError, build_sites, cell_count
from crawler.world.region import check_levels, read_land


def combine_and_check(result: LoadResult, packs: list[tuple[TomlFile, Pack]]) -> None:
    """Fills in `result.content`, adds it to the adventure, and notes every fault in its file."""
    adventure = result.adventure
    parts = list(packs)
    if adventure:
        needed = {file.path for file in result.needed_files}
        parts.insert(sum(file.path in needed for file, _ in packs), (result.main, adventure))
    for file, pack in parts:
        house_rules.check(pack, result.content, file.complain)
        result.content = result.content.plus(pack)
    left_out = _ids_left_out(result)
    # Where a file could not be read at all, any id might have been in it.
    blames_ids = not result.lacks_a_pack and not any(file.is_unreadable for file in result.files)
    for rules in _rule_sets(result):
        for file, pack in parts:
            complaints = [*loops.check_tables(pack, rules.things), *house_rules.check_monsters(pack, rules)]
            unknown_ids = references.resolve(pack, rules, adventure, left_out)
            if blames_ids:
                complaints += unknown_ids
            complaints += size_limits.check_entries(pack, rules.things)
            complain = result.complain if pack is adventure else file.complain
            for key, message in complaints:
                complain(key, message)
            for key, message in size_limits.check_numbers(file.data):
                file.complain(key, message)
    if adventure:
        # With a file of levels unread, every stair that leads there would be blamed as well.
        if all(file.text for file in result.level_files):
            _check_maps(result, adventure)
        result.adventure = replace(adventure, **asdict(result.content))


def _rule_sets(result: LoadResult) -> list[RuleSet]:
    return [assets.rule_set(rules_id, result.content) for rules_id in RULE_SETS]


def _ids_left_out(result: LoadResult) -> set[str]:
    """The ids that a file defines, but so faultily that they are not in the content."""
    tables = [table for file in result.files for table in file.data.values() if isinstance(table, dict)]
    written = {name for table in tables for name in table}
    kept = {name for table in astuple(result.content) for name in table}
    return written - kept - set(Level.__struct_fields__)


def _check_maps(result: LoadResult, adventure: Adventure) -> None:
    errors = _build_maps(result, adventure)
    if not all(error.mend for error in errors):
        result.can_lay_out = False
    for key, message in loops.check_triggers(adventure):
        file, _ = result.origin(key)
        file.faults.append(result.fault_at(key, message))
    for error in errors[: limits.FAULTS]:
        _note_map_error(result, error)
    for error in errors:
        if error.mend:
            error.mend()


def _build_maps(result: LoadResult, adventure: Adventure) -> list[MapError]:
    """Builds the levels and the region, and returns what went wrong."""
    errors: list[MapError] = []
    try:
        _check_cell_count(adventure)
        if adventure.region:
            check_levels(adventure, adventure.region)
        sites = build_sites(adventure, errors.append)
        for rules in _rule_sets(result):
            for key, message in size_limits.check_totals(sites.values(), rules.things):
                result.complain(key, message)
        if adventure.region:
            read_land(adventure.region)
    except MapError as last:
        errors.append(last)
    return errors


def _check_cell_count(adventure: Adventure) -> None:
    """This limit is for adventure files only. The adventure inside a save opens whatever its size."""
    if sum(cell_count(level.grid) for level in adventure.levels) > limits.CELLS:
        raise MapError(say("bad_map.too_many_cells", most=f"{limits.CELLS:,}"), ("levels",))


def _note_map_error(result: LoadResult, error: MapError) -> None:
    file, written_key = result.origin(error.key)
    # A character is not blamed for the lack of an entry that is there, but could not be read.
    legend_is_misplaced = "legend" in result.main.data and not result.is_flat
    if error.missing_entry and (legend_is_misplaced or error.missing_entry in file.skipped_keys):
        result.can_lay_out = False
        return
    message = reason(error)
    if error.row is None:
        fault = result.fault_at(error.key, message, error.cell)
    else:
        fault = file.fault(written_key, message, rows_below=error.row)
    if error.cell:
        column, row = error.cell
        fault = fault._replace(row=row, column=column)
    # A missing level has been named already, with a suggestion.
    if not any(noted.line == fault.line and noted.message.startswith(message) for noted in file.faults):
        file.faults.append(fault)
