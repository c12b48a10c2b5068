"""An adventure written out as TOML that a person would be glad to edit."""

import re
import textwrap
from collections.abc import Iterator
from functools import cache
from typing import Any

import msgspec

from crawler.content.adventure import Adventure
from crawler.text.catalogue import clean

WIDTH = 110

TomlTable = dict[str, Any]
KeyPath = tuple[str, ...]

_INDENT = "    "
_LEADING_KEYS = (
    "title",
    "id",
    "name",
    "plural",
    "label",
    "summary",
    "intro",
    "look",
    "text",
    "at",
    "terrain",
)
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_INVISIBLE = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]")
_LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")
_WORD = re.compile(r" *[^ ]+ *| +")


def to_toml(adventure: Adventure, heading: str = "", footer: str = "") -> str:
    """Loading the result gives an equal adventure. `heading` and `footer` become comments."""
    data = _without_defaults(adventure)
    levels = data.pop("levels")
    ordered = {key: value for key, value in data.items() if not isinstance(value, dict)}
    # A single level is written at the top of the file, unless its keys would clash with the adventure's.
    if len(levels) == 1 and levels[0].keys().isdisjoint(Adventure.__struct_fields__):
        ordered |= levels[0]
    else:
        ordered["levels"] = levels
    ordered |= data
    lines = [*_comment(heading), "", *_body((), ordered), "", *_comment(footer)]
    return _LONE_SURROGATE.sub("\ufffd", "\n".join(lines).strip("\n") + "\n")


def _without_defaults(value: Any) -> Any:
    """Turns records into dicts and lists. Unlike msgspec, it leaves out a default that is a record too."""
    if isinstance(value, msgspec.Struct):
        return _record_as_table(value)
    if isinstance(value, dict):
        return {str(key): _without_defaults(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_without_defaults(inner) for inner in value]
    return msgspec.to_builtins(value)


def _record_as_table(record: msgspec.Struct) -> TomlTable:
    table = {}
    for attribute, key, default in _fields(type(record)):
        value = getattr(record, attribute)
        if value != default:
            table[key] = _without_defaults(value)
    config = record.__struct_config__
    if config.tag_field:
        return {config.tag_field: config.tag} | table
    leading = {key: table[key] for key in _LEADING_KEYS if key in table}
    return leading | table


@cache
def _fields(kind: type[msgspec.Struct]) -> list[tuple[str, str, object]]:
    """Each field's attribute, key and default."""
    found = []
    for field in msgspec.structs.fields(kind):
        default = field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        found.append((field.name, field.encode_name, default))
    return found


def _comment(text: str) -> Iterator[str]:
    for paragraph in text.splitlines():
        hang = "  " if paragraph.startswith("- ") else ""
        lines = textwrap.wrap(clean(paragraph), WIDTH - 2, subsequent_indent=hang, break_on_hyphens=False)
        for line in lines or [""]:
            yield f"# {line}".rstrip()


def _body(path: KeyPath, table: TomlTable) -> list[str]:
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
            _add_key(path, (key,), value, lines, sections)
    return lines + sections


def _section(path: KeyPath, table: TomlTable) -> list[str]:
    """A `[header]` and its keys. In a table of tables, all but short legend entries get their own."""
    header = ["", f"[{_dotted(path)}]"]
    if not _is_tables(list(table.values())):
        return header + _body(path, table)
    lines: list[str] = []
    sections: list[str] = []
    for name, entry in table.items():
        line = _legend_line(name, entry) if path[-1] == "legend" else ""
        if line and len(line) <= WIDTH:
            lines.append(line)
        else:
            sections += ["", f"[{_dotted((*path, name))}]", *_body((*path, name), entry)]
    return header + lines + sections if lines else sections


def _legend_line(name: str, entry: TomlTable) -> str:
    if len(entry) == 1:
        [(key, value)] = entry.items()
        return f"{_dotted((name, key))} = {_inline(value)}"
    return f"{_key(name)} = {_inline(entry)}"


def _array_of_tables(path: KeyPath, tables: list[TomlTable]) -> list[str]:
    lines = []
    for table in tables:
        lines += ["", f"[[{_dotted(path)}]]", *_body(path, table)]
    return lines


def _add_key(path: KeyPath, keys: KeyPath, value: Any, lines: list[str], sections: list[str]) -> None:
    """Add one key in the most compact form that fits the page."""
    start = f"{_dotted(keys)} = "
    if keys[-1] == "grid" and isinstance(value, str):
        lines.append(start + _grid_string(value))
        return
    line = start + _inline(value)
    if len(line) <= WIDTH or not value:
        lines.append(line)
    elif isinstance(value, dict):
        for key, inner in value.items():
            _add_key(path, (*keys, key), inner, lines, sections)
    elif _is_tables(value) and _needs_sections(value):
        sections += _array_of_tables((*path, *keys), value)
    elif isinstance(value, list):
        lines += [f"{start}[", *_list_lines(value), "]"]
    elif isinstance(value, str):
        lines.append(start + _wrapped_string(value))
    else:
        lines.append(line)


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _needs_sections(tables: list[TomlTable]) -> bool:
    return any(len(f"{_INDENT}{_inline(table)},") > WIDTH for table in tables)


def _list_lines(values: list[Any]) -> list[str]:
    """One value to a line, except that numbers and cells are packed as many as will fit."""
    if not any(isinstance(value, str | dict) for value in values):
        packed = _wrap([f"{_inline(value)}, " for value in values], WIDTH - len(_INDENT))
        return [_INDENT + line.rstrip() for line in packed]
    lines = []
    for value in values:
        line = f"{_INDENT}{_inline(value)},"
        if len(line) > WIDTH and isinstance(value, str):
            line = f"{_INDENT}{_wrapped_string(value)},"
        lines.append(line)
    return lines


def _wrap(pieces: list[str], width: int) -> list[str]:
    lines = [""]
    for piece in pieces:
        if lines[-1] and len(lines[-1]) + len(piece) > width:
            lines.append("")
        lines[-1] += piece
    return lines


def _inline(value: Any) -> str:
    """A value as TOML on one line."""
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


def _dotted(keys: KeyPath) -> str:
    return ".".join(map(_key, keys))


def _escaped(text: str) -> str:
    return _INVISIBLE.sub(lambda unseen: f"\\u{ord(unseen[0]):04X}", text.replace("\\", "\\\\"))


def _between_triple_quotes(text: str) -> str:
    return _escaped(text).replace('"""', '""\\"')


def _wrapped_string(text: str) -> str:
    """A long string over several lines. Each ends in a backslash, so wrapping does not change the text."""
    paragraphs = _between_triple_quotes(text).split("\n")
    wrapped = ("\\\n".join(_wrap(_WORD.findall(paragraph), WIDTH - 4)) for paragraph in paragraphs)
    return '"""\n' + "\n".join(wrapped) + '"""'


def _grid_string(drawing: str) -> str:
    """Three open doors in a row would end a literal string, so such a grid takes the other quotes."""
    if "'''" in drawing or _INVISIBLE.search(drawing):
        return f'"""\n{_between_triple_quotes(drawing)}"""'
    return f"'''\n{drawing}'''"
