"""Make small wrong changes to the rules, one at a time, and list those that no test of play notices.

python benchmarks/mutations.py --sample 400 --seed 1 > report.txt
python benchmarks/mutations.py --again report.txt [TEST ...]

It needs the `mutations` extra and a system with `fork`. The tests are run once in a temporary copy of the
project, to learn what each reaches. Then each mutant gets a forked process, and the tests that reach it.
Every limit is in seconds of CPU, so that a busy machine gives the same verdicts.
"""

import argparse
import contextlib
import gc
import inspect
import io
import os
import pickle
import re
import shutil
import signal
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import pytest
from _pytest.runner import runtestprotocol
from mutants import Mutant, NumberMutant, code_mutants, number_mutants, short_digest, watch_statements

ROOT = Path(__file__).resolve().parent.parent


class Area(NamedTuple):
    share: float
    """Of the sample."""
    patterns: list[str]


AREAS = {
    "light": Area(0.1, ["crawler/engine/map/lighting*.py", "crawler/engine/map/torches.py"]),
    "load": Area(0.1, ["crawler/engine/items/encumbrance.py", "crawler/rules/*/characters/encumbrance.py"]),
    "doors": Area(0.1, ["crawler/engine/dungeon/door*.py"]),
    "search": Area(0.1, ["crawler/engine/dungeon/search*.py", "crawler/engine/dungeon/secrets.py"]),
    "traps": Area(0.1, ["crawler/engine/dungeon/trap*.py"]),
    "lotfp": Area(0.175, ["crawler/rules/lotfp/**/*.py"]),
    "d12": Area(0.175, ["crawler/rules/d12/**/*.py"]),
    "numbers": Area(0.15, ["assets/rules/*/*.toml", "assets/tuning.toml", "assets/things/gear.toml"]),
}
TESTS_OF_PLAY = ["tests/rules", "tests/engine"]
# These read the rulebook or the manual, or play at random and so can fail by a mere change of luck.
LEFT_OUT = ["*/test_lesson_files.py", "*/test_rulings.py", "*/test_random_play.py", "*/test_whole_fights.py"]
SLOW_SECONDS = 1
"""A test that takes longer unchanged is not used."""
HUNG_SECONDS = 5
VERDICTS = ("killed", "hung", "survived", "unreached")


class Trial(NamedTuple):
    """What a test did with nothing changed."""

    test: int
    seconds: float
    reached: set[str]


class OutOfTime(BaseException):
    """Not an `Exception`, which the game would catch as a fault of its own."""


def all_mutants() -> dict[str, list[Mutant]]:
    """By area. A file belongs to the first area that names it."""
    areas: dict[Path, str] = {}
    for name, area in AREAS.items():
        for pattern in area.patterns:
            for path in sorted(Path().glob(pattern)):
                areas.setdefault(path, name)
    found: dict[str, list[Mutant]] = {name: [] for name in AREAS}
    for path, name in areas.items():
        found[name] += code_mutants(path) if path.suffix == ".py" else number_mutants(path)
    return found


def choose(mutants: list[Mutant], share: float, arguments: argparse.Namespace) -> list[Mutant]:
    if arguments.again:
        return [mutant for mutant in mutants if mutant.name in arguments.again]
    # Sorting by digest keeps most of a sample the same when the code is edited.
    shuffled = sorted(mutants, key=lambda mutant: short_digest(arguments.seed, mutant.name))
    return shuffled[: round(arguments.sample * share)]


def in_fork(work: Callable[[], Any]) -> Any:
    """The result of work whose changes to the game must not last."""
    reading, writing = os.pipe()
    child = os.fork()
    if not child:
        try:
            with os.fdopen(writing, "wb") as pipe:
                pickle.dump(work(), pipe)
        except BaseException:
            sys.excepthook(*sys.exc_info())
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as pipe:
        result = pickle.load(pipe)
    os.waitpid(child, 0)
    return result


def run_test(test: pytest.Function, seconds: float) -> str:
    """Gives "passed", "failed" or "hung"."""
    alarms = []

    def interrupt(*_: object) -> None:
        alarms.append(test)
        raise OutOfTime

    signal.signal(signal.SIGPROF, interrupt)
    reports = []
    with contextlib.suppress(OutOfTime), contextlib.redirect_stderr(io.StringIO()):
        signal.setitimer(signal.ITIMER_PROF, seconds)
        reports = runtestprotocol(test, log=False)
        signal.setitimer(signal.ITIMER_PROF, 0)
    if alarms:
        return "hung"
    return "failed" if any(report.failed for report in reports) else "passed"


def survey(tests: list[pytest.Function], mutants: list[Mutant]) -> list[Trial]:
    """Runs every test on the unchanged game. One that fails or is slow there can kill nothing."""
    reached: set[str] = set()
    for mutant in mutants:
        if isinstance(mutant, NumberMutant):
            mutant.watch(reached.add)
    for path in {mutant.path for mutant in mutants if mutant.path.suffix == ".py"}:
        watch_statements(path, reached.add)
    places = {mutant.place for mutant in mutants}
    trials = []
    for number, test in enumerate(tests):
        reached.clear()
        began = time.process_time()
        outcome = run_test(test, SLOW_SECONDS)
        if outcome == "passed":
            trials.append(Trial(number, time.process_time() - began, reached & places))
        elif outcome == "failed":
            print(f"Fails with nothing changed: {test.nodeid}", flush=True)
    return trials


def stems(text: str) -> set[str]:
    return {word[:4] for word in re.findall("[a-z]{3,}", text.lower())}


@cache
def stems_of_function(function: Callable[..., None]) -> set[str]:
    return stems(inspect.getsource(function))


def likeliest_first(mutant: Mutant, trials: list[Trial], words: list[set[str]]) -> list[Trial]:
    """The tests that reach it, led by quick ones that share its rarer words."""
    reaching = [trial for trial in trials if mutant.place in trial.reached]
    subject = stems(mutant.subject)
    uses = Counter(stem for trial in reaching for stem in words[trial.test] & subject)

    def cost(trial: Trial) -> float:
        likeness = sum(1 / uses[stem] for stem in words[trial.test] & subject)
        return trial.seconds / (likeness + 1 / len(reaching))

    return sorted(reaching, key=cost)


def try_mutant(mutant: Mutant, tests: list[pytest.Function], seconds: float) -> tuple[str, str]:
    """The verdict, and what it rests on."""
    mutant.apply()
    deadline = time.process_time() + seconds
    tried = 0
    while tried < len(tests) and time.process_time() < deadline:
        test = tests[tried]
        outcome = run_test(test, HUNG_SECONDS)
        if outcome != "passed":
            return "killed" if outcome == "failed" else "hung", test.nodeid
        tried += 1
    return "survived", f"{tried} of the {len(tests)} tests that reach it"


class MutationRun:
    """A pytest plugin that takes over once the tests are collected."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments

    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo) -> pytest.TestReport:
        """A bare report, since wording a failure costs more than running the test."""
        skipped = call.excinfo and call.excinfo.errisinstance(pytest.skip.Exception)
        outcome = "failed" if call.excinfo else "passed"
        return pytest.TestReport(
            item.nodeid, ("", 0, ""), {}, "skipped" if skipped else outcome, None, call.when
        )

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        tests = session.items
        population = all_mutants()
        areas = self.arguments.area or AREAS
        sample = {name: choose(population[name], AREAS[name].share, self.arguments) for name in areas}
        words = [stems(test.nodeid) | stems_of_function(test.function) for test in tests]
        load_the_game()
        gc.collect()
        gc.freeze()
        trials = in_fork(partial(survey, tests, [mutant for area in sample.values() for mutant in area]))
        print(
            f"\n{len(trials)} of {len(tests)} tests pass within {SLOW_SECONDS} s, and are used.", flush=True
        )
        counts = {area: Counter() for area in AREAS}
        for area, mutants in sample.items():
            for mutant in mutants:
                reaching = [tests[trial.test] for trial in likeliest_first(mutant, trials, words)]
                verdict, grounds = "unreached", "no test"
                if reaching:
                    verdict, grounds = in_fork(partial(try_mutant, mutant, reaching, self.arguments.seconds))
                counts[area][verdict] += 1
                change = mutant.place if verdict == "killed" else mutant.describe()
                print(f"{verdict} {mutant.name} ({grounds}) {change}", flush=True)
        print_row("area", "mutants", "tried", *VERDICTS)
        for area, count in counts.items():
            print_row(area, len(population[area]), count.total(), *(count[verdict] for verdict in VERDICTS))
        total = sum(counts.values(), Counter())
        print_row(
            "all", sum(map(len, population.values())), total.total(), *(total[each] for each in VERDICTS)
        )
        return True


def print_row(*cells: object) -> None:
    print("".join(f"{cell:>10}" for cell in cells))


def load_the_game() -> None:
    """Reads the assets once, so that no forked process has to."""
    from crawler.loading import assets
    from crawler.rules.registry import RULE_SETS
    from tests.support.table import Table

    for rules in RULE_SETS:
        assets.rule_set(rules)
    Table("<.").text()


def survivors_in(report: str) -> set[str]:
    names = re.findall(r"^(?:survived|unreached) (\w{8}) ", Path(report).read_text("utf-8"), re.MULTILINE)
    if not names:
        raise argparse.ArgumentTypeError(f"{report} lists no survivors")
    return set(names)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tests", nargs="*", default=TESTS_OF_PLAY, help="paths from the project's root")
    parser.add_argument("--sample", type=int, default=400, help="how many mutants to try")
    parser.add_argument("--area", action="append", choices=AREAS, help="try only this part of the sample")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--seconds", type=float, default=3, help="of tests, after which a mutant has survived"
    )
    parser.add_argument("--again", type=survivors_in, metavar="REPORT", help="try only its survivors")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name in ("crawler", "assets", "maps", "tests"):
            shutil.copytree(ROOT / name, name)
        shutil.copy(ROOT / "pyproject.toml", folder)
        sys.path.insert(0, folder)
        options = ["-qq", "--capture=no", "--assert=plain", f"--basetemp={folder}/scratch"]
        options += ["--override-ini=tmp_path_retention_policy=failed"]
        options += [f"--ignore-glob={pattern}" for pattern in LEFT_OUT]
        return pytest.main([*options, *arguments.tests], plugins=[MutationRun(arguments)])


if __name__ == "__main__":
    sys.exit(main())
