"""Boxes over whatever is behind them: a menu, something to read, and a line to type."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from rich.console import RenderableType
from textual import events, on
from textual.app import ComposeResult, RenderResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.renderables.blank import Blank
from textual.screen import ModalScreen
from textual.widgets import Input, Static

from crawler.text.catalogue import t
from crawler.tui.input import keymap
from crawler.tui.input.hints import clicked_key
from crawler.tui.input.mouse import Wheel, dial
from crawler.tui.theme import spans
from crawler.tui.widgets import menu_placing
from crawler.tui.widgets.backdrop import Backdrop
from crawler.tui.widgets.base_screen import BaseScreen
from crawler.tui.widgets.list_screen import Entry, ListScreen, styled
from crawler.tui.widgets.row_list import RowList
from crawler.tui.widgets.text_boxes import TextBox

DETAIL_WIDTH = 70
LONGEST_TITLE = 70
"""A longer one does not fit the top of a box, and heads its words instead."""
DETAIL_LINES = (2, 4)
"""The least and the most that a menu keeps free for the details of its rows."""


class Dialog(BaseScreen, ModalScreen[None]):
    right_click_closes = True

    def render(self) -> RenderResult:  # type: ignore[override]  # Textual's Screen narrows what it accepts.
        stack = self.app.screen_stack
        if self.styles.background.a == 1 or self not in stack:
            return Blank(self.styles.background)
        return Backdrop(stack[stack.index(self) - 1], self.styles.background)

    def clicked(self, event: events.Click) -> None:
        """One outside the box is Escape. A question leaves the game's footer in view, and in use."""
        if event.widget is not self:
            return
        key = ""
        if self.has_class("question"):
            below = self.app.screen_stack[-2]
            key = clicked_key(below.get_style_at(*event.screen_offset))
        if key:
            self.close()
        self.crawler.press(key or self.back_key)


class MenuList(RowList):
    def watch_has_focus(self, _has_focus: bool) -> None:
        """A list looks the same with the focus as without, and Textual's own would style it all again."""


class Menu(Dialog, ListScreen):
    """A list in a box. It closes, and then does what was chosen."""

    def __init__(
        self, title: str, entries: Sequence[Entry] = (), classes: str = "", *, names_foes: bool = False
    ) -> None:
        """If it `names_foes`, it keeps clear of any that are on the map beneath it."""
        super().__init__(title)
        self._names_foes = names_foes
        self._entries = list(entries)
        self.add_class(*classes.split())
        if any(entry.is_final for entry in self._entries):
            self._open_on_a_safe_row()

    def _open_on_a_safe_row(self) -> None:
        """If every row is final, one is added that only closes the menu."""
        safe = [row for row, entry in enumerate(self._entries) if not (entry.is_final or entry.is_heading)]
        if safe:
            self.first_row = safe[0]
        else:
            self._entries.insert(0, Entry(styled(t("price.not_yet")), action=lambda: None))

    def entries(self) -> list[Entry]:
        return self._entries

    def compose(self) -> ComposeResult:
        with Vertical(id="box", classes="frame"):
            yield MenuList(id="list")
            yield Static(id="detail")
            yield self.hint_bar(self.hint)

    def on_resize(self) -> None:
        if self._names_foes and self.app.screen is self and self.query("#box"):
            self._keep_clear_of_foes()

    def height_wanted(self) -> int:
        height = menu_placing.BORDERS + len(self.rows or self._entries)
        if not self.has_class("question"):
            return height + self._detail_height() + menu_placing.HINTS
        return height + self._detail_height() if self.has_class("explained") else height

    def first_classes(self) -> list[str]:
        """It is not on the stack yet, so the top screen is the one that will be beneath it."""
        below = self.app.screen
        if not (self._names_foes and isinstance(below, BaseScreen)):
            return []
        place = below.menu_place(self.height_wanted(), prefers_top=self.has_class("question"))
        return [name for name, is_on in place.classes().items() if is_on] if place else []

    def _keep_clear_of_foes(self) -> None:
        below = self.app.screen_stack[-2]
        is_question = self.has_class("question")
        wanted = self.height_wanted()
        place = below.make_room(wanted, prefers_top=is_question) if isinstance(below, BaseScreen) else None
        if place:
            for name, is_on in place.classes().items():
                self.set_class(is_on, name)
            self.query_one("#box").styles.height = place.height
            least_detail = menu_placing.DETAIL if place.is_cramped else self._detail_height()
            self.query_one("#detail").styles.min_height = least_detail

    def on_row_list_row_pointed(self, event: RowList.RowPointed) -> None:
        """A box that grew with each row's details would move the rows from under the mouse."""
        if self.app.screen is self and (detail := self.query_one("#detail")).outer_size:
            detail.styles.height = detail.outer_size.height

    def on_key(self, event: events.Key) -> None:
        if self.app.screen is self:
            self.query_one("#detail").styles.height = None

    def reload(self, at: int | None = None) -> None:
        super().reload(at)
        self.query_one("#detail").styles.min_height = self._detail_height()

    def _detail_height(self) -> int:
        least, most = DETAIL_LINES
        heights = (
            sum(1 + spans.width_of(line) // DETAIL_WIDTH for line in entry.detail)
            for entry in self.rows or self._entries
        )
        return 1 + min(most, max([least, *heights]))

    def choose(self, entry: Entry) -> None:
        self.close()
        super().choose(entry)


class Notice(Dialog):
    """Something to read. `then` is called once it is closed."""

    AUTO_FOCUS = "#words"
    hint = "close"
    follows_back_key = True

    def __init__(self, title: str, body: RenderableType, then: Callable[[], object] | None = None) -> None:
        super().__init__()
        self.heading = title
        self.body = body
        self.then = then

    def compose(self) -> ComposeResult:
        with Vertical(id="box", classes="frame") as box:
            with VerticalScroll(id="words"):
                if cell_len(self.heading) > LONGEST_TITLE:
                    yield Static(spans.rich(self.look, styled(self.heading, "bold title"), []))
                else:
                    box.border_title = Content(self.heading)
                yield Static(self.body)
            yield self.hint_bar(self.hint)

    def on_key(self, event: events.Key) -> None:
        action = keymap.action_in("browsing", keymap.name_of(event))
        if event.key == "space" or action == "choose":
            event.stop()
            self.go_on()
        elif action == "back":
            event.stop()
            self._finish()

    def clicked(self, event: events.Click) -> None:
        self.go_on()

    def go_on(self) -> None:
        self._finish()

    def _finish(self) -> None:
        if self.app.screen is self:
            self.close()
            if self.then:
                self.then()


class TextPrompt(Dialog):
    """Asks for one line of text, and calls `then` with it."""

    BINDINGS = [("escape", "close")]

    def __init__(
        self, title: str, value: str, longest: int, then: Callable[[str], object], *, counts: bool = False
    ) -> None:
        """With `counts` it asks for a number, which the wheel can set."""
        super().__init__()
        self.counts = counts
        self.heading = title
        self.value = value
        self.longest = longest
        self.then = then

    def compose(self) -> ComposeResult:
        with Vertical(id="box", classes="frame") as box:
            box.border_title = Content(self.heading)
            yield TextBox(self.value, max_length=self.longest)
            yield self.hint_bar("text")

    def on_input_submitted(self, event: Input.Submitted) -> None:
        if event.value.strip() and self.app.screen is self:
            self.close()
            self.then(event.value.strip())

    @on(events.MouseScrollUp)
    @on(events.MouseScrollDown)
    def _count(self, event: Wheel) -> None:
        if self.counts:
            dial(self.query_one(Input), event)

    def action_close(self) -> None:
        self.close()
