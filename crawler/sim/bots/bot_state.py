"""What an adventuring bot remembers, and the small actions that all of its modules share."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import IntEnum
from random import Random
from typing import Any, NamedTuple

from crawler.core.geometry import Pos
from crawler.sim.bots.maps import LevelCell, RememberedLevel
from crawler.sim.seat import BotSeat, Gear, Member, Option, View
from crawler.sim.settings import Habit, Personality, settings


class Urgency(IntEnum):
    """How little else must be left to do before a thing is worth trying. The bot takes the lowest first."""

    ROUTINE = 0
    RETRY = 1
    """Something that stopped it before it had its present keys, tools and levels."""
    ELSEWHERE = 2
    """A site that it has not visited."""
    DEEPER = 3
    """Stairs to a level that may be too hard."""
    REVISIT = 4
    """A feature that may offer more, now that it has learned something."""
    THOROUGH = 5
    """Slow work, such as searching walls and digging."""
    BOLD = 6
    """A known trap, a strong band or a risky choice."""
    DESPERATE = 7
    """Something that is likely to kill."""
    NEVER = 8

    def next_higher(self) -> "Urgency":
        return Urgency(min(Urgency.NEVER, self + 1))


class Postponement(NamedTuple):
    until: Urgency
    capabilities: frozenset[str]
    """Those that the party had when it gave up."""


class FeatureVisit(NamedTuple):
    discoveries: int
    """How many the bot had made by then."""
    urgency: Urgency
    """That of the choices that it left untried."""


@dataclass
class TripState:
    """What the bot forgets each time it comes home."""

    site: str = ""
    """Blank for the main dungeon."""
    entrance: Pos | None = None
    """Where the site lies in the region."""
    urgency: Urgency = Urgency.ROUTINE
    """That of the goal that it set out for."""
    began: int | None = None
    """The clock when it went underground."""
    homeward: bool = False
    laden: bool = False
    tries: Counter[Hashable] = field(default_factory=Counter)
    """How often it has tried each action, so that it repeats none for ever."""
    times_avoided: Counter[LevelCell] = field(default_factory=Counter)
    """How often it has backed away or fled from the band at each place."""
    piles_too_heavy: set[LevelCell] = field(default_factory=set)
    times_lost: int = 0


@dataclass
class ChoiceMemory:
    """What came of a feature's choice, or of an answer."""

    times: int = 0
    discoveries: int = -1
    """How many the bot had made when it last chose this."""
    hurt: bool = False
    unfinished: bool = False
    """It led to a question with answers still to try."""


@dataclass
class BotState:
    seat: BotSeat
    personality: Personality
    rng: Random
    party_size: int
    """How many it set out with."""
    starting_hp: float
    """A new member's hit points, by which every danger is measured."""
    trip: TripState = field(default_factory=TripState)
    urgency: Urgency = Urgency.ROUTINE
    """That of the goal in hand."""

    # Where it has been.
    level_maps: dict[str, RememberedLevel] = field(default_factory=dict)
    trips_to_site: Counter[str] = field(default_factory=Counter)
    """Has every site that it could set out for, even those with no trips yet."""
    entrances: dict[str, LevelCell] = field(default_factory=dict)
    deepest: int = 1
    """The deepest that it has chosen to go."""
    graves: list[LevelCell] = field(default_factory=list)
    """Where whole parties have died, leaving their gear."""

    # What it has tried.
    discoveries: int = 0
    """Counts the things learned that may have changed what a feature offers."""
    capabilities: frozenset[str] = frozenset()
    """The party's keys, tools and levels. Gaining one is a reason to retry what was postponed."""
    postponed: dict[LevelCell, Postponement] = field(default_factory=dict)
    finished_goals: set[tuple[str, LevelCell]] = field(default_factory=set)
    """The kind and place of each goal that has nothing more to give."""
    looted_piles: dict[LevelCell, str] = field(default_factory=dict)
    """What it left in each pile that it has picked over."""
    features: dict[LevelCell, FeatureVisit] = field(default_factory=dict)
    choices: dict[tuple[Hashable, str], ChoiceMemory] = field(default_factory=dict)
    open_choices: list[ChoiceMemory] = field(default_factory=list)
    """The choices that led to the question now being asked."""
    fresh_starts: int = 0

    # Whom it has met.
    avoided_bands: dict[LevelCell, list[str]] = field(default_factory=dict)
    """The names of the monsters that it backed away or fled from, by place."""
    peaceful_bands: dict[LevelCell, list[str]] = field(default_factory=dict)
    """The names of the monsters that it passed in peace, by place."""
    monster_costs: dict[str, float] = field(default_factory=dict)
    """The hit points that one of each kind of monster has taken to beat."""

    # What guides its spending in town.
    trained: Counter[tuple[int, str]] = field(default_factory=Counter)
    blowouts: int = 0
    """How often a flame has had to be lit again."""
    was_soaked: bool = False

    @property
    def view(self) -> View:
        return self.seat.view

    @property
    def wary(self) -> bool:
        return self.personality.wary

    def has_habit(self, habit: Habit) -> bool:
        return habit in self.personality.habits

    @property
    def level_map(self) -> RememberedLevel:
        return self.level_maps[self.seat.level]

    @property
    def actor(self) -> Member:
        """The leader, or in a fight the member whose move it is."""
        return next(who for who in self.view.party if who.id == self.view.actor)

    @property
    def at(self) -> Pos:
        return self.actor.at or (0, 0)

    @property
    def living(self) -> list[Member]:
        return [who for who in self.view.party if not who.dead]

    @property
    def members(self) -> list[Member]:
        """The party without its retainers."""
        retainers = self.seat.retainers()
        return [who for who in self.view.party if who.id not in retainers]

    @property
    def party_levels(self) -> int:
        return sum(who.level for who in self.members)

    @property
    def appetite(self) -> float:
        """What a haul is measured by: everyone's levels, which count for more as the members' rise."""
        mean_level = self.party_levels / len(self.members)
        levels = sum(who.level for who in self.view.party)
        return levels * max(1, mean_level / settings().exploring.modest_level)

    @property
    def standing(self) -> list[Member]:
        return [who for who in self.view.party if who.able]

    def place(self, at: Pos) -> LevelCell:
        """A cell of the level that the party is on."""
        return self.seat.level, at

    def do(self, verb: str, **keys: Any) -> bool:
        """Gives a command, and says whether the game accepted it."""
        return self.seat.send({"do": verb, **keys})

    def quote(self, verb: str, **keys: Any) -> Option | None:
        """What a command would cost and its odds, or None if it would be refused."""
        return self.seat.consider({"do": verb, **keys})

    def do_first(self, *verbs: str) -> bool:
        """Takes the first option on offer for these verbs."""
        return any(self.seat.send(option.command) for option in self.seat.options(*verbs))

    def may_try(self, action: Hashable, times: int = 1) -> bool:
        """Counts a try, and says whether this trip still allows it."""
        self.trip.tries[action] += 1
        return self.trip.tries[action] <= times

    def attempt(self, verb: str, at: Pos, times: int = 1) -> bool:
        """Gives a command aimed at a cell, unless it has been accepted so many times on this trip."""
        action = verb, self.place(at)
        if self.trip.tries[action] >= times or not self.do(verb, at=at):
            return False
        self.trip.tries[action] += 1
        return True

    def forget_attempts(self, verb: str, at: Pos) -> None:
        self.trip.tries[verb, self.place(at)] = 0

    def postpone(self, place: LevelCell, urgency: Urgency = Urgency.THOROUGH) -> None:
        """Puts a place off until there is more need of it."""
        self.postponed[place] = Postponement(max(urgency, self.urgency.next_higher()), self.capabilities)

    def urgency_for(self, place: LevelCell) -> Urgency:
        """The urgency that a place has been put off until."""
        if place not in self.postponed:
            return Urgency.ROUTINE
        until, capabilities_then = self.postponed[place]
        return until if self.capabilities <= capabilities_then else Urgency.RETRY

    def has_tool(self, tool: str) -> bool:
        return any(tool in gear.tools for gear in self.seat.packs)

    def count(self, kind: str) -> int:
        """How many items of a kind the party carries."""
        return sum(gear.number for gear in self.seat.packs if gear.kind == kind)

    def spell_is_for(self, spell: str, purpose: str) -> bool:
        """`purpose` is one of the lists under `[spells]` in `assets/bots.toml`."""
        return spell in getattr(settings().spells, purpose) or self.seat.purpose(spell) == purpose

    def holds_spell_for(self, gear: Gear, purpose: str) -> bool:
        return any(self.spell_is_for(spell, purpose) for spell in gear.spells)

    def cast(self, purpose: str, **aim: Any) -> bool:
        """Outside a fight, casts any spell for the purpose: from memory, or else from a scroll or wand."""
        casters = [who.id for who in self.standing]
        for who in casters:
            for spell in self.seat.spells(who):
                if self.spell_is_for(spell, purpose) and self.do("cast", name=spell, who=who, **aim):
                    return True
        return any(
            self.do("invoke", name=spell, item=gear.id, who=who, **aim)
            for gear in self.seat.packs
            for spell in gear.spells
            if self.spell_is_for(spell, purpose)
            for who in casters
        )


def may_be_quest_item(gear: Gear) -> bool:
    """Whether it is neither treasure nor anything that shops sell, and so perhaps a key to something."""
    return not (gear.worth or gear.common or gear.magic or gear.supply)


def chance_of(option: Option) -> float:
    """An option's odds, or 0 if it quotes none."""
    return option.quote.chance or 0
