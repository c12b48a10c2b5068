"""Typing a character in from a paper sheet. Each entry is a line of text, read as a party file would be."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from crawler.core.errors import InputError
from crawler.core.phrase import say
from crawler.documents.sheets import Block, sheet_blocks
from crawler.engine.model.creature import Creature
from crawler.session.party_files.format import Member
from crawler.session.party_files.members import SheetReader
from crawler.session.party_making import NewParty
from crawler.text.catalogue import clean, t

LONGEST_ENTRY = 1000
CLEAR = "-"

_ORDER = (
    *("name", "class", "level", "xp", "abilities", "hp", "alignment", "skills", "spellbook", "prepared"),
    *("learned", "weapons", "gear", "silver"),
)
_ON_EVERY_SHEET = ("name", "level", "xp", "hp", "gear", "silver")
_NEEDED = ("name", "class", "abilities")
_NUMBERS = {"level": 100, "xp": 10**9, "hp": 100_000, "silver": 10**9}
"""With the most that each can be."""
_WORKED_OUT = ("level", "xp", "hp", "alignment", "prepared")
_WAIVED = "exceptional"
_PAIR = re.compile(r"([^\W\d][^\d,;:=]*?)\s*[:=]?\s*(\d{1,2})(?:\s*(?:in|/)\s*6)?\s*(?:[,;]\s*|\s+|$)")


class FormRow(Struct, frozen=True):
    id: str
    label: str
    text: str
    """As it was typed."""
    shown: str
    about: str
    has_problem: bool


class SheetForm:
    """What has been typed is kept in the party, and so on disk."""

    def __init__(self, party: NewParty) -> None:
        self.party = party
        self._words = party.rules.sheet_words()
        self._read()

    @property
    def rows(self) -> list[FormRow]:
        rows = []
        for entry in self._entries:
            text = self.party.typed.get(entry, "")
            about = t(f"paper.about.{entry}", known=self._known(entry))
            shown = text or self._in_place_of(entry)
            rows.append(FormRow(entry, t(f"paper.entry.{entry}"), text, shown, about, entry in self._faulty))
        return rows

    @property
    def _entries(self) -> list[str]:
        return [entry for entry in _ORDER if entry in _ON_EVERY_SHEET or entry in self._words]

    def _known(self, entry: str) -> list[Any]:
        return list(self._words.get(entry, ()))

    def _in_place_of(self, entry: str) -> str:
        if entry in _NEEDED:
            return t("paper.form.needed")
        return t("paper.form.blank" if entry in _WORKED_OUT else "paper.form.none")

    @property
    def is_waived(self) -> bool:
        return _WAIVED in self.party.typed

    def toggle_waived(self) -> None:
        self.set(_WAIVED, CLEAR if self.is_waived else "yes")

    def set(self, entry: str, text: str) -> None:
        text = clean(text).strip()[:LONGEST_ENTRY]
        if text in ("", CLEAR):
            self.party.typed.pop(entry, None)
        else:
            self.party.typed[entry] = text
        self._read()

    def character_sheet(self) -> list[Block]:
        """Empty until enough has been typed."""
        return sheet_blocks(self.party.rules, self._who) if self._who else []

    def add_to_party(self) -> bool:
        """False if the sheet still has problems."""
        if self.problems or not self._who:
            return False
        self.party.members.append(self._who)
        self.party.typed.clear()
        return True

    def _read(self) -> None:
        typed = self.party.typed
        self._who: Creature | None = None
        self._faulty: set[str] = set()
        self.problems: list[str] = []
        self.can_be_waived = self.is_waived
        data: dict[str, Any] = {_WAIVED: self.is_waived}
        for entry in self._entries:
            try:
                if entry == "abilities" and entry in typed:
                    data[entry] = self._scores(typed[entry])
                elif entry in typed:
                    data[entry] = read_entry(entry, typed[entry])
            except InputError as fault:
                self._faulty.add(entry)
                self.problems.append(str(fault))
        if missing := [say(f"paper.entry.{entry}") for entry in _NEEDED if entry not in typed]:
            self.problems.append(t("paper.form.still_needs", entries=list(missing)))
        if any(entry not in data for entry in _NEEDED):
            return
        reader = SheetReader(self.party.rules)
        self._who = reader.member(msgspec.convert(data, Member), ())
        for problem in reader.problems:
            self._faulty.add(str(problem.key[0]))
            self.problems.append(problem.message)
            self.can_be_waived |= problem.can_be_waived

    def _scores(self, text: str) -> dict[str, int]:
        names = self._known("abilities")
        figures = re.split(r"[\s,;/]+", text)
        if len(figures) == len(names) and all(re.fullmatch(r"\d{1,2}", figure) for figure in figures):
            return dict(zip(names, map(int, figures), strict=True))
        if scores := _pairs(text):
            return scores
        raise InputError(t("paper.form.scores", n=len(names), names=names))


def read_entry(entry: str, text: str) -> Any:
    """What is typed for any entry but the abilities, as a party file would hold it."""
    label = say(f"paper.entry.{entry}")
    if entry in _NUMBERS:
        digits = re.fullmatch(r"(\d{1,10}|\d{1,3}(?:[, ]\d{3}){1,3})\s*(?:sp|xp|hp)?", text.lower())
        number = int(re.sub("[, ]", "", digits[1])) if digits else -1
        least = 1 if entry in ("level", "hp") else 0
        if not least <= number <= _NUMBERS[entry]:
            raise InputError(
                t("paper.form.number", entry=label, text=text, least=least, most=_NUMBERS[entry])
            )
        return number
    if entry == "skills":
        if not (ratings := _pairs(text)):
            raise InputError(t("paper.form.pairs", entry=label))
        return ratings
    if entry in ("name", "class", "alignment"):
        return text
    # A comma between digits is one of thousands.
    return [part.strip() for part in re.split(r";|,(?!\d{3}\b)|(?<!\d),", text) if part.strip()]


def _pairs(text: str) -> dict[str, int]:
    """Reads `STR 12, DEX 9` or `Search 3 in 6`. Empty unless it is all such pairs, each named once."""
    pairs = _PAIR.findall(text)
    table = {name: int(number) for name, number in pairs}
    return table if len(table) == len(pairs) and not _PAIR.sub("", text).strip() else {}
