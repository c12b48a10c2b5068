"""No code decides anything by a message's key or a rule's id, so that words and citations are free to change.

An event says what it is by its `type`, a quote by its `drawbacks`, and a list of effects by its `origin`.
"""

import ast
from functools import cache

import pytest

from crawler.core.phrase import say
from crawler.engine.model.events import Event
from crawler.headless.plain.vocabulary import vocabulary
from crawler.loading import assets
from crawler.loading.rulebook import rulebook
from crawler.text.catalogue import templates
from tests.support.paths import ROOT
from tests.support.source import nodes_of, tree_of

SOURCE = ROOT / "crawler"
TEXT_TESTS = {"startswith", "endswith", "index", "count"}
PHRASE_FIELDS = {"phrase", "label", "prompt"}
# These put keys into words, into an event's public name and into a checksum.
MAY_READ_KEYS = {"text/catalogue.py", "engine/model/events.py", "session/pending_moves.py"}


@cache
def event_kinds():
    return {key.removeprefix("event.") for key in templates() if key.startswith("event.")}


@cache
def keys_and_rule_ids():
    """Also the part of each up to a dot, and from its last dot, as a test of its start or end would use."""
    names = {name for name in (*templates(), *event_kinds(), *rulebook()) if "." in name}
    starts = {name[: place + 1] for name in names for place, letter in enumerate(name) if letter == "."}
    ends = {"." + kind.rpartition(".")[2] for kind in event_kinds()}
    return names | starts | ends


def strings_in(node, constants):
    """The strings that an operand spells out, directly or through a constant of its module."""
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.Name(id=name) if name in constants:
            return strings_in(constants[name], {})
        case ast.Tuple(elts=parts) | ast.List(elts=parts) | ast.Set(elts=parts) | ast.Dict(keys=parts):
            return [text for part in parts for text in strings_in(part, constants)]
    return []


def operands_of_a_test(node):
    match node:
        case ast.Compare(left=left, comparators=others):
            return [left, *others]
        case ast.Call(func=ast.Attribute(value=subject, attr=method), args=args) if method in TEXT_TESTS:
            return [subject, *args]
        case ast.Match(subject=subject, cases=cases):
            patterns = [part for case in cases for part in ast.walk(case.pattern)]
            return [subject, *(part.value for part in patterns if isinstance(part, ast.MatchValue))]
    return []


def is_kind_or_rule(node):
    return ast.unparse(node).endswith(("event.kind", ".rule"))


def reads_a_phrases_key(node):
    match node:
        case ast.Attribute(attr="key", value=ast.Attribute(attr=owner) | ast.Name(id=owner)):
            return owner in PHRASE_FIELDS
    return False


def offending_lines(source):
    tree = tree_of(source)
    assignments = [node for node in tree.body if isinstance(node, ast.Assign)]
    constants = {ast.unparse(node.targets[0]): node.value for node in assignments}
    # To list a table of the catalogue, as the help's legend does, is not to test a message.
    listings = [
        part
        for node in nodes_of(source)
        if isinstance(node, ast.comprehension) and ast.unparse(node.iter) == "templates()"
        for part in node.ifs
    ]
    lines = set()
    for node in nodes_of(source):
        operands = [] if node in listings else operands_of_a_test(node)
        strings = {text for operand in operands for text in strings_in(operand, constants)}
        tests_a_name = strings & keys_and_rule_ids() or (strings and any(map(is_kind_or_rule, operands)))
        if tests_a_name or reads_a_phrases_key(node):
            lines.add(node.lineno)
    return sorted(lines)


def test_no_code_branches_on_a_key_or_a_rule_id():
    paths = [
        path for path in SOURCE.rglob("*.py") if path.relative_to(SOURCE).as_posix() not in MAY_READ_KEYS
    ]
    assert [f"{path}:{line}" for path in paths for line in offending_lines(path.read_text("utf-8"))] == []


@pytest.mark.parametrize(
    "source",
    [
        "won = event.phrase.key == other",
        "keys = [option.quote.label.key for option in options]",
        "doomed = status.key == 'status.fatal'",
        "GRAVE = ('detail.abandons',)\ngrave = line.key in GRAVE",
        "in_a_fight = key.startswith('event.fight.')",
        "missed = key.endswith('.misses')",
        "climbed = event.kind == 'stairs'",
        "poisoned = cited != 'harm.poison'",
        "match name:\n case 'door.forced': pass",
    ],
)
def test_a_branch_is_caught(source):
    assert offending_lines(source)


@pytest.mark.parametrize(
    "source",
    [
        "leaving = event.key == 'escape'",
        "words = say('status.fatal' if dying else 'status.dead')",
        "page = rulebook().get(event.rule)",
        "shown = event.kind in lesson.wanted",
    ],
)
def test_other_uses_are_let_through(source):
    assert not offending_lines(source)


def test_the_lists_of_messages_in_assets_name_only_messages_that_exist():
    events = [Event(say(f"event.{kind}"), clock=0) for kind in event_kinds()]
    listed = [*assets.tuning().town.journal, *vocabulary().chatter]
    assert [entry for entry in listed if not any(event.is_listed([entry]) for event in events)] == []
    assert [key for key in vocabulary().small_print if key not in templates()] == []
