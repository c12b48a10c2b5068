"""Placeholders in the rulebook: `{path.to.a.number}`, with arithmetic and a filter after `|`.

`docs/architecture.md` lists the syntax.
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
from crawler.text.catalogue import clean, t, templates

_PLACEHOLDER = re.compile(r"\{([^{}|]+)(?:\|([^{}]+))?\}")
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

MISFITS = (LookupError, AttributeError, TypeError, ValueError, ArithmeticError)
"""What a placeholder raises when the data has nothing of the shape that it names."""


@cache
def _parsed(expression: str) -> ast.expr:
    return ast.parse(f"({expression})", mode="eval").body


def _part(whole: Any, name: str) -> Any:
    """An id with hyphens is written with underscores."""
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
            return _part(_value(whole, names), name)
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


def _written(value: Any, joining: str = "list") -> str:
    if isinstance(value, list | tuple):
        parts = [_written(each) for each in value]
        return t(joining, most=list(parts[:-1]), last=parts[-1]) if len(parts) > 1 else "".join(parts)
    if isinstance(value, str):
        return clean(value)
    return f"{value:,.2f}".rstrip("0").removesuffix(".")


def _ordinal(n: int) -> str:
    return t(f"ordinal.{n % 10 if n % 10 in (1, 2, 3) and n % 100 // 10 != 1 else 0}", n=n)


def _time(seconds: int) -> str:
    units = (("turns", TURN), ("minutes", MINUTE), ("seconds", 1))
    unit, length = next((unit, length) for unit, length in units if seconds % length == 0)
    return _filtered(seconds // length, unit)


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
        return name.split("/")[not value]
    if level := re.fullmatch(r"at level (\d+)", name):
        return _written(at_level(value, int(level[1])))
    if f"unit.{name}" in templates():
        return t(f"unit.{name}", n=value, figure=_written(value))
    return _FILTERS[name](value)


def fill(text: str, names: Mapping[str, Any]) -> str:
    """What one placeholder names with `:=`, the later ones of the same text can use."""
    known = dict(names)
    return _PLACEHOLDER.sub(
        lambda found: _filtered(_value(_parsed(found[1]), known), (found[2] or "").strip()), text
    )
