"""The company's career, as it is summed up after an ending and when the game is over."""

from msgspec import Struct

from crawler.core.clock import DAY
from crawler.engine.items.money import money
from crawler.frontend import party
from crawler.frontend.party import Fate
from crawler.session.session import Session
from crawler.text.catalogue import t


class Career(Struct, frozen=True):
    deeds: list[str]
    """A sentence for each thing that is counted."""
    fates: list[Fate]


def career(session: Session) -> Career:
    state = session.ctx.state
    fates = [*party.graves(session), *party.fates_of_party(session)]
    everywhere = [state, *(left.state for left in state.elsewhere.values())]
    levels = [each.sites[level] for each in everywhere for level in each.charts]
    rooms = sum("described" in done for level in levels for done in level.done.values())
    deeds = [
        t("career.trips", n=state.expeditions, days=state.clock // DAY + 1),
        t("career.seen", rooms=rooms, levels=len(levels)),
        t("career.slain", n=sum(lore.slain for lore in state.lore.values())),
        t("career.bank", money=money(state.bank)),
        t("career.lives", n=len(fates), dead=sum(fate.is_dead for fate in fates)),
    ]
    earlier = [ending for left in state.elsewhere.values() for ending in left.state.endings]
    if endings := [*earlier, *state.endings]:
        deeds.insert(0, t("career.endings", n=len(endings), titles=list(endings)))
    return Career(deeds, fates)
