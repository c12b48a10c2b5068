"""Between a character and their paper sheet, and what makes a sheet impossible."""

from collections.abc import Iterator
from math import ceil

from crawler.core.dice import parse_dice
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.engine.model.creature import Creature
from crawler.engine.model.paper_sheet import PaperSheet, SheetFault, SheetWords
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.lotfp.characters import advancement, sheets
from crawler.rules.lotfp.magic import spellbooks
from crawler.rules.lotfp.tables import ABILITIES, SAVES, Tables

COMMONER = "commoner"
"""What a sheet calls the class of someone who has none."""


def words(rules: RuleSet, tables: Tables) -> SheetWords:
    spells: dict[str, Word] = {name: spell.name for name, spell in rules.things.spells.items()}
    classes: dict[str, Word] = {name: each.name for name, each in tables.classes.items()}
    return {
        "class": {**classes, COMMONER: tables.commoner.name},
        "abilities": dict(ABILITIES),
        "alignment": {name: name for name in tables.making.alignments},
        "skills": dict(tables.skills.names),
        "spellbook": spells,
        "prepared": spells,
        "plan": spells,
        "usual": spells,
        "lost": dict(ABILITIES),
    }


def hit_points_with(tables: Tables, who: Creature, level: int, share: float) -> int:
    """What a level brings if its die shows this share of its sides: 0 for a one, and 1 for the most."""
    check = advancement.hit_die(tables, who, level)
    faces = [1 + ceil(share * (check.sides - 1))] * check.number
    return max(check.total(faces), advancement.least_hit_points(tables, who, level))


def _all_hit_points(tables: Tables, who: Creature, share: float) -> int:
    return sum(hit_points_with(tables, who, level, share) for level in range(1, who.level + 1))


def _level_for(tables: Tables, who: Creature) -> int:
    own_class = sheets.class_of(tables, who)
    levels = range(1, tables.making.top_level + 1) if own_class.xp else [1]
    return max(level for level in levels if sheets.xp_for(own_class, level) <= who.xp)


def read(rules: RuleSet, tables: Tables, paper: PaperSheet) -> Creature:
    """Hit points that are left out are average, and spells that are left out are a sensible choice."""
    calling = "" if paper.calling == COMMONER else paper.calling
    sheet = sheets.Character(calling, {name: paper.abilities[name] for name in ABILITIES}, paper.alignment)
    who = Creature(0, paper.name, sheet, hp=0, max_hp=0, xp=paper.xp or 0)
    own_class = sheets.class_of(tables, who)
    sheet.alignment = paper.alignment or own_class.alignment or tables.making.alignments[1]
    who.level = paper.level or _level_for(tables, who)
    if paper.xp is None:
        who.xp = sheets.xp_for(own_class, who.level)
    who.hp = who.max_hp = paper.hp or _all_hit_points(tables, who, 0.5)
    spent = {name: rating - sheets.skill(tables, who, name) for name, rating in paper.skills.items()}
    sheet.points = {name: points for name, points in spent.items() if points}
    book = list(paper.spellbook)
    if own_class.magic == "magic-user" and not book:
        book = [tables.spellcraft.first_spell]
    spellbooks.begin_with(rules, tables, who, book)
    if paper.prepared is not None:
        who.spells = list(paper.prepared)
        sheet.plan = list(paper.prepared)
    if paper.plan is not None:
        sheet.plan = list(paper.plan)
    sheet.usual = list(sheet.plan if paper.usual is None else paper.usual)
    sheet.prepared_at = paper.prepared_at
    sheet.owed = paper.spells_owed
    sheet.lost = dict(paper.lost)
    return who


def write(tables: Tables, who: Creature) -> PaperSheet:
    sheet = sheets.character(who)
    is_caster = bool(sheets.class_of(tables, who).magic)
    return PaperSheet(
        name=who.name,
        calling=sheet.calling or COMMONER,
        level=who.level,
        xp=who.xp,
        abilities=dict(sheet.scores),
        hp=who.max_hp,
        alignment=sheet.alignment,
        skills={name: sheets.skill(tables, who, name) for name in sheet.points},
        spellbook=list(sheet.book),
        prepared=list(who.spells) if is_caster or who.spells else None,
        plan=None if sheet.plan == who.spells else list(sheet.plan),
        usual=None if sheet.usual == sheet.plan else list(sheet.usual),
        prepared_at=sheet.prepared_at,
        spells_owed=sheet.owed,
        lost=dict(sheet.lost),
    )


def faults(rules: RuleSet, tables: Tables, who: Creature) -> Iterator[SheetFault]:
    sheet = sheets.character(who)
    own_class = sheets.class_of(tables, who)
    dice = parse_dice(tables.making.ability_dice)
    lowest = dice.number + dice.bonus
    for name, score in sheet.scores.items():
        if not lowest <= score <= dice.most:
            why = say("paper.score", what=say(f"ability.{name}"), n=score, least=lowest, most=dice.most)
            yield SheetFault("abilities", why)
    if (earned := _level_for(tables, who)) != who.level:
        needed = sheets.xp_for(own_class, who.level)
        yield SheetFault("xp", say("paper.xp", xp=who.xp, earned=earned, level=who.level, needed=needed))
    least = _all_hit_points(tables, who, 0)
    most = _all_hit_points(tables, who, 1)
    if not least <= who.max_hp <= most:
        con = sheet.scores["con"]
        yield SheetFault(
            "hp",
            say(
                "paper.hp",
                n=who.max_hp,
                least=least,
                most=most,
                level=who.level,
                what=own_class.name,
                con=con,
            ),
        )
    if own_class.alignment and sheet.alignment != own_class.alignment:
        yield SheetFault("alignment", say("paper.alignment", what=own_class.name, must=own_class.alignment))
    yield from _skill_faults(tables, who)
    yield from _spell_faults(rules, tables, who)


def _skill_faults(tables: Tables, who: Creature) -> Iterator[SheetFault]:
    points = sheets.character(who).points
    for name, spent in points.items():
        rating = sheets.skill(tables, who, name)
        what = tables.skills.names[name]
        if spent < 0:
            yield SheetFault("skills", say("paper.skill_low", what=what, n=rating, least=rating - spent))
        elif rating > tables.skills.best and name != "sneak_attack":
            yield SheetFault("skills", say("paper.skill_high", what=what, n=rating, most=tables.skills.best))
    if (left := sheets.unspent_skill_points(tables, who)) < 0:
        spent = sum(points.values())
        yield SheetFault("skills", say("paper.skill_points", n=spent, most=spent + left, level=who.level))


def _spell_faults(rules: RuleSet, tables: Tables, who: Creature) -> Iterator[SheetFault]:
    own_class = sheets.class_of(tables, who)
    spells = rules.things.spells
    sheet = sheets.character(who)
    if sheet.book and own_class.magic != "magic-user":
        yield SheetFault("spellbook", say("paper.no_book", what=own_class.name))
    for name in sheet.book:
        if spells[name].school != "magic-user":
            yield SheetFault("spellbook", say("paper.other_school", spell=spells[name].name))
    slots = sheets.spell_slots(tables, who)
    known = spellbooks.known(rules, tables, who, invented=spells)
    own_plan = [] if sheet.plan == who.spells else sheet.plan
    for entry, names in (("prepared", who.spells), ("plan", own_plan)):
        for name in dict.fromkeys(names):
            level = spells[name].level
            room = slots[level - 1] if level <= len(slots) else 0
            count = len(spellbooks.of_level(rules, names, level))
            if count > room:
                yield SheetFault(entry, say("paper.slots", n=count, spell_level=level, most=room))
            elif name not in known:
                yield SheetFault(entry, say("paper.unknown_spell", spell=spells[name].name))


def level_gains(rules: RuleSet, tables: Tables, before: Creature, who: Creature) -> Iterator[Phrase]:
    """What the class's tables give `who` that they did not give the same character `before`."""
    was = sheets.attack_bonus(rules, tables, before)
    if (now := sheets.attack_bonus(rules, tables, who)) != was:
        yield say("level_up.change", what=say("level_up.attack"), was=f"{was:+d}", now=f"{now:+d}")
    old_saves = sheets.saves(tables, before)
    new_saves = sheets.saves(tables, who)
    for name in SAVES:
        if new_saves[name] != old_saves[name]:
            what = say(f"level_up.save.{name}")
            yield say("level_up.change", what=what, was=old_saves[name], now=new_saves[name])
    for name, title in tables.skills.names.items():
        was = sheets.skill(tables, before, name)
        if (now := sheets.skill(tables, who, name)) != was:
            yield say("level_up.change", what=title, was=was, now=now)
    old_slots = sheets.spell_slots(tables, before)
    for level, now in enumerate(sheets.spell_slots(tables, who), 1):
        was = old_slots[level - 1] if level <= len(old_slots) else 0
        if now != was:
            yield say("level_up.change", what=say("level_up.slots", level=level), was=was, now=now)
    highest = spellbooks.highest_spell_level(tables, who)
    if highest > len(old_slots) and sheets.class_of(tables, who).magic == "cleric":
        names = spellbooks.of_level(rules, spellbooks.known(rules, tables, who), highest)
        yield say("level_up.prayers", spells=listed(rules.things.spells[name].name for name in names))


def still_to_choose(tables: Tables, who: Creature) -> Iterator[Phrase]:
    if (points := sheets.unspent_skill_points(tables, who)) > 0:
        yield say("level_up.skill_points", n=points)
    if owed := sheets.character(who).owed:
        yield say("level_up.spells_owed", n=owed)
