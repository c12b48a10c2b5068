"""Everything that a save holds. Data only: a game can be stored at any decision."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from msgspec import field

from crawler.content.effects import Ability, Amount, Lot, ZoneTrait
from crawler.content.natures import Disguise, Harm
from crawler.core.dice import Streams
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, Word
from crawler.core.records import Family, Record
from crawler.engine.coaching.course import Course
from crawler.engine.events import Event

if TYPE_CHECKING:
    from crawler.engine.command import Command
    from crawler.engine.context import Context

Slot = Literal["hands", "worn", "belt", "pouch", "pack"]
Policy = Literal["ask", "always", "never"]
Opener = Literal["", "party", "foes", "ambush"]
Attitude = Literal["", "hostile", "unfriendly", "indifferent", "talkative", "helpful"]

TableDice = Literal["off", "open", "all"]
"""Which rolls are made with real dice and typed in: none, those that the players see, or secret ones too."""

FOREVER = -1
FEARLESS = 12


class Sheet(Family):
    """A creature's numbers under one rule set."""

    __slots__ = ()


class Tracker(Family):
    """A rule set's record of whose moment it is in a fight."""

    __slots__ = ()


class Step(Family):
    """A small piece of unfinished work. The pump runs steps until one asks for a decision."""

    __slots__ = ()

    def run(self, ctx: Context) -> None:
        raise NotImplementedError


class Activity(Step):
    """A step that repeats itself, and is abandoned when something interrupts the party."""

    __slots__ = ()


class Decision(Family):
    """The question that the game is waiting on, answered by one of its commands."""

    __slots__ = ()

    def commands(self, ctx: Context) -> list[type[Command]]:
        raise NotImplementedError

    def prompt(self, ctx: Context) -> Phrase:
        raise NotImplementedError

    def mode(self) -> str:
        """`explore`, `home`, `region`, `turn` (someone may move and act), `question` (pick an answer);
        or under a referee `step` (go on) and `dice` (say what was rolled)."""
        return "question"

    def actor(self) -> int:
        """Whose decision it is, or 0 for the whole party's."""
        return 0


class Charm(Record):
    spells: list[str]
    level: int = 1
    charges: int = 1
    known: bool = False
    readers: list[int] = []
    """Those who have made out its script."""
    about: str = ""
    """The monster that a scroll of protection keeps off."""
    bound: int = 0
    """The member whom a cursed relic clings to."""
    day: int = -1
    """When a relic's uses were last renewed."""
    due: int = 0
    """When a relic next takes its toll."""


class Source(Record):
    """Who or what is behind some effects."""

    by: int = 0
    level: int = 1
    spell: str = ""
    item: int = 0
    """The item that the spell is cast on."""
    amount: int = 0
    """A number that the caster has named."""
    about: str = ""
    grace: int = 0
    """Seconds added to durations, for the round that is already under way."""


class Item(Record):
    id: int
    kind: str
    count: int = 1
    slot: Slot = "pack"
    loot: bool = False
    """Found on this expedition, and not yet banked."""
    lit_until: int = 0
    burnt: int = 0
    """Seconds of its flame already used, while it is out."""
    leaf: str = ""
    """For paper that has been drawn on, its letter in the charts' `ink`."""
    own: bool = False
    """It came with a retainer, and is not the company's to sell."""
    charm: Charm | None = None
    """What a scroll, potion, wand or book holds now."""


class Condition(Record):
    kind: str
    cause: Word
    until: int = FOREVER
    degree: int = 1
    """How many times over its numbers count."""
    due: int = 0
    """When a disease next takes its toll."""
    abilities: dict[Ability, int] = {}
    spell: str = ""
    about: str = ""
    levels: int = 0
    poison: bool = False
    spent: int = 0
    """How much is used up, of its points, images, rounds of burning or damage absorbed."""
    lasting: bool = False
    """Rest does not end it."""
    item: int = 0
    """The relic that lends it."""


class Needs(Record):
    """When each was last met, and what going without has cost."""

    food: int = 0
    water: int = 0
    sleep: int = 0
    thirsts: int = 0
    wasted: int = 0
    """Points of Constitution lost to hunger and thirst."""
    rested: int = 0
    """When a rest long enough for preparing spells last ended."""


class Death(Record):
    cause: Word
    clock: int
    clue: Word = ""
    poison: bool = False
    where: Word = ""
    buried: bool = False
    """There is no body for a later party to find."""


class Service(Record):
    """The terms on which someone follows the company without being one of it."""

    role: str
    name: str = ""
    """For those who never go below, and so have no sheet."""
    wage: int = 0
    """Copper a day."""
    morale: int = FEARLESS
    employer: int = 0
    until: int = 0
    """When a spell that binds them ends."""
    spell: str = ""
    shaken: list[str] = []
    """The trials of loyalty that they have met in this fight."""
    deserting: bool = False


class Project(Record):
    """Work that keeps someone in town, and the step that settles it."""

    name: Word
    until: int
    then: Step | None = None


class Creature(Record):
    id: int
    name: str
    sheet: Sheet
    hp: int
    max_hp: int
    kind: str = ""
    """The monster that it is. Party members have none."""
    level: int = 1
    xp: int = 0
    site: str = ""
    at: Pos = (0, 0)
    items: list[Item] = []
    conditions: list[Condition] = []
    death: Death | None = None
    last_clue: str = ""
    """The warning of the trap that last hurt them."""
    carried_by: int = 0
    abandoned: bool = False
    """Left lying on purpose, so not to be picked up unasked."""
    habit: list[int] = []
    """What was in hand before a fight, to be taken up again after it."""
    policies: dict[str, Policy] = {}
    supplies: dict[str, int] = {}
    """What they set out with, for restocking."""
    savings: int = 0
    """Copper left from outfitting, which goes into the company's bank."""
    band: int = 0
    waiting: bool = False
    """Staying behind while another scouts."""
    hidden: bool = False
    needs: Needs = field(default_factory=Needs)
    years: int = 0
    """Aged since the game began."""
    tongues: dict[str, bool] = {}
    """Each language met, and whether they turned out to know it."""
    spells: list[str] = []
    """Prepared, each for one casting."""
    chanting: str = ""
    """The spell that a monster has begun."""
    away: bool = False
    """Driven or spirited out of play."""
    beaten: bool = False
    """Their experience has been credited."""
    service: Service | None = None
    project: Project | None = None
    seared: bool = False
    """It has had the harm that stops it healing or getting up."""
    risen: int = 0
    plunder: list[int] = []
    """The items that it has stolen."""

    @property
    def is_hero(self) -> bool:
        return not self.kind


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


class Fastening(Record):
    stuck: bool = False
    locked: bool = False
    spiked: bool = False


class Zone(Record):
    name: str
    cells: list[Pos]
    traits: list[ZoneTrait]
    look: str
    until: int = FOREVER
    spell: str = ""


class SiteState(Record):
    """The truth about a level as it now stands."""

    cells: list[str]
    fastenings: dict[Pos, Fastening] = {}
    piles: dict[Pos, list[Item]] = {}
    safe_until: dict[Pos, int] = {}
    """When each sprung trap is armed again."""
    fires: dict[Pos, int] = {}
    """When each pool of burning oil goes out."""
    snares: list[Pos] = []
    left: int = 0
    """When the party left. 0 while it is here."""
    dug: dict[Pos, float] = {}
    zones: list[Zone] = []
    runes: dict[Pos, Amount] = {}
    """The snares that do more than the usual damage."""
    settlers: dict[Pos, Lot] = {}
    """Who has moved into each emptied lair."""
    done: dict[Pos, list[str]] = {}
    """What has happened at a cell, for things that happen once."""
    timers: dict[int, int] = {}
    """When each trigger that waits on time is due, by its place among the level's triggers."""


class Note(Record):
    """What the party knows of one cell, beyond its terrain."""

    trap: Literal["", "armed", "safe"] = ""
    trap_text: str = ""
    clue: str = ""
    tested: bool = False
    """The clue has been walked over, and nothing came of it."""
    firm: bool = False
    """Whatever else may set it off, treading here does not."""
    prodded: bool = False
    fastening: Literal["", "stuck", "locked", "spiked"] = ""
    chest: Literal["", "shut", "open"] = ""
    feature: bool = False
    pile: list[Phrase] = []
    treasure: bool = False
    visited: bool = False
    """The party has been close enough to deal with what is here."""
    travelled: bool = False
    """These stairs have been taken, so their other end is known."""
    guise: Disguise | None = None
    """What a monster here passes for."""


class Chart(Record):
    """What the party knows of a level. Each list of rows is a layer the size of the level."""

    seen: list[str]
    ink: list[str]
    walked: list[str]
    searched: list[str]
    fading: dict[Pos, int] = {}
    """When each cell that is only remembered was last seen."""
    notes: dict[Pos, Note] = {}
    shunned: dict[Pos, int] = {}
    """Where the party last saw each band that it backed away or ran from."""


class Consequence(Record):
    """A harm or help that may have to wait, so that simultaneous blows all land."""

    target: int
    kind: Literal["wound", "heal", "condition", "cure", "weaken", "death"]
    cause: Word
    amount: int = 0
    """Hit points, ability points, or a condition's seconds."""
    condition: str = ""
    ability: Ability | None = None
    permanent: bool = False
    degree: int = 1
    source: Source | None = None
    poison: bool = False


class Stirring(Record):
    """What a monster or a relic may answer. It waits apart, since a fight's end clears the stack."""

    on: Literal["struck", "death", "round", "hit"]
    kind: str = ""
    who: int = 0
    at: Pos = (0, 0)
    other: int = 0
    harms: list[Harm] = []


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
    hurt: list[int] = []
    """Those wounded in this round."""
    cut: list[int] = []
    """Those who will split as it ends."""
    wound_up: dict[int, int] = {}
    """The rounds that each monster has counted toward its reactions."""


class TallyRow(Record):
    name: str
    xp: int
    level: int
    gained: bool


class Tally(Record):
    treasure: int
    foes: int
    seconds: int
    rows: list[TallyRow]
    lost: list[str]
    paid: int = 0
    """Copper that went to retainers."""


class TownState(Record):
    strongbox: list[Item] = []
    candidates: list[Creature] = []
    """Who is in the tavern, looking for a company."""
    candidates_until: int = 0
    staff: list[Service] = []
    """The retainers who never go below."""
    paid_day: int = 0
    invented: list[str] = []
    heard: list[Word] = []
    """The rumours bought in the tavern."""


class Journey(Record):
    at: Pos | None = None
    """Where the party is in the region. None in town, and in the dungeon at its door."""
    believed: Pos | None = None
    """Where it thinks it is."""
    goal: Pos | None = None
    astray: int = 0
    """Eighths of a circle by which today's course is out."""
    day: int = -1
    """The day whose weather has been rolled."""
    checked: list[str] = []
    """What else has been rolled today."""
    weather: str = ""
    fair_until: int = 0
    watered: bool = True
    marched: int = 0
    """Seconds of today's march already used."""
    covered: float = 0
    """Miles made toward the next cell."""
    animals: list[str] = []
    baggage: list[Item] = []


class SetDie(Record):
    face: int
    sides: int = 0
    """0 for the next die that can show this face."""
    secret: bool = False
    """It waits for a roll that the players do not see."""


class Refereeing(Record):
    """How a referee has chosen to run the game."""

    stepping: bool = False
    puppets: bool = False
    """The monsters are played by hand."""
    table_dice: TableDice = "off"
    set_dice: list[SetDie] = []


class State(Record):
    dice: Streams
    clock: int
    options: dict[str, str]
    party: list[Creature]
    """In marching order."""
    site: str
    sites: dict[str, SiteState] = {}
    charts: dict[str, Chart] = {}
    monsters: list[Creature] = []
    bands: list[Band] = []
    fallen: list[Creature] = []
    trail: list[Pos] = []
    """The leader's latest footsteps, newest first. The party stands in them."""
    hurrying: bool = False
    ticks: int = 0
    exposure: int = 0
    """Ticks counted toward the next wandering check."""
    noisy_until: int = 0
    flags: list[str] = []
    stances: dict[str, Attitude] = {}
    """How monsters with each tag now meet the party."""
    departed: list[str] = []
    """The tags of monsters that have left the adventure."""
    endings: list[str] = []
    rumours: list[str] = []
    """Those already heard."""
    resting: bool = False
    told: list[str] = []
    """The reminders that the log has already given."""
    last_id: int = 0
    leaves: int = 0
    stack: list[Step] = []
    pending: Decision | None = None
    deferring: bool = False
    ledger: list[Consequence] = []
    stirrings: list[Stirring] = []
    fight: Fight | None = None
    foe_xp: int = 0
    set_out: int = 0
    bank: int = 0
    """The company's money at home, in copper."""
    home: bool = False
    wiped: bool = False
    """Everyone is dead, and no new party has been raised."""
    abroad: bool = False
    """On the region map."""
    town: TownState = field(default_factory=TownState)
    journey: Journey = field(default_factory=Journey)
    slain: dict[str, int] = {}
    """Hit dice killed, by kind, that have not yet been offered up."""
    expeditions: int = 0
    mourned: int = 0
    """How many had fallen before the latest expedition set out."""
    chronicle: list[Event] = []
    """What the journal of the latest expedition tells."""
    tally: Tally | None = None
    ending: Literal["", "wiped", "retired"] = ""
    referee: Refereeing = field(default_factory=Refereeing)
    course: Course | None = None
    """The lesson, if this game is one."""
