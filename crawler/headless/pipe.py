"""The game as JSON lines: one reply at the start, and one for each line in."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, ValidationError, convert
from msgspec.structs import asdict

from crawler.core.errors import InputError
from crawler.core.phrase import Phrase
from crawler.core.records import Record
from crawler.core.rolls import Roll, Term
from crawler.documents import as_markdown
from crawler.engine.game import MAIN_GROUPS, Option, Rejected
from crawler.engine.model.events import Event
from crawler.files.locations import saves_folder
from crawler.frontend import choices, exports, jobs, maps, moving_on, notebook, option_rows, referee, updates
from crawler.session import crash_recovery, saving
from crawler.session.session import Session, id_from_setup, read_json
from crawler.text import formatting
from crawler.text.catalogue import sentence, t, words

Reply = dict[str, Any]

EXTRA_GROUPS = ("pack", "loot", "order", "town")
BOM = "\ufeff"
"""Some Windows shells put one before whatever they pipe."""


def as_json(value: Any) -> Any:
    """Any view as plain data, with its phrases put into words."""
    if isinstance(value, Phrase):
        return words(value)
    if isinstance(value, Struct):
        return {name: as_json(inner) for name, inner in asdict(value).items()}
    if isinstance(value, list | tuple):
        return [as_json(inner) for inner in value]
    return value


def _terms(terms: list[Term]) -> list[dict[str, Any]]:
    return [{"label": as_json(term.label), "value": term.value} for term in terms]


def _roll(roll: Roll) -> Reply:
    check = roll.check
    described = {
        "rule": check.rule,
        "label": words(check.label),
        "sides": check.sides,
        "faces": roll.faces,
        "terms": _terms(check.bonus),
        "total": roll.total,
        "text": formatting.brief(roll),
    }
    if check.goal != "none":
        described |= {
            "goal": check.goal,
            "target": _terms(check.target),
            "needed": check.needed,
            "passed": roll.passed,
        }
    return described


def _event(event: Event) -> Reply:
    return {
        "kind": event.kind,
        "text": sentence(event.phrase),
        "rule": event.rule,
        "rolls": [_roll(roll) for roll in event.rolls],
        "alert": event.alert,
        "clock": event.clock,
    }


def _option(option: Option) -> Reply:
    quote = option.quote
    described = {
        "label": formatting.offer(quote),
        "command": option.command,
        "seconds": quote.seconds,
        "chance": quote.chance,
    }
    if quote.typed_field:
        described["typed_field"] = quote.typed_field
    if quote.payers:
        described["payers"] = quote.payers
    if quote.lasting_price:
        described["lasting_price"] = as_json(quote.lasting_price)
    return described


def _reply(session: Session, events: list[Event], groups: tuple[str, ...] = MAIN_GROUPS) -> Reply:
    """What every request that succeeds is answered with."""
    text_map = maps.text_map(session)
    options = option_rows.distinct(session, session.options(groups), keep_all=True)
    return {
        "ok": True,
        "events": [_event(event) for event in events],
        "options": [_option(option) for option in options],
        "too_dear": [_option(option) | {"reason": reason} for option, reason in choices.too_dear(session)],
        "view": as_json(session.view()) | {"map": text_map.rows, "map_origin": text_map.corner},
        "over": session.over,
        "assisted": session.assisted,
    }


def _journal(session: Session) -> Reply:
    return {"journal": as_markdown.render(exports.expedition_journal(session))}


def _error(code: str, message: str) -> Reply:
    return {"ok": False, "error": {"code": code, "message": message}}


def answer(session: Session, line: str, folder: Path | None = None) -> Reply:
    """The reply to one line. `folder` is for the report of an engine fault."""
    try:
        request = read_json(line.lstrip(BOM).strip())
    except ValueError as fault:
        return _error("bad_json", t("pipe.bad_json", why=str(fault)))
    if not isinstance(request, dict):
        return _error("bad_request", t("pipe.not_an_object", example='{"do": "move", "dir": "e"}'))
    if request.get("do") == "options":
        return _reply(session, [], MAIN_GROUPS + EXTRA_GROUPS)
    if request.get("do") == "journal":
        return _reply(session, []) | _journal(session)
    if request.get("do") == "notebook":
        sections = notebook.sections(session)
        return _reply(session, []) | {"notebook": {name: as_json(sections[name]) for name in sections}}
    if request.get("do") == "records":
        return _reply(session, []) | _records(session)
    if request.get("do") == "save":
        return _save(session, request)
    if request.get("do") == "update":
        return _update(session, request)
    if request.get("do") == "jobs":
        return _jobs(session)
    if request.get("do") == "move_on":
        return _move_on(session, request)
    if referee.is_referee_command(request) and not session.referee:
        return _error("not_referee", t("pipe.not_referee"))
    if request.get("do") == "ref.screen":
        return _behind_screen(session)
    if request.get("do") in ("ref.rewind", "ref.redo"):
        return _travel_in_time(session, request)
    try:
        return _play(session, request, folder or saves_folder())
    except crash_recovery.RecoveredCrashError as fault:
        return _error("engine_fault", str(fault))


def _play(session: Session, request: dict[str, Any], folder: Path) -> Reply:
    reply = crash_recovery.send(session, request, folder)
    if isinstance(reply, Rejected):
        return _error(reply.code, sentence(reply.phrase))
    try:
        answered = _reply(session, reply.events)
        if exports.completes_the_journal(reply.events):
            answered |= _journal(session)
        return answered
    except Exception as fault:
        raise crash_recovery.take_back(session, fault, folder) from fault


def _records(session: Session) -> Reply:
    """A script's game is not entered in the hall, so its own entry is given apart."""
    from crawler.documents import records
    from crawler.frontend.record_keeping import record_of
    from crawler.session import hall_of_records

    companies = [records.as_json(record) for record in hall_of_records.read().companies]
    return {"record": records.as_json(record_of(session)), "records": companies}


def _behind_screen(session: Session) -> Reply:
    from crawler.frontend.behind_screen import BehindScreen

    if session.ironman:
        return _error("ironman", t("refusal.ironman"))
    session.mark_assisted()
    screen = {
        name: {"title": page.title, "lines": [line._asdict() for line in page.lines]}
        for name, page in BehindScreen().pages(session).items()
    }
    return _reply(session, []) | {"screen": screen}


def _travel_in_time(session: Session, request: dict[str, Any]) -> Reply:
    count = request.get("count", 1)
    if type(count) is not int or count < 1:
        return _error("bad_request", t("pipe.bad_count"))
    try:
        done = session.rewind(count) if request["do"] == "ref.rewind" else session.redo(count)
    except InputError as fault:
        return _error("cannot_rewind", str(fault))
    return _reply(session, []) | {"count": done}


def _update(session: Session, request: dict[str, Any]) -> Reply:
    adventure = request.get("adventure", "")
    is_preview = request.get("preview", False)
    if not isinstance(adventure, str) or not isinstance(is_preview, bool):
        return _error("bad_request", t("update.bad_request"))
    try:
        proposal = updates.propose(session, adventure)
    except InputError as fault:
        return _error("cannot_update", str(fault))
    is_taken = bool(proposal.taken) and not is_preview
    events = session.take_edition(proposal.adventure).events if is_taken else []
    report = {"source": proposal.source, "version": proposal.version, "done": is_taken}
    return _reply(session, events) | {"update": report | {"taken": proposal.taken, "left": proposal.left}}


def _jobs(session: Session) -> Reply:
    if reason := moving_on.why_not(session):
        return _error("cannot_move_on", reason)
    try:
        offered = jobs.on_offer(session)
    except InputError as fault:
        return _error("cannot_move_on", str(fault))
    listed = [
        {"title": job.label, "terms": job.level, "about": job.about, "command": {"do": "move_on", "job": n}}
        for n, job in enumerate(offered, 1)
    ]
    return _reply(session, []) | {"jobs": listed}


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
        return _error("bad_request", f"{fault}; {t('move_on.bad_request')}")
    if [bool(asked.adventure), bool(asked.back), bool(asked.job), asked.seed is not None].count(True) != 1:
        return _error("bad_request", t("move_on.bad_request"))
    left = moving_on.left_behind(session)
    if asked.back and asked.back not in left:
        return _error("cannot_move_on", t("move_on.not_left", name=asked.back))
    try:
        if asked.seed is not None:
            adventure = moving_on.new_dungeon(session, asked.seed, asked.levels, asked.level)
        elif asked.job:
            adventure = jobs.numbered(session, asked.job).adventure()
        else:
            adventure = left.get(asked.back) or moving_on.installed(session, asked.adventure)
    except InputError as fault:
        return _error("cannot_move_on", str(fault))
    reply = session.move_on(adventure)
    if isinstance(reply, Rejected):
        return _error(reply.code, sentence(reply.phrase))
    titles = {name: each.title for name, each in moving_on.left_behind(session).items()}
    return _reply(session, reply.events) | {"left_behind": titles}


def _save(session: Session, request: dict[str, Any]) -> Reply:
    name = request.get("path")
    if not isinstance(name, str) or not name:
        return _error("bad_request", t("pipe.no_path", example='{"do": "save", "path": "FILE"}'))
    path = Path(name)
    source = session.source
    is_own_file = bool(source and source.is_at(path))
    if session.ironman and not is_own_file:
        return _error("save_failed", t("saves.ironman_pipe"))
    try:
        if request.get("force") is not True and path.is_file() and not saving.may_replace(session, path):
            return _error("save_failed", t("saves.in_the_way", path=name))
        stays_autosave = source and is_own_file and source.is_autosave
        saving.save(session, path, autosave=path.stem if stays_autosave else "")
    except InputError as fault:
        return _error("save_failed", str(fault))
    except OSError as fault:
        return _error("save_failed", str(saving.cannot_save(path, fault)))
    return _reply(session, [])


def converse(session: Session, lines: Iterable[str], folder: Path | None = None) -> Iterator[Reply]:
    """Yields the opening reply, and then one for each line."""
    first = _reply(session, [] if session.commands else session.shown(session.log))
    if not session.source:
        # A script that is run again with the same seed plays the same game, and may replace its saves.
        session.id = id_from_setup(session)
    elif session.source.warning:
        first |= {"warning": session.source.warning, "lost_moves": session.source.lost_moves}
    yield first
    for line in lines:
        yield answer(session, line, folder)
