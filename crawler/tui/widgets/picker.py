"""A long menu that narrows as you type."""

from collections.abc import Sequence

from crawler.text.catalogue import t
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, styled
from crawler.tui.widgets.text_boxes import Searchable


class Picker(Menu, Searchable):
    hint = "pick"

    def __init__(self, title: str, entries: Sequence[Entry]) -> None:
        super().__init__(title, entries)
        self.title_text = title

    def entries(self) -> list[Entry]:
        self.heading = f"{self.title_text}: {self.search_text}_"

        def matches(entry: Entry) -> bool:
            text = " ".join(words for words, _ in (*entry.label, *entry.right)).lower()
            return all(word in text for word in self.search_text.lower().split())

        return list(filter(matches, super().entries())) or [Entry(styled(t("referee.nothing"), "quiet"))]

    def pressed(self, key: str) -> bool:
        return self.edit_search(key)
