"""Spellbooks: the spells that a caster knows, and what preparing would give them."""

from collections import Counter
from collections.abc import Collection

from crawler.core.dice import Streams
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.items import encumbrance
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import Tables, tables_of


def known(rules: RuleSet, tables: Tables, who: Creature, invented: Collection[str] = ()) -> list[str]:
    """What they could prepare, given the slots: a cleric's whole list, or a magic-user's book."""
    school, spells = sheets.class_of(tables, who).magic, rules.things.spells
    if school == "cleric":
        names = [
            name
            for name, spell in spells.items()
            if spell.school == school and (not spell.unlisted or name in invented)
        ]
    else:
        names = sheets.character(who).book
    return sorted(names, key=lambda name: (spells[name].level, spells[name].name))


def castable(ctx: Context, who: Creature) -> list[str]:
    tables = tables_of(ctx)
    highest = len(sheets.spell_slots(tables, who))
    return [
        name
        for name in known(ctx.rules, tables, who, ctx.state.town.invented)
        if ctx.things.spells[name].level <= highest
    ]


def unlearned(rules: RuleSet, book: Collection[str], level: int) -> list[str]:
    spells = rules.things.spells.items()
    return [
        name
        for name, spell in spells
        if (spell.school, spell.level, spell.unlisted) == ("magic-user", level, False) and name not in book
    ]


def first_book(rules: RuleSet, tables: Tables, dice: Streams, who: Creature) -> list[str]:
    """Someone made above first level has also had a spell for each, the highest that they could."""
    calling = sheets.class_of(tables, who)
    if calling.magic != "magic-user":
        return []
    book = [tables.spellcraft.first_spell]
    for level in [1] * calling.first_spells + [
        len(row) for row in tables.slots[calling.magic][1 : who.level]
    ]:
        if choices := unlearned(rules, book, level) or unlearned(rules, book, 1):
            book.append(choices[dice.die(len(choices), "spells", "magic.first-spells") - 1])
    return book


def _filled(
    rules: RuleSet, tables: Tables, who: Creature, chosen: list[str], choices: list[str]
) -> list[str]:
    """The chosen spells, and in each slot left over the favourite that is least there already."""
    favourites, plan = tables.spellcraft.favourites, list(chosen)

    def rank(name: str) -> tuple[bool, int, int]:
        return name not in favourites, plan.count(name), favourites.index(name) if name in favourites else 0

    for level, slots in enumerate(sheets.spell_slots(tables, who), 1):
        options = [name for name in choices if rules.things.spells[name].level == level]
        while options and sum(rules.things.spells[name].level == level for name in plan) < slots:
            plan.append(min(options, key=rank))
    return plan


def begin_with(rules: RuleSet, tables: Tables, who: Creature, book: list[str]) -> None:
    sheet = sheets.character(who)
    sheet.book = list(book)
    sheet.plan = _filled(rules, tables, who, [], known(rules, tables, who))
    who.spells, sheet.usual = list(sheet.plan), list(sheet.plan)


def party_casters(ctx: Context) -> list[Creature]:
    return [who for who in ctx.walkers if sheets.spell_slots(tables_of(ctx), who)]


def outcome(ctx: Context, who: Creature) -> list[str]:
    """What they would have after preparing. A magic-user cannot be rid of what is still uncast."""
    tables, spells = tables_of(ctx), ctx.things.spells
    kept = list(who.spells) if sheets.class_of(tables, who).magic == "magic-user" else []
    slots = sheets.spell_slots(tables, who)
    for name in (Counter(sheets.character(who).plan) - Counter(kept)).elements():
        if sum(spells[other].level == spells[name].level for other in kept) < slots[spells[name].level - 1]:
            kept.append(name)
    return _filled(ctx.rules, tables, who, kept, castable(ctx, who))


def warnings(ctx: Context) -> list[str | Phrase]:
    casters = party_casters(ctx)
    unready = listed(who.name for who in casters if Counter(outcome(ctx, who)) - Counter(who.spells))
    laden = [
        say("detail.stops_magic", who=who.name)
        for who in casters
        if encumbrance.load_of(ctx, who).stops_magic
    ]
    return [*[say("detail.unprepared", who=unready)] * bool(unready), *laden]
