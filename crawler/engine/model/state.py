"""Everything that a save holds. Data only: a game can be stored at any decision."""

from typing import Literal

from msgspec import field

from crawler.core.dice import Streams
from crawler.core.geometry import Pos
from crawler.core.records import Record
from crawler.engine.model.band import Attitude, Band
from crawler.engine.model.chart import Chart
from crawler.engine.model.company import Luggage
from crawler.engine.model.consequences import Consequence, PendingAbility
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import Event
from crawler.engine.model.fight_state import Fight
from crawler.engine.model.lesson_state import LessonProgress
from crawler.engine.model.level_state import SiteState
from crawler.engine.model.lore import Lore
from crawler.engine.model.notebook_state import Notebook
from crawler.engine.model.order_state import Drill
from crawler.engine.model.referee_state import Refereeing
from crawler.engine.model.standing import Standing
from crawler.engine.model.steps import Decision, Step
from crawler.engine.model.timer_state import RunningTimer
from crawler.engine.model.town_state import Tally, TownState
from crawler.engine.model.wilderness_state import Journey


class LeftBehind(Record):
    """An adventure that the company has moved on from, as it stood then."""

    edition: int
    """Its place among the session's editions."""
    state: "State"
    """It has no company in it."""


class State(Record):
    dice: Streams
    clock: int
    options: dict[str, str]
    party: list[Creature]
    """In marching order."""
    site: str
    """The id of the present level."""
    sites: dict[str, SiteState] = {}
    charts: dict[str, Chart] = {}
    monsters: list[Creature] = []
    bands: list[Band] = []
    fallen: list[Creature] = []
    stepped_from: Pos | None = None
    """Where the leader stood before the last step."""
    trail: list[Pos] = []
    """The leader's latest footsteps, newest first. The party stands in them."""
    hurrying: bool = False
    hurried_feet: int = 0
    """How far a bare flame has been hurried since it was last rolled for."""
    stumbled_feet: int = 0
    """How far the party has groped or staggered since a fall was last rolled for."""
    hazard: Pos | None = None
    """The key of the draught or water that the leader is in."""
    light: Literal["shown", "doused", "lost"] = "doused"
    """What had become of the party's light when it last took stock."""
    ticks: int = 0
    """The part of a second that has passed beyond `clock`."""
    exposure: int = 0
    """Ticks counted toward the next wandering check."""
    noisy_until: int = 0
    flags: list[str] = []
    stances: dict[str, Attitude] = {}
    """How monsters with each tag now meet the party."""
    standings: dict[str, Standing] = {}
    """By faction, once it has moved."""
    departed: list[str] = []
    """The tags of monsters that have left the adventure."""
    endings: list[str] = []
    rumours: list[str] = []
    """Those already heard."""
    resting: bool = False
    told: list[str] = []
    """Entries of `GameHappening`, such as the reminders that the log has already given."""
    last_id: int = 0
    leaves: int = 0
    """How many sheets of paper have been drawn on."""
    stack: list[Step] = []
    """The steps still to run. The last is next."""
    pending: Decision | None = None
    deferring: bool = False
    """Harm is waiting in the `ledger`, so that simultaneous blows all land."""
    ledger: list[Consequence] = []
    stirrings: list[PendingAbility] = []
    fight: Fight | None = None
    drill: Drill = "none"
    foe_xp: int = 0
    set_out: int = 0
    """When the present expedition began."""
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
    lore: dict[str, Lore] = {}
    """What the company has learnt, by kind of monster."""
    notebook: Notebook = field(default_factory=Notebook)
    expeditions: int = 0
    mourned: int = 0
    """How many had fallen before the latest expedition set out."""
    chronicle: list[Event] = []
    """What the journal of the latest expedition tells."""
    tally: Tally | None = None
    ending: Literal["", "wiped", "retired"] = ""
    referee: Refereeing = field(default_factory=Refereeing)
    course: LessonProgress | None = None
    """The lesson, if this game is one."""
    counters: dict[str, int] = {}
    """The adventure's own, beside its `flags`. One that is not here is at 0."""
    timers: list[RunningTimer] = []
    deed_xp: int = 0
    """What the adventure has awarded since the party was last at home."""
    adventure: str = ""
    """The name that the present adventure goes by, once the company has moved on from one."""
    elsewhere: dict[str, LeftBehind] = {}
    """By name. `town/moving_on.py` says which of these fields move on, and the rest stay behind."""
    luggage: Luggage = field(default_factory=Luggage)
