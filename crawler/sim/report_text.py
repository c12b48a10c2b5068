"""A report in words."""

from collections.abc import Iterator, Mapping

from crawler.sim.pressure import Pressure
from crawler.sim.report import SimReport
from crawler.sim.settings import settings
from crawler.text.catalogue import clean, t

_LABEL_WIDTH = 22


def _row(name: str, figure: str) -> str:
    return f"{t(f'sim.row.{name}'):<{_LABEL_WIDTH}}{figure}"


def _share(report: SimReport, name: str) -> str:
    count = getattr(report, name)
    low, high = report.intervals[name]
    percent = f"{count / report.runs:.1%}"
    return _row(name, t("sim.share", n=count, share=percent, low=f"{low:.1%}", high=f"{high:.1%}"))


def _counts(title: str, counts: Mapping[str, int], most: int) -> Iterator[str]:
    if counts:
        yield ""
        yield title
    yield from (f"{count:>5}  {clean(name)}" for name, count in list(counts.items())[:most])
    if rest := sum(list(counts.values())[most:]):
        yield f"{rest:>5}  {t('sim.others')}"


def _pressure(found: Pressure) -> Iterator[str]:
    if not found.trips:
        return
    yield ""
    yield t("sim.pressure", n=found.trips)
    yield _row("way_out", t("sim.way_out", minutes=f"{found.way_out_minutes:.0f}"))
    for name in ("load_bit", "light_bit", "someone_down"):
        yield _row(name, t("sim.of_trips", share=f"{getattr(found, name):.0%}"))
    for name in ("doors_forced", "secrets_found", "traps_met", "hp_lost"):
        yield _row(name, t("sim.a_trip", mean=f"{getattr(found, name):.1f}"))
    if found.fights:
        rounds = f"{found.rounds_a_fight:g}"
        quick = f"{found.over_in_round_one:.0%}"
        yield _row("fights", t("sim.fights", n=found.fights, rounds=rounds, share=quick))


def figures(report: SimReport) -> Iterator[str]:
    yield t(
        f"sim.heading_{report.until}",
        title=report.title,
        bot=t("sim.without", bot=report.bot, habit=report.without) if report.without else report.bot,
        rules=report.rules,
        n=report.runs,
        seed=report.seed,
    )
    yield ""
    yield from (_share(report, name) for name in ("wipes", "runs_with_a_death", "wins"))
    yield from (_row(name, str(getattr(report, name))) for name in ("gave_up", "capped", "stuck", "crashes"))
    haul = report.xp_a_trip
    yield _row("xp", t("sim.nobody_home") if haul is None else t("sim.xp", xp=f"{haul:,.0f}"))
    yield _row("xp_a_day", f"{report.xp_a_day:,.0f}")
    trips = report.trips_to_level_2
    promotion = t("sim.promotion", trips=f"{trips:g}", n=report.reached_level_2) if trips else t("sim.never")
    yield _row("promotion", promotion)
    if report.dungeons:
        yield _row("tour", t("sim.tour", n=f"{report.dungeons:.1f}", level=f"{report.top_level:g}"))
    yield _row("work", t("sim.work", trips=f"{report.trips:,}", commands=f"{report.commands:,}"))
    yield from _pressure(report.pressure)
    yield from _counts(t("sim.endings"), report.endings, len(report.endings))
    yield from _counts(t("sim.causes"), report.causes, settings().limits.causes)


def unreached(report: SimReport, levels: Mapping[str, str]) -> Iterator[str]:
    """`levels` gives each level's heading."""
    missed = report.rooms_never_reached
    yield t("sim.unreached", n=len(missed), of=report.rooms) if missed else t("sim.all_reached")
    for level, heading in levels.items():
        if names := [room.name for room in missed if room.level == level]:
            yield t("sim.rooms", level=heading, rooms=", ".join(names))


def lacked(report: SimReport) -> Iterator[str]:
    if report.lacked:
        yield ""
        yield t("sim.lacked", n=report.runs - report.wins)
    for lack in report.lacked:
        what = t("sim.lack", ending=lack.ending, what=lack.what) if lack.ending else lack.what
        yield f"{lack.runs:>5}  {what}"


def faults(report: SimReport) -> Iterator[str]:
    for fault in report.faults:
        why = t(f"sim.why.{fault.why}") if fault.end == "stuck" else fault.why
        saved = t("sim.saved", path=fault.save) if fault.save else ""
        yield t(f"sim.{fault.end}", seed=fault.seed, why=why, saved=saved)
