"""Every rule of the rulebook has a test, which says so with the mark `rule("its.id")`."""

import importlib
from types import SimpleNamespace

import pytest

from crawler.loading.rulebook import rulebook
from tests.support.paths import ROOT


def marks_of(test, module):
    """Those given to the test, to its module, and to any of its cases."""
    shared = getattr(module, "pytestmark", [])
    marks = list(shared) if isinstance(shared, list) else [shared]
    marks += getattr(test, "pytestmark", [])
    case_marks = []
    for mark in marks:
        if mark.name == "parametrize":
            for case in mark.args[1]:
                if isinstance(case, type(pytest.param())):
                    case_marks += case.marks
    return marks + case_marks


def rules_marked_in(module):
    """A test that is never run, or is expected to fail, does not count."""
    ids = set()
    for name, test in vars(module).items():
        if not name.startswith("test_"):
            continue
        marks = marks_of(test, module)
        if not any(mark.name in ("skip", "xfail") for mark in marks):
            ids.update(rule for mark in marks if mark.name == "rule" for rule in mark.args)
    return ids


@pytest.fixture(scope="module")
def marked():
    """The ids in the whole suite's marks, whichever tests were asked to run."""
    ids = set()
    for path in sorted((ROOT / "tests").rglob("test_*.py")):
        name = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        try:
            ids |= rules_marked_in(importlib.import_module(name))
        except pytest.skip.Exception:
            continue  # The module needs something that this system lacks.
    return ids


def test_every_rule_has_a_test(marked):
    assert sorted(rulebook().keys() - marked) == []


def test_every_mark_names_a_rule(marked):
    assert sorted(marked - rulebook().keys()) == []


def test_marks_are_found_on_modules_tests_and_cases_but_not_on_what_never_runs():
    @pytest.mark.rule("one", "two")
    @pytest.mark.parametrize("n", [1, pytest.param(2, marks=pytest.mark.rule("case"))])
    def test_run(n): ...

    @pytest.mark.rule("skipped")
    @pytest.mark.skip
    def test_skipped(): ...

    @pytest.mark.rule("helper")
    def helper(): ...

    module = SimpleNamespace(
        pytestmark=pytest.mark.rule("module"), test_run=test_run, test_skipped=test_skipped, helper=helper
    )
    assert rules_marked_in(module) == {"module", "one", "two", "case"}
