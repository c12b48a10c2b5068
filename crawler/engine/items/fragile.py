"""Fragile things, and the accidents that break them and put lights out."""

from collections.abc import Iterable
from math import ceil

from crawler.core.phrase import Phrase, listed, say
from crawler.engine.items import inventory, quest_items
from crawler.engine.items.money import money
from crawler.engine.map import light_loss
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item

RULE = "load.fragile"


def is_fragile(ctx: Context, item: Item) -> bool:
    """What the adventure cannot do without never breaks."""
    return ctx.kind_of(item).fragile and not quest_items.is_needed(ctx, item.kind)


def suffer_accident(ctx: Context, who: Creature, accident: str) -> None:
    """Roll for the light and the fragile things of a member who flees, falls or is struck down."""
    if not who.is_hero or not ctx.on_a_map:
        return
    light_loss.suffer_accident(ctx, who, accident)
    check = light_loss.survival_check(RULE, ctx.tuning.mishaps.accidents[accident].fragile)
    for item in [item for item in who.items if is_fragile(ctx, item)]:
        roll = ctx.roll(check, "mishaps", by=who)
        if roll.passed:
            ctx.emit("fragile.whole", rolls=[roll], tone="quiet", item=inventory.name_of(ctx, item))
            continue
        broken = inventory.remove(ctx, who.items, item, ceil(item.count / 2))
        ctx.emit(
            "fragile.breaks",
            rolls=[roll],
            tone="danger",
            who=who.name,
            item=inventory.name_of(ctx, broken),
            price=money(ctx.kind_of(broken).worth * broken.count),
        )


def risks_of(ctx: Context, members: Iterable[Creature], accident: str) -> list[Phrase]:
    """Words for what an accident to these members might cost, beyond their skins."""
    members = list(members)
    chances = ctx.tuning.mishaps.accidents[accident]
    words = []
    if any(who in members for who, _ in light_loss.bare_flames(ctx)):
        words.append(say("detail.may_lose_light", chance=chances.flame))
    lanterns = [item for who, item in light_loss.flames(ctx) if who in members]
    lanterns = [item for item in lanterns if chances.lantern and light_loss.can_break(ctx, item)]
    breakable = [item for _, item in inventory.carried(members) if is_fragile(ctx, item)]
    for items, chance in ((lanterns, chances.lantern), (breakable, chances.fragile)):
        if items:
            words.append(say("detail.may_break", items=listed(inventory.names_of(ctx, items)), chance=chance))
    return words
