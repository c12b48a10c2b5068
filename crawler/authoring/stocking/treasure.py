"""Making up treasure to a given worth."""

from collections import Counter

from crawler.authoring.stocking.monsters import lot
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import tables
from crawler.content.adventure import Place
from crawler.content.effects import Give, Lot, lots, walk
from crawler.content.things import ItemKind, Pack
from crawler.core.dice import parse_dice

MOST_SILVER_COINS = 600
_MOST_GEMS = 6
_HOARDS_BEFORE_A_REPEAT = 40
"""A valuable with a description of its own is spoiled by turning up twice."""
_SMALL_CHANGE = 10


class TreasurePicker:
    """The treasure of a whole dungeon, so that nothing turns up twice while there is something new."""

    def __init__(self, things: Pack, rng: Rng) -> None:
        self._things = things
        self._rng = rng
        self._found: Counter[str] = Counter()
        self._hoards = 0
        items = dict(sorted(things.items.items()))
        self._valuables = {
            name: item for name, item in items.items() if item.treasure and item.price and item.bulk != "coin"
        }
        self._magic = {name: item for name, item in items.items() if item.magic and item.magic.spells}

    def hoard(self, silver: int, small: bool = False) -> list[str | Lot]:
        """Some in valuables and the rest in coin. A `small` hoard has to fit in a box or a hole."""
        found: Counter[str] = Counter()
        left = float(silver)
        self._hoards += 1
        for _ in range(2 if self._rng.percent(tables().percent["valuables"]) else 0):
            if left > silver / 3 and (name := self._valuable(left, small)):
                item = self._valuables[name]
                most = (
                    min(_MOST_GEMS, int(left // item.price)) if item.bulk == "none" and not item.text else 1
                )
                found[name] += (count := self._rng.between(1, most))
                left -= item.price * count
        coins = self._coins(left, small) if left >= _SMALL_CHANGE or not found else []
        return [*(lot(name, count) for name, count in found.items()), *coins]

    def centrepiece(self, silver: int) -> list[str | Lot]:
        """One thing fit to stand on a plinth."""
        name = self._valuable(silver, small=True)
        return [name] if name else []

    def magic(self, spell_level: int) -> list[str | Lot]:
        fitting = [name for name, item in self._magic.items() if self._spell_level(item) <= spell_level]
        return [self._least_used(fitting)] if fitting else []

    def relic(self, silver: float) -> list[str | Lot]:
        """One worth no more than this, and never the same twice."""
        items = sorted(self._things.items.items())
        fitting = [
            name for name, item in items if item.relic and 0 < item.price <= silver and not self._found[name]
        ]
        return [self._least_used(fitting)] if fitting else []

    def silver_at(self, place: Place) -> float:
        found = [*place.items, *(place.hidden.items if place.hidden else ())]
        for choice in place.feature.choices if place.feature else ():
            found += [item for gift in walk(choice.effects) if isinstance(gift, Give) for item in gift.items]
        items = self._things.items
        treasure = [each for each in lots(found) if each.kind in items and items[each.kind].treasure]
        return sum(items[each.kind].price * parse_dice(each.count).mean for each in treasure)

    def _spell_level(self, item: ItemKind) -> int:
        assert item.magic
        spells = self._things.spells
        lasting = item.magic.form in ("wand", "book")
        return max(spells[name].level if name in spells else 1 for name in item.magic.spells) + lasting

    def _valuable(self, silver: float, small: bool) -> str:
        fitting = [
            name
            for name, item in self._valuables.items()
            if silver / 5 <= item.price <= silver
            and not (small and item.bulk == "oversized")
            and not (item.text and self._found[name] * _HOARDS_BEFORE_A_REPEAT > self._hoards)
        ]
        return self._least_used(fitting) if fitting else ""

    def _least_used(self, names: list[str]) -> str:
        fewest = min(self._found[name] for name in names)
        name = self._rng.pick([name for name in names if self._found[name] == fewest])
        self._found[name] += 1
        return name

    def _coins(self, silver: float, small: bool) -> list[str | Lot]:
        """Copper is a poor bargain by weight, which makes it a decision."""
        copper_id, silver_id, gold_id = tables().coins
        copper = 0.0
        if not small and self._rng.percent(tables().percent["copper"]):
            copper = min(silver / 3, 150)
        loose = min(silver - copper, self._rng.between(MOST_SILVER_COINS // 6, MOST_SILVER_COINS))
        shares = {gold_id: silver - copper - loose, silver_id: loose, copper_id: copper}
        counts = {name: int(share / (self._things.items[name].price or 1)) for name, share in shares.items()}
        return [lot(name, count) for name, count in counts.items() if count]
