"""The market's screen, for a shop in the dungeon."""

from crawler.frontend import market
from crawler.text.catalogue import capital, clean, t
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.theme.spans import Line
from crawler.tui.town.market import MarketScreen


class DungeonShopScreen(MarketScreen):
    def __init__(self, game: GameOnScreen) -> None:
        super().__init__(game, "market", capital(clean(market.shop_here(game.session))))

    def money_line(self) -> Line:
        return [(t("shop.funds", money=market.funds(self.session)), "title")]

    def is_still_here(self) -> bool:
        return self.game.mode == "explore" and bool(market.shop_here(self.session))

    def reload(self, at: int | None = None) -> None:
        """A sale may shut the shop, if it was open only to those who carried the thing."""
        if self.is_still_here():
            super().reload(at)
        else:
            self.close()
