"""The factions that the party knows of: how it stands with each, and why."""

from msgspec import Struct

from crawler.engine.encounters import factions
from crawler.engine.model.standing import Deed, Standing
from crawler.session.session import Session
from crawler.text.catalogue import capital, clean, t, words


class FactionEntry(Struct, frozen=True):
    id: str
    name: str
    points: int
    standing: str
    """Such as "unfriendly (-3)"."""
    wants: str
    reasons: list[str]
    """A line for each deed that has moved the standing, with the latest last."""

    @property
    def lines(self) -> list[str]:
        """The whole entry below its name, in reading order."""
        lines = [t("faction.stands", standing=self.standing), self.wants, *self.reasons]
        return [line for line in lines if line]


def entries(session: Session) -> list[FactionEntry]:
    """In the order in which the adventure declares them."""
    return [_entry(session, tag) for tag in factions.known(session.ctx)]


def _entry(session: Session, tag: str) -> FactionEntry:
    ctx = session.ctx
    faction = ctx.things.factions[tag]
    standing = ctx.state.standings.get(tag, Standing())
    return FactionEntry(
        id=tag,
        name=capital(clean(faction.name)),
        points=standing.points,
        standing=words(factions.in_words(ctx, tag)),
        wants=clean(faction.wants),
        reasons=[_reason(deed) for deed in standing.deeds],
    )


def _reason(deed: Deed) -> str:
    key = "faction.reason" if deed.times == 1 else "faction.reason_repeated"
    return t(key, change=f"{deed.change:+d}", cause=deed.cause, n=deed.times)
