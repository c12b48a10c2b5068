"""Hit dice, experience and levels."""

from crawler.core.phrase import say
from crawler.core.rolls import Check, amount, terms
from crawler.engine.creatures import damage
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import wounds
from crawler.rules.lotfp.tables import Tables, tables_of


def hit_die(tables: Tables, who: Creature, level: int) -> Check:
    """The roll for the hit points that a level brings. Past the last hit die it is a fixed number."""
    calling, con = sheets.class_of(tables, who), terms(con=sheets.modifier(tables, who, "con"))
    label = say("roll.hit_points")
    if level > tables.making.dice_levels:
        return amount("xp.level", label, calling.flat_hp, con if calling.con_after_dice else ())
    if level == 1:
        return amount("make.hit-points", label, f"d{calling.first_die}", con)
    return amount("xp.level", label, f"d{calling.die}", con)


def least_gain(tables: Tables, who: Creature, level: int) -> int:
    return sheets.class_of(tables, who).least_hp if level == 1 else 1


def award(ctx: Context, who: Creature, xp: int) -> None:
    tables = tables_of(ctx)
    calling = sheets.class_of(tables, who)
    who.xp += xp
    if who.level >= tables.making.top_level or who.xp < sheets.xp_for(calling, who.level + 1):
        return
    who.level += 1
    roll = ctx.roll(hit_die(tables, who, who.level), by=who)
    gain = max(roll.total, least_gain(tables, who, who.level))
    who.hp, who.max_hp = who.hp + gain, who.max_hp + gain
    ctx.emit("xp.level", "xp.level", [roll], "good", who=who.name, level=who.level, n=gain)
    if calling.magic == "magic-user":
        sheets.character(who).owed += 1
        ctx.emit("magic.owed", "magic.level-spell", tone="good", who=who.name)
    if (wasted := who.xp - (sheets.xp_for(calling, who.level + 1) - 1)) > 0:
        who.xp -= wasted
        ctx.emit("xp.wasted", "xp.level", who=who.name, n=wasted)
    if who.level < tables.making.top_level:
        ctx.emit("xp.next", calling.rule, tone="quiet", who=who.name, n=sheets.xp_for(calling, who.level + 1))
    if who.hp > 0:
        damage.cure(ctx, who, wounds.UNCONSCIOUS, "harm.damage")
