"""These rules' figures, as a printed module gives them."""

from typing import get_args

from crawler.content.effects import Amount, Danger, Skill
from crawler.content.monsters import MonsterKind
from crawler.core.dice import parse_dice
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import monster_stats
from crawler.rules.d12.tables import Tables


def figures(tables: Tables, kind: MonsterKind) -> Phrase:
    one = monster_stats.build(tables, kind)
    sheet = sheets.monster(one)
    return say(
        "module.d12.figures",
        hp=one.hp,
        skill=sheet.skill,
        dodge=sheet.dodge,
        ac=sheet.ac,
        actions=sheet.actions,
    )


def attacks(tables: Tables, kind: MonsterKind) -> list[str]:
    return ["/".join(map(str, wounds)) for wounds in sheets.monster(monster_stats.build(tables, kind)).wounds]


def hit_points(tables: Tables, dice: Amount) -> Word:
    """These rules have no damage dice, so dice count for their average, unless they depend on a level."""
    a_pip = tables.combat.hit_points_a_pip
    if "L" in str(dice):
        return say("module.d12.scaled", dice=dice, n=a_pip)
    return max(0, round(parse_dice(dice).mean * a_pip))


def guide(tables: Tables) -> list[Phrase]:
    steps = ", ".join(f"{name} {step:+d}" for name, step in tables.checks.difficulty.items() if step)
    tests = []
    for name in (*get_args(Danger), *get_args(Skill)):
        attribute, dc = tables.checks.tests[name]
        tests.append(say("module.d12.test", name=name, attribute=tables.attributes[attribute].name, dc=dc))
    return [
        say("module.d12.guide"),
        say("module.d12.tests", tests=listed(tests)),
        say("module.d12.difficulty", steps=steps),
    ]
