"""Checking the vaults of a pack, each by itself, in every variant."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from crawler.authoring import checking
from crawler.authoring.findings import Finding
from crawler.authoring.stocking.placeholders import as_record, fill_plain
from crawler.authoring.vaults import trial
from crawler.authoring.vaults.dealing import DealtVault
from crawler.authoring.vaults.filling import OWN_CONTENT, own_name
from crawler.authoring.vaults.picture import Picture
from crawler.authoring.vaults.tables import Outline, SetPiece, Vault, Written, is_one_cell, tables
from crawler.content.adventure import Adventure, Level
from crawler.content.pack import Pack
from crawler.core.errors import InputError, PhraseError
from crawler.core.records import copy_of
from crawler.loading import assets, loader, loops, references, size_limits, validation
from crawler.loading.faults import Fault, FaultError, Key
from crawler.loading.load_result import LoadResult
from crawler.rules.registry import RULE_SETS
from crawler.text.catalogue import reason, t
from crawler.world import terrain
from crawler.world.level import START
from crawler.world.level_reading import MapError, build_sites

_ENTRANCES = terrain.CLEAR_GROUND + terrain.HINGED_DOORS + terrain.GLYPHS_BY_NAME["arch"]


def load_packs(paths: Sequence[Path]) -> Pack:
    """Loads packs for the generator. Raises `InputError` at any fault, in a vault or elsewhere."""
    found = loader.read(paths[0], paths[1:])
    if errors := found.faults or in_files(found)[0]:
        raise FaultError(errors[0], len(errors) - 1)
    return found.content


def refuse_faulty(extra: Pack) -> None:
    """Raises `InputError` at the first error in a pack's vaults, where its files are no longer at hand."""
    for name, written in extra.vaults.items():
        for finding in examine(name, written, extra):
            if finding.severity == "error":
                raise InputError(t("vault.faulty", fault=finding.message))


def respell_ids(adventure: Adventure) -> None:
    """Turns such ids as `Torch` in a pack's vaults into the real ones, as loading a file does."""
    for rules_id in RULE_SETS:
        references.resolve(adventure, assets.rule_set(rules_id, adventure), adventure)


def in_files(found: LoadResult) -> tuple[list[Fault], list[Fault]]:
    """The errors and the warnings of every vault that was read, each at its line."""
    errors: list[Fault] = []
    warnings: list[Fault] = []
    for name, written in found.content.vaults.items():
        for finding in examine(name, written, found.content):
            fault = found.fault_at(("vaults", name, *finding.key), finding.message)
            if finding.cell:
                fault = fault._replace(column=finding.cell[0], row=finding.cell[1])
            (errors if finding.severity == "error" else warnings).append(fault)
    return errors, warnings


def examine(name: str, written: Written, extra: Pack) -> list[Finding]:
    """What is wrong with a vault. Keys and cells are those of the vault as it is written."""
    if is_one_cell(written):
        return _one_cell_faults(name, written, extra) or [
            finding._replace(key=finding.key[2:], cell=None)
            for finding in examine(name, trial.with_a_room(written), extra)
        ]
    if faults := _outline_faults(written):
        return faults
    found: dict[tuple[str, Key], Finding] = {}
    for variant in range(len(written.get("variants", ())) or 1):
        vault = trial.as_dealt(name, written, variant)
        for level in tables().checked_levels:
            for finding in _record_faults(vault, extra, level) or _play_findings(vault, extra, level):
                # The same fault may be worded a little differently at another level.
                found.setdefault((finding.code, finding.key), finding)
    return list(found.values())


def _error(key: Key, message: str) -> Finding:
    return Finding("error", f"vault {message}", message, key)


def _one_cell_faults(name: str, written: Written, extra: Pack) -> list[Finding]:
    furnisher = trial.trial_furnisher(extra, 1, 0)
    try:
        return _faults_as(SetPiece, fill_plain(written, furnisher.fillers(furnisher.danger.silver), name))
    except PhraseError as fault:
        return [_error((), reason(fault))]


def _faults_as(model: type, data: Written) -> list[Finding]:
    faults: list[Finding] = []

    def complain(key: Key, message: str) -> None:
        faults.append(_error(key[1:], message))

    validation.keep_valid(data, model, (t("vault.word"),), complain)
    return faults


def _outline_faults(written: Written) -> list[Finding]:
    outline = {key: value for key, value in written.items() if key in Outline.__struct_fields__}
    if faults := _faults_as(Outline, outline):
        return faults
    try:
        picture = Picture(written["grid"])
    except MapError as fault:
        return [_error(("grid",), reason(fault))]
    return [_error(("grid",), message) for message in _picture_faults(picture)]


def _picture_faults(picture: Picture) -> Iterator[str]:
    longer, shorter = tables().largest
    sides = picture.width, picture.height
    if max(sides) > longer or min(sides) > shorter:
        yield t("vault.too_large", width=picture.width, height=picture.height, longer=longer, shorter=shorter)
    entrances = picture.entrances
    if not 0 < len(entrances) <= tables().most_entrances:
        yield t("vault.entrance_count", n=len(entrances), most=tables().most_entrances)
        return
    for x, y in entrances:
        is_corner = x in (0, picture.width - 1) and y in (0, picture.height - 1)
        is_crowded = any(
            0 < abs(x - other[0]) + abs(y - other[1]) < tables().entrance_gap for other in entrances
        )
        if is_corner or is_crowded or picture.glyphs[x, y] not in _ENTRANCES:
            yield t("vault.bad_entrance", row=y + 1, column=x + 1, gap=tables().entrance_gap)


def _record_faults(vault: DealtVault, extra: Pack, party_level: int) -> list[Finding]:
    try:
        data = vault.data(trial.trial_furnisher(extra, party_level, 0))
    except PhraseError as fault:
        return [_error((), reason(fault))]
    if faults := _faults_as(Vault, data):
        return faults
    record = as_record(data, Vault)
    drawn = set(vault.picture.glyphs.values()) - set(record.legend)
    if drawn & {*terrain.STAIRS, START} or any(place.stairs for place in record.legend.values()):
        return [_error(("grid",), t("vault.has_stairs"))]
    errors: list[MapError] = []
    build_sites(Adventure(title="", levels=[Level(record.grid, legend=record.legend)]), errors.append)
    return [_error(error.key[2:], reason(error)) for error in errors]


def _play_findings(vault: DealtVault, extra: Pack, party_level: int) -> list[Finding]:
    # Resolving ids changes what it is given, so it is given a copy.
    adventure = copy_of(trial.trial([vault], extra, party_level))
    complaints = list(loops.check_triggers(adventure))
    for rules_id in RULE_SETS:
        rules = assets.rule_set(rules_id, adventure)
        complaints += references.resolve(adventure, rules, adventure)
        complaints += size_limits.check_entries(adventure, rules.things)
    findings = [_error(key, message) for key, message in complaints] or checking.examine(adventure)
    return [_as_written(vault.id, finding) for finding in findings]


def _as_written(vault_id: str, finding: Finding) -> Finding:
    """A finding about the trial adventure, in terms of the vault's own names and cells."""
    prefix = own_name(vault_id, "")
    key = finding.key[2:] if finding.key[:1] == ("levels",) else finding.key
    if len(key) > 1 and key[0] in ("legend", *OWN_CONTENT):
        key = (key[0], str(key[1]).removeprefix(prefix), *key[2:])
    cell = None
    if finding.cell:
        cell = finding.cell[0] - trial.CORNER[0] + 1, finding.cell[1] - trial.CORNER[1] + 1
    return finding._replace(key=key, cell=cell, message=finding.message.replace(f"'{prefix}", "'$"))
