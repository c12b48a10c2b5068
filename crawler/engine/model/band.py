"""A band of monsters, and its attitude to the party."""

from typing import Literal

from crawler.core.geometry import Pos
from crawler.core.records import Record

Attitude = Literal["", "hostile", "unfriendly", "indifferent", "talkative", "helpful"]


class Band(Record):
    """Monsters that move, fight and lose heart together."""

    id: int
    size: int
    heading: Pos | None = None
    """Where they last knew the party to be."""
    heard: bool = False
    leaves_at: int = 0
    """When wanderers who have met nobody move on."""
    stride: int = 0
    tested: list[str] = []
    """The things that are tried on them only once, morale checks among them."""
    attitude: Attitude = ""
    met: bool = False
    """The meeting is over, and seeing them does not start another."""
    unaware: bool = False
    doing: str = ""
    post: Pos | None = None
    """Where they were keyed."""
