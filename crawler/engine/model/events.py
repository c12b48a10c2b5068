"""What happened, as data for the log."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Literal

from crawler.core.phrase import Phrase
from crawler.core.records import Record
from crawler.core.rolls import Roll

Tone = Literal["plain", "quiet", "prose", "good", "warning", "danger"]


class EventType(StrEnum):
    """What an event means to code that reacts to it, however it is worded. Saved logs hold the values."""

    OTHER = ""
    PLACE_DESCRIBED = "place_described"
    LIGHT_LIT = "light_lit"
    MAPPER_NAMED = "mapper_named"
    STAIRS_TAKEN = "stairs_taken"
    TRAP_RESETTING = "trap_resetting"  # it was sprung from a distance, and is safe for a while
    DOOR_FORCED = "door_forced"  # by strength, or broken down
    SECRET_FOUND = "secret_found"  # a secret door or a cache
    FIGHT_ENDED = "fight_ended"  # its blank `n` is the number of rounds
    MONSTERS_MET = "monsters_met"
    ATTACK_MISSED = "attack_missed"
    HARM = "harm"  # a death, or damage, ageing or weakening that did not come from a blow
    LEVEL_GAINED = "level_gained"
    CAME_HOME = "came_home"
    SHOP_OPENED = "shop_opened"
    PARTY_WIPED = "party_wiped"
    ADVENTURE_WON = "adventure_won"


class Event(Record):
    phrase: Phrase
    clock: int
    rule: str = ""
    rolls: list[Roll] = []
    tone: Tone = "plain"
    alert: bool = False
    """The player should look before pressing anything more."""
    secret: bool = False
    """For the referee's eyes only."""
    type: EventType = EventType.OTHER

    @property
    def kind(self) -> str:
        """Its public name, such as `door.forced`, for the pipe, lessons and assets. Code tests `type`."""
        return self.phrase.key.removeprefix("event.")

    def is_listed(self, kinds: Iterable[str]) -> bool:
        """Whether a list in `assets/` holds its kind, or the start of it."""
        return self.kind.startswith(tuple(kinds))
