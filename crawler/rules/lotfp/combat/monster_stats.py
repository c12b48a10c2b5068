"""A monster's numbers, derived from what its entry says it is."""

from crawler.content.monsters import MonsterKind
from crawler.core.dice import Streams, parse_dice
from crawler.engine.model.creature import Creature
from crawler.rules.lotfp.characters.sheets import MonsterSheet
from crawler.rules.lotfp.tables import Tables

STATS = ["hit_dice", "hit_die", "hp_bonus", "hp", "ac", "attack", "speed", "xp"]
"""The numbers that a monster's entry may give for itself, in place of the derived ones."""


def _own_stats(kind: MonsterKind) -> dict[str, int]:
    return kind.stats.get("lotfp", {})


def hit_dice_of(kind: MonsterKind) -> int:
    return _own_stats(kind).get("hit_dice", int(kind.threat))


def hp_bonus_of(kind: MonsterKind) -> int:
    return _own_stats(kind).get("hp_bonus", 0)


def _hp_dice(tables: Tables, kind: MonsterKind) -> str:
    hit_dice = hit_dice_of(kind)
    usual_sides = tables.monsters.hit_die if hit_dice else tables.monsters.weak_die
    return f"{hit_dice or 1}d{_own_stats(kind).get('hit_die', usual_sides)}"


def average_hp(tables: Tables, kind: MonsterKind) -> int:
    rolled = int(parse_dice(_hp_dice(tables, kind)).mean) + hp_bonus_of(kind)
    return _own_stats(kind).get("hp") or max(1, rolled)


def make_monster(tables: Tables, dice: Streams, kind: MonsterKind) -> Creature:
    usual = tables.monsters
    own = _own_stats(kind)
    hit_dice = hit_dice_of(kind)
    hp = own.get("hp") or max(1, dice.total(_hp_dice(tables, kind), "monsters") + hp_bonus_of(kind))
    sheet = MonsterSheet(
        hit_dice=hit_dice,
        ac=own.get("ac", usual.ac[kind.armour]),
        attack=own.get("attack", hit_dice),
        speed=own.get("speed", usual.speed[kind.speed]),
    )
    return Creature(0, kind.name, sheet, hp=hp, max_hp=hp)


def xp_value(tables: Tables, kind: MonsterKind) -> int:
    """Rule `xp.award`: it goes by hit dice, and special powers count as one more."""
    hit_dice = hit_dice_of(kind)
    if kind.special:
        hit_dice += 1
    by_hit_dice = tables.monsters.xp
    return _own_stats(kind).get("xp", by_hit_dice[min(hit_dice, len(by_hit_dice) - 1)])
