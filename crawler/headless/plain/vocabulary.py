"""The words that line-by-line play understands, and its other settings, from `assets/plain.toml`."""

from collections.abc import Mapping
from functools import cache

from crawler.core.records import Record
from crawler.files.locations import ASSETS
from crawler.loading import assets
from crawler.text.catalogue import templates


class Vocabulary(Record):
    """The file explains each field."""

    page: int
    foes_offered: int
    longest_run: int
    spoken: list[tuple[str, str]]
    chatter: list[str]
    small_print: list[str]
    at_hand: list[str]
    anywhere: list[str]
    in_a_fight: list[str]
    in_town: list[str]
    shown_first: list[str]
    yes: list[str]
    no: list[str]
    amounts: dict[str, str]
    verbs: dict[str, list[str]]
    words: dict[str, list[str]]
    everywhere: dict[str, list[str]]
    grammar: dict[str, list[str]]


@cache
def vocabulary() -> Vocabulary:
    return assets.read_together([ASSETS / "plain.toml"], Vocabulary)


def names_by_word(synonyms: Mapping[str, list[str]]) -> dict[str, str]:
    """Turns a table of names and their synonyms round, so that any word gives its name."""
    return {word: name for name, others in synonyms.items() for word in (name, *others)}


def means(word: str, meaning: str) -> bool:
    return word.lower() in vocabulary().grammar[meaning]


def word_for(verb: str) -> str:
    """The word that is typed for a verb of the game. A few have lost their own names to other commands."""
    if verb in vocabulary().words and verb in vocabulary().verbs:
        return vocabulary().verbs[verb][0]
    return verb.replace("_", " ")


def meaning_of(verb: str) -> str:
    """A few words on what a verb does, or nothing if it has none."""
    return templates().get(f"plain.verb.{verb}", "")


def described_verbs() -> list[str]:
    """The verbs that are known by name even where they cannot be used."""
    return [key.removeprefix("plain.verb.") for key in templates() if key.startswith("plain.verb.")]
