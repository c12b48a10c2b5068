"""A monster's numbers, derived from what its entry says it is."""

from crawler.content.things import MonsterKind
from crawler.core.dice import Streams
from crawler.engine.model.creature import Creature
from crawler.rules.lotfp.characters.sheets import Monster
from crawler.rules.lotfp.tables import Tables

STATS = ["hit_dice", "hp", "ac", "attack", "speed", "xp"]


def _given(kind: MonsterKind) -> dict[str, int]:
    return kind.stats.get("lotfp", {})


def hit_dice(kind: MonsterKind) -> int:
    return _given(kind).get("hit_dice", int(kind.threat))


def build(tables: Tables, dice: Streams, kind: MonsterKind) -> Creature:
    usual, given, number = tables.monsters, _given(kind), hit_dice(kind)
    notation = f"{number}d{usual.hit_die}" if number else f"d{usual.weak_die}"
    hp = given.get("hp") or dice.total(notation, "monsters")
    sheet = Monster(
        hit_dice=number,
        ac=given.get("ac", usual.ac[kind.armour]),
        attack=given.get("attack", number),
        speed=given.get("speed", usual.speed[kind.speed]),
    )
    return Creature(0, kind.name, sheet, hp, hp)


def worth(tables: Tables, kind: MonsterKind) -> int:
    """Special powers count as one more hit die."""
    table = tables.monsters.xp
    return _given(kind).get("xp", table[min(hit_dice(kind) + kind.special, len(table) - 1)])
