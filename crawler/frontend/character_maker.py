"""Making one character, a page at a time. The rule set supplies the pages."""

from crawler.core.errors import InputError
from crawler.documents import rulebook
from crawler.documents.sheets import Block, sheet_blocks
from crawler.engine.creatures.creation import Draft, DraftPage
from crawler.engine.model.command import Refused
from crawler.session.party_making import NewParty
from crawler.text.catalogue import clean, sentence, t

LONGEST_NAME = 20


class CharacterMaker:
    def __init__(self, party: NewParty, draft: Draft) -> None:
        self.party = party
        self._draft = draft
        self.page_number = party.page if draft is party.half_made else 0
        self._has_warned_of_no_gear = False

    @property
    def name(self) -> str:
        return self._draft.name

    @property
    def pages(self) -> list[DraftPage]:
        return self._draft.pages()

    @property
    def page(self) -> DraftPage:
        return self.pages[self.page_number]

    @property
    def is_on_last_page(self) -> bool:
        return self.page_number == len(self.pages) - 1

    def turn_to(self, page_number: int) -> None:
        self.page_number = max(0, min(len(self.pages) - 1, page_number))
        if self._draft is self.party.half_made:
            self.party.page = self.page_number

    def rename(self, name: str) -> None:
        if not 0 < len(name) <= LONGEST_NAME:
            raise InputError(t("plain.title.bad_name", n=LONGEST_NAME))
        self._draft.name = clean(name)

    def change(self, row_id: str, by: int) -> str:
        """Picks or raises a row of this page, or with -1 lowers it. Returns the reason if it is refused."""
        try:
            self._draft.act(self.page.id, row_id, by)
        except Refused as refusal:
            return sentence(refusal.phrase)
        return ""

    def still_to_choose(self) -> str:
        """Blank if the character is complete."""
        return sentence(self._draft.unfinished() or "")

    def should_warn_of_no_gear(self) -> bool:
        """True once, for a character who has bought nothing."""
        if self._draft.goods or self._has_warned_of_no_gear:
            return False
        self._has_warned_of_no_gear = True
        return True

    def character_sheet(self) -> list[Block]:
        return sheet_blocks(self._draft.rules, self._draft.character())

    def rules_of_page(self) -> list[rulebook.Page]:
        rules = self._draft.rules
        book = rulebook.Book(rules)
        return [book.pages[rules.tables.cites.get(rule, rule)] for rule in self.page.rules]
