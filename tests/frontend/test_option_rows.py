"""No list has two rows that read the same."""

import json
import random
from collections import Counter

from crawler.frontend import option_rows, town
from crawler.frontend.verb_lists import verb_lists
from crawler.headless import pipe
from crawler.headless.plain import option_lists
from crawler.text import formatting
from crawler.text.catalogue import sentence
from crawler.tui.play import command_menus
from tests.support.encounters import both_rule_sets, member
from tests.support.plain import Listener
from tests.support.random_play import random_command
from tests.support.table import Table
from tests.support.warren import start


def repeated(rows):
    return [row for row, times in Counter(rows).items() if times > 1]


def labels(options):
    return [sentence(option.quote.label) for option in options]


def lists_of(listener):
    """The rows of the lists that each front end could show now."""
    session = listener.game.session
    reply = pipe.answer(session, json.dumps({"do": "options"}))
    yield [option["label"] for option in reply["options"]]

    options = option_rows.distinct_by_verb(session, command_menus.without_repeated_steps(session.options()))
    yield [str((entry.label, entry.right)) for entry in command_menus.by_verb(None, options, print)]
    if session.view().mode == "home":
        for place in verb_lists().places:
            for business in town.business(session, place):
                yield [formatting.offer(option.quote) for option in business.affordable]

    console = listener.game.console
    listener("look")
    yield [item.text for item in console.lists[0].items.values()]
    for verb in session.verbs():
        if options := listener.game.options(verb):
            option_lists.offer(listener.game, "", options)
            yield [item.text for item in console.current_list.items.values()]


@both_rule_sets
def test_no_list_repeats_a_row_in_random_play(rules):
    listener = Listener(start(rules, 1))
    session = listener.game.session
    rng = random.Random(1)
    for number in range(120):
        if session.over:
            break
        if number % 10 == 0:
            for rows in lists_of(listener):
                assert repeated(rows) == []
        listener.game.send(random_command(session, rng))
        listener.game.has_changed = True


def test_like_things_of_two_members_say_whose_they_are():
    table = Table("<.", party=[member(name="Ann", pack={"rope": 1}), member(name="Bob", pack={"rope": 1})])
    rows = labels(option_rows.distinct(table.session, table.session.options(verbs=["stow"])))
    held = [row for row in rows if row.startswith("Hold") and "rope" in row]
    assert [row[row.rindex("(") :] for row in held] == ["(Ann's)", "(Bob's)"]


def test_two_choices_with_one_label_are_both_kept():
    pulls = [{"label": "Pull", "effects": [{"do": "flag", "flag": flag}]} for flag in ("left", "right")]
    table = Table("<L", legend={"L": {"feature": {"name": "levers", "choices": pulls}}})
    assert labels(option_rows.distinct(table.session, table.session.options(verbs=["choose"]))) == [
        "Pull",
        "Pull (2)",
    ]
