"""The Enter menu while exploring: what matters here comes first, and what can be done anywhere is folded."""

from collections.abc import Sequence

from crawler.engine.game import Option
from crawler.frontend.verb_lists import verb_lists
from crawler.text.catalogue import t, templates
from crawler.tui.input import keymap
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, styled

SEARCH_HERE = {"do": "search"}
"""Suggested for want of anything better. It takes turns, so Enter pressed twice must not begin it."""


def _is_for_verb(entry: Entry, verb: str) -> bool:
    """Whether the row is a form of the command, or leads to a menu of its forms."""
    if isinstance(entry.value, Option):
        return bool(entry.value.command["do"] == verb)
    return entry.label == styled(t("hud.submenu", title=templates().get(f"group.{verb}", verb)))


class ActionsMenu(Menu):
    """It opens on what the prompt line suggests. With no suggestion, it opens on the row that unfolds it."""

    def __init__(self, title: str, entries: Sequence[Entry], suggested: Option | None) -> None:
        super().__init__(title, names_foes=True)
        verb = suggested.command["do"] if suggested else ""
        folded_verbs = [each for each in verb_lists().folded if each != verb]
        self._first: list[Entry] = []
        self._others: list[Entry] = []
        self._folded: list[Entry] = []
        for entry in entries:
            if _is_for_verb(entry, verb):
                self._first.append(entry)
            elif entry.is_heading or any(_is_for_verb(entry, each) for each in folded_verbs):
                self._folded.append(entry)
            else:
                self._others.append(entry)
        self._is_unfolded = False
        self._fold_row = len(self._first) + len(self._others)
        self.first_row = self._row_to_open_on(suggested)

    def _row_to_open_on(self, suggested: Option | None) -> int:
        if suggested and suggested.command == SEARCH_HERE:
            return self._fold_row
        safe = [row for row, entry in enumerate(self._first) if not (entry.is_final or entry.is_heading)]
        exact = [row for row in safe if self._first[row].value == suggested]
        return (exact or safe or [self._fold_row])[0]

    def entries(self) -> list[Entry]:
        shown = self._folded if self._is_unfolded else []
        return [*self._first, *self._others, self._fold_entry(), *shown]

    def _fold_entry(self) -> Entry:
        key = keymap.letter("browsing", "more")
        if not self._folded:
            return Entry(styled(t("price.not_yet"), "quiet"), action=self.close)
        if self._is_unfolded:
            return Entry(styled(t("actions_menu.fewer"), "quiet"), action=self._toggle, key=key, local=True)
        count = styled(str(len(self._folded)), "quiet")
        about = [styled(t("actions_menu.more_text"), "prose")]
        return Entry(
            styled(t("actions_menu.more"), "quiet"), count, self._toggle, key=key, detail=about, local=True
        )

    def _toggle(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self.reload(self._fold_row)
        self.on_resize()
        # The rows that have come into the list must come into sight too.
        self.call_after_refresh(self.options.scroll_to, y=self._fold_row, animate=False)

    def unfold_to(self, verb: str) -> None:
        if not self._is_unfolded and any(_is_for_verb(entry, verb) for entry in self._folded):
            self._is_unfolded = True
            self.reload()
            self.on_resize()

    def choose(self, entry: Entry) -> None:
        if entry.action == self._toggle:
            self._toggle()
        else:
            super().choose(entry)

    def pressed(self, key: str) -> bool:
        """A row's letter works while it is folded away."""
        if entry := next((entry for entry in self._folded if entry.key == key), None):
            self.choose(entry)
        return entry is not None
