"""Parsed Python, shared by the tests that each read the whole of the source."""

import ast
from functools import cache

KEY_PREFIXES = {
    "say": "",
    "t": "",
    "text_with_keys": "",
    "hint_line": "",
    "emit": "event.",
    "Refused": "refusal.",
}
"""The functions that take a phrase's key, each with what it puts before that key."""


@cache
def tree_of(source):
    """The same tree is given to every caller, so none may change it."""
    return ast.parse(source)


@cache
def nodes_of(source):
    """Every node, with parents before their children."""
    return tuple(ast.walk(tree_of(source)))
