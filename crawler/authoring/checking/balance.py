"""Threat and treasure, against the level of party that the adventure says it is for."""

from collections.abc import Iterator
from statistics import fmean

from msgspec.structs import replace

from crawler.authoring.checking import monster_threat
from crawler.authoring.checking.checked_adventure import (
    CheckedAdventure,
    LegendEntry,
    SourceLocation,
    level_name,
)
from crawler.authoring.checking.level_sizes import floor_cells
from crawler.authoring.checking.limits import limits
from crawler.authoring.checking.totals import Lots, LotTotals
from crawler.authoring.findings import Finding
from crawler.content import effects as fx
from crawler.content.things import MonsterKind
from crawler.core.dice import Streams
from crawler.engine.model.ruleset import RuleSet
from crawler.world.site import Site

_HIT_POINT_SAMPLES = 20


def check(checked: CheckedAdventure) -> Iterator[Finding]:
    estimates = _Estimates(checked)
    for site in checked.sites.values():
        yield from _threat(estimates, site)
    yield from _threat_abroad(estimates)
    yield from _treasure(estimates)


class _Estimates:
    def __init__(self, checked: CheckedAdventure) -> None:
        self.checked = checked
        things = checked.things
        rule_sets = checked.rule_sets

        def threat(name: str) -> float:
            kind = things.monsters[name]
            share = limits().threat.mild if kind.temper == "mild" else 1
            tough = monster_threat.toughness(kind) * max(_hit_point_ratio(rules, kind) for rules in rule_sets)
            return (kind.threat * tough + monster_threat.follower_threat(things.monsters, kind)) * share

        def experience(name: str) -> float:
            return min(rules.foe_worth(things.monsters[name]) for rules in rule_sets)

        # A party meets the worst line of a table sooner or later, but its takings even out.
        self.threat = LotTotals(things, threat, max)
        self.experience = LotTotals(things, experience, fmean)
        self._silver = LotTotals(
            things, lambda name: things.items[name].price * things.items[name].treasure, fmean
        )
        self._carried = LotTotals(things, lambda name: self._silver(things.monsters[name].carries), fmean)

    def level_on(self, depth: int) -> float:
        """The level that the party may have risen to."""
        return self.checked.adventure.party_level + limits().rise * depth

    def silver_at(self, entry: LegendEntry) -> float:
        place = entry.place
        lying = self._silver([*place.items, *(place.hidden.items if place.hidden else ())])
        # What can be had again and again is a trade or a wage, and has no total.
        given = sum(self._silver_given(effects) for effects, once in _scripts(self.checked, entry) if once)
        return (self._carried(place.monsters) + lying) * len(entry.cells) + given

    def _silver_given(self, effects: list[fx.Effect]) -> float:
        return sum(
            self._silver(effect.items)
            if isinstance(effect, fx.Give)
            else max((self._silver_given(branch) for _, branch in fx.branches(effect)), default=0)
            for effect in effects
        )


def _hit_point_ratio(rules: RuleSet, kind: MonsterKind) -> float:
    """How many times the usual hit points its own `stats` give it."""
    if rules.id not in kind.stats:
        return 1

    def hit_points(kind: MonsterKind) -> int:
        dice = Streams(0)
        return sum(rules.monster(dice, kind).max_hp for _ in range(_HIT_POINT_SAMPLES))

    return hit_points(kind) / hit_points(replace(kind, stats={}))


def _scripts(checked: CheckedAdventure, entry: LegendEntry) -> Iterator[tuple[list[fx.Effect], bool]]:
    """Each list of effects at a place, and whether it happens only once."""
    place = entry.place
    if place.trap:
        yield checked.things.traps[place.trap].effects, True
    if feature := place.feature:
        yield from ((choice.effects, choice.once) for choice in feature.choices)
        if feature.writing:
            yield feature.writing.effects, True
    yield from ((trigger.effects, trigger.once) for trigger in place.triggers)


def _too_deadly(
    estimates: _Estimates, code: str, location: SourceLocation, band: Lots, most: float
) -> Iterator[Finding]:
    if (threat := estimates.threat(band)) > most:
        level = estimates.checked.adventure.party_level
        yield location.finding("warning", code, threat=f"{round(threat, 1):g}", most=f"{most:g}", n=level)


def _threat(estimates: _Estimates, site: Site) -> Iterator[Finding]:
    checked = estimates.checked
    allowed = limits().threat
    level = estimates.level_on(checked.depths[site.id])
    for entry in checked.entries(site):
        most = allowed.band * level
        yield from _too_deadly(
            estimates, "deadly-band", entry.location.within("monsters"), entry.place.monsters, most
        )
        for effects, _ in _scripts(checked, entry):
            for spawn in (effect for effect in fx.walk(effects) if isinstance(effect, fx.Spawn)):
                yield from _too_deadly(estimates, "deadly-band", entry.location, spawn.monsters, most)
    if (wandering := site.level.wandering) and wandering.chance != 0:
        for number, line in enumerate(wandering.table):
            location = checked.level_location(site).within("wandering", "table", number)
            yield from _too_deadly(estimates, "deadly-wanderers", location, [line], allowed.wanderers * level)


def _threat_abroad(estimates: _Estimates) -> Iterator[Finding]:
    """The country is crossed at every stage, and what is met there can be seen far off."""
    region = estimates.checked.adventure.region
    most = limits().threat.band * estimates.level_on(len(estimates.checked.sites) - 1)
    for country, table in region.encounters.items() if region and region.chance else ():
        for number, line in enumerate(table):
            location = SourceLocation(("region", "encounters", country, number))
            yield from _too_deadly(estimates, "deadly-wanderers", location, [line], most)


def _treasure(estimates: _Estimates) -> Iterator[Finding]:
    checked = estimates.checked
    allowed = limits().treasure
    level = checked.adventure.party_level
    silver = 0.0
    for site in checked.sites.values():
        hoards = [(estimates.silver_at(entry), entry.location) for entry in checked.entries(site)]
        here = sum(worth for worth, _ in hoards)
        silver += here
        size = max(1, floor_cells(site) / allowed.cells)
        if here > (most := allowed.most * estimates.level_on(checked.depths[site.id]) ** 2 * size):
            location = max(hoards, key=lambda hoard: hoard[0])[1]
            blanks = {"silver": f"{here:,.0f}", "most": f"{most:,.0f}", "level": level_name(site)}
            yield location.finding("warning", "too-much-treasure", n=level, **blanks)
    foes = sum(estimates.experience(entry.place.monsters) * len(entry.cells) for entry in checked.entries())
    least = max(allowed.least * level**2, allowed.least_of_foes * foes)
    if foes and 0 < silver < least:
        blanks = {"silver": f"{silver:,.0f}", "least": f"{least:,.0f}"}
        yield SourceLocation(("party_level",)).finding("warning", "too-little-treasure", n=level, **blanks)
