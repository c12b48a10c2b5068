"""The town: the company's affairs, each place and its business, and the tally of the last expedition."""

from msgspec import Struct

from crawler.core.clock import HOUR
from crawler.core.phrase import Word
from crawler.engine.game import Option
from crawler.engine.items.money import money
from crawler.engine.model.events import Event, EventType
from crawler.engine.town import expenses, facilities, readiness
from crawler.frontend import option_rows
from crawler.frontend.live_game import LiveGame
from crawler.frontend.verb_lists import verb_lists
from crawler.session.session import Session
from crawler.text.catalogue import sentence, t, words

BUILDINGS = ("inn", "tavern", "temple", "library", "laboratory")
"""The places that an adventure can name, describe or leave out."""


class TownAffairs(Struct, frozen=True):
    name: str
    text: str
    clock: int
    bank: Word
    daily_cost: Word
    rumours: list[str]
    """Those bought in the tavern, newest first."""
    needs_recruits: bool
    """The party is smaller than when it began."""
    anyone_at_work: bool


class TownPlace(Struct, frozen=True):
    purpose: str
    """What such a place is for."""
    name: str = ""
    text: str = ""
    """Only a building has a name and a description of its own."""
    is_lacking: bool = False
    serves: str = ""
    """A sentence on the level of work that it is good for, if it has a limit."""


class Business(Struct, frozen=True):
    """What one verb offers in one place."""

    verb: str
    affordable: list[Option]
    too_dear: list[Option]


class Score(Struct, frozen=True):
    name: str
    text: str
    gained_level: bool


class Homecoming(Struct, frozen=True):
    """The tally of the latest expedition."""

    seconds: int
    treasure_xp: int
    foe_xp: int
    deed_xp: int
    scores: list[Score]
    wages: Word
    """Blank if nothing went to retainers."""
    lost: list[str]
    is_recent: bool


def affairs(session: Session) -> TownAffairs:
    ctx = session.ctx
    return TownAffairs(
        name=facilities.name(ctx),
        text=facilities.town(ctx).text,
        clock=ctx.state.clock,
        bank=money(ctx.state.bank),
        daily_cost=money(expenses.daily_cost(ctx)),
        rumours=[sentence(rumour) for rumour in reversed(ctx.state.town.heard)],
        needs_recruits=len(ctx.adventurers) < len(session.setup.party),
        anyone_at_work=any(who.project for who in ctx.state.party),
    )


def news(game: LiveGame) -> list[Event]:
    """What is worth telling of the last command. If it brought the party home, only what came after."""
    session = game.session
    events = session.shown(session.log)[-game.news_count :] if game.news_count else []
    since_coming_home: list[Event] = []
    for event in events:
        if event.type is EventType.CAME_HOME:
            since_coming_home = []
        elif event.tone != "quiet":
            since_coming_home.append(event)
    return since_coming_home


def place_ids() -> list[str]:
    """The places that can be visited."""
    return list(verb_lists().places)


def place(session: Session, place_id: str) -> TownPlace:
    purpose = t(f"town.{place_id}_text")
    if place_id not in BUILDINGS:
        return TownPlace(purpose)
    building = facilities.building(session.ctx, place_id)
    if building.level == 0:
        return TownPlace(purpose, is_lacking=True)
    serves = t("town.serves", n=building.level) if building.level else ""
    return TownPlace(purpose, building.name, building.text, serves=serves)


def business(session: Session, place_id: str) -> list[Business]:
    """What can be done in a place, with what could be done given the money."""

    def done_here(options: list[Option]) -> list[Option]:
        here = [option for option in options if option.quote.venue in ("", place_id)]
        return option_rows.distinct(session, here)

    found = []
    for verb in verb_lists().places[place_id]:
        affordable = done_here(session.options(verbs=[verb]))
        too_dear = done_here(session.unaffordable_options([verb]))
        if affordable or too_dear:
            found.append(Business(verb, affordable, too_dear))
    return found


def homecoming(session: Session) -> Homecoming | None:
    state = session.ctx.state
    tally = state.tally
    if not tally:
        return None
    scores = [
        Score(
            row.name, t("home.gained" if row.gained else "home.row", xp=row.xp, level=row.level), row.gained
        )
        for row in tally.rows
    ]
    return Homecoming(
        seconds=tally.seconds,
        treasure_xp=tally.treasure,
        foe_xp=tally.foes,
        deed_xp=tally.deeds,
        scores=scores,
        wages=money(tally.paid) if tally.paid else "",
        lost=list(tally.lost),
        is_recent=state.clock - state.set_out - tally.seconds < HOUR,
    )


def things_forgotten(session: Session) -> list[str]:
    """What the party is warned of before it sets out."""
    return [words(warning) for warning in readiness.warnings(session.ctx)]
