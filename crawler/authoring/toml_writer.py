"""An adventure written out as TOML that a person would be glad to edit."""

import re
import textwrap
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from crawler.content.adventure import Adventure, Level
from crawler.text.catalogue import clean

WIDTH = 110

Table = dict[str, Any]
Keys = tuple[str, ...]

_INDENT = "    "
_FIRST = ("title", "id", "name", "plural", "label", "summary", "intro", "look", "text", "at", "terrain")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_UNSEEN = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]")
_HALF_A_CHARACTER = re.compile(r"[\ud800-\udfff]")
_WORD = re.compile(r" *[^ ]+ *| +")


def to_toml(adventure: Adventure, heading: str = "", footer: str = "") -> str:
    """Loading the result gives an equal adventure. `heading` and `footer` become comments."""
    data = _plain(adventure)
    levels = data.pop("levels")
    flat = len(levels) == 1 and not data.keys() & set(Level.__struct_fields__)
    about = {key: value for key, value in data.items() if not isinstance(value, dict)}
    data = about | (levels[0] if flat else {"levels": levels}) | data
    lines = [*_comment(heading), "", *_body((), data), "", *_comment(footer)]
    return _HALF_A_CHARACTER.sub("\ufffd", "\n".join(lines).strip("\n") + "\n")


def _plain(value: Any) -> Any:
    """Unlike msgspec's own, this also leaves out a default that is itself a record."""
    if isinstance(value, msgspec.Struct):
        config = value.__struct_config__
        kept = {config.tag_field: config.tag} if config.tag_field else {}
        for attribute, key, default in _fields(type(value)):
            if (inner := getattr(value, attribute)) != default:
                kept[key] = _plain(inner)
        return kept if config.tag_field else {key: kept[key] for key in _FIRST if key in kept} | kept
    if isinstance(value, dict):
        return {str(key): _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner) for inner in value]
    return msgspec.to_builtins(value)


@cache
def _fields(kind: type[msgspec.Struct]) -> list[tuple[str, str, object]]:
    """Each field's attribute, key and default."""
    return [
        (f.name, f.encode_name, f.default if f.default_factory is msgspec.NODEFAULT else f.default_factory())
        for f in msgspec.structs.fields(kind)
    ]


def _comment(text: str) -> Iterator[str]:
    for paragraph in text.splitlines():
        hang = "  " if paragraph.startswith("- ") else ""
        lines = textwrap.wrap(clean(paragraph), WIDTH - 2, subsequent_indent=hang, break_on_hyphens=False)
        for line in lines or [""]:
            yield f"# {line}".rstrip()


def _body(path: Keys, table: Table) -> list[str]:
    """The table's own keys, with any grid last, and then the sections under it."""
    lines: list[str] = []
    sections: list[str] = []
    holds_sections = path in ((), ("levels",))
    for key, value in sorted(table.items(), key=lambda entry: entry[0] == "grid"):
        if holds_sections and _is_tables(value) and (key == "levels" or _needs_sections(value)):
            sections += _array_of_tables((*path, key), value)
        elif holds_sections and value and isinstance(value, dict):
            sections += _section((*path, key), value)
        else:
            _entry(path, (key,), value, lines, sections)
    return lines + sections


def _section(path: Keys, table: Table) -> list[str]:
    if not table or not _is_tables(list(table.values())):
        return ["", f"[{_dotted(path)}]", *_body(path, table)]
    lines: list[str] = []
    sections: list[str] = []
    for name, entry in table.items():
        if path[-1] == "legend" and len(line := _legend_line(name, entry)) <= WIDTH:
            lines.append(line)
        else:
            sections += ["", f"[{_dotted((*path, name))}]", *_body((*path, name), entry)]
    return ["", f"[{_dotted(path)}]", *lines, *sections] if lines else sections


def _legend_line(name: str, entry: Table) -> str:
    if len(entry) == 1:
        [(key, value)] = entry.items()
        return f"{_dotted((name, key))} = {_inline(value)}"
    return f"{_key(name)} = {_inline(entry)}"


def _array_of_tables(path: Keys, tables: list[Table]) -> list[str]:
    return [line for table in tables for line in ("", f"[[{_dotted(path)}]]", *_body(path, table))]


def _entry(path: Keys, keys: Keys, value: Any, lines: list[str], sections: list[str]) -> None:
    """Add one key in the most compact form that fits the page."""
    start = f"{_dotted(keys)} = "
    if keys[-1] == "grid" and isinstance(value, str):
        lines.append(start + _picture(value))
    elif len(line := start + _inline(value)) <= WIDTH or not value:
        lines.append(line)
    elif isinstance(value, dict):
        for key, inner in value.items():
            _entry(path, (*keys, key), inner, lines, sections)
    elif _is_tables(value) and _needs_sections(value):
        sections += _array_of_tables((*path, *keys), value)
    elif isinstance(value, list):
        lines += [f"{start}[", *_list_lines(value), "]"]
    else:
        lines.append(start + _prose(value) if isinstance(value, str) else line)


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _needs_sections(tables: list[Table]) -> bool:
    return any(len(f"{_INDENT}{_inline(table)},") > WIDTH for table in tables)


def _list_lines(values: list[Any]) -> list[str]:
    """One value to a line, except that numbers and cells fill theirs."""
    if not any(isinstance(value, str | dict) for value in values):
        filled = _fill([f"{_inline(value)}, " for value in values], WIDTH - len(_INDENT))
        return [_INDENT + line.rstrip() for line in filled]
    lines = [f"{_INDENT}{_inline(value)}," for value in values]
    return [
        f"{_INDENT}{_prose(value)}," if len(line) > WIDTH and isinstance(value, str) else line
        for value, line in zip(values, lines, strict=True)
    ]


def _fill(pieces: list[str], width: int) -> list[str]:
    lines = [""]
    for piece in pieces:
        if lines[-1] and len(lines[-1]) + len(piece) > width:
            lines.append("")
        lines[-1] += piece
    return lines


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        pairs = ", ".join(f"{_key(key)} = {_inline(inner)}" for key, inner in value.items())
        return f"{{ {pairs} }}" if pairs else "{}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, str):
        return '"' + _escaped(value).replace('"', '\\"').replace("\n", "\\n") + '"'
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).lower()


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else _inline(key)


def _dotted(keys: Keys) -> str:
    return ".".join(map(_key, keys))


def _escaped(text: str) -> str:
    return _UNSEEN.sub(lambda unseen: f"\\u{ord(unseen[0]):04X}", text.replace("\\", "\\\\"))


def _between_triple_quotes(text: str) -> str:
    return _escaped(text).replace('"""', '""\\"')


def _prose(text: str) -> str:
    """A backslash at the end of a line joins it to the next, so wrapping changes nothing."""
    paragraphs = _between_triple_quotes(text).split("\n")
    wrapped = ("\\\n".join(_fill(_WORD.findall(paragraph), WIDTH - 4)) for paragraph in paragraphs)
    return '"""\n' + "\n".join(wrapped) + '"""'


def _picture(drawing: str) -> str:
    """Three open doors in a row would end a literal string, so such a grid takes the other quotes."""
    if "'''" in drawing or _UNSEEN.search(drawing):
        return f'"""\n{_between_triple_quotes(drawing)}"""'
    return f"'''\n{drawing}'''"
