"""Turning a monster's `stat_line` into its ordinary keys. Those that the author wrote beside it win."""

from collections.abc import Iterator
from typing import Any

from crawler.content import limits
from crawler.core.records import overlaid
from crawler.loading.faults import Complain
from crawler.loading.stat_lines import reading
from crawler.loading.stat_lines.attacks import Routine
from crawler.loading.stat_lines.reading import StatLine
from crawler.loading.stat_lines.vocabulary import vocabulary
from crawler.text.catalogue import t

_EXACT_STATS = {"armour": "ac", "threat": "hit_dice", "speed": "speed"}
"""For each key in words, the exact number that says the same."""
_LEAST_THREAT = 0.5


def expanded(monster_id: str, written: dict[str, Any], complain: Complain) -> dict[str, Any] | None:
    """The monster's table with the line's numbers in it. None if the line leaves a question open."""
    line = reading.read(written["stat_line"])
    answered = overridden(written)
    questions = [question for subject, question in line.questions.items() if subject not in answered]
    for question in questions:
        complain(
            ("monsters", monster_id, "stat_line"), t("stat_line.asks", name=monster_id, question=question)
        )
    if questions:
        return None
    name = written.get("name") or line.name or monster_id.replace("-", " ").replace("_", " ")
    stats = _stats(line, answered)
    keys = {"name": name, "glyph": str(name).strip()[:1], "stats": {vocabulary().rules: stats}}
    keys |= _in_words(stats | _own_stats(written))
    if line.morale:
        keys["morale"] = line.morale
    if line.routines:
        keys["attacks"] = [attack for routine in line.routines for attack in _attacks(routine)]
    return overlaid(keys, written)


def overridden(written: dict[str, Any]) -> list[str]:
    """The parts of a line that the keys beside it replace."""
    own = _own_stats(written)
    subjects = (*_EXACT_STATS, "morale", "attacks")
    return [subject for subject in subjects if subject in written or _EXACT_STATS.get(subject) in own]


def _own_stats(written: dict[str, Any]) -> dict[str, int]:
    """The table has not been checked yet, so it may hold anything."""
    match written:
        case {"stats": dict(stats)} if isinstance(stats.get(vocabulary().rules), dict):
            return {
                name: value for name, value in stats[vocabulary().rules].items() if isinstance(value, int)
            }
    return {}


def _stats(line: StatLine, answered: list[str]) -> dict[str, int]:
    stats = {}
    if line.armour and "armour" not in answered:
        stats["ac"] = line.armour.ac
    if line.speed is not None and "speed" not in answered:
        stats["speed"] = line.speed
    if line.hit_dice and "threat" not in answered:
        stats["hit_dice"] = line.hit_dice.number
        if line.hit_dice.sides:
            stats["hit_die"] = line.hit_dice.sides
        if line.hit_dice.bonus:
            stats["hp_bonus"] = line.hit_dice.bonus
    # Hit points belong to the hit dice that they were rolled on.
    if line.hp and not (line.hit_dice and "threat" in answered):
        stats["hp"] = line.hp
    return stats


def _in_words(stats: dict[str, int]) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    if "ac" in stats:
        keys["armour"] = _nearest(vocabulary().armour.classes, stats["ac"])
    if "hit_dice" in stats:
        keys["threat"] = min(max(stats["hit_dice"], _LEAST_THREAT), limits.THREAT)
    if "speed" in stats:
        keys["speed"] = _nearest(vocabulary().move.classes, stats["speed"])
        if stats["speed"] == 0:
            keys["quirks"] = ["rooted"]
    return keys


def _nearest(classes: dict[str, int], figure: int) -> str:
    """Of two as near, the one that is nearer the middle of the scale."""
    middle = sum(classes.values()) / len(classes)
    return min(classes, key=lambda name: (abs(classes[name] - figure), abs(classes[name] - middle)))


def _attacks(routine: Routine) -> Iterator[dict[str, Any]]:
    follows = False
    for attack in routine:
        keys: dict[str, Any] = {"name": attack.name, "damage": attack.damage}
        if attack.missile_feet:
            keys["feet"] = attack.missile_feet
        for made in range(0, attack.times, limits.TIMES_AN_ATTACK):
            times = min(attack.times - made, limits.TIMES_AN_ATTACK)
            yield keys | {"times": times, "follows": follows, "at_random": not follows}
            follows = True
