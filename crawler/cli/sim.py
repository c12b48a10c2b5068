"""Have bots play an adventure many times, and report how they fared."""

import argparse
import sys
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.cli import flags, output, starting
from crawler.core.errors import InputError
from crawler.session.launch import Launch
from crawler.text.catalogue import t

if TYPE_CHECKING:
    from crawler.sim.report import SimReport
    from crawler.sim.run import BotRun, RunSpec
    from crawler.sim.touring import Tour

MOST_RUNS = 1_000_000
MOST_JOBS = 256
MOST_DUNGEONS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_adventure(parser)
    parser.add_argument(
        "--bot", choices=("careful", "reckless", "random"), default="careful", help="(default: careful)"
    )
    parser.add_argument(
        "--without",
        choices=("light", "load", "search", "traps", "orders"),
        default="",
        help="the careful bot, less one good habit",
    )
    count = flags.whole_number(1, MOST_RUNS)
    parser.add_argument("--runs", type=count, default=100, metavar="N", help="how many games (default: 100)")
    flags.add_rules(parser)
    flags.add_seed(parser, "the first run's seed; the rest count up from it (default: 1)")
    parser.add_argument(
        "--until",
        choices=("expedition", "end"),
        default="expedition",
        help="the first trip (the default), or on through deaths to an ending",
    )
    parser.add_argument("--trips", type=count, metavar="N", help="with --until end, stop after so many trips")
    parser.add_argument(
        "--jobs", type=flags.whole_number(1, MOST_JOBS), metavar="N", help="processes (default: one a core)"
    )
    parser.add_argument(
        "--dungeons",
        type=flags.whole_number(1, MOST_DUNGEONS),
        metavar="N",
        help="after ADVENTURE, take the company on through so many generated dungeons; implies --until end",
    )
    flags.add_party(parser)
    flags.add_options(parser)
    flags.add_packs(parser)
    parser.add_argument(
        "--save-dir", type=Path, metavar="DIR", help="where games that crash or stick are saved"
    )
    parser.add_argument("--json", action="store_true", help="print the report as JSON")


def run(args: argparse.Namespace) -> None:
    import msgspec

    from crawler.cli.sim_lacks import lacks_of
    from crawler.sim import report
    from crawler.sim.run import RunSpec
    from crawler.sim.settings import settings

    if args.dungeons:
        args.until = "end"
    if args.trips and args.until != "end":
        args.parser.error(t("cli.trips_without_end"))
    if args.without and args.bot != "careful":
        args.parser.error(t("sim.without_needs_careful"))
    seed = 1 if args.seed is None else args.seed
    if seed + args.runs - 1 > flags.LARGEST_SEED:
        args.parser.error(t("cli.seed_too_large", n=flags.LARGEST_SEED))
    launch = Launch(
        args.adventure,
        args.rules,
        seed,
        dict(args.option),
        args.pack,
        party_file=args.party,
        level=args.level,
    )
    starting.stock_if_foreign(launch)
    output.load(launch.check)
    trips = args.trips or settings().limits.trips
    adventure = output.load(launch.read_adventure)
    spec = RunSpec(adventure, launch.rules_id(), launch.options, args.bot, args.until, trips, args.without)
    spec = spec._replace(level=args.level, company=launch.read_company(adventure), tour=_tour(args))
    runs = _play(spec, range(seed, seed + args.runs), args.jobs)
    found = report.summarise(spec, seed, runs)
    if args.until == "end" and not args.dungeons:
        found.lacked = lacks_of(adventure, runs)
    _save_faults(spec, runs, found, args.save_dir or launch.save_dir / "sim")
    if args.json:
        print(msgspec.json.format(msgspec.json.encode(found), indent=1).decode())
    else:
        _show(spec, found)


def _tour(args: argparse.Namespace) -> "Tour | None":
    if not args.dungeons:
        return None
    from crawler.authoring.generating import generate
    from crawler.loading import adventures
    from crawler.sim.touring import Tour

    return Tour(args.dungeons, partial(generate, extra=adventures.load_packs(args.pack)))


def _play(spec: "RunSpec", seeds: range, jobs: int | None) -> "list[BotRun]":
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from crawler.sim import batch

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    with bar, closing(batch.play_all(spec, seeds, jobs or batch.cores())) as runs:
        return list(bar.track(runs, len(seeds), description=t("sim.playing", bot=spec.bot)))


def _save_faults(spec: "RunSpec", runs: "list[BotRun]", found: "SimReport", folder: Path) -> None:
    """Saves the first few games that crashed or stuck. A failure to save does not stop the report."""
    from crawler.session import save_files, saving
    from crawler.session.session import id_from_setup
    from crawler.sim.run import replay_to_fault
    from crawler.sim.settings import settings

    by_seed = {run.seed: run for run in runs}
    replayable = [fault for fault in found.faults if by_seed[fault.seed].began]
    for fault in replayable[: settings().limits.saves]:
        path = folder / f"{fault.end}-{spec.bot}-{spec.rules}-{fault.seed}.toml"
        try:
            session = replay_to_fault(spec, by_seed[fault.seed])
            session.id = id_from_setup(session)
            if not saving.may_replace(session, path):
                path = save_files.free_kept_path(path)
            saving.save(session, path)
            fault.save = str(path)
        except InputError as why:
            output.warn(str(why))


def _show(spec: "RunSpec", found: "SimReport") -> None:
    from rich.console import Console

    from crawler.authoring.drawing import death_map, plan, terminal
    from crawler.cli.preview import tiles_for
    from crawler.sim import report_text
    from crawler.sim.settings import settings
    from crawler.world.level_reading import build_sites

    console = Console()
    sites = build_sites(spec.adventure)
    print(*report_text.figures(found), "", sep="\n", flush=True)
    plans = []
    deadliest = found.deadliest_rooms[: settings().limits.deadliest_rooms]
    for level, site in sites.items():
        marked = []
        for room in deadliest:
            if room.level == level:
                name = room.name or t("sim.passage", x=room.at[0], y=room.at[1])
                marked.append((room.at, room.deaths, t("sim.toll", name=name, n=room.deaths)))
        if marked:
            plans.append(death_map.plan(site, marked))
    if plans:
        terminal.show(console, t("sim.deadliest"), plans, tiles_for(console))
        print()
    headings = {level: plan.level_heading(site) for level, site in sites.items()}
    for line in report_text.unreached(found, headings):
        console.print(line, markup=False, highlight=False, emoji=False)
    for line in (*report_text.lacked(found), *report_text.faults(found)):
        print(line)
