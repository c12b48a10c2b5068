"""What the town's market sells, or a shop in the dungeon."""

from msgspec import Struct

from crawler.core.dice import Streams
from crawler.core.phrase import Word
from crawler.engine.dungeon import shop_commands
from crawler.engine.items import contents, inventory
from crawler.engine.items.money import money
from crawler.engine.model.context import Context
from crawler.engine.model.events import Event, EventType
from crawler.engine.model.item import Item
from crawler.engine.town import dealers, rearming_commands
from crawler.frontend.packs import item_facts
from crawler.session.session import Session
from crawler.text.catalogue import t, words


class Ware(Struct, frozen=True):
    kind: str
    name: str
    bundle_name: str
    """As it is sold, such as "20 arrows"."""
    shelf: str
    text: str
    facts: list[str]
    price: Word
    """Of one bundle."""
    is_affordable: bool
    owned: int
    is_arms: bool
    """It is worn or wielded."""


def shop_here(session: Session) -> str:
    """The name of the shop in the dungeon that the party is standing at, if any."""
    at = dealers.shop_in_reach(session.ctx)
    return shop_commands.name_of_shop(session.ctx, at) if at else ""


def opens_a_shop(events: list[Event]) -> bool:
    return any(event.type is EventType.SHOP_OPENED for event in events)


def funds(session: Session) -> Word:
    return money(dealers.funds(session.ctx))


def wares(session: Session) -> list[Ware]:
    ctx = session.ctx
    return [_ware(ctx, kind_id) for kind_id in ctx.things.items if dealers.sells(ctx, kind_id)]


def _ware(ctx: Context, kind_id: str) -> Ware:
    kind = ctx.things.items[kind_id]
    # The sample has dice of its own, so that looking at a shelf changes nothing in the game.
    sample = contents.charge(Streams(0), kind, Item(0, kind_id, kind.bundle), known=True)
    price = dealers.price(ctx, kind_id) * kind.bundle
    return Ware(
        kind=kind_id,
        name=kind.name,
        bundle_name=words(inventory.name_of(ctx, sample)),
        shelf=kind.shop or t("town.sundries"),
        text=kind.text,
        facts=item_facts(ctx, sample),
        price=money(price),
        is_affordable=price <= dealers.funds(ctx),
        owned=inventory.count_kind(ctx.state.party, kind_id),
        is_arms=rearming_commands.is_arms(kind),
    )
