"""The menus of a fight's plan: the orders, each drawn on the map, the roles, and one member's move."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from textual import events

from crawler.engine.game import Option
from crawler.frontend import orders
from crawler.text.catalogue import capital, clean, sentence, t, words
from crawler.tui.input import keymap
from crawler.tui.input.hints import clicked_key
from crawler.tui.play import command_menus
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, ListScreen, styled

if TYPE_CHECKING:
    from crawler.tui.play.decision_screen import DecisionScreen


class OrdersMenu(Menu):
    """Stands over the side panel, so that the map can show the order that is highlighted."""

    def __init__(self, game_screen: DecisionScreen) -> None:
        super().__init__(t("group.orders"), classes="orders")
        self._previewed: Entry | None = None
        self.game_screen = game_screen
        if advice := orders.advised(game_screen.session):
            self.first_row = list(orders.by_plan(game_screen.session)).index(advice.command["plan"])

    def entries(self) -> list[Entry]:
        screen = self.game_screen
        entries = [self._order_row(plan, forms) for plan, forms in orders.by_plan(screen.session).items()]
        if screen.session.options(verbs=orders.BY_HAND):
            entries.append(self._menu_row("by_hand", partial(offer_members, screen)))
        entries.append(self._menu_row("roles", partial(self.app.push_screen, RolesMenu(screen))))
        return entries

    def _order_row(self, plan: str, forms: list[Option]) -> Entry:
        label = sentence(forms[0].quote.topic)
        action = partial(self.game_screen.send, forms[0].command)
        if len(forms) > 1:
            label = t("hud.submenu", title=label)
            action = partial(self.game_screen.start_aiming, forms)
        return Entry(styled(label), action=action, value=forms[0], key=keymap.letter("orders", plan))

    def _menu_row(self, name: str, action: Callable[[], object]) -> Entry:
        label = t("hud.submenu", title=t(f"orders.{name}"))
        detail = [styled(t(f"orders.about_{name}"), "prose")]
        return Entry(styled(label, "quiet"), action=action, key=keymap.letter("orders", name), detail=detail)

    def takes_two_clicks(self, entry: Entry) -> bool:
        """A touch screen has no hover, and an order is to be seen before it is given."""
        return entry.value is not None and entry is not self._previewed

    def show_detail(self) -> None:
        # A click highlights a row and closes the menu, and word of the highlight comes only afterwards.
        if self.app.screen is self and (entry := self.described):
            self._previewed = entry
            self.game_screen.preview_order(entry.value, entry.detail)

    def clicked(self, event: events.Click) -> None:
        """Its hints are in the footer of the map, beneath it."""
        key = clicked_key(self.game_screen.get_style_at(*event.screen_offset)) if event.widget is self else ""
        if key:
            self.crawler.press(key)
        else:
            super().clicked(event)

    def close(self) -> None:
        self.game_screen.end_preview()
        super().close()


class RolesMenu(Menu):
    """Stays open while roles are changed: each pick moves one member, or the drill, on to the next."""

    hint = "roles"

    def __init__(self, game_screen: DecisionScreen) -> None:
        super().__init__(t("orders.roles"))
        self.game_screen = game_screen

    def entries(self) -> list[Entry]:
        session = self.game_screen.session
        entries = []
        for who in session.view().party:
            role = orders.role_of(session, who.id)
            if role.change:
                label = [(f"{clean(who.name)}  ", "plain"), (words(who.hands), "quiet")]
                entries.append(
                    role_row(role, Entry(label, action=partial(self.game_screen.send, role.change)))
                )
        return command_menus.with_letters([*entries, self._drill_row()])

    def _drill_row(self) -> Entry:
        drill = orders.drill_of(self.game_screen.session)
        meaning = t("orders.role_means", role=capital(drill.name), meaning=drill.meaning)
        return Entry(
            styled(t("orders.drill")),
            right=styled(drill.name, "magic"),
            detail=[styled(meaning, "prose")],
            action=partial(self.game_screen.send, drill.change),
        )

    def choose(self, entry: Entry) -> None:
        ListScreen.choose(self, entry)
        self.reload(self.rows.index(entry))


def role_row(role: orders.RoleSetting, row: Entry) -> Entry:
    """Fills a row in with a member's role, and what it means."""
    row.right = styled(role.name, "magic")
    row.detail = [styled(t("orders.role_means", role=capital(role.name), meaning=role.meaning), "prose")]
    if role.is_usual:
        row.detail = [*row.detail, styled(t("orders.usual"), "faint")]
    return row


def takes_key(screen: DecisionScreen, verb: str) -> bool:
    """Opens one of these menus, if that is what a command's key means now, and says whether it did.

    Outside a member's move there are no orders to give, but roles can be changed.
    """
    verbs = screen.session.verbs()
    if verb == "orders" and "role" in verbs:
        screen.app.push_screen(OrdersMenu(screen) if "orders" in verbs else RolesMenu(screen))
        return True
    return verb == "select" and "until" in verbs and offer_members(screen)


def link_from(screen: DecisionScreen, actions: list[Entry]) -> None:
    """Makes the row of orders in the actions menu lead here, and not to a list that hides the map."""
    title = t("hud.submenu", title=t("group.orders"))
    for entry in actions:
        if entry.label == styled(title):
            entry.action = partial(screen.press_command, "orders")


def offer_members(screen: DecisionScreen) -> bool:
    """Lists those whose move can be made by hand next, and says whether there were any."""
    members = {who.id: who for who in screen.view.party}
    entries = command_menus.lettered(screen.session.options(verbs=orders.BY_HAND), screen.send)
    for entry in entries:
        entry.right = styled(words(members[entry.value.command["who"]].reserve), "magic")
        entry.detail = [styled(t("orders.about_by_hand"), "prose")]
    if entries:
        screen.app.push_screen(Menu(t("orders.by_hand"), entries))
    return bool(entries)
