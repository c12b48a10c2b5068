"""The plurals that an author may leave out, by the grammar in `assets/grammar.toml`."""

import re
from collections.abc import Callable
from functools import cache
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from crawler.content.items import ItemKind
from crawler.content.named import Named
from crawler.content.pack import Pack
from crawler.core.records import Record
from crawler.files import shipped
from crawler.files.locations import ASSETS
from crawler.text.catalogue import t

Kind = TypeVar("Kind", bound=Named)


class Grammar(Record):
    links: list[str]
    unchanged: list[str]
    irregular: dict[str, str]
    endings: dict[str, str]
    singulars: dict[str, str]


@cache
def _grammar() -> Grammar:
    return msgspec.convert(shipped.read(ASSETS / "grammar.toml"), Grammar)


def plural(name: str) -> str:
    return _with_noun_changed(name, _plural_of_word)


def singular(name: str) -> str:
    """A name that is not plural stays as it is."""
    return _with_noun_changed(name, _singular_of_word)


def main_noun(name: str) -> str:
    """The "flask" of "flask of ink", or the "sword" of "long sword +1". It is blank if there is none."""
    return re.split(r"[\W\d_]", _head(name))[-1]


def _head(name: str) -> str:
    """The name as far as the end of its main noun."""
    links = "|".join(_grammar().links)
    return re.split(rf" (?:{links}) |-(?:{links})-|,| [(+-]", name, maxsplit=1)[0]


def _with_noun_changed(name: str, change: Callable[[str], str]) -> str:
    head = _head(name)
    noun = main_noun(name)
    if not noun:
        return name
    changed = change(noun.lower())
    if noun.isupper() and len(noun) > 1:
        changed = changed.upper()
    elif noun[0].isupper():
        changed = changed.capitalize()
    return head.removesuffix(noun) + changed + name.removeprefix(head)


def _plural_of_word(word: str) -> str:
    grammar = _grammar()
    if word in grammar.unchanged:
        return word
    if word in grammar.irregular:
        return grammar.irregular[word]
    ending = max(filter(word.endswith, grammar.endings), key=len)
    return word.removesuffix(ending) + grammar.endings[ending]


def _singular_of_word(word: str) -> str:
    grammar = _grammar()
    irregular = {many: one for one, many in grammar.irregular.items()} | grammar.singulars
    if word in irregular:
        return irregular[word]
    if word.endswith(("ss", "us", "is")) or word in grammar.irregular:
        return word
    fitting = [(one, many) for one, many in grammar.endings.items() if word.endswith(many)]
    one, many = max(fitting, key=lambda pair: len(pair[1]), default=("", ""))
    return word.removesuffix(many) + one


def with_plurals(pack: Pack) -> Pack:
    """A copy in which every item and monster has a `plural`, and items say if they are `uncounted`."""
    items = {name: _with_plural(_with_countability(kind)) for name, kind in pack.items.items()}
    monsters = {name: _with_plural(kind) for name, kind in pack.monsters.items()}
    return replace(pack, items=items, monsters=monsters)


def _with_plural(kind: Kind) -> Kind:
    return kind if kind.plural else replace(kind, plural=plural(kind.name))


def _with_countability(kind: ItemKind) -> ItemKind:
    is_measured = kind.plural and kind.plural.endswith(t("plural.measured_ending", name=kind.name))
    return replace(kind, uncounted=True) if is_measured else kind
