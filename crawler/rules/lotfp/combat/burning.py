"""Rule `fight.oil`: being on fire."""

from crawler.core.phrase import say
from crawler.core.rolls import amount
from crawler.engine.combat import fights
from crawler.engine.creatures import damage
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters
from crawler.rules.lotfp.characters import checks, sheets
from crawler.rules.lotfp.tables import tables_of

SMOULDERING = 1
"""The oil does its damage once more."""
ABLAZE = 2
"""They burn every round until they save."""


def catch_fire(ctx: Context, who: Creature) -> None:
    state = sheets.round_state(who)
    if not state.burning:
        state.burning = SMOULDERING
        state.caught_fire = True
        ctx.emit("fight.alight", rule="fight.oil", who=monsters.known_as(ctx, who))


def burn_at_round_end(ctx: Context) -> None:
    """Burns everyone who has been on fire since an earlier round."""
    for who in (*ctx.state.party, *fights.foes(ctx)):
        state = sheets.round_state(who)
        if not state.burning or who.death:
            continue
        if state.caught_fire:
            state.caught_fire = False
        else:
            _burn(ctx, who)


def _burn(ctx: Context, who: Creature) -> None:
    """The oil's top face a second time sets its victim ablaze, which only a save against Breath ends."""
    tables = tables_of(ctx)
    state = sheets.round_state(who)
    ablaze = state.burning == ABLAZE
    dice = tables.combat.ablaze if ablaze else tables.weapons["oil"].damage
    damage_roll = ctx.roll(amount("fight.oil", say("roll.damage"), dice), purpose="damage")
    rolls = [damage_roll]
    if ablaze:
        save = ctx.roll(checks.saving_throw(ctx, who, "breath"))
        rolls.append(save)
        keeps_burning = not save.passed
    else:
        keeps_burning = damage_roll.total == damage_roll.check.sides
    state.burning = ABLAZE if keeps_burning else 0
    ctx.emit(
        "fight.ablaze" if keeps_burning else "fight.burns",
        rule="fight.oil",
        rolls=rolls,
        tone="danger" if who.is_hero else "plain",
        who=monsters.known_as(ctx, who),
        n=damage_roll.total,
    )
    damage.wound(ctx, who, damage_roll.total, say("name.burning_oil"))
