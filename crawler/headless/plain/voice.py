"""Saying lines and hearing them, and the numbered lists that are read a page at a time."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from crawler.core.errors import InputError
from crawler.headless.pipe import BOM
from crawler.headless.plain import language
from crawler.headless.plain.language import vocabulary
from crawler.text.catalogue import clean, t
from crawler.text.matching import best_first

LONGEST_LINE = 200
MOST_LISTS = 20


class Quit(Exception):
    """The player has left, or the input has ended."""


class Choice(NamedTuple):
    text: str
    act: Callable[[], object]
    about: Callable[[], Iterable[str]] = tuple
    key: Hashable = None
    """What it is, however its words change. It keeps its number in the main list by this."""
    gist: str = ""
    """When this changes, it is read out again."""


@dataclass
class Listing:
    title: str = ""
    choices: dict[int, Choice] = field(default_factory=dict)
    stays: bool = False
    """Its numbers still hold after one of them is acted on."""

    def lines(self, numbers: Iterable[int] | None = None) -> list[str]:
        wanted = self.choices if numbers is None else numbers
        return [t("plain.numbered", n=n, text=self.choices[n].text) for n in wanted]

    def named(self, text: str) -> list[int]:
        if (n := language.number(text)) is not None:
            return [n] * (n in self.choices)
        return language.matching(text, self.choices, lambda n: self.choices[n].text)

    def like(self, text: str) -> list[int]:
        return self.named(text) or best_first(text, ((n, each.text, "") for n, each in self.choices.items()))


class Voice:
    def __init__(self, lines: Iterable[str], show: Callable[[str], None], *, typed: bool = False) -> None:
        self.typed = typed
        """The lines come from someone at a keyboard, and not from a script."""
        self._lines, self._show = iter(lines), show
        self.lists = [Listing()]
        """The main list, and those opened from it. Numbers mean the last."""
        self._pages: list[Sequence[str]] = []
        self._page = 0
        self._said: list[str] = []
        self._said_before: list[str] = []

    @property
    def listing(self) -> Listing:
        return self.lists[-1]

    def say(self, *lines: str) -> None:
        self.verbatim(*filter(None, (language.spoken(clean(line)) for line in lines)))

    def has_just_said(self, line: str) -> bool:
        return self._said[-1:] == [language.spoken(clean(line))]

    def verbatim(self, *lines: str) -> None:
        for line in lines:
            self._said.append(line)
            self._show(line)

    def complain(self, fault: InputError) -> None:
        self.say(str(fault))

    def recite(self, lines: Iterable[str]) -> None:
        """The first page now. A last line or two are not worth asking for."""
        rest, size, self._pages = list(filter(None, lines)), vocabulary().page, []
        while len(rest) > size + 2:
            self._pages.append(rest[:size])
            rest = rest[size:]
        self._pages.append(rest)
        self._turn_to(0)

    def _turn_to(self, page: int) -> None:
        if not 0 <= page < len(self._pages):
            self.say(t("plain.no_earlier" if page < 0 else "plain.no_more"))
            return
        self._page, left = page, sum(map(len, self._pages[page + 1 :]))
        self.say(*self._pages[page], t("plain.rest", n=left) * bool(left))

    def open(self, title: str, choices: Iterable[Choice], stays: bool = False) -> None:
        self.lists.append(Listing(title, dict(enumerate(choices, 1)), stays))
        del self.lists[1:-MOST_LISTS]

    def offer(self, title: str, choices: Iterable[Choice], stays: bool = False) -> None:
        self.open(title, choices, stays)
        self.read_list()

    def read_list(self) -> None:
        self.say(self.listing.title)
        self.recite(self.listing.lines())

    def hear(self) -> str:
        line = next(self._lines, None)
        if line is None:
            raise Quit
        self._said_before, self._said = self._said or self._said_before, []
        return " ".join(clean(line.lstrip(BOM)).split())[:LONGEST_LINE]

    def choice(self, word: str) -> Choice:
        if not (found := self.listing.choices.get(language.number(word) or 0)):
            raise InputError(t("plain.no_number", n=word))
        return found

    def obeys(self, line: str) -> bool:
        """Deals with the words that work at every list."""
        word, _, rest = line.lower().partition(" ")
        match language.by_word(vocabulary().everywhere).get(word), rest:
            case "quit", "":
                raise Quit
            case "next", "":
                self._turn_to(self._page + 1)
            case "previous", "":
                self._turn_to(self._page - 1)
            case "again", "":
                self.verbatim(*self._said_before)
            case "list", "":
                self.read_list()
            case "back", "":
                del self.lists[max(1, len(self.lists) - 1) :]
                self.read_list()
            case "find", _:
                self.recite(self.listing.lines(self.listing.like(rest)) or [t("plain.no_match", words=rest)])
            case "about", _:
                if one := self.single(rest):
                    self.recite([*one.about()] or [one.text, t("plain.nothing_more")])
            case _:
                return False
        return True

    def single(self, text: str) -> Choice | None:
        """The choice that some words or a number name. If there is not just one, it says so."""
        if language.number(text) is not None:
            return self.choice(text)
        if len(found := self.listing.named(text)) == 1:
            return self.listing.choices[found[0]]
        if not (near := self.listing.like(text)):
            raise InputError(t("plain.not_a_choice", word=text))
        self.say(t("plain.which" if found else "plain.perhaps"))
        self.recite(self.listing.lines(near))
        return None

    def ask(self, title: str, choices: Iterable[Choice]) -> Choice | None:
        """Waits for one of the choices. None if the player goes back."""
        self.lists = [Listing(title, dict(enumerate(choices, 1)))]
        self.read_list()
        return self.wait()

    def wait(self) -> Choice | None:
        while True:
            try:
                line = self.hear()
                if self.is_going_back(line):
                    return None
                if self.attends(line) or not (picked := self.single(line)):
                    continue
                if len(self.lists) == 1:
                    return picked
                picked.act()
            except InputError as fault:
                self.complain(fault)

    def is_going_back(self, line: str) -> bool:
        return len(self.lists) == 1 and language.by_word(vocabulary().everywhere).get(line.lower()) == "back"

    def attends(self, line: str) -> bool:
        """As `obeys`, with help and an empty line too, for the lists before a game."""
        if not line:
            self.read_list()
        elif language.by_word(vocabulary().words).get(line.lower()) == "help":
            self.say(t("plain.at_a_list"))
        else:
            return self.obeys(line)
        return True
