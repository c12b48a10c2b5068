"""Where text is typed or pasted: a box for one line, and a list with a search box."""

from textual import events
from textual.widgets import Input

from crawler.text.catalogue import clean
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.list_screen import ListScreen

LONGEST_SEARCH = 40


def _one_line(paste: events.Paste) -> str:
    return clean(paste.text.strip("\r\n"))


class TextBox(Input):
    def on_paste(self, event: events.Paste) -> None:
        """Takes as much as fits. Textual's own drops a long paste whole, and keeps control characters."""
        event.stop()
        event.prevent_default()
        start, end = sorted(self.selection)
        text = _one_line(event)
        if self.max_length:
            kept = len(self.value) - (end - start)
            text = text[: max(0, self.max_length - kept)]
        if text:
            self.replace(text, start, end)


class Searchable(ListScreen):
    """A list whose `entries` go by `search_text`. The subclass draws the box."""

    search_text = ""

    def search_box(self, label: str) -> Line:
        return [(f"{label}: ", "quiet"), (f"{clean(self.search_text)}_", "bold plain")]

    def edit_search(self, key: str) -> bool:
        """False if this key does not edit the box."""
        if key == "space":
            self._search_for(self.search_text + " ")
        elif len(key) == 1:
            self._search_for(self.search_text + key)
        elif key == "backspace":
            self._search_for(self.search_text[:-1])
        elif key == "ctrl+u":
            self._search_for("")
        else:
            return False
        return True

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self._search_for(self.search_text + _one_line(event))

    def _search_for(self, text: str) -> None:
        self.search_text = text[:LONGEST_SEARCH]
        self.reload(0)
