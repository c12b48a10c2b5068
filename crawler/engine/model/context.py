"""The context, `ctx`, that every engine function is handed: state, content, dice and a place for events."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, NamedTuple, TypeVar

from crawler.content.adventure import Adventure
from crawler.content.items import ItemKind
from crawler.content.monsters import MonsterKind
from crawler.content.pack import Pack
from crawler.content.town import Role
from crawler.content.tuning import Tuning
from crawler.core.dice import Stream
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, Word, say
from crawler.core.rolls import Check, Roll
from crawler.engine.model import table_dice
from crawler.engine.model.band import Band
from crawler.engine.model.chart import Chart
from crawler.engine.model.creature import Creature
from crawler.engine.model.cues import Cue
from crawler.engine.model.events import Event, EventType, Tone
from crawler.engine.model.id_index import IdIndex
from crawler.engine.model.item import Item
from crawler.engine.model.level_state import SiteState
from crawler.engine.model.once_only import About, CellHappening, entry
from crawler.engine.model.ruleset import RuleSet
from crawler.engine.model.state import State
from crawler.engine.model.steps import Activity, Decision, Step
from crawler.world import grid, terrain
from crawler.world.cell_layer import CellLayer
from crawler.world.level import Site
from crawler.world.paths import Routes
from crawler.world.region import RegionMap

T = TypeVar("T")
FEW_BANDS = 3
"""With no more than these, a pass over the monsters for each is quicker than sorting them all by band."""


class Leg(NamedTuple):
    """The part of a walk that lies on one level."""

    site: str
    steps: int
    ticks: int
    exposure: int
    """The ticks that it counts for toward wandering checks."""
    hurried: bool
    stuck_doors: int = 0
    """Those that will be forced again on the way."""
    doubtful_doors: int = 0
    """Those that may have stuck while the party was away."""
    speed: int = 0


class Homeward(NamedTuple):
    """The last routes home that were worked out in full, and the last place that was judged by them."""

    site: str
    ways: Routes
    at: Pos
    cost: int
    seconds_a_cost: float
    """What each unit of a route's cost then took to walk."""
    legs: list[Leg]


class EffectHandler(NamedTuple):
    """How one type of effect is carried out. `effects/handlers.py` has one for each type."""

    run: Callable[..., None]
    """Takes the context, the effect, its target and the `Apply` step that is running."""
    needs_living: bool = False
    """The effect does nothing to a dead target."""
    needs_map: bool = False
    """The effect does nothing in town or on the region map."""


class _Unchanging:
    """A class and not a generator, since it is entered several times at every step."""

    __slots__ = ("_ctx", "_outer")

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx

    def __enter__(self) -> None:
        self._outer = self._ctx.query_cache
        if self._outer is None:
            self._ctx.query_cache = {}

    def __exit__(self, *_: object) -> None:
        self._ctx.query_cache = self._outer


@dataclass
class Context:
    state: State
    rules: RuleSet
    adventure: Adventure
    effect_handlers: Mapping[type, EffectHandler]
    """Handed in, not imported, because the systems that handlers use apply effects themselves."""
    sites: dict[str, Site]
    land: RegionMap | None = None
    events: list[Event] = field(default_factory=list)
    answering: Decision | None = None
    """The decision that the running command answers."""
    trigger_chain: tuple[int, int] = (0, 0)
    """A moment, and how many triggers the running command has set off in it."""

    called: list[list[int]] = field(default_factory=list)
    """The faces that the table has called for the step that is about to run again."""
    retold: int = 0
    """How many of that step's events are in the log already."""

    speed_cache: tuple[bytes, int, int] = (b"", 0, 0)
    """What the party's speeds were last worked out from, and what they came to."""

    monster_index: IdIndex[Creature] = field(default_factory=IdIndex)
    band_index: IdIndex[Band] = field(default_factory=IdIndex)
    crowd_layer: CellLayer = field(default_factory=CellLayer)
    """Where the monsters stood when routes were last found among them."""

    query_cache: dict[object, Any] | None = None
    """What `cached_query` functions have come to, while nothing can change."""
    homeward: Homeward | None = None
    onlooker: Callable[[Cue], None] | None = None
    """Given cues as a command runs. It must change nothing."""
    kinds_asked_for: set[str] | None = None
    """The items that the adventure's locks and choices name, once `items/quest_items.py` has looked."""

    def unchanging(self) -> _Unchanging:
        """Cache the answers to queries, in a `with` block in which the game does not change."""
        return _Unchanging(self)

    def cached(self, key: object, work_out: Callable[[], T]) -> T:
        """Cache a query that depends on more than the context. The key tells such queries apart."""
        if self.query_cache is None:
            return work_out()
        if key not in self.query_cache:
            self.query_cache[key] = work_out()
        return self.query_cache[key]  # type: ignore[no-any-return]

    def restore(self, state: State) -> None:
        """Go back to an earlier state, and forget all that was worked out since."""
        self.state = state
        self.rules.options = state.options
        self.query_cache = None
        self.homeward = None
        self.events = []
        self.called = []
        self.trigger_chain = (0, 0)
        self.answering = None

    @property
    def things(self) -> Pack:
        """All the kinds of item, monster, trap, spell and condition in this game."""
        return self.rules.things

    @property
    def tuning(self) -> Tuning:
        return self.rules.tuning

    @property
    def site(self) -> Site:
        """The fixed facts of the present level."""
        return self.sites[self.state.site]

    @property
    def here(self) -> SiteState:
        """The true state of the present level."""
        return self.state.sites[self.state.site]

    @property
    def chart(self) -> Chart:
        """What the party knows of the present level."""
        return self.state.charts[self.state.site]

    @property
    def decision(self) -> Decision | None:
        """The decision that is being asked, or else the one that is being answered."""
        return self.state.pending or self.answering

    @property
    def on_a_map(self) -> bool:
        """Whether the party is on a level: neither in town nor on the region map."""
        return not self.state.home and not self.state.abroad

    # Who is who

    def is_able(self, who: Creature) -> bool:
        """Whether a creature is alive and not helpless."""
        # A plain loop, as this is asked far more often than anything else.
        for condition in who.conditions:
            if self.rules.things.conditions[condition.kind].helpless:
                return False
        return not who.death

    @property
    def walkers(self) -> list[Creature]:
        """The members who are on their feet, in marching order. While one scouts, that one alone."""
        return [
            who
            for who in self.state.party
            if not (who.waiting or who.death) and (not who.conditions or self.is_able(who))
        ]

    @property
    def company(self) -> list[Creature]:
        """The walkers, and those they carry."""
        return [who for who in self.state.party if (who.carried_by or self.is_able(who)) and not who.waiting]

    @property
    def adventurers(self) -> list[Creature]:
        """The company's own living members, without those who only follow it."""
        return [who for who in self.state.party if not who.service and not who.death]

    @property
    def leader(self) -> Creature:
        """The first member on their feet.

        With nobody standing, it is someone who lies on this level, since a cell means nothing on another map.
        """
        party = self.state.party
        for who in party:
            if not who.waiting and self.is_able(who):
                return who
        return next((who for who in party if who.site == self.state.site), party[0])

    @property
    def actor(self) -> Creature:
        """Whoever's decision it is; the leader, when it is the party's."""
        chosen = self.decision.actor() if self.decision else 0
        return self.creature(chosen) if chosen else self.leader

    @property
    def monsters(self) -> list[Creature]:
        """The living monsters of this level."""
        site = self.state.site
        return [who for who in self.state.monsters if who.site == site and not (who.death or who.away)]

    def find(self, creature_id: int) -> Creature | None:
        for who in self.state.party:
            if who.id == creature_id:
                return who
        return self.monster_index.find(self.state.monsters, creature_id)

    def creature(self, creature_id: int) -> Creature:
        found = self.find(creature_id)
        assert found, creature_id
        return found

    def band(self, band_id: int) -> Band:
        found = self.band_index.find(self.state.bands, band_id)
        assert found, band_id
        return found

    def members(self, band: Band) -> list[Creature]:
        """The living monsters of a band."""
        number = band.id
        some = self.state.monsters
        if self.query_cache is not None and len(self.state.bands) > FEW_BANDS:
            some = _monsters_by_band(self).get(number, [])
        return [who for who in some if who.band == number and not (who.death or who.away)]

    def kind_of(self, item: Item) -> ItemKind:
        return self.rules.things.items[item.kind]

    def species(self, monster: Creature) -> MonsterKind:
        return self.rules.things.monsters[monster.kind]

    def name(self, who: Creature) -> str | Phrase:
        """What the log calls a creature: "Ann", "the goblin", or in a fight with several "goblin B"."""
        if letter := self.letter_of(who):
            return say("name.lettered", name=who.name, letter=letter, plural=self.species(who).plural)
        return who.name if who.is_hero or self.species(who).proper else say("name.the", name=who.name)

    def letter_of(self, who: Creature) -> str:
        """Blank unless it is one of several like foes in a fight."""
        mark = self.state.fight.letters.get(who.id) if self.state.fight else None
        return mark.letter if mark else ""

    def role_of(self, who: Creature) -> Role | None:
        return self.tuning.town.roles[who.service.role] if who.service else None

    def takes_orders(self, who: Creature) -> bool:
        """Whether the player commands this member in a fight. The rest look after themselves."""
        role = self.role_of(who)
        return not role or role.fights

    def free_cell_for(self, who: Creature) -> Pos:
        """The cell that a creature is on, or the nearest free one if someone else is standing there."""
        taken = {other.at for other in (*self.walkers, *self.monsters) if other is not who}
        cells = self.here.cells
        ground = grid.flood(cells, [who.at], lambda at: grid.cell(cells, at) in terrain.WALKABLE)
        return next((at for at in ground if at not in taken), who.at)

    def new_id(self) -> int:
        self.state.last_id += 1
        return self.state.last_id

    # Things that happen once

    def was_done(self, at: Pos, what: CellHappening, about: About = None) -> bool:
        """Whether `first_time` has been asked about this at this cell."""
        return entry(what, about) in self.here.done.get(at, ())

    def first_time(self, at: Pos, what: CellHappening, about: About = None) -> bool:
        """Record that something has happened at a cell, and say whether it had not before."""
        if self.was_done(at, what, about):
            return False
        self.here.done.setdefault(at, []).append(entry(what, about))
        return True

    def allow_again(self, at: Pos, what: CellHappening, about: About = None) -> None:
        """Forget that something has happened at a cell."""
        self.here.done[at].remove(entry(what, about))

    # Dice, events and steps

    def roll(
        self,
        check: Check,
        stream: Stream = "rules",
        by: Creature | None = None,
        *,
        secret: bool = False,
        purpose: str = "",
    ) -> Roll:
        """Make a roll. `by` tells a table with real dice whose roll it is, where that is not plain.

        `purpose` names the kind of roll for a referee's set dice, where its rule may not.
        """
        secret = secret or stream in ("secrets", "monsters")
        roller = self.name(by) if by else ""
        self._use_up_bonuses(check)
        purposes = [purpose]
        if self.state.referee.set_dice or self.state.referee.table_dice != "off":
            purposes += [
                name for name, kind in self.rules.tables.die_purposes.items() if check.rule in kind.rules
            ]
        return table_dice.throw(
            self.state, check, stream, self.called, roller, secret=secret, purposes=purposes
        )

    def _use_up_bonuses(self, check: Check) -> None:
        for term in (*check.bonus, *check.target):
            if term.one_off_of and (who := self.find(term.one_off_of)):
                who.bonus = None

    def cite(self, rule: str) -> str:
        """The rule that the log should name, since a rule set may replace one of the engine's."""
        return self.rules.tables.cites.get(rule, rule)

    def emit(
        self,
        key: str,
        /,
        *,
        rule: str = "",
        rolls: Iterable[Roll] = (),
        tone: Tone = "plain",
        alert: bool = False,
        secret: bool = False,
        event_type: EventType = EventType.OTHER,
        **params: Word,
    ) -> None:
        """Log the event whose words are at `event.<key>` in `assets/text/`. `params` fill its blanks.

        An `alert` also ends whatever the party was busy with. A `secret` event is for the referee alone.
        Give an `event_type` if other code has to recognise the event.
        """
        rolls = list(rolls)
        rule = self.cite(rule) or (rolls[0].check.rule if rolls else "")
        phrase = say(f"event.{key}", **params)
        self.events.append(Event(phrase, self.state.clock, rule, rolls, tone, alert, secret, event_type))
        if alert:
            self.interrupt()

    def cue(self, cue: Cue) -> None:
        if self.onlooker:
            self.onlooker(cue)

    def is_on_errand(self, errand: str) -> bool:
        """Whether the party is in the middle of exploring (`explore`) or of going `home`."""
        return any(isinstance(step, Activity) and step.errand() == errand for step in self.state.stack)

    @property
    def is_walking(self) -> bool:
        """Whether the party is in the middle of a walk of any kind."""
        return any(isinstance(step, Activity) and step.errand() for step in self.state.stack)

    def interrupt(self) -> None:
        """Abandon whatever the party is busy with, such as a long walk or a search."""
        self.state.stack[:] = [step for step in self.state.stack if not isinstance(step, Activity)]

    def push(self, *steps: Step) -> None:
        """Run these next, in the order given."""
        self.state.stack.extend(reversed(steps))

    def ask(self, decision: Decision) -> None:
        self.state.pending = decision


def cached_query(question: Callable[[Context], T]) -> Callable[[Context], T]:
    """Cache a query for as long as the context is `unchanging`. Callers must not alter its answer."""

    @wraps(question)
    def ask(ctx: Context) -> T:
        answers = ctx.query_cache
        if answers is None:
            return question(ctx)
        if question not in answers:
            answers[question] = question(ctx)
        return answers[question]  # type: ignore[no-any-return]

    return ask


@cached_query
def _monsters_by_band(ctx: Context) -> dict[int, list[Creature]]:
    """Lets a query about every band take one pass over the monsters, and not one for each band."""
    by_band: dict[int, list[Creature]] = {}
    for monster in ctx.state.monsters:
        by_band.setdefault(monster.band, []).append(monster)
    return by_band
