"""Filling the rulebook's blanks: `{path.to.a.number}`, with arithmetic, and a filter after `|`.

An expression is parsed as Python but worked out here, so that it can only read the data that it is given.
"""

import ast
import operator
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from crawler.core.clock import MINUTE, TURN
from crawler.core.dice import at_level
from crawler.text import blanks
from crawler.text.catalogue import clean, t, templates

_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.In: lambda part, whole: part in whole,
    ast.NotIn: lambda part, whole: part not in whole,
}
_FUNCTIONS: dict[str, Callable[..., Any]] = {"min": min, "max": max, "len": len}

BLANK_ERRORS = (LookupError, AttributeError, TypeError, ValueError, ArithmeticError)
"""What a placeholder raises when the data has nothing of the shape that it names."""


@cache
def _parsed(expression: str) -> ast.expr:
    return ast.parse(f"({expression})", mode="eval").body


def _field(whole: Any, name: str) -> Any:
    """A record's field or a table's entry. An id with hyphens is written with underscores."""
    if isinstance(whole, Mapping):
        return whole[name if name in whole else name.replace("_", "-")]
    return getattr(whole, name)


def _value(node: ast.expr, names: dict[str, Any]) -> Any:
    match node:
        case ast.Constant(value):
            return value
        case ast.Tuple(parts):
            return [_value(part, names) for part in parts]
        case ast.Name(name):
            return names[name]
        case ast.Attribute(whole, name):
            return _field(_value(whole, names), name)
        case ast.Subscript(whole, index):
            return _value(whole, names)[_value(index, names)]
        case ast.UnaryOp(ast.USub(), operand):
            return -_value(operand, names)
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            return _OPERATORS[type(sign)](_value(left, names), _value(right, names))
        case ast.IfExp(test, then, otherwise):
            return _value(then if _value(test, names) else otherwise, names)
        case ast.Call(ast.Name(name), arguments):
            return _FUNCTIONS[name](*(_value(argument, names) for argument in arguments))
        case ast.NamedExpr(ast.Name(name), value):
            names[name] = _value(value, names)
            return names[name]
    raise SyntaxError(f"a placeholder cannot hold {ast.unparse(node)}")


def evaluate(expression: str, names: Mapping[str, Any]) -> Any:
    return _value(_parsed(expression), dict(names))


def _written(value: Any, list_key: str = "list") -> str:
    """A value as text. `list_key` names the words that join a list's last entry to the rest."""
    if isinstance(value, list | tuple):
        parts = [_written(each) for each in value]
        return t(list_key, most=list(parts[:-1]), last=parts[-1]) if len(parts) > 1 else "".join(parts)
    if isinstance(value, str):
        return clean(value)
    return f"{value:,.2f}".rstrip("0").removesuffix(".")


def _ordinal(n: int) -> str:
    is_teen = n % 100 // 10 == 1
    ending = n % 10 if n % 10 in (1, 2, 3) and not is_teen else 0
    return t(f"ordinal.{ending}", n=n)


def _time(seconds: int) -> str:
    """A length of time, in the largest unit that measures it exactly."""
    for unit, length in (("turns", TURN), ("minutes", MINUTE)):
        if seconds % length == 0:
            return _filtered(seconds // length, unit)
    return _filtered(seconds, "seconds")


_FILTERS: dict[str, Callable[[Any], str]] = {
    "": _written,
    "+": lambda n: f"{n:+g}",
    "%": lambda share: t("odds", chance=round(share * 100)),
    "or": lambda values: _written(values, "rulebook.either"),
    "slashes": lambda values: "/".join(map(_written, values or ())),
    "fraction": lambda pair: str(Fraction(*pair)),
    "dice": lambda notation: _written(notation).replace("x", " x "),
    "name": lambda key: _written(key).replace("-", " ").replace("_", " "),
    "nth": _ordinal,
    "time": _time,
}


def _filtered(value: Any, name: str) -> str:
    if "/" in name:
        if_true, _, if_false = name.partition("/")
        return if_true if value else if_false
    if level := re.fullmatch(r"at level (\d+)", name):
        return _written(at_level(value, int(level[1])))
    if f"unit.{name}" in templates():
        return t(f"unit.{name}", n=value, figure=_written(value))
    return _FILTERS[name](value)


def fill(text: str, names: Mapping[str, Any]) -> str:
    """Fills every blank of a text. A name that one blank gives with `:=` can be used by the later ones."""
    known = dict(names)

    def words_for(blank: str) -> str:
        expression, _, filter_name = blank.partition("|")
        return _filtered(_value(_parsed(expression), known), filter_name.strip())

    return blanks.replace(text, words_for)
