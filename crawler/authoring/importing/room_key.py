"""The words round a text map: a key to its numbered rooms, and a legend to its characters."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from crawler.authoring.importing.foreign_map import tidy
from crawler.authoring.importing.settings import settings
from crawler.content.adventure import Room
from crawler.core.geometry import Pos
from crawler.text.catalogue import t

Rows = list[list[str]]
"""A map's cells. Each is one character, unless it is a number from a table or a spaced-out map."""

_BULLET = r"(?:(?:[-*•]|#{1,6}) )?\**"
_DASH = r"\-\u2013\u2014"
_ENTRY = re.compile(
    rf"{_BULLET}(?:(?i:room|area) |#)?[(\[]?"
    rf"(?:(?P<number>[0-9]{{1,3}}[a-z]?)(?:[.):\]]|\s*[=:{_DASH}]|(?=\**\s+[A-Z\"]|\**$))"
    rf"|(?P<letter>[A-Z])(?:[.):\]]|\s+[{_DASH}]))"
    r"\**(?:\s+|$|(?=[A-Z][a-z]))"
)
_LEGEND_LINE = re.compile(rf"{_BULLET}[`'\"]?(\S|(?i:space))[`'\"]?\s*[=:{_DASH}\s]\s*([A-Za-z][A-Za-z ]+)")
_END_OF_NAME = re.compile(rf"(?<!\bSt)(?<!\bMr)(?<!\bDr)[.:](?:\s+|$)|\s+[{_DASH}]+\s+|\u2014")
_WORD = re.compile(r"[^\W\d_]{2}")
_LONGEST_NAME = 5


@dataclass
class RoomKey:
    entries: dict[str, list[str]] = field(default_factory=dict)
    """The lines that tell of each room, by its number or letter."""
    legend: dict[str, str] = field(default_factory=dict)
    other_lines: list[str] = field(default_factory=list)


def is_entry(line: str) -> bool:
    """Whether a line opens a room's entry, as "12. Larder" does."""
    line = line.strip()
    found = _ENTRY.match(line)
    return bool(found and _WORD.match(line[found.end() :].lstrip("*\"'(").replace("A ", "An ", 1)))


def legend_of(line: str) -> dict[str, str]:
    """What a line such as "X = wall, D = door" says that characters are, where we know the words."""
    legend = {}
    for part in re.split(r"(?<=[a-z])(?:[,;]\s+|\s{2,})", re.sub(r"(?i)^\s*(legend|key):", "", line).strip()):
        found = _LEGEND_LINE.fullmatch(part.rstrip("."))
        # "3: Water" is a room.
        if not found or (found[1].isdigit() and "=" not in part):
            continue
        meaning = settings().ascii.meaning_of(found[2])
        if meaning:
            legend[found[1] if len(found[1]) == 1 else " "] = meaning
    return legend


def read_key(lines: list[str]) -> RoomKey:
    """Sorts lines of words. An entry runs on until the next, or until a heading."""
    key = RoomKey()
    entry: list[str] | None = None
    for line in map(str.strip, lines):
        opening = _ENTRY.match(line)
        legend = legend_of(line)
        label = _plain_label(opening["number"] or opening["letter"]) if opening else ""
        if legend or line.startswith("```"):
            key.legend |= legend
            entry = None
        elif opening and label not in key.entries:
            entry = key.entries[label] = [line[opening.end() :]]
        elif entry is not None and not line.startswith("#"):
            entry.append(line)
        else:
            entry = None
            if line:
                key.other_lines.append(line)
    return key


def room_from(number: str, lines: list[str]) -> Room:
    """A room from its entry. The opening words are its name if they are few, and the rest is its text."""
    first, *rest = [line.replace("**", "") for line in "\n".join(lines).strip().split("\n")]
    name, *after = _END_OF_NAME.split(first, maxsplit=1)
    runs_on = not after and bool(rest) and rest[0][:1].islower()
    if name and len(name.split()) <= _LONGEST_NAME and not runs_on:
        return Room(tidy(name), _paragraphs([*after, *rest]))
    return Room(t("import.name.room", n=number), _paragraphs([first, *rest]))


def take_labels(rows: Rows, key: RoomKey, floor: str) -> dict[str, list[Pos]]:
    """Finds the cells of each room's number or letter, and draws floor in their place."""
    labels: dict[str, list[Pos]] = defaultdict(list)
    for y, row in enumerate(rows):
        for label, columns in _labels_in(row, key):
            labels[label] += [(x, y) for x in columns]
    if not any(label in key.entries for label in labels):
        # With no key, digits are rooms only if they count up from 1. Otherwise they are some game's things.
        counts_up = len(labels) > 1 and set(labels) == {str(n + 1) for n in range(len(labels))}
        if not counts_up or any(cells[-1][1] != cells[0][1] for cells in labels.values()):
            return {}
    for x, y in (pos for cells in labels.values() for pos in cells):
        rows[y][x] = floor
    return dict(sorted(labels.items(), key=lambda each: (len(each[0]), each[0])))


def _labels_in(row: list[str], key: RoomKey) -> list[tuple[str, range]]:
    labels = [(_plain_label(cell), range(x, x + 1)) for x, cell in enumerate(row) if len(cell) > 1]
    text = "".join(cell if len(cell) == 1 else " " for cell in row)
    for found in re.finditer(r"[(\[]([0-9]+[a-z]?|[A-Z])[)\]]|([0-9]+[a-z]?|[A-Z])", text):
        label = _plain_label(found[1] or found[2])
        start, end = found.span()
        if label not in key.entries and label[-1].islower():
            label = label[:-1]
            end -= 1
        # A room may be filled with its number.
        if label not in key.entries and len(set(label)) == 1 and label[0] in key.entries:
            label = label[0]
        is_a_number = label.isdecimal() and len(label) <= 3 and label[0] not in key.legend
        if label in key.entries or is_a_number:
            labels.append((label, range(start, end)))
    return labels


def _plain_label(label: str) -> str:
    return re.sub(r"^0+(?=\d)", "", label)


def _paragraphs(lines: list[str]) -> str:
    paragraphs = map(tidy, "\n".join(lines).split("\n\n"))
    return "\n\n".join(filter(None, paragraphs))[: settings().longest_text]
