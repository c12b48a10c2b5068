"""The adventure under examination, and how a finding points into it."""

from collections.abc import Iterable, Iterator
from functools import reduce
from typing import NamedTuple

from crawler.authoring.checking.typical_party import typical_party_for
from crawler.authoring.findings import Finding, Severity
from crawler.content import effects as fx
from crawler.content.adventure import Adventure, Place
from crawler.content.pack import Pack
from crawler.core.geometry import Pos
from crawler.core.phrase import Word
from crawler.loading import assets
from crawler.loading.faults import Key
from crawler.rules.registry import RULE_SETS
from crawler.text.catalogue import capital, t
from crawler.world.level import Site
from crawler.world.level_reading import build_sites


class SourceLocation(NamedTuple):
    """The key in the adventure's file, and perhaps the cell of its grid, that a finding points to."""

    key: Key
    cell: Pos | None = None

    def within(self, *parts: str | int) -> "SourceLocation":
        return SourceLocation((*self.key, *parts), self.cell)

    def finding(self, severity: Severity, code: str, /, **blanks: Word) -> Finding:
        """A finding at this place. Anything after a dot in the code only chooses the wording."""
        message = capital(t(f"finding.{code}", **blanks))
        return Finding(severity, code.partition(".")[0], message, self.key, self.cell)


class LegendEntry(NamedTuple):
    """One legend entry of one level."""

    site: Site
    name: str
    place: Place
    location: SourceLocation

    @property
    def cells(self) -> list[Pos]:
        return self.site.marks[self.name]


class CheckedAdventure:
    """An adventure with its levels built, and the rules and parties that it is judged by."""

    def __init__(self, adventure: Adventure) -> None:
        self.adventure = adventure
        self.sites = build_sites(adventure)
        self.rule_sets = [assets.rule_set(rules_id, adventure) for rules_id in RULE_SETS]
        self.typical_parties = [typical_party_for(rules, adventure) for rules in self.rule_sets]
        self.things = reduce(Pack.plus, (rules.things for rules in self.rule_sets))
        self.depths = {level: depth for depth, level in enumerate(self.sites)}
        self._names = {
            (site.id, at): name
            for site in self.sites.values()
            for name in site.level.legend
            for at in site.marks[name]
        }

    def level_location(self, site: Site) -> SourceLocation:
        return SourceLocation(("levels", self.depths[site.id]))

    def name_at(self, site: Site, at: Pos) -> str | None:
        """The name of the legend entry at a cell."""
        return self._names.get((site.id, at))

    def location(self, site: Site, at: Pos) -> SourceLocation:
        """Points to the legend entry at a cell, or else to the grid."""
        level = self.level_location(site).key
        name = self.name_at(site, at)
        if name is None:
            return SourceLocation((*level, "grid"), at)
        return SourceLocation((*level, "legend", name), at)

    def entries(self, only: Site | None = None) -> Iterator[LegendEntry]:
        """The legend entries of one level, or of all."""
        sites = [only] if only else self.sites.values()
        for site in sites:
            for name, place in site.level.legend.items():
                yield LegendEntry(site, name, place, self.location(site, site.marks[name][0]))

    def kinds(self, entries: Iterable[str | fx.Lot]) -> dict[str, bool]:
        """Each kind that a list of items or monsters may yield, and whether it always does."""
        always: dict[str, bool] = {}
        for entry in fx.with_retinues(entries):
            possible = dict.fromkeys(lot.kind for lot in self.things.possible([entry]))
            for kind in possible:
                always[kind] = len(possible) == 1 or always.get(kind, False)
        return always


def level_name(site: Site) -> str:
    return t("checking.level", id=site.id)
