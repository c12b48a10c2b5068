"""Cutting a stat line into its labelled fields, whatever its punctuation."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from crawler.core.phrase import say
from crawler.loading.stat_lines.notes import QuestionError
from crawler.loading.stat_lines.vocabulary import vocabulary

NAME = "name"
"""The sort of whatever stands before the first label."""
UNLABELLED = ""

_PLAIN_CHARACTERS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u2032\u00b4`", "'")
    | dict.fromkeys("\u201c\u201d\u2033", '"')
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
    | dict.fromkeys("\u00ad\u200b\ufeff_", "")
    | {"\u00d7": " x ", "\u00bd": " 1/2", "\u00bc": " 1/4", "\u2044": "/", "\u2022": ";", "|": ";"}
)
_FIGURE = r"(?<![\w/+.-])(?:\d )??(?:\d{0,3}d)?\d{1,4}(?: ?[-+/] ?\d+)?\**"
_SEPARATOR = re.compile(r"[;\n]|,(?!\d{3}\b)|\.(?= |$)")
_STARTS_A_VALUE = re.compile(r" ?[-+<]? ?d?\d")


@dataclass
class Field:
    sort: str
    """A key of `labels` in the vocabulary, or `NAME` or `UNLABELLED`."""
    label: str
    value: str
    starts_sentence: bool = False

    @property
    def text(self) -> str:
        return f"{self.label} {self.value}".strip()


def outside_brackets(text: str) -> str:
    """The text with every bracket and its contents blanked out, so that places in it stay the same."""
    depth = 0
    kept = []
    for character in text:
        if character in "([":
            depth += 1
        kept.append("\0" if depth else character)
        if character in ")]":
            depth -= 1
        if depth < 0:
            break
    if depth:
        raise QuestionError(say("stat_line.brackets"))
    return "".join(kept)


def split_outside_brackets(text: str, separator: str) -> list[str]:
    """The parts between matches of a pattern, with no empty ones."""
    parts = []
    start = 0
    for match in re.finditer(separator, outside_brackets(text), re.IGNORECASE):
        parts.append(text[start : match.start()])
        start = match.end()
    parts.append(text[start:])
    return [part.strip(" ,") for part in parts if part.strip(" ,")]


def cut(line: str) -> list[Field]:
    text = _put_labels_first(_unwrap(_join_lines(_plain(line))))
    fields: list[Field] = []
    for piece, starts_sentence in _pieces(text):
        found = _fields_of(piece, is_first=not fields)
        found[0].starts_sentence = starts_sentence
        fields += found
    return fields


@cache
def _sorts() -> dict[str, str]:
    return {label.lower(): sort for sort, labels in vocabulary().labels.items() for label in labels}


@cache
def _label_pattern(*sorts: str) -> re.Pattern[str]:
    """Matches the labels of these sorts, or of all. The longest wins, so "Armor Class" is not "Armor"."""
    labels = [label for label, sort in _sorts().items() if not sorts or sort in sorts]
    choices = "|".join(map(re.escape, sorted(labels, key=len, reverse=True)))
    return re.compile(rf"(?<![\w#/])(?!d\d)((?a:{choices}))(?![a-z'])\.?( ?[:=])?", re.IGNORECASE)


def _plain(line: str) -> str:
    """Without typographers' characters, or the asterisks of bold text."""
    text = unicodedata.normalize("NFKC", line.translate(_PLAIN_CHARACTERS)).replace("''", '"')
    text = re.sub(r"(?<![\d*])\*\*([^*\n]+)\*\*", r"\1", text)
    text = re.sub(r"\b(ft|vs|pts|ea)\.", r"\1", text)
    # "D1-6" is a label and a range, and "D6-1" is dice.
    text = re.sub(r"\bD(\d+)-(\d+)", lambda d: f"D {d[0][1:]}" if int(d[1]) < int(d[2]) else d[0], text)
    text = re.sub(r"\b(\d attacks?):(?! ?\d+ ?(?:$|[,;\n]))", r"\1,", text)
    text = re.sub(r"[^\D0-9]", lambda digit: str(int(digit[0])), text)
    text = re.sub(r"# +(?=[A-Za-z])", "#", text)
    return "\n".join(" ".join(row.split()) for row in text.splitlines() if row.strip())


def _join_lines(text: str) -> str:
    """A block has a field on each line. In a wrapped paragraph a line break means nothing."""
    main_labels = _label_pattern("armour", "ac", "hit_dice", "attacks", "move", "morale")
    rows = text.split("\n")
    if any(len(main_labels.findall(row)) > 1 or row.endswith((",", ";")) for row in rows):
        return " ".join(rows)
    return "".join(row + (" " if _label_pattern().fullmatch(row) else "\n") for row in rows)


def _unwrap(text: str) -> str:
    """Takes the brackets off a line that is printed inside them, as in: 4 goblins (AC 6; HD 1-1)."""
    outside = outside_brackets(text)
    main_labels = _label_pattern("armour", "ac", "hit_dice")
    if any(_STARTS_A_VALUE.match(outside, label.end()) for label in main_labels.finditer(outside)):
        return text
    for group in re.finditer("\0+", outside):
        inside = text[group.start() + 1 : group.end() - 1]
        if len(main_labels.findall(inside)) > 1:
            return f"{text[: group.start()]}; {inside}. {text[group.end() :]}"
    return text


def _put_labels_first(text: str) -> str:
    """Rewrites the prose form's "2 Hit Dice", "9hp" and "2 attacks" as "Hit Dice 2" and so on."""
    labels = vocabulary().labels
    dice = "|".join(labels["hit_dice"])
    others = "|".join([*labels["hp"], "attacks?"])
    opening = r"(?:^|(?<=[,;.:] )|(?<=[;\n]))"
    patterns = [
        rf"(?<!: ){opening}({_FIGURE}) ?({dice})\b(?!:)",
        rf"({_FIGURE}) ?({dice})\b(?!:| ?<?d?\d)",
        rf"(?<!: ){opening}({_FIGURE}) ?({others})\b(?!:)",
    ]
    for pattern in patterns:
        matches = list(re.finditer(pattern, outside_brackets(text), re.IGNORECASE))
        for match in reversed(matches):
            text = f"{text[: match.start()]};{match[2]}: {match[1]}{text[match.end() :]}"
    return text


def _pieces(text: str) -> Iterator[tuple[str, bool]]:
    """What lies between separators, and whether a full stop came before it."""
    # The stop in a label such as "No. of Attacks" ends nothing.
    outside = _label_pattern().sub(lambda label: "\0" * len(label[0]), outside_brackets(text))
    start = 0
    after_stop = False
    for separator in _SEPARATOR.finditer(outside + ";"):
        if piece := text[start : separator.start()].strip():
            yield piece, after_stop
            after_stop = False
        after_stop = after_stop or separator[0] == "."
        start = separator.end()


def _fields_of(piece: str, *, is_first: bool) -> list[Field]:
    """A piece holds several fields if only spaces part them."""
    fields = [Field(NAME if is_first else UNLABELLED, "", piece)]
    start = 0
    for label in _label_pattern().finditer(outside_brackets(piece)):
        if _begins_a_field(label, piece, fields[-1]):
            fields[-1].value = piece[start : label.start()].strip()
            start = label.end()
            fields.append(Field(_sorts()[label[1].lower()], label[1], piece[start:].strip()))
    return [field for field in fields if field.text]


def _begins_a_field(label: re.Match[str], piece: str, current: Field) -> bool:
    """Whether this word is the label of a new field.

    Many labels are ordinary words too, as in "bite for 1d6 damage" and "Animated Armor".
    """
    word = label[1]
    has_colon = bool(label[2])
    has_figure = bool(_STARTS_A_VALUE.match(piece, label.end()))
    if label.start() == 0:
        is_doubtful = current.sort == NAME or word in vocabulary().fillers
        return not is_doubtful or has_colon or has_figure or word.isupper() or " as " in piece
    if current.sort == NAME:
        return has_figure
    if len(word) == 1:
        return current.sort in ("attacks", "thac0") and has_figure
    if has_colon:
        return True
    if current.sort == UNLABELLED:
        return word.isupper() and has_figure
    if _sorts()[word.lower()] == "hp":
        return has_figure
    return not word.islower() or (has_figure and word not in vocabulary().fillers)
