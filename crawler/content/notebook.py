"""What an author may add to the party's notebook, which otherwise fills itself."""

from crawler.core.records import Record


class NamedClue(Record):
    """A conclusion that is written down when a flag is set."""

    name: str
    text: str
    flag: str


class Task(Record):
    """Something that the party has been asked to do. It is among the leads once `flag` is set."""

    name: str
    text: str
    flag: str
    done: str = ""
    """The flag that shows it to be finished."""
    giver: str = ""
    """The id of the monster who wants it done."""
    needs: str = ""
    """An item. The lead says when the party is carrying it."""
