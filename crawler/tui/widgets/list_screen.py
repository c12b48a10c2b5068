"""The shape that most screens take: a list of entries, beside the details of one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from rich.console import RenderableType
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from crawler.text.catalogue import t
from crawler.tui.input import keymap
from crawler.tui.input.hints import hints_of
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.base_screen import BaseScreen
from crawler.tui.widgets.details import Details
from crawler.tui.widgets.row_list import RowList, RowVisual, WrappedRowVisual


@dataclass
class Entry:
    """A row of a list. With no `value` and no `action` it is a heading."""

    label: Line
    right: Line = field(default_factory=list)
    """Shown at the right end of the row, as a price is."""
    action: Callable[[], object] | None = None
    value: Any = None
    """Whatever the screen wants to know the row by."""
    key: str = ""
    detail: Sequence[Line] = ()
    local: bool = False
    """Its key works in this menu only."""
    is_final: bool = False
    """It cannot be undone, so no menu opens on it."""

    @property
    def is_heading(self) -> bool:
        return not self.action and self.value is None


def styled(text: str, style: str = "plain") -> Line:
    return [(text, style)]


def palette_row(entry: Entry) -> Entry:
    """A menu's row as the search box lists it: its key is only shown, since keys there are for typing."""
    return replace(entry, key="", right=[*entry.right, (f"  {entry.key}", "bold key")])


class ListScreen(BaseScreen):
    """A screen built round one list, which subclasses fill from `entries`."""

    hint = "choose"
    follows_back_key = True
    wraps_rows = False
    guards_first_row = False
    """If it opens on a row that takes two clicks, that row also takes two presses of Enter."""
    AUTO_FOCUS = "#list"

    def __init__(self, title: str = "") -> None:
        super().__init__()
        self.heading = title
        self.rows: list[Entry] = []
        self.first_row = 0
        self._hovered: int | None = None
        self._last_highlighted: int | None = None
        self._clicked_once: int | None = None
        self._is_untouched = True

    def entries(self) -> list[Entry]:
        raise NotImplementedError

    def detail(self, entry: Entry) -> RenderableType:
        return spans.rich(self.look, *entry.detail)

    def choose(self, entry: Entry) -> None:
        if entry.action:
            entry.action()

    def pressed(self, key: str) -> bool:
        """A subclass's own keys. True if it has dealt with this one."""
        return False

    def takes_two_clicks(self, entry: Entry) -> bool:
        """The first only picks the row out: it is costly, or the footer has other uses for it."""
        return False

    def wraps(self, entry: Entry) -> bool:
        """Whether a long label goes on to further lines, where it would otherwise be cut."""
        return self.wraps_rows

    @property
    def options(self) -> OptionList:
        return self.query_one("#list", OptionList)

    @property
    def current(self) -> Entry | None:
        index = self.options.highlighted
        return self.rows[index] if index is not None and index < len(self.rows) else None

    @property
    def described(self) -> Entry | None:
        """The row under the mouse. It is not made current, since the way to a hint leads over others."""
        return self.current if self._hovered is None else self.rows[self._hovered]

    def on_mount(self) -> None:
        # Quitting while a screen is still opening leaves it with nothing to fill.
        if self.query("#list") and self.query("#detail"):
            self.reload(self.first_row)
            self.call_after_refresh(self.options.scroll_to_highlight)

    def reload(self, at: int | None = None) -> None:
        """Fills the list afresh from `entries`, and highlights row `at` or else keeps the place."""
        if at is None:
            at = self.options.highlighted or 0
        old_labels = [entry.label[:1] for entry in self.rows]
        scrolled = self.options.scroll_y
        self.rows = self.entries()
        self._hovered = None
        same_rows = old_labels == [entry.label[:1] for entry in self.rows]
        self._await_second_click(self._clicked_once if same_rows else None, prompt=False)
        with_keys = any(entry.key for entry in self.rows)
        names = self.short_names()
        self.options.set_options([self._list_option(row, names, with_keys=with_keys) for row in self.rows])
        if same_rows:
            # The row that was clicked stays under the mouse.
            self.options.scroll_to(y=scrolled, animate=False, immediate=True)
        if choosable := [n for n, entry in enumerate(self.rows) if not entry.is_heading]:
            self.options.highlighted = next((n for n in choosable if n >= at), choosable[-1])
        if frames := self.query(".frame"):
            frames.first().border_title = Content(self.heading)
        self._last_highlighted = self.options.highlighted
        self.show_detail()

    def _list_option(self, entry: Entry, short_names: dict[str, str], *, with_keys: bool) -> Option:
        margin = styled(" ")
        if with_keys:
            margin = styled(f" {entry.key or ' '} ", "quiet" if entry.local else "bold key")
        kind = WrappedRowVisual if self.wraps(entry) else RowVisual
        visual = kind(self.look, [*margin, *entry.label], entry.right, short_names)
        return Option(visual, disabled=entry.is_heading)

    def show_detail(self) -> None:
        entry = self.described
        self.query_one("#detail", Static).update(self.detail(entry) if entry else "")

    def show_warning(self, text: str) -> None:
        """Shows a warning in place of the details."""
        self.query_one("#detail", Static).update(spans.rich(self.look, styled(text, "warning")))

    def on_option_list_option_highlighted(self) -> None:
        """`reload` has already shown the details of the row that it highlighted."""
        if self.options.highlighted != self._last_highlighted:
            self._last_highlighted = self.options.highlighted
            self.show_detail()

    def _await_second_click(self, row: int | None, *, prompt: bool = True) -> None:
        """Notes the row that the next click will choose, or with None forgets it."""
        if row != self._clicked_once or row is not None:
            self._clicked_once = row
            words = t("window.click_again") if prompt and row is not None else ""
            self.query(".frame").first().border_subtitle = Content(words)

    def _hover(self, row: int | None) -> None:
        if row != self._hovered:
            self._hovered = row
            self.show_detail()

    def on_row_list_row_pointed(self, event: RowList.RowPointed) -> None:
        if self.app.screen is not self:
            return
        if (row := event.row) != self._clicked_once:
            self._await_second_click(None)
        if row is None or row >= len(self.rows) or self.rows[row].is_heading:
            self._hover(None)
        elif not event.clicked:
            self._hover(row)
        else:
            self._is_untouched = False
            self.options.highlighted = row
            if self.takes_two_clicks(self.rows[row]) and row != self._clicked_once:
                self._await_second_click(row)
            else:
                self._await_second_click(self._clicked_once, prompt=False)
                self.choose(self.rows[row])

    def on_key(self, event: events.Key) -> None:
        if self.app.screen is self:
            self._hover(None)
            self._await_second_click(None)
            key = keymap.name_of(event)
            if not (self._guard_first_row(key) or self.pressed(key) or self._browse(key)):
                return
        event.stop()
        event.prevent_default()

    def _guard_first_row(self, key: str) -> bool:
        """The Enter that opened the screen may have been pressed twice. True if this one is held back."""
        is_first_key = self._is_untouched
        self._is_untouched = False
        if not (self.guards_first_row and is_first_key and keymap.action_in("browsing", key) == "choose"):
            return False
        if not (self.current and self.takes_two_clicks(self.current)):
            return False
        self._await_second_click(self.options.highlighted)
        self.query(".frame").first().border_subtitle = Content(keymap.text_with_keys("window.press_again"))
        return True

    def _browse(self, key: str) -> bool:
        """The keys that every list has. False if this is none of them."""
        lettered = next((entry for entry in self.rows if entry.key == key), None)
        action = keymap.action_in("browsing", key)
        if lettered:
            self.choose(lettered)
        elif action == "back":
            self.close()
        elif action == "down":
            # Textual's binding for an arrow would act only after an Enter typed just behind it.
            self.options.action_cursor_down()
        elif action == "up":
            self.options.action_cursor_up()
        elif action == "choose" and self.current:
            self.choose(self.current)
        else:
            return False
        return True


class ListDetailScreen(ListScreen):
    """A full screen, with its list on the left and the details of one row on the right."""

    right_click_closes = True

    def compose(self) -> ComposeResult:
        yield from self.above()
        with Horizontal(id="body"):
            yield RowList(id="list", classes="frame")
            with VerticalScroll(id="details", classes="frame", can_focus=False):
                yield Details()
        yield from self.below()
        yield self.hint_bar(self.hint)

    def on_mount(self) -> None:
        page_down = keymap.tables()["browsing"]["page_down"][0]
        if not any(page_down in hint.keys for hint in hints_of(f"hint.{self.hint}")):
            for details in self.query("#details"):
                self.watch(details, "show_vertical_scrollbar", self._hint_at_scrolling, init=False)

    def _hint_at_scrolling(self) -> None:
        """Where the hints do not say how to scroll, details that are too long say it themselves."""
        details = self.query_one("#details")
        words = keymap.text_with_keys("window.scroll") if details.show_vertical_scrollbar else ""
        details.border_subtitle = Content(words)

    def above(self) -> ComposeResult:
        """Widgets to put above the list and its details."""
        return ()

    def below(self) -> ComposeResult:
        """Widgets to put between them and the hints."""
        return ()

    def pressed(self, key: str) -> bool:
        details = self.query_one("#details")
        action = keymap.action_in("browsing", key)
        if action == "page_up" and details.max_scroll_y:
            details.scroll_page_up(animate=False)
        elif action == "page_down" and details.max_scroll_y:
            details.scroll_page_down(animate=False)
        else:
            return False
        return True
