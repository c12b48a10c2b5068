"""Spellbooks: the spells that a caster knows, and what preparing would give them."""

from collections import Counter
from collections.abc import Collection

from crawler.core.dice import Streams
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.items import encumbrance, identification, inventory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import RuleSet
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import Tables, tables_of


def known(rules: RuleSet, tables: Tables, who: Creature, invented: Collection[str] = ()) -> list[str]:
    """Rule `magic.prepare`: a cleric picks from the whole list, and a magic-user from their book."""
    spells = rules.things.spells
    if sheets.class_of(tables, who).magic == "cleric":
        names = [
            name
            for name, spell in spells.items()
            if spell.school == "cleric" and (not spell.unlisted or name in invented)
        ]
    else:
        names = sheets.character(who).book
    return sorted(names, key=lambda name: (spells[name].level, spells[name].name))


def highest_spell_level(tables: Tables, who: Creature) -> int:
    return len(sheets.spell_slots(tables, who))


def castable(ctx: Context, who: Creature) -> list[str]:
    """The spells that they know, and have a slot high enough for."""
    tables = tables_of(ctx)
    highest = highest_spell_level(tables, who)
    names = known(ctx.rules, tables, who, ctx.state.town.invented)
    return [name for name in names if ctx.things.spells[name].level <= highest]


def unlearned(rules: RuleSet, book: Collection[str], level: int) -> list[str]:
    """The listed magic-user spells of this level that are not in the book."""
    return [
        name
        for name, spell in rules.things.spells.items()
        if spell.school == "magic-user" and spell.level == level and not spell.unlisted and name not in book
    ]


def first_book(rules: RuleSet, tables: Tables, dice: Streams, who: Creature) -> list[str]:
    """Rule `magic.first-spells`: Read Magic, and the class's number of random first-level spells.

    Someone made above first level has also had a spell for each later level, the highest that they could.
    """
    character_class = sheets.class_of(tables, who)
    if character_class.magic != "magic-user":
        return []
    spell_levels = [1] * character_class.first_spells
    for slots in tables.slots["magic-user"][1 : who.level]:
        spell_levels.append(len(slots))
    book = [tables.spellcraft.first_spell]
    for level in spell_levels:
        if choices := unlearned(rules, book, level) or unlearned(rules, book, 1):
            book.append(choices[dice.die(len(choices), "spells", "magic.first-spells") - 1])
    return book


def ready_made_book(rules: RuleSet, tables: Tables, who: Creature, first_spells: list[str]) -> list[str]:
    """A book with a spell more for each later level: the highest that they could learn, favourites first."""
    book = list(first_spells)
    if sheets.class_of(tables, who).magic != "magic-user":
        return book
    for slots in tables.slots["magic-user"][1 : who.level]:
        choices = unlearned(rules, book, len(slots))
        favourites = [name for name in tables.spellcraft.favourites if name in choices]
        book += (favourites or choices)[:1]
    return book


def of_level(rules: RuleSet, names: list[str], level: int) -> list[str]:
    return [name for name in names if rules.things.spells[name].level == level]


def _fill_empty_slots(
    rules: RuleSet, tables: Tables, who: Creature, chosen: list[str], choices: list[str]
) -> list[str]:
    """The chosen spells, and in each slot left over the favourite that is least there already."""
    favourites = tables.spellcraft.favourites
    filled = list(chosen)

    def rank(name: str) -> tuple[bool, int, int]:
        """Lower is better."""
        place = favourites.index(name) if name in favourites else 0
        return name not in favourites, filled.count(name), place

    for level, slots in enumerate(sheets.spell_slots(tables, who), start=1):
        candidates = of_level(rules, choices, level)
        while candidates and len(of_level(rules, filled, level)) < slots:
            filled.append(min(candidates, key=rank))
    return filled


def begin_with(rules: RuleSet, tables: Tables, who: Creature, book: list[str]) -> None:
    """Gives a new character their book, with a sensible choice of spells already prepared."""
    sheet = sheets.character(who)
    sheet.book = list(book)
    sheet.plan = _fill_empty_slots(rules, tables, who, [], known(rules, tables, who))
    sheet.usual = list(sheet.plan)
    who.spells = list(sheet.plan)


def party_casters(ctx: Context) -> list[Creature]:
    return [who for who in ctx.walkers if sheets.spell_slots(tables_of(ctx), who)]


def after_preparing(ctx: Context, who: Creature) -> list[str]:
    """Rule `magic.prepare`: the spells that they would have. A magic-user frees a slot only by casting."""
    tables = tables_of(ctx)
    slots = sheets.spell_slots(tables, who)
    spells = list(who.spells) if sheets.class_of(tables, who).magic == "magic-user" else []
    still_wanted = Counter(sheets.character(who).plan) - Counter(spells)
    for name in still_wanted.elements():
        level = ctx.things.spells[name].level
        if len(of_level(ctx.rules, spells, level)) < slots[level - 1]:
            spells.append(name)
    return _fill_empty_slots(ctx.rules, tables, who, spells, castable(ctx, who))


def gained_by_preparing(ctx: Context, who: Creature) -> list[str]:
    return list((Counter(after_preparing(ctx, who)) - Counter(who.spells)).elements())


def lacks_a_book(ctx: Context, who: Creature) -> bool:
    """Whether they prepare from a spellbook, and the company carries none that they can study."""
    if sheets.class_of(tables_of(ctx), who).magic != "magic-user":
        return False
    own_spells = set(sheets.character(who).book)
    for _, item in inventory.carried(ctx.company):
        if identification.is_own_book(ctx, item):
            return False
        # Someone brought back from death finds their own book filled in as a dead caster's.
        is_book = identification.form_of(ctx, item) == "book"
        if is_book and item.charm and item.charm.known and own_spells >= set(item.charm.spells):
            return False
    return True


def warnings(ctx: Context) -> list[str | Phrase]:
    """For a party that is leaving town: who has slots unfilled or no book, or is too laden to cast."""
    casters = party_casters(ctx)
    found: list[str | Phrase] = []
    able = [who for who in casters if not lacks_a_book(ctx, who)]
    if unprepared := listed(who.name for who in able if gained_by_preparing(ctx, who)):
        found.append(say("detail.unprepared", who=unprepared))
    for who in casters:
        if who not in able:
            found.append(say("detail.no_book", who=who.name))
        if encumbrance.load_of(ctx, who).stops_magic:
            found.append(say("detail.stops_magic", who=who.name))
    return found
