"""What every screen in town has: the day, the money, the latest news, and the keys of the other screens."""

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.widgets import Static

from crawler.engine.game import Option
from crawler.engine.model.events import Event
from crawler.frontend import town
from crawler.text import formatting
from crawler.text.catalogue import sentence, t
from crawler.tui.input import keymap
from crawler.tui.play.command_screen import CommandScreen
from crawler.tui.screens import SCREENS
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, styled

NEWS_LINES = 5
TOWN_ACTIONS = (*(name for name, screen in SCREENS.items() if screen.in_town), "rewind", "redo")
"""The actions whose keys work in town as they do on the map."""


class SpendingMenu(Menu):
    """Its commands spend money or days, and are guarded as those on the screen beneath it are."""

    guards_first_row = True

    def takes_two_clicks(self, entry: Entry) -> bool:
        return isinstance(entry.value, Option)


class TownScreen(CommandScreen):
    wraps_rows = True
    guards_first_row = True

    def above(self) -> ComposeResult:
        yield Static(id="purse", classes="caption")

    def news(self) -> list[Event]:
        return town.news(self.game)

    def money_line(self) -> Line:
        affairs = town.affairs(self.session)
        funds = t("town.funds", money=affairs.bank, daily=affairs.daily_cost)
        return [(f"{formatting.time_of_day(affairs.clock)}   ", "quiet"), (funds, "title")]

    def is_still_here(self) -> bool:
        return self.game.mode == "home"

    def show_detail(self) -> None:
        line = self.money_line()
        if self.session.assisted:
            line.append((f"  [{t('referee.assisted')}]", "warning"))
        self.query_one("#purse", Static).update(spans.rich(self.look, line))
        super().show_detail()

    def detail(self, entry: Entry) -> RenderableType:
        lines = [styled(sentence(event.phrase), event.tone) for event in self.news()[-NEWS_LINES:]]
        if lines:
            lines.append([])
        name, _ = entry.label[0]
        heading = styled(name.strip(), "bold plain")
        if entry.value:
            heading += [(f"  {cost}", style) for cost, style in entry.right]
        return spans.rich(self.look, *lines, heading, *entry.detail)

    def pressed(self, key: str) -> bool:
        for name in TOWN_ACTIONS:
            if key in keymap.keys_for(name) and all(entry.key != key for entry in self.rows):
                self.game.open_screen(name)
                if self.app.screen is self:
                    self.on_screen_resume()
                return True
        return super().pressed(key)

    def takes_two_clicks(self, entry: Entry) -> bool:
        """A row that is a command spends money or days."""
        return isinstance(entry.value, Option | dict)

    def on_screen_resume(self) -> None:
        # When several screens close at once, this one may be resumed while it is being taken down.
        if not self.query("#list"):
            return
        if not self.is_still_here():
            self.close()
        elif self.stack_updates:  # On its first showing it has only just been filled.
            self.reload()
