"""Making one character, a page at a time."""

from collections.abc import Callable
from functools import partial

from rich.console import Group, RenderableType
from textual.app import ComposeResult
from textual.widgets import Static

from crawler.core.errors import InputError
from crawler.frontend.character_maker import LONGEST_NAME, CharacterMaker
from crawler.session.party_making import NewParty
from crawler.text.catalogue import capital, sentence, t, words
from crawler.tui.help.rulebook import page_of
from crawler.tui.input import keymap
from crawler.tui.input.hints import hint_line
from crawler.tui.party.sheet import sheet
from crawler.tui.theme import spans
from crawler.tui.widgets.base_screen import BaseScreen
from crawler.tui.widgets.dialogs import Notice, TextPrompt
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled
from crawler.tui.widgets.tabs import Tabs

CHANGES = {"more": 1, "right": 1, "less": -1, "left": -1}
"""What each action does to a row that has a count."""


def keep_party(screen: BaseScreen, party: NewParty) -> None:
    """Writes the party to disk, so that it outlives the program being closed."""
    try:
        party.keep()
    except InputError as fault:
        screen.crawler.report(fault)


class CreationScreen(ListDetailScreen):
    """Shows whatever pages the rule set's draft has, with the sheet changing beside them."""

    hint = "creation"
    right_click_closes = False

    def __init__(self, maker: CharacterMaker, done: Callable[[], object]) -> None:
        super().__init__()
        self.maker = maker
        self.done = done
        self.problem = ""
        """Shown once, in place of the page's advice."""

    def reload(self, at: int | None = None) -> None:
        super().reload(at)
        keep_party(self, self.maker.party)

    def above(self) -> ComposeResult:
        yield Tabs(self._turn_to)

    def entries(self) -> list[Entry]:
        page = self.maker.page
        self.heading = words(page.title)
        self._show_tabs()
        entries = []
        for row in page.rows:
            pointer = self.look.marks["pointer"] if row.chosen else " "
            label = [(pointer, "good"), (sentence(row.label), "good" if row.chosen else "plain")]
            facts = "; ".join(words(fact).removesuffix(".") for fact in row.detail)
            about = [styled(f"{capital(facts)}." if facts else "", "prose")]
            amount = styled(words(row.value), "quiet")
            choose = partial(self._change, row.id, 1)
            entries.append(Entry(label, amount, choose, value=row.id, key=row.key, detail=about))
        if self.maker.is_on_last_page:
            return [self._onward_entry(t("roster.done")), *entries]
        next_page = self.maker.pages[self.maker.page_number + 1]
        return [*entries, self._onward_entry(t("roster.next", page=next_page.title))]

    def _onward_entry(self, label: str) -> Entry:
        key = keymap.label(keymap.tables()["browsing"]["next"])
        return Entry(styled(f" {label}", "title"), styled(key, "key"), self._go_on)

    def _show_tabs(self) -> None:
        maker = self.maker
        advice = styled(self.problem, "bold warning") if self.problem else styled(sentence(maker.page.hint))
        self.query_one(Tabs).show([words(page.title) for page in maker.pages], maker.page_number, advice)
        hints = hint_line("hint.creation_counted" if maker.page.counted else "hint.creation")
        self.query_one("#hints", Static).update(spans.rich(self.look, hints))
        self.problem = ""

    def detail(self, entry: Entry) -> RenderableType:
        about = [super().detail(entry)] if any(text for line in entry.detail for text, _ in line) else []
        return Group(*about, sheet(self.look, self.maker.character_sheet()))

    def _change(self, row_id: str, by: int) -> None:
        self.problem = self.maker.change(row_id, by)
        self.reload()

    def takes_two_clicks(self, entry: Entry) -> bool:
        """The rows with keys of their own throw work away, by rolling again or buying a kit."""
        return bool(entry.key)

    def _turn_to(self, page_number: int) -> None:
        self.maker.turn_to(page_number)
        self.reload(0)

    def _go_on(self) -> None:
        maker = self.maker
        if not maker.is_on_last_page:
            self._turn_to(maker.page_number + 1)
        elif missing := maker.still_to_choose():
            self.problem = missing
            self.reload()
        elif maker.should_warn_of_no_gear():
            self.problem = keymap.text_with_keys("roster.no_gear")
            self.reload()
        else:
            self.close()
            self.done()

    def _rename(self, name: str) -> None:
        self.maker.rename(name)
        self.reload()

    def pressed(self, key: str) -> bool:
        maker = self.maker
        row_id = self.current.value if self.current else None
        action = keymap.action_in("creation", key) or keymap.action_in("browsing", key)
        if action == "next":
            self._go_on()
        elif action == "previous" or (action == "back" and maker.page_number):
            self._turn_to(maker.page_number - 1)
        elif action == "rules":
            pages = (Group(page_of(self.look, rule), "") for rule in maker.rules_of_page())
            self.app.push_screen(Notice(words(maker.page.title), Group(*pages)))
        elif action == "name":
            self.app.push_screen(TextPrompt(t("roster.name"), maker.name, LONGEST_NAME, self._rename))
        # Digits may be bound to left and right, but here they are the numbers of the kits.
        elif action in CHANGES and row_id and maker.page.counted and not key.isdigit():
            self._change(row_id, CHANGES[action])
        else:
            return super().pressed(key)
        return True
