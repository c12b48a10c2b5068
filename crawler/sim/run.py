"""One game played by one bot, watched from the referee's side of the screen."""

import json
import traceback
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from crawler.content.adventure import Adventure
from crawler.core.geometry import Pos
from crawler.engine.model.company import Company
from crawler.engine.model.context import Context
from crawler.engine.model.events import EventType
from crawler.engine.model.state import State
from crawler.session.session import Session
from crawler.sim import touring
from crawler.sim.bots import make_bot
from crawler.sim.pressure import TripRecord, TripWatcher
from crawler.sim.progress import Progress
from crawler.sim.seat import BotSeat
from crawler.sim.settings import settings
from crawler.sim.stuck import StuckDetector
from crawler.sim.touring import Tour
from crawler.text.catalogue import words

RunEnd = Literal["home", "won", "wiped", "gave_up", "capped", "stuck", "crashed"]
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
    without: str = ""
    """The good habit that the bot lacks."""
    level: int | None = None
    company: Company | None = None
    tour: Tour | None = None
    """The generated dungeons to go on to, when the bot has done with the adventure."""

    def start(self, seed: int) -> Session:
        return Session.start(
            self.adventure, self.rules, seed, self.options, level=self.level, company=self.company
        )


class MemberDeath(NamedTuple):
    cause: str
    level: str
    at: Pos | None
    """None in town and in open country."""


@dataclass
class BotRun:
    seed: int
    end: RunEnd = "capped"
    began: bool = False
    commands: int = 0
    trips: int = 0
    wipes: int = 0
    deaths: list[MemberDeath] = field(default_factory=list)
    xp: list[int] = field(default_factory=list)
    """Banked by each trip that came home."""
    seconds: int = 0
    """Of the game's clock, days in town included."""
    trip_records: list[TripRecord] = field(default_factory=list)
    trips_to_level_2: int = 0
    """0 if no member got there."""
    top_level: int = 1
    company_level: int = 1
    """The mean of its members', when it was last at home."""
    endings: list[str] = field(default_factory=list)
    rooms: set[RoomId] = field(default_factory=set)
    progress: Progress = field(default_factory=Progress)
    rules_met: set[str] = field(default_factory=set)
    fault: str = ""
    """The error if it crashed, or a key under `sim.why` if it stuck."""
    recorded_commands: list[str] = field(default_factory=list)
    """Kept only if it crashed or stuck."""
    crashing_command: str = ""
    recorded_editions: list[Adventure] = field(default_factory=list)
    dungeons: int = 0
    """How many generated ones it went on to."""
    trips_before: int = 0
    """Those made before the present adventure."""


def _left_behind(state: State) -> list[State]:
    return [left.state for left in state.elsewhere.values()]


def _record_step(run: BotRun, ctx: Context, counted_deaths: set[int]) -> None:
    """Adds what the last command brought to the record of the run."""
    state = ctx.state
    for event in ctx.events:
        run.rules_met.add(event.rule)
        run.rules_met.update(roll.check.rule for roll in event.rolls)
        if event.type is EventType.CAME_HOME and state.tally:
            run.xp.append(state.tally.treasure + state.tally.foes + state.tally.deeds)
        if event.type is EventType.PARTY_WIPED:
            run.wipes += 1
    for who in (*state.party, *state.fallen):
        is_conjured = who.service and who.service.spell
        if who.death and who.id not in counted_deaths and not is_conjured:
            counted_deaths.add(who.id)
            at = None if who.death.buried or state.elsewhere else who.at
            run.deaths.append(MemberDeath(words(who.death.cause), who.site, at))
    run.progress.note_holdings(ctx)
    run.trips = state.expeditions
    run.endings = [ending for each in (*_left_behind(state), state) for ending in each.endings]
    run.top_level = max(run.top_level, *(who.level for who in state.party))
    if state.home and ctx.adventurers:
        run.company_level = touring.company_level(ctx)
    if run.top_level > 1 and not run.trips_to_level_2:
        run.trips_to_level_2 = state.expeditions


def _watch_trip(run: BotRun, watcher: TripWatcher | None, ctx: Context, seat: BotSeat) -> TripWatcher | None:
    """Follows the trip under way, and records it when it ends. Returns the watcher for the next command."""
    state = ctx.state
    is_away = not (state.home or state.wiped or state.ending)
    if is_away and not watcher:
        watcher = TripWatcher(ctx)
    if watcher:
        watcher.observe(ctx, seat)
        if not is_away:
            run.progress.note_places(ctx)
            run.trip_records.append(watcher.finish(ctx))
            return None
    return watcher


def _how_it_ended(spec: RunSpec, run: BotRun, ctx: Context) -> RunEnd | None:
    state = ctx.state
    if spec.until == "expedition" and (state.wiped or state.home):
        return "wiped" if state.wiped else "home"
    if spec.tour and spec.tour.goal and (state.wiped or run.company_level >= spec.tour.goal):
        return "wiped" if state.wiped else "won"
    if _has_further_to_go(spec, run) and not state.ending:
        return None
    if spec.until == "end" and state.endings:
        return "won"
    if state.ending:
        return "wiped" if state.ending == "wiped" else "gave_up"
    return "capped" if state.home and run.trips - run.trips_before >= spec.trips else None


def _has_further_to_go(spec: RunSpec, run: BotRun) -> bool:
    return spec.tour is not None and run.dungeons < spec.tour.dungeons


def _is_time_to_move_on(spec: RunSpec, run: BotRun, ctx: Context, seat: BotSeat) -> bool:
    is_done_here = seat.wants_to_retire or ctx.state.endings or run.trips - run.trips_before >= spec.trips
    return bool(is_done_here) and ctx.state.home and _has_further_to_go(spec, run)


def _play_to_the_end(spec: RunSpec, run: BotRun, session: Session, seat: BotSeat) -> RunEnd:
    limits = settings().limits
    bot = make_bot(spec.bot, seat, run.seed, spec.without)
    aimless = spec.bot == "random"
    most_aimless_commands = limits.random_commands if spec.until == "end" else limits.random_commands_a_trip
    detector = StuckDetector(aimless=aimless)
    counted_deaths: set[int] = set()
    commands_before_trip = 0
    began = session.ctx.state.clock
    watcher = None
    while not run.fault:
        if session.ctx.state.expeditions != run.trips:
            commands_before_trip = run.commands
        _record_step(run, session.ctx, counted_deaths)
        run.seconds = session.ctx.state.clock - began
        watcher = _watch_trip(run, watcher, session.ctx, seat)
        end = _how_it_ended(spec, run, session.ctx)
        if not end and aimless and run.commands >= most_aimless_commands:
            end = "capped"
        if end:
            if watcher:
                run.trip_records.append(watcher.finish(session.ctx))
            return end
        seat.may_retire = not _has_further_to_go(spec, run)
        if spec.tour and _is_time_to_move_on(spec, run, session.ctx, seat):
            if not touring.move_on(session, spec.tour, run.seed):
                return "gave_up"
            run.dungeons += 1
            run.trips_before = run.trips
            seat.take_in_a_new_place()
            bot = make_bot(spec.bot, seat, run.seed, spec.without)
            detector = StuckDetector(aimless=aimless)
        elif run.commands - commands_before_trip >= limits.commands_a_trip:
            run.fault = "endless"
        elif not bot.act():
            run.fault = "" if seat.wants_to_retire else "no_command"
        else:
            run.commands += 1
            if detector.is_stuck(session):
                run.fault = "no_progress"
    return "stuck"


def play(spec: RunSpec, seed: int) -> BotRun:
    """Plays one game. A crash is recorded in the run, and not raised."""
    run = BotRun(seed)
    session = None
    seat = None
    try:
        session = spec.start(seed)
        seat = BotSeat(session)
        run.end = _play_to_the_end(spec, run, session, seat)
    except Exception as error:
        frame = traceback.extract_tb(error.__traceback__)[-1]
        run.end = "crashed"
        run.fault = f"{error!r} in {frame.name}, {frame.filename}:{frame.lineno}"
        if seat and seat.sending:
            run.crashing_command = json.dumps(seat.sending)
    run.rules_met.discard("")
    if session:
        run.began = True
        run.progress.note_places(session.ctx)
        if run.fault:
            run.recorded_commands = session.commands
            run.recorded_editions = session.editions
        first = next(iter(_left_behind(session.ctx.state)), session.ctx.state)
        for level, here in first.sites.items():
            run.rooms.update((level, at) for at, deeds in here.done.items() if "described" in deeds)
    return run


def replay_to_fault(spec: RunSpec, run: BotRun) -> Session:
    """The game as it stood before it went wrong. Its history ends with the command that it crashed on."""
    session = spec.start(run.seed)
    session.editions = run.recorded_editions
    for _ in session.follow(run.recorded_commands):
        pass
    if run.crashing_command:
        session.commands.append(run.crashing_command)
    return session
