"""One game being played: commands go in, and events come out into the log."""

import json
import os
import zlib
from collections.abc import Callable, Collection, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field
from functools import partial

from msgspec import MsgspecError
from msgspec.structs import replace

from crawler.content.adventure import Adventure
from crawler.content.tuning import TableOption
from crawler.core.errors import InputError
from crawler.core.records import to_plain
from crawler.engine import game
from crawler.engine.game import Accepted, Option, Rejected, Request, Setup
from crawler.engine.model.command import Refused
from crawler.engine.model.company import Company, Luggage
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import Event
from crawler.engine.model.ruleset import RuleSet
from crawler.engine.model.state import State
from crawler.engine.referee import referee_commands
from crawler.engine.view import View, view
from crawler.loading import assets
from crawler.loading.validation import did_you_mean
from crawler.session import checkpoints, editions, luggage, migrations, moving
from crawler.session.checkpoints import Checkpoints
from crawler.session.editions import Origin
from crawler.session.log import TOWN, Log
from crawler.session.save_source import SaveSource
from crawler.session.stages import Stages
from crawler.text.catalogue import t

BAD_STATE_ERRORS = (
    LookupError,
    ValueError,
    TypeError,
    AttributeError,
    AssertionError,
    StopIteration,
    ArithmeticError,
    RecursionError,
)
"""What the engine raises when it is given a state whose parts do not fit together."""


def table_options(rules_id: str) -> dict[str, TableOption]:
    """The options that a game under this rule set has, by name."""
    return assets.tuning().options | assets.tables(rules_id).options


def choose_options(rules_id: str, chosen: Mapping[str, str]) -> dict[str, str]:
    """Checks the options that were chosen, and gives the rest their defaults."""
    known = table_options(rules_id)
    for name, value in chosen.items():
        if name not in known:
            hint = did_you_mean(name, known)
            raise InputError(t("session.no_such_option", name=name, hint=hint, known=", ".join(known)))
        if value not in known[name].values:
            values = f" {t('session.or')} ".join(known[name].values)
            raise InputError(t("session.bad_option_value", name=name, value=value, values=values))
    return {name: chosen.get(name, option.default) for name, option in known.items()}


def read_json(line: str) -> object:
    """Parses a line or raises `ValueError`. Half a surrogate pair is refused, though JSON allows one."""
    try:
        value = json.loads(line)
        json.dumps(value, ensure_ascii=False).encode()
    except RecursionError:
        raise ValueError(t("session.nested_too_deeply")) from None
    return value


def _new_id() -> str:
    return os.urandom(8).hex()


def id_from_setup(session: "Session") -> str:
    """An id that is the same each time, for a script's game or for a save that has no id."""
    start = [to_plain(session.setup), session.ctx.rules.id, session.ctx.adventure.title]
    return f"{zlib.crc32(json.dumps(start, sort_keys=True).encode()):08x}"


def _chapter(ctx: Context) -> int:
    return TOWN if ctx.state.home else ctx.state.expeditions


@dataclass
class Session:
    """A game with its history. Front ends `send` it commands, and read it back through `view`."""

    setup: Setup
    ctx: Context
    commands: list[str] = field(default_factory=list)
    """Every accepted command, as JSON."""
    full_log: Log = field(default_factory=Log, repr=False)
    id: str = field(default_factory=_new_id)
    """Tells this game's saves from any other's."""
    source: SaveSource | None = None
    """The save that it was opened from."""
    referee: bool = False
    """Secret rolls are shown."""
    upgrades: list[tuple[int, int]] = field(default_factory=list)
    """After how many commands it was brought up to date, and from which save format."""
    assisted: bool = False
    """A referee has meddled, rewound or looked at secrets."""
    undone: list[str] = field(default_factory=list)
    """The commands that can be redone, the next one last."""
    revision: int = 0
    """Counts the changes that are not just one more command."""
    events_by_command: list[list[Event]] = field(default_factory=list, repr=False)
    """What each of the latest commands brought."""
    origin: Origin = field(default_factory=Origin)
    editions: list[Adventure] = field(default_factory=list, repr=False)
    """Every edition of the adventure, the one in force among them. Empty until an update is taken."""
    notices: list[str] = field(default_factory=list, repr=False)
    """What the command line has to tell the player as the screen opens."""
    adventure_text: str = field(default="", repr=False)
    """As a save holds it. It changes only with the edition, and is slow to write out."""
    checkpoints: Checkpoints = field(default_factory=Checkpoints, repr=False)
    when_saved: Callable[[], object] | None = field(default=None, repr=False)
    """Called whenever the autosave holds the whole game. A party's own file is then no longer needed."""

    @classmethod
    def start(
        cls,
        adventure: Adventure,
        rules_id: str,
        seed: int,
        options: Mapping[str, str] | None = None,
        party: list[Creature] | None = None,
        loaded: dict[str, list[int]] | None = None,
        *,
        level: int | None = None,
        company: Company | None = None,
    ) -> "Session":
        """A new game. With no party or company, it has the ready-made one, at the adventure's `level`."""
        rules = luggage.rule_set(rules_id, adventure, company.luggage if company else Luggage())
        if company:
            party = company.party
            company = replace(company, party=[])
        party = party or rules.ready_party(min(level or adventure.party_level, rules.top_level()))
        setup = Setup(seed, choose_options(rules_id, options or {}), party, loaded or {}, company=company)
        return cls.begin(setup, rules, adventure)

    @classmethod
    def begin(cls, setup: Setup, rules: RuleSet, adventure: Adventure) -> "Session":
        session = cls(setup, game.begin(setup, rules, adventure))
        session.full_log.add(session.ctx.events, 0, _chapter(session.ctx))
        return session

    @property
    def log(self) -> list[Event]:
        """The latest events, oldest first."""
        return self.full_log.recent

    @property
    def over(self) -> bool:
        return bool(self.ctx.state.ending)

    @property
    def ironman(self) -> bool:
        return self.ctx.state.options["ironman"] == "on"

    def send(self, request: Request) -> Accepted | Rejected:
        """Carries out a command, and records it and its events. A rejected one changes nothing."""
        return self._record(lambda: game.submit(self.ctx, request))

    def _record(self, carry_out: Callable[[], Accepted | Rejected]) -> Accepted | Rejected:
        if not self.checkpoints or checkpoints.is_due(len(self.commands), self.ctx.state):
            self.note_checkpoint()
        chapter = _chapter(self.ctx)
        reply = carry_out()
        if isinstance(reply, Rejected):
            return reply
        self.commands.append(json.dumps(reply.command, separators=(",", ":")))
        # Giving the command that was taken back is a redo. After any other, there is nothing left to redo.
        is_redo = self.undone[-1:] == self.commands[-1:]
        self.undone = self.undone[:-1] if is_redo else []
        if reply.command["do"].startswith(referee_commands.PREFIX):
            self.mark_assisted()
        # The homecoming closes an expedition's chapter, and setting out opens the next.
        if not self.ctx.state.home:
            chapter = _chapter(self.ctx)
        self.full_log.add(reply.events, len(self.commands), chapter)
        self.events_by_command = [*self.events_by_command[1 - checkpoints.MOST :], reply.events]
        return Accepted(reply.command, self.shown(reply.events))

    def take_edition(self, adventure: Adventure) -> Accepted:
        """Plays on under a corrected adventure, which must fit the state as it is."""
        self.editions = self.editions or [self.ctx.adventure]
        if adventure not in self.editions:
            self.editions = [*self.editions, adventure]
        # A save has to be written afresh to hold the new edition.
        self.revision += 1
        if self.source:
            self.source = self.source._replace(is_outdated=True)
        reply = self._record(lambda: self._change_edition(self.editions.index(adventure)))
        assert isinstance(reply, Accepted)
        return reply

    def _change_edition(self, number: int) -> Accepted:
        self.ctx = self.context_under(number, self.ctx.state)
        self.adventure_text = ""
        version = self.ctx.adventure.version
        self.ctx.emit("updated_to" if version else "updated", tone="quiet", version=version)
        return Accepted({"do": editions.VERB, "edition": number}, self.ctx.events)

    def move_on(self, adventure: Adventure) -> Accepted | Rejected:
        """Takes the company from town into any adventure, or back to it if the company has been there."""
        known = self.editions or [self.ctx.adventure]
        visited = {name: left.edition for name, left in self.ctx.state.elsewhere.items()}
        visited[moving.name_in_force(self.ctx)] = editions.in_force_after(self.commands)
        for name, number in visited.items():
            if moving.is_same_adventure(known[number], adventure):
                return self._record(partial(self._move, known, number, name))
        if adventure not in known:
            known = [*known, adventure]
        return self._record(partial(self._move, known, known.index(adventure), luggage.name_of(adventure)))

    def _move(self, known: list[Adventure], number: int, name: str) -> Accepted | Rejected:
        try:
            self.ctx = moving.moved(self.ctx, editions.in_force_after(self.commands), known[number], name)
        except Refused as refusal:
            return Rejected(refusal.code, refusal.phrase)
        self.editions = known
        self.adventure_text = ""
        # A save has to be written afresh, in one piece, so that it holds the game before the move or after.
        self.revision += 1
        if self.source:
            self.source = self.source._replace(is_outdated=True)
        return Accepted({"do": editions.MOVE_VERB, "edition": number, "name": name}, self.ctx.events)

    def context_under(self, edition: int, state: State) -> Context:
        return game.resume(state, *self._rules_and_adventure(edition, state.luggage))

    def _rules_and_adventure(self, edition: int, brought: Luggage) -> tuple[RuleSet, Adventure]:
        if not self.editions:
            return copy(self.ctx.rules), self.ctx.adventure
        return luggage.rule_set(self.ctx.rules.id, self.editions[edition], brought), self.editions[edition]

    def note_checkpoint(self) -> None:
        if len(self.commands) not in self.checkpoints:
            self.checkpoints.note(len(self.commands), self.ctx.state)

    def _refuse_if_ironman(self) -> None:
        if self.ironman:
            raise InputError(t("session.ironman"))

    def mark_assisted(self) -> None:
        self._refuse_if_ironman()
        if not self.assisted:
            self.revision += 1
        self.assisted = True

    def rewind(self, decisions: int = 1) -> int:
        """Take back so many commands, or as many as there are. Returns how many."""
        goal = max(0, len(self.commands) - decisions)
        undone = self.commands[goal:]
        if not undone:
            return 0
        for _ in self.prepare_rewind(decisions):
            pass
        self.mark_assisted()
        self.go_to(goal)
        self.undone += reversed(undone)
        return len(undone)

    def go_to(self, goal: int) -> None:
        """Make the game as it was after so many commands, whatever state it is in now."""
        start = self.checkpoints.before(goal) or 0
        to_replay = self.commands[start:goal]
        undone = self.undone
        taken_back = len(self.commands) - goal
        events_by_command = self.events_by_command[: max(0, len(self.events_by_command) - taken_back)]
        self.ctx.restore(self.checkpoints.state_at(start))
        if self.editions:
            self.ctx = self.context_under(editions.in_force_after(self.commands[:start]), self.ctx.state)
            self.adventure_text = ""
        self.full_log.forget_after(start)
        del self.commands[start:]
        self.checkpoints.forget_after(goal)
        for line in to_replay:
            self.play_again(line)
        self.events_by_command = events_by_command
        self.undone = undone
        self.revision += 1

    def prepare_rewind(self, decisions: int) -> Stages[None]:
        """The slow part of a rewind, yielding the share done. It changes no state, and may be abandoned.

        If no trusted checkpoint is near the goal, the stretch between the two known ones around it is played
        again. Only if that leads from the one to the other can the game go back there.
        """
        goal = max(0, len(self.commands) - decisions)
        if goal == len(self.commands):
            return
        self._refuse_if_ironman()
        trusted = self.checkpoints.before(goal)
        if trusted is not None and goal - trusted < checkpoints.COMMANDS_APART:
            return
        known = self.checkpoints.known()
        start = max((count for count in known if count <= goal), default=0)
        end = min((count for count in known if count > goal), default=len(self.commands))
        try:
            past = self._as_it_was(start)
            past.note_checkpoint()
            reached = dict(past.checkpoints)
            for done, _ in enumerate(past.follow(self.commands[start:end]), 1):
                if start + done == goal:
                    past.note_checkpoint()
                    reached = dict(past.checkpoints)
                yield done / (end - start)
            expected = self.checkpoints.state_at(end) if end in known else self.ctx.state
        except (InputError, MsgspecError, zlib.error, *BAD_STATE_ERRORS):
            raise InputError(t("session.older_rules")) from None
        if past.ctx.state != expected:
            raise InputError(t("session.older_rules"))
        self.checkpoints.update(reached)
        if not start and not self.full_log.whole:
            since = self.full_log.lines[self.full_log.length_after(end) :]
            self.full_log = Log([*past.full_log.lines, *since])

    def _as_it_was(self, commands: int) -> "Session":
        """Another session, at a checkpoint of this one or at its start."""
        if not commands:
            if self.upgrades:
                raise InputError(t("session.older_rules"))
            return self.from_the_start()
        played = self.commands[:commands]
        ctx = self.context_under(editions.in_force_after(played), self.checkpoints.state_at(commands))
        return Session(self.setup, ctx, played, editions=self.editions)

    def redo(self, decisions: int = 1) -> int:
        """Play again what was taken back. Returns how many."""
        for done in range(decisions):
            if not self.undone or not isinstance(self.play_again(self.undone[-1]), Accepted):
                self.undone = []
                return done
        return decisions

    def shown(self, events: list[Event]) -> list[Event]:
        """The events that the player may see: secret ones are for a referee alone."""
        return [event for event in events if self.referee or not event.secret]

    def consider(self, request: Request) -> Option | Rejected:
        """What a command would cost, or why it would be refused. Changes nothing."""
        return game.consider(self.ctx, request)

    def options(
        self, groups: Collection[str] = game.MAIN_GROUPS, verbs: Collection[str] = ()
    ) -> list[Option]:
        return game.options(self.ctx, groups, verbs)

    def unaffordable_options(self, verbs: Collection[str]) -> list[Option]:
        return game.unaffordable_options(self.ctx, verbs)

    def verbs(self) -> list[str]:
        return list(game.verbs(self.ctx))

    def each_option(self, verb: str) -> Iterator[Option]:
        return game.each_option(self.ctx, verb)

    def view(self, hasty: bool = False, same_gear_as: View | None = None) -> View:
        with self.ctx.unchanging():
            return view(self.ctx, hasty, same_gear_as)

    def from_the_start(self) -> "Session":
        """The same game at its first decision."""
        brought = self.setup.company.luggage if self.setup.company else Luggage()
        again = Session.begin(self.setup, *self._rules_and_adventure(0, brought))
        again.editions = self.editions
        again.referee = self.referee
        again.upgrades = self.upgrades
        return again

    def follow(self, commands: list[str]) -> Iterator[Accepted]:
        """Play recorded commands, yielding after each."""
        self._upgrade_if_due()
        for number, line in enumerate(commands, 1):
            reply = self.play_again(line)
            if not isinstance(reply, Accepted):
                why = "session.cannot_replay_older" if self.upgrades else "session.cannot_replay"
                raise InputError(t(why, n=number, total=len(commands), command=line))
            self._upgrade_if_due()
            yield reply

    def play_again(self, line: str) -> Accepted | Rejected | None:
        """Sends a recorded command. Returns None if the line is not a command at all."""
        try:
            request = read_json(line)
        except ValueError:
            return None
        if not isinstance(request, dict):
            return None
        if request.get("do") == editions.VERB and request.get("edition") in range(len(self.editions)):
            return self._record(lambda: self._change_edition(int(request["edition"])))
        if request.get("do") == editions.MOVE_VERB and request.get("edition") in range(len(self.editions)):
            return self._record(
                partial(self._move, self.editions, request["edition"], str(request.get("name")))
            )
        return self.send(request)

    def _upgrade_if_due(self) -> None:
        for played, version in self.upgrades:
            if played == len(self.commands):
                migrations.upgrade(self.ctx, version)

    def matches(self, other: "Session") -> bool:
        """Whether two games are in the same state, as far as the format that this one began in records it."""
        if not self.upgrades:
            return self.ctx.state == other.ctx.state
        return migrations.outline(self.ctx.state) == migrations.outline(other.ctx.state)
