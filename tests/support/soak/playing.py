"""One random game, with the invariants checked round every request."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from crawler.engine import scene
from crawler.engine.game import Accepted, Rejected
from crawler.engine.model.context import Context
from crawler.engine.town.days import Stay
from crawler.session.session import Session
from tests.support.soak import choosing, games, invariants, plights
from tests.support.soak.games import Maker
from tests.support.soak.invariants import Broken
from tests.support.soak.ledger import Ledger, Request, kind_of
from tests.support.soak.quotes import Promise

ORIGINS = ("shipped", "generated", "shipped", "imported")
DOUBTFUL = 0.12
MEDDLING = 0.05
VISITS = 0.02
LEAPS = 0.02
LATE = 0.15
LOOKS = 0.02
CAMPAIGN = "campaign"
PLIGHT_EVERY = 100
"""Commands. A party in a plight soon dies or gets out of it, so it is put there again."""
LONGEST_STANDSTILL = 400
"""Commands in one fight's round, or in one string of questions."""


@dataclass
class Coverage:
    """Accepted commands, counted in several ways, and what else was tried."""

    tables: dict[str, Counter[str]] = field(default_factory=dict)

    def count(self, table: str, key: str) -> None:
        self.tables.setdefault(table, Counter())[key] += 1

    def add(self, other: "Coverage") -> None:
        for table, counts in other.tables.items():
            self.tables.setdefault(table, Counter()).update(counts)

    def __getitem__(self, table: str) -> Counter[str]:
        return self.tables.get(table, Counter())


def whereabouts(ctx: Context) -> str:
    if ctx.state.home:
        return "in town"
    return "on the road" if ctx.state.abroad or ctx.site.outdoors else "underground"


class Soak:
    """Sends requests to a game, and raises `Broken` at the first that breaks an invariant."""

    def __init__(self, session: Session) -> None:
        self.session, self.ctx = session, session.ctx
        self.coverage, self.ledger = Coverage(), Ledger(session.ctx)
        self.twin: Session | None = None
        """The same game, saved and loaded. It is sent the same commands."""
        self.request: Request = {}
        self.sound = 0
        """How many commands have passed every check."""
        self.inherited = len(session.commands)
        """How many commands were played before the soak took over."""
        self.standstill = 0
        self.mark = invariants.fingerprint(self.ctx)
        invariants.check_state(self.ctx)

    @property
    def mode(self) -> str:
        return self.ctx.state.pending.mode() if self.ctx.state.pending else "over"

    def send(self, request: Request, offered: bool = False) -> None:
        ctx, self.request, mode, clock = self.ctx, request, self.mode, self.ctx.state.clock
        answer = self.session.consider(request)
        invariants.check_words(answer)
        invariants.check_unchanged(ctx, self.mark, "looking at the options")
        where = whereabouts(ctx)
        promise = None if isinstance(answer, Rejected) else Promise(ctx, answer)
        with self.ledger.watching():
            reply = self.session.send(request)
        if isinstance(answer, Rejected) != isinstance(reply, Rejected):
            raise Broken("options", "asking and doing disagree")
        if not isinstance(reply, Rejected):
            self.ledger.note(request, answer.quote.detail, reply.events)
            self._check(reply, mode, clock)
            # With real dice, a command's time and price are spread over the rolls that it waits for.
            for kind in promise.check(reply.events) if mode != "dice" else ():
                self.coverage.count("quote", f"{kind} {where}")
        elif offered:
            raise Broken("options", f"an offered command is refused: {reply.code}")
        else:
            invariants.check_unchanged(ctx, self.mark, f"the refusal {reply.code}")
            self.coverage.count("refusal", reply.code)

    def _check(self, reply: Accepted, mode: str, clock: int) -> None:
        ctx, request = self.ctx, self.request
        invariants.check_clock(ctx, clock, reply.events)
        invariants.check_state(ctx)
        invariants.check_empty_handed(ctx)
        invariants.check_events(reply.events)
        # A stay in town presents its bill at the end.
        if self.mode != "dice" and not any(isinstance(step, Stay) for step in ctx.state.stack):
            invariants.check_conserved(self.ledger)
            self.ledger = Ledger(ctx)
        if self.twin:
            self.twin.send(request)
            invariants.check_same(self.session, self.twin, "in play")
        self.mark = invariants.fingerprint(ctx)
        invariants.check_way_on(ctx)
        waiting = ctx.state.clock == clock and self.mode not in invariants.WAYS_ON
        self.standstill = (self.standstill + 1) * waiting
        if self.standstill > LONGEST_STANDSTILL:
            raise Broken("dead end", f"time has stood still for {self.standstill} commands")
        self.sound += 1
        self.coverage.count("mode", mode)
        self.coverage.count("verb", request["do"])
        for event in reply.events:
            self.coverage.count("event", kind_of(event))

    def look(self, rng: random.Random) -> None:
        """All that a screen would ask for."""
        session, self.request = self.session, {}
        options = session.options(verbs=[rng.choice(session.verbs())])
        invariants.check_words([session.view(), rng.sample(options, min(5, len(options)))])
        if self.ctx.on_a_map:
            scene.scene(self.ctx)
            invariants.check_words(
                scene.describe(self.ctx, rng.choice([*self.ctx.monsters, self.ctx.actor]).at)
            )
        invariants.check_unchanged(self.ctx, self.mark, "looking")

    def save_and_load(self) -> None:
        self.request = {}
        self.twin = invariants.reloaded(self.session)
        self.coverage.count("check", "saved and loaded")


def choose_plights(number: int, rng: random.Random) -> list[str]:
    """Three games in seven are hard ones. Seven shares no factor with the other cycles."""
    if number % 7 < 4:
        return []
    some = rng.sample(list(plights.PLIGHTS), rng.randint(1, len(plights.PLIGHTS)))
    return [*some, "late"] if rng.random() < LATE else some


class Game:
    """Everything about it follows from the rule set, the seed and its number, unless `hard` names plights."""

    def __init__(
        self, maps: dict[str, dict[str, Maker]], rules: str, seed: int, number: int, hard: Sequence[str] = ()
    ) -> None:
        self.rng = rng = random.Random(f"{rules} {seed} {number}")
        self.hard = hard or choose_plights(number, rng)
        self.script: Iterator[Request] = iter(())
        self.script_due = 0
        self.origin = ORIGINS[number % len(ORIGINS)]
        self.name = rng.choice(list(maps[self.origin]))
        if "late" in self.hard or "on the road" in self.hard:
            self.origin, self.name = "shipped", CAMPAIGN
        session = games.start(maps[self.origin][self.name](), rules, rng, refereed=bool(self.hard))
        if "late" in self.hard:
            plights.play_until_late(session, rng)
        self.soak = Soak(session)
        self.temper = list(choosing.TEMPERS)[number % len(choosing.TEMPERS)]
        if "on the road" in self.hard:
            self.temper = "traveller"
        self.chooser = choosing.Chooser(rng, choosing.WEIGHTS | choosing.TEMPERS[self.temper])
        refereed = not self.soak.session.ironman
        self.roves = refereed and self.temper != "townsman" and rng.random() < 0.7
        self.meddles = refereed and rng.random() < 0.2

    def play(self, commands: int, saves: bool = True) -> None:
        soak, rng = self.soak, self.rng
        saving_at = rng.randrange(commands) if saves else commands
        while soak.sound < commands and not soak.session.over:
            if soak.sound == saving_at and not soak.twin:
                soak.save_and_load()
            elif soak.sound > saving_at + 10:
                soak.twin = None
            if rng.random() < LOOKS:
                soak.look(rng)
            played, soak.request = soak.sound, {}
            request, offered = self._next()
            soak.send(request, offered)
            if soak.sound > played:
                self._count()

    def _next(self) -> tuple[Request, bool]:
        ctx, rng = self.soak.ctx, self.rng
        # A plight waits for a fight or a question to end.
        if self.hard and self.soak.mode in invariants.WAYS_ON:
            if self.soak.sound >= self.script_due:
                self.script, self.script_due = self._plights(), self.soak.sound + PLIGHT_EVERY
            if request := next(self.script, None):
                return request, False
        if rng.random() < DOUBTFUL:
            return choosing.doubtful(ctx, self.chooser), False
        if self.meddles and rng.random() < MEDDLING:
            return choosing.meddling(ctx, rng), False
        if self.roves and self.soak.mode == "explore" and self.temper != "traveller":
            if rng.random() < LEAPS or not self.soak.sound:
                return choosing.somewhere_deep(ctx, rng), False
            if rng.random() < VISITS:
                return choosing.visitors(ctx, rng), False
        return self.chooser.legal(ctx), True

    def _plights(self) -> Iterator[Request]:
        for name, bring_about in plights.PLIGHTS.items():
            if name in self.hard:
                yield from bring_about(self.soak.ctx, self.rng)

    def _count(self) -> None:
        ctx, count = self.soak.ctx, self.soak.coverage.count
        count("map", f"{self.origin} {self.name}" if self.origin == "shipped" else self.origin)
        count("leader's level", str(ctx.leader.level))
        for name in plights.suffered(ctx):
            count("plight", name)
        if ctx.on_a_map:
            count(
                "level of the map",
                "open country" if ctx.site.outdoors else str(list(ctx.sites).index(ctx.site.id) + 1),
            )
