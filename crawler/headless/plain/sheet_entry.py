"""Typing a character in from a paper sheet."""

from functools import partial

from crawler.frontend.sheet_form import FormRow, SheetForm
from crawler.headless.plain.character_creation import keep_party
from crawler.headless.plain.console import Console, ListItem
from crawler.headless.plain.party import sheet_lines
from crawler.session.party_making import NewParty
from crawler.text.catalogue import t


class SheetEntry:
    def __init__(self, console: Console, party: NewParty) -> None:
        self.console = console
        self.form = SheetForm(party)

    def run(self) -> bool:
        """Asks for each entry in turn, and then lists them. True once the character has joined."""
        if not self.form.party.typed:
            self.console.say(t("paper.form.how"))
            for row in self.form.rows:
                if not self._ask(row):
                    break
        while True:
            self.console.say(*(self.form.problems or [t("paper.form.sound")]))
            done = ListItem(t("paper.form.done"))
            picked = self.console.ask_and_act(t("paper.form.title"), [done, *self._items()])
            if picked is None:
                return False
            if picked is done and self.form.add_to_party():
                return True

    def _items(self) -> list[ListItem]:
        form = self.form
        items = [
            ListItem(t("plain.pair", name=row.label, text=row.shown), partial(self._ask, row))
            for row in form.rows
        ]
        if form.can_be_waived:
            answer = t("paper.form.yes" if form.is_waived else "paper.form.no")
            text = t("plain.pair", name=t("paper.form.waive"), text=answer)
            items.append(ListItem(text, form.toggle_waived, lambda: [t("paper.form.waive_text")]))
        if blocks := form.character_sheet():
            items.append(ListItem(t("paper.form.read"), partial(self.console.say, *sheet_lines(blocks))))
        return items

    def _ask(self, row: FormRow) -> bool:
        """False if the player goes back instead of answering."""
        self.console.say(t("paper.form.ask", entry=row.label, about=row.about))
        if row.text:
            self.console.say(t("paper.form.keep", value=row.text))
        line = self.console.read_line()
        if self.console.is_leaving_menu(line):
            return False
        if line:
            self.form.set(row.id, line)
            keep_party(self.console, self.form.party)
        return True
