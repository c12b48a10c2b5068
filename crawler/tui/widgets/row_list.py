"""The list widget, and how one of its rows is drawn."""

from rich.segment import Segment
from textual import events
from textual.css.styles import RulesMap
from textual.message import Message
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual
from textual.widgets import OptionList

from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line

LEAST_LABEL = 26
"""How much of a label is kept before what stands to its right is cut instead."""
LONG_LABEL = 52
"""A menu may cut a longer one at 80 columns, so its details give it whole."""
HANGING_INDENT = 4


class RowVisual(Visual):
    """Always one line high, so a list of hundreds draws only the rows that are in view."""

    def __init__(self, look: Look, label: Line, right: Line, short_names: dict[str, str]) -> None:
        self.look = look
        self.label = label
        self.right = right
        self.short_names = short_names

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        ground = style.rich_style
        strips = [
            Strip([Segment(text, ground + self.look.style(name)) for text, name in line])
            for line in self.lines(width)
        ]
        return [strip.adjust_cell_length(width, ground) for strip in strips]

    def parts(self, width: int) -> tuple[Line, Line]:
        """The label with any names shortened, and as much of the right as it leaves room for."""
        label = spans.shorten_names(self.label, width - spans.width_of(self.right) - 2, self.short_names)
        kept = min(spans.width_of(label), LEAST_LABEL, width // 2) + 2
        return label, [*spans.clip(self.look, self.right, max(0, width - kept)), (" ", "plain")]

    def lines(self, width: int) -> list[Line]:
        return [spans.spread(self.look, *self.parts(width), width)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1


class WrappedRowVisual(RowVisual):
    """As many lines high as its label needs, with the price at the end of the last."""

    def lines(self, width: int) -> list[Line]:
        label, right = self.parts(width)
        lines = spans.wrap(label, width - spans.width_of(right) - 1, HANGING_INDENT)
        return [*lines[:-1], spans.spread(self.look, lines[-1], right, width)]

    def get_height(self, rules: RulesMap, width: int) -> int:
        fits = spans.width_of(self.label) + spans.width_of(self.right) + 2 <= width
        return 1 if fits else len(self.lines(width))


class RowList(OptionList):
    """Leaves to its screen what a click or a hover means."""

    class RowPointed(Message):
        """`row` is None when the mouse is on no row."""

        def __init__(self, row: int | None, *, clicked: bool = False) -> None:
            super().__init__()
            self.row = row
            self.clicked = clicked

    def on_mount(self) -> None:
        self.auto_links = False  # There are none, and Textual would work out their style for each row.

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        event.stop()
        self.post_message(self.RowPointed(event.style.meta.get("option"), clicked=True))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        self.post_message(self.RowPointed(event.style.meta.get("option")))

    def on_leave(self) -> None:
        self.post_message(self.RowPointed(None))

    def on_resize(self) -> None:
        self.call_after_refresh(self.scroll_to_highlight)
