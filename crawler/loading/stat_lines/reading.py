"""Reading a whole stat line."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from crawler.core.phrase import Phrase, say
from crawler.loading.stat_lines import attacks, fields, figures
from crawler.loading.stat_lines.attacks import DICE, Routine
from crawler.loading.stat_lines.fields import NAME, UNLABELLED, Field
from crawler.loading.stat_lines.figures import Armour, HitDice
from crawler.loading.stat_lines.notes import Notes, QuestionError, ask
from crawler.loading.stat_lines.vocabulary import vocabulary
from crawler.text.plurals import singular

LONGEST = 2000
"""In characters."""
WHOLE_LINE = "line"
"""The subject of a question that no key beside the line can answer."""

_SET_ASIDE = ("thac0", "size", "special", "other")
_ARMOURS = ("armour", "ac", "ascending")
_LONGEST_NAME = 5


@dataclass
class StatLine:
    """What a line says. Whatever it does not say, or says unclearly, is None or empty."""

    name: str = ""
    armour: Armour | None = None
    hit_dice: HitDice | None = None
    hp: int | None = None
    speed: int | None = None
    """In feet a round."""
    morale: int | None = None
    routines: list[Routine] = field(default_factory=list)
    notes: Notes = field(default_factory=Notes)
    questions: dict[str, Phrase] = field(default_factory=dict)
    """By the monster's key that would answer each."""

    @contextmanager
    def asking_about(self, subject: str) -> Iterator[None]:
        """Keeps a question for later, so that the rest of the line is still read."""
        try:
            yield
        except QuestionError as question:
            self.questions[subject] = question.phrase


def read(text: str) -> StatLine:
    line = StatLine()
    with line.asking_about(WHOLE_LINE):
        if len(text) > LONGEST:
            raise QuestionError(say("stat_line.too_long", most=LONGEST))
        found = fields.cut(text)
        _read_fields(line, _by_sort(_gathered(found), line.notes), {each.sort for each in found})
    return line


def _gathered(found: list[Field]) -> list[Field]:
    """Joins each part with no label to the field that it continues, or to the parts before it."""
    gathered: list[Field] = []
    for each in found:
        if each.sort == NAME and DICE.search(fields.outside_brackets(each.value)):
            each.sort = UNLABELLED
        if gathered and each.sort == UNLABELLED and _continues(gathered[-1], each):
            gathered[-1].value += f", {each.value}"
        else:
            gathered.append(each)
    return gathered


def _continues(last: Field, part: Field) -> bool:
    if last.sort == "special":
        return True
    if part.starts_sentence:
        return False
    if last.sort == "hp":
        return bool(re.fullmatch(r"(?:and )?\d+(?: and \d+)?(?: each)?", part.value))
    if last.sort == "move":
        return part.value.split()[0].lower().strip(":") in vocabulary().move.ways
    return last.sort in ("attacks", "damage", UNLABELLED)


def _by_sort(found: list[Field], notes: Notes) -> dict[str, Field]:
    """The fields that are played. The rest are noted as ignored."""
    has_attacks = any(each.sort in ("attacks", "damage") for each in found)
    by_sort: dict[str, Field] = {}
    for each in found:
        if each.sort == UNLABELLED and not has_attacks and _looks_like_attacks(each.value):
            each.sort = "attacks"
            has_attacks = True
        if each.sort in (*_SET_ASIDE, UNLABELLED):
            notes.ignore(each.text)
        elif each.sort not in by_sort:
            by_sort[each.sort] = each
        elif each.starts_sentence:
            notes.ignore(each.text)
        else:
            raise QuestionError(say("stat_line.twice", first=by_sort[each.sort].text, second=each.text))
    return by_sort


def _looks_like_attacks(text: str) -> bool:
    return bool(DICE.search(text) or re.search(r"\bweapon\b|\d damage\b", text))


def _read_fields(line: StatLine, found: dict[str, Field], sorts: set[str]) -> None:
    notes = line.notes
    if NAME in found:
        line.name = _name(found[NAME].value, notes)
    with line.asking_about("armour"):
        line.armour = _armour(found, notes)
    with line.asking_about("threat"):
        if "hit_dice" not in found:
            raise ask("no_hit_dice")
        line.hit_dice = figures.hit_dice(found["hit_dice"], notes)
        line.hp = line.hit_dice.hp
    if "hp" in found:
        line.hp = figures.hit_points(found["hp"], notes) or line.hp
    if "move" in found:
        # Basic Fantasy gives feet a round. It is known by its ascending armour and its field for damage.
        may_be_by_round = "damage" in found and not (line.armour and line.armour.descended)
        with line.asking_about("speed"):
            line.speed = figures.speed(found["move"], notes, may_be_by_round=may_be_by_round)
    if "morale" in found:
        # Only the second edition of AD&D prints both of these, and its morale runs to 20.
        may_be_on_d20 = {"thac0", "size"} <= sorts
        with line.asking_about("morale"):
            line.morale = figures.morale(found["morale"], notes, may_be_on_d20=may_be_on_d20)
    with line.asking_about("attacks"):
        counted, damage = (found[sort].value if sort in found else "" for sort in ("attacks", "damage"))
        if not counted and not damage:
            raise ask("no_attacks")
        line.routines = attacks.read(counted, damage, notes)


def _armour(found: dict[str, Field], notes: Notes) -> Armour:
    """Of several, a figure comes before a description such as "Armor: chain"."""
    given = [found[sort] for sort in _ARMOURS if sort in found]
    if not given:
        raise ask("no_armour")
    used = next((each for each in given if re.match(r"-?\d", each.value)), given[0])
    for each in given:
        if each is not used:
            notes.ignore(each.text)
    return figures.armour(used, notes)


def _name(text: str, notes: Notes) -> str:
    """Such as "giant rat", from "3 Giant Rats:". Blank if the text is no name."""
    match = re.fullmatch(r"(?:(\d+) (?:x )?)?([^\W\d](?:[^\W\d]|[ '-])*?) ?(\(.*\))?[ :*-]*", text)
    if not match or len(match[2].split()) > _LONGEST_NAME:
        notes.ignore(text)
        return ""
    count, name, remark = match.groups("")
    notes.ignore(count)
    notes.ignore(remark)
    is_several = count not in ("", "1") or re.fullmatch(r"\((?!1\))[\dd+-]+\)", remark)
    return singular(name.lower()) if is_several else name.lower()
