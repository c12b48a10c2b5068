"""The ground round a foe that the party knows to be dangerous: a burst, or a blow that has been warned of."""

from typing import NamedTuple

from crawler.core.geometry import Pos, feet
from crawler.engine.combat import fights, foe_choice
from crawler.engine.model.context import Context, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import lore


class DangerZone(NamedTuple):
    foe: Creature
    feet: int
    is_imminent: bool
    """It will fall as this round ends. Otherwise it is a burst, which waits for the foe's death."""

    def covers(self, at: Pos) -> bool:
        return feet(at, self.foe.at) <= self.feet


@cached_query
def known(ctx: Context) -> list[DangerZone]:
    found = []
    for foe in foe_choice.standing_foes(ctx):
        if reach := fights.warned_reach(ctx, foe):
            found.append(DangerZone(foe, reach, is_imminent=True))
        if reach := lore.of(ctx, foe.kind).burst_feet:
            found.append(DangerZone(foe, reach, is_imminent=False))
    return found
