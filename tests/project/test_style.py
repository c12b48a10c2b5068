"""The source is plain: it has none of the shorthand that a reader has to stop and decode.

`python tests/project/test_style.py PATH...` prints the offences in those files and folders.
"""

import ast
import re
import sys
from functools import cache
from pathlib import Path

import pytest

PACKAGE = Path(__file__).resolve().parents[2] / "crawler"
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
BUILT_IN_TESTS = {"bool", "any", "all", "isinstance", "startswith", "endswith"}
CONTAINER_METHODS = {*dir(dict), *dir(list), *dir(set)}
TEXT_AND_LISTS = (ast.List, ast.Tuple, ast.ListComp, ast.JoinedStr)
# Two names are one value if they differ only in these words, as `min_x, min_y` do.
HALVES_OF_ONE_VALUE = [
    ("x", "y"),
    ("dx", "dy"),
    ("width", "height"),
    ("columns", "rows"),
    ("left", "top"),
    ("right", "bottom"),
    ("low", "high"),
]


def last_name(node):
    """`c` for both `c` and `a.b.c`, and None for any other expression."""
    return getattr(node, "id", None) or getattr(node, "attr", None)


def is_bool_annotation(node):
    return node is not None and ast.unparse(node) in ("bool", "ClassVar[bool]")


class Project:
    """What the checks need to know about all of the source together."""

    def __init__(self, trees):
        self.callables = set()
        flags = set()
        others = set()
        for tree in trees:
            for node in ast.walk(tree):
                if isinstance(node, (*FUNCTIONS, ast.ClassDef)):
                    self.callables.add(node.name)
                if isinstance(node, FUNCTIONS):
                    (flags if is_bool_annotation(node.returns) else others).add(node.name)
                elif isinstance(node, ast.AnnAssign):
                    (flags if is_bool_annotation(node.annotation) else others).add(last_name(node.target))
        # Fields, properties and functions that are a truth value wherever they are declared.
        self.flags = flags - others
        self.sometimes_flags = flags


def is_truth_value(node, flags, local_flags):
    match node:
        case ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return True
        case ast.BoolOp(values=values):
            return is_truth_value(values[-1], flags, local_flags)
        case ast.Call(func=function):
            return last_name(function) in BUILT_IN_TESTS or last_name(function) in flags
        case ast.Attribute(attr=name):
            return name in flags
        case ast.Name(id=name):
            return name in local_flags
    return False


def local_flags_of(scope, project):
    """The parameters and variables of a function that hold a truth value."""
    found = set()
    for node in ast.walk(scope):
        if isinstance(node, ast.arg) and is_bool_annotation(node.annotation):
            found.add(node.arg)
        elif isinstance(node, ast.Assign):
            pairs = [(node.targets[0], node.value)]
            if isinstance(node.targets[0], ast.Tuple) and isinstance(node.value, ast.Tuple):
                pairs = zip(node.targets[0].elts, node.value.elts, strict=False)
            for target, value in pairs:
                if isinstance(target, ast.Name) and is_truth_value(value, project.flags, found):
                    found.add(target.id)
    return found


def is_text_or_list(node):
    return isinstance(node, TEXT_AND_LISTS) or isinstance(getattr(node, "value", None), str)


def picks_by_arithmetic(node, project, local_flags):
    match node:
        case ast.BinOp(op=ast.Mult(), left=left, right=right):
            flags = project.flags
            if is_text_or_list(left) or is_text_or_list(right):
                flags = project.sometimes_flags
            return is_truth_value(left, flags, local_flags) or is_truth_value(right, flags, local_flags)
        case ast.Subscript(value=choices, slice=index) if is_text_or_list(choices):
            return is_truth_value(index, project.flags, local_flags)
    return False


def truth_arithmetic(tree, project):
    """A truth value used as a number to choose something: write an `if`."""
    for node in ast.walk(tree):
        if isinstance(node, (ast.Module, *FUNCTIONS)):
            local_flags = local_flags_of(node, project) if isinstance(node, FUNCTIONS) else set()
            yield from (part for part in ast.walk(node) if picks_by_arithmetic(part, project, local_flags))


def positional_booleans(tree, project):
    """True or False passed by position: name the argument."""
    for node in ast.walk(tree):
        if not isinstance(node, ast.Call):
            continue
        name = last_name(node.func)
        if isinstance(node.func, ast.Attribute) and name in CONTAINER_METHODS:
            continue
        if name in project.callables or name == "cls":
            yield from (arg for arg in node.args if isinstance(arg, ast.Constant) and type(arg.value) is bool)


def nested_conditionals(tree, project):
    """A conditional expression inside another: write `if` statements."""
    for node in ast.walk(tree):
        if isinstance(node, ast.IfExp) and sum(isinstance(part, ast.IfExp) for part in ast.walk(node)) > 1:
            yield node


def is_swap(targets, values):
    """Whether a later value reads an earlier target, so that the assignments must happen together."""
    for place, target in enumerate(targets):
        read_later = {ast.unparse(part) for value in values[place + 1 :] for part in ast.walk(value)}
        if ast.unparse(target) in read_later:
            return True
    return False


def is_one_value(targets):
    if len(targets) != 2:
        return False
    first, second = (re.findall(r"[a-z]+|\d+", ast.unparse(target).lower()) for target in targets)
    if len(first) != len(second):
        return False
    differences = [pair for pair in zip(first, second, strict=True) if pair[0] != pair[1]]
    return len(differences) == 1 and differences[0] in HALVES_OF_ONE_VALUE


def paired_assignments(tree, project):
    """Unrelated assignments on one line: give each its own."""
    for node in ast.walk(tree):
        match node:
            case ast.Assign(targets=[ast.Tuple(elts=targets)], value=ast.Tuple(elts=values)):
                if not is_swap(targets, values) and not is_one_value(targets):
                    yield node


def has_opening_paragraph(tree):
    """A paragraph is two sentences or more: what lives in the package, and where to start."""
    return len(re.findall(r"[.?!](?:\s|$)", ast.get_docstring(tree) or "")) >= 2


CHECKS = [truth_arithmetic, positional_booleans, nested_conditionals, paired_assignments]


@cache
def parse(path):
    return ast.parse(path.read_text("utf-8"))


@cache
def whole_project():
    return Project(parse(path) for path in PACKAGE.rglob("*.py"))


def offences(check, paths):
    found = []
    for path in paths:
        lines = {node.lineno for node in check(parse(path), whole_project())}
        found += [f"{path}:{line}: {check.__doc__}" for line in sorted(lines)]
    return found


def packages_without_a_paragraph(paths):
    return [
        f"{path}:1: No opening paragraph: say what lives here and where to start, in two sentences or more."
        for path in paths
        if path.name == "__init__.py" and not has_opening_paragraph(parse(path))
    ]


@pytest.mark.parametrize("check", CHECKS)
def test_the_source_is_plain(check):
    assert offences(check, sorted(PACKAGE.rglob("*.py"))) == []


def test_every_package_opens_with_a_paragraph():
    assert packages_without_a_paragraph(sorted(PACKAGE.rglob("*.py"))) == []


def is_caught(check, source):
    tree = ast.parse(source)
    return any(check(tree, Project([tree])))


@pytest.mark.parametrize(
    ("check", "source"),
    [
        (truth_arithmetic, "names = [dead] * bool(who.death)"),
        (truth_arithmetic, "names = [a] * (x > y)"),
        (truth_arithmetic, "text = (not lit) * say('dark')"),
        (truth_arithmetic, "def plural(many: bool): return 's' * many"),
        (truth_arithmetic, "def plural(n):\n many = n > 1\n return 's' * many"),
        (truth_arithmetic, "class Door:\n stuck: bool\nmark = '!' * door.stuck"),
        (truth_arithmetic, "word = ('off', 'on')[n > 0]"),
        (positional_booleans, "def emit(text, alert): ...\nctx.emit('hello', True)"),
        (positional_booleans, "class Door: ...\nDoor(False)"),
        (nested_conditionals, "a if x else b if y else c"),
        (nested_conditionals, "f(a if y else b) if x else c"),
        (paired_assignments, "helper, crowbar = 1, 2"),
        (paired_assignments, "x, name = 1, 2"),
        (paired_assignments, "old, self.held = self.held, None"),
    ],
)
def test_a_fault_is_caught(check, source):
    assert is_caught(check, source)


@pytest.mark.parametrize(
    ("check", "source"),
    [
        (truth_arithmetic, "def rule(width: int): return '-' * width"),
        (positional_booleans, "def emit(text, alert): ...\nemit('hello', alert=True)"),
        (positional_booleans, "def get(key): ...\noptions.get('quiet', False)"),
        (nested_conditionals, "f(a if x else b, c if y else d)"),
        (paired_assignments, "a, b = b, a"),
        (paired_assignments, "x, y = 1, 2"),
        (paired_assignments, "self.min_x, self.min_y = 1, 2"),
        (paired_assignments, "width, height = 80, 24"),
        (paired_assignments, "name, count = pair"),
    ],
)
def test_plain_code_is_let_through(check, source):
    assert not is_caught(check, source)


def test_a_title_alone_is_not_a_paragraph():
    assert not has_opening_paragraph(ast.parse(""))
    assert not has_opening_paragraph(ast.parse('"""Doors and traps."""'))
    assert has_opening_paragraph(ast.parse('"""Doors and traps live here. Start with `doors.py`."""'))


if __name__ == "__main__":
    files = []
    for given in map(Path, sys.argv[1:] or [PACKAGE]):
        files += sorted(given.rglob("*.py")) if given.is_dir() else [given]
    report = packages_without_a_paragraph(files)
    for each in CHECKS:
        report += offences(each, files)
    for offence in report:
        print(offence)
    sys.exit(1 if report else 0)
