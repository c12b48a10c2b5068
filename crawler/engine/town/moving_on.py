"""Taking the company out of one adventure and into another, or back to one that it left."""

from crawler.core.dice import Streams
from crawler.engine.model.command import Refused
from crawler.engine.model.company import Company
from crawler.engine.model.context import Context
from crawler.engine.model.events import EventType
from crawler.engine.model.once_only import entry
from crawler.engine.model.state import LeftBehind, State
from crawler.engine.party import expedition, survival
from crawler.engine.town import readiness

GOES_ALONG = ("dice", "options", "last_id", "leaves", "expeditions", "referee", "elsewhere")
"""The fields of the state that belong to the whole game. With the `Company`, they are all that moves on."""

_TOLD_OF_A_PLACE = ("unmappable", "tale", "tales")


def company_of(state: State) -> Company:
    """It shares its parts with the state."""
    return Company(
        party=state.party,
        clock=state.clock,
        bank=state.bank,
        strongbox=state.town.strongbox,
        staff=state.town.staff,
        paid_day=state.town.paid_day,
        invented=state.town.invented,
        animals=state.journey.animals,
        baggage=state.journey.baggage,
        lore=state.lore,
        slain=state.slain,
        drill=state.drill,
        foe_xp=state.foe_xp,
        deed_xp=state.deed_xp,
        luggage=state.luggage,
    )


def settle(state: State, company: Company) -> None:
    """Puts a company into a state, in place of whatever company was there."""
    state.party = company.party
    state.clock = company.clock or state.clock
    state.bank = company.bank
    state.town.strongbox = company.strongbox
    state.town.staff = company.staff
    state.town.paid_day = company.paid_day
    state.town.invented = company.invented
    state.journey.animals = company.animals
    state.journey.baggage = company.baggage
    state.lore = company.lore
    state.slain = company.slain
    state.drill = company.drill
    state.foe_xp = company.foe_xp
    state.deed_xp = company.deed_xp
    state.luggage = company.luggage
    # The years before now have been aged already.
    years = (entry("year", year) for year in range(1, state.clock // survival.YEAR + 1))
    state.told += [year for year in years if year not in state.told]


def check_can_leave(ctx: Context) -> None:
    if ctx.state.course:
        raise Refused("move_on.lesson")
    if not ctx.state.pending or ctx.state.pending.mode() != "home" or ctx.state.stack:
        raise Refused("move_on.not_in_town")
    readiness.check_ready(ctx)


def _is_of_a_place(told: str) -> bool:
    return told.partition(":")[0] in _TOLD_OF_A_PLACE


def next_state(old: State, left_as: str, edition: int, going_to: str) -> State:
    """The state of the adventure `going_to`, with no company in it yet. `old` is used up.

    What is left of `old` is kept in the new one's `elsewhere`, as `left_as`.
    """
    blank = State(Streams(0), old.clock, {}, [], site="")
    visited = old.elsewhere.pop(going_to, None)
    if visited:
        new = visited.state
        _stop_the_clock(new, old.clock - new.clock)
    else:
        new = State(Streams(0), old.clock, {}, [], site="")
    for name in GOES_ALONG:
        setattr(new, name, getattr(old, name))
        setattr(old, name, getattr(blank, name))
    new.adventure = going_to
    new.told += [told for told in old.told if not _is_of_a_place(told)]
    old.pending = None
    old.tally = None
    settle(old, Company(luggage=old.luggage))
    old.told = [told for told in old.told if _is_of_a_place(told)]
    new.elsewhere[left_as] = LeftBehind(edition, old)
    return new


def _stop_the_clock(state: State, away: int) -> None:
    """Time spent in other adventures refills no lair here, and brings no timer nearer."""
    for site in state.sites.values():
        site.left += away
    for timer in state.timers:
        timer.due += away


def arrive(ctx: Context) -> None:
    """A new adventure begins at its way in, as every game does. An old one is taken up again in town."""
    state = ctx.state
    if state.sites:
        for who in state.party:
            who.site = state.site
            who.at = state.trail[-1]
        ctx.emit("move_on.returned", tone="good", title=ctx.adventure.title)
        return
    ctx.emit("move_on.arrived", tone="good", title=ctx.adventure.title)
    if ctx.adventure.intro:
        ctx.emit(
            "room",
            event_type=EventType.PLACE_DESCRIBED,
            tone="prose",
            name=ctx.adventure.title,
            text=ctx.adventure.intro,
        )
    expedition.set_out(ctx)
