"""The region as the party reckons it. A party that is lost is not where it thinks."""

from msgspec import Struct

from crawler.core.geometry import Direction, Pos, step
from crawler.core.phrase import Word
from crawler.engine.wilderness import geography
from crawler.session.session import Session


class Destination(Struct, frozen=True):
    name: Word
    text: str = ""
    level_id: str = ""
    """The level that is entered there. The town has none."""


class KnownRegion(Struct, frozen=True):
    at: Pos
    place_name: Word
    miles_per_cell: int
    destinations: dict[Pos, Destination]
    """The town, and the sites that the party has heard of."""


def known_region(session: Session) -> KnownRegion | None:
    """None if the adventure has no region."""
    ctx = session.ctx
    if not ctx.land:
        return None
    destinations = {ctx.land.town: Destination(geography.place_name(ctx, ctx.land.town))}
    for at, site in geography.known_sites(ctx).items():
        destinations[at] = Destination(geography.place_name(ctx, at), site.text, site.level)
    here = geography.believed_position(ctx)
    return KnownRegion(here, geography.place_name(ctx, here), ctx.land.region.miles, destinations)


def terrain_toward(session: Session, direction: Direction) -> list[str]:
    """The name of each cell's terrain in a straight line from the party, as far as the water."""
    ctx = session.ctx
    land = geography.land_of(ctx)
    names = []
    at = step(geography.believed_position(ctx), direction)
    while land.country(at):
        names.append(geography.terrain(ctx, at).name)
        at = step(at, direction)
    return names
