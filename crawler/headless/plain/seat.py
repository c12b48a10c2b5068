"""What the commands share: the game, the voice, and what has yet to be told."""

from contextlib import suppress

from crawler.core.errors import InputError
from crawler.core.geometry import Pos
from crawler.engine.game import Option, Rejected, Request
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import Event
from crawler.engine.monsters import monsters
from crawler.files import portable
from crawler.files.locations import user_folder
from crawler.headless.plain.keeper import Keeper
from crawler.headless.plain.voice import Voice
from crawler.session.autosave import Autosaver
from crawler.session.launch import Launch
from crawler.session.session import Session
from crawler.text.catalogue import sentence, t, templates

VERBOSITIES = ("brief", "normal", "full")
_VERBOSITY_FILE = "verbosity.txt"


def _usual_verbosity() -> str:
    with suppress(OSError, ValueError):
        if (kept := (user_folder() / _VERBOSITY_FILE).read_text("utf-8").strip()) in VERBOSITIES:
            return kept
    return "normal"


class Seat:
    def __init__(self, voice: Voice, launch: Launch, session: Session) -> None:
        self.voice, self.launch = voice, launch
        self.keeper = Keeper(Autosaver.for_game(session, launch.save_dir), voice.complain)
        self.verbosity = _usual_verbosity()
        self.news: list[Event] = []
        self.acted = False
        """The game has changed since the player was last told how it stands."""
        self.receipt = ""
        """What to say of the last deed, if it brings no news of its own."""
        self.latest: list[Event] = []
        """The last news that had a roll or a rule in it, for `why`."""
        self.heading: tuple[str, Pos, str] | None = None
        """The level, cell and name of where the party was last told to go."""
        self.save_name = ""
        self._numbers: dict[int, int] = {}

    @property
    def session(self) -> Session:
        return self.keeper.session

    @property
    def ctx(self) -> Context:
        return self.session.ctx

    @property
    def mode(self) -> str:
        decision = self.ctx.state.pending
        return decision.mode() if decision else "over"

    def set_verbosity(self, level: str) -> None:
        """It is kept for later games, if it can be."""
        self.verbosity = level
        with suppress(OSError):
            portable.write_atomically(user_folder() / _VERBOSITY_FILE, level.encode())

    def option(self, request: Request) -> Option:
        reply = self.session.consider(request)
        if not isinstance(reply, Rejected):
            return reply
        if reply.code == "not_now":
            raise self.not_now(request["do"])
        raise InputError(sentence(reply.phrase))

    def not_now(self, verb: str) -> InputError:
        deed = templates().get(f"plain.verb.{verb}") or verb.replace("_", " ")
        asked = t("refusal.answer_first") * (self.mode in ("question", "dice"))
        return InputError(f"{t('plain.not_now', verb=deed)} {asked}")

    def send(self, request: Request) -> list[Event]:
        """A refusal is an `InputError`."""
        label = self.option(request).quote.label
        reply = self.keeper.send(request)
        if isinstance(reply, Rejected):
            raise InputError(sentence(reply.phrase))
        self.news += reply.events
        self.acted, self.receipt = True, t("plain.done", what=label)
        return reply.events

    def foes(self) -> list[Creature]:
        ctx = self.ctx
        return monsters.perceived(ctx) if ctx.on_a_map and ctx.walkers and not ctx.state.ending else []

    def name(self, who: Creature) -> str:
        """Foes of one kind are numbered as they are seen, and keep their numbers while any is in sight."""
        if who.is_hero:
            return who.name
        alike = [foe.id for foe in self.foes() if foe.name == who.name]
        if len(alike) > 1:
            for foe in [foe for foe in alike if foe not in self._numbers]:
                self._numbers[foe] = 1 + max(self._numbers.get(other, 0) for other in alike)
        n = self._numbers.get(who.id)
        return t("plain.fight.numbered", name=who.name, n=n) if n else who.name

    def forget_foes(self) -> None:
        self._numbers.clear()
