"""Traps and other effects that put a wall across the way out, or the way on."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from crawler.authoring.checking import facts
from crawler.authoring.checking.aftermath import MOST_TRIED, Aftermath
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.checking.scripts import ScriptedEffect
from crawler.authoring.checking.solver import Fact, Inference
from crawler.authoring.checking.zones import WalkZone
from crawler.authoring.findings import Finding


def check(reach: Reachability, aftermath: Aftermath) -> Iterator[Finding]:
    falls: dict[Fact, list[ScriptedEffect]] = defaultdict(list)
    for each in reach.scripts.effects:
        if each.walled_entry and each.when in reach.proofs:
            falls[each.when].append(each)
    for when, effects in islice(falls.items(), MOST_TRIED):
        if finding := _what_is_walled_off(reach, aftermath, when, effects):
            yield finding


def _what_is_walled_off(
    reach: Reachability, aftermath: Aftermath, when: Fact, effects: list[ScriptedEffect]
) -> Finding | None:
    """Supposes that the party has done only what it had to on its way here, and that the walls then fall."""
    walls = _walls(reach, effects)
    done = set(aftermath.steps.backward(when))
    kept = [fact for fact in done if facts.sort_of(fact) in facts.LASTING and fact not in walls.values()]

    def still_holds(rule: Inference) -> bool:
        return rule.gives not in walls or walls[rule.gives] in rule.needs

    location = effects[0].location
    names = sorted({f'"{each.walled_entry}"' for each in effects})
    for standing in _where_the_party_may_be(reach, aftermath, when, walls):
        after = aftermath.solve([when, *kept, *standing], still_holds)
        if facts.outside() not in after:
            return location.finding("warning", "walled-off.way_out", places=[*names])
        if goal := aftermath.lost_goal(after, done):
            return location.finding("warning", "walled-off.way_on", places=[*names], goal=goal)
    return None


def _walls(reach: Reachability, effects: list[ScriptedEffect]) -> dict[Fact, Fact]:
    """Each zone that becomes wall, with the fact that another effect has opened it again."""
    walls: dict[Fact, Fact] = {}
    for each in effects:
        for site in each.sites:
            for at in site.marks.get(each.walled_entry, ()):
                zone = reach.level_zones[site.id].at(at)
                if zone and at not in site.stairs:
                    walls[zone] = facts.reshaped(site.id, each.walled_entry)
    return walls


def _where_the_party_may_be(
    reach: Reachability, aftermath: Aftermath, when: Fact, walls: dict[Fact, Fact]
) -> list[list[WalkZone]]:
    """Where it set the effect off. If that could be anywhere, it is tried on each side of the walls."""

    def tells_no_place(fact: Fact) -> bool:
        return facts.sort_of(fact) in ("item", "visited")

    for step in aftermath.steps.backward(when, stop_at=tells_no_place):
        match step:
            case ("near" | "stepped_on", _, _):
                # Nobody is walled in where they stand, so this may be one of the walls.
                return [[zone for zone in aftermath.steps.needs(step) if isinstance(zone, WalkZone)]]
    beside = [zone for wall in walls if isinstance(wall, WalkZone) for zone in wall.beside]
    return [[zone] for zone in dict.fromkeys(beside) if zone in reach.proofs and zone not in walls]
