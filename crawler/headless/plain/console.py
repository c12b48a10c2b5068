"""Printing and reading lines, and the numbered lists that are read out a page at a time."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from crawler.core.errors import InputError
from crawler.headless import BOM, long_tasks
from crawler.headless.plain import parsing
from crawler.headless.plain.vocabulary import names_by_word, vocabulary
from crawler.session.stages import Stages, in_background
from crawler.text.catalogue import clean, t
from crawler.text.matching import best_first

T = TypeVar("T")

LONGEST_LINE = 200
MOST_OPEN_LISTS = 20
PAGE_SLACK = 2
"""A page may run over by this many lines, since so few are not worth asking for."""


class Quit(Exception):
    """The player has left, or the input has ended."""


def do_nothing() -> None:
    """The action of a list item whose caller looks at which item was picked."""


class ListItem(NamedTuple):
    text: str
    act: Callable[[], object] = do_nothing
    about: Callable[[], Iterable[str]] = tuple
    """The lines that `about` reads out."""
    key: Hashable = None
    """What it is, however its words change. It keeps its number in the main list by this."""
    gist: str = ""
    """When this changes, it is read out again."""


@dataclass
class NumberedList:
    title: str = ""
    items: dict[int, ListItem] = field(default_factory=dict)
    stays_open: bool = False
    """Its numbers still hold after one of them is acted on."""

    def lines(self, numbers: Iterable[int] | None = None) -> list[str]:
        wanted = self.items if numbers is None else numbers
        return [t("plain.numbered", n=number, text=self.items[number].text) for number in wanted]

    def numbers_named(self, text: str) -> list[int]:
        number = parsing.number(text)
        if number is not None:
            return [number] if number in self.items else []
        return parsing.matching(text, self.items, lambda each: self.items[each].text)

    def item_worded(self, text: str) -> ListItem | None:
        """The one item that says just this, before any terms in brackets."""
        wanted = text.casefold()
        found = [item for item in self.items.values() if item.text.partition(" (")[0].casefold() == wanted]
        return found[0] if len(found) == 1 else None

    def numbers_like(self, text: str) -> list[int]:
        """As `numbers_named`, but it forgives slips."""
        candidates = ((number, item.text, "") for number, item in self.items.items())
        return self.numbers_named(text) or best_first(text, candidates)


class Console:
    def __init__(self, lines: Iterable[str], show: Callable[[str], None], *, typed: bool = False) -> None:
        self.typed = typed
        """The lines come from someone at a keyboard, and not from a script."""
        self.lists = [NumberedList()]
        """The main list, and those opened from it. A typed number means an item of the last."""
        self._input = iter(lines)
        self._show = show
        self._pages: list[list[str]] = []
        self._page_number = 0
        self._answer: list[str] = []
        self._previous_answer: list[str] = []

    # Saying

    def say(self, *lines: str) -> None:
        """Abbreviations are spelt out, and blank lines are left out."""
        spoken = [parsing.spoken(clean(line)) for line in lines]
        self.say_verbatim(*filter(None, spoken))

    def say_verbatim(self, *lines: str) -> None:
        for line in lines:
            self._answer.append(line)
            self._show(line)

    def has_just_said(self, line: str) -> bool:
        return self._answer[-1:] == [parsing.spoken(clean(line))]

    def complain(self, fault: InputError) -> None:
        self.say(str(fault))

    def say_in_pages(self, lines: Iterable[str]) -> None:
        """Says the first page, and keeps the rest for `next`."""
        rest = [line for line in lines if line]
        size = vocabulary().page
        self._pages = []
        while len(rest) > size + PAGE_SLACK:
            self._pages.append(rest[:size])
            rest = rest[size:]
        self._pages.append(rest)
        self._say_page(0)

    def _say_page(self, number: int) -> None:
        if not 0 <= number < len(self._pages):
            self.say(t("plain.no_earlier" if number < 0 else "plain.no_more"))
            return
        self._page_number = number
        self.say(*self._pages[number])
        if lines_left := sum(len(page) for page in self._pages[number + 1 :]):
            self.say(t("plain.rest", n=lines_left))

    # Lists

    @property
    def current_list(self) -> NumberedList:
        return self.lists[-1]

    @property
    def is_at_main_list(self) -> bool:
        return len(self.lists) == 1

    def set_main_list(self, main: NumberedList | None = None) -> None:
        """Closes every other list."""
        self.lists = [main or NumberedList()]

    def back_to_main_list(self) -> None:
        del self.lists[1:]

    def open_list(self, title: str, items: Iterable[ListItem], *, stays_open: bool = False) -> None:
        self.lists.append(NumberedList(title, dict(enumerate(items, 1)), stays_open))
        del self.lists[1:-MOST_OPEN_LISTS]

    def offer(self, title: str, items: Iterable[ListItem], *, stays_open: bool = False) -> None:
        """Opens a list and reads it out."""
        self.open_list(title, items, stays_open=stays_open)
        self.read_list()

    def pick_or_offer(self, text: str, title: str, items: list[ListItem]) -> None:
        """Acts on the one item that the words name, or else offers them all."""
        found = parsing.matching(text, items, lambda item: item.text)
        if len(found) == 1:
            found[0].act()
        else:
            self.offer(title, items)

    def read_list(self) -> None:
        self.say(self.current_list.title)
        self.say_in_pages(self.current_list.lines())

    def go_back(self) -> None:
        if not self.is_at_main_list:
            self.lists.pop()
        self.read_list()

    def item_numbered(self, word: str) -> ListItem:
        item = self.current_list.items.get(parsing.number(word) or 0)
        if not item:
            raise InputError(t("plain.no_number", n=word))
        return item

    def item_named(self, text: str) -> ListItem | None:
        """The item that some words or a number name. If there is not just one, it says so."""
        if parsing.number(text) is not None:
            return self.item_numbered(text)
        current = self.current_list
        named = current.numbers_named(text)
        if len(named) == 1:
            return current.items[named[0]]
        alike = current.numbers_like(text)
        if not alike:
            raise InputError(t("plain.not_a_choice", word=text))
        self.say(t("plain.which" if named else "plain.perhaps"))
        self.say_in_pages(current.lines(alike))
        return None

    def tell_about(self, text: str) -> None:
        if item := self.item_named(text):
            self.say_in_pages(list(item.about()) or [item.text, t("plain.nothing_more")])

    # Reading

    def read_line(self) -> str:
        line = next(self._input, None)
        if line is None:
            raise Quit
        self._previous_answer = self._answer or self._previous_answer
        self._answer = []
        return " ".join(clean(line.lstrip(BOM)).split())[:LONGEST_LINE]

    def handle_list_word(self, line: str) -> bool:
        """Deals with the words that work at every list. False if the line is none of them."""
        word, _, rest = line.lower().partition(" ")
        match names_by_word(vocabulary().everywhere).get(word), rest:
            case "quit", "":
                raise Quit
            case "next", "":
                self._say_page(self._page_number + 1)
            case "previous", "":
                self._say_page(self._page_number - 1)
            case "again", "":
                self.say_verbatim(*self._previous_answer)
            case "list", "":
                self.read_list()
            case "back", "":
                self.go_back()
            case "find", _:
                found = self.current_list.lines(self.current_list.numbers_like(rest))
                self.say_in_pages(found or [t("plain.no_match", words=rest)])
            case "about", _:
                self.tell_about(rest)
            case _:
                return False
        return True

    # The menus before a game

    def handle_menu_word(self, line: str) -> bool:
        """As `handle_list_word`, with help and an empty line too."""
        if not line:
            self.read_list()
        elif names_by_word(vocabulary().words).get(line.lower()) == "help":
            self.say(t("plain.at_a_list"))
        else:
            return self.handle_list_word(line)
        return True

    def is_leaving_menu(self, line: str) -> bool:
        return self.is_at_main_list and names_by_word(vocabulary().everywhere).get(line.lower()) == "back"

    def ask(self, title: str, items: Iterable[ListItem]) -> ListItem | None:
        """Reads out a menu, and waits for one of its items. None if the player goes back."""
        self.set_main_list(NumberedList(title, dict(enumerate(items, 1))))
        self.read_list()
        return self.wait_for_item()

    def wait_for(self, task: str, stages: Stages[T]) -> T:
        """What a long task makes. Only someone who types is told its progress. Ctrl-C stops it."""
        return long_tasks.result_of(task, stages, self.say if self.typed else long_tasks.tell_terminal)

    def load(self, work: Callable[[], T], task: str = "") -> T:
        return self.wait_for(task or t("long_task.loading"), in_background(work))

    def ask_and_act(self, title: str, items: Iterable[ListItem]) -> ListItem | None:
        picked = self.ask(title, items)
        if picked:
            picked.act()
        return picked

    def wait_for_item(self) -> ListItem | None:
        """Waits for an item of the main list. Those of any list opened from it are acted on meanwhile."""
        while True:
            try:
                line = self.read_line()
                if self.is_leaving_menu(line):
                    return None
                picked = None if self.handle_menu_word(line) else self.item_named(line)
                if picked and self.is_at_main_list:
                    return picked
                if picked:
                    picked.act()
            except InputError as fault:
                self.complain(fault)
