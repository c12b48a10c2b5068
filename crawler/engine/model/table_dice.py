"""Dice that come from the referee: set beforehand, or rolled on a real table."""

from crawler.core.dice import Stream
from crawler.core.phrase import Word
from crawler.core.rolls import Check, Roll
from crawler.engine.model.referee_state import Refereeing
from crawler.engine.model.state import State


class DieWanted(Exception):
    """Abandons the step that is running. It is run again once the table has answered."""

    def __init__(self, check: Check, roller: Word, purposes: list[str]) -> None:
        self.check = check
        self.roller = roller
        self.purpose = next(filter(None, purposes), "")


def throw(
    state: State,
    check: Check,
    stream: Stream,
    called: list[list[int]],
    roller: Word,
    *,
    secret: bool,
    purposes: list[str],
) -> Roll:
    """Make a roll from the referee's set dice, else from the table's, else from the game's own.

    `called` holds the table's answers for the running step. An empty one leaves a roll to the game.
    """
    referee = state.referee
    faces = _take_set_dice(referee, check, purposes, secret=secret)
    has_dice = check.number and check.sides > 1
    table_may_roll = referee.table_dice == "all" or not secret
    if not faces and has_dice and table_may_roll:
        if called:
            faces = called.pop(0)
        elif referee.table_dice != "off":
            raise DieWanted(check, roller, purposes)
    rest = [state.dice.die(check.sides, stream, check.rule) for _ in range(check.number - len(faces))]
    return Roll(check, [*faces, *rest])


def _take_set_dice(referee: Refereeing, check: Check, purposes: list[str], *, secret: bool) -> list[int]:
    """The dice that were set for this very kind of roll go before those that were set for any."""
    faces: list[int] = []
    for die in sorted(referee.set_dice, key=lambda die: not die.purpose):
        is_meant = die.purpose in purposes if die.purpose else die.secret == secret
        fits = die.sides in (0, check.sides) and die.face <= check.sides
        if is_meant and fits and len(faces) < check.number:
            referee.set_dice.remove(die)
            faces.append(die.face)
    return faces
