"""Small wrong changes to the rules, for `mutations.py` to try on the tests.

A mutant is applied to the game in memory, so it must be applied in a process that is then thrown away.
"""

import ast
import hashlib
import importlib
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import msgspec
import tomli
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.operators.provider import OperatorProvider

# Slips that a person might make. Cosmic Ray's others, such as `<<` for `+`, mostly just crash.
OPERATOR_NAMES = [
    *(
        f"ReplaceBinaryOperator_{swap}"
        for swap in ("Add_Sub", "Sub_Add", "Mul_Add", "Div_Mul", "FloorDiv_Mul")
    ),
    *(f"ReplaceComparisonOperator_{swap}" for swap in ("Lt_LtE", "LtE_Lt", "Gt_GtE", "GtE_Gt")),
    *(f"ReplaceComparisonOperator_{swap}" for swap in ("Eq_NotEq", "NotEq_Eq", "Is_IsNot", "IsNot_Is")),
    "ReplaceUnaryOperator_Delete_Not",
    "ReplaceUnaryOperator_Delete_USub",
    "ReplaceAndWithOr",
    "ReplaceOrWithAnd",
    "ReplaceTrueWithFalse",
    "ReplaceFalseWithTrue",
    "ReplaceBreakWithContinue",
    "ReplaceContinueWithBreak",
    "AddNot",
    "NumberReplacer",
]
OPERATORS = {name: OperatorProvider()[name]() for name in OPERATOR_NAMES}

Note = Callable[[str], None]
"""Told of each place that a test reaches."""


def short_digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:8]


@dataclass
class CodeMutant:
    name: str
    """Stays the same while the line does, wherever in its file the line moves."""
    path: Path
    line: int
    place: str
    """The statement that a test must run to notice it."""
    subject: str
    """Words that a test of it is likely to use."""
    operator: str
    occurrence: int

    def mutated_source(self) -> str:
        return mutate_code(self.path.read_text("utf-8"), OPERATORS[self.operator], self.occurrence)

    def apply(self) -> None:
        replace_functions(self.path, self.mutated_source())

    def describe(self) -> str:
        before = self.path.read_text("utf-8").splitlines()[self.line - 1]
        after = self.mutated_source().splitlines()[self.line - 1]
        return f"{self.path}:{self.line}\n    - {before.strip()}\n    + {after.strip()}"


def code_mutants(path: Path) -> Iterator[CodeMutant]:
    """Every mutant inside the file's functions."""
    source = path.read_text("utf-8")
    lines = source.splitlines()
    statements = {
        line: (function.name, statement)
        for function, statement in statements_of_functions(ast.parse(source))
        for line in range(statement.lineno, statement.end_lineno + 1)
    }
    nodes = list(ast_nodes(get_ast(source)))
    for operator_name, operator in OPERATORS.items():
        starts = [start for node in nodes for start, _ in operator.mutation_positions(node)]
        seen: list[object] = []
        for occurrence, (line, column) in enumerate(starts):
            # A `not` before `name := value` is not Python.
            if line not in statements or (operator_name == "AddNot" and ":=" in lines[line - 1]):
                continue
            function, statement = statements[line]
            site = (path.as_posix(), function, lines[line - 1], column, operator_name)
            name = short_digest(site, seen.count(site))
            seen.append(site)
            subject = " ".join([path.stem, function, *lines[statement.lineno - 1 : statement.end_lineno]])
            place = f"{path}:{statement.lineno}"
            yield CodeMutant(name, path, line, place, subject, operator_name, occurrence)


def statements_of_functions(tree: ast.AST) -> Iterator[tuple[ast.FunctionDef, ast.stmt]]:
    """An outer statement comes before those inside it."""
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            for node in ast.walk(function):
                if isinstance(node, ast.stmt) and node is not function:
                    yield function, node


def module_at(path: Path) -> ModuleType:
    return importlib.import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))


def replace_functions(path: Path, source: str | ast.Module) -> None:
    """Gives the module's functions new bodies, so that whatever has imported them runs the new code."""
    module = module_at(path)
    bodies = {(code.co_name, code.co_firstlineno): code for code in codes_in(compile(source, path, "exec"))}
    for function in functions_in(module):
        code = function.__code__
        if code.co_filename == module.__file__ and code.co_name != "<lambda>":
            function.__code__ = bodies[code.co_name, code.co_firstlineno]


def codes_in(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from codes_in(constant)


def functions_in(owner: ModuleType | type) -> Iterator[FunctionType]:
    for member in vars(owner).values():
        if isinstance(member, type):
            if isinstance(owner, ModuleType) and member.__module__ == owner.__name__:
                yield from functions_in(member)
            continue
        # A property keeps its function in `fget`, and a cached one in `func`.
        function = inspect.unwrap(getattr(member, "fget", None) or getattr(member, "func", member))
        if isinstance(function, FunctionType):
            yield function


def watch_statements(path: Path, note: Note) -> None:
    """Makes each statement in the file's functions report itself before it runs."""
    tree = ast.parse(path.read_text("utf-8"))
    watched = {statement for _, statement in statements_of_functions(tree)}

    class Watcher(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> Any:
            self.generic_visit(node)
            if node not in watched:
                return node
            call = ast.Call(ast.Name("_note", ast.Load()), [ast.Constant(f"{path}:{node.lineno}")], [])
            return [ast.copy_location(ast.Expr(call), node), node]

    module_at(path)._note = note
    replace_functions(path, ast.fix_missing_locations(Watcher().visit(tree)))


@dataclass
class NumberMutant:
    name: str
    path: Path
    keys: tuple[str | int, ...]
    value: float

    @property
    def place(self) -> str:
        return f"{self.path} {self.subject}"

    @property
    def subject(self) -> str:
        return ".".join(map(str, self.keys))

    @property
    def wrong_value(self) -> float:
        """One more, or for a fraction half as much again."""
        return self.value + 1 if isinstance(self.value, int) else self.value * 1.5

    def describe(self) -> str:
        return f"{self.place}: {self.value} to {self.wrong_value:g}"

    def holder(self) -> tuple[msgspec.Struct, str, tuple[str | int, ...]]:
        """The innermost loaded record that holds the number, its field, and the keys within that field."""
        assets = importlib.import_module("crawler.loading.assets")
        if self.path.parent.name == "things":
            value = assets.things()
        elif self.path.stem == "tuning":
            value = assets.tuning()
        else:
            value = assets.tables(self.path.parent.name)
        for depth, key in enumerate(self.keys):
            if isinstance(value, msgspec.Struct):
                field = value.__struct_fields__[value.__struct_encode_fields__.index(key)]
                found = (value, field, self.keys[depth + 1 :])
                value = getattr(value, field)
            else:
                value = value[key]
        return found

    def apply(self) -> None:
        record, field, keys = self.holder()
        msgspec.structs.force_setattr(record, field, replaced(getattr(record, field), keys, self.wrong_value))

    def watch(self, note: Note) -> None:
        """Makes the field that holds the number report each time that it is read."""
        record, field, _ = self.holder()
        slot = getattr(type(record), field)
        place = self.place

        def read(instance: msgspec.Struct) -> Any:
            if instance is record or instance == record:
                note(place)
            return slot.__get__(instance)

        setattr(type(record), field, property(read, slot.__set__))


def replaced(value: Any, keys: tuple[str | int, ...], number: float) -> Any:
    if not keys:
        return number
    inner = replaced(value[keys[0]], keys[1:], number)
    if isinstance(value, dict):
        return value | {keys[0]: inner}
    return type(value)(inner if index == keys[0] else each for index, each in enumerate(value))


def number_mutants(path: Path) -> Iterator[NumberMutant]:
    for keys, value in numbers_in(tomli.loads(path.read_text("utf-8"))):
        yield NumberMutant(short_digest(path.as_posix(), keys), path, keys, value)


def numbers_in(
    value: object, keys: tuple[str | int, ...] = ()
) -> Iterator[tuple[tuple[str | int, ...], float]]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers_in(inner, (*keys, key))
    elif isinstance(value, int | float) and not isinstance(value, bool):
        yield keys, value


Mutant = CodeMutant | NumberMutant
