"""Parsed Python, shared by the tests that each read the whole of the source."""

import ast
from functools import cache


@cache
def tree_of(source):
    """The same tree is given to every caller, so none may change it."""
    return ast.parse(source)


@cache
def nodes_of(source):
    """Every node, with parents before their children."""
    return tuple(ast.walk(tree_of(source)))
