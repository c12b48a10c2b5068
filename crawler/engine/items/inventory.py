"""Items on bodies and on the floor: stacking, hands, and finding the right tool."""

from collections import Counter
from collections.abc import Iterable, Iterator
from enum import IntEnum
from typing import NamedTuple

from msgspec.structs import replace

from crawler.content import limits
from crawler.content.effects import Lot
from crawler.content.items import ItemKind, Tool
from crawler.content.pack import Pack
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, say
from crawler.engine.items import contents
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item, Slot
from crawler.engine.model.ruleset import RuleSet

HANDS = 2


class Carried(NamedTuple):
    owner: Creature
    item: Item


class KeepInHand(IntEnum):
    """The order in which hands give things up: the lowest goes first."""

    OTHER = 0
    SHIELD = 1
    MAP_OR_SYMBOL = 2
    WEAPON = 3
    LIGHT = 4


def label(kind: ItemKind, count: int = 1) -> Phrase:
    if count == 1:
        return say("name.item", name=kind.name)
    return say("name.several", n=count, names=kind.plural)


def label_with_article(kind: ItemKind, count: int) -> Phrase:
    """A label that can stand in a sentence by itself: a torch, 3 torches, ink."""
    return say("name.one", name=kind.name) if count == 1 and not kind.uncounted else label(kind, count)


def item_label(things: Pack, item: Item) -> Phrase:
    return contents.label(things, item) if item.charm else label(things.items[item.kind], item.count)


def name_of(ctx: Context, item: Item) -> Phrase:
    return item_label(ctx.things, item)


def names_of(ctx: Context, items: Iterable[Item]) -> list[Phrase]:
    """Names for a list of items, with those that look alike counted together."""
    items = list(items)
    known = [item for item in items if item.charm and item.charm.known]
    plain = counted_names(ctx, ((item.kind, item.count) for item in items if item not in known))
    return [*plain, *(say("name.one", name=name_of(ctx, item)) for item in known)]


def counted_names(ctx: Context, stacks: Iterable[tuple[str, int]]) -> list[Phrase]:
    """One name for all that look alike, such as unread scrolls, however many stacks there are."""
    counts: Counter[str] = Counter()
    kinds: dict[str, ItemKind] = {}
    for name, count in stacks:
        kind = ctx.things.items[name]
        kinds[kind.name] = kind
        counts[kind.name] += count
    return [label_with_article(kinds[name], count) for name, count in counts.items()]


def in_slot(who: Creature, slot: Slot) -> list[Item]:
    return [item for item in who.items if item.slot == slot]


def held(who: Creature) -> list[Item]:
    return in_slot(who, "hands")


def armour_worn(rules: RuleSet, who: Creature) -> list[ItemKind]:
    return [kind for item in in_slot(who, "worn") if (kind := rules.kind_of(item)).armour]


def free_hands(rules: RuleSet, who: Creature) -> int:
    return HANDS - sum(rules.hands_needed(who, rules.kind_of(item)) for item in held(who))


def carried(members: Iterable[Creature]) -> Iterator[Carried]:
    return (Carried(who, item) for who in members for item in who.items)


def find_item(members: Iterable[Creature], item_id: int) -> Carried | None:
    for who in members:
        for item in who.items:
            if item.id == item_id:
                return Carried(who, item)
    return None


def find_kind(members: Iterable[Creature], kind: str) -> Carried | None:
    return next((Carried(who, item) for who in members for item in who.items if item.kind == kind), None)


def count_kind(members: Iterable[Creature], kind: str) -> int:
    return sum(item.count for who in members for item in who.items if item.kind == kind)


def find_tool(ctx: Context, *tools: Tool | str, among: Iterable[Creature] | None = None) -> Carried | None:
    """The first item that serves as any of these tools, in the whole company or `among` some of it."""
    wanted = set(tools)
    kinds = ctx.things.items
    for who in ctx.company if among is None else among:
        for item in who.items:
            if not wanted.isdisjoint(kinds[item.kind].tools):
                return Carried(who, item)
    return None


def find_sustenance(ctx: Context, what: str) -> Carried | None:
    """Food or water, the cheapest first since that spoils soonest."""
    stores = [found for found in carried(ctx.company) if ctx.kind_of(found.item).sustains == what]
    return min(stores, key=lambda found: ctx.kind_of(found.item).price, default=None)


def _sustenance_in_baggage(ctx: Context, what: str) -> list[Item]:
    """The food or water on the animals. It is out of reach in a dungeon, since they wait above ground."""
    if ctx.on_a_map and not ctx.site.outdoors:
        return []
    return [item for item in ctx.state.journey.baggage if ctx.kind_of(item).sustains == what]


def count_sustenance(ctx: Context, what: str) -> int:
    own = [item for _, item in carried(ctx.company) if ctx.kind_of(item).sustains == what]
    return sum(item.count for item in (*own, *_sustenance_in_baggage(ctx, what)))


def consume(ctx: Context, what: str) -> bool:
    """Use up one day's food or water, from the baggage first. Says whether there was any."""
    if in_baggage := _sustenance_in_baggage(ctx, what):
        remove(ctx, ctx.state.journey.baggage, in_baggage[0], 1)
        return True
    if found := find_sustenance(ctx, what):
        remove(ctx, found.owner.items, found.item, 1)
        return True
    return False


def has_room(rules: RuleSet, who: Creature, item: Item, slot: Slot) -> bool:
    """Whether the belt or pouch can take it. The pack always can."""
    if slot not in rules.tuning.slots:
        return True
    others = [other for other in in_slot(who, slot) if other is not item]
    return rules.kind_of(item).bulk != "oversized" and len(others) < rules.tuning.slots[slot]


def _is_wanted_in_a_fight(kind: ItemKind) -> bool:
    if kind.weapon or kind.use or {"oil", "holy", "symbol"} & set(kind.tools):
        return True
    if kind.relic and kind.relic.spell:
        return True
    return kind.magic is not None and kind.magic.form != "book"


def default_slot(rules: RuleSet, who: Creature, item: Item) -> Slot:
    """Where an item goes when nobody has said: what a fight may call for stays within reach."""
    kind = rules.kind_of(item)
    wanted: Slot
    if kind.relic and not (item.charm and item.charm.known):
        wanted = "pack"
    elif _is_wanted_in_a_fight(kind):
        wanted = "belt"
    elif kind.bulk == "none":
        wanted = "pouch"
    else:
        wanted = "pack"
    return wanted if has_room(rules, who, item, wanted) else "pack"


def _can_stack(item: Item) -> bool:
    return not (item.lit_until or item.leaf or item.charm or item.slot in ("hands", "worn"))


def _stacks_with(a: Item, b: Item) -> bool:
    alike = (a.kind, a.loot, a.burnt) == (b.kind, b.loot, b.burnt)
    same_claim = (a.own, a.came_free, a.stripped) == (b.own, b.came_free, b.stripped)
    return alike and same_claim and _can_stack(a) and _can_stack(b)


def add(items: list[Item], item: Item) -> None:
    """Put an item in a list, on a stack of its like if there is one."""
    if stack := next((other for other in items if _stacks_with(other, item)), None):
        stack.count += item.count
        stack.wet_until = max(stack.wet_until, item.wet_until)
    else:
        items.append(item)


def give(rules: RuleSet, who: Creature, item: Item) -> None:
    """Hand an item to a member. A flame stays in a hand, and anything else is put away."""
    if item.lit_until and not rules.kind_of(item).fleeting:
        item.slot = "hands"
    else:
        item.slot = default_slot(rules, who, item)
    add(who.items, item)


def remove(ctx: Context, items: list[Item], item: Item, count: int = 0) -> Item:
    """Take an item, or some of a stack, out of a list."""
    if 0 < count < item.count:
        item.count -= count
        return replace(item, id=ctx.new_id(), count=count)
    items.remove(item)
    return item


def use_up(ctx: Context, kind: str, count: int = 1, among: Iterable[Creature] | None = None) -> None:
    """Take so many of a kind of item from whoever has them, or as many as there are."""
    members = ctx.company if among is None else list(among)
    while count and (found := find_kind(members, kind)):
        count -= remove(ctx, found.owner.items, found.item, count).count


def put_down(ctx: Context, at: Pos, item: Item) -> None:
    """Put an item on the floor. In a fight it is not stacked, so that its owner can find it again."""
    if ctx.kind_of(item).fleeting:
        return
    item.slot = "pack"
    pile = ctx.here.piles.setdefault(at, [])
    if ctx.state.fight:
        pile.append(item)
    else:
        add(pile, item)


def set_aside(ctx: Context, at: Pos, item: Item) -> None:
    """Put an item on the floor, or where there is none, in the strongbox or with the leader."""
    if ctx.on_a_map:
        put_down(ctx, at, item)
    elif ctx.state.home:
        item.slot = "pack"
        add(ctx.state.town.strongbox, item)
    elif ctx.walkers:
        give(ctx.rules, ctx.leader, item)


def drop(ctx: Context, who: Creature, item: Item, count: int = 0) -> None:
    put_down(ctx, who.at, remove(ctx, who.items, item, count))


def pick_up(ctx: Context, at: Pos, item: Item, count: int = 0) -> Item:
    taken = remove(ctx, ctx.here.piles[at], item, count)
    if not ctx.here.piles[at]:
        del ctx.here.piles[at]
    return taken


def create_loot(ctx: Context, entries: Iterable[str | Lot]) -> list[Item]:
    """Create the items that an adventure lists, as loot."""
    dice = ctx.state.dice
    lots = [(lot.kind, dice.total(lot.count, "loot")) for lot in ctx.things.draw(entries, dice, "loot")]
    loot = []
    for kind_id, count in lots:
        kind = ctx.things.items[kind_id]
        if kind.magic or kind.relic:
            # Scrolls and the like do not stack.
            for _ in range(min(count, limits.MAGIC_ITEMS_AN_ENTRY)):
                loot.append(contents.charge(dice, kind, Item(ctx.new_id(), kind_id, loot=True)))
        elif count:
            loot.append(Item(ctx.new_id(), kind_id, count, loot=True))
    return loot


def keeping_order(rules: RuleSet, item: Item) -> KeepInHand:
    kind = rules.kind_of(item)
    if item.lit_until:
        return KeepInHand.LIGHT
    if kind.weapon:
        return KeepInHand.WEAPON
    if "paper" in kind.tools or "symbol" in kind.tools:
        return KeepInHand.MAP_OR_SYMBOL
    return KeepInHand.SHIELD if kind.shield or kind.holds else KeepInHand.OTHER


def in_the_way(rules: RuleSet, who: Creature, kind: ItemKind) -> list[Item]:
    """What must leave their hands before they can hold this. One weapon replaces another."""
    hands_short = rules.hands_needed(who, kind) - free_hands(rules, who)
    leaving = []

    def order(item: Item) -> int:
        return -1 if kind.weapon and rules.kind_of(item).weapon else keeping_order(rules, item)

    for item in sorted(held(who), key=order):
        if hands_short > 0:
            leaving.append(item)
            hands_short -= rules.hands_needed(who, rules.kind_of(item))
    return leaving


def stow(ctx: Context, who: Creature, item: Item) -> None:
    """Put away what is in hand. A flame is set on the floor instead."""
    if item.lit_until:
        drop(ctx, who, item)
        ctx.emit("light.set_down", rule="light.burn", who=who.name, item=name_of(ctx, item))
        return
    give(ctx.rules, who, remove(ctx, who.items, item))
    if "paper" in ctx.kind_of(item).tools and not ctx.state.fight and find_tool(ctx, "ink", among=[who]):
        ctx.emit("map.put_away", rule="map.mapper", tone="warning", who=who.name)


def hold(ctx: Context, who: Creature, item: Item) -> Item:
    """Put a loose item in their hands, stowing what is in the way."""
    for other in in_the_way(ctx.rules, who, ctx.kind_of(item)):
        stow(ctx, who, other)
    item.slot = "hands"
    who.items.append(item)
    return item


def take_in_hand(ctx: Context, who: Creature, source: list[Item], item: Item) -> Item:
    return hold(ctx, who, remove(ctx, source, item, 1))


def wear(ctx: Context, who: Creature, item: Item) -> None:
    """Put on something of their own. One suit of armour replaces another."""
    if ctx.kind_of(item).armour:
        for old in in_slot(who, "worn"):
            if ctx.kind_of(old).armour:
                old.slot = "pack"
    who.items.append(replace(remove(ctx, who.items, item, 1), slot="worn"))


def outfit(rules: RuleSet, who: Creature, goods: dict[str, int]) -> None:
    """Equip a new character: the best armour worn, the first weapon in hand, a shield if it fits."""
    who.items = []
    kinds = rules.things.items
    armours = [name for name in goods if kinds[name].armour]
    best_armour = max(armours, key=lambda name: kinds[name].price, default="")
    weapons_first = sorted(goods, key=lambda name: not kinds[name].weapon)
    for name in weapons_first:
        kind = kinds[name]
        count = goods[name]
        if name == best_armour or starts_in_hand(rules, who, kind):
            item = Item(0, name, slot="worn" if kind.armour else "hands")
            who.items.append(contents.charge_relic(kind, item, known=True))
            count -= 1
        if kind.relic:
            for _ in range(count):
                give(rules, who, contents.charge_relic(kind, Item(0, name), known=True))
        elif count:
            give(rules, who, Item(0, name, count))


def put_sacks_away(ctx: Context, who: Creature) -> None:
    """Stow the sacks in their hands, and take up again the weapon or shield that made room for them."""
    in_hand = [item for item in held(who) if ctx.kind_of(item).holds]
    for sack in in_hand:
        stow(ctx, who, sack)
    if not in_hand:
        return
    for item in sorted(who.items, key=lambda item: not ctx.kind_of(item).weapon):
        kind = ctx.kind_of(item)
        is_arms = kind.weapon or kind.shield
        is_plain = not kind.relic and not item.loot
        if item.slot != "hands" and is_arms and is_plain and starts_in_hand(ctx.rules, who, kind):
            take_in_hand(ctx, who, who.items, item)


def starts_in_hand(rules: RuleSet, who: Creature, kind: ItemKind) -> bool:
    is_armed = any(rules.kind_of(item).weapon for item in held(who))
    if not (kind.shield or kind.holds or "symbol" in kind.tools or (kind.weapon and not is_armed)):
        return False
    spare_hands = free_hands(rules, who) - rules.wants_hands(who)
    return 0 < rules.hands_needed(who, kind) <= spare_hands
