"""These rules' figures, as a printed module gives them."""

from crawler.content.monsters import MonsterKind
from crawler.core.dice import Streams
from crawler.core.phrase import Phrase, say
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import monster_stats
from crawler.rules.lotfp.tables import Tables


def figures(tables: Tables, kind: MonsterKind) -> Phrase:
    sheet = sheets.monster(monster_stats.make_monster(tables, Streams(0), kind))
    bonus = monster_stats.hp_bonus_of(kind)
    return say(
        "module.lotfp.figures",
        bonus=f"{bonus:+d}" if bonus else "",
        ac=sheet.ac,
        hit_dice=sheet.hit_dice or "1/2",
        hp=monster_stats.average_hp(tables, kind),
        attack=f"{sheet.attack:+d}",
        speed=sheet.speed,
    )


def guide(tables: Tables) -> list[Phrase]:
    steps = ", ".join(f"{name} {step:+d}" for name, step in tables.skills.difficulty.items() if step)
    return [
        say("module.lotfp.guide", bare=tables.monsters.ac["none"]),
        say("module.lotfp.difficulty", times=tables.skills.difficulty_times, steps=steps),
    ]
