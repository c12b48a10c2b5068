"""Being on fire."""

from crawler.core.phrase import say
from crawler.core.rolls import amount
from crawler.engine.combat import fights
from crawler.engine.creatures import damage
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters
from crawler.rules.lotfp.characters import checks, sheets
from crawler.rules.lotfp.tables import tables_of

SMOULDERING, ABLAZE = 1, 2


def catch_fire(ctx: Context, who: Creature) -> None:
    standing = sheets.standing(who)
    if not standing.burning:
        standing.burning, standing.caught_fire = SMOULDERING, True
        ctx.emit("fight.alight", "fight.oil", who=monsters.known_as(ctx, who))


def burn(ctx: Context) -> None:
    """Oil that caught burns again at the next round's end. The top face twice sets its victim ablaze."""
    tables = tables_of(ctx)
    for who in (*ctx.state.party, *fights.foes(ctx)):
        standing = sheets.standing(who)
        if not standing.burning or who.death:
            continue
        if standing.caught_fire:
            standing.caught_fire = False
            continue
        ablaze = standing.burning == ABLAZE
        roll = ctx.roll(
            amount(
                "fight.oil",
                say("roll.damage"),
                tables.combat.ablaze if ablaze else tables.weapons["oil"].damage,
            )
        )
        rolls = [roll, ctx.roll(checks.saving_throw(ctx, who, "breath", []))] if ablaze else [roll]
        keeps_burning = not rolls[1].passed if ablaze else roll.total == roll.check.sides
        standing.burning = ABLAZE * keeps_burning
        key = "fight.ablaze" if keeps_burning else "fight.burns"
        ctx.emit(
            key,
            "fight.oil",
            rolls,
            "danger" if who.is_hero else "plain",
            who=monsters.known_as(ctx, who),
            n=roll.total,
        )
        damage.wound(ctx, who, roll.total, say("name.burning_oil"))
