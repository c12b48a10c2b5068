"""The details of a row, which may be a whole character sheet or a rule with its tables."""

from rich.console import ConsoleRenderable, RenderableType
from rich.text import Text
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, RichVisual, VisualType
from textual.widget import Widget
from textual.widgets import Static


class LaidOutOnce(RichVisual):
    """Textual's own has Rich lay it all out each time that its height is asked, and again to draw it."""

    def __init__(self, widget: Widget, renderable: RenderableType) -> None:
        super().__init__(widget, renderable)
        self.widget = widget
        self._lines: dict[tuple[int, Style], list[Strip]] = {}

    def get_height(self, rules: RulesMap, width: int) -> int:
        options = RenderOptions(self.widget.app.stylesheet.parse_style, rules)
        return len(self.render_strips(width, None, self.widget.visual_style, options))

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        if (width, style) not in self._lines:
            self._lines[width, style] = super().render_strips(width, None, style, options)
        return self._lines[width, style][:height]


class Details(Static):
    def __init__(self) -> None:
        super().__init__(id="detail")

    def update(self, content: VisualType = "", *, layout: bool = True) -> None:
        if isinstance(content, ConsoleRenderable) and not isinstance(content, Text):
            content = LaidOutOnce(self, content)
        super().update(content, layout=layout)
