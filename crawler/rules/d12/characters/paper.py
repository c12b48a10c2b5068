"""Between a character and their paper sheet, and what makes a sheet impossible."""

from collections.abc import Iterator

from crawler.core.phrase import Phrase, Word, say
from crawler.engine.model.creature import Creature
from crawler.engine.model.paper_sheet import PaperSheet, SheetFault, SheetWords
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.d12.characters import advancement, sheets
from crawler.rules.d12.tables import Tables


def words(rules: RuleSet, tables: Tables) -> SheetWords:
    attributes: dict[str, Word] = {name: each.short for name, each in tables.attributes.items()}
    powers = tables.skills | tables.spells
    return {
        "class": {name: path.name for name, path in tables.paths.items()},
        "abilities": attributes,
        "learned": {
            **{name: feat.name for name, feat in tables.feats.items()},
            **{name: power.name for name, power in powers.items()},
        },
        "weapons": {name: rules.things.items[name].name for name in tables.weapons},
        "lost": attributes,
    }


def _level_for(tables: Tables, xp: int) -> int:
    return 1 + sum(1 for needed in tables.making.xp if xp >= needed)


def _xp_for(tables: Tables, level: int) -> int:
    return [0, *tables.making.xp][level - 1]


def read(tables: Tables, paper: PaperSheet) -> Creature:
    sheet = sheets.Character(
        paper.calling,
        {name: paper.abilities[name] for name in tables.attributes},
        learned=list(dict.fromkeys(paper.learned)),
        weapons=list(dict.fromkeys(paper.weapons)),
        mana_spent=paper.mana_spent,
        lost=dict(paper.lost),
        tended=list(paper.tended),
    )
    level = paper.level or _level_for(tables, paper.xp or 0)
    xp = _xp_for(tables, level) if paper.xp is None else paper.xp
    who = Creature(0, paper.name, sheet, hp=0, max_hp=0, level=level, xp=xp)
    who.hp = who.max_hp = paper.hp or sheets.full_hp(tables, who)
    return who


def write(who: Creature) -> PaperSheet:
    sheet = sheets.character(who)
    return PaperSheet(
        name=who.name,
        calling=sheet.path,
        level=who.level,
        xp=who.xp,
        abilities=dict(sheet.scores),
        hp=who.max_hp,
        learned=list(sheet.learned),
        weapons=list(sheet.weapons),
        mana_spent=sheet.mana_spent,
        lost=dict(sheet.lost),
        tended=list(sheet.tended),
    )


def off_the_path(tables: Tables, who: Creature) -> Iterator[SheetFault]:
    """What they have learned that their path cannot teach. The rules have no way to play that."""
    sheet = sheets.character(who)
    for name in sheet.learned:
        if name not in advancement.learnable(tables, sheet.path):
            why = say("paper.off_path", what=tables.power(name).name, path=tables.paths[sheet.path].name)
            yield SheetFault("learned", why, can_be_waived=False)


def faults(tables: Tables, who: Creature) -> Iterator[SheetFault]:
    if strays := list(off_the_path(tables, who)):
        yield from strays
        return
    sheet = sheets.character(who)
    making = tables.making
    highest = making.most + who.level - 1
    for name, score in sheet.scores.items():
        if not making.least <= score <= highest:
            what = tables.attributes[name].name
            yield SheetFault(
                "abilities", say("paper.score", what=what, n=score, least=making.least, most=highest)
            )
    over = sum(max(0, score - making.most) for score in sheet.scores.values())
    total = sum(sheet.scores.values())
    if (left := advancement.points_left(tables, who)) < 0:
        yield SheetFault("abilities", say("paper.points", n=total, most=total + left, level=who.level))
    elif over >= who.level and max(sheet.scores.values()) <= highest:
        why = say("paper.over_ceiling", n=over, ceiling=making.most, most=who.level - 1, level=who.level)
        yield SheetFault("abilities", why)
    if (earned := _level_for(tables, who.xp)) != who.level:
        needed = _xp_for(tables, who.level)
        yield SheetFault("xp", say("paper.xp", xp=who.xp, earned=earned, level=who.level, needed=needed))
    if who.max_hp != (full := sheets.full_hp(tables, who)):
        yield SheetFault("hp", say("paper.worked_out", what=say("paper.entry.hp"), n=who.max_hp, must=full))
    if (left := advancement.knowledge_left(tables, who)) < 0:
        knowledge = sheet.scores["knowledge"]
        yield SheetFault("learned", say("paper.knowledge", n=knowledge - left, most=knowledge))
    if (left := advancement.weapons_left(tables, who)) < 0:
        yield SheetFault(
            "weapons", say("paper.weapons", n=len(sheet.weapons), most=len(sheet.weapons) + left)
        )


def level_gains(tables: Tables, before: Creature, who: Creature) -> Iterator[Phrase]:
    was = sheets.full_mana(tables, before)
    if (now := sheets.full_mana(tables, who)) != was:
        yield say("level_up.change", what=say("level_up.mana"), was=was, now=now)


def still_to_choose(tables: Tables, who: Creature) -> Iterator[Phrase]:
    if (points := advancement.points_left(tables, who)) > 0:
        yield say("level_up.attribute_points", n=points)
    if (knowledge := advancement.knowledge_left(tables, who)) >= min(tables.making.costs.values()):
        yield say("level_up.knowledge", n=knowledge)
    if (weapons := advancement.weapons_left(tables, who)) > 0:
        yield say("level_up.weapons", n=weapons)
