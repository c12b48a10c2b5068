"""The ladder of attitudes from hostile to helpful, who speaks for a band, and telling where it stands."""

from crawler.core.rolls import Roll
from crawler.engine.model.band import Attitude, Band
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import Tone
from crawler.engine.monsters import monsters

LADDER: tuple[Attitude, ...] = ("hostile", "unfriendly", "indifferent", "talkative", "helpful")


def spokesman(ctx: Context, band: Band) -> Creature:
    return max(ctx.members(band), key=lambda monster: bool(ctx.species(monster).speaks))


def report(ctx: Context, band: Band, key: str, *rolls: Roll) -> None:
    tones: dict[Attitude, Tone] = {"hostile": "danger", "unfriendly": "warning"}
    tone = tones.get(band.attitude, "good")
    ctx.emit(key, "meet.reaction", rolls, tone, attitude=monsters.mood(ctx, band))
