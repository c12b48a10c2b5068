"""Morale and pursuit: when monsters lose heart, and who catches whom."""

from crawler.core.phrase import say
from crawler.core.rolls import Check, amount, terms
from crawler.engine.combat import fights, morale
from crawler.engine.creatures import traits
from crawler.engine.model.band import BandMemory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Load
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import tables_of


def morale_roll(morale: int) -> Check:
    """Rule `fight.morale`: they hold on 2d6 at or under their morale."""
    return Check(
        "fight.morale", say("roll.morale"), sides=6, number=2, goal="at_most", target=terms(morale=morale)
    )


def check_bands(ctx: Context) -> None:
    """Rule `fight.morale`: a band rolls when first struck, and again at half strength.

    The first is skipped if it outnumbers the party, or if both come at once.
    """
    morale.rout_the_leaderless(ctx, fights.bands_in_fight(ctx))
    bands = fights.bands_in_fight(ctx)
    with ctx.unchanging():
        halved = {band.id for band in bands if morale.is_at_half_strength(ctx, band)}
    for band in bands:
        newly_struck = band.remembers(BandMemory.STRUCK) and not band.remembers(
            BandMemory.MORALE_AT_FIRST_BLOW
        )
        newly_halved = band.id in halved and not band.remembers(BandMemory.MORALE_AT_HALF_STRENGTH)
        if newly_struck:
            band.remember(BandMemory.MORALE_AT_FIRST_BLOW)
        if newly_halved:
            band.remember(BandMemory.MORALE_AT_HALF_STRENGTH)
        if not newly_struck and not newly_halved:
            continue
        able = [who for who in ctx.members(band) if ctx.is_able(who)]
        if not able:
            continue
        if newly_halved:
            morale.check_morale(ctx, band, "half")
        elif len(able) <= len(ctx.walkers):
            morale.check_morale(ctx, band, "contact")


def pursuit_roll(ctx: Context, who: Creature, load: Load | None) -> Check:
    """Rule `fight.pursuit`: a d20, plus one for each so many feet of running speed. Monsters have no load."""
    combat = tables_of(ctx).combat
    speed = load.combat if load else traits.speed(ctx.things, who, sheets.monster(who).speed)
    running_speed = speed * combat.run_times
    return amount("fight.pursuit", ctx.name(who), "d20", terms(speed=running_speed // combat.pursuit_feet))
