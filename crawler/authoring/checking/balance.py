"""Threat and treasure, against the level of party that the adventure says it is for."""

from collections.abc import Iterator
from statistics import fmean

from msgspec.structs import replace

from crawler.authoring.checking import monster_threat
from crawler.authoring.checking.checked_adventure import Entry, Spot, Subject, level_name
from crawler.authoring.checking.level_sizes import floor_cells
from crawler.authoring.checking.limits import limits
from crawler.authoring.checking.totals import Lots, Measure
from crawler.authoring.findings import Finding
from crawler.content import effects as fx
from crawler.content.things import MonsterKind
from crawler.core.dice import Streams
from crawler.engine.model.ruleset import RuleSet
from crawler.world.site import Site

_HIT_POINT_SAMPLES = 20


def check(subject: Subject) -> Iterator[Finding]:
    scales = _Scales(subject)
    for site in subject.sites.values():
        yield from _threat(scales, site)
    yield from _threat_abroad(scales)
    yield from _treasure(scales)


class _Scales:
    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        things, rule_sets = subject.things, subject.rule_sets

        def threat(name: str) -> float:
            kind = things.monsters[name]
            share = limits().threat.mild if kind.temper == "mild" else 1
            tough = monster_threat.staying_power(kind) * max(_toughening(rules, kind) for rules in rule_sets)
            return (kind.threat * tough + monster_threat.following(things.monsters, kind)) * share

        def experience(name: str) -> float:
            return min(rules.foe_worth(things.monsters[name]) for rules in rule_sets)

        # A party meets the worst line of a table sooner or later, but its takings even out.
        self.threat = Measure(things, threat, max)
        self.experience = Measure(things, experience, fmean)
        self._silver = Measure(
            things, lambda name: things.items[name].price * things.items[name].treasure, fmean
        )
        self._carried = Measure(things, lambda name: self._silver(things.monsters[name].carries), fmean)

    def level_on(self, depth: int) -> float:
        """The level that the party may have risen to."""
        return self.subject.adventure.party_level + limits().rise * depth

    def silver_at(self, entry: Entry) -> float:
        place = entry.place
        lying = self._silver([*place.items, *(place.hidden.items if place.hidden else ())])
        # What can be had again and again is a trade or a wage, and has no total.
        given = sum(self._silver_given(effects) for effects, once in _scripts(self.subject, entry) if once)
        return (self._carried(place.monsters) + lying) * len(entry.cells) + given

    def _silver_given(self, effects: list[fx.Effect]) -> float:
        return sum(
            self._silver(effect.items)
            if isinstance(effect, fx.Give)
            else max((self._silver_given(branch) for _, branch in fx.branches(effect)), default=0)
            for effect in effects
        )


def _toughening(rules: RuleSet, kind: MonsterKind) -> float:
    """How many times the usual hit points its own `stats` give it."""
    if rules.id not in kind.stats:
        return 1

    def hit_points(kind: MonsterKind) -> int:
        dice = Streams(0)
        return sum(rules.monster(dice, kind).max_hp for _ in range(_HIT_POINT_SAMPLES))

    return hit_points(kind) / hit_points(replace(kind, stats={}))


def _scripts(subject: Subject, entry: Entry) -> Iterator[tuple[list[fx.Effect], bool]]:
    """Each list of effects at a place, and whether it happens only once."""
    place = entry.place
    if place.trap:
        yield subject.things.traps[place.trap].effects, True
    if feature := place.feature:
        yield from ((choice.effects, choice.once) for choice in feature.choices)
        if feature.writing:
            yield feature.writing.effects, True
    yield from ((trigger.effects, trigger.once) for trigger in place.triggers)


def _too_deadly(scales: _Scales, code: str, spot: Spot, band: Lots, most: float) -> Iterator[Finding]:
    if (threat := scales.threat(band)) > most:
        level = scales.subject.adventure.party_level
        yield spot.finding("warning", code, threat=f"{round(threat, 1):g}", most=f"{most:g}", n=level)


def _threat(scales: _Scales, site: Site) -> Iterator[Finding]:
    subject, allowed = scales.subject, limits().threat
    level = scales.level_on(subject.depths[site.id])
    for entry in subject.entries(site):
        most = allowed.band * level
        yield from _too_deadly(
            scales, "deadly-band", entry.spot.within("monsters"), entry.place.monsters, most
        )
        for effects, _ in _scripts(subject, entry):
            for spawn in (effect for effect in fx.walk(effects) if isinstance(effect, fx.Spawn)):
                yield from _too_deadly(scales, "deadly-band", entry.spot, spawn.monsters, most)
    if (wandering := site.level.wandering) and wandering.chance != 0:
        for number, line in enumerate(wandering.table):
            spot = subject.level_spot(site).within("wandering", "table", number)
            yield from _too_deadly(scales, "deadly-wanderers", spot, [line], allowed.wanderers * level)


def _threat_abroad(scales: _Scales) -> Iterator[Finding]:
    """The country is crossed at every stage, and what is met there can be seen far off."""
    region = scales.subject.adventure.region
    most = limits().threat.band * scales.level_on(len(scales.subject.sites) - 1)
    for country, table in region.encounters.items() if region and region.chance else ():
        for number, line in enumerate(table):
            spot = Spot(("region", "encounters", country, number))
            yield from _too_deadly(scales, "deadly-wanderers", spot, [line], most)


def _treasure(scales: _Scales) -> Iterator[Finding]:
    subject, allowed = scales.subject, limits().treasure
    level, silver = subject.adventure.party_level, 0.0
    for site in subject.sites.values():
        hoards = [(scales.silver_at(entry), entry.spot) for entry in subject.entries(site)]
        here = sum(worth for worth, _ in hoards)
        silver += here
        size = max(1, floor_cells(site) / allowed.cells)
        if here > (most := allowed.most * scales.level_on(subject.depths[site.id]) ** 2 * size):
            spot = max(hoards, key=lambda hoard: hoard[0])[1]
            blanks = {"silver": f"{here:,.0f}", "most": f"{most:,.0f}", "level": level_name(site)}
            yield spot.finding("warning", "too-much-treasure", n=level, **blanks)
    foes = sum(scales.experience(entry.place.monsters) * len(entry.cells) for entry in subject.entries())
    least = max(allowed.least * level**2, allowed.least_of_foes * foes)
    if foes and 0 < silver < least:
        blanks = {"silver": f"{silver:,.0f}", "least": f"{least:,.0f}"}
        yield Spot(("party_level",)).finding("warning", "too-little-treasure", n=level, **blanks)
