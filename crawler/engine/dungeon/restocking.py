"""What a level gets up to while the party is away."""

from crawler.content.effects import lots
from crawler.core.clock import DAY, span
from crawler.core.phrase import say
from crawler.core.rolls import Check, terms
from crawler.engine.model.context import Context
from crawler.engine.monsters import monsters


def catch_up(ctx: Context) -> None:
    """Survivors mend and forget the chase. Each emptied lair may be taken by the level's wanderers."""
    here, life = ctx.here, ctx.tuning.town
    away = ctx.state.clock - here.left if here.left else 0
    if away < DAY:
        return
    for monster in ctx.monsters:
        monster.hp, monster.spells = monster.max_hp, list(ctx.species(monster).spells)
    for band in monsters.bands_here(ctx):
        band.heading, band.stride, band.size = None, 0, len(ctx.members(band))
    wandering = ctx.site.level.wandering
    if not wandering or not wandering.table or ctx.state.options["wandering"] == "off":
        return
    held = {
        band.post
        for band in ctx.state.bands
        if any(m.band == band.id and m.site == ctx.state.site for m in ctx.state.monsters)
    }
    check = Check(
        "town.restock", say("roll.restock"), 6, goal="at_most", target=terms(chance=life.restock_chance)
    )
    for lair in [at for at in ctx.site.lairs if ctx.was_done(at, "lair") and at not in held]:
        for _ in range(away // (life.restock_days * DAY)):
            roll = ctx.roll(check, "monsters")
            ctx.emit("home.restock_rolled", rolls=[roll], tone="quiet", secret=True)
            if roll.passed:
                table = lots(wandering.table)
                here.settlers[lair] = table[ctx.state.dice.die(len(table), "monsters") - 1]
                here.done[lair].remove("lair")
                break
    if away >= life.restock_days * DAY:
        ctx.emit("home.long_away", "town.restock", tone="quiet", time=span(away))
