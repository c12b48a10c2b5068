"""Choosing monsters by their threat and their tags."""

from collections import Counter
from collections.abc import Iterable

from crawler.authoring.checking import monster_threat
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import DangerLevel, LevelTheme, tables
from crawler.authoring.stocking.theme_content import theme_things
from crawler.content.adventure import Wandering, WanderingLine
from crawler.content.effects import Lot, lots
from crawler.content.monsters import MonsterKind
from crawler.engine.monsters import dormancy

_STATIONARY = ("guard", "ambusher")


def lot(kind: str, count: int | str) -> str | Lot:
    """A list entry in its shortest form."""
    return kind if count == 1 else Lot(kind, count)


def effective_threat(kinds: dict[str, MonsterKind], kind: MonsterKind) -> float:
    """A monster's threat, with more for its poison, spells, resistances and followers."""
    least = tables().bands.special_threat if kind.special or kind.spells else 1
    return kind.threat * max(least, monster_threat.toughness(kind)) + monster_threat.follower_threat(
        kinds, kind
    )


def _never_wanders(kind: MonsterKind) -> bool:
    return bool(set(_STATIONARY).intersection(kind.behaviour) or kind.disguise or dormancy.is_tethered(kind))


def _make_two_ranks(one: MonsterKind, other: MonsterKind) -> bool:
    """Whether one of them would stand in front, and the other shoot or cast from behind."""
    for kind in (one, other):
        if kind.retinue or kind.disguise or dormancy.is_tethered(kind) or kind.temper == "mild":
            return False
    return one.fights_from_afar != other.fights_from_afar


class MonsterPicker:
    """Picks the monsters of one level: those of its theme that suit its danger, and a few strays."""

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
            and name not in tables().crowds
            and never.isdisjoint(kind.tags)
            and kind.threat <= danger.strongest
            and self._threat[name] <= danger.band
        }
        least = danger.band * tables().bands.weakest_share
        self.kinds = self._residents({name: kind for name, kind in able.items() if kind.threat >= least})

    def _residents(self, suitable: dict[str, MonsterKind]) -> dict[str, MonsterKind]:
        """The theme's own kinds, with strays to make up the number, and any that a pack has added."""
        own = [name for name in suitable if name in self._theme.monsters]
        shipped = {*theme_things().monsters, *tables().common_beasts}
        strays = self._rng.shuffled(name for name in suitable if name in shipped and name not in own)
        favours = set(self._theme.favours)
        strays.sort(key=lambda name: favours.isdisjoint(suitable[name].tags))
        lacking = max(0, tables().bands.kinds_a_level - len(own))
        added = [name for name in suitable if name not in shipped]
        return {name: suitable[name] for name in (*own, *strays[:lacking], *added)}

    def band(self, percent: int, *, wet: bool = False) -> list[str | Lot]:
        """As many monsters as make that share of the most threat that the level allows."""
        budget = self._danger.band * percent / 100
        fitting = [name for name in self.kinds if wet or not self._needs_water(name)]
        if not fitting:
            return []
        affordable = [name for name in fitting if self._threat[name] <= budget]
        name = self._choose(affordable or fitting)
        return self._mixed(name, budget, self._fresh()) or [lot(name, self._count(name, budget))]

    def crowd(self) -> list[str | Lot]:
        """Many of one kind: the strongest that the level can afford, and at home here if any is."""
        bands = tables().bands
        fewest, most = bands.crowd
        budget = self._danger.band * bands.crowd_share
        crowds = tables().crowds
        threats = sorted({kind.threat for kind in crowds.values()})
        threat = max([threats[0], *(threat for threat in threats if threat * fewest <= budget)])
        names = [name for name, kind in crowds.items() if kind.threat == threat]
        at_home = [name for name in names if not set(self._theme.favours).isdisjoint(crowds[name].tags)]
        return [lot(self._rng.pick(at_home or names), min(most, int(budget / threat)))]

    def wandering(self) -> Wandering | None:
        """A table of wandering monsters, unless none of the level's would wander."""
        bands = tables().bands
        budget = self._danger.band * bands.wanderer_share
        roamers = [
            name
            for name, kind in self.kinds.items()
            if not _never_wanders(kind) and self._threat[name] <= budget
        ]
        table: list[str | WanderingLine] = []
        weight = bands.band_weight
        while roamers and len(table) < bands.wandering_lines:
            name = self._choose(roamers)
            roamers.remove(name)
            most = self._count(name, budget)
            if mixed := self._mixed(name, budget, roamers):
                roamers = [other for other in roamers if other != lots(mixed)[0].kind]
                table.append(
                    WanderingLine(lots(mixed)[0].kind, leader=True, retinue=mixed[1:], weight=weight)
                )
            else:
                table.append(WanderingLine(name, f"d2+{most - 2}" if most > 2 else most, weight=weight))
        if not table:
            return None
        signs = [*self._theme.signs, *self._rng.shuffled(tables().signs)][: bands.signs]
        return Wandering([*table, *signs], turns=bands.wandering_turns)

    def _mixed(self, name: str, budget: float, among: Iterable[str]) -> list[str | Lot]:
        """A shooter or caster who leads a front, with this kind as one or the other. Often there is none."""
        partners = [
            other
            for other in among
            if _make_two_ranks(self.kinds[name], self.kinds[other])
            and self._are_allies(name, other)
            and self._threat[name] + self._threat[other] <= budget
        ]
        if not partners or not self._rng.percent(tables().bands.mixed_percent):
            return []
        partner = self._choose(partners)
        back, front = (name, partner) if self.kinds[name].fights_from_afar else (partner, name)
        in_front = self._count(front, budget - self._threat[back])
        return [Lot(back, leader=True), lot(front, min(in_front, tables().bands.largest - 1))]

    def _fresh(self) -> list[str]:
        """The kinds that have not been met so often on this level that they should join no more bands."""
        return [name for name in self.kinds if self._times_chosen[name] < tables().bands.often]

    def _needs_water(self, name: str) -> bool:
        """A swimmer lairs only by water, except on a level of its own theme."""
        return "swims" in self.kinds[name].tags and name not in self._theme.monsters

    def _are_allies(self, one: str, other: str) -> bool:
        """Whether both belong to the level's theme, or they have a language to agree in."""
        if one in self._theme.monsters and other in self._theme.monsters:
            return True
        language = self.kinds[one].speaks
        return bool(language) and language == self.kinds[other].speaks

    def _count(self, name: str, budget: float) -> int:
        if self.kinds[name].retinue or self.kinds[name].disguise:
            return 1
        bands = tables().bands
        threat = self._threat[name]
        if self.kinds[name].fights_from_afar:
            threat = max(threat, self.kinds[name].threat * bands.volley_threat)
        return max(1, min(bands.largest, int(budget / threat)))

    def _choose(self, names: list[str]) -> str:
        """Picks a kind. The theme's own are likelier, and those picked before less so."""
        bands = tables().bands
        fewest = min(self._times_chosen[name] for name in names)
        weights = {}
        for name in names:
            weight = bands.theme_weight if name in self._theme.monsters else bands.other_weight
            repeats = self._times_chosen[name] - fewest
            weights[name] = weight // (1 + 2 * repeats)
        chosen = self._rng.weighted(weights)
        self._times_chosen[chosen] += 1
        return chosen
