"""The party: sheets, marching order, who maps and how each reacts."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.console import RenderableType

from crawler.engine.game import Option, Request
from crawler.frontend import orders, party
from crawler.frontend.party import PartyMember
from crawler.text.catalogue import clean, t, words
from crawler.tui.input import keymap
from crawler.tui.party.sheet import sheet
from crawler.tui.play.command_menus import lettered
from crawler.tui.play.command_screen import CommandScreen
from crawler.tui.play.orders_menu import role_row
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, ListScreen, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


def _role(who: PartyMember) -> str:
    if who.is_dead:
        return t("status.dead")
    return t("party.mapper") if who.is_mapper else ""


def _sends_ahead(entry: Entry) -> bool:
    return isinstance(entry.value, Option) and entry.value.command["do"] == "send"


class PartyScreen(CommandScreen):
    hint = "party"

    def entries(self) -> list[Entry]:
        return [
            Entry(
                styled(f"{rank} {clean(who.name)}"),
                styled(f"{_role(who)} {words(who.title)}", "quiet"),
                partial(self._offer, who),
                value=who,
            )
            for rank, who in enumerate(party.members(self.session), 1)
        ]

    def detail(self, entry: Entry) -> RenderableType:
        return sheet(self.look, party.character_sheet(self.session, entry.value.id))

    def takes_two_clicks(self, entry: Entry) -> bool:
        return entry is not self.current

    def _offer(self, who: PartyMember) -> None:
        if not who.is_dead:
            self.app.push_screen(MemberMenu(self, who))

    def pressed(self, key: str) -> bool:
        places_forward = keymap.more_or_less(key)
        if not places_forward or not self.current:
            return super().pressed(key)
        row = self.rows.index(self.current) - places_forward
        self.act({"do": "order", "who": self.current.value.id, "rank": row + 1}, at=row)
        return True


class MemberMenu(Menu):
    """Stays open while the role and reactions are changed: each pick moves one on to its next setting."""

    def __init__(self, party_screen: PartyScreen, who: PartyMember) -> None:
        super().__init__(clean(who.name))
        self.party_screen = party_screen
        self.who = who
        # Enter pressed twice must not send anyone off alone into the dark.
        self.first_row = next(row for row, entry in enumerate(self.entries()) if not _sends_ahead(entry))

    def entries(self) -> list[Entry]:
        session = self.party_screen.session
        jobs = [job for job in session.options(verbs=["mapper", "send"]) if job.command["who"] == self.who.id]
        reactions = [
            Entry(
                styled(reaction.name),
                styled(t(f"policy.{reaction.policy}"), "magic"),
                partial(self._send_and_stay, reaction.change),
                detail=[styled(t(f"party.{reaction.policy}"), "prose")],
            )
            for reaction in party.reactions(session, self.who.id)
        ]
        entries = lettered(jobs, self._close_and_send)
        role = orders.role_of(session, self.who.id)
        if role.change:
            row = Entry(styled(t("orders.role_in_a_fight")), action=partial(self._send_and_stay, role.change))
            entries.append(role_row(role, row))
        return [
            *entries,
            Entry(styled(t("party.reactions"), "title")),
            *reactions,
        ]

    def choose(self, entry: Entry) -> None:
        ListScreen.choose(self, entry)

    def _close_and_send(self, request: Request) -> None:
        self.close()
        self.party_screen.act(request)

    def _send_and_stay(self, request: Request) -> None:
        self.party_screen.act(request)
        self.reload()


def open_party(app: CrawlerApp) -> None:
    app.push_screen(PartyScreen(app.game, t("party.title")))
