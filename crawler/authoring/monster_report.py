"""What `crawler check` says of an adventure's own monsters: their numbers, and each stat line as read."""

from typing import Any

from msgspec.structs import asdict

from crawler.content.monsters import MonsterKind
from crawler.content.pack import Pack
from crawler.core.dice import Streams
from crawler.core.phrase import Phrase, Word, say
from crawler.engine.monsters import routines
from crawler.loading import assets
from crawler.loading.stat_lines import monster_keys, reading
from crawler.loading.stat_lines.vocabulary import vocabulary
from crawler.text.catalogue import t, words


def numbers(content: Pack) -> dict[str, dict[str, int]]:
    """Each monster's numbers, taken from one that the rules have made."""
    rules = assets.rule_set(vocabulary().rules, content)
    found = {}
    for name, kind in content.monsters.items():
        sheet = asdict(rules.monster(Streams(0), kind).sheet)  # type: ignore[arg-type]
        found[name] = {
            "ac": sheet["ac"],
            "hit_dice": sheet["hit_dice"],
            "morale": kind.morale,
            "speed": sheet["speed"],
            "attacks_a_round": kind.most_attacks,
        }
    return found


def attacks_in_words(kind: MonsterKind) -> str:
    figures = [
        t("stat_line.read.reach", damage=attack.damage, feet=attack.feet)
        if attack.missile
        else str(attack.damage)
        for attack in kind.attacks
    ]
    return words(routines.in_words(kind, figures))


def stat_line(
    name: str, kind: MonsterKind, played: dict[str, int], written: dict[str, Any]
) -> dict[str, Any]:
    """How a monster's line was read. `written` is its table as the author wrote it."""
    line = reading.read(kind.stat_line)
    overridden = monster_keys.overridden(written)
    assumed: list[Word] = [] if "attacks" in overridden else list(line.notes.assumed)
    if line.speed is None and "speed" not in overridden:
        assumed.append(say("stat_line.read.usual_move"))
    if line.morale is None and "morale" not in overridden:
        assumed.append(say("stat_line.read.usual_morale"))
    hit_dice = played["hit_dice"]
    understood = t(
        "stat_line.read.line",
        name=name,
        ac=played["ac"],
        hit_dice=say("stat_line.read.hit_dice" if hit_dice else "stat_line.read.under_one_die", n=hit_dice),
        hp=_hit_points(kind),
        speed=played["speed"],
        morale=kind.morale,
        attacks=attacks_in_words(kind),
    )
    return {
        "understood": understood,
        "assumed": [words(each) for each in assumed],
        "ignored": line.notes.ignored,
        "overridden": overridden,
    }


def _hit_points(kind: MonsterKind) -> Phrase:
    stats = kind.stats.get(vocabulary().rules, {})
    if stats.get("hp"):
        return say("stat_line.read.hp", hp=stats["hp"])
    if stats.get("hp_bonus"):
        return say("stat_line.read.hp_rolled_with", bonus=f"{stats['hp_bonus']:+d}")
    return say("stat_line.read.hp_rolled")


def stat_line_as_text(read: dict[str, Any]) -> list[str]:
    lines = [read["understood"]]
    quoted: list[str | Phrase] = [say("stat_line.read.quoted", text=text) for text in read["ignored"]]
    if read["assumed"]:
        lines.append(t("stat_line.read.assumed", what=read["assumed"]))
    if quoted:
        lines.append(t("stat_line.read.ignored", what=quoted))
    if read["overridden"]:
        lines.append(t("stat_line.read.overridden", what=read["overridden"]))
    return lines
