"""Every kind of monster that the company has met, and what it has learnt of each."""

from msgspec import Struct

from crawler.engine.model.lore import Lore
from crawler.engine.monsters import bestiary
from crawler.session.session import Session
from crawler.text.catalogue import clean, sentence


class BestiaryEntry(Struct, frozen=True):
    """Its texts are whole sentences, ready to show."""

    kind: str
    name: str
    glyph: str
    description: str
    tell: str
    meetings: list[str]
    how_to_fight: list[str]
    sights: list[str]
    """What the log said of its special abilities."""
    score: list[str]
    slain: int
    hp_lost: int
    lives_lost: int

    @property
    def lines(self) -> list[str]:
        """The whole entry below its name, in reading order."""
        lines = [self.description, self.tell, *self.sights, *self.how_to_fight, *self.meetings, *self.score]
        return [line for line in lines if line]


def entries(session: Session) -> list[BestiaryEntry]:
    """In the order in which they were first met."""
    return [_entry(session, kind, known) for kind, known in session.ctx.state.lore.items()]


def _entry(session: Session, kind: str, known: Lore) -> BestiaryEntry:
    species = session.ctx.things.monsters[kind]
    return BestiaryEntry(
        kind=kind,
        name=clean(species.name),
        glyph=species.glyph,
        # One that was killed in the dark has a name, but nobody has had a look at it.
        description=clean(species.text) if known.met else "",
        tell=clean(known.tell),
        meetings=[sentence(line) for line in bestiary.meetings(known)],
        how_to_fight=[sentence(line) for line in bestiary.how_to_fight(known)],
        sights=[clean(text) for text in known.sights],
        score=[sentence(line) for line in bestiary.score(known)],
        slain=known.slain,
        hp_lost=known.hp_lost,
        lives_lost=known.lives_lost,
    )
