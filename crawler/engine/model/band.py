"""A band of monsters, and its attitude to the party."""

from enum import StrEnum
from typing import Literal

from msgspec import field

from crawler.core.geometry import Pos
from crawler.core.records import Record
from crawler.engine.model.once_only import About, entry

Attitude = Literal["", "hostile", "unfriendly", "indifferent", "talkative", "helpful"]


class BandMemory(StrEnum):
    """Something that has happened to a band and bears on what happens next. Saves hold the values."""

    # Before a meeting
    HEARD_BY_PARTY = "warned"
    NOTICED_PARTY = "noticed"
    HIDDEN_FROM = "hide"
    FETCHED_BY_COWARD = "fetched"
    DORMANT = "biding"
    CUT_OFF = "cut_off"  # its last fight lapsed because it could not get at the party

    # In a meeting
    PARLEYING = "parleying"
    TALKED_TO = "talk"
    BRIBED = "bribe"
    FED = "feed"
    ASKED_FOR_NEWS = "ask"
    PASSED_BY = "pass"
    BACKED_AWAY_FROM = "backed_away"
    TOPIC_RAISED = "topic"  # about the topic's number
    POCKET_PICKED = "steal"  # about the victim's id

    # In a fight
    SET_UPON = "set_upon"  # by the party, while they were at peace with it
    STRUCK = "struck"
    STRUCK_AGAIN = "struck_again"
    MORALE_AT_FIRST_LOSS = "contact"
    MORALE_AT_LEADERS_FALL = "leader_down"
    MORALE_AT_HALF_STRENGTH = "half"
    LEADER_SLAIN = "leaderless"
    MADE_TO_FORGET = "forgot"  # about the victim's id

    # What the log has said of them, and need not say again
    DORMANCY_DESCRIBED = "pointed_out"
    ACTIVITY_DESCRIBED = "doing"
    KIND_DESCRIBED = "told"  # about a kind of monster
    ROUTINE_DESCRIBED = "routine"  # about a kind of monster
    BEHAVIOUR_DESCRIBED = "shown"  # about a behaviour


class BandPlan(Record):
    """What a band means to do in one round of a fight."""

    clock: int = 0
    """When it was made."""
    has_front: bool = False
    """Some of them are standing who neither shoot nor cast."""
    screened: Pos | None = None
    """Where the shooter or caster stands whom the front protects."""
    facing: Pos | None = None
    """Where the nearest of the party to that one stands."""
    has_sent_round: bool = False
    held_at: Pos | None = None
    """Where the hero stands who held them up, for as long as one is still there."""
    ways_round: dict[int, list[Pos]] = {}
    """By id, the steps that are left to each of those who were sent round."""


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
    memories: list[str] = field(default_factory=list, name="tested")
    """Entries of `BandMemory`, read and written by the methods below."""
    attitude: Attitude = ""
    met: bool = False
    """The meeting is over, and seeing them does not start another."""
    unaware: bool = False
    doing: str = ""
    post: Pos | None = None
    """Where they were keyed."""
    leader: int = 0
    """The id of the one that the adventure named to lead them."""
    plan: BandPlan | None = None

    def remembers(self, memory: BandMemory, about: About = None) -> bool:
        return entry(memory.value, about) in self.memories

    def remember(self, memory: BandMemory, about: About = None) -> None:
        if not self.remembers(memory, about):
            self.memories.append(entry(memory.value, about))

    def forget(self, memory: BandMemory) -> None:
        """Drop every entry of this sort, whatever it is about."""
        self.memories = [each for each in self.memories if each.partition(":")[0] != memory]
