"""Typing a character in from a paper sheet."""

from collections.abc import Callable
from functools import partial

from rich.console import Group, RenderableType

from crawler.frontend.sheet_form import LONGEST_ENTRY, FormRow, SheetForm
from crawler.session.party_making import NewParty
from crawler.text.catalogue import t
from crawler.tui.party.sheet import sheet
from crawler.tui.start.character_creation import keep_party
from crawler.tui.theme import spans
from crawler.tui.widgets.dialogs import TextPrompt
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled

LABEL_WIDTH = 12


class SheetEntryScreen(ListDetailScreen):
    """A row for each entry of the sheet. Beside them is what is wrong, or else the sheet as worked out."""

    right_click_closes = False

    def __init__(self, party: NewParty, done: Callable[[], object]) -> None:
        super().__init__(t("paper.form.title"))
        self.form = SheetForm(party)
        self.done = done

    def entries(self) -> list[Entry]:
        form = self.form
        entries = [self._entry(number, row) for number, row in enumerate(form.rows)]
        entries.append(Entry([]))
        if form.can_be_waived:
            answer = styled(t("paper.form.yes" if form.is_waived else "paper.form.no"), "magic")
            about = [styled(t("paper.form.waive_text"), "prose")]
            entries.append(Entry(styled(t("paper.form.waive")), answer, self._toggle_waived, detail=about))
        style = "quiet" if form.problems else "good"
        return [*entries, Entry(styled(t("paper.form.done"), style), [], self._finish)]

    def _entry(self, number: int, row: FormRow) -> Entry:
        style = "plain" if row.text else "quiet"
        label = [
            (row.label.ljust(LABEL_WIDTH), "title"),
            (row.shown, "warning" if row.has_problem else style),
        ]
        about = [styled(row.about, "prose")]
        if row.text:
            about.append(styled(t("paper.form.clear"), "quiet"))
        return Entry(label, [], partial(self._ask, number, row), detail=about)

    def detail(self, entry: Entry) -> RenderableType:
        problems = [styled(problem, "warning") for problem in self.form.problems]
        words = spans.rich(
            self.look, *entry.detail, *(problems or [styled(t("paper.form.sound"), "good")]), []
        )
        blocks = self.form.character_sheet()
        return Group(words, sheet(self.look, blocks)) if blocks else words

    def _ask(self, number: int, row: FormRow) -> None:
        def take(text: str) -> None:
            self.form.set(row.id, text)
            keep_party(self, self.form.party)
            is_faulty = self.form.rows[number].has_problem
            self.reload(number if is_faulty else number + 1)

        self.app.push_screen(TextPrompt(row.label, row.text, LONGEST_ENTRY, take))

    def _toggle_waived(self) -> None:
        self.form.toggle_waived()
        keep_party(self, self.form.party)
        self.reload()

    def _finish(self) -> None:
        if self.form.add_to_party():
            self.close()
            self.done()
        else:
            self.show_warning(self.form.problems[0])
