"""The pipe's replies: events, options and the view as plain data."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from crawler.core.phrase import Phrase
from crawler.core.rolls import Roll, Term
from crawler.documents import as_markdown
from crawler.engine.game import MAIN_GROUPS, Option
from crawler.engine.model.events import Event
from crawler.frontend import choices, exports, maps, option_rows
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import sentence, words

Reply = dict[str, Any]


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


def event_json(event: Event) -> Reply:
    return {
        "kind": event.kind,
        "text": sentence(event.phrase),
        "rule": event.rule,
        "rolls": [_roll(roll) for roll in event.rolls],
        "alert": event.alert,
        "clock": event.clock,
    }


def option_json(option: Option) -> Reply:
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


def success(session: Session, events: list[Event], groups: tuple[str, ...] = MAIN_GROUPS) -> Reply:
    """What every request that succeeds is answered with."""
    text_map = maps.text_map(session)
    options = option_rows.distinct(session, session.options(groups), keep_all=True)
    return {
        "ok": True,
        "events": [event_json(event) for event in events],
        "options": [option_json(option) for option in options],
        "too_dear": [
            option_json(option) | {"reason": reason} for option, reason in choices.too_dear(session)
        ],
        "view": as_json(session.view()) | {"map": text_map.rows, "map_origin": text_map.corner},
        "over": session.over,
        "assisted": session.assisted,
    }


def journal_of(session: Session) -> Reply:
    return {"journal": as_markdown.render(exports.expedition_journal(session))}


def error(code: str, message: str) -> Reply:
    return {"ok": False, "error": {"code": code, "message": message}}
