"""Answering a request about one game: a command, or one of the pipe's own, such as `save`."""

from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, ValidationError, convert

from crawler.content.adventure import Adventure
from crawler.core.errors import InputError
from crawler.core.records import Record
from crawler.engine.game import MAIN_GROUPS, Rejected
from crawler.files.locations import saves_folder
from crawler.frontend import exports, jobs, moving_on, notebook, referee, updates
from crawler.headless import long_tasks
from crawler.headless.long_tasks import StoppedError
from crawler.headless.pipe.replies import Reply, as_json, error, journal_of, success
from crawler.session import crash_recovery, saving
from crawler.session.session import Session
from crawler.session.stages import in_background
from crawler.text.catalogue import sentence, t

EXTRA_GROUPS = ("pack", "loot", "order", "town")


def respond(session: Session, request: dict[str, Any], folder: Path | None) -> Reply:
    """`folder` is for the report of an engine fault."""
    if request.get("do") == "options":
        return success(session, [], MAIN_GROUPS + EXTRA_GROUPS)
    if request.get("do") == "journal":
        return success(session, []) | journal_of(session)
    if request.get("do") == "notebook":
        sections = notebook.sections(session)
        return success(session, []) | {"notebook": {name: as_json(sections[name]) for name in sections}}
    if request.get("do") == "records":
        return success(session, []) | _records(session)
    if request.get("do") == "save":
        return _save(session, request)
    if request.get("do") == "update":
        return _update(session, request)
    if request.get("do") == "jobs":
        return _jobs(session)
    if request.get("do") == "move_on":
        return _move_on(session, request)
    if referee.is_referee_command(request) and not session.referee:
        return error("not_referee", t("pipe.not_referee"))
    if request.get("do") == "ref.screen":
        return _behind_screen(session)
    if request.get("do") in ("ref.rewind", "ref.redo"):
        return _travel_in_time(session, request)
    try:
        return _play(session, request, folder or saves_folder())
    except crash_recovery.RecoveredCrashError as fault:
        return error("engine_fault", str(fault))


def _play(session: Session, request: dict[str, Any], folder: Path) -> Reply:
    reply = crash_recovery.send(session, request, folder)
    if isinstance(reply, Rejected):
        return error(reply.code, sentence(reply.phrase))
    try:
        answered = success(session, reply.events)
        if exports.completes_the_journal(reply.events):
            answered |= journal_of(session)
        return answered
    except Exception as fault:
        raise crash_recovery.take_back(session, fault, folder) from fault


def _records(session: Session) -> Reply:
    """The game's own entry is given apart, since only one that autosaves is entered in the hall."""
    from crawler.documents import records
    from crawler.frontend.record_keeping import record_of
    from crawler.session import hall_of_records

    companies = [records.as_json(record) for record in hall_of_records.read().companies]
    return {"record": records.as_json(record_of(session)), "records": companies}


def _behind_screen(session: Session) -> Reply:
    from crawler.frontend.behind_screen import BehindScreen

    if session.ironman:
        return error("ironman", t("refusal.ironman"))
    session.mark_assisted()
    screen = {
        name: {"title": page.title, "lines": [line._asdict() for line in page.lines]}
        for name, page in BehindScreen().pages(session).items()
    }
    return success(session, []) | {"screen": screen}


def _travel_in_time(session: Session, request: dict[str, Any]) -> Reply:
    count = request.get("count", 1)
    if type(count) is not int or count < 1:
        return error("bad_request", t("pipe.bad_count"))
    try:
        done = _rewind(session, count) if request["do"] == "ref.rewind" else _redo(session, count)
    except StoppedError as fault:
        return error("stopped", str(fault))
    except InputError as fault:
        return error("cannot_rewind", str(fault))
    return success(session, []) | {"count": done}


def _rewind(session: Session, count: int) -> int:
    long_tasks.result_of(t("long_task.rewinding"), session.prepare_rewind(count))
    return session.rewind(count)


def _redo(session: Session, count: int) -> int:
    """If it is stopped, what has been redone by then stands."""
    before = len(session.commands)
    total = min(count, len(session.undone))
    steps = (done / total for done in range(total) if session.redo(1))
    long_tasks.run(t("long_task.redoing"), steps, long_tasks.tell_terminal)
    return len(session.commands) - before


def _update(session: Session, request: dict[str, Any]) -> Reply:
    adventure = request.get("adventure", "")
    is_preview = request.get("preview", False)
    if not isinstance(adventure, str) or not isinstance(is_preview, bool):
        return error("bad_request", t("update.bad_request"))
    try:
        stages = in_background(lambda: updates.propose(session, adventure))
        proposal = long_tasks.result_of(t("long_task.comparing"), stages)
    except StoppedError as fault:
        return error("stopped", str(fault))
    except InputError as fault:
        return error("cannot_update", str(fault))
    is_taken = bool(proposal.taken) and not is_preview
    events = session.take_edition(proposal.adventure).events if is_taken else []
    report = {"source": proposal.source, "version": proposal.version, "done": is_taken}
    return success(session, events) | {"update": report | {"taken": proposal.taken, "left": proposal.left}}


def _jobs(session: Session) -> Reply:
    if reason := moving_on.why_not(session):
        return error("cannot_move_on", reason)
    try:
        offered = jobs.on_offer(session)
    except InputError as fault:
        return error("cannot_move_on", str(fault))
    listed = [
        {"title": job.label, "terms": job.level, "about": job.about, "command": {"do": "move_on", "job": n}}
        for n, job in enumerate(offered, 1)
    ]
    return success(session, []) | {"jobs": listed}


class _MoveOn(Record):
    do: str
    adventure: str = ""
    back: str = ""
    job: Annotated[int, Meta(ge=0)] = 0
    seed: Annotated[int, Meta(ge=-(2**63) + 1, le=2**63 - 1)] | None = None
    levels: Annotated[int, Meta(ge=1, le=20)] = 3
    level: Annotated[int, Meta(ge=0, le=20)] = 0


def _move_on(session: Session, request: dict[str, Any]) -> Reply:
    try:
        asked = convert(request, _MoveOn)
    except ValidationError as fault:
        return error("bad_request", f"{fault}; {t('move_on.bad_request')}")
    if [bool(asked.adventure), bool(asked.back), bool(asked.job), asked.seed is not None].count(True) != 1:
        return error("bad_request", t("move_on.bad_request"))
    left = moving_on.left_behind(session)
    if asked.back and asked.back not in left:
        return error("cannot_move_on", t("move_on.not_left", name=asked.back))

    def find_or_make() -> Adventure:
        if asked.seed is not None:
            return moving_on.new_dungeon(session, asked.seed, asked.levels, asked.level)
        if asked.job:
            return jobs.numbered(session, asked.job).adventure()
        return left.get(asked.back) or moving_on.installed(session, asked.adventure)

    try:
        adventure = long_tasks.result_of(t("long_task.loading"), in_background(find_or_make))
    except StoppedError as fault:
        return error("stopped", str(fault))
    except InputError as fault:
        return error("cannot_move_on", str(fault))
    reply = session.move_on(adventure)
    if isinstance(reply, Rejected):
        return error(reply.code, sentence(reply.phrase))
    titles = {name: each.title for name, each in moving_on.left_behind(session).items()}
    return success(session, reply.events) | {"left_behind": titles}


def _save(session: Session, request: dict[str, Any]) -> Reply:
    name = request.get("path")
    if not isinstance(name, str) or not name:
        return error("bad_request", t("pipe.no_path", example='{"do": "save", "path": "FILE"}'))
    path = Path(name)
    source = session.source
    is_own_file = bool(source and source.is_at(path))
    if session.ironman and not is_own_file:
        return error("save_failed", t("saves.ironman_pipe"))
    try:
        if request.get("force") is not True and path.is_file() and not saving.may_replace(session, path):
            return error("save_failed", t("saves.in_the_way", path=name))
        stays_autosave = source and is_own_file and source.is_autosave
        saving.save(session, path, autosave=path.stem if stays_autosave else "")
    except InputError as fault:
        return error("save_failed", str(fault))
    except OSError as fault:
        return error("save_failed", str(saving.cannot_save(path, fault)))
    return success(session, [])
