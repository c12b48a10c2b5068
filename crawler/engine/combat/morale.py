"""Morale: when a band loses heart, and runs or surrenders. Each rule set has its own roll."""

from crawler.core.geometry import distance
from crawler.core.phrase import say
from crawler.engine.creatures import death
from crawler.engine.creatures.departures import Leaving
from crawler.engine.model.band import Band, BandMemory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import FEARLESS, Creature
from crawler.engine.monsters import monsters

_OCCASIONS = {
    BandMemory.MORALE_AT_LEADERS_FALL: "leader",
    BandMemory.MORALE_AT_HALF_STRENGTH: "half",
    BandMemory.MORALE_AT_FIRST_LOSS: "loss",
}
"""What the log calls each setback, the gravest first."""


def check_bands(ctx: Context, bands: list[Band]) -> None:
    """Rules `fight.morale` and `d12.morale`: each setback brings one roll, and several at once only one."""
    _rout_the_leaderless(ctx, bands)
    with ctx.unchanging():
        setbacks = [_new_setbacks(ctx, band) for band in bands]
    for band, suffered in zip(bands, setbacks, strict=True):
        for setback in suffered:
            band.remember(setback)
        if suffered:
            check_morale(ctx, band, _OCCASIONS[suffered[0]])


def _new_setbacks(ctx: Context, band: Band) -> list[BandMemory]:
    """The setbacks that the band has not yet rolled for, the gravest first."""
    standing = [monster for monster in ctx.members(band) if not monster.conditions or ctx.is_able(monster)]
    if not standing:
        return []
    suffered = []
    if band.leader and all(monster.id != band.leader for monster in standing):
        suffered.append(BandMemory.MORALE_AT_LEADERS_FALL)
    if _is_at_half_strength(band, standing):
        suffered.append(BandMemory.MORALE_AT_HALF_STRENGTH)
    if len(standing) < band.size:
        suffered.append(BandMemory.MORALE_AT_FIRST_LOSS)
    return [setback for setback in suffered if not band.remembers(setback)]


def _is_at_half_strength(band: Band, standing: list[Creature]) -> bool:
    """A lone monster goes by its hit points, but no first wound counts, however deep."""
    if band.size == 1:
        return band.remembers(BandMemory.STRUCK_AGAIN) and standing[0].hp * 2 <= standing[0].max_hp
    return len(standing) * 2 <= band.size


def take_heart(ctx: Context, band: Band) -> None:
    """A band that has been left in peace counts itself afresh, and its old setbacks are behind it."""
    members = ctx.members(band)
    band.size = len(members)
    if all(monster.id != band.leader for monster in members):
        band.leader = 0
    for memory in (*_OCCASIONS, BandMemory.STRUCK, BandMemory.STRUCK_AGAIN):
        band.forget(memory)


def morale_of(ctx: Context, band: Band) -> int | None:
    """The morale of the band's boldest member, or None if nothing can break them."""
    kinds = [ctx.species(monster) for monster in ctx.members(band) if ctx.is_able(monster)]
    morale = max((kind.morale for kind in kinds), default=FEARLESS)
    return None if morale >= FEARLESS or all("mindless" in kind.behaviour for kind in kinds) else morale


def check_morale(ctx: Context, band: Band, occasion: str) -> None:
    """Roll the band's morale, and rout it on a failure. `occasion` is what the log gives as the cause."""
    morale = morale_of(ctx, band)
    if morale is None:
        return
    roll = ctx.roll(ctx.rules.nerve(ctx, morale))
    when = say(f"morale.{occasion}")
    if roll.passed:
        ctx.emit("fight.morale_holds", rolls=[roll], tone="quiet", when=when)
    else:
        ctx.emit("fight.morale_breaks", rolls=[roll], tone="good", when=when)
        rout(ctx, band)


def _rout_the_leaderless(ctx: Context, bands: list[Band]) -> None:
    """Rout each band whose last leader has fallen, with no roll and however fearless it was."""
    for band in bands:
        if not band.remembers(BandMemory.LEADER_SLAIN):
            continue
        rest = [monster for monster in ctx.members(band) if ctx.is_able(monster)]
        if rest and not any("leader" in ctx.species(monster).quirks for monster in rest):
            ctx.emit("nature.leaderless", rule="monster.leaders", tone="good")
            rout(ctx, band)


def rout(ctx: Context, band: Band) -> None:
    """The band gives up. Those who can speak and are within a sword's reach surrender, and the rest run."""
    standing = [monster for monster in ctx.members(band) if ctx.is_able(monster)]
    cornered = [one for one in standing if any(distance(one.at, who.at) <= 1 for who in ctx.walkers)]
    accept_surrender(ctx, [monster for monster in cornered if ctx.species(monster).speaks])
    running = [monster for monster in standing if ctx.find(monster.id)]
    if running:
        who = monsters.head_count(ctx, running)
        ctx.emit("fight.run", rule="fight.morale", tone="good", who=who, n=len(running))
        _remove_beaten(ctx, running, Leaving.RUNNING)


def accept_surrender(ctx: Context, yielding: list[Creature]) -> None:
    """They drop all that they carry, and leave play."""
    if not yielding:
        return
    who = monsters.head_count(ctx, yielding)
    ctx.emit("fight.yield", rule="fight.morale", tone="good", who=who, n=len(yielding))
    _remove_beaten(ctx, yielding, Leaving.EMPTY_HANDED)


def _remove_beaten(ctx: Context, beaten: list[Creature], how: Leaving) -> None:
    """Credit their experience and take them out of play."""
    for monster in beaten:
        death.defeat(ctx, monster)
    monsters.dismiss(ctx, beaten, how)
