"""The gear that a character made above first level has already won."""

from collections import Counter

from crawler.core.dice import Streams
from crawler.engine.items import contents
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.ruleset import RuleSet


def gear(rules: RuleSet, calling: str, level: int) -> dict[str, int]:
    """Every row that the level has reached. Of their armours, only the last is kept."""
    goods: Counter[str] = Counter()
    for row in rules.tables.veteran_gear:
        if row.level <= level and (not row.callings or calling in row.callings):
            goods = Counter(with_gear(rules, goods, row.items))
    return dict(goods)


def with_gear(rules: RuleSet, goods: dict[str, int], more: dict[str, int]) -> dict[str, int]:
    """Both together, except that new armour takes the place of the old."""
    kinds = rules.things.items
    has_new_armour = any(kinds[name].armour for name in more)
    kept = {name: count for name, count in goods.items() if not (has_new_armour and kinds[name].armour)}
    return dict(Counter(kept) + Counter(more))


def fill_magic_items(rules: RuleSet, who: Creature) -> None:
    """Gives a new character's potions, scrolls and wands their spells. Their owner knows what they are."""
    for stack in list(who.items):
        kind = rules.kind_of(stack)
        if kind.magic and kind.magic.spells and not stack.charm:
            singles = [Item(0, stack.kind, slot=stack.slot) for _ in range(stack.count)]
            at = who.items.index(stack)
            who.items[at : at + 1] = [contents.charge(Streams(0), kind, one, known=True) for one in singles]
