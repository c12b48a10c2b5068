"""A monster's numbers, derived from what its entry says it is."""

from crawler.content.things import MonsterKind
from crawler.core.dice import parse_dice
from crawler.engine.model.creature import Creature
from crawler.rules.d12.characters.sheets import Monster
from crawler.rules.d12.tables import Tables

STATS = ["hp", "skill", "dodge", "ac", "actions", "light", "heavy", "lethal", "xp"]


def _given(kind: MonsterKind) -> dict[str, int]:
    return kind.stats.get("d12", {})


def _wounds(tables: Tables, kind: MonsterKind, damage: str | int, hp: int) -> tuple[int, int, int]:
    """A foe struck dead still swings that round, so nothing derived may hit harder than it can be hit.

    Otherwise a swarm of fragile heavy hitters would win whatever the party did.
    """
    usual = tables.monsters
    force = min(parse_dice(damage).mean, hp * usual.hardest_blow / usual.wounds[-1])
    light, heavy, lethal = (round(force * multiple) for multiple in usual.wounds)
    given = _given(kind)
    return given.get("light", light), given.get("heavy", heavy), given.get("lethal", lethal)


def build(tables: Tables, kind: MonsterKind) -> Creature:
    usual, given = tables.monsters, _given(kind)
    hp = max(1, given.get("hp", round(usual.hp[0] + usual.hp[1] * kind.threat)))
    sheet = Monster(
        skill=given.get("skill", min(usual.best_skill, usual.skill + int(kind.threat))),
        dodge=given.get("dodge", usual.dodge[kind.speed]),
        ac=given.get("ac", usual.ac[kind.armour]),
        actions=given.get("actions", usual.actions[kind.speed]),
        wounds=[_wounds(tables, kind, attack.damage, hp) for attack in kind.attacks],
    )
    return Creature(0, kind.name, sheet, hp, hp)


def worth(tables: Tables, kind: MonsterKind) -> int:
    """It grows with the square of threat, and special powers count as half a point more."""
    threat = kind.threat + kind.special / 2
    return _given(kind).get("xp", round(tables.monsters.xp * threat * max(1, threat)))
