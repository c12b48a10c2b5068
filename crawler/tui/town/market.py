"""The market: a tab for each shelf, and one for selling."""

from functools import partial
from string import ascii_letters

from rich.console import Group, RenderableType
from textual.app import ComposeResult

from crawler.core.phrase import listed
from crawler.engine.game import Option, Request
from crawler.engine.model.command import Drawback
from crawler.frontend import creatures, market, option_rows
from crawler.frontend.creatures import Someone
from crawler.frontend.market import Ware
from crawler.frontend.verb_lists import verb_lists
from crawler.text.catalogue import capital, clean, sentence, t, words
from crawler.tui.input import keymap
from crawler.tui.play.command_menus import entry_for
from crawler.tui.theme import spans
from crawler.tui.town.buildings import PlaceScreen
from crawler.tui.town.rearming import RearmMenu
from crawler.tui.town.town_screen import TOWN_ACTIONS, TownScreen
from crawler.tui.widgets.list_screen import Entry, styled
from crawler.tui.widgets.tabs import Tabs

BUYER_WIDTH = 30
FIRST_SHELF = "gear"


class MarketScreen(PlaceScreen):
    hint = "market"
    tab = 0
    _tab_count = 0
    _buyer_number = 0
    """0 for whoever it slows least, or else a rank in the file."""

    def above(self) -> ComposeResult:
        yield from super().above()
        yield Tabs(self._turn_to)

    def entries(self) -> list[Entry]:
        wares = market.wares(self.session)
        shelves = sorted(dict.fromkeys(ware.shelf for ware in wares), key=lambda shelf: shelf != FIRST_SHELF)
        buyers = [None, *creatures.walkers(self.session)]
        self._buyer_number %= len(buyers)
        buyer = buyers[self._buyer_number]
        self._show_tabs(shelves, buyer)
        if self.tab < len(shelves):
            return self._shelf_entries([ware for ware in wares if ware.shelf == shelves[self.tab]], buyer)
        options = self.session.options(verbs=verb_lists().places["market"])
        sales = [self._sale_entry(sale) for sale in option_rows.distinct(self.session, options)]
        return sales or [Entry(styled(t("town.nothing"), "quiet"), value="")]

    def _show_tabs(self, shelves: list[str], buyer: Someone | None) -> None:
        titles = [*(capital(clean(shelf)) for shelf in shelves), t("town.sell_tab")]
        self._tab_count = len(titles)
        self.tab %= len(titles)
        for_whom = styled(f"  {t('town.for', who=buyer.name if buyer else t('town.anyone'))}")
        self.query_one(Tabs).show(titles, self.tab, beside=spans.clip(self.look, for_whom, BUYER_WIDTH))

    def _sale_entry(self, sale: Option) -> Entry:
        entry = entry_for(sale, self.act)
        if item := creatures.item_of(self.session, sale):
            entry.detail = [styled(t("town.whose", who=item.owner, slot=item.slot), "prose")]
            entry.detail += [styled(sentence(warning), "warning") for warning in sale.quote.detail]
        if Drawback.SELLS_SOMETHING_NEEDED in sale.quote.drawbacks:
            entry.label = styled(sentence(sale.quote.label), "warning")
        return entry

    def _shelf_entries(self, wares: list[Ware], buyer: Someone | None) -> list[Entry]:
        """Arms have letters, since they open a menu. A slip of the hand must not buy anything."""
        taken = {key for name in TOWN_ACTIONS for key in keymap.keys_for(name)}
        taken |= {
            key
            for table in ("browsing", "lesson")
            for keys in keymap.tables()[table].values()
            for key in keys
        }
        letters = (letter for letter in ascii_letters if letter not in taken)
        entries = []
        for ware in wares:
            entry = self._ware_entry(ware, buyer)
            if ware.is_arms:
                entry.key = next(letters, "")
                entry.action = partial(self._ask_for_whom, ware, entry.value)
            entries.append(entry)
        return entries

    def _ask_for_whom(self, ware: Ware, purchase: Request) -> None:
        self.options.highlighted = [entry.value for entry in self.rows].index(purchase)
        self.app.push_screen(RearmMenu(self.session, ware, purchase, self.act))

    def _ware_entry(self, ware: Ware, buyer: Someone | None) -> Entry:
        request = {"do": "buy", "kind": ware.kind, "who": buyer.id if buyer else 0}
        label = styled(ware.bundle_name, "plain" if ware.is_affordable else "faint")
        if ware.owned:
            label += styled(f" ({ware.owned})", "quiet")
        about = [styled(fact, "prose") for fact in (sentence(ware.text), *ware.facts) if fact]
        price = styled(words(ware.price), "magic")
        return Entry(label, price, partial(self.act, request), value=request, detail=about)

    def detail(self, entry: Entry) -> RenderableType:
        terms = []
        if isinstance(entry.value, dict) and isinstance(
            purchase := self.session.consider(entry.value), Option
        ):
            terms = [sentence(purchase.quote.label), sentence(listed(purchase.quote.detail))]
        lines = [styled(line, "quiet") for line in terms]
        return Group(TownScreen.detail(self, entry), spans.rich(self.look, [], *lines))

    def _turn_to(self, tab: int) -> None:
        """The buyer's name stands after the last tab, and is clicked like one."""
        if tab == self._tab_count:
            self._next_buyer()
        else:
            self.tab = tab
            self.reload(0)

    def _next_buyer(self) -> None:
        self._buyer_number += 1
        self.reload()

    def pressed(self, key: str) -> bool:
        if keymap.action_in("browsing", key) == "next":
            self._next_buyer()
        elif by := keymap.sideways(key):
            self._turn_to((self.tab + by) % self._tab_count)
        else:
            return super().pressed(key)
        return True
