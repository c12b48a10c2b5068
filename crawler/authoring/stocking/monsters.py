"""Choosing monsters by their threat and their tags."""

from collections import Counter

from crawler.authoring.checking import monster_threat
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import DangerLevel, LevelTheme, tables
from crawler.content.adventure import Wandering
from crawler.content.effects import Lot
from crawler.content.things import MonsterKind
from crawler.engine.monsters import dormancy

LARGEST_BAND = 8
WANDERING_LINES = 6
_BOSS_BUDGET = 1.3
_THEME_WEIGHT = 15
_OTHER_WEIGHT = 2
_STATIONARY = ("guard", "ambusher")


def lot(kind: str, count: int | str) -> str | Lot:
    return kind if count == 1 else Lot(kind, count)


def effective_threat(kinds: dict[str, MonsterKind], kind: MonsterKind) -> float:
    """Poison, spells, a tough hide and followers count for more than the threat alone says."""
    own = max(1.5 if kind.special or kind.spells else 1, monster_threat.toughness(kind))
    return kind.threat * own + monster_threat.follower_threat(kinds, kind)


def _never_wanders(kind: MonsterKind) -> bool:
    return bool(set(_STATIONARY).intersection(kind.behaviour) or kind.disguise or dormancy.is_tethered(kind))


class MonsterPicker:
    """The monsters of one level."""

    def __init__(
        self, kinds: dict[str, MonsterKind], theme: LevelTheme, danger: DangerLevel, rng: Rng
    ) -> None:
        self._theme = theme
        self._danger = danger
        self._rng = rng
        self._times_chosen: Counter[str] = Counter()
        self._threat = {name: effective_threat(kinds, kind) for name, kind in kinds.items()}
        never = set(tables().never)
        able = {
            name: kind
            for name, kind in sorted(kinds.items())
            if not kind.proper
            and never.isdisjoint(kind.tags)
            and kind.threat <= danger.strongest
            and self._threat[name] <= danger.band
        }
        least = (max((kind.threat for kind in able.values()), default=0) - 1) / 4
        self.kinds = {name: kind for name, kind in able.items() if kind.threat >= least}

    def band(self, percent: int, wet: bool = False) -> list[str | Lot]:
        """One kind, as many as make that share of the most that the level allows."""
        budget = self._danger.band * percent / 100
        fitting = [name for name, kind in self.kinds.items() if wet or "swims" not in kind.tags]
        affordable = [name for name in fitting if self._threat[name] <= budget]
        if not fitting:
            return []
        name = self._choose(affordable or fitting)
        return [lot(name, self._count(name, budget))]

    def bosses(self) -> list[str | Lot]:
        """Of the strongest kinds that the level allows, and a few more of them than usual."""
        steady = [name for name, kind in self.kinds.items() if "swims" not in kind.tags and not kind.disguise]
        steady.sort(key=lambda name: (-self.kinds[name].threat, -self.kinds[name].morale))
        name = self._choose(steady[:3]) if steady else ""
        return [lot(name, self._count(name, self._danger.band * _BOSS_BUDGET))] if name else []

    def wandering(self) -> Wandering | None:
        roamers = [
            name
            for name, kind in self.kinds.items()
            if not _never_wanders(kind) and self._threat[name] <= self._danger.band * 0.7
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
        return max(1, min(LARGEST_BAND, int(budget / self._threat[name])))

    def _choose(self, names: list[str]) -> str:
        """The theme's own are likelier, and those met already less so."""
        fewest = min(self._times_chosen[name] for name in names)

        def weight(name: str) -> int:
            at_home = not set(self._theme.favours).isdisjoint(self.kinds[name].tags)
            return (_THEME_WEIGHT if at_home else _OTHER_WEIGHT) // (
                1 + 2 * (self._times_chosen[name] - fewest)
            )

        chosen = self._rng.weighted({name: weight(name) for name in names})
        self._times_chosen[chosen] += 1
        return chosen
