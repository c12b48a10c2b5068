"""What treasure is worth for its weight."""

from msgspec.structs import replace

from crawler.content.items import COPPER_A_SILVER
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.items import fragile, inventory
from crawler.engine.items.money import money
from crawler.engine.model.context import Context
from crawler.engine.model.item import Item

_NEXT_TO_NOTHING = 0.25
"""A stack that takes less than this of one item's room is not worth weighing."""


def for_its_weight(ctx: Context, item: Item) -> float:
    """In copper, for each ordinary item's room that it takes."""
    kind = ctx.kind_of(item)
    room = ctx.rules.room_taken(kind)
    return kind.worth / room if room else float("inf")


def in_two_parts(ctx: Context, item: Item) -> tuple[Phrase, Phrase]:
    """A stack's worth, and its worth for weight."""
    kind = ctx.kind_of(item)
    price = say("detail.worth", price=money(kind.worth * item.count))
    room = ctx.rules.room_taken(kind)
    if not room or (kind.bulk == "none" and room * item.count < _NEXT_TO_NOTHING):
        return price, say("detail.weightless")
    silver = max(1, round(for_its_weight(ctx, item) / COPPER_A_SILVER))
    return price, say("detail.an_item", each=money(silver * COPPER_A_SILVER))


def in_words(ctx: Context, item: Item) -> Phrase:
    price, for_weight = in_two_parts(ctx, item)
    return say("detail.worth_and_weight", worth=price, weight=for_weight)


def of_haul(ctx: Context, items: list[Item]) -> list[Phrase]:
    """Words for the worth of what is about to be taken, and for whatever in it is fragile."""
    treasure = [item for item in items if ctx.kind_of(item).treasure]
    words = []
    if len({item.kind for item in treasure}) == 1:
        words.append(in_words(ctx, replace(treasure[0], count=sum(item.count for item in treasure))))
    elif treasure:
        copper = sum(ctx.kind_of(item).worth * item.count for item in treasure)
        words.append(say("detail.worth", price=money(copper)))
    breakable = [item for item in items if fragile.is_fragile(ctx, item)]
    if breakable and len(breakable) == len(items):
        words.append(say("detail.fragile"))
    elif breakable:
        words.append(say("detail.some_fragile", items=listed(inventory.names_of(ctx, breakable))))
    return words


def is_pocketable(ctx: Context, item: Item) -> bool:
    """Whether it is treasure that someone could run off with, unlike a load of silver or a tapestry."""
    least = ctx.tuning.town.hiring.pocketable * COPPER_A_SILVER
    kind = ctx.kind_of(item)
    return kind.treasure and kind.bulk != "oversized" and for_its_weight(ctx, item) >= least
