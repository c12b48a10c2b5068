"""A key that the code puts together, as in `t(f"drawing.trigger.{moment}")`, has words for every value.

`test_words.py` covers the keys that are spelt out, and `conftest.py` fails any test that shows a missing one.
"""

import ast
import re
from functools import cache

import pytest

from crawler.core.phrase import Phrase
from crawler.text.catalogue import templates, words
from tests.support.paths import ROOT
from tests.support.source import KEY_PREFIXES, nodes_of

NEVER_SAID = {
    "coach.outcome.*": "aside",
    "detail.known_*": "hurts",
    "event.magic.invokes_*": "book potion",
    "event.ways.*": "alert charger grappler shuns_light",
    "import.name.*_door": "wood",
    "import.trap.*.clue": "take",
    "import.trap.*.mechanism": "take",
    "module.reaction.on_*": "hit regrows rises splits",
    "option.invoke_*": "book potion",
    "option.open_*": "stuck",
    "plain.thing.*": "named",
    "working.*_brief": "none",
}
"""By pattern, the values that the code keeps from reaching it."""


@cache
def nodes():
    paths = (ROOT / "crawler").rglob("*.py")
    return [node for path in paths for node in nodes_of(path.read_text("utf-8"))]


@cache
def patterns():
    """Such as `drawing.trigger.*`. `say` is also how the plain game speaks whole sentences."""
    found = set()
    for node in nodes():
        if isinstance(node, ast.Call) and node.args and isinstance(node.args[0], ast.JoinedStr):
            name = getattr(node.func, "attr", getattr(node.func, "id", ""))
            key = "".join(
                part.value if isinstance(part, ast.Constant) else "*" for part in node.args[0].values
            )
            if name in KEY_PREFIXES and re.fullmatch(r"[a-z][\w.*]*", key):
                found.add(KEY_PREFIXES[name] + key)
    return sorted(found)


@cache
def vocabularies():
    """The words of each `Literal` in the source."""
    literals = [
        node for node in nodes() if isinstance(node, ast.Subscript) and isinstance(node.slice, ast.Tuple)
    ]
    return {
        frozenset(word.value for word in node.slice.elts if isinstance(word, ast.Constant) and word.value)
        for node in literals
        if getattr(node.value, "id", "") == "Literal"
    }


def worded(pattern, keys):
    matcher = re.compile(re.escape(pattern).replace(r"\*", "(.+)"))
    return {match[1] for key in keys if (match := matcher.fullmatch(key))}


def gaps(keys):
    """A family of keys that is made up mostly of one vocabulary's words must have them all."""
    found = set()
    for pattern in patterns():
        have = worded(pattern, keys)
        for vocabulary in vocabularies():
            shared = len(vocabulary & have)
            if pattern.count("*") == 1 and shared >= 2 and 2 * shared > max(len(have), len(vocabulary) - 1):
                missing = vocabulary - have - set(NEVER_SAID.get(pattern, "").split())
                found |= {pattern.replace("*", word) for word in missing}
    return sorted(found)


def test_every_pattern_has_some_words():
    assert len(patterns()) > 100
    assert [pattern for pattern in patterns() if not worded(pattern, templates())] == []


def test_every_value_has_words():
    assert gaps(list(templates())) == []


def test_a_gap_is_caught():
    assert gaps([key for key in templates() if key != "trigger.take"]) == ["trigger.take"]


@pytest.mark.parametrize("params", [{}, {"who": "Ann"}])
def test_a_phrase_of_another_version_does_not_show_its_key(params, missing_phrases):
    assert words(Phrase("event.long_gone", params)) == "(something that this version has no words for)"
    assert missing_phrases.pop() == "event.long_gone"
