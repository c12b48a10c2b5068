"""The notice that covers a screen while the terminal is too small for it."""

from rich.text import Text
from textual.widget import Widget

from crawler.text.catalogue import t
from crawler.tui.input.input_guard import SMALLEST


class TooSmall(Widget):
    """A cover and not a screen, so that whatever is open stays just as it was."""

    def render(self) -> Text:
        width, height = self.app.size
        lines = [
            Text(t("window.too_small"), "bold"),
            Text(t("window.need", width=SMALLEST[0], height=SMALLEST[1])),
            Text(t("window.now", width=width, height=height)),
            Text(t("window.quit")),
        ]
        return Text("\n").join(lines if height >= len(lines) else lines[1:])
