"""Menus of game commands, each with its cost and odds."""

import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_lowercase

from msgspec.structs import replace
from textual.app import App

from crawler.engine.game import Option, Request
from crawler.engine.model.command import Drawback
from crawler.frontend import choices
from crawler.loading.rulebook import rulebook
from crawler.text import formatting
from crawler.text.catalogue import capital, sentence, t, templates, words
from crawler.tui.input import keymap
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, styled
from crawler.tui.widgets.row_list import LEAST_LABEL, LONG_LABEL

Send = Callable[[Request], object]
AimAt = Callable[[list[Option]], object]
"""Lets the player pick among the targets of one spell on the map."""

LETTERS = [letter for letter in ascii_lowercase if letter not in "jk"]
"""j and k move the highlight."""
MOST_FORMS = 2
"""A command with more forms than this gets a menu of its own."""
LONG_ROW = 66
"""A row with more words than this is cut short at 80 columns."""
GIFT_VERBS = ("feed", "bribe")
PARTING_VERBS = ("pass", "back_away")
LOOT_VERBS = ("take", "take_one", "sack")
TITLE_WIDTH = 74
"""What the top of a question's frame has room for."""
ROW_WIDTH = 72
"""What one of its rows has room for, beside the letters."""


class QuestionMenu(Menu):
    """Stands over the map, and lets the keys of the footer through."""

    def __init__(self, title: str, entries: Sequence[Entry], open: Callable[[str], None]) -> None:
        super().__init__(title, entries, "question", names_foes=True)
        self.open = open
        options = [entry.value for entry in entries if isinstance(entry.value, Option)]
        self.set_class(any(map(_needs_explaining, options)), "explained")
        self._open_on_what_costs_nothing()

    def _open_on_what_costs_nothing(self) -> None:
        """Enter alone gives nothing away at a meeting, if the party can simply walk on or back off."""
        options = {
            row: entry.value for row, entry in enumerate(self._entries) if isinstance(entry.value, Option)
        }
        if options and options[min(options)].command["do"] in GIFT_VERBS:
            sure = [row for row, option in options.items() if option.quote.chance is None]
            leaving = (row for row in sure if options[row].command["do"] in PARTING_VERBS)
            self.first_row = next(leaving, self.first_row)
        elif options and self._entries[min(options)].key not in ("", LETTERS[0]):
            # The usual answer is too dear, and the next may be a rash one.
            back = (row for row, option in options.items() if Drawback.TURNS_BACK in option.quote.drawbacks)
            self.first_row = next(back, self.first_row)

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


def fit_question(question: str, *, is_speech: bool) -> tuple[str, list[Entry]]:
    """A title that fits the frame, and the rest of the question as rows to stand above the answers."""
    if len(question) <= TITLE_WIDTH:
        return question, []
    if is_speech:
        # Half a sentence makes a poor title, and the other half would be taken for an answer.
        rows = [Entry(styled(line, "prose")) for line in textwrap.wrap(question, ROW_WIDTH)]
        return t("hud.your_answer"), [*rows, Entry(styled(""))]
    first, stop, rest = question.rpartition(". ")
    # The last sentence starts a row only if all before it fits the title, so that no word is left alone.
    parts = [first + stop, rest] if len(first + stop) <= TITLE_WIDTH else [question]
    lines = [line for part in parts for line in textwrap.wrap(part, TITLE_WIDTH)]
    return lines[0], [Entry(styled(line, "prose")) for line in lines[1:]]


def _needs_explaining(option: Option) -> bool:
    """Whether it is an adventure's own choice, and its words and terms together are too long for a row."""
    length = len(sentence(option.quote.label)) + len(formatting.terms_of(option.quote))
    return option.command["do"] in choices.AUTHORS_VERBS and length > LONG_ROW


def _detail(option: Option, *, inline: bool) -> list[Line]:
    quote = option.quote
    label = sentence(quote.label)
    lines = []
    is_cut_short = inline and len(label) + len(formatting.terms_of(quote)) > LONG_ROW
    if len(label) > LONG_LABEL or (is_cut_short and len(label) > LEAST_LABEL):
        lines.append(styled(label, "prose"))
    if quote.detail and (is_cut_short or not inline):
        lines.append(styled(_run_together(list(map(words, quote.detail))), "prose"))
    if rule := rulebook().get(quote.rule):
        lines.append(styled(t("hud.rule", title=rule.title, id=rule.id), "faint"))
    return lines


def _run_together(details: list[str]) -> str:
    """Clauses are joined by semicolons, and a whole sentence, such as a spell's text, starts afresh."""
    text = capital(details[0])
    for detail in details[1:]:
        if text.endswith("."):
            text += f" {capital(detail)}"
        else:
            text += f". {capital(detail)}" if detail.endswith(".") else f"; {detail}"
    return text


def _terms_that_fit(option: Option) -> str:
    """A row of loot keeps whole terms, and room for its label. The rest stand under the list."""
    quote = option.quote
    if option.command["do"] not in LOOT_VERBS:
        return formatting.terms_of(quote)
    room = LONG_ROW - min(len(sentence(quote.label)), LONG_ROW // 2)
    while len(quote.detail) > 1 and len(formatting.terms_of(quote)) > room:
        quote = replace(quote, detail=quote.detail[:-1])
    return formatting.terms_of(quote)


def entry_for(option: Option, send: Send, *, inline: bool = False) -> Entry:
    """With `inline`, the details stand on the row itself, for choices that are compared by them."""
    inline = inline and not _needs_explaining(option)
    price = _terms_that_fit(option) if inline else formatting.price(option.quote)
    is_final = bool(option.quote.lasting_price)
    right = styled(price, "magic")
    if is_final and not inline:
        right += styled(f" {t('price.mark')}", "warning")
    return Entry(
        styled(sentence(option.quote.label)),
        right,
        partial(send, option.command),
        value=option,
        detail=_detail(option, inline=inline),
        is_final=is_final,
    )


def too_dear_rows(too_dear: Sequence[choices.TooDear]) -> list[Entry]:
    """Rows that cannot be chosen, and say why."""
    return [
        Entry(styled(sentence(option.quote.label), "quiet"), styled(reason, "warning"))
        for option, reason in too_dear
    ]


def lettered(options: Sequence[Option], send: Send, *, inline: bool = False) -> list[Entry]:
    """Forms of one command, or of a few, picked by a, b, c."""
    return with_letters([entry_for(option, send, inline=inline) for option in options])


def with_letters(entries: list[Entry]) -> list[Entry]:
    for entry, letter in zip(entries, LETTERS, strict=False):
        entry.key = letter
    return entries


def letter_answers(entries: list[Entry], too_dear: Sequence[choices.TooDear]) -> None:
    """An answer that is too dear keeps its letter, so that the key that paid last time starts no fight."""
    answers = {entry.value.command["answer"]: entry for entry in entries if isinstance(entry.value, Option)}
    unpaid = [option.command["answer"] for option, _ in too_dear if option.command["do"] == "answer"]
    for number, letter in zip(sorted([*answers, *unpaid]), LETTERS, strict=False):
        if number in answers:
            answers[number].key = letter


def without_repeated_steps(options: list[Option]) -> list[Option]:
    """A step into a foe or a door is listed once, as the deed that it comes to."""
    deeds = [option.quote.label for option in options if option.group != "step"]
    return [option for option in options if option.group != "step" or option.quote.label not in deeds]


def _open_submenu(app: App[None], title: str, entries: list[Entry]) -> None:
    app.push_screen(Menu(title, entries, names_foes=True))


def by_topic(app: App[None], options: Sequence[Option], send: Send, aim: AimAt | None = None) -> list[Entry]:
    """One row for each spell or job, which leads on to its targets or its terms."""
    groups: dict[str | int, list[Option]] = {}
    for number, option in enumerate(options):
        # An option with no topic is in a group of its own.
        groups.setdefault(sentence(option.quote.topic) or number, []).append(option)
    return with_letters([topic_entry(app, forms, send, aim) for forms in groups.values()])


def topic_entry(app: App[None], forms: list[Option], send: Send, aim: AimAt | None) -> Entry:
    topic = sentence(forms[0].quote.topic)
    entry = entry_for(forms[0], send)
    if aim and forms[0].quote.aim:
        entry.label = styled(topic)
        entry.action = partial(aim, forms)
    elif len(forms) > 1:
        entry.label = styled(t("hud.submenu", title=topic))
        entry.action = partial(_open_submenu, app, topic, lettered(forms, send))
    return entry


def by_verb(
    app: App[None], options: Sequence[Option], send: Send, *, inline: bool = False, aim: AimAt | None = None
) -> list[Entry]:
    """Each command has the same key wherever it appears, which is its key in play if it has one."""
    groups: dict[str, list[Option]] = {}
    for option in options:
        groups.setdefault(option.command["do"], []).append(option)
    entries: list[Entry] = []
    for verb, forms in groups.items():
        if (len(forms) > MOST_FORMS or forms[0].quote.topic) and f"group.{verb}" in templates():
            title = t(f"group.{verb}")
            topics = by_topic(app, forms, send, aim)
            label = styled(t("hud.submenu", title=title))
            count = styled(str(len(topics)), "quiet")
            rows = [Entry(label, count, partial(_open_submenu, app, title, topics))]
        else:
            rows = [entry_for(option, send, inline=inline) for option in forms]
        # Two verbs may come to one deed, as sending the best scout does to sending that member.
        listed = [(entry.label, entry.right) for entry in entries]
        rows = [row for row in rows if (row.label, row.right) not in listed or verb in choices.AUTHORS_VERBS]
        if not rows:
            continue
        key = keymap.menu_key(verb)
        if all(entry.key != key for entry in entries):
            rows[0].key = key
        rows[0].local = not (keymap.keys_for(verb) or inline)
        entries += rows
    return entries
