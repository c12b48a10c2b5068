"""Menus of game commands, each with its cost and odds."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase

from textual.app import App

from crawler.engine.game import Option, Request
from crawler.loading.rulebook import rulebook
from crawler.text import formatting
from crawler.text.catalogue import capital, sentence, t, templates, words
from crawler.tui.input import keymap
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, styled

Send = Callable[[Request], object]
AimAt = Callable[[list[Option]], object]
"""Lets the player pick among the targets of one spell on the map."""

LETTERS = [letter for letter in ascii_lowercase if letter not in "jk"]
"""j and k move the highlight."""
MOST_FORMS = 2
"""A command with more forms than this gets a menu of its own."""
LONG_LABEL = 52


class QuestionMenu(Menu):
    """Stands over the map, and lets the keys of the footer through."""

    def __init__(self, title: str, entries: Sequence[Entry], open: Callable[[str], None]) -> None:
        super().__init__(title, entries, "question")
        self.open = open

    def takes_two_clicks(self, entry: Entry) -> bool:
        """It opens unasked, perhaps under a mouse that was clicking on the map."""
        return True

    def pressed(self, key: str) -> bool:
        names = [name for name in keymap.lists()["during_questions"] if key in keymap.keys_for(name)]
        if not names or any(entry.key == key for entry in self.rows):
            return False
        if names[0] in keymap.lists()["on_the_map"]:
            self.close()
        self.open(names[0])
        return True


def _detail(option: Option, inline: bool) -> list[Line]:
    quote, label = option.quote, sentence(option.quote.label)
    rule = rulebook().get(quote.rule)
    lines = [
        styled(label * (len(label) > LONG_LABEL), "prose"),
        styled("" if inline else capital("; ".join(map(words, quote.detail))), "prose"),
        styled(t("hud.rule", title=rule.title, id=rule.id) if rule else "", "faint"),
    ]
    return [line for line in lines if line[0][0]]


def entry_for(option: Option, send: Send, inline: bool = False) -> Entry:
    """With `inline`, the details stand on the row itself, for choices that are compared by them."""
    price = formatting.terms_of(option.quote) if inline else formatting.price(option.quote)
    label = styled(sentence(option.quote.label))
    return Entry(
        label, styled(price, "magic"), partial(send, option.command), option, detail=_detail(option, inline)
    )


def lettered(options: Sequence[Option], send: Send, inline: bool = False) -> list[Entry]:
    """Forms of one command, or of a few, picked by a, b, c."""
    return with_letters([entry_for(option, send, inline) for option in options])


def with_letters(entries: list[Entry]) -> list[Entry]:
    for entry, letter in zip(entries, LETTERS, strict=False):
        entry.key = letter
    return entries


def by_topic(app: App[None], options: Sequence[Option], send: Send, aim: AimAt | None = None) -> list[Entry]:
    """One row for each spell or job, which leads on to its targets or its terms."""
    topics: dict[tuple[str, object], list[Option]] = {}
    for number, option in enumerate(options):
        topics.setdefault((sentence(option.quote.topic), None if option.quote.topic else number), []).append(
            option
        )
    entries = []
    for (topic, _), forms in topics.items():
        entry = entry_for(forms[0], send)
        if aim and forms[0].quote.aim:
            entry.label, entry.action = styled(topic), partial(aim, forms)
        elif len(forms) > 1:
            entry.label = styled(t("hud.submenu", title=topic))
            entry.action = partial(lambda *menu: app.push_screen(Menu(*menu)), topic, lettered(forms, send))
        entries.append(entry)
    return with_letters(entries)


def by_verb(
    app: App[None], options: Sequence[Option], send: Send, inline: bool = False, aim: AimAt | None = None
) -> list[Entry]:
    """Each command has the same key wherever it appears, which is its key in play if it has one."""
    forms: dict[str, list[Option]] = {}
    for option in options:
        forms.setdefault(option.command["do"], []).append(option)
    entries: list[Entry] = []
    for verb, group in forms.items():
        if (len(group) > MOST_FORMS or group[0].quote.topic) and f"group.{verb}" in templates():
            title = t(f"group.{verb}")
            choices = by_topic(app, group, send, aim)
            submenu = partial(lambda *menu: app.push_screen(Menu(*menu)), title, choices)
            rows = [Entry(styled(t("hud.submenu", title=title)), styled(str(len(choices)), "quiet"), submenu)]
        else:
            rows = [entry_for(option, send, inline) for option in group]
        key = keymap.menu_key(verb)
        rows[0].key = key if all(entry.key != key for entry in entries) else ""
        rows[0].local = not (keymap.keys_for(verb) or inline)
        entries += rows
    return entries
