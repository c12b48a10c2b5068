"""One game played by one bot, watched from the referee's side of the screen."""

import json
import traceback
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from crawler.content.adventure import Adventure
from crawler.core.geometry import Pos
from crawler.engine.model.context import Context
from crawler.session.session import Session
from crawler.sim.bots import make_bot
from crawler.sim.seat import BotSeat
from crawler.sim.settings import settings
from crawler.text.catalogue import words
from crawler.world import terrain

End = Literal["home", "won", "wiped", "gave_up", "capped", "stuck", "crashed"]
RoomId = tuple[str, Pos]
"""A level's id, and the cell that holds the room's key."""


class RunSpec(NamedTuple):
    """All that the runs of a batch have in common."""

    adventure: Adventure
    rules: str
    options: dict[str, str]
    bot: str
    until: str
    trips: int


class MemberDeath(NamedTuple):
    cause: str
    level: str
    at: Pos | None
    """None in town and in open country."""


@dataclass
class BotRun:
    seed: int
    end: End = "capped"
    began: bool = False
    commands: int = 0
    trips: int = 0
    wipes: int = 0
    deaths: list[MemberDeath] = field(default_factory=list)
    xp: list[int] = field(default_factory=list)
    """Banked by each trip that came home."""
    second_level: int = 0
    """The trip after which a member first had it."""
    top_level: int = 1
    endings: list[str] = field(default_factory=list)
    rooms: set[RoomId] = field(default_factory=set)
    rules: set[str] = field(default_factory=set)
    fault: str = ""
    journal: list[str] = field(default_factory=list)
    """Kept only if it crashed or stuck."""
    fatal: str = ""
    """The command that the game crashed on."""


class StuckDetector:
    """Tells a stuck game from a slow one."""

    def __init__(self) -> None:
        self.marks: set[object] = set()
        self.idle = 0
        self.clock = -1
        self.repeats: Counter[object] = Counter()

    def is_stuck(self, session: Session, aimless: bool) -> bool:
        """Progress is any new mix of ground seen, deeds done, wounds, goods and trips made.

        A bot that is `aimless` cannot be expected to make any, so for it the clock counts too.
        """
        state = session.ctx.state
        if state.clock != self.clock:
            self.clock = state.clock
            self.repeats = Counter()
        chart = state.charts[state.site]
        here = state.sites[state.site]
        mark = (
            state.site,
            state.expeditions,
            state.home,
            sum(row.count(terrain.UNKNOWN) for row in chart.seen) if not chart.fading else None,
            hash(tuple(chart.searched)),
            len(here.done),
            len(state.flags),
            sum(who.hp for who in (*state.party, *state.monsters)),
            sum(len(who.items) for who in state.party),
            state.bank,
            state.clock if aimless else None,
        )
        self.idle = self.idle + 1 if mark in self.marks else 0
        self.marks.add(mark)
        self.repeats[deed := (session.journal[-1], mark, session.ctx.actor.id, session.ctx.actor.at)] += 1
        limits = settings().limits
        return self.idle >= limits.idle_commands or (not aimless and self.repeats[deed] >= limits.repeats)


def _record_step(run: BotRun, ctx: Context, counted_deaths: set[int]) -> None:
    state = ctx.state
    for event in ctx.events:
        run.rules.update((event.rule, *(roll.check.rule for roll in event.rolls)))
        if event.phrase.key == "event.home.tally" and state.tally:
            run.xp.append(state.tally.treasure + state.tally.foes)
        run.wipes += event.phrase.key == "event.end.wiped"
    for who in (*state.party, *state.fallen):
        conjured = who.service and who.service.spell
        if who.death and who.id not in counted_deaths and not conjured:
            counted_deaths.add(who.id)
            run.deaths.append(
                MemberDeath(words(who.death.cause), who.site, None if who.death.buried else who.at)
            )
    run.trips = state.expeditions
    run.endings = list(state.endings)
    run.top_level = max(run.top_level, *(who.level for who in state.party))
    if run.top_level > 1 and not run.second_level:
        run.second_level = state.expeditions


def _how_it_ended(spec: RunSpec, run: BotRun, ctx: Context) -> End | None:
    state = ctx.state
    if spec.until == "expedition" and (state.wiped or state.home):
        return "wiped" if state.wiped else "home"
    if spec.until == "end" and state.endings:
        return "won"
    if state.ending:
        return "wiped" if state.ending == "wiped" else "gave_up"
    return "capped" if state.home and run.trips >= spec.trips else None


def _play(spec: RunSpec, run: BotRun, session: Session, seat: BotSeat) -> End:
    bot = make_bot(spec.bot, seat, run.seed)
    detector = StuckDetector()
    limits = settings().limits
    aimless = spec.bot == "random"
    counted_deaths = set[int]()
    trip_began = 0
    most = limits.random_commands if spec.until == "end" else limits.random_commands_a_trip
    while True:
        trips = run.trips
        _record_step(run, session.ctx, counted_deaths)
        trip_began = run.commands if run.trips != trips else trip_began
        if end := _how_it_ended(spec, run, session.ctx):
            return end
        if aimless and run.commands >= most:
            return "capped"
        if run.commands - trip_began >= limits.commands_a_trip:
            run.fault = "endless"
        elif not bot.act():
            run.fault = "no_command"
        else:
            run.commands += 1
            run.fault = "no_progress" if detector.is_stuck(session, aimless) else ""
        if run.fault:
            return "stuck"


def play(spec: RunSpec, seed: int) -> BotRun:
    run = BotRun(seed)
    session = None
    seat = None
    try:
        session = Session.start(spec.adventure, spec.rules, seed, spec.options)
        run.end = _play(spec, run, session, seat := BotSeat(session))
    except Exception as fault:
        frame = traceback.extract_tb(fault.__traceback__)[-1]
        run.end, run.fault = "crashed", f"{fault!r} in {frame.name}, {frame.filename}:{frame.lineno}"
        run.fatal = json.dumps(seat.sending) if seat and seat.sending else ""
    run.rules.discard("")
    if session:
        ctx = session.ctx
        run.began = True
        run.journal = session.journal if run.fault else []
        for level, here in ctx.state.sites.items():
            run.rooms.update((level, at) for at, deeds in here.done.items() if "described" in deeds)
    return run


def replay_to_fault(spec: RunSpec, run: BotRun) -> Session:
    """The game as it stood before it went wrong. Its history ends with the command that it crashed on."""
    session = Session.start(spec.adventure, spec.rules, run.seed, spec.options)
    for _ in session.follow(run.journal):
        pass
    session.journal += [run.fatal] * bool(run.fatal)
    return session
