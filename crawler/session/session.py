"""One game being played: commands go in, and the journal and the log grow."""

import json
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field

from crawler.content.adventure import Adventure
from crawler.content.tuning import TableOption
from crawler.core.errors import InputError
from crawler.engine import game
from crawler.engine.context import Context
from crawler.engine.events import Event
from crawler.engine.game import Accepted, Option, Rejected, Request, Setup
from crawler.engine.state import Creature
from crawler.engine.view import View, view
from crawler.loading import assets
from crawler.loading.sifting import did_you_mean
from crawler.session import migrations

LOG_LENGTH = 2000


def table_options(rules_id: str) -> dict[str, TableOption]:
    return assets.tuning().options | assets.tables(rules_id).options


def choose_options(rules_id: str, chosen: Mapping[str, str]) -> dict[str, str]:
    known = table_options(rules_id)
    for name, value in chosen.items():
        if name not in known:
            raise InputError(
                f"there is no option {name!r}{did_you_mean(name, known)}; options: {', '.join(known)}"
            )
        if value not in known[name].values:
            raise InputError(f"{name} cannot be {value!r}: use {' or '.join(known[name].values)}")
    return {name: chosen.get(name, option.default) for name, option in known.items()}


def read_json(line: str) -> object:
    """Raises `ValueError`, also for half a surrogate pair, which JSON allows and no command can hold."""
    try:
        value = json.loads(line)
        json.dumps(value, ensure_ascii=False).encode()
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    return value


@dataclass
class Session:
    setup: Setup
    ctx: Context
    journal: list[str] = field(default_factory=list)
    """Every accepted command, as JSON."""
    log: list[Event] = field(default_factory=list)
    referee: bool = False
    """Secret rolls are shown."""
    upgrades: list[tuple[int, int]] = field(default_factory=list)
    """After how many commands it was brought up to date, and from which save format."""

    @classmethod
    def start(
        cls,
        adventure: Adventure,
        rules_id: str,
        seed: int,
        options: Mapping[str, str] | None = None,
        party: list[Creature] | None = None,
        loaded: dict[str, list[int]] | None = None,
    ) -> "Session":
        rules = assets.rule_set(rules_id, adventure)
        setup = Setup(
            seed, choose_options(rules_id, options or {}), party or rules.ready_party(), loaded or {}
        )
        ctx = game.begin(setup, rules, adventure)
        return cls(setup, ctx, log=list(ctx.events))

    @property
    def over(self) -> bool:
        return bool(self.ctx.state.ending)

    @property
    def ironman(self) -> bool:
        return self.ctx.state.options["ironman"] == "on"

    def send(self, request: Request) -> Accepted | Rejected:
        reply = game.submit(self.ctx, request)
        if isinstance(reply, Rejected):
            return reply
        self.journal.append(json.dumps(reply.command, separators=(",", ":")))
        self.log += reply.events
        del self.log[:-LOG_LENGTH]
        return Accepted(reply.command, self.shown(reply.events))

    def shown(self, events: list[Event]) -> list[Event]:
        return [event for event in events if self.referee or not event.secret]

    def consider(self, request: Request) -> Option | Rejected:
        return game.consider(self.ctx, request)

    def options(
        self, groups: Collection[str] = game.MAIN_GROUPS, verbs: Collection[str] = ()
    ) -> list[Option]:
        return game.options(self.ctx, groups, verbs)

    def beyond_our_means(self, verbs: Collection[str]) -> list[Option]:
        return game.beyond_our_means(self.ctx, verbs)

    def verbs(self) -> list[str]:
        return list(game.verbs(self.ctx))

    def view(self) -> View:
        return view(self.ctx)

    def rewound(self) -> "Session":
        """The same game at its first decision."""
        ctx = game.begin(self.setup, self.ctx.rules, self.ctx.adventure)
        return Session(self.setup, ctx, log=list(ctx.events), referee=self.referee, upgrades=self.upgrades)

    def follow(self, journal: list[str]) -> Iterator[Accepted]:
        """Play recorded commands, yielding after each."""
        self._upgrade_if_due()
        for number, line in enumerate(journal, 1):
            try:
                request = read_json(line)
            except ValueError:
                request = None
            reply = self.send(request) if isinstance(request, dict) else None
            if not isinstance(reply, Accepted):
                raise InputError(f"command {number} of {len(journal)} cannot be played again: {line}")
            self._upgrade_if_due()
            yield reply

    def _upgrade_if_due(self) -> None:
        for commands, version in self.upgrades:
            if commands == len(self.journal):
                migrations.upgrade(self.ctx, version)

    def matches(self, other: "Session") -> bool:
        """Of a game begun under an older format, only what that format recorded can be compared."""
        if not self.upgrades:
            return self.ctx.state == other.ctx.state
        return migrations.outline(self.ctx.state) == migrations.outline(other.ctx.state)
