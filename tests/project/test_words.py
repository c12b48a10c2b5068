"""The code and the words in assets/ agree."""

import ast
from collections import Counter

import msgspec
import pytest
import tomli

from crawler.core.dice import Streams
from crawler.core.errors import PhraseError
from crawler.core.phrase import say
from crawler.files.locations import ASSETS
from crawler.loading import assets
from crawler.loading.rulebook import rulebook
from crawler.rules.registry import RULE_SETS
from crawler.text.catalogue import _entries, clean, fill, reason, sentence, templates, words
from crawler.tui.input import keymap
from tests.support.paths import ROOT
from tests.support.source import KEY_PREFIXES, nodes_of

SOURCE = ROOT / "crawler"


def literals(node):
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def keys_in_the_source():
    for path in SOURCE.rglob("*.py"):
        for call in (node for node in nodes_of(path.read_text("utf-8")) if isinstance(node, ast.Call)):
            name = getattr(call.func, "attr", getattr(call.func, "id", ""))
            if name in KEY_PREFIXES and call.args:
                yield from (KEY_PREFIXES[name] + key for key in literals(call.args[0]))
            elif name == "terms":
                yield from (f"term.{keyword.arg}" for keyword in call.keywords if keyword.arg)


def test_every_phrase_that_the_code_names_has_words():
    keys = set(keys_in_the_source())
    assert len(keys) > 500
    assert sorted(keys - set(templates())) == []


def test_every_key_is_explained_in_the_help():
    names = [*keymap.tables()["commands"], *keymap.tables()["screens"]]
    assert [name for name in names if f"help.key.{name}" not in templates()] == []


def test_no_key_does_two_things():
    keys = [
        key
        for table in ("moves", "commands", "screens")
        for bound in keymap.tables()[table].values()
        for key in bound
    ]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_every_page_of_creation_names_rules_that_exist(rules_id):
    rules = assets.rule_set(rules_id)
    draft = rules.draft(Streams(1), "Ann")
    chooser = draft.pages()[1]
    for row in chooser.rows:
        draft.act(chooser.id, row.id)
        for page in draft.pages():
            assert page.rules
            assert {rules.tables.cites.get(rule, rule) for rule in page.rules} <= set(rulebook(rules_id))


def test_a_users_text_is_never_read_as_a_template_or_an_escape():
    name = "{who} \x1b[31m[/]"
    assert sentence(say("event.fight.reloads", who=name)) == "{who}  [31m[/] reloads."
    assert clean("a\nb\u202ec") == "a b c"


@pytest.mark.parametrize(("count", "expected"), [(1, "1 turn"), (0, "0 turns"), (2, "2 turns")])
def test_numbers_choose_their_nouns(count, expected):
    assert words(say("span.turns", n=count)) == expected


@pytest.mark.parametrize("expected", ["an eel", "an hour runner", "a hound"])
def test_the_article_goes_by_sound(expected):
    assert words(say("name.one", name=expected.partition(" ")[2])) == expected


def test_no_phrase_is_defined_in_two_files():
    files = (tomli.loads(path.read_text("utf-8")) for path in (ASSETS / "text").glob("*.toml"))
    counts = Counter(key for file in files for key, _ in _entries(file))
    assert [key for key, count in counts.items() if count > 1] == []


def test_an_error_raised_as_a_phrase_is_put_into_words():
    class Lamp(msgspec.Struct):
        def __post_init__(self):
            raise PhraseError(say("span.turns", n=2))

    with pytest.raises(PhraseError) as bare:
        Lamp()
    with pytest.raises(msgspec.ValidationError) as wrapped:
        msgspec.convert([{}], list[Lamp])
    assert reason(bare.value) == "2 turns"
    assert reason(wrapped.value) == "2 turns - at `$[0]`"


def test_braces_round_anything_but_a_parameter_stay_as_they_are():
    template = 'write { do = "open", place = {entry!r} } for {n:,} {n:door|doors} in {gone}'
    expected = "write { do = \"open\", place = 'A' } for 1,200 doors in {gone}"
    assert fill(template, {"entry": "A", "n": 1200}) == expected
    assert [key for key, text in templates().items() if "{{" in text] == []
