"""A trader in the dungeon."""

from typing import Annotated

from msgspec import Meta

from crawler.content.items import Silver
from crawler.content.requirements import Requirement
from crawler.core.errors import PhraseError
from crawler.core.phrase import say


class Shop(Requirement):
    """It is open while its tests hold."""

    sells: list[str] = []
    markup: Annotated[float, Meta(ge=1, le=1000)] = 1
    """So many times the town's price."""
    prices: dict[str, Silver] = {}
    """Its own, by item, with no markup. An item named here is on sale too."""
    buys: bool = True
    name: str = "shop"
    text: str = ""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.wares and not self.buys:
            raise PhraseError(say("bad_record.shop_sells_nothing"))

    @property
    def wares(self) -> list[str]:
        return list(dict.fromkeys([*self.sells, *self.prices]))
