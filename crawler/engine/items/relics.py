"""Relics at work: the powers that they lend, the tolls that they take, and the curses that cling."""

from crawler.content.effects import Effect
from crawler.content.items import Relic
from crawler.core.clock import DAY, HOUR, TURN
from crawler.engine.items import identification, inventory
from crawler.engine.model.condition import Condition
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item, ItemMagic, Slot

RULE = "relic.powers"
SLOTS: dict[str, Slot] = {"held": "hands", "worn": "worn"}
"""Where a relic must be to work, by its `works`."""


def clings(item: Item) -> bool:
    """Rule `relic.curses`: whether it is cursed and cannot be put down."""
    return bool(item.charm and item.charm.bound)


def _relics_of(ctx: Context, who: Creature) -> list[tuple[Item, ItemMagic, Relic]]:
    return [
        (item, item.charm, relic) for item in who.items if item.charm and (relic := ctx.kind_of(item).relic)
    ]


def is_working(item: Item, relic: Relic) -> bool:
    return clings(item) or item.slot == SLOTS.get(relic.works)


def _is_curse(ctx: Context, condition: str) -> bool:
    return bool(condition) and ctx.things.conditions[condition].sort == "curse"


def update_conditions(ctx: Context) -> None:
    """Bring each member's conditions into line with the relics that they now hold and wear."""
    for who in ctx.state.party:
        for condition in who.conditions:
            is_relics_curse = condition.item and _is_curse(ctx, condition.kind)
            if is_relics_curse and not inventory.find_item([who], condition.item):
                _return_to_bearer(ctx, who, condition.item)
    for who in ctx.state.party:
        working = []
        for item, charm, relic in _relics_of(ctx, who):
            _renew_daily_charges(ctx, charm, relic)
            _let_go_if_uncursed(ctx, who, item, charm, relic)
            if not who.death and is_working(item, relic):
                identification.identify(ctx, item)
                _lend_condition(ctx, who, item, charm, relic)
                working.append(item.id)
        for condition in [each for each in who.conditions if each.item and each.item not in working]:
            who.conditions.remove(condition)
            name = ctx.things.conditions[condition.kind].name
            ctx.emit("harm.recovers", rule=RULE, tone="quiet", who=who.name, condition=name)


def _renew_daily_charges(ctx: Context, charm: ItemMagic, relic: Relic) -> None:
    """A relic's day begins at dawn."""
    today = (ctx.state.clock - ctx.tuning.magic.dawn_hour * HOUR) // DAY
    if relic.daily and charm.day != today:
        charm.day = today
        charm.charges = relic.charges


def _let_go_if_uncursed(ctx: Context, who: Creature, item: Item, charm: ItemMagic, relic: Relic) -> None:
    if not charm.bound or any(condition.item == item.id for condition in who.conditions):
        return
    if charm.bound == who.id:
        item.slot = "pack"
        ctx.emit("relic.lets_go", rule="relic.curses", tone="good", who=who.name, what=relic.name)
    charm.bound = 0


def _lend_condition(ctx: Context, who: Creature, item: Item, charm: ItemMagic, relic: Relic) -> None:
    """Rule `relic.powers`: its bearer has its condition. If that is a curse, the relic clings."""
    if not relic.condition or any(condition.kind == relic.condition for condition in who.conditions):
        return
    kind = ctx.things.conditions[relic.condition]
    lent = Condition(relic.condition, relic.name, abilities=dict(kind.abilities), levels=kind.levels)
    lent.lasting = True
    lent.item = item.id
    who.conditions.insert(0, lent)
    ctx.emit("harm.condition", rule=RULE, who=who.name, condition=kind.name)
    if _is_curse(ctx, relic.condition):
        charm.bound = who.id
        ctx.emit(
            "relic.clings", rule="relic.curses", tone="danger", alert=True, who=who.name, what=relic.name
        )


def _return_to_bearer(ctx: Context, who: Creature, item_id: int) -> None:
    """However a cursed thing was parted from its bearer, it finds its way back."""
    state = ctx.state
    for site in state.sites.values():
        for at, pile in list(site.piles.items()):
            if _take_back(ctx, who, pile, item_id) and not pile:
                del site.piles[at]
    for items in (*(other.items for other in state.party), state.town.strongbox, state.journey.baggage):
        if items is not who.items:
            _take_back(ctx, who, items, item_id)


def _take_back(ctx: Context, who: Creature, items: list[Item], item_id: int) -> bool:
    """Move the relic from this list to its bearer, and say whether it was there."""
    item = next((item for item in items if item.id == item_id), None)
    if not item:
        return False
    inventory.give(ctx.rules, who, inventory.remove(ctx, items, item))
    ctx.emit(
        "relic.returns", rule="relic.curses", tone="warning", who=who.name, what=inventory.name_of(ctx, item)
    )
    return True


def toll_due(ctx: Context) -> tuple[Creature, Relic, list[Effect]] | None:
    """The next toll to be paid. Putting a relic away does not put off the time of its next."""
    for who in ctx.walkers:
        for item, charm, relic in _relics_of(ctx, who):
            if relic.toll and charm.due <= ctx.state.clock and is_working(item, relic):
                charm.due = ctx.state.clock + relic.toll.turns * TURN
                ctx.emit("relic.toll", rule="relic.prices", tone="warning", who=who.name, what=relic.name)
                return who, relic, relic.toll.effects
    return None
