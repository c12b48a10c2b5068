"""One member's hands, belt, pouch and pack, with what each change would do to the party's speed."""

from __future__ import annotations

from functools import partial
from math import ceil
from typing import TYPE_CHECKING

from textual.app import ComposeResult

from crawler.core.clock import MINUTE
from crawler.frontend import creatures, packs
from crawler.frontend.packs import Baggage, CarriedItem, MemberPack, PackSlot
from crawler.frontend.situation import situation
from crawler.text.catalogue import capital, clean, t, words
from crawler.tui.input import keymap
from crawler.tui.play.command_menus import lettered
from crawler.tui.play.command_screen import CommandScreen
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, styled
from crawler.tui.widgets.tabs import Tabs

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


class PackScreen(CommandScreen):
    hint = "pack"
    _chosen_id = 0

    @property
    def owner_id(self) -> int:
        """The member whose tab was chosen, or else the one whose turn it is, or else the first."""
        owners = packs.owners_present(self.session)
        wanted = [self._chosen_id, creatures.actor(self.session).id, *owners]
        return next(member_id for member_id in wanted if member_id in owners)

    def above(self) -> ComposeResult:
        yield Tabs(self._turn_to)

    def entries(self) -> list[Entry]:
        pack = packs.pack_of(self.session, self.owner_id)
        self.heading = clean(pack.owner)
        self._show_tabs(pack)
        entries = [entry for slot in pack.slots for entry in self._slot_entries(slot)]
        if baggage := packs.baggage(self.session):
            entries += self._baggage_entries(baggage, pack.owner_id)
        return entries

    def _show_tabs(self, pack: MemberPack) -> None:
        owners = packs.owners_present(self.session)
        party_speed = t("pack.party", speed=self.session.view().speed)
        line = [(f"{capital(pack.load)}. ", "plain"), (party_speed, "quiet")]
        self.query_one(Tabs).show(list(owners.values()), list(owners).index(pack.owner_id), line)

    def _slot_entries(self, slot: PackSlot) -> list[Entry]:
        title = t(f"slot_title.{slot.id}")
        if slot.capacity is not None:
            title = t("pack.slot", name=title, n=slot.used, of=slot.capacity)
        entries = [Entry(styled(title, "bold title"))]
        for item in slot.items:
            name = styled(f"  {words(item.name)}", "good" if item.worth else "plain")
            lit = "" if item.seconds_alight is None else t("pack.lit", n=ceil(item.seconds_alight / MINUTE))
            entries.append(Entry(name, styled(lit, "title"), partial(self._offer, item), detail=_about(item)))
        return entries

    def _baggage_entries(self, baggage: Baggage, fetcher_id: int) -> list[Entry]:
        entries = [Entry(styled(t("pack.baggage", n=baggage.load, of=baggage.capacity), "bold title"))]
        for item in baggage.items:
            fetch = partial(self.act, {"do": "fetch", "item": item.id, "who": fetcher_id})
            entries.append(Entry(styled(f"  {words(item.name)}"), [], fetch, detail=_about(item)))
        return entries

    def _offer(self, item: CarriedItem) -> None:
        if options := packs.options_for(self.session, item.id):
            self.app.push_screen(Menu(capital(words(item.name)), lettered(options, self.act, inline=True)))
        else:
            self.show_warning(t("pack.in_fight" if situation(self.session).in_fight else "pack.nothing"))

    def pressed(self, key: str) -> bool:
        by = keymap.sideways(key)
        if not by:
            return super().pressed(key)
        self._turn_to(list(packs.owners_present(self.session)).index(self.owner_id) + by)
        return True

    def _turn_to(self, tab: int) -> None:
        owners = list(packs.owners_present(self.session))
        self._chosen_id = owners[tab % len(owners)]
        self.reload(0)


def _about(item: CarriedItem) -> list[Line]:
    lines = [styled(capital(words(item.heading)), "bold title")]
    if item.text:
        lines.append(styled(clean(item.text), "prose"))
    lines += [styled(fact) for fact in item.facts if fact]
    if item.worth:
        lines.append(styled(" ".join(item.worth), "good"))
    return lines


def open_pack(app: CrawlerApp) -> None:
    if packs.owners_present(app.game.session):
        app.push_screen(PackScreen(app.game))
