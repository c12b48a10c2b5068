"""The menu that asks who is to wear or wield something from the market."""

from crawler.engine.game import Option, Request
from crawler.frontend import creatures
from crawler.frontend.market import Ware
from crawler.session.session import Session
from crawler.text.catalogue import capital, clean, sentence, t, words
from crawler.tui.input import keymap
from crawler.tui.play.command_menus import Send, entry_for
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, styled


class RearmMenu(Menu):
    """A row for each member by their number, one for keeping the old, and one for only buying it."""

    def __init__(self, session: Session, ware: Ware, purchase: Request, send: Send) -> None:
        super().__init__(t("rearm.title", item=capital(clean(ware.name))))
        self.session = session
        self.ware = ware
        self.purchase = purchase
        self.send = send
        self.keeps_old = False
        walkers = [who.id for who in creatures.walkers(session)]
        self.first_row = walkers.index(purchase["who"]) if purchase["who"] else 0

    def _entry(self, request: Request, key: str, name: str = "") -> Entry:
        reply = self.session.consider(request)
        if isinstance(reply, Option):
            entry = entry_for(reply, self.send)
            entry.key = key
            if reply.quote.speed and reply.quote.speed < self.session.view().speed:
                entry.right = [*styled(f"{words(reply.quote.detail[0])}  ", "warning"), *entry.right]
            return entry
        why = sentence(reply.phrase)
        return Entry(styled(why if name in why else t("plain.pair", name=name, text=why), "faint"))

    def entries(self) -> list[Entry]:
        entries = []
        for rank, who in enumerate(creatures.walkers(self.session), 1):
            request = {"do": "rearm", "kind": self.ware.kind, "who": who.id, "keep": self.keeps_old}
            entries.append(self._entry(request, str(rank), clean(who.name)))
        buying = self._entry(self.purchase, keymap.letter("rearm", "buy"))
        if isinstance(buying.value, Option):
            buying.label = styled(t("rearm.pack", deed=sentence(buying.value.quote.label)))
        other_way = styled(t("rearm.trade" if self.keeps_old else "rearm.keep"), "quiet")
        return [*entries, buying, Entry(other_way, value="switch", key=keymap.letter("rearm", "keep"))]

    def choose(self, entry: Entry) -> None:
        if entry.action:
            super().choose(entry)
        else:
            self.keeps_old = not self.keeps_old
            self.reload(self.first_row)

    def pressed(self, key: str) -> bool:
        """The number of someone who cannot have it does nothing, though it is an arrow on the numpad."""
        return key.isdigit() and all(entry.key != key for entry in self.rows)
