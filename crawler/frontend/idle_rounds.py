"""A repeated request for a sensible round plays on through rounds that leave nothing new to decide."""

from crawler.engine.game import Request
from crawler.engine.model.events import Event
from crawler.engine.view import View
from crawler.session.session import Session

REQUEST: Request = {"do": "auto"}
AS_RECORDED = '{"do":"auto"}'
MOST_IN_A_ROW = 3
"""A fight that goes nowhere for longer is itself something to think about."""


def is_repeated(session: Session, request: Request) -> bool:
    """The first such request plays one round only, since the player may have plans for the next."""
    return request == REQUEST and session.commands[-1:] == [AS_RECORDED]


def was_idle(before: View, events: list[Event], after: View) -> bool:
    """Whether the party is asked again, in a fight that stands just as it did."""
    is_partys_move = after.mode in ("turn", "question") and any(who.id == after.actor for who in after.party)
    if not (after.fight and after.foes and is_partys_move):
        return False
    if any(event.alert or event.tone in ("prose", "warning") for event in events):
        return False
    return _standing(before) == _standing(after)


def _standing(view: View) -> object:
    party = [(who.id, who.hp, who.conditions) for who in view.party]
    foes = [(foe.id, foe.at, foe.vigour, foe.conditions) for foe in view.foes]
    return party, foes
