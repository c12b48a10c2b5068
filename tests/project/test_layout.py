"""The tests mirror the code, and share helpers only through `tests/support/`."""

import ast

import pytest

from tests.support.paths import ROOT

TESTS = ROOT / "tests"
SUPPORT = TESTS / "support"
FOLDERS_THAT_MIRROR_NOTHING = {"browser", "project", "released", "shipped", "support", "whole_game"}


def imports_from_other_tests(source):
    """What the source imports from under `tests/`, apart from `tests/support/`."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            names += [f"{module}.{alias.name}" for alias in node.names]
    ours = [name for name in names if name.startswith(("tests.", "."))]
    return [name for name in ours if not name.startswith("tests.support.")]


def test_helpers_are_imported_only_from_support():
    paths = [*TESTS.rglob("*.py"), *(ROOT / "benchmarks").rglob("*.py"), *(ROOT / "docs").rglob("*.py")]
    found = {path: imports_from_other_tests(path.read_text("utf-8")) for path in paths}
    assert {path: names for path, names in found.items() if names} == {}


@pytest.mark.parametrize(
    "source",
    [
        "from tests.engine.test_doors import door",
        "from tests.engine import test_doors",
        "from .test_doors import door",
        "def late():\n    import tests.engine.test_doors",
    ],
)
def test_an_import_from_another_test_is_caught(source):
    assert imports_from_other_tests(source)


def test_helpers_are_in_support_and_tests_are_not():
    for path in TESTS.rglob("*.py"):
        if path.name not in ("__init__.py", "conftest.py"):
            assert path.name.startswith("test_") != (SUPPORT in path.parents), path


def test_each_folder_of_tests_is_named_for_a_package():
    for path in TESTS.rglob("test_*.py"):
        folder = path.parent.relative_to(TESTS)
        assert folder.parts, f"{path.name} belongs in the folder of what it tests"
        if folder.parts[0] not in FOLDERS_THAT_MIRROR_NOTHING:
            assert (ROOT / "crawler" / folder / "__init__.py").exists(), path
