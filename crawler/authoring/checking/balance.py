"""Threat and treasure, against the level of party that the adventure says it is for."""

from collections.abc import Callable, Iterable, Iterator

from msgspec.structs import replace

from crawler.authoring.checking.counting import floor_cells
from crawler.authoring.checking.harm import branches
from crawler.authoring.checking.limits import limits
from crawler.authoring.checking.subject import Entry, Spot, Subject, level_name
from crawler.authoring.findings import Finding
from crawler.content import effects as fx
from crawler.content.things import MonsterKind
from crawler.core.dice import Streams, parse_dice
from crawler.engine.ruleset import RuleSet
from crawler.world.site import Site

Lots = Iterable[str | fx.Lot]
_HIT_POINT_SAMPLES = 20


def check(subject: Subject) -> Iterator[Finding]:
    scales = _Scales(subject)
    for site in subject.sites.values():
        yield from _threat(scales, site)
    yield from _threat_abroad(scales)
    yield from _treasure(scales)


class _Scales:
    """Weighs lists of monsters and items, as they fall on average."""

    def __init__(self, subject: Subject) -> None:
        self.subject = subject
        self._threats = {
            name: kind.threat * max(_toughening(rules, kind) for rules in subject.rule_sets)
            for name, kind in subject.things.monsters.items()
        }

    def level_on(self, depth: int) -> float:
        """The level that the party may have risen to."""
        return self.subject.adventure.party_level + limits().rise * depth

    def total(self, entries: Lots, each: Callable[[str], float]) -> float:
        return sum(max(0, parse_dice(lot.count).mean) * each(lot.kind) for lot in fx.lots(entries))

    def threat(self, monsters: Lots) -> float:
        def each(name: str) -> float:
            mild = self.subject.things.monsters[name].temper == "mild"
            return self._threats[name] * (limits().threat.mild if mild else 1)

        return self.total(monsters, each)

    def experience(self, monsters: Lots) -> float:
        """Under the rule set that gives least."""
        kinds, rule_sets = self.subject.things.monsters, self.subject.rule_sets
        return self.total(monsters, lambda name: min(rules.foe_worth(kinds[name]) for rules in rule_sets))

    def silver(self, items: Lots) -> float:
        kinds = self.subject.things.items
        return self.total(items, lambda name: kinds[name].price * kinds[name].treasure)

    def silver_at(self, entry: Entry) -> float:
        place, monsters = entry.place, self.subject.things.monsters
        carried = self.total(place.monsters, lambda name: self.silver(monsters[name].carries))
        lying = self.silver([*place.items, *(place.hidden.items if place.hidden else ())])
        # What can be had again and again is a trade or a wage, and has no total.
        given = sum(self._silver_given(effects) for effects, once in _scripts(self.subject, entry) if once)
        return (carried + lying + given) * len(entry.cells)

    def _silver_given(self, effects: list[fx.Effect]) -> float:
        return sum(
            self.silver(effect.items)
            if isinstance(effect, fx.Give)
            else max(map(self._silver_given, branches(effect)), default=0)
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
