"""Scrolls, potions, wands and books: what each holds, and how that comes to be known."""

from msgspec.structs import replace

from crawler.content.spells import SpellKind
from crawler.engine.items import inventory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item, ItemMagic
from crawler.engine.party import languages


def form_of(ctx: Context, item: Item) -> str:
    """One of "scroll", "potion", "wand", "staff", "book" and "relic", or "" if it holds no magic."""
    kind = ctx.kind_of(item)
    if not item.charm:
        return ""
    if kind.magic:
        return kind.magic.form
    return "relic" if kind.relic else ""


def is_script(ctx: Context, item: Item) -> bool:
    """Whether it is a scroll or a book with spells in it."""
    return form_of(ctx, item) in ("scroll", "book")


def is_arcane_script(ctx: Context, item: Item) -> bool:
    spells = item.charm.spells if item.charm and is_script(ctx, item) else []
    return any(ctx.things.spells[name].school == "magic-user" for name in spells)


def language_of(ctx: Context, item: Item) -> str:
    magic = ctx.kind_of(item).magic
    return magic.language if magic else ""


def identify(ctx: Context, item: Item) -> None:
    if item.charm and not item.charm.known:
        item.charm.known = True
        what = inventory.name_of(ctx, item)
        ctx.emit("magic.identified", rule="magic.items", tone="good", item=ctx.kind_of(item).name, what=what)
        if relic := ctx.kind_of(item).relic:
            ctx.emit("prose", rule="relic.knowing", tone="prose", text=relic.text)


def decipher(ctx: Context, who: Creature, item: Item) -> None:
    """Rule `magic.scroll`: this reader has deciphered the script, and can use it from now on."""
    assert item.charm
    item.charm.known = True
    item.charm.readers.append(who.id)
    ctx.emit(
        "magic.made_out", rule="magic.scroll", tone="good", who=who.name, what=inventory.name_of(ctx, item)
    )


def can_read(ctx: Context, who: Creature, item: Item, spell: SpellKind) -> bool:
    """A magic-user's script has to be made out by each reader. A cleric's needs only its language."""
    if not item.charm or not item.charm.known:
        return False
    if not spell.school or who.id in item.charm.readers:
        return True
    return spell.school == "cleric" and who in languages.readers(ctx, language_of(ctx, item))


def spend_charge(ctx: Context, owner: Creature, item: Item, spell: str) -> None:
    """Spend a charge, or a scroll's spell. An emptied item is gone, but for staves and lasting relics."""
    assert item.charm
    if relic := ctx.kind_of(item).relic:
        if not relic.charges:
            return
        item.charm.charges -= 1
        if relic.daily or relic.works != "used":
            return
    elif form_of(ctx, item) == "scroll":
        item.charm.spells.remove(spell)
    else:
        item.charm.charges -= 1
        if form_of(ctx, item) == "staff":
            return
    if not item.charm.spells or item.charm.charges <= 0:
        inventory.remove(ctx, owner.items, item)


def fill_own_spellbook(ctx: Context, who: Creature) -> None:
    """Put the spells that a dead caster knew into their own spellbook, for another to copy."""
    repertoire = ctx.rules.repertoire(ctx, who) if who.is_hero else None
    book = next((item for item in who.items if is_own_book(ctx, item)), None)
    if book and repertoire and "magic-user" in ctx.rules.schools(who) and repertoire.known:
        book = inventory.remove(ctx, who.items, book, 1)
        inventory.add(who.items, replace(book, charm=ItemMagic(list(repertoire.known), known=True)))


def is_own_book(ctx: Context, item: Item) -> bool:
    """Whether it is a caster's own spellbook, and not one found with another's spells in it."""
    magic = ctx.kind_of(item).magic
    return bool(magic and magic.form == "book" and not item.charm)
