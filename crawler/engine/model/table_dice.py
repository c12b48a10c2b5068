"""Dice that come from the referee: set beforehand, or rolled on a real table."""

from crawler.core.dice import Stream
from crawler.core.phrase import Word
from crawler.core.rolls import Check, Roll
from crawler.engine.model.state import State


class DieWanted(Exception):
    """Abandons the step that is running. It is run again once the table has answered."""

    def __init__(self, check: Check, roller: Word) -> None:
        self.check, self.roller = check, roller


def throw(
    state: State, check: Check, stream: Stream, secret: bool, called: list[list[int]], roller: Word
) -> Roll:
    """`called` holds the table's answers for the running step. An empty one leaves a roll to the game."""
    table = state.referee
    fitting = [
        die
        for die in table.set_dice
        if die.secret == secret and die.sides in (0, check.sides) and die.face <= check.sides
    ][: check.number]
    for die in fitting:
        table.set_dice.remove(die)
    faces = [die.face for die in fitting]
    if not faces and check.number and check.sides > 1 and (table.table_dice == "all" or not secret):
        if called:
            faces = called.pop(0)
        elif table.table_dice != "off":
            raise DieWanted(check, roller)
    rest = (state.dice.die(check.sides, stream, check.rule) for _ in range(check.number - len(faces)))
    return Roll(check, [*faces, *rest])
