"""The baseline for opening a screen: Enter opens a list of twenty rows over a page, and Escape closes it."""

from textual.app import App, ComposeResult
from textual.screen import ModalScreen
from textual.widgets import OptionList, Static


class Menu(ModalScreen[None]):
    BINDINGS = [("escape", "dismiss")]
    CSS = "Menu { align: center middle; } OptionList { width: 80; height: 22; }"

    def compose(self) -> ComposeResult:
        yield OptionList(*(f"Choice number {n}" for n in range(20)))


class MenuOpener(App[None]):
    BINDINGS = [("enter", "menu")]

    def compose(self) -> ComposeResult:
        yield Static("\n".join(f"row {n} " + ". " * 50 for n in range(38)))

    def action_menu(self) -> None:
        self.push_screen(Menu())


if __name__ == "__main__":
    MenuOpener().run()
