"""Reading a stat line's attacks: each with its own dice, or counted in one field with the dice in another."""

import re
from itertools import groupby
from typing import NamedTuple

from crawler.content import limits
from crawler.core.dice import parse_dice, range_as_dice
from crawler.core.errors import PhraseError
from crawler.core.phrase import say
from crawler.loading.stat_lines.fields import outside_brackets, split_outside_brackets
from crawler.loading.stat_lines.notes import Notes, ask
from crawler.loading.stat_lines.vocabulary import vocabulary
from crawler.text.catalogue import t
from crawler.text.plurals import singular

DICE = re.compile(
    r"""(?<![\w+-])(?:(?P<dice>\d{0,3}d\d{1,3})|(?P<low>\d{1,2})-(?P<high>\d{1,3}))(?!\w)
    # With spaces round it, the 1 of "1d6 + 1 level" is no bonus.
    (?P<bonus>[-+]\d{1,2}(?!\d|d\d|-\d)|\ ?[-+]\ ?\d{1,2}(?=$|\ ?[)/,+]|\ (?:or|plus|each|damage)\b))?""",
    re.IGNORECASE | re.VERBOSE,
)
_BY_WEAPON = re.compile(
    r"\b(?:(?:by|as|per) )?weapon(?: type)?s?\b(?: ?(?P<bonus>[-+] ?\d)\b)?", re.IGNORECASE
)
_FLAT = re.compile(r"\d{1,3}(?=$| ?[+(]| ?(?:hp|points?|pts?|damage|dmg|plus|each)\b)", re.IGNORECASE)
_TIMES_AFTER = re.compile(r" ?(?:\( ?x ?(\d{1,2}) ?\)|x ?(\d)\b)", re.IGNORECASE)
_TIMES_BEFORE = re.compile(r"(\d{1,2}) ?x ?(?=d?\d)", re.IGNORECASE)
_OR = r"\bor\b(?! (?:by|as|per) weapon)"
_AND = r"[,/&]|\band\b|\bthen\b"
_AND_ANOTHER = _AND + r"|(?:\+|\bplus\b)(?= ?\d+ (?:x )?[a-z]+ ?(?:\0|\d*d\d))"
_LONGEST_NAME = 4


class Attack(NamedTuple):
    times: int
    name: str
    """Blank if the line gives none."""
    damage: str = ""
    """Blank if it does something else."""

    @property
    def missile_feet(self) -> int | None:
        missiles = vocabulary().missiles
        return next((missiles[word] for word in self.name.split() if word in missiles), None)


Routine = list[Attack]


def read(attacks: str, damage: str, notes: Notes) -> list[Routine]:
    """The alternatives for a round. Either field may be blank."""
    whole = "; ".join(filter(None, (attacks, damage)))
    if not damage:
        routines = [_with_own_dice(each, notes) for each in _alternatives(attacks)]
    elif DICE.search(attacks):
        raise ask("attacks", text=whole)
    else:
        routines = _from_two_fields(attacks, damage, notes)
    routines = [tidied for routine in routines if (tidied := _tidied(routine))]
    if not routines:
        raise ask("no_damage", text=whole)
    if any(sum(attack.times for attack in routine) > limits.ATTACKS_A_ROUND for routine in routines):
        raise ask("too_many_attacks", text=whole, most=limits.ATTACKS_A_ROUND)
    if any(len({attack.missile_feet is None for attack in routine}) > 1 for routine in routines):
        raise ask("together", text=whole)
    # In "Dam 1d4 claw", the name was set aside as it was read.
    names = {attack.name for routine in routines for attack in routine}
    notes.ignored = [text for text in notes.ignored if text.lower() not in names]
    return routines


def _tidied(routine: Routine) -> Routine:
    """Without the attacks that do no damage, and with "claw, claw" as two of one."""
    harmful = [attack for attack in routine if attack.damage and attack.times]
    return [
        Attack(sum(attack.times for attack in run), name or t("stat_line.unnamed_attack"), damage)
        for (name, damage), run in groupby(harmful, key=lambda attack: (attack.name, attack.damage))
    ]


def _alternatives(text: str) -> list[str]:
    """Each without the brackets that may group it, as in: [2 x claw (1d4), 1 x bite (1d8)] or breath."""
    parts = split_outside_brackets(text, _OR)
    return [part if outside_brackets(part).strip("\0") else part[1:-1].strip() for part in parts]


def _with_own_dice(text: str, notes: Notes) -> Routine:
    """Such as: 2 x claw (1d3), 1 x bite (1d6)."""
    if re.search(_OR, outside_brackets(text), re.IGNORECASE):
        raise ask("attacks", text=text)
    if total := re.match(r"(\d), ", text):
        return _totalling(int(total[1]), _with_own_dice(text[total.end() :], notes), text)
    first_dice = DICE.search(text)
    if first_dice and re.match(r" ?/ ?\d*[d-]\d", text[first_dice.end() :]):
        return _names_and_then_dice(text, first_dice.start(), notes)
    # In "2 claws, 1d4 each" the comma parts nothing.
    text = re.sub(r"(?<=[a-z]), (?=\d*d\d+(?: each| damage|,|$))", " ", text)
    parts = split_outside_brackets(text, _AND_ANOTHER)
    routine = [_one_attack(part, notes) for part in parts]
    for number, (part, attack) in enumerate(zip(parts, routine, strict=True)):
        if attack.damage:
            continue
        # "Claw and bite 1d6" may give the dice of both.
        if "(" not in part and any(later.damage for later in routine[number:]):
            raise ask("attacks", text=text)
        notes.ignore(part)
    return routine


def _totalling(total: int, routine: Routine, text: str) -> Routine:
    """For a count that comes before the attacks, as in: 2 attacks, claw 1d4."""
    if len(routine) == 1 and routine[0].times == 1:
        return [routine[0]._replace(times=total)]
    if sum(attack.times for attack in routine) != total:
        raise ask("attacks", text=text)
    return routine


def _names_and_then_dice(text: str, start: int, notes: Notes) -> Routine:
    """Such as: claw/claw/bite (1d4/1d4/1d8)."""
    names = text[:start].rstrip(" ,:")
    dice = text[start:]
    if names.endswith("(") and dice.endswith(")"):
        names = names[:-1].strip()
        dice = dice[:-1]
    if "(" in names or dice.count("(") != dice.count(")") or re.search(r"^[^(]*\)", dice):
        raise ask("attacks", text=text)
    routine = _matched(_counted(names, notes), _damages(dice, notes))
    if routine is None:
        raise ask("attacks", text=text)
    return routine


def _one_attack(text: str, notes: Notes) -> Attack:
    """Such as "2 x claw (1d3)", "bite for 1d6 plus poison" or "1d8 sword"."""
    outside = outside_brackets(text)
    if dice := DICE.search(outside) or re.search(r"\b\d+ (?:damage|points?)\b|\bby weapon", outside):
        return _attack_in_prose(text, dice.start(), notes)
    for group in re.finditer(r"\(([^()]*(?:\([^()]*\)[^()]*)*)\)", text):
        if _starts_with_damage(inside := re.sub(r"^[-+]\d+(?: to hit)?[,;] ", "", group[1].strip())):
            times, name = _count_and_name(text[: group.start()], notes)
            damage = _damage(inside, notes)
            rest = text[group.end() :]
            if again := _TIMES_AFTER.match(rest):
                times *= int(again[1] or again[2])
                rest = rest[again.end() :]
            _ignore_rider(rest, text, notes)
            return Attack(times * damage.times, name, damage.damage)
    if DICE.search(text):
        raise ask("attacks", text=text)
    if _BY_WEAPON.search(outside):
        times, name = _count_and_name(text, notes)
        return Attack(times, name, _damage("by weapon", notes).damage)
    # In "2 claws or bite 1d8" the dice may be meant for both.
    if re.fullmatch(r"[2-9] [a-z]+", text):
        raise ask("no_damage", text=text)
    return Attack(1, text)


def _attack_in_prose(text: str, dice_at: int, notes: Notes) -> Attack:
    times, name = _count_and_name(text[:dice_at], notes)
    own_notes = Notes(assumed=notes.assumed)
    damage = _damage(text[dice_at:], own_notes)
    for rest in own_notes.ignored:
        if not name and re.fullmatch(r"[^\W\d]+(?: [^\W\d]+)?", rest):
            name = rest.lower()
        else:
            _ignore_rider(rest, text, notes)
    return Attack(times * damage.times, name, damage.damage)


def _ignore_rider(rest: str, attack: str, notes: Notes) -> None:
    """Sets aside such as "+ poison". Other words after the dice may mean that this is no attack at all."""
    rest = _without_fillers(rest)
    if rest and not re.match(r"[+(\[]|plus\b|or\b", rest):
        raise ask("attacks", text=attack)
    if re.search(r"[a-z] ?\(?\d*d\d", rest) and not rest.startswith(("(", "[")):
        raise ask("attacks", text=attack)
    notes.ignore(rest)


def _without_fillers(text: str) -> str:
    words = text.strip(" :").split()
    while words and words[0].lower() in vocabulary().fillers:
        words.pop(0)
    while words and words[-1].lower() in vocabulary().fillers:
        words.pop()
    return " ".join(words)


def _count_and_name(text: str, notes: Notes) -> tuple[int, str]:
    """Such as "2 x claw", "two claws", "claw x2" or "bite +3"."""
    name = text.lower().strip(" :-")
    times = None
    if match := re.match(r"(\d{1,2})(?: ?x\b| ?x(?=[a-z])|\b)", name):
        times = int(match[1])
        name = name[match.end() :]
    elif (word := name.partition(" ")[0]) in vocabulary().counts:
        times = vocabulary().counts[word]
        name = name.removeprefix(word)
    elif match := re.search(r"\( ?x? ?(\d) ?\)|\bx ?(\d)\b", name):
        times = int(match[1] or match[2])
        name = name[: match.start()] + name[match.end() :]
    remark = r"\([^()]*\)|(?:at )?[-+]\d+(?: to hit)?|(?:\+|\bplus\b).*"
    for aside in re.findall(remark, name):
        notes.ignore(aside)
    name = _without_fillers(re.sub(remark, " ", name))
    if not re.fullmatch(r"(?:[^\W\d]|[ '-])*", name) or len(name.split()) > _LONGEST_NAME:
        raise ask("attacks", text=text.strip())
    if times is None:
        return 1, name
    return times, singular(name) if times > 1 else name


def _starts_with_damage(text: str) -> bool:
    return any(pattern.match(text) for pattern in (DICE, _FLAT, _BY_WEAPON, _TIMES_BEFORE))


def _damage(text: str, notes: Notes) -> Attack:
    """One figure for damage, as an attack with no name. Whatever follows the figure is set aside."""
    times = 1
    if before := _TIMES_BEFORE.match(text):
        times = int(before[1])
        text = text[before.end() :]
    text = re.sub(r"(?<=\d)x(?=\d)", " x", text)
    if match := DICE.match(text):
        dice = match["dice"] or range_as_dice(int(match["low"]), int(match["high"]))
        damage = _with_bonus(dice, match["bonus"], text)
    elif match := _FLAT.match(text):
        damage = match[0] if int(match[0]) else ""
    elif match := _BY_WEAPON.match(text):
        damage = _with_bonus(vocabulary().by_weapon, match["bonus"], text)
        notes.assume(say("stat_line.read.by_weapon", dice=vocabulary().by_weapon))
    elif re.search(r"\d", text):
        raise ask("attacks", text=text)
    else:
        notes.ignore(text)
        return Attack(times, "")
    rest = text[match.end() :]
    if after := _TIMES_AFTER.match(rest):
        times *= int(after[1] or after[2])
        rest = rest[after.end() :]
    if re.match(r" ?(?:[-x*/,] ?)?d?\d", rest):
        raise ask("attacks", text=text)
    notes.ignore(_without_fillers(rest))
    return Attack(times, "", damage)


def _with_bonus(notation: str, bonus: str | None, text: str) -> str:
    try:
        dice = parse_dice(notation)
    except PhraseError:
        raise ask("attacks", text=text) from None
    total = dice.bonus + int((bonus or "0").replace(" ", ""))
    number = dice.number if dice.number > 1 else ""
    return f"{number}d{dice.sides}{total:+d}".removesuffix("+0")


def _damages(text: str, notes: Notes) -> Routine:
    """Such as: 1-3/1-3/1-6."""
    damages = []
    for part in split_outside_brackets(text, _AND):
        if _starts_with_damage(part) or not DICE.search(part):
            damages.append(_damage(part, notes))
        else:
            damages.append(_one_attack(part, notes))
    return damages


def _counted(text: str, notes: Notes) -> Routine:
    """Attacks without their dice: "3", "2 claws/1 bite" or "3 (2 claws, bite)". Empty if the text is."""
    if explained := re.fullmatch(r"(\d{1,2}) ?\(([^()]*)\)", text):
        total = int(explained[1])
        if not re.search(_OR, explained[2]):
            named = _counted(explained[2], notes)
            if len(named) == 1:
                return [Attack(total, singular(named[0].name) if total > 1 else named[0].name)]
            if sum(attack.times for attack in named) == total:
                return named
        notes.ignore(f"({explained[2]})")
        return [Attack(total, "")]
    parts = split_outside_brackets(text, _AND + r"|(?:\+|\bplus\b)(?= ?\d+ (?!to )[a-z])")
    routine = [Attack(*_count_and_name(part, notes)) for part in parts]
    # 3/2 is three attacks in two rounds.
    if len(routine) > 1 and not all(attack.name for attack in routine):
        raise ask("attacks", text=text)
    return routine


def _matched(counted: Routine, damages: Routine) -> Routine | None:
    """Gives each attack its dice. None if the two lists do not agree."""
    if not counted:
        return damages
    names = [attack.name for attack in counted for _ in range(attack.times)]
    figures = [each for each in damages for _ in range(each.times)]
    if len(figures) > len(names):
        # The "poison" of "1d6, poison" is no attack of its own.
        figures = [each for each in figures if each.damage]
    if len(figures) == len(names):
        return [Attack(1, name or each.name, each.damage) for name, each in zip(names, figures, strict=True)]
    if len(figures) == len(counted):
        pairs = zip(counted, figures, strict=True)
        return [Attack(attack.times, attack.name or each.name, each.damage) for attack, each in pairs]
    return None


def _from_two_fields(attacks: str, damage: str, notes: Notes) -> list[Routine]:
    """Such as "#AT 3" and "D 1-3/1-3/1-6". Alternatives pair off in order, and one list may serve several."""
    damage = re.sub(r"\bor weapon", "or by weapon", damage)
    choices = _alternatives(attacks) or [""]
    figures = _alternatives(damage) or [""]
    if len(choices) > len(figures):
        figures = _alternatives(re.sub(r"\bor (?:by|as|per) weapon", "or weapon", damage)) or [""]
    routines = []
    for number in range(max(len(choices), len(figures))):
        choice = choices[min(number, len(choices) - 1)]
        figure = figures[min(number, len(figures) - 1)]
        if number >= len(figures):
            notes.ignore(f"or {choice}")
        elif routine := _matched(_counted(choice, notes), _damages(figure, notes)):
            routines.append(routine)
        elif number >= len(choices):
            routines.append(_damages(figure, notes))
        else:
            raise ask("attacks", text=f"{attacks}; {damage}")
    return routines
