"""Reading a stat line's armour, hit dice, movement and morale."""

import re
from typing import NamedTuple

from crawler.core.dice import MOST_DICE, MOST_SIDES
from crawler.core.geometry import CELL_FEET
from crawler.loading.stat_lines.fields import Field, outside_brackets
from crawler.loading.stat_lines.notes import Notes, ask
from crawler.loading.stat_lines.vocabulary import vocabulary

_ARMOUR = re.compile(r"(-? ?\d{1,2})(?!\d)(?: ?[\[(/] ?(?:AAC )?(-?\d{1,2})(?: ?[\])]|$))?")
_PAIR_TOTALS = range(19, 22)
"""What the two halves of a pair such as 6 [13] add up to, on the scales in use."""
_HP = r"(?:hps?|hit points?)"
_HP_IN_BRACKETS = re.compile(rf"[(\[] ?(?:(\d{{1,4}}) ?{_HP}|{_HP}:? ?(\d{{1,4}}))(?: each)? ?[)\]]", re.I)
_WEAKEST_FULL_DIE = 6
_BEST_WEAK_ROLL = 8
_MOST_PENALTY = 2
_MORALE = range(2, 13)
_PACE = re.compile(
    r"""(?P<n>\d{1,3})(?![\d/]*d\d|\d)\ ?(?P<mark>"|'|ft\b\.?|feet\b)?
    (?:\ ?(?:/|per\ |a\ )\ ?(?P<span>turn|round|rd)\b)?
    (?:\ ?\(\ ?(?P<bracketed>\d{1,3})\ ?(?:'|ft\.?|feet)?\ ?\))?""",
    re.IGNORECASE | re.VERBOSE,
)
_SURELY_A_TURN = 90
"""Nothing walks so many feet in a round."""


class Armour(NamedTuple):
    ac: int
    """On this game's scale."""
    descended: bool = False


class HitDice(NamedTuple):
    number: int
    """0 for less than one."""
    bonus: int = 0
    sides: int | None = None
    hp: int | None = None


def _ignore_remark(rest: str, field: Field, question: str, notes: Notes) -> None:
    """Sets aside what follows a figure, unless it may be more of the figure or a field that was missed."""
    if re.search(r"\d", outside_brackets(rest)):
        raise ask(question, text=field.text)
    notes.ignore(rest)


def armour(field: Field, notes: Notes) -> Armour:
    scales = vocabulary().armour
    match = _ARMOUR.match(field.value)
    if not match:
        return Armour(_armour_in_words(field))
    first = int(match[1].replace(" ", ""))
    second = None if match[2] is None else int(match[2])
    is_pair = second is not None and first + second in _PAIR_TOTALS
    _ignore_remark(field.value[match.end() :], field, "armour", notes)
    if second is not None and not is_pair:
        notes.ignore(field.value[match.end(1) : match.end()])
    if field.sort == "ascending":
        return Armour(first - scales.ascends_from + scales.unarmoured)
    if field.sort == "armour" and not (is_pair and first <= scales.descends_from):
        if first <= scales.descends_from:
            raise ask("low_armour", text=field.text, n=first)
        return Armour(first)
    if is_pair and second is not None and first > scales.ascends_from:
        # Some modules print the ascending half first.
        first = second
    elif not is_pair and first > scales.descends_from:
        raise ask("scale", text=field.text, same=first, from_eleven=first + 1, from_ten=first + 2)
    return Armour(scales.unarmoured + scales.descends_from - first, descended=True)


def _armour_in_words(field: Field) -> int:
    """Such as: as chain and shield."""
    scales = vocabulary().armour
    match = re.fullmatch(
        r"(?:as )?(\w+)(?: mail| armou?r)?( ?(?:and|with|&|\+) ?shield)?", field.value.lower()
    )
    if not match or match[1] not in scales.worn:
        raise ask("armour", text=field.text)
    return scales.worn[match[1]] + (scales.shield if match[2] else 0)


def hit_dice(field: Field, notes: Notes) -> HitDice:
    text = field.value.lower()
    hp = None
    if given := _HP_IN_BRACKETS.search(text) or re.search(rf"(?<=[\d*]) (\d{{1,4}}) ?{_HP}$", text):
        hp = int(given[given.lastindex or 1]) or None
        text = text[: given.start()] + text[given.end() :]
    if "*" in text:
        notes.ignore("*" * text.count("*"))
    dice, rest = _dice_and_rest(re.sub(r" ?([-+/]) ?", r"\1", text.replace("*", "")).strip(), field)
    _ignore_remark(rest, field, "hit_dice", notes)
    if dice.number > MOST_DICE or not 1 <= (dice.sides or 1) <= MOST_SIDES:
        raise ask("hit_dice", text=field.text)
    return dice._replace(hp=hp or dice.hp)


def _dice_and_rest(text: str, field: Field) -> tuple[HitDice, str]:
    if match := re.match(r"1/[2348]\b|0?\.\d+|< ?1\b|0\b", text):
        return HitDice(0), text[match.end() :]
    if match := re.match(rf"(?:1-|1?d)(\d)([-+]\d)? ?{_HP}", text):
        return HitDice(0, int(match[2] or 0), int(match[1])), text[match.end() :]
    if match := re.match(rf"(\d{{1,4}}) ?{_HP}", text):
        if not 1 <= int(match[1]) <= _BEST_WEAK_ROLL:
            raise ask("hit_dice", text=field.text)
        return HitDice(0, hp=int(match[1])), text[match.end() :]
    if match := re.match(rf"([1-9]\d?)?d([1-9]\d?)([-+]\d{{1,3}})?(?: ?{_HP})?", text):
        number = int(match[1] or 1)
        if number == 1 and int(match[2]) < _WEAKEST_FULL_DIE:
            number = 0
        return HitDice(number, int(match[3] or 0), int(match[2])), text[match.end() :]
    if match := re.match(rf"(\d{{1,3}})([-+]\d{{1,3}})?(?:(?<=\+\d) ?{_HP})?", text):
        number = int(match[1])
        bonus = int(match[2] or 0)
        # 1-1 is a die less one, but 3-8 is a choice of sizes.
        if -bonus <= min(number, _MOST_PENALTY):
            return HitDice(number, bonus), text[match.end() :]
    raise ask("hit_dice", text=field.text)


def hit_points(field: Field, notes: Notes) -> int | None:
    """None if it is anything but one figure, such as one for each of a band. They are then rolled."""
    match = re.fullmatch(r"([1-9]\d{0,3})(?: each| ea)?", field.value, re.IGNORECASE)
    if not match:
        notes.ignore(field.text)
        return None
    return int(match[1])


def speed(field: Field, notes: Notes, *, may_be_by_round: bool) -> int:
    """Feet a round, from the first pace given. `may_be_by_round` is for a style that prints those."""
    words = vocabulary()
    if field.value.lower() in words.nothing:
        return 0
    if alone := re.fullmatch(r"\((\d{1,3})'\)", field.value):
        # Some modules print only the bracketed half of 120' (40').
        return int(alone[1])
    ways = "|".join(words.move.ways)
    paces = list(_PACE.finditer(field.value))
    if not paces or not re.fullmatch(rf"(?:(?:{ways})\b)?[ :/(]*", field.value[: paces[0].start()], re.I):
        raise ask("move", text=field.text)
    pace = paces[0]
    rest = field.value[pace.end() :]
    if re.match(r" ?(?:[-+x.]|to|or) ?\d| ?m\b| ?(?:yards|yds|met|sq)", rest) or re.search(r"\dd\d", rest):
        raise ask("move", text=field.text)
    if int(pace["n"]) == 0 and len(paces) > 1:
        # It cannot walk, but it flies or swims.
        pace = paces[1]
        rest = ""
    notes.ignore(rest)
    feet = _feet_a_round(pace, field, notes, may_be_by_round=may_be_by_round)
    return max(CELL_FEET, round(feet)) if feet else 0


def _feet_a_round(pace: re.Match[str], field: Field, notes: Notes, *, may_be_by_round: bool) -> float:
    scales = vocabulary().move
    ratio = scales.rounds_ratio
    n = int(pace["n"])
    if pace["bracketed"]:
        if abs(int(pace["bracketed"]) * ratio - n) <= CELL_FEET and (pace["mark"] or n > scales.most_inches):
            return int(pace["bracketed"])
        if pace["mark"] not in (None, '"') and int(pace["bracketed"]) > n:
            raise ask("move", text=field.text)
        notes.ignore(f"({pace['bracketed']})")
    if pace["span"]:
        return n / ratio if pace["span"].lower() == "turn" else n
    is_round_figure = n % scales.feet_an_inch == 0
    if pace["mark"] == '"' or (not pace["mark"] and n <= scales.most_inches and not is_round_figure):
        if n >= _SURELY_A_TURN:
            raise ask("move", text=field.text)
        return n * scales.feet_an_inch / ratio
    if n >= _SURELY_A_TURN or n < CELL_FEET:
        return n / ratio
    is_usual_for_a_turn = n % (ratio * scales.feet_an_inch) == 0
    if is_usual_for_a_turn and not may_be_by_round:
        return n / ratio
    if not is_usual_for_a_turn and may_be_by_round and pace["mark"]:
        return n
    raise ask("move_scale", text=field.text, n=n, third=round(n / ratio), triple=n * ratio)


def morale(field: Field, notes: Notes, *, may_be_on_d20: bool) -> int:
    match = re.match(r"\d{1,2}(?![\d%])", field.value)
    if not match or int(match[0]) not in _MORALE or may_be_on_d20:
        raise ask("morale", text=field.text)
    _ignore_remark(field.value[match.end() :], field, "morale", notes)
    return int(match[0])
