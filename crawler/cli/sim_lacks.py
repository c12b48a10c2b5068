"""What the runs that reached no ending lacked. It joins the bots' games to the checker's reasoning."""

from collections import Counter
from collections.abc import Iterable

from crawler.authoring.checking import facts
from crawler.authoring.checking.endings import Endings
from crawler.authoring.checking.solver import Fact
from crawler.content.adventure import Adventure
from crawler.sim.progress import Progress
from crawler.sim.report import ReportedLack
from crawler.sim.run import BotRun
from crawler.text.catalogue import t


def lacks_of(adventure: Adventure, runs: Iterable[BotRun]) -> list[ReportedLack]:
    """By ending, with the commonest first."""
    unfinished = [run for run in runs if not run.endings]
    if not unfinished:
        return []
    endings = Endings(adventure)
    counts = Counter(lack for run in unfinished for lack in endings.lacks(_as_facts(run.progress)))
    if not counts:
        return [ReportedLack("", t("sim.no_ending"), len(unfinished))]
    found = [ReportedLack(lack.ending, lack.what, count) for lack, count in counts.items()]
    return sorted(found, key=lambda lack: (lack.ending, -lack.runs, lack.what))


def _as_facts(progress: Progress) -> set[Fact]:
    return {
        *map(facts.flag, progress.flags),
        *(facts.counter(name, value, value) for name, value in progress.counts),
        *map(facts.item, progress.items),
        *map(facts.visited, progress.levels),
        *(facts.near(*place) for place in progress.places),
        *(facts.stepped_on(*place) for place in progress.places),
    }
