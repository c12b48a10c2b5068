"""Hit dice, experience and levels."""

from crawler.core.phrase import say
from crawler.core.rolls import Check, amount, terms
from crawler.engine.creatures import conditions
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import wounds
from crawler.rules.lotfp.tables import Tables, tables_of


def hit_die(tables: Tables, who: Creature, level: int) -> Check:
    """Rules `make.hit-points` and `xp.level`: the roll for the hit points that a level brings.

    It is the class's die plus the CON modifier. Past the last hit die it is a fixed number.
    """
    character_class = sheets.class_of(tables, who)
    con = terms(con=sheets.modifier(tables, who, "con"))
    label = say("roll.hit_points")
    if level > tables.making.dice_levels:
        return amount(
            "xp.level", label, character_class.flat_hp, con if character_class.con_after_dice else ()
        )
    if level == 1:
        return amount("make.hit-points", label, f"d{character_class.first_die}", con)
    return amount("xp.level", label, f"d{character_class.die}", con)


def least_hit_points(tables: Tables, who: Creature, level: int) -> int:
    """Rule `make.hit-points`: first level brings at least the class's minimum, and any other at least 1."""
    return sheets.class_of(tables, who).least_hp if level == 1 else 1


def award_xp(ctx: Context, who: Creature, xp: int) -> None:
    """Rule `xp.level`: at most one level is gained, and experience beyond the top of it is lost."""
    tables = tables_of(ctx)
    character_class = sheets.class_of(tables, who)
    who.xp += xp
    if who.level >= tables.making.top_level or who.xp < sheets.xp_for(character_class, who.level + 1):
        return
    _gain_level(ctx, who)
    next_level_xp = sheets.xp_for(character_class, who.level + 1)
    if who.xp >= next_level_xp:
        wasted = who.xp - (next_level_xp - 1)
        who.xp -= wasted
        ctx.emit("xp.wasted", rule="xp.level", who=who.name, n=wasted)
    if who.level < tables.making.top_level:
        ctx.emit("xp.next", rule=character_class.rule, tone="quiet", who=who.name, n=next_level_xp)
    if who.hp > 0:
        conditions.cure(ctx, who, wounds.UNCONSCIOUS, "harm.damage")


def _gain_level(ctx: Context, who: Creature) -> None:
    """New hit points add to current and maximum alike. Rule `magic.level-spell` owes a spell too."""
    tables = tables_of(ctx)
    who.level += 1
    roll = ctx.roll(hit_die(tables, who, who.level), by=who)
    gain = max(roll.total, least_hit_points(tables, who, who.level))
    who.hp += gain
    who.max_hp += gain
    ctx.emit(
        "xp.level",
        event_type=EventType.LEVEL_GAINED,
        rule="xp.level",
        rolls=[roll],
        tone="good",
        who=who.name,
        level=who.level,
        n=gain,
    )
    if sheets.class_of(tables, who).magic == "magic-user":
        sheets.character(who).owed += 1
        ctx.emit("magic.owed", rule="magic.level-spell", tone="good", who=who.name)
