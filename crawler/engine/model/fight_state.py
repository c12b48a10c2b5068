"""The fight that is under way."""

from typing import Literal

from crawler.core.geometry import Pos
from crawler.core.records import Family, Record
from crawler.engine.model.order_state import Order

Opener = Literal["", "party", "foes", "ambush"]


class Tracker(Family):
    """A rule set's record of whose moment it is in a fight."""

    __slots__ = ()


class FoeLetter(Record):
    """What tells a foe apart from others that are drawn with the same glyph."""

    glyph: str
    letter: str


class Fight(Record):
    bands: list[int]
    opener: Opener = ""
    """Who started it, if it grew out of a meeting. `ambush` is the party, unseen."""
    tracker: Tracker | None = None
    round: int = 0
    quiet: int = 0
    """Rounds in which no foe was seen."""
    sensed: Pos | None = None
    """Where a foe was last seen or struck from."""
    auto: int = -1
    """The round that the game is playing for the party."""
    stop_for: int = 0
    """The member at whose move it hands that round back to the player."""
    orders: list[Order] = []
    advice: Order | None = None
    """The order that has been pointed out in this round, until one is given."""
    letters: dict[int, FoeLetter] = {}
    """By creature id."""
    stopped_for: list[str] = []
    """The reasons for which an automatic round has stopped, and so will not again."""
    newcomers: list[int] = []
    """The bands that joined as the last round ended."""
    hurt: list[int] = []
    """Those wounded in this round."""
    cut: list[int] = []
    """Those who will split as it ends."""
    wound_up: dict[int, int] = {}
    """The rounds that each monster has counted toward its reactions."""
