"""`help` and `verbosity`."""

from functools import partial

from crawler.headless.plain import parsing, verbosity
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.headless.plain.vocabulary import meaning_of
from crawler.text.catalogue import t, templates

TOPICS = ("lists", "looking", "moving", "fighting", "company", "town", "game")


def give_help(game: PlainGame, text: str) -> None:
    """The words name a topic or a command. With none, it lists the topics."""
    console = game.console
    pages = {
        t(f"plain.help.{topic}"): templates()[f"plain.help.{topic}_text"].splitlines() for topic in TOPICS
    }
    if not text:
        topics = [ListItem(title, partial(console.say_in_pages, lines)) for title, lines in pages.items()]
        console.offer(t("plain.help.topics"), topics)
        return
    lines = [line for title in parsing.matching(text, pages, str) for line in pages[title]]
    if not lines:
        lines = parsing.matching(text, [line for page in pages.values() for line in page], str)
    if meaning := meaning_of(text.lower().replace(" ", "_")):
        lines.insert(0, t("plain.by_word", word=text, text=meaning))
    console.say_in_pages(lines or [t("plain.no_match", words=text)])


def choose_verbosity(game: PlainGame, text: str) -> None:
    def choose(level: str) -> None:
        game.verbosity = level
        verbosity.remember(level)
        game.console.say(t("plain.book.verbosity", level=level))

    levels = [ListItem(t(f"plain.verbosity.{level}"), partial(choose, level)) for level in verbosity.LEVELS]
    game.console.pick_or_offer(text, t("plain.book.verbosity", level=game.verbosity), levels)
