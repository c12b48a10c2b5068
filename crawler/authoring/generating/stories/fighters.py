"""Giving a story's people the numbers that suit the party."""

from crawler.authoring.generating.stories.tables import tables
from crawler.authoring.stocking.theme_content import softened
from crawler.content.monsters import MonsterAttack, MonsterKind
from crawler.content.story import Fighter


def monster_kind(fighter: Fighter, threat: int, tags: list[str]) -> MonsterKind:
    rank = [rank for rank in tables().ranks if rank.threat <= threat][-1]
    kind = MonsterKind(
        name=fighter.name,
        plural=fighter.plural,
        text=fighter.text,
        glyph=fighter.name.split()[-1].lower()[0],
        threat=threat,
        armour=rank.armour,
        attacks=[MonsterAttack(fighter.weapon, rank.damage, times=rank.blows)],
        tags=[*tags, *fighter.tags],
    )
    return softened(kind)
