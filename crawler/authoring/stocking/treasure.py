"""Making up treasure to a given worth."""

from collections import Counter
from collections.abc import Collection

from crawler.authoring.stocking.monsters import lot
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import tables
from crawler.content.adventure import Place
from crawler.content.effects import Give, Lot, lots, walk
from crawler.content.items import ItemKind
from crawler.content.pack import Pack
from crawler.core.dice import parse_dice


class TreasurePicker:
    """The treasure of a whole dungeon, so that nothing turns up twice while there is something new."""

    def __init__(self, things: Pack, rng: Rng) -> None:
        self._things = things
        self._rng = rng
        self._found: Counter[str] = Counter()
        self._hoards = 0
        self._favoured: Collection[str] = ()
        items = dict(sorted(things.items.items()))
        self._valuables = {
            name: item for name, item in items.items() if item.treasure and item.price and item.bulk != "coin"
        }
        self._magic = {name: item for name, item in items.items() if item.magic and item.magic.spells}

    def favour(self, names: Collection[str]) -> None:
        """From now on these valuables come first, until each has been placed."""
        self._favoured = names

    def hoard(self, silver: int, *, small: bool = False, heavy: bool = False) -> list[str | Lot]:
        """Treasure of this worth, in valuables and coin.

        A `small` hoard has to fit in a box or a hole, and has less silver and no copper unless it is `heavy`.
        """
        found: Counter[str] = Counter()
        left = float(silver)
        self._hoards += 1
        limits = tables().hoards
        room_for_silver = limits.most_hidden_coins if small and not heavy else limits.most_silver_coins
        most_in_coin = min(silver * 2 / 3, room_for_silver + silver * limits.gold_share)
        least_in_coin = min(silver * limits.least_coin_share, room_for_silver)
        too_rich_for_coin = silver > limits.most_silver_coins
        has_valuables = too_rich_for_coin or self._rng.percent(tables().percent["valuables"])
        for _ in range(limits.most_valuables if has_valuables else 0):
            if left <= most_in_coin:
                break
            oversized = not small and self._rng.percent(tables().percent["oversized"])
            budget = left - least_in_coin
            name = self._valuable(budget, small=small, oversized=oversized)
            name = name or self._valuable(budget, small=small)
            if not name:
                break
            item = self._valuables[name]
            is_gem = item.bulk == "none" and not item.text
            comes_in_numbers = is_gem or name in tables().goods
            most = min(limits.most_of_a_kind, int(budget // item.price)) if comes_in_numbers else 1
            count = self._rng.between(1, most)
            found[name] += count
            left -= item.price * count
        hoard = [lot(name, count) for name, count in found.items()]
        if left >= limits.small_change or not found:
            hoard += self._coins(left, small=small and not heavy)
        return hoard

    def trove(self, silver: int) -> list[str | Lot]:
        """Treasure of this worth that is all weight: oversized things, and heaps of coin."""
        limits = tables().hoards
        prizes: list[str | Lot] = []
        left = float(silver)
        for _ in range(limits.most_valuables):
            prize = self._valuable(left / 2, small=False, oversized=True)
            if prize:
                prizes.append(prize)
                left -= self._valuables[prize].price
            if left <= limits.most_silver_coins:
                break
        return [*prizes, *self._coins(left, small=False, with_copper=True)]

    def centrepiece(self, silver: int) -> list[str | Lot]:
        """One thing fit to stand on a plinth."""
        name = self._valuable(silver, small=True)
        return [name] if name else []

    def magic(self, spell_level: int) -> list[str | Lot]:
        """A scroll, potion, wand or book with no spell above this level."""
        fitting = [name for name, item in self._magic.items() if self._spell_level(item) <= spell_level]
        return [self._least_used(fitting)] if fitting else []

    def relic(self, silver: float) -> list[str | Lot]:
        """A relic worth no more than this, and never the same one twice."""
        items = sorted(self._things.items.items())
        fitting = [
            name for name, item in items if item.relic and 0 < item.price <= silver and not self._found[name]
        ]
        return [self._least_used(fitting)] if fitting else []

    def silver_at(self, place: Place) -> float:
        """The worth of the treasure that a place holds, hides or gives."""
        found = [*place.items, *(place.hidden.items if place.hidden else ())]
        choices = place.feature.choices if place.feature else []
        for choice in choices:
            for effect in walk(choice.effects):
                if isinstance(effect, Give):
                    found += effect.items
        items = self._things.items
        treasure = [each for each in lots(found) if each.kind in items and items[each.kind].treasure]
        return sum(items[each.kind].price * parse_dice(each.count).mean for each in treasure)

    def _spell_level(self, item: ItemKind) -> int:
        """The level of an item's best spell, and one more if it is not used up at once."""
        assert item.magic
        spells = self._things.spells
        level = max(spells[name].level if name in spells else 1 for name in item.magic.spells)
        return level + 1 if item.magic.form in ("wand", "staff", "book") else level

    def _valuable(self, silver: float, *, small: bool, oversized: bool = False) -> str:
        """What is hidden is never oversized, and what lies in the open always weighs something."""
        fitting = [
            name
            for name, item in self._valuables.items()
            if min(silver / 5, tables().hoards.dear) <= item.price <= silver
            and item.bulk != ("oversized" if small else "none")
            and (item.bulk == "oversized" or not oversized)
            and not (item.text and self._found[name] * tables().hoards.before_a_repeat > self._hoards)
        ]
        local = [name for name in fitting if name in self._favoured and not self._found[name]]
        return self._least_used(local or fitting) if fitting else ""

    def _least_used(self, names: list[str]) -> str:
        fewest = min(self._found[name] for name in names)
        name = self._rng.pick([name for name in names if self._found[name] == fewest])
        self._found[name] += 1
        return name

    def _coins(self, silver: float, *, small: bool, with_copper: bool = False) -> list[str | Lot]:
        """Coins of this worth. Some may be copper, whose weight makes taking it a decision."""
        copper_id, silver_id, gold_id = tables().coins
        limits = tables().hoards
        copper = 0.0
        if with_copper or (not small and self._rng.percent(tables().percent["copper"])):
            heap = self._rng.between(*limits.most_in_copper) * self._things.items[copper_id].price
            copper = min(silver * 2 / 3, heap)
        loose = min(silver - copper, limits.most_hidden_coins if small else limits.most_silver_coins)
        shares = {gold_id: silver - copper - loose, silver_id: loose, copper_id: copper}
        counts = {name: int(share / (self._things.items[name].price or 1)) for name, share in shares.items()}
        return [lot(name, count) for name, count in counts.items() if count]
