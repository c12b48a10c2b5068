"""What a batch of runs adds up to."""

from collections import Counter
from collections.abc import Iterable
from math import sqrt
from statistics import NormalDist, mean, median

from msgspec import Struct

from crawler.core.clock import DAY
from crawler.core.geometry import Pos, neighbours
from crawler.sim import pressure
from crawler.sim.run import BotRun, RoomId, RunSpec
from crawler.world.level import Site
from crawler.world.level_reading import build_sites

_Z = NormalDist().inv_cdf(0.975)
_FAULTY_ENDS = ("stuck", "crashed")


class ReportedRoom(Struct):
    level: str
    name: str
    """Blank for a cell of a passage."""
    at: Pos
    deaths: int = 0


class ReportedLack(Struct):
    ending: str
    """Blank if the adventure has none."""
    what: str
    runs: int


class FailedRun(Struct):
    seed: int
    end: str
    why: str
    save: str = ""


class SimReport(Struct, kw_only=True):
    """As `--json` prints it."""

    title: str
    bot: str
    without: str
    rules: str
    until: str
    seed: int
    runs: int
    wipes: int
    """Runs with at least one."""
    runs_with_a_death: int
    wins: int
    stuck: int
    crashes: int
    capped: int
    gave_up: int
    commands: int
    intervals: dict[str, tuple[float, float]]
    deaths: int
    causes: dict[str, int]
    endings: dict[str, int]
    trips: int
    xp_a_trip: float | None
    """Of the trips that came home."""
    xp_a_day: float
    """Over every run's whole time, counting a part of a day as a day."""
    pressure: pressure.Pressure
    reached_level_2: int
    trips_to_level_2: float | None
    """The median, over the runs that reached it."""
    top_level: float
    dungeons: float = 0
    """The mean number of generated ones that a run went on to."""
    deadliest_rooms: list[ReportedRoom]
    rooms: int
    rooms_never_reached: list[ReportedRoom]
    lacked: list[ReportedLack] = []
    """Of whole games that reached no ending."""
    faults: list[FailedRun]
    rules_met: list[str]


def wilson_interval(hits: int, tries: int) -> tuple[float, float]:
    """The 95% interval for a share. Unlike the usual one, it is sound near 0 and 1."""
    share = hits / tries
    correction = _Z**2 / tries
    centre = share + correction / 2
    margin = _Z * sqrt((share * (1 - share) + correction / 4) / tries)
    low = max(0.0, (centre - margin) / (1 + correction))
    high = (centre + margin) / (1 + correction)
    return round(low, 4), round(high, 4)


def _commonest_first(names: Iterable[str]) -> dict[str, int]:
    return dict(sorted(Counter(names).items(), key=lambda entry: (-entry[1], entry[0])))


def _room(site: Site, at: Pos, deaths: int = 0) -> ReportedRoom:
    room = site.room(at)
    return ReportedRoom(site.id, room.name if room else "", at, deaths)


def _room_of_death(site: Site, at: Pos) -> Pos:
    """The cell with the room's key. A doorway counts for the room beside it, and a passage for itself."""
    return next((site.rooms[cell] for cell in (at, *neighbours(at)) if cell in site.rooms), at)


def _deadliest(sites: dict[str, Site], runs: list[BotRun]) -> list[ReportedRoom]:
    deaths_by_room: Counter[RoomId] = Counter()
    for run in runs:
        for death in run.deaths:
            if death.at and death.level in sites:
                deaths_by_room[death.level, _room_of_death(sites[death.level], death.at)] += 1
    ranked = sorted(deaths_by_room.items(), key=lambda entry: (-entry[1], entry[0]))
    return [_room(sites[level], at, deaths) for (level, at), deaths in ranked]


def summarise(spec: RunSpec, first_seed: int, played: Iterable[BotRun]) -> SimReport:
    runs = sorted(played, key=lambda run: run.seed)
    sites = build_sites(spec.adventure)
    ends = Counter(run.end for run in runs)
    shares = {
        "wipes": sum(1 for run in runs if run.wipes),
        "runs_with_a_death": sum(1 for run in runs if run.deaths),
        "wins": sum(1 for run in runs if run.endings),
    }
    hauls = [xp for run in runs for xp in run.xp]
    days = sum(run.seconds // DAY + 1 for run in runs)
    promotions = [run.trips_to_level_2 for run in runs if run.trips_to_level_2]
    rooms = [(site, at) for site in sites.values() for at in dict.fromkeys(site.rooms.values())]
    reached = set().union(*(run.rooms for run in runs))
    return SimReport(
        title=spec.adventure.title,
        bot=spec.bot,
        without=spec.without,
        rules=spec.rules,
        until=spec.until,
        seed=first_seed,
        runs=len(runs),
        wipes=shares["wipes"],
        runs_with_a_death=shares["runs_with_a_death"],
        wins=shares["wins"],
        stuck=ends["stuck"],
        crashes=ends["crashed"],
        capped=ends["capped"],
        gave_up=ends["gave_up"],
        commands=sum(run.commands for run in runs),
        intervals={name: wilson_interval(count, len(runs)) for name, count in shares.items()},
        deaths=sum(len(run.deaths) for run in runs),
        causes=_commonest_first(death.cause for run in runs for death in run.deaths),
        endings=_commonest_first(ending for run in runs for ending in run.endings),
        trips=sum(run.trips for run in runs),
        xp_a_trip=round(mean(hauls), 1) if hauls else None,
        xp_a_day=round(sum(hauls) / days, 1),
        pressure=pressure.summarise([trip for run in runs for trip in run.trip_records]),
        reached_level_2=len(promotions),
        trips_to_level_2=median(promotions) if promotions else None,
        top_level=median(run.top_level for run in runs),
        dungeons=mean(run.dungeons for run in runs),
        deadliest_rooms=_deadliest(sites, runs),
        rooms=len(rooms),
        rooms_never_reached=[_room(site, at) for site, at in rooms if (site.id, at) not in reached],
        faults=[FailedRun(run.seed, run.end, run.fault) for run in runs if run.end in _FAULTY_ENDS],
        rules_met=sorted(set().union(*(run.rules_met for run in runs))),
    )
