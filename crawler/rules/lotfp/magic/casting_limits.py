"""What a caster's hands, load and wounds must allow."""

from crawler.engine.items import encumbrance, identification, inventory
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import Tables, tables_of


def check_can_cast(ctx: Context, who: Creature) -> None:
    """Rules `magic.load`, `magic.round` and `magic.hands`. Raises `Refused` if one forbids casting."""
    if encumbrance.load_of(ctx, who).stops_magic:
        raise Refused("too_laden_to_cast", who=who.name)
    if is_cleric(ctx, who) and not inventory.find_tool(ctx, "symbol", among=[who]):
        raise Refused("no_symbol", who=who.name)
    fight = ctx.state.fight
    if not fight:
        # There is time to put things down and take them up again.
        return
    state = sheets.round_state(who)
    if who.id in fight.hurt:
        raise Refused("hurt_this_round", who=who.name)
    if state.moved or state.fumbled:
        raise Refused("casting_takes_round")
    if symbol_to_take(ctx, who):
        raise Refused("symbol_not_held", who=who.name)
    if items_in_the_way(ctx, who):
        raise Refused("hands_full", who=who.name)


def is_cleric(ctx: Context, who: Creature) -> bool:
    return sheets.class_of(tables_of(ctx), who).magic == "cleric"


def symbol_to_take(ctx: Context, who: Creature) -> Item | None:
    """Rule `magic.hands`: the holy symbol that a cleric has on them, unless one is in hand already."""
    symbols = [item for item in who.items if "symbol" in ctx.kind_of(item).tools]
    if not symbols or not is_cleric(ctx, who) or any(item.slot == "hands" for item in symbols):
        return None
    return symbols[0]


def items_in_the_way(ctx: Context, who: Creature) -> list[Item]:
    """Rule `magic.hands`: what has to leave their hands before they can cast. A staff or scroll may stay."""
    if is_cleric(ctx, who):
        symbol = symbol_to_take(ctx, who)
        return inventory.in_the_way(ctx.rules, who, ctx.kind_of(symbol)) if symbol else []
    tables = tables_of(ctx)
    held = [
        item
        for item in inventory.held(who)
        if ctx.kind_of(item).weapon != tables.spellcraft.staff
        and identification.form_of(ctx, item) != "scroll"
    ]
    held.sort(key=lambda item: inventory.keeping_order(ctx.rules, item))
    free_hands = inventory.HANDS - sum(ctx.rules.hands_needed(who, ctx.kind_of(item)) for item in held)
    in_the_way = []
    for item in held:
        if free_hands >= sheets.class_of(tables, who).casting_hands:
            break
        in_the_way.append(item)
        free_hands += ctx.rules.hands_needed(who, ctx.kind_of(item))
    return in_the_way


def hands_to_keep_free(tables: Tables, who: Creature) -> int:
    """An elf with nothing but Read Magic has no need of a free hand in a fight."""
    character_class = sheets.class_of(tables, who)
    has_nothing_to_cast = all(spell == tables.spellcraft.first_spell for spell in who.spells)
    if character_class.warrior and has_nothing_to_cast:
        return 0
    return character_class.casting_hands
