"""Items on bodies and on the floor: stacking, hands, and finding the right tool."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crawler.content import limits
from crawler.content.effects import Lot
from crawler.content.things import ItemKind, Pack, Tool
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, say
from crawler.engine.items import contents
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item, Slot
from crawler.engine.model.ruleset import RuleSet

Carried = tuple[Creature, Item]

HANDS = 2


def label(kind: ItemKind, count: int = 1) -> Phrase:
    if count == 1:
        return say("name.item", name=kind.name)
    return say("name.several", n=count, names=kind.names)


def some(kind: ItemKind, count: int) -> Phrase:
    """A label that can stand in a sentence by itself: a torch, 3 torches, ink."""
    return say("name.one", name=kind.name) if count == 1 and not kind.uncounted else label(kind, count)


def item_label(things: Pack, item: Item) -> Phrase:
    return contents.label(things, item) if item.charm else label(things.items[item.kind], item.count)


def name_of(ctx: Context, item: Item) -> Phrase:
    return item_label(ctx.things, item)


def names_of(ctx: Context, items: Iterable[Item]) -> list[Phrase]:
    items = list(items)
    known = [item for item in items if item.charm and item.charm.known]
    plain = counted(ctx, ((item.kind, item.count) for item in items if item not in known))
    return [*plain, *(say("name.one", name=name_of(ctx, item)) for item in known)]


def counted(ctx: Context, stacks: Iterable[tuple[str, int]]) -> list[Phrase]:
    """One name for all that look alike, such as unread scrolls, however many stacks there are."""
    counts: Counter[str] = Counter()
    kinds: dict[str, ItemKind] = {}
    for name, count in stacks:
        kind = ctx.things.items[name]
        kinds[kind.name] = kind
        counts[kind.name] += count
    return [some(kinds[name], count) for name, count in counts.items()]


def in_slot(who: Creature, slot: Slot) -> list[Item]:
    return [item for item in who.items if item.slot == slot]


def held(who: Creature) -> list[Item]:
    return in_slot(who, "hands")


def armour_worn(rules: RuleSet, who: Creature) -> list[ItemKind]:
    return [kind for item in in_slot(who, "worn") if (kind := rules.kind_of(item)).armour]


def free_hands(rules: RuleSet, who: Creature) -> int:
    return HANDS - sum(rules.hands_needed(who, rules.kind_of(item)) for item in held(who))


def carried(members: Iterable[Creature]) -> Iterator[Carried]:
    return ((who, item) for who in members for item in who.items)


def find_item(members: Iterable[Creature], item_id: int) -> Carried | None:
    return next(((who, item) for who, item in carried(members) if item.id == item_id), None)


def find_kind(members: Iterable[Creature], kind: str) -> Carried | None:
    return next(((who, item) for who, item in carried(members) if item.kind == kind), None)


def count_kind(members: Iterable[Creature], kind: str) -> int:
    return sum(item.count for _, item in carried(members) if item.kind == kind)


def find_tool(ctx: Context, *tools: Tool | str, among: Iterable[Creature] | None = None) -> Carried | None:
    everything = carried(ctx.company if among is None else among)
    return next((pair for pair in everything if set(tools) & set(ctx.kind_of(pair[1]).tools)), None)


def find_sustenance(ctx: Context, what: str) -> Carried | None:
    """Food or water, the cheapest first since that spoils soonest."""
    stores = [pair for pair in carried(ctx.company) if ctx.kind_of(pair[1]).sustains == what]
    return min(stores, key=lambda pair: ctx.kind_of(pair[1]).price, default=None)


def _baggage(ctx: Context, what: str) -> list[Item]:
    """The animals wait above ground."""
    at_hand = not ctx.on_a_map or ctx.site.outdoors
    return [item for item in ctx.state.journey.baggage if at_hand and ctx.kind_of(item).sustains == what]


def count_sustenance(ctx: Context, what: str) -> int:
    own = [item for _, item in carried(ctx.company) if ctx.kind_of(item).sustains == what]
    return sum(item.count for item in (*own, *_baggage(ctx, what)))


def consume(ctx: Context, what: str) -> bool:
    for item in _baggage(ctx, what)[:1]:
        remove(ctx, ctx.state.journey.baggage, item, 1)
        return True
    if found := find_sustenance(ctx, what):
        remove(ctx, found[0].items, found[1], 1)
    return bool(found)


def payment(ctx: Context, copper: int) -> list[tuple[Creature, Item, int]] | None:
    """The coins that would pay a price, smallest first. Nobody down here gives change."""
    coins = [
        pair
        for pair in carried(ctx.company)
        if ctx.kind_of(pair[1]).bulk == "coin" and ctx.kind_of(pair[1]).worth
    ]
    parts = []
    for who, item in sorted(coins, key=lambda pair: ctx.kind_of(pair[1]).worth):
        if copper > 0:
            worth = ctx.kind_of(item).worth
            parts.append((who, item, min(item.count, -(-copper // worth))))
            copper -= parts[-1][2] * worth
    return parts if copper <= 0 else None


def pay(ctx: Context, copper: int) -> list[Item]:
    return [remove(ctx, who.items, item, count) for who, item, count in payment(ctx, copper) or ()]


def has_room(rules: RuleSet, who: Creature, item: Item, slot: Slot) -> bool:
    """Whether the belt or pouch can take it. The pack always can."""
    if slot not in rules.tuning.slots:
        return True
    others = [other for other in in_slot(who, slot) if other is not item]
    return rules.kind_of(item).bulk != "oversized" and len(others) < rules.tuning.slots[slot]


def resting_place(rules: RuleSet, who: Creature, item: Item) -> Slot:
    """Where an item goes when nobody has said: what a fight may call for stays within reach."""
    kind = rules.kind_of(item)
    if kind.relic and not (item.charm and item.charm.known):
        return "pack"
    wanted: Slot = (
        "belt"
        if kind.weapon
        or (kind.relic and kind.relic.spell)
        or kind.use
        or {"oil", "holy", "symbol"} & set(kind.tools)
        or (kind.magic and kind.magic.form != "book")
        else "pouch"
        if kind.bulk == "none"
        else "pack"
    )
    return wanted if has_room(rules, who, item, wanted) else "pack"


def _stacks_with(a: Item, b: Item) -> bool:
    alike = (a.kind, a.loot, a.burnt, a.own) == (b.kind, b.loot, b.burnt, b.own)
    return alike and not any(i.lit_until or i.leaf or i.charm or i.slot in ("hands", "worn") for i in (a, b))


def add(items: list[Item], item: Item) -> None:
    if twin := next((other for other in items if _stacks_with(other, item)), None):
        twin.count += item.count
    else:
        items.append(item)


def give(rules: RuleSet, who: Creature, item: Item) -> None:
    """A flame must stay in a hand; anything else is put away."""
    item.slot = (
        "hands" if item.lit_until and not rules.kind_of(item).fleeting else resting_place(rules, who, item)
    )
    add(who.items, item)


def remove(ctx: Context, items: list[Item], item: Item, count: int = 0) -> Item:
    """Take an item, or some of a stack, out of a list."""
    if 0 < count < item.count:
        item.count -= count
        return replace(item, id=ctx.new_id(), count=count)
    items.remove(item)
    return item


def use_up(ctx: Context, kind: str, count: int = 1, among: Iterable[Creature] | None = None) -> None:
    members = ctx.company if among is None else list(among)
    while count and (found := find_kind(members, kind)):
        count -= remove(ctx, found[0].items, found[1], count).count


def put_down(ctx: Context, at: Pos, item: Item) -> None:
    """In a fight nothing merges with a pile, so that its owner can find it again."""
    if ctx.kind_of(item).fleeting:
        return
    item.slot = "pack"
    pile = ctx.here.piles.setdefault(at, [])
    if ctx.state.fight:
        pile.append(item)
    else:
        add(pile, item)


def set_aside(ctx: Context, at: Pos, item: Item) -> None:
    """On the floor; or where there is none, in the strongbox or with the leader."""
    if ctx.on_a_map:
        put_down(ctx, at, item)
    elif ctx.state.home:
        item.slot = "pack"
        add(ctx.state.town.strongbox, item)
    elif ctx.walkers:
        give(ctx.rules, ctx.leader, item)


def leave_behind(ctx: Context, who: Creature, items: list[Item]) -> None:
    """What the dead and the departed had stays where they were, to be taken like any other pile."""
    for item in items:
        who.items.remove(item)
        item.slot = "pack"
        if ctx.kind_of(item).fleeting:
            continue
        if ctx.on_a_map:
            add(ctx.state.sites[who.site].piles.setdefault(who.at, []), item)
        else:
            set_aside(ctx, who.at, item)


def drop(ctx: Context, who: Creature, item: Item, count: int = 0) -> None:
    put_down(ctx, who.at, remove(ctx, who.items, item, count))


def pick_up(ctx: Context, at: Pos, item: Item, count: int = 0) -> Item:
    taken = remove(ctx, ctx.here.piles[at], item, count)
    if not ctx.here.piles[at]:
        del ctx.here.piles[at]
    return taken


def conjure(ctx: Context, entries: Iterable[str | Lot]) -> list[Item]:
    """Bring the items that an adventure lists into being, as loot."""
    counted = [
        (lot.kind, ctx.state.dice.total(lot.count, "loot"))
        for lot in ctx.things.draw(entries, ctx.state.dice, "loot")
    ]
    kinds = ctx.things.items
    stacks: list[tuple[str, int]] = []
    for kind, count in counted:
        if kinds[kind].magic or kinds[kind].relic:
            # Scrolls and the like do not stack.
            stacks += [(kind, 1)] * min(count, limits.MAGIC_ITEMS_AN_ENTRY)
        else:
            stacks.append((kind, count))
    return [
        contents.charge(ctx.state.dice, kinds[kind], Item(ctx.new_id(), kind, n, loot=True))
        for kind, n in stacks
        if n
    ]


def keeping_order(rules: RuleSet, item: Item) -> int:
    """Hands give up a shield first, then the map or a holy symbol, then a weapon, and a light last of all."""
    kind = rules.kind_of(item)
    return (
        4
        if item.lit_until
        else 3
        if kind.weapon
        else 2
        if {"paper", "symbol"} & set(kind.tools)
        else int(bool(kind.shield))
    )


def in_the_way(rules: RuleSet, who: Creature, kind: ItemKind) -> list[Item]:
    """What must leave their hands before they can hold this. One weapon replaces another."""
    short = rules.hands_needed(who, kind) - free_hands(rules, who)
    leaving = []

    def order(item: Item) -> int:
        return -1 if kind.weapon and rules.kind_of(item).weapon else keeping_order(rules, item)

    for item in sorted(held(who), key=order):
        if short > 0:
            leaving.append(item)
            short -= rules.hands_needed(who, rules.kind_of(item))
    return leaving


def stow(ctx: Context, who: Creature, item: Item) -> None:
    """Put away what is in hand. A flame is set on the floor instead."""
    if item.lit_until:
        drop(ctx, who, item)
        ctx.emit("light.set_down", "light.burn", who=who.name, item=name_of(ctx, item))
        return
    give(ctx.rules, who, remove(ctx, who.items, item))
    if "paper" in ctx.kind_of(item).tools and not ctx.state.fight and find_tool(ctx, "ink", among=[who]):
        ctx.emit("map.put_away", "map.mapper", tone="warning", who=who.name)


def hold(ctx: Context, who: Creature, item: Item) -> Item:
    """Put a loose item in their hands, stowing what is in the way."""
    for other in in_the_way(ctx.rules, who, ctx.kind_of(item)):
        stow(ctx, who, other)
    item.slot = "hands"
    who.items.append(item)
    return item


def take_in_hand(ctx: Context, who: Creature, source: list[Item], item: Item) -> Item:
    return hold(ctx, who, remove(ctx, source, item, 1))


def outfit(rules: RuleSet, who: Creature, goods: dict[str, int]) -> None:
    """Equip a new character: the best armour worn, the first weapon in hand, a shield if it fits."""
    who.items = []
    kinds = rules.things.items
    best_armour = max((k for k in goods if kinds[k].armour), key=lambda k: kinds[k].price, default="")
    for name in sorted(goods, key=lambda k: not kinds[k].weapon):
        kind, count = kinds[name], goods[name]
        armed = any(rules.kind_of(item).weapon for item in held(who))
        wanted = kind.shield or "symbol" in kind.tools or (kind.weapon and not armed)
        if name == best_armour or (
            wanted and 0 < rules.hands_needed(who, kind) <= free_hands(rules, who) - rules.wants_hands(who)
        ):
            who.items.append(
                contents.awaken(kind, Item(0, name, slot="worn" if kind.armour else "hands"), True)
            )
            count -= 1
        for _ in range(count if kind.relic else 0):
            give(rules, who, contents.awaken(kind, Item(0, name), True))
        if count and not kind.relic:
            give(rules, who, Item(0, name, count))
