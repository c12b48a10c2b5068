"""A new version of Textual or Rich may change its private names, so they are used in one module only."""

import ast
import re

import pytest
from textual.app import App
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Input, OptionList, Static

from tests.support.paths import ROOT
from tests.support.source import nodes_of

TUI = ROOT / "crawler" / "tui"
PRIVATE_IMPORT = re.compile(r"(textual|rich)(\.\w+)*\._")


@pytest.fixture(scope="module")
def private_attributes():
    app = App()
    samples = (app, app.console, Screen(), OptionList(), Input(), Static(), VerticalScroll())
    return {
        type(sample).__name__: {name for name in dir(sample) if re.match("_[^_]", name)} for sample in samples
    }


def private_names_in(source, private_attributes):
    nodes = nodes_of(source)
    bases = {ast.unparse(base) for node in nodes if isinstance(node, ast.ClassDef) for base in node.bases}
    on_any_object = set().union(*private_attributes.values())
    # A screen is free to use a name that is private only in some widget.
    on_self = set().union(*(private_attributes.get(kind, ()) for kind in {"App", "Screen", *bases}))
    found = set()
    for node in nodes:
        if isinstance(node, ast.Attribute):
            found |= {node.attr} & (on_self if ast.unparse(node.value) == "self" else on_any_object)
        elif isinstance(node, ast.ClassDef):
            found |= {each.name for each in node.body if hasattr(each, "name")} & on_self
        elif isinstance(node, ast.Import | ast.ImportFrom):
            package = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            found.update(filter(PRIVATE_IMPORT.match, [package + alias.name for alias in node.names]))
    return found


def test_only_two_modules_use_textual_s_private_names(private_attributes):
    used = {file: private_names_in(file.read_text("utf-8"), private_attributes) for file in TUI.rglob("*.py")}
    assert used.pop(TUI / "textual_internals.py") >= {"_display", "_fatal_error"}
    assert "_compositor_refresh" in used.pop(TUI / "single_paint.py")
    assert {file: found for file, found in used.items() if found} == {}


@pytest.mark.parametrize(
    "source",
    [
        "screen._compositor",
        "rows._options",
        "class Box(Input):\n    def _restart_blink(self): ...",
        "import textual._context",
        "from textual import _context",
        "from textual.widgets._option_list import Option",
        "from rich._wrap import words",
    ],
)
def test_a_private_name_is_caught(source, private_attributes):
    assert private_names_in(source, private_attributes)
