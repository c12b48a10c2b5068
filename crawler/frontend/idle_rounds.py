"""A repeated request for a sensible round plays on through rounds that leave nothing new to decide."""

from crawler.engine import view
from crawler.engine.game import Request
from crawler.engine.model.events import Event
from crawler.session.session import Session

REQUEST: Request = {"do": "auto"}
AS_RECORDED = '{"do":"auto"}'
MOST_IN_A_ROW = 3
"""A fight that goes nowhere for longer is itself something to think about."""


def is_repeated(session: Session, request: Request) -> bool:
    """The first such request plays one round only, since the player may have plans for the next."""
    return request == REQUEST and session.commands[-1:] == [AS_RECORDED]


def standing(session: Session) -> object:
    with session.ctx.unchanging():
        return view.fight_standing(session.ctx)


def was_idle(session: Session, standing_before: object, events: list[Event]) -> bool:
    """Whether the party is asked again, in a fight that stands just as it did."""
    if any(event.alert or event.tone in ("prose", "warning") for event in events):
        return False
    if not session.ctx.state.fight or standing(session) != standing_before:
        return False
    now = session.view()
    is_partys_move = now.mode in ("turn", "question") and any(who.id == now.actor for who in now.party)
    return bool(now.foes) and is_partys_move
