"""Making one character, a page at a time."""

from functools import partial

from crawler.core.errors import InputError
from crawler.frontend.character_maker import CharacterMaker
from crawler.headless.plain import parsing, party, rules
from crawler.headless.plain.console import Console, ListItem, NumberedList
from crawler.headless.plain.vocabulary import means
from crawler.session.party_making import NewParty
from crawler.text.catalogue import sentence, t, words

MOST_AT_ONCE = 200
"""The most times that one `add` or `less` is repeated."""


def keep_party(console: Console, new_party: NewParty) -> None:
    """Writes it to disk, and says so if that fails."""
    try:
        new_party.keep()
    except InputError as fault:
        console.complain(fault)


class CharacterPages:
    def __init__(self, console: Console, maker: CharacterMaker) -> None:
        self.console = console
        self.maker = maker
        self._tips_given: set[str] = set()

    def run(self) -> bool:
        """True once the character is finished, and False if the player backs out of the first page."""
        maker = self.maker
        self.console.say(t("plain.title.making", name=maker.name))
        self._turn_to(maker.page_number)
        while True:
            keep_party(self.console, maker.party)
            line = self.console.read_line()
            if self.console.is_leaving_menu(line):
                if maker.page_number == 0:
                    return False
                self._turn_to(maker.page_number - 1)
            elif not means(line, "done"):
                try:
                    self._obey(line)
                except InputError as fault:
                    self.console.complain(fault)
            elif not maker.is_on_last_page:
                self._turn_to(maker.page_number + 1)
            elif self._may_finish():
                return True

    def _may_finish(self) -> bool:
        if missing := self.maker.still_to_choose():
            self.console.say(f"{missing} {t('plain.title.go_back')}")
            return False
        if self.maker.should_warn_of_no_gear():
            self.console.say(t("plain.title.no_gear"))
            return False
        return True

    def _obey(self, line: str) -> None:
        console = self.console
        maker = self.maker
        word, _, rest = line.partition(" ")
        if means(word, "name"):
            maker.rename(rest)
            console.say(t("plain.title.named", name=rest))
        elif means(line, "sheet"):
            console.say_in_pages(party.sheet_lines(maker.character_sheet()))
        elif means(line, "rules"):
            console.say_in_pages(line for page in maker.rules_of_page() for line in rules.page_lines(page))
        elif rest and maker.page.counted and (means(word, "add") or means(word, "less")):
            self._raise_or_lower(rest, 1 if means(word, "add") else -1)
        elif not console.handle_menu_word(line) and (picked := console.item_named(line)):
            picked.act()

    def _turn_to(self, page_number: int) -> None:
        self.maker.turn_to(page_number)
        page = self.maker.page
        self.console.say(
            t("plain.title.page", n=page_number + 1, total=len(self.maker.pages), title=page.title)
        )
        tip = "plain.title.counted" if page.counted else "plain.title.picked"
        if tip not in self._tips_given:
            self._tips_given.add(tip)
            self.console.say(t(tip))
        self._list_rows()
        self.console.read_list()

    def _list_rows(self) -> None:
        page = self.maker.page
        items = []
        for row in page.rows:
            text = ", ".join(filter(None, [sentence(row.label), words(row.value)]))
            if row.chosen and not page.counted:
                text = t("plain.title.chosen", text=text)
            about = partial(map, sentence, row.detail)
            items.append(ListItem(text, partial(self._change, row.id, 1), about, key=row.id))
        self.console.set_main_list(NumberedList(sentence(page.hint), dict(enumerate(items, 1))))

    def _raise_or_lower(self, text: str, by: int) -> None:
        """The words name a row, and may end with how many times."""
        name, _, last = text.rpartition(" ")
        times = parsing.number(last) if name else None
        if times is None:
            name = text
            times = 1
        if picked := self.console.item_named(name):
            self._change(str(picked.key), by, times)

    def _change(self, row_id: str, by: int, times: int = 1) -> None:
        before = self.console.lists[0]
        for _ in range(min(times, MOST_AT_ONCE)):
            if refusal := self.maker.change(row_id, by):
                self.console.say(refusal)
                break
        self._list_rows()
        self._read_changes(before)

    def _read_changes(self, before: NumberedList) -> None:
        """Only the lines that have changed are read again, and of those, the chosen ones if there are any."""
        after = self.console.current_list
        old_texts = {item.text for item in before.items.values()}
        changed = [number for number, item in after.items.items() if item.text not in old_texts]
        chosen_ids = {row.id for row in self.maker.page.rows if row.chosen}
        chosen = [number for number in changed if after.items[number].key in chosen_ids]
        lines = after.lines(chosen or changed)
        if after.title != before.title:
            self.console.say(after.title)
        elif not lines:
            lines = [t("plain.title.unchanged")]
        self.console.say_in_pages(lines)
