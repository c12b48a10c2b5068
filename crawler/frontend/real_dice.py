"""Playing with real dice: the roll that the game is waiting for, and reading the faces that are typed."""

import re

from msgspec import Struct

from crawler.core.phrase import Phrase
from crawler.core.rolls import Check
from crawler.engine.game import Request
from crawler.engine.pump import Rolling
from crawler.loading.rulebook import rulebook
from crawler.session.session import Session


class WantedRoll(Struct, frozen=True):
    prompt: Phrase
    check: Check
    names_roller: bool
    rule_title: str


def wanted_roll(session: Session) -> WantedRoll | None:
    pending = session.ctx.state.pending
    if not isinstance(pending, Rolling):
        return None
    rule = rulebook().get(pending.check.rule)
    return WantedRoll(
        pending.prompt(session.ctx), pending.check, bool(pending.roller), rule.title if rule else ""
    )


def read_numbers(text: str) -> list[int] | None:
    """Whole numbers with spaces, commas or plus signs between them. None if the text is anything else."""
    if not text.strip():
        return []
    parts = [part for part in re.split(r"[\s,+]+", text) if part]
    if not parts or not all(part.isdecimal() for part in parts):
        return None
    return [int(part) for part in parts]


def roll_request(session: Session, typed: str) -> Request:
    """Several dice may be given as their sum. With nothing typed, the game rolls."""
    faces = read_numbers(typed)
    if faces is None:
        # No die shows 0, so the game refuses it and says what the dice can show.
        return {"do": "roll", "faces": [0]}
    wanted = wanted_roll(session)
    if wanted and len(faces) == 1 and not wanted.check.keep_lowest:
        dice = wanted.check.number
        each, extra = divmod(faces[0], dice)
        faces = [each + 1] * extra + [each] * (dice - extra)
    return {"do": "roll", "faces": faces}
