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
from crawler.content.adventure import Wandering
from crawler.content.monsters import MonsterKind
from crawler.core.dice import Streams
from crawler.engine.model.ruleset import RuleSet
from crawler.world.level import Site

_HIT_POINT_SAMPLES = 20


def check(checked: CheckedAdventure) -> Iterator[Finding]:
    estimates = _Estimates(checked)
    for site in checked.sites.values():
        yield from _threat_on_level(estimates, site)
    yield from _threat_in_region(estimates)
    yield from _treasure(estimates)


class _Estimates:
    """The average threat, experience and silver of what an adventure lists."""

    def __init__(self, checked: CheckedAdventure) -> None:
        self.checked = checked
        things = checked.things
        # A party meets the worst line of a table sooner or later, but its takings even out.
        self.threat = LotTotals(things, self._threat_of, max)
        self.experience = LotTotals(things, self._experience_for, fmean)
        self._silver = LotTotals(things, self._worth_of, fmean)
        self._carried = LotTotals(things, self._carried_by, fmean)

    def _threat_of(self, monster: str) -> float:
        kinds = self.checked.things.monsters
        kind = kinds[monster]
        hit_point_ratio = max(_hit_point_ratio(rules, kind) for rules in self.checked.rule_sets)
        toughness = monster_threat.toughness(kind) * hit_point_ratio
        threat = kind.threat * toughness + monster_threat.follower_threat(kinds, kind)
        return threat * limits().threat.mild if kind.temper == "mild" else threat

    def _experience_for(self, monster: str) -> float:
        kind = self.checked.things.monsters[monster]
        return min(rules.foe_worth(kind) for rules in self.checked.rule_sets)

    def _worth_of(self, item: str) -> float:
        kind = self.checked.things.items[item]
        return kind.price if kind.treasure else 0

    def _carried_by(self, monster: str) -> float:
        return self._silver(self.checked.things.monsters[monster].carries)

    def level_on(self, depth: int) -> float:
        """The level that the party may have risen to by this depth."""
        return self.checked.adventure.party_level + limits().rise * depth

    def silver_at(self, entry: LegendEntry) -> float:
        """The treasure that a legend entry holds, hides, gives and has its monsters carry."""
        place = entry.place
        hidden = place.hidden.items if place.hidden else []
        in_each_cell = self._carried(place.monsters) + self._silver([*place.items, *hidden])
        # What can be had again and again is a trade or a wage, and has no total.
        given = sum(self._silver_given(effects) for effects, once in _scripts(self.checked, entry) if once)
        return in_each_cell * len(entry.cells) + given

    def _silver_given(self, effects: list[fx.Effect]) -> float:
        """Where the effects branch, the most generous branch counts."""
        total = 0.0
        for effect in effects:
            if isinstance(effect, fx.Give):
                total += self._silver(effect.items)
            else:
                total += max((self._silver_given(branch) for _, branch in fx.branches(effect)), default=0)
        return total


def _hit_point_ratio(rules: RuleSet, kind: MonsterKind) -> float:
    """A monster's hit points with its own `stats`, divided by those that it would have without them."""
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
    if place.feature:
        for choice in place.feature.choices:
            yield choice.effects, choice.once
        if place.feature.writing:
            yield place.feature.writing.effects, True
    for trigger in place.triggers:
        yield trigger.effects, trigger.once


def _too_deadly(
    estimates: _Estimates, code: str, location: SourceLocation, band: Lots, most: float
) -> Iterator[Finding]:
    threat = estimates.threat(band)
    if threat > most:
        level = estimates.checked.adventure.party_level
        yield location.finding("warning", code, threat=f"{round(threat, 1):g}", most=f"{most:g}", n=level)


def _threat_on_level(estimates: _Estimates, site: Site) -> Iterator[Finding]:
    checked = estimates.checked
    level = estimates.level_on(checked.depths[site.id])
    most = limits().threat.band * level
    for entry in checked.entries(site):
        location = entry.location.within("monsters")
        yield from _too_deadly(estimates, "deadly-band", location, entry.place.monsters, most)
        for effects, _ in _scripts(checked, entry):
            for effect in fx.walk(effects):
                if isinstance(effect, fx.Spawn):
                    yield from _too_deadly(estimates, "deadly-band", entry.location, effect.monsters, most)
    most = limits().threat.wanderers * level
    location = checked.level_location(site).within("wandering", "table")
    yield from _threat_of_wanderers(estimates, site.level.wandering, location, most)
    for entry in checked.entries(site):
        if room := entry.place.room:
            location = entry.location.within("room", "wandering")
            yield from _threat_of_wanderers(estimates, room.wanderers, location, most)


def _threat_of_wanderers(
    estimates: _Estimates, wandering: Wandering | None, table: SourceLocation, most: float
) -> Iterator[Finding]:
    if wandering and wandering.chance != 0:
        for number, line in enumerate(wandering.lines):
            if line.kind:
                yield from _too_deadly(estimates, "deadly-wanderers", table.within(number), [line], most)


def _threat_in_region(estimates: _Estimates) -> Iterator[Finding]:
    """The limit is the deepest level's: the region is crossed at every stage, and foes are seen far off."""
    region = estimates.checked.adventure.region
    if not region or not region.chance:
        return
    most = limits().threat.band * estimates.level_on(len(estimates.checked.sites) - 1)
    for country, table in region.encounters.items():
        for number, line in enumerate(table):
            location = SourceLocation(("region", "encounters", country, number))
            yield from _too_deadly(estimates, "deadly-wanderers", location, [line], most)


def _treasure(estimates: _Estimates) -> Iterator[Finding]:
    """Too much on any one level, or too little in the whole adventure."""
    checked = estimates.checked
    allowed = limits().treasure
    level = checked.adventure.party_level
    total = 0.0
    for site in checked.sites.values():
        hoards = [(estimates.silver_at(entry), entry.location) for entry in checked.entries(site)]
        on_level = sum(worth for worth, _ in hoards)
        total += on_level
        size = max(1, floor_cells(site) / allowed.cells)
        most = allowed.most * estimates.level_on(checked.depths[site.id]) ** 2 * size
        if on_level > most:
            _, richest = max(hoards, key=lambda hoard: hoard[0])
            blanks = {"silver": f"{on_level:,.0f}", "most": f"{most:,.0f}", "level": level_name(site)}
            yield richest.finding("warning", "too-much-treasure", n=level, **blanks)
    foe_xp = sum(estimates.experience(entry.place.monsters) * len(entry.cells) for entry in checked.entries())
    least = max(allowed.least * level**2, allowed.least_of_foes * foe_xp)
    if foe_xp and 0 < total < least:
        blanks = {"silver": f"{total:,.0f}", "least": f"{least:,.0f}"}
        yield SourceLocation(("party_level",)).finding("warning", "too-little-treasure", n=level, **blanks)
