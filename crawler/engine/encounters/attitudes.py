"""The ladder of attitudes from hostile to helpful, and who speaks for a band."""

from crawler.core.rolls import Roll
from crawler.engine.model.band import Attitude, Band
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import Tone
from crawler.engine.monsters import monsters

LADDER: tuple[Attitude, ...] = ("hostile", "unfriendly", "indifferent", "talkative", "helpful")


def shifted(attitude: Attitude, steps: int) -> Attitude:
    """The attitude so many steps friendlier, or with negative steps less friendly, within the ladder."""
    rung = LADDER.index(attitude) + steps
    return LADDER[max(0, min(len(LADDER) - 1, rung))]


def spokesman(ctx: Context, band: Band) -> Creature:
    """The first member that can speak, or else the first of all."""
    return max(ctx.members(band), key=lambda monster: bool(ctx.species(monster).speaks))


def report(ctx: Context, band: Band, key: str, *rolls: Roll) -> None:
    """Log the band's attitude, in a tone that suits it."""
    tones: dict[Attitude, Tone] = {"hostile": "danger", "unfriendly": "warning"}
    tone = tones.get(band.attitude, "good")
    ctx.emit(key, rule="meet.reaction", rolls=rolls, tone=tone, attitude=monsters.attitude_word(ctx, band))
