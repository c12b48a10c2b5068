"""What is written in the party's notebook. Leads are not here, as they are worked out from the charts."""

from msgspec import field

from crawler.content.notebook import ClueSort
from crawler.core.geometry import Pos
from crawler.core.phrase import Word
from crawler.core.records import Record


class Spot(Record):
    """Where and when something was written down."""

    clock: int = 0
    level: str = ""
    """Blank in town and on the road, and where an old save does not say."""
    at: Pos | None = None
    place: Word = ""
    """The room, the town or the region."""


class Clue(Record):
    sort: ClueSort
    text: Word
    source: Word = ""
    """Who said it, or what it was found on."""
    spot: Spot = field(default_factory=Spot)


class Person(Record):
    """A kind of creature that the party has stopped to talk with."""

    name: Word
    spot: Spot
    """Of the latest meeting."""
    attitude: Word = ""
    dealings: list[str] = []
    """The topics that the party has raised, and the answers that it has given."""


class OwnNote(Record):
    text: str
    spot: Spot
    """It has a cell only if the note is pinned to one."""


class Notebook(Record):
    clues: list[Clue] = []
    people: dict[str, Person] = {}
    """By kind of monster."""
    named_clues: dict[str, Spot] = {}
    tasks: dict[str, Spot] = {}
    """Where each of the adventure's tasks was taken on."""
    notes: list[OwnNote] = []
    rewarded_tasks: list[str] = []
    """Those whose experience has been given."""
