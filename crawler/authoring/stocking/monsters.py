"""Choosing monsters by their threat and their tags."""

from collections import Counter

from crawler.authoring.checking import monster_threat
from crawler.authoring.stocking.rng import Chance
from crawler.authoring.stocking.tables import Danger, Theme, tables
from crawler.content.adventure import Wandering
from crawler.content.effects import Lot
from crawler.content.things import MonsterKind
from crawler.engine.monsters import dormancy

LARGEST_BAND = 8
WANDERING_LINES = 6
_CLIMAX = 1.3
_AT_HOME, _ASTRAY = 15, 2
_HOMEBODIES = ("guard", "ambusher")


def lot(kind: str, count: int | str) -> str | Lot:
    return kind if count == 1 else Lot(kind, count)


def menace(kinds: dict[str, MonsterKind], kind: MonsterKind) -> float:
    """Poison, spells, a tough hide and followers count for more than the threat alone says."""
    own = max(1.5 if kind.special or kind.spells else 1, monster_threat.staying_power(kind))
    return kind.threat * own + monster_threat.following(kinds, kind)


def _stays_at_home(kind: MonsterKind) -> bool:
    return bool(set(_HOMEBODIES).intersection(kind.behaviour) or kind.disguise or dormancy.is_tethered(kind))


class Bands:
    """The monsters of one level."""

    def __init__(self, kinds: dict[str, MonsterKind], theme: Theme, danger: Danger, chance: Chance) -> None:
        self._theme, self._danger, self._chance = theme, danger, chance
        self._met: Counter[str] = Counter()
        self._menace = {name: menace(kinds, kind) for name, kind in kinds.items()}
        never = set(tables().never)
        able = {
            name: kind
            for name, kind in sorted(kinds.items())
            if not kind.proper
            and never.isdisjoint(kind.tags)
            and kind.threat <= danger.strongest
            and self._menace[name] <= danger.band
        }
        least = (max((kind.threat for kind in able.values()), default=0) - 1) / 4
        self.kinds = {name: kind for name, kind in able.items() if kind.threat >= least}

    def band(self, percent: int, wet: bool = False) -> list[str | Lot]:
        """One kind, as many as make that share of the most that the level allows."""
        budget = self._danger.band * percent / 100
        fitting = [name for name, kind in self.kinds.items() if wet or "swims" not in kind.tags]
        affordable = [name for name in fitting if self._menace[name] <= budget]
        if not fitting:
            return []
        name = self._choose(affordable or fitting)
        return [lot(name, self._count(name, budget))]

    def champions(self) -> list[str | Lot]:
        """Of the strongest kinds that the level allows, and a few more of them than usual."""
        steady = [name for name, kind in self.kinds.items() if "swims" not in kind.tags and not kind.disguise]
        steady.sort(key=lambda name: (-self.kinds[name].threat, -self.kinds[name].morale))
        name = self._choose(steady[:3]) if steady else ""
        return [lot(name, self._count(name, self._danger.band * _CLIMAX))] if name else []

    def wandering(self) -> Wandering | None:
        roamers = [
            name
            for name, kind in self.kinds.items()
            if not _stays_at_home(kind) and self._menace[name] <= self._danger.band * 0.7
        ]
        table: list[str | Lot] = []
        while roamers and len(table) < WANDERING_LINES:
            roamers.remove(name := self._choose(roamers))
            most = self._count(name, self._danger.band * 0.7)
            table.append(lot(name, f"d{most}" if most > 1 else 1))
        return Wandering(table, turns=3) if table else None

    def _count(self, name: str, budget: float) -> int:
        if self.kinds[name].retinue or self.kinds[name].disguise:
            return 1
        return max(1, min(LARGEST_BAND, int(budget / self._menace[name])))

    def _choose(self, names: list[str]) -> str:
        """The theme's own are likelier, and those met already less so."""
        fewest = min(self._met[name] for name in names)

        def weight(name: str) -> int:
            at_home = not set(self._theme.favours).isdisjoint(self.kinds[name].tags)
            return (_AT_HOME if at_home else _ASTRAY) // (1 + 2 * (self._met[name] - fewest))

        chosen = self._chance.weighted({name: weight(name) for name in names})
        self._met[chosen] += 1
        return chosen
