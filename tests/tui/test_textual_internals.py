"""A new version of Textual may change its private names, so they are used in one module only."""

import ast
from pathlib import Path

from textual.app import App
from textual.screen import Screen

import crawler.tui

TUI = Path(crawler.tui.__file__).parent


def names_in(file):
    """Its attributes, its methods, and the modules that it imports from."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Attribute):
            yield node.attr
        elif isinstance(node, ast.ClassDef):
            yield from (each.name for each in node.body if hasattr(each, "name"))
        elif isinstance(node, ast.ImportFrom):
            yield node.module or ""


def test_only_one_module_uses_textual_s_private_names():
    app = App()
    names = {*dir(app), *dir(app.console), *dir(Screen())}
    private = {name for name in names if name.startswith("_") and not name.startswith("__")}
    used = {
        file: {name for name in names_in(file) if name in private or name.startswith("textual._")}
        for file in TUI.rglob("*.py")
    }
    assert used.pop(TUI / "textual_internals.py") >= {"_display", "_fatal_error", "textual._xterm_parser"}
    assert {file: found for file, found in used.items() if found} == {}
