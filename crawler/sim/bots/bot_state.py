"""What an adventuring bot remembers, and the small deeds that all its habits share."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import IntEnum
from random import Random
from typing import Any

from crawler.core.geometry import Pos
from crawler.sim.bots.maps import LevelCell, RememberedLevel
from crawler.sim.seat import BotSeat, Gear, Member, Option, View
from crawler.sim.settings import Personality, settings


class Urgency(IntEnum):
    """How little must be left to do before a thing is worth trying."""

    ROUTINE = 0
    RETRY = 1
    """What stopped it before it had its present keys, tools and levels."""
    ELSEWHERE = 2
    DEEPER = 3
    REVISIT = 4
    THOROUGH = 5
    BOLD = 6
    DESPERATE = 7
    NEVER = 8


@dataclass
class TripState:
    site: str = ""
    door: Pos | None = None
    """Where the site lies in the region."""
    urgency: Urgency = Urgency.ROUTINE
    """That of the errand that it set out on."""
    began: int | None = None
    homeward: bool = False
    laden: bool = False
    tries: Counter[Hashable] = field(default_factory=Counter)


@dataclass
class ChoiceMemory:
    """What came of a feature's choice, or of an answer."""

    times: int = 0
    discoveries: int = -1
    hurt: bool = False
    unfinished: bool = False
    """It led to a question with answers still to try."""


@dataclass
class BotState:
    seat: BotSeat
    personality: Personality
    rng: Random
    trip: TripState = field(default_factory=TripState)
    urgency: Urgency = Urgency.ROUTINE
    """That of the errand in hand."""
    level_maps: dict[str, RememberedLevel] = field(default_factory=dict)
    sites: Counter[str] = field(default_factory=Counter)
    """The places that it could set out for, and how often it has."""
    entrances: dict[str, LevelCell] = field(default_factory=dict)
    deepest: int = 1
    """The deepest that it has chosen to go."""
    discoveries: int = 0
    """Counts the things learned that may have changed what a feature offers."""
    means: frozenset[str] = frozenset()
    postponed: dict[LevelCell, tuple[Urgency, frozenset[str]]] = field(default_factory=dict)
    avoided: dict[LevelCell, list[str]] = field(default_factory=dict)
    """Where it kept clear of a band, and who they were."""
    bands: dict[LevelCell, list[str]] = field(default_factory=dict)
    """Where it left a band in peace."""
    finished_goals: set[tuple[str, LevelCell]] = field(default_factory=set)
    """The errands that came to nothing more, each with its sort."""
    looted_piles: dict[LevelCell, str] = field(default_factory=dict)
    """The piles that it has picked over."""
    graves: list[LevelCell] = field(default_factory=list)
    features: dict[LevelCell, tuple[int, Urgency]] = field(default_factory=dict)
    """When each was last looked at, and the need for what was left untried."""
    choices: dict[tuple[Hashable, str], ChoiceMemory] = field(default_factory=dict)
    open_choices: list[ChoiceMemory] = field(default_factory=list)
    costs: dict[str, float] = field(default_factory=dict)
    """The hit points that one of each kind of monster has taken to beat."""
    starting_hp: float = 1
    """A new member's hit points, by which everything is measured."""
    party_size: int = 0
    """How many it set out with."""
    trained: Counter[tuple[int, str]] = field(default_factory=Counter)
    blowouts: int = 0
    fresh_starts: int = 0

    @property
    def view(self) -> View:
        return self.seat.view

    @property
    def level_map(self) -> RememberedLevel:
        return self.level_maps[self.seat.level]

    @property
    def at(self) -> Pos:
        return next(who.at for who in self.view.party if who.id == self.view.actor) or (0, 0)

    @property
    def living(self) -> list[Member]:
        return [who for who in self.view.party if not who.dead]

    @property
    def standing(self) -> list[Member]:
        return [who for who in self.view.party if who.able]

    def place(self, at: Pos) -> LevelCell:
        return self.seat.level, at

    def do(self, verb: str, **keys: Any) -> bool:
        return self.seat.send({"do": verb, **keys})

    def quote(self, verb: str, **keys: Any) -> Option | None:
        return self.seat.consider({"do": verb, **keys})

    def do_first(self, *verbs: str) -> bool:
        return any(self.seat.send(option.command) for option in self.seat.options(*verbs))

    def may_try(self, action: Hashable, times: int = 1) -> bool:
        """Counts a try, and says whether this trip allows it."""
        self.trip.tries[action] += 1
        return self.trip.tries[action] <= times

    def attempt(self, verb: str, at: Pos, times: int = 1) -> bool:
        """A deed at a cell, accepted at most so many times in a trip."""
        action = verb, self.place(at)
        return self.trip.tries[action] < times and self.do(verb, at=at) and self.may_try(action, times)

    def postpone(self, place: LevelCell, urgency: Urgency = Urgency.THOROUGH) -> None:
        """Put a place off until there is more need of it."""
        self.postponed[place] = Urgency(min(Urgency.NEVER, max(urgency, self.urgency + 1))), self.means

    def urgency_for(self, place: LevelCell) -> Urgency:
        if place not in self.postponed:
            return Urgency.ROUTINE
        urgency, means = self.postponed[place]
        return urgency if self.means <= means else Urgency.RETRY

    def has_tool(self, tool: str) -> bool:
        return any(tool in gear.tools for gear in self.seat.packs)

    def count(self, kind: str) -> int:
        return sum(gear.number for gear in self.seat.packs if gear.kind == kind)

    def is_for(self, spell: str, purpose: str) -> bool:
        return spell in getattr(settings().spells, purpose) or self.seat.purpose(spell) == purpose

    def cast(self, purpose: str, **aim: Any) -> bool:
        """Outside a fight: any spell for the purpose, from memory or else from a scroll or wand."""
        casters = [who.id for who in self.standing]
        known = [(who, spell) for who in casters for spell in self.seat.spells(who)]
        if any(
            self.is_for(spell, purpose) and self.do("cast", name=spell, who=who, **aim)
            for who, spell in known
        ):
            return True
        held = [
            (gear, spell) for gear in self.seat.packs for spell in gear.spells if self.is_for(spell, purpose)
        ]
        return any(
            self.do("invoke", name=spell, item=gear.id, who=who, **aim)
            for gear, spell in held
            for who in casters
        )


def may_be_quest_item(gear: Gear) -> bool:
    """Neither treasure nor anything that shops sell, and so perhaps a key to something."""
    return not (gear.worth or gear.common or gear.magic or gear.supply)


def quote_details(option: Option) -> dict[str, dict[str, Any]]:
    """A quote's warnings and figures, by name."""
    return {
        line.key.removeprefix("detail."): dict(line.params)
        for line in option.quote.detail
        if not isinstance(line, str)
    }
