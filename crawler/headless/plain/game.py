"""What every command is handed: the live game, the console, and what the player has yet to be told."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from crawler.core.errors import InputError
from crawler.core.geometry import Pos
from crawler.engine.game import Option, Rejected, Request
from crawler.engine.model.events import Event
from crawler.engine.scene import Scene
from crawler.engine.view import Foe, View
from crawler.frontend import creatures, known_level, maps, region, situation
from crawler.frontend.creatures import Someone
from crawler.frontend.known_level import KnownLevel
from crawler.frontend.live_game import LiveGame
from crawler.frontend.region import KnownRegion
from crawler.frontend.situation import Situation
from crawler.headless.plain import floor_plan, verbosity
from crawler.headless.plain.console import Console
from crawler.headless.plain.floor_plan import FloorPlan, MapArea
from crawler.headless.plain.vocabulary import meaning_of
from crawler.session.autosave import Autosaver
from crawler.session.launch import Launch
from crawler.session.session import Session
from crawler.text.catalogue import sentence, t


class UnfinishedWalk(NamedTuple):
    """Where the party was last told to go, so that `go` alone carries on."""

    level_id: str
    to: Pos
    name: str


class Snapshot:
    """The views of one moment of the game. Each is worked out when it is first wanted."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @cached_property
    def situation(self) -> Situation:
        return situation.situation(self._session)

    @cached_property
    def view(self) -> View:
        return self._session.view()

    @cached_property
    def scene(self) -> Scene:
        return maps.current_scene(self._session)

    @cached_property
    def actor(self) -> Someone:
        return creatures.actor(self._session)

    @cached_property
    def walkers(self) -> list[Someone]:
        return creatures.walkers(self._session)

    @cached_property
    def foes(self) -> list[Someone]:
        return creatures.foes_in_sight(self._session)

    @property
    def enemies(self) -> list[Someone]:
        """The actor's. For a monster that the referee plays, they are the party."""
        return self.foes if self.actor.is_hero else self.walkers

    @cached_property
    def region(self) -> KnownRegion | None:
        return region.known_region(self._session)

    @cached_property
    def level(self) -> KnownLevel:
        return known_level.known_level(self._session)

    @cached_property
    def plan(self) -> FloorPlan:
        return floor_plan.of(self.level)

    @cached_property
    def area(self) -> MapArea:
        """The room or passage that the actor is in."""
        return self.plan.area_entered(self.level.standing_at, self.level.footsteps)


class PlainGame:
    def __init__(self, console: Console, launch: Launch, autosaver: Autosaver) -> None:
        self.console = console
        self.launch = launch
        self.live = LiveGame(autosaver, console.complain)
        self.now = Snapshot(autosaver.session)
        self.verbosity = verbosity.load()
        self.news: list[Event] = []
        self.has_changed = False
        """The game has changed since the player was last told how it stands."""
        self.confirmation = ""
        """What to say of the last command, if it brings no news of its own."""
        self.follow_up: Callable[[], object] | None = None
        """A question to put once the news of the last command has been told."""
        self.to_explain: list[Event] = []
        """The last news that had a roll or a rule in it, for `why`."""
        self.unfinished_walk: UnfinishedWalk | None = None
        self._foe_numbers: dict[int, int] = {}

    @property
    def session(self) -> Session:
        return self.live.session

    @property
    def mode(self) -> str:
        return self.live.mode

    def refresh(self) -> None:
        """Must follow every change to the game."""
        self.now = Snapshot(self.session)

    def options(self, *verbs: str) -> list[Option]:
        return self.session.options(verbs=verbs)

    def allowed(self, request: Request) -> Option | None:
        reply = self.session.consider(request)
        return reply if isinstance(reply, Option) else None

    def require(self, request: Request) -> Option:
        """As `allowed`, but a refusal is an `InputError` that gives the reason."""
        reply = self.session.consider(request)
        if isinstance(reply, Option):
            return reply
        if reply.code == "not_now":
            raise self.not_now(request["do"])
        raise InputError(sentence(reply.phrase))

    def not_now(self, verb: str) -> InputError:
        message = t("plain.not_now", verb=meaning_of(verb) or verb.replace("_", " "))
        if self.mode in ("question", "dice"):
            message += f" {t('refusal.answer_first')}"
        return InputError(message)

    def send(self, request: Request) -> list[Event]:
        """A refusal is an `InputError`."""
        label = self.require(request).quote.label
        reply = self.live.send(request)
        self.refresh()
        if isinstance(reply, Rejected):
            raise InputError(sentence(reply.phrase))
        self.news += reply.events
        self.has_changed = True
        self.confirmation = t("plain.done", what=label)
        return reply.events

    def name_of(self, who: Someone | Foe) -> str:
        """In a fight, like foes go by their letters. Outside one, they are numbered as they are seen."""
        if isinstance(who, Someone) and who.is_hero:
            return who.name
        if who.letter:
            return t("name.lettered", name=who.name, letter=who.letter)
        numbers = self._foe_numbers
        alike = [foe.id for foe in self.now.foes if foe.name == who.name and not foe.letter]
        if len(alike) > 1:
            for foe_id in alike:
                if foe_id not in numbers:
                    numbers[foe_id] = 1 + max(numbers.get(other, 0) for other in alike)
        return t("plain.fight.numbered", name=who.name, n=numbers[who.id]) if who.id in numbers else who.name

    def forget_foe_numbers(self) -> None:
        self._foe_numbers.clear()
