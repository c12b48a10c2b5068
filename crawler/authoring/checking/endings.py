"""The steps to each of an adventure's endings, to tell how far a game got."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from crawler.authoring.checking import facts
from crawler.authoring.checking.checked_adventure import CheckedAdventure, level_name
from crawler.authoring.checking.proof_steps import ProofSteps
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.checking.solver import Fact
from crawler.content import effects as fx
from crawler.content.adventure import Adventure
from crawler.text.catalogue import t

_MISSABLE = ("item", "flag", "counter", "word_said")


class Lack(NamedTuple):
    ending: str
    what: str
    """In words, the first step to the ending that was not taken."""


class Endings:
    def __init__(self, adventure: Adventure) -> None:
        self._checked = CheckedAdventure(adventure)
        reach = Reachability(self._checked)
        steps = ProofSteps(reach.solver, reach.proofs)
        self._ways: dict[str, list[list[Fact]]] = {}
        for each in reach.scripts.effects:
            if isinstance(each.effect, fx.Ending):
                ways = self._ways.setdefault(each.effect.title, [])
                if each.when in reach.proofs:
                    ways.append(steps.forward(each.when))

    def lacks(self, achieved: Collection[Fact]) -> Iterator[Lack]:
        """For each ending, what a game lacked on the way to it that it had followed farthest."""
        for title, ways in self._ways.items():
            if not ways:
                yield Lack(title, t("checking.lack.impossible"))
                continue
            untaken = min((self._untaken(way, achieved) for way in ways), key=len)
            yield Lack(title, self._summary(untaken))

    def _untaken(self, way: list[Fact], achieved: Collection[Fact]) -> list[Fact]:
        return [step for step in way if self._in_words(step) and not _was_taken(step, achieved)]

    def _summary(self, untaken: list[Fact]) -> str:
        """The first step that was not taken, and the last item or flag that was missed."""
        if not untaken:
            return t("checking.lack.last_step")
        first = untaken[0]
        missed = next((step for step in reversed(untaken) if facts.sort_of(step) in _MISSABLE), first)
        if missed == first:
            return self._in_words(first)
        return t("checking.lack.both", first=self._in_words(first), then=self._in_words(missed))

    def _in_words(self, step: Fact) -> str:
        """Nothing for a step that leaves no mark on a game."""
        checked = self._checked
        match step:
            case ("item", str(kind)):
                return t("checking.lack.item", item=checked.things.items[kind].name, id=kind)
            case ("flag", str(name)):
                return t("checking.lack.flag", flag=name)
            case ("counter", str(name), int(lowest), _) if lowest:
                return t("checking.lack.counter", counter=name, n=lowest)
            case ("word_said", _):
                return t("checking.lack.word")
            case ("visited", str(level)):
                return t("checking.lack.level", level=level_name(checked.sites[level]))
            case ("near" | "stepped_on", str(level), str(name)):
                site = checked.sites[level]
                x, y = site.marks[name][0]
                return t("checking.lack.place", name=name, x=x, y=y, level=level_name(site))
        return ""


def _was_taken(step: Fact, achieved: Collection[Fact]) -> bool:
    match step:
        case ("counter", name, int(lowest), _):
            return any(_count_in(fact, name) >= lowest for fact in achieved)
    return step in achieved


def _count_in(fact: Fact, counter: object) -> int:
    match fact:
        case ("counter", name, int(value), _) if name == counter:
            return value
    return 0
