"""A monster's numbers, derived from what its entry says it is."""

from crawler.content.monsters import MonsterKind
from crawler.core.dice import parse_dice
from crawler.engine.model.creature import Creature
from crawler.rules.d12.characters.sheets import MonsterSheet
from crawler.rules.d12.tables import Tables

STATS = ["hp", "skill", "dodge", "ac", "actions", "light", "heavy", "lethal", "xp"]


def _own_stats(kind: MonsterKind) -> dict[str, int]:
    """The numbers that its entry sets for these rules, in place of derived ones."""
    return kind.stats.get("d12", {})


def _wounds(tables: Tables, kind: MonsterKind, hp: int) -> list[tuple[int, int, int]]:
    """A foe struck dead still swings that round, so nothing derived may hit harder than it can be hit.

    Otherwise a swarm of fragile heavy hitters would win whatever the party did. The attacks of a routine
    share that limit.
    """
    usual = tables.monsters
    most = hp * usual.hardest_blow / usual.wounds[-1]
    forces = [parse_dice(attack.damage).mean for attack in kind.attacks]
    for routine in kind.routines.values():
        whole = sum(forces[number] for number in routine)
        if whole > most:
            for number in set(routine):
                forces[number] = most * (forces[number] / whole)
    given = _own_stats(kind)
    wounds = []
    for force in forces:
        light, heavy, lethal = (round(force * multiple) for multiple in usual.wounds)
        wounds.append((given.get("light", light), given.get("heavy", heavy), given.get("lethal", lethal)))
    return wounds


def usual_hp(tables: Tables, threat: float) -> int:
    base, for_each_point = tables.monsters.hp
    return round(base + for_each_point * threat)


def build(tables: Tables, kind: MonsterKind) -> Creature:
    """Rule `d12.monsters`: whatever its entry does not set comes from its threat, speed and armour."""
    usual = tables.monsters
    given = _own_stats(kind)
    hp = max(1, given.get("hp", usual_hp(tables, kind.threat)))
    sheet = MonsterSheet(
        skill=given.get("skill", min(usual.best_skill, usual.skill + int(kind.threat))),
        dodge=given.get("dodge", usual.dodge[kind.speed]),
        ac=given.get("ac", usual.ac[kind.armour]),
        actions=given.get("actions", usual.actions[kind.speed]),
        wounds=_wounds(tables, kind, hp),
    )
    return Creature(0, kind.name, sheet, hp=hp, max_hp=hp)


def is_reckless(kind: MonsterKind) -> bool:
    """Whether it puts all that it has into attacking, and keeps nothing for defence."""
    return "mindless" in kind.behaviour or "charger" in kind.behaviour


def worth(tables: Tables, kind: MonsterKind) -> int:
    """Its experience, which grows with the square of threat. Special powers count as half a point more."""
    threat = kind.threat + kind.special / 2
    return _own_stats(kind).get("xp", round(tables.monsters.xp * threat * max(1, threat)))
