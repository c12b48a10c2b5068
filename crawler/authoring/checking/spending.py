"""Keys and other items that can be used up, and are then missed."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from math import inf

from crawler.authoring.checking import facts
from crawler.authoring.checking.aftermath import MOST_TRIED, Aftermath
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.checking.scripts import Spending
from crawler.authoring.checking.solver import Fact, Inference
from crawler.authoring.checking.totals import LotTotals
from crawler.authoring.findings import Finding
from crawler.content import effects as fx


def check(reach: Reachability, aftermath: Aftermath) -> Iterator[Finding]:
    by_item: dict[str, list[Spending]] = defaultdict(list)
    possible = (each for each in reach.scripts.spendings if each.done in reach.proofs)
    for spending in islice(possible, MOST_TRIED):
        by_item[spending.item].append(spending)
    for item, spendings in by_item.items():
        supply = _supply(reach, item)
        if supply == inf:
            continue
        for first in spendings:
            if goal := _goal_lost(aftermath, first, spendings, supply):
                name = reach.checked.things.items[item].name
                yield first.location.finding("warning", "key-spent", item=name, id=item, goal=goal)
                break


def _supply(reach: Reachability, item: str) -> float:
    """How many the adventure holds, with dice at their average. There is no end to what can be had again."""
    things = reach.checked.things
    if item in reach.scripts.sold:
        return inf
    count = LotTotals(things, lambda kind: 1 if kind == item else 0, max)
    count_carried = LotTotals(things, lambda kind: count(things.monsters[kind].carries), max)
    total = 0.0
    for site, name, place, _ in reach.checked.entries():
        if facts.near(site.id, name) in reach.proofs:
            wanderers = place.room.wanderers if place.room else None
            if wanderers and count_carried(wanderers.bands):
                return inf
            hidden = place.hidden.items if place.hidden else []
            total += len(site.marks[name]) * (count([*place.items, *hidden]) + count_carried(place.monsters))
    for site in reach.checked.sites.values():
        if site.level.wandering and count_carried(site.level.wandering.bands):
            return inf
    for each in reach.scripts.effects:
        match each.effect:
            case fx.Give():
                given = count(each.effect.items)
            case fx.Conjure():
                given = count([each.effect.item])
            case fx.Spawn():
                given = count_carried(each.effect.monsters)
            case _:
                continue
        if given and each.when in reach.proofs:
            total += inf if each.repeats else given
    return total


def _goal_lost(aftermath: Aftermath, first: Spending, spendings: list[Spending], supply: float) -> str:
    """Supposes that the party spends the item at `first`, and then at the others for as long as it can."""
    held = facts.item(first.item)
    done: set[Fact] = set()
    for choice in (first, *spendings):
        way = set(aftermath.steps.backward(choice.done)) - done
        cost = sum(each.amount for each in spendings if each.done in way)
        if cost > supply and choice is not first:
            continue
        if cost > supply:
            # What must be spent on the way here leaves too few for this.
            way.discard(first.done)
        supply -= cost
        done |= way
    return _goal_lost_with(aftermath, done - {held}, spendings, supply)


def _goal_lost_with(aftermath: Aftermath, done: set[Fact], spendings: list[Spending], left: float) -> str:
    too_dear = {each.done for each in spendings if each.amount > left} - done
    if left < 1:
        too_dear.add(facts.item(spendings[0].item))
    if not too_dear:
        return ""

    def still_holds(rule: Inference) -> bool:
        return rule.gives not in too_dear

    return aftermath.lost_goal(aftermath.solve(done, still_holds), done, rooms=True)
